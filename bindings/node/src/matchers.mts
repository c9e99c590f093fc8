// The vitest matchers. The core does the retrying, the negation and the wording.

import { callOn, TARGET, type Target } from "./calls.js";
import { type Params, textOrRegex, toAreas } from "./convert.js";
import { ExpectationError } from "./errors.js";
import type { Filter, SnapshotOptions, StyleFilter, TimeoutOptions } from "./generated/options.js";
import type { Cursor } from "./generated/values.js";
import type { Text } from "./options.js";
import { type MatcherState, updateMode } from "./snapshots.mjs";

export interface TuiMatchers {
  /** The terminal shows a text or pattern, in the given style and region. */
  toShow(text: Text, options?: Filter & TimeoutOptions): Promise<void>;
  toHaveCursor(cursor: Partial<Cursor>, options?: TimeoutOptions): Promise<void>;
  /** The title is the text, or contains the pattern. */
  toHaveTitle(title: Text, options?: TimeoutOptions): Promise<void>;
  toHaveExitCode(code: number, options?: TimeoutOptions): Promise<void>;
  /** The screen, or a region of it, is as in its snapshot file. */
  toMatchScreenSnapshot(options?: SnapshotOptions): Promise<void>;
  /** The locator has at least one match. */
  toBeShown(options?: TimeoutOptions): Promise<void>;
  toHaveCount(count: number, options?: TimeoutOptions): Promise<void>;
  /** The locator's only match has this style. */
  toHaveTextStyle(style: StyleFilter, options?: TimeoutOptions): Promise<void>;
  /** The locator's only match contains the text or pattern. */
  toContainText(text: Text, options?: TimeoutOptions): Promise<void>;
}

interface Outcome {
  pass: boolean;
  message(): string;
}

async function judge(
  state: MatcherState,
  target: unknown,
  method: string,
  claim: Params,
  options?: TimeoutOptions,
): Promise<Outcome> {
  if (!(target as Partial<Target> | undefined)?.[TARGET]) {
    throw new TypeError("this matcher takes a Terminal or a Locator. Is an await missing?");
  }
  if (claim.locator && (target as Target)[TARGET].locator) {
    throw new TypeError("toShow takes a Terminal. For a Locator, use toBeShown or toContainText.");
  }
  if (method === "snapshot" && state.isNot) throw new TypeError("a snapshot cannot be negated");
  try {
    await callOn(target as Target, method, state.isNot ? { ...claim, not: true } : claim, options);
    return { pass: !state.isNot, message: () => "" };
  } catch (error) {
    if (!(error instanceof ExpectationError)) throw error;
    return { pass: Boolean(state.isNot), message: () => error.message };
  }
}

export const matchers = {
  toShow(
    this: MatcherState,
    term: unknown,
    text: Text,
    { timeout, signal, ...where }: Filter & TimeoutOptions = {},
  ) {
    const locator = { ...textOrRegex(text, "text", "regex"), ...where };
    return judge(this, term, "expect", { shown: true, locator }, { timeout, signal });
  },
  toHaveCursor(this: MatcherState, term: unknown, cursor: Partial<Cursor>, options?: TimeoutOptions) {
    return judge(this, term, "expect", { cursor }, options);
  },
  toHaveTitle(this: MatcherState, term: unknown, title: Text, options?: TimeoutOptions) {
    return judge(this, term, "expect", textOrRegex(title, "title", "title_regex"), options);
  },
  toHaveExitCode(this: MatcherState, term: unknown, code: number, options?: TimeoutOptions) {
    return judge(this, term, "expect", { exit_code: code }, options);
  },
  toMatchScreenSnapshot(this: MatcherState, term: unknown, { mask, ...options }: SnapshotOptions = {}) {
    return judge(this, term, "snapshot", { mask: toAreas(mask), update: updateMode(this) }, options);
  },
  toBeShown(this: MatcherState, locator: unknown, options?: TimeoutOptions) {
    return judge(this, locator, "expect", { shown: true }, options);
  },
  toHaveCount(this: MatcherState, locator: unknown, count: number, options?: TimeoutOptions) {
    return judge(this, locator, "expect", { count }, options);
  },
  toHaveTextStyle(this: MatcherState, locator: unknown, style: StyleFilter, options?: TimeoutOptions) {
    return judge(this, locator, "expect", { style }, options);
  },
  toContainText(this: MatcherState, locator: unknown, text: Text, options?: TimeoutOptions) {
    return judge(this, locator, "expect", textOrRegex(text, "text", "regex"), options);
  },
};
