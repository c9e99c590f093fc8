// What callers pass. Most options are generated from the method table, and those written here have a shape of
// their own in JavaScript. Durations are in milliseconds.

import type { ExecFields, Filter, WaitOptions } from "./generated/options.js";
import type { Position, Region } from "./generated/values.js";
import type { Locator } from "./locator.js";
import type { Screen } from "./values.js";

export type Text = string | RegExp;
export type Area = Text | Region;
export type Cell = Position | readonly [row: number, col: number];

export interface LocatorFilter extends Filter {
  /** Keeps the matches that show this. */
  hasText?: Text;
  /** Keeps the matches that do not show this. */
  hasNotText?: Text;
  /** Keeps the matches inside which this locator has a match. */
  has?: Locator;
  /** Keeps the matches inside which this locator has none. */
  hasNot?: Locator;
}

export interface Abortable {
  /** Aborting rejects the call with the signal's reason. */
  signal?: AbortSignal;
}

export interface StableOptions extends WaitOptions {
  /** How long the screen must stay the same. Default: 300. */
  quiet?: number;
  /** The parts of the screen that do not count as a change. */
  ignore?: Area | Area[];
}

export interface ChangeOptions extends WaitOptions {
  /** The screen to differ from. Default: the one before the last input. */
  since?: Screen;
  /** The parts of the screen that do not count as a change. */
  ignore?: Area | Area[];
}

export interface ExecOptions extends ExecFields {
  /** Resolves as soon as this is in the output, whether or not the command has finished. */
  waitFor?: Text;
}
