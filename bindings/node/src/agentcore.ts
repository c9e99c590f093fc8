// tuiharness/agentcore: the names and shapes of AgentCore's TUI harness, over our Terminal.

import { randomUUID } from "node:crypto";
import { callOn } from "./calls.js";
import { availability, callDirectly } from "./channel.js";
import { type Json, textOrRegex, toScreen } from "./convert.js";
import { LaunchError as FailedLaunch, TuiError } from "./errors.js";
import * as defaults from "./generated/agentcore.js";
import { KEY_MAP } from "./generated/agentcore.js";
import type { SettleOptions } from "./generated/options.js";
import type { Exit, Settled } from "./generated/values.js";
import { spawn, type Terminal } from "./terminal.js";
import type { Screen } from "./values.js";

export { KEY_MAP };
export type SpecialKey = keyof typeof KEY_MAP;
export const SPECIAL_KEY_VALUES = Object.keys(KEY_MAP) as readonly SpecialKey[];

export function resolveKey(key: SpecialKey): string {
  if (!Object.hasOwn(KEY_MAP, key)) throw new Error(`Unknown special key: ${key}`);
  return KEY_MAP[key];
}

const { available, reason } = availability();
export const isAvailable: boolean = available;
export const unavailableReason: string = available ? "" : reason;

export interface SvgTheme {
  name?: string;
  background: string;
  foreground: string;
}

export const DARK_THEME: SvgTheme = defaults.THEMES.dark;
export const LIGHT_THEME: SvgTheme = defaults.THEMES.light;

export interface SvgOptions {
  theme?: SvgTheme | "dark" | "light";
  fontSize?: number;
  fontFamily?: string;
  showCursor?: boolean;
  showWindowChrome?: boolean;
  title?: string;
  padding?: number;
  borderRadius?: number;
}

/** AgentCore's name for SvgOptions. */
export type SvgRenderOptions = SvgOptions;

export interface LaunchOptions {
  command: string;
  args?: string[];
  cwd?: string;
  cols?: number;
  rows?: number;
  env?: Record<string, string | undefined>;
}

export interface ReadOptions {
  includeScrollback?: boolean;
  numbered?: boolean;
}

export interface ScreenState {
  /** Each row, with the spaces that the program wrote at its end. */
  lines: string[];
  cursor: { x: number; y: number };
  dimensions: { cols: number; rows: number };
  bufferType: "normal" | "alternate";
}

/** Early versions of the harness returned the screen itself and later ones `{ screen, settled }`. This is both. */
export interface SendResult extends ScreenState {
  screen: ScreenState;
  settled: boolean;
}

export interface SessionInfo extends Pick<ScreenState, "dimensions" | "bufferType"> {
  sessionId: string;
  pid: number;
  /** The program, without its arguments. */
  command: string;
  cwd: string;
  alive: boolean;
  created: Date;
}

export interface CloseResult {
  /** It is 0 if a signal has ended the program. */
  exitCode: number | null;
  signal: string | null;
  finalScreen: ScreenState;
}

function toState(screen: Screen, options: ReadOptions = {}): ScreenState {
  // In AgentCore, the history of the main screen cannot be read from the alternate one.
  const withHistory = options.includeScrollback && !screen.alternate;
  const lines = withHistory ? [...screen.scrollback, ...screen.lines] : screen.lines;
  return {
    lines: options.numbered ? numberLines(lines) : lines,
    cursor: { x: screen.cursor.col, y: screen.cursor.row },
    dimensions: { cols: screen.cols, rows: screen.rows },
    bufferType: screen.alternate ? "alternate" : "normal",
  };
}

/** Counts from 1 at the first line given, as AgentCore does. A Screen's own numbers count from 0. */
function numberLines(lines: string[]): string[] {
  const digits = String(lines.length).length;
  return lines.map((line, index) => `${String(index + 1).padStart(digits)} | ${line}`);
}

function describe(screen: ScreenState): string {
  const lines = screen.lines.filter((line) => line.trim() !== "");
  return `Screen (${lines.length} non-empty lines):\n${lines.join("\n")}`;
}

function shows(screen: ScreenState, pattern: string | RegExp): boolean {
  const text = screen.lines.join("\n");
  return typeof pattern === "string" ? text.includes(pattern) : text.search(pattern) >= 0;
}

