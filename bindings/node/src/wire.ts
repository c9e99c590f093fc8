// What the two ways to reach the core have in common.

import { toOptionName } from "./convert.js";
import { type ErrorFields, HostError, TuiError } from "./errors.js";

export type Reply = { id?: number } & ({ ok: true; result: unknown } | { ok: false; error: ErrorFields });

/** What a transport tells the channel that it carries. */
export interface Receiver {
  /** A call that `start` has left running has ended. */
  deliver(reply: Reply): void;
  /** No more replies will come, so this failure stands for each that is due. */
  deliverToAll(failure: Reply): void;
}

/** Carries calls to the core. The parameters are a JSON object. */
export interface Transport {
  /** Runs a call to its end, while the event loop stands still. */
  callDirectly(id: number, method: string, params: string): Reply;
  /** Starts a call. It returns the reply if there already is one, which otherwise goes to the receiver. */
  start(id: number, method: string, params: string): Reply | undefined;
  /** Asks a call to end. Its reply still comes. */
  cancel(id: number): void;
  /** Says whether replies are due, for which the process must stay alive. */
  keepAlive(isNeeded: boolean): void;
}

export function unwrap<T>(reply: Reply): T {
  if (!reply.ok) throw TuiError.from(reply.error);
  return reply.result as T;
}

/** Returns a reply whose error, if it has one, names each parameter by its option. */
export function respelled(reply: Reply): Reply {
  if (reply.ok) return reply;
  const { message, suggestion, context } = reply.error;
  const parameters = (context.parameters ?? []) as string[];
  const respell = (text: string) =>
    text.replace(/\w+/g, (word) => (parameters.includes(word) ? toOptionName(word) : word));
  return { ok: false, error: { ...reply.error, message: respell(message), suggestion: respell(suggestion) } };
}

function unavailableFields(message: string, suggestion: string): ErrorFields {
  return { code: "UNAVAILABLE", category: "host", message, retryable: false, suggestion, context: {} };
}

export function unavailable(message: string, suggestion = ""): HostError {
  return new HostError(unavailableFields(message, suggestion));
}

/** The reply to a call that cannot reach the core. */
export function unavailableReply(message: string): Reply {
  return { ok: false, error: unavailableFields(message, "") };
}
