// Lets our matchers share their names with those of another library, such as jest-dom's toHaveValue.

import { isTarget } from "./matchers.mjs";

type Matcher = (this: never, received: unknown, ...args: never[]) => unknown;

/** Where vitest, like Jest, keeps the matchers that `expect.extend` has added. */
const REGISTRY = Symbol.for("$$jest-matchers-object");

/** Returns matchers that hand anything but a terminal or a locator to the earlier matcher of their name. */
export function besideEarlier<Ours extends Record<string, Matcher>>(ours: Ours): Ours {
  const registry = (globalThis as { [REGISTRY]?: { matchers: Record<string, Matcher> } })[REGISTRY];
  const combined = Object.entries(ours).map(([name, own]) => {
    const earlier = registry?.matchers[name] ?? own;
    function either(this: never, received: unknown, ...args: never[]): unknown {
      return (isTarget(received) ? own : earlier).call(this, received, ...args);
    }
    return [name, either];
  });
  return Object.fromEntries(combined);
}
