// The vitest matchers. The core does the retrying, the negation and the wording.

import { callOn, TARGET, type Target } from "./calls.js";
import { type Params, textOrRegex, toAreas, toPosition } from "./convert.js";
import { ExpectationError } from "./errors.js";
import type {
  Filter,
  SnapshotOptions,
  StyleFilter,
  TimeoutOptions,
  WaitOptions,
} from "./generated/options.js";
import type { Cursor, Details } from "./generated/values.js";
import { byText } from "./locator.js";
import type { Cell, Text } from "./options.js";
import { type MatcherState, updateMode } from "./snapshots.mjs";

type CursorClaim = (Partial<Cursor> & { shape?: Details["cursorShape"] }) | Exclude<Cell, { row: number }>;

export interface TuiMatchers {
  /** The terminal shows a text or pattern, in the given style and region. */
  toShow(text: Text, options?: Filter & WaitOptions): Promise<void>;
  toHaveCursor(cursor: CursorClaim, options?: TimeoutOptions): Promise<void>;
  /** The title is the text, or contains the pattern. */
  toHaveTitle(title: Text, options?: TimeoutOptions): Promise<void>;
  toHaveExitCode(code: number, options?: TimeoutOptions): Promise<void>;
  /** The program has not ended, and is not stopped. After `.not`, it ends in any way. */
  toBeRunning(options?: TimeoutOptions): Promise<void>;
  /** The program ends or is stopped, and leaves the terminal as it found it. */
  toBeRestored(options?: TimeoutOptions): Promise<void>;
  /** The screen, a region of it, or the rectangle around a locator's only match, is as in its snapshot file. */
  toMatchScreenSnapshot(options?: SnapshotOptions): Promise<void>;
  /** The locator has at least one match. */
  toBeShown(options?: WaitOptions): Promise<void>;
  toHaveCount(count: number, options?: WaitOptions): Promise<void>;
  /** The locator's only match has this style. */
  toHaveTextStyle(style: StyleFilter, options?: TimeoutOptions): Promise<void>;
  /** The locator's only match contains the text or pattern. An element's text is all that it shows. */
  toContainText(text: Text, options?: WaitOptions): Promise<void>;
  /** The only match has this text and no more, or contains the pattern. A list is for all matches. */
  toHaveText(text: Text | readonly string[], options?: WaitOptions): Promise<void>;
  /** The element's value is the text, or contains the pattern. */
  toHaveValue(value: Text, options?: TimeoutOptions): Promise<void>;
  /** The text box has no text in it. */
  toBeEmpty(options?: TimeoutOptions): Promise<void>;
  toBeChecked(options?: TimeoutOptions & { checked?: boolean }): Promise<void>;
  toBeFocused(options?: TimeoutOptions): Promise<void>;
  /** The option is the current one, or the tab is open. */
  toBeSelected(options?: TimeoutOptions): Promise<void>;
  toBeEnabled(options?: TimeoutOptions): Promise<void>;
  toBeDisabled(options?: TimeoutOptions): Promise<void>;
  /** Playwright's name for `toBeShown`. */
  toBeVisible(options?: WaitOptions): Promise<void>;
  /** The locator has no match. */
  toBeHidden(options?: WaitOptions): Promise<void>;
}

interface Outcome {
  pass: boolean;
  message(): string;
}

export function isTarget(value: unknown): value is Target {
  return Boolean((value as Partial<Target> | undefined)?.[TARGET]);
}

