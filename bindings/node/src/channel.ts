// Calls to the method table, over whichever transport this thread has.

import { connect } from "./connect.js";
import { encode, type Params } from "./convert.js";
import { HostError } from "./errors.js";
import { METHODS_WITH_ENVIRONMENT, METHODS_WITH_SOURCE } from "./generated/table.js";
import type { Abortable } from "./options.js";
import { callerSource, type Entry } from "./source.js";
import type { Availability } from "./values.js";
import { type Receiver, type Reply, respelled, type Transport, unwrap } from "./wire.js";

/** Gives each call an id, by which its reply finds it. */
class Channel implements Receiver {
  readonly #pending = new Map<number | undefined, (reply: Reply) => void>();
  readonly #transport: Transport = connect(this);
  #lastId = 0;
  /** Says that a group has been opened. Until then, no call can be in a trace. */
  traces = false;

  callDirectly(method: string, params: Params): Reply {
    return this.#transport.callDirectly(this.#nextId(), method, encode(params));
  }

  async call(method: string, params: Params, signal?: AbortSignal): Promise<Reply> {
    const id = this.#nextId();
    const early = this.#transport.start(id, method, encode(params));
    if (early) return early;

    const cancel = () => this.#transport.cancel(id);
    signal?.addEventListener("abort", cancel);
    this.#transport.keepAlive(true);
    const reply = await new Promise<Reply>((resolve) => this.#pending.set(id, resolve));
    signal?.removeEventListener("abort", cancel);
    this.#pending.delete(id);
    this.#transport.keepAlive(this.#pending.size > 0);
    return reply;
  }

  #nextId(): number {
    this.#lastId += 1;
    return this.#lastId;
  }

  deliver(reply: Reply): void {
    this.#pending.get(reply.id)?.(reply);
  }

  deliverToAll(failure: Reply): void {
    for (const resolve of this.#pending.values()) resolve(failure);
  }
}

/**
 * Without base_env the library would read C's environment, which another thread may be changing, and which is
 * not a Worker's own. The stdio server would use the one that it was started with.
 */
function withEnvironment(method: string, params: Params): Params {
  if (!METHODS_WITH_ENVIRONMENT.has(method)) return params;
  return { ...params, base_env: params.base_env ?? process.env };
}

/**
 * A test runner may evaluate this module more than once, as vitest does with a linked package. The copies pass
 * handles to each other, so they must share one server.
 */
const CHANNEL = Symbol.for(`tuiharness.channel in ${__dirname}`);
const thisThread = globalThis as { [CHANNEL]?: Channel };

/** Connects on first use. */
function channel(): Channel {
  thisThread[CHANNEL] ??= new Channel();
  return thisThread[CHANNEL];
}

/** Runs any method of the table, with its parameters, result and errors as in docs/reference/methods.md. */
export async function callTable<T = unknown>(
  method: string,
  params: Params = {},
  { signal }: Abortable = {},
): Promise<T> {
  return unwrap(await exchange(callTable, method, params, signal));
}

/** Runs a method for a function of this package, whose options an error then names. */
export async function call<T = unknown>(
  method: string,
  params: Params = {},
  { signal }: Abortable = {},
): Promise<T> {
  return unwrap(respelled(await exchange(call, method, params, signal)));
}

/** `entry` is the function above which a trace looks for the test's line. */
async function exchange(entry: Entry, method: string, params: Params, signal?: AbortSignal): Promise<Reply> {
  signal?.throwIfAborted();
  const connected = channel();
  connected.traces ||= method === "open_group";
  const isTraced = connected.traces && METHODS_WITH_SOURCE.has(method);
  const sent = isTraced ? { source: callerSource(entry), ...params } : params;
  const reply = await connected.call(method, withEnvironment(method, sent), signal);
  if (!reply.ok) signal?.throwIfAborted();
  return reply;
}

/** For methods that return promptly: the event loop stands still during the call. */
export function callDirectly<T>(method: string, params: Params): T {
  return unwrap(respelled(channel().callDirectly(method, params)));
}

/** Says whether sessions can run here, so that a suite can skip with a reason. */
export function availability(): Availability {
  try {
    return { available: true, reason: callDirectly<{ warning: string }>("info", {}).warning };
  } catch (error) {
    if (error instanceof HostError) return { available: false, reason: error.message };
    throw error;
  }
}