/** node-pty, on which AgentCore's harness runs, reports the code 0 for a program that a signal has ended. */
function exitCodeOf(exit: Exit): number | null {
  return exit.signal === null ? exit.code : 0;
}

export class WaitForTimeoutError extends Error {
  override readonly name = "WaitForTimeoutError";

  constructor(
    readonly pattern: string | RegExp,
    readonly elapsed: number,
    readonly screen: ScreenState,
  ) {
    const awaited = typeof pattern === "string" ? `"${pattern}"` : String(pattern);
    super(`Timed out after ${elapsed}ms waiting for ${awaited}\n${describe(screen)}`);
  }
}

export class LaunchError extends Error {
  override readonly name = "LaunchError";

  constructor(
    readonly command: string,
    readonly args: string[],
    readonly cwd: string,
    readonly exitCode: number | null,
    readonly screen: ScreenState,
    cause?: string,
  ) {
    const heading = `Failed to launch: ${command} ${args.join(" ")}`;
    const details = [`cwd: ${cwd}`, `exitCode: ${exitCode}`];
    if (cause) details.push(cause);
    super(`${[heading, ...details].join("\n  ")}\n${describe(screen)}`);
  }
}

/** The options of a launch, with their defaults filled in. */
type Launch = Required<LaunchOptions>;

/** Returns the error for a program that has never run, and so has left its screen blank. */
function notStarted({ command, args, cwd, cols, rows }: Launch, cause: string): LaunchError {
  const blank: ScreenState = {
    lines: new Array<string>(rows).fill(""),
    cursor: { x: 0, y: 0 },
    dimensions: { cols, rows },
    bufferType: "normal",
  };
  return new LaunchError(command, args, cwd, defaults.NOT_STARTED_EXIT_CODE, blank, cause);
}

async function start(launch: Launch): Promise<Terminal> {
  const { command, args, cwd, cols, rows, env } = launch;
  try {
    return await spawn([command, ...args], {
      cwd,
      env: { [defaults.DROPPED_VARIABLE]: null, ...env },
      cols,
      rows,
      settleTimeout: defaults.LAUNCH_SETTLE_MS,
      drawTimeout: defaults.LAUNCH_DRAW_MS,
      timeout: defaults.TIMEOUT_MS,
    });
  } catch (error) {
    if (error instanceof FailedLaunch) throw notStarted(launch, error.message);
    throw error;
  }
}

/** Closes a terminal whose program has failed already, and throws. The core's own check would trim the lines. */
async function checkStart(terminal: Terminal, { command, args, cwd }: Launch): Promise<void> {
  const screen = terminal.screen({ asWritten: true });
  const { exit } = screen;
  if (!exit?.code && !exit?.signal) return;
  await terminal.close();
  const cause = exit.signal ? `signal: ${exit.signal}` : undefined;
  throw new LaunchError(command, args, cwd, exit.code, toState(screen), cause);
}

/** With waitMs, an input waits until the screen has not changed for that long, as it does in AgentCore. */
function settleOptions(waitMs?: number): SettleOptions {
  if (waitMs === undefined) return {};
  return { settle: waitMs > 0, quiet: waitMs, settleTimeout: waitMs * defaults.WAIT_MS_FACTOR };
}

const openSessions = new Set<TuiSession>();

export class TuiSession {
  readonly sessionId: string = randomUUID();
  readonly #launch: Launch;
  readonly #created: Date;
  /** The result of close, which every later call of close returns too. */
  #closing?: Promise<CloseResult>;
  /** The screen from just before close. It is set from then on, and stays readable. */
  #finalScreen?: Screen;
  /** How the program ended, once close has succeeded. */
  #closedWith?: Exit;

  private constructor(
    /** The same session, with all of tuiharness's own methods. */
    readonly terminal: Terminal,
    launch: Launch,
    created: Date,
  ) {
    this.#launch = launch;
    this.#created = created;
    openSessions.add(this);
  }

  static async launch(options: LaunchOptions): Promise<TuiSession> {
    const created = new Date();
    const launch: Launch = {
      command: options.command,
      args: options.args ?? [],
      cwd: options.cwd ?? process.cwd(),
      cols: options.cols ?? defaults.COLS,
      rows: options.rows ?? defaults.ROWS,
      env: options.env ?? {},
    };
    const terminal = await start(launch);
    await checkStart(terminal, launch);
    return new TuiSession(terminal, launch, created);
  }