async function judge(
  state: MatcherState,
  target: unknown,
  method: string,
  claim: Params,
  options?: WaitOptions,
): Promise<Outcome> {
  if (!isTarget(target)) {
    throw new TypeError("this matcher takes a Terminal or a Locator. Is an await missing?");
  }
  if (claim.locator && target[TARGET].locator) {
    throw new TypeError("toShow takes a Terminal. For a Locator, use toBeShown or toContainText.");
  }
  if (method === "snapshot" && state.isNot) throw new TypeError("a snapshot cannot be negated");
  try {
    await callOn(target, method, state.isNot ? { not: true, ...claim } : claim, options);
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
    { timeout, signal, scrollback, ...where }: Filter & WaitOptions = {},
  ) {
    const locator = byText(text, where);
    return judge(this, term, "expect", { shown: true, locator }, { timeout, signal, scrollback });
  },
  toHaveCursor(this: MatcherState, term: unknown, claim: CursorClaim, options?: TimeoutOptions) {
    const cursor = Array.isArray(claim) ? toPosition(claim as Cell) : claim;
    return judge(this, term, "expect", { cursor }, options);
  },
  toBeRunning(this: MatcherState, term: unknown, options?: TimeoutOptions) {
    return judge(this, term, "expect", { running: true }, options);
  },
  toBeRestored(this: MatcherState, term: unknown, options?: TimeoutOptions) {
    return judge(this, term, "expect", { restored: true }, options);
  },
  toHaveTitle(this: MatcherState, term: unknown, title: Text, options?: TimeoutOptions) {
    return judge(this, term, "expect", textOrRegex(title, "title", "title_regex"), options);
  },
  toHaveExitCode(this: MatcherState, term: unknown, code: number, options?: TimeoutOptions) {
    return judge(this, term, "expect", { exit_code: code }, options);
  },
  toMatchScreenSnapshot(this: MatcherState, term: unknown, { mask, ...options }: SnapshotOptions = {}) {
    const params = { mask: toAreas(mask), update: updateMode(this), update_with: "vitest -u" };
    return judge(this, term, "snapshot", params, options);
  },
  toBeShown(this: MatcherState, locator: unknown, options?: WaitOptions) {
    return judge(this, locator, "expect", { shown: true }, options);
  },
  toHaveCount(this: MatcherState, locator: unknown, count: number, options?: WaitOptions) {
    return judge(this, locator, "expect", { count }, options);
  },
  toHaveTextStyle(this: MatcherState, locator: unknown, style: StyleFilter, options?: TimeoutOptions) {
    return judge(this, locator, "expect", { style }, options);
  },
  toContainText(this: MatcherState, locator: unknown, text: Text, options?: WaitOptions) {
    return judge(this, locator, "expect", textOrRegex(text, "text", "regex"), options);
  },
  toHaveText(this: MatcherState, locator: unknown, text: Text | readonly string[], options?: WaitOptions) {
    const claim = Array.isArray(text) ? { texts: text } : textOrRegex(text as Text, "whole_text", "regex");
    return judge(this, locator, "expect", claim, options);
  },
  toHaveValue(this: MatcherState, locator: unknown, value: Text, options?: TimeoutOptions) {
    return judge(this, locator, "expect", textOrRegex(value, "value", "value_regex"), options);
  },
  toBeEmpty(this: MatcherState, locator: unknown, options?: TimeoutOptions) {
    return judge(this, locator, "expect", { value: "" }, options);
  },
  toBeChecked(
    this: MatcherState,
    locator: unknown,
    { checked = true, ...options }: TimeoutOptions & { checked?: boolean } = {},
  ) {
    return judge(this, locator, "expect", { checked }, options);
  },
  toBeFocused(this: MatcherState, locator: unknown, options?: TimeoutOptions) {
    return judge(this, locator, "expect", { focused: true }, options);
  },
  toBeSelected(this: MatcherState, locator: unknown, options?: TimeoutOptions) {
    return judge(this, locator, "expect", { selected: true }, options);
  },
  toBeEnabled(this: MatcherState, locator: unknown, options?: TimeoutOptions) {
    return judge(this, locator, "expect", { enabled: true }, options);
  },
  toBeDisabled(this: MatcherState, locator: unknown, options?: TimeoutOptions) {
    return judge(this, locator, "expect", { enabled: false }, options);
  },
  toBeVisible(this: MatcherState, locator: unknown, options?: WaitOptions) {
    return judge(this, locator, "expect", { shown: true }, options);
  },
  toBeHidden(this: MatcherState, locator: unknown, options?: WaitOptions) {
    return judge(this, locator, "expect", { shown: true, not: !this.isNot }, options);
  },
};
