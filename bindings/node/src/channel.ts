// Calls that may wait. Their replies come over a socket, so they hold neither the event loop nor a
// thread of libuv's pool.

import { Socket } from "node:net";
import { encode, type Params } from "./convert.js";
import { METHODS_WITH_ENVIRONMENT } from "./generated/table.js";
import { library, type Reply, unwrap } from "./library.js";
import type { Abortable } from "./options.js";

class Channel {
  readonly #handle: number;
  readonly #socket: Socket;
  readonly #pending = new Map<number, (reply: Reply) => void>();
  #lastId = 0;
  #unfinished = "";

  constructor() {
    // A terminated Worker runs no exit handler, but its socket closes, and its sessions with it.
    const opened = library().channelOpen(encode({ owns_sessions: true }));
    const { channel, fd } = unwrap<{ channel: number; fd: number }>(JSON.parse(opened));
    this.#handle = channel;
    this.#socket = new Socket({ fd, readable: true, writable: false }).unref();
    this.#socket.setEncoding("utf8").on("data", (chunk: string) => this.#receive(chunk));
    process.on("exit", () => library().channelClose(channel));
  }

  async call(method: string, params: Params, signal?: AbortSignal): Promise<Reply> {
    this.#lastId += 1;
    const id = this.#lastId;
    const early = library().start(this.#handle, id, method, encode(params));
    if (early !== null) return JSON.parse(early);

    const cancel = () => library().cancel(this.#handle, id);
    signal?.addEventListener("abort", cancel);
    this.#socket.ref();
    const reply = await new Promise<Reply>((resolve) => this.#pending.set(id, resolve));
    signal?.removeEventListener("abort", cancel);
    return reply;
  }

  // Not readline, which from Node 24 on also ends a line at U+2028, as a JSON string may have it.
  #receive(chunk: string): void {
    const lines = chunk.split("\n");
    lines[0] = this.#unfinished + lines[0];
    this.#unfinished = lines.pop() ?? "";
    for (const line of lines) this.#deliver(JSON.parse(line));
  }

  #deliver(reply: Reply & { id: number }): void {
    this.#pending.get(reply.id)?.(reply);
    this.#pending.delete(reply.id);
    if (this.#pending.size === 0) this.#socket.unref();
  }
}

/**
 * Without base_env the core would read C's environment, which another thread may be changing, and which is
 * not a Worker's own.
 */
function withEnvironment(method: string, params: Params): Params {
  if (!METHODS_WITH_ENVIRONMENT.has(method)) return params;
  return { ...params, base_env: params.base_env ?? process.env };
}

let channel: Channel | undefined;

/** Runs any method of the table, with its parameters and result as in docs/reference/methods.md. */
export async function call<T = unknown>(
  method: string,
  params: Params = {},
  { signal }: Abortable = {},
): Promise<T> {
  signal?.throwIfAborted();
  channel ??= new Channel();
  const reply = await channel.call(method, withEnvironment(method, params), signal);
  if (!reply.ok) signal?.throwIfAborted();
  return unwrap(reply);
}