  get alive(): boolean {
    return !this.#finalScreen && this.terminal.select("exit") === null;
  }

  get info(): SessionInfo {
    const { dimensions, bufferType } = this.readScreen();
    const { sessionId, alive } = this;
    const { command, cwd } = this.#launch;
    const { pid } = this.terminal;
    return { sessionId, pid, command, cwd, dimensions, bufferType, alive, created: this.#created };
  }

  readScreen(options: ReadOptions = {}): ScreenState {
    return toState(this.#screen(options.includeScrollback), options);
  }

  sendKeys(keys: string, waitMs?: number): Promise<SendResult> {
    return this.#send(() => this.terminal.type(keys, settleOptions(waitMs)));
  }

  /** Takes any of tuiharness's key names too. */
  sendSpecialKey(key: SpecialKey | (string & {}), waitMs?: number): Promise<SendResult> {
    return this.#send(() => this.terminal.press(key, settleOptions(waitMs)));
  }

  async waitFor(pattern: string | RegExp, timeoutMs: number = defaults.TIMEOUT_MS): Promise<ScreenState> {
    if (this.#finalScreen) {
      const last = this.readScreen();
      if (shows(last, pattern)) return last;
      throw this.#notAlive();
    }
    const wasAlive = this.alive;
    try {
      const params = { ...textOrRegex(pattern, "text", "regex"), as_written: true, timeout_ms: timeoutMs };
      const { screen } = await callOn<Json>(this.terminal, "wait", params);
      return toState(toScreen(screen));
    } catch (error) {
      if (!(error instanceof TuiError && error.screen)) throw error;
      if (!wasAlive) throw this.#notAlive();
      throw new WaitForTimeoutError(pattern, error.context.elapsed_ms as number, this.readScreen());
    }
  }

  /** Returns the screen as SVG. */
  screenshot({ theme = defaults.THEME, ...options }: SvgOptions = {}): string {
    if (this.#finalScreen) throw this.#notAlive();
    const colors: Partial<SvgTheme> = typeof theme === "string" ? { name: theme } : theme;
    return callDirectly<{ text: string }>("screenshot", {
      session: this.terminal.session,
      format: "svg",
      theme: colors.name === "light" ? "light" : defaults.THEME,
      foreground: colors.foreground,
      background: colors.background,
      cursor: options.showCursor,
      window: {
        title_bar: options.showWindowChrome ?? defaults.TITLE_BAR,
        title: options.title,
        padding: options.padding,
        radius: options.borderRadius,
        font_size: options.fontSize ?? defaults.FONT_SIZE,
        font_family: options.fontFamily,
      },
    }).text;
  }

  close(signal: string = defaults.CLOSE_SIGNAL): Promise<CloseResult> {
    this.#closing ??= this.#close(signal).catch((error: unknown) => {
      // The session is still open, for example after an unknown signal, so close can be called again.
      this.#closing = undefined;
      this.#finalScreen = undefined;
      throw error;
    });
    return this.#closing;
  }

  async #close(signal: string): Promise<CloseResult> {
    const screen = this.#screen(true);
    this.#finalScreen = screen;
    const exit = await this.terminal.close({
      signal: signal as NodeJS.Signals,
      grace: defaults.CLOSE_GRACE_MS,
    });
    openSessions.delete(this);
    this.#closedWith = exit;
    return { exitCode: exitCodeOf(exit), signal: exit.signal, finalScreen: toState(screen) };
  }

  #screen(scrollback?: boolean): Screen {
    return this.#finalScreen ?? this.terminal.screen({ scrollback, asWritten: true });
  }

  async #send(input: () => Promise<Settled>): Promise<SendResult> {
    if (!this.alive) throw this.#notAlive();
    const { settled } = await input();
    const screen = this.readScreen();
    return { ...screen, screen, settled };
  }

  #notAlive(): Error {
    const { command, args } = this.#launch;
    const screen = this.#screen();
    const exit = this.#closedWith ?? screen.exit;
    const program = `${command} ${args.join(" ")} (exitCode: ${exit && exitCodeOf(exit)})`;
    return new Error(`Session ${this.sessionId} is not alive: ${program}\n${describe(toState(screen))}`);
  }
}

/** Closes every TuiSession that is open. */
export async function closeAll(): Promise<void> {
  await Promise.all([...openSessions].map((session) => session.close()));
}
