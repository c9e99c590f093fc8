// Lets our matchers share their names with those of another library, such as jest-dom's toHaveValue.

import { chai, expect } from "vitest";
import { isTarget, matchers } from "./matchers.mjs";

type Method = (this: object, ...args: unknown[]) => unknown;

/** Adds our matchers. One that was there before keeps everything but terminals and locators. */
export function addMatchers(): void {
  const methods = chai.Assertion.prototype as unknown as Record<string, Method>;
  const earlierMethods = Object.keys(matchers).map((name) => ({ name, earlier: methods[name] }));
  expect.extend(matchers);
  for (const { name, earlier } of earlierMethods) {
    const own = methods[name];
    if (!earlier || !own) continue;
    methods[name] = function (...args) {
      const received: unknown = chai.util.flag(this, "object");
      return (isTarget(received) ? own : earlier).apply(this, args);
    };
  }
}
