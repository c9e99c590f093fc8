// What callers pass. Durations are in milliseconds.

import type { Region, Screen, Screenshot, Style } from "./values.js";

export type Text = string | RegExp;
export type Area = Text | Region;

export interface Abortable {
  /** Aborting rejects the call with the signal's reason. */
  signal?: AbortSignal;
}

export interface SettleOptions extends Abortable {
  /** false returns without waiting for the program to react. */
  settle?: boolean;
  /** When to stop waiting for that (2000). */
  settleTimeout?: number;
  /** Wait for this long without a change on the screen, instead of asking the kernel. */
  quiet?: number;
}

export interface SpawnOptions extends SettleOptions {
  cwd?: string;
  /** Changes to the environment. null or undefined removes a variable. */
  env?: Record<string, string | null | undefined>;
  /** What the environment starts from: process.env by default. */
  baseEnv?: Record<string, string | undefined>;
  cols?: number;
  rows?: number;
  emulator?: "xterm" | "vt10x";
  theme?: "dark" | "light";
  scrollback?: number;
  /** Reject with LaunchError if the program fails before it has settled. */
  check?: boolean;
  /** How long to wait for a screen that is still blank after settling. */
  drawTimeout?: number;
  /** The default for the terminal's waits (5000). */
  timeout?: number;
  /** Record to this asciicast file from the first byte. */
  record?: string;
  recordInput?: boolean;
  /** The group of a test. The tui fixture sets it. */
  group?: number;
}

export interface SendOptions extends SettleOptions {
  /** How long the program may take to read the input. */
  timeout?: number;
}

export interface TextOptions extends SendOptions {
  /** Keep the text out of traces, recordings, snapshots and errors. */
  secret?: boolean;
}

export interface SubmitOptions extends TextOptions {
  /** The pause before Enter, where the program needs one (150). */
  pause?: number;
}

export interface MouseOptions extends SendOptions {
  button?: "left" | "middle" | "right";
  /** The number of clicks or wheel notches. */
  count?: number;
  modifiers?: string[];
}

export interface ReadOptions {
  /** A number of rows of history, or true for all. */
  scrollback?: boolean | number;
  styles?: boolean;
  numbered?: boolean;
  skipDim?: boolean;
}

export interface TimeoutOptions extends Abortable {
  timeout?: number;
}

export interface WaitOptions extends TimeoutOptions {
  scrollback?: boolean | number;
}

export interface StableOptions extends WaitOptions {
  /** How long the screen must stay the same (300). */
  quiet?: number;
  ignore?: Area | Area[];
}

export interface ChangeOptions extends WaitOptions {
  /** The screen to differ from: by default, that before the last input. */
  since?: Screen;
  ignore?: Area | Area[];
}

export interface ExecOptions extends TimeoutOptions {
  /** Resolve when this is in the output, whether or not the command has finished. */
  waitFor?: Text;
  secret?: boolean;
}

export interface CloseOptions {
  /** The signal that asks the program to end ("SIGHUP"). */
  signal?: NodeJS.Signals;
  /** How long it has before it is killed (1000). */
  grace?: number;
  /** Leave an agent's workspace. */
  keep?: boolean;
}

/** A condition on a style. What is left out may be anything. */
export interface StyleFilter extends Omit<Style, "underline"> {
  underline?: boolean;
}

export interface Filter extends StyleFilter {
  region?: Region;
}

export interface SnapshotOptions extends TimeoutOptions {
  name?: string;
  /** The file, for a terminal that does not come from the tui fixture. */
  path?: string;
  region?: Region;
  styles?: boolean;
  mask?: Area | Area[];
}

export interface PictureOptions {
  /** Where to save it too. */
  path?: string;
  /** By default that of the path's extension, or else text. */
  format?: Screenshot["format"];
  theme?: "dark" | "light";
  region?: Region;
  scale?: number;
  /** A font file for PNG, for the scripts that the bundled one lacks. */
  font?: string;
}

export interface ReplayOptions extends Abortable, Pick<ReadOptions, "scrollback" | "styles"> {
  at?: number;
  marker?: string;
  screenshot?: PictureOptions;
}

export interface RoleOptions {
  /** A text or pattern that the label contains. */
  label?: Text;
  focused?: boolean;
  checked?: boolean;
}

export interface ChooseOptions extends TimeoutOptions {
  /** The key that confirms ("Enter"). */
  key?: string;
}
