import { call } from "./channel.js";
import { type Params, toParams } from "./convert.js";
import type { MouseOptions } from "./generated/options.js";
import type { Settled } from "./generated/values.js";
import type { Abortable } from "./options.js";

/** The key under which a terminal or a locator keeps the parameters that name it. */
export const TARGET = Symbol.for("tuiharness.target");

export interface Target {
  readonly [TARGET]: Params;
}

/** Calls a method on a target, with options as a user gave them. */
export function callOn<T>(
  target: Target,
  method: string,
  params: Params,
  { signal, ...options }: Abortable = {},
): Promise<T> {
  return call(method, { ...params, ...toParams(options), ...target[TARGET] }, { signal });
}

export function sendMouse(
  target: Target,
  mouse: Params,
  { button, count, modifiers, ...options }: MouseOptions = {},
): Promise<Settled> {
  return callOn(target, "send", { mouse: { ...mouse, button, count, modifiers } }, options);
}
