// What the core returns. Most types are generated from the method table, and those written here have a shape
// of their own in JavaScript. Rows and columns count from 0, and rows of history are negative.

import type { PictureOptions } from "./generated/options.js";
import type { MatchFields, Position, Run, ScreenFields } from "./generated/values.js";

/** A name such as "red" or "bright_blue", an index into the 256 colours, or "#rrggbb". */
export type Color = string | number;

/** The colours and attributes of a run. */
export interface Style extends Omit<Run, keyof Position | "width" | "text"> {}

/** The screen at one moment. `scrollback`, `numbered` and `runs` are empty unless they were asked for. */
export interface Screen extends Required<ScreenFields> {
  /** The lines joined, without the blank ones at the bottom. */
  text: string;
}

/** Where a text or pattern was found, and the screen that it was found on. */
export interface Match extends MatchFields {
  screen: Screen;
}

/** A drawn screen. */
export interface Screenshot {
  format: NonNullable<PictureOptions["format"]>;
  data: Buffer;
  /** The data of any format but PNG. */
  text: string;
  /** The characters of a PNG that no font has. */
  missing: string[];
}

/** One moment of a recording. Times are in milliseconds. */
export interface Replay {
  screen: Screen;
  duration: number;
  markers: { label: string; at: number }[];
  cutShort: boolean;
  screenshot?: Screenshot;
}

/** Whether the library works here. `reason` says why not, or what is missing even so. */
export interface Availability {
  available: boolean;
  reason: string;
}
