// tuiharness/agentcore: the names and shapes of AgentCore's TUI harness, over our Terminal.

import { randomUUID } from "node:crypto";
import { resolve } from "node:path";
import { LaunchError as FailedLaunch, TuiError } from "./errors.js";
import * as defaults from "./generated/agentcore.js";
import { KEY_MAP } from "./generated/agentcore.js";
import type { SettleOptions } from "./generated/options.js";
import type { Exit, Settled } from "./generated/values.js";
import { availability, callDirectly } from "./library.js";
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
  command: string;
  cwd: string;
  alive: boolean;
  created: Date;
}

export interface CloseResult {
  exitCode: number | null;
  signal: string | null;
  finalScreen: ScreenState;
}

function toState(screen: Screen, options: ReadOptions = {}): ScreenState {
  const lines = options.includeScrollback ? [...screen.scrollback, ...screen.lines] : screen.lines;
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
  const lines = screen.lines.filter(Boolean);
  return [`Screen (${lines.length} non-empty lines):`, ...lines].join("\n");
}

export class WaitForTimeoutError extends Error {
  override readonly name = "WaitForTimeoutError";

  constructor(
    readonly pattern: string | RegExp,
    readonly elapsed: number,
    readonly screen: ScreenState,
  ) {
    super(`Timed out after ${elapsed}ms waiting for "${pattern}"\n${describe(screen)}`);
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
    cause = `Exit code: ${exitCode}`,
  ) {
    super(`Failed to launch: ${[command, ...args].join(" ")}\nCWD: ${cwd}\n${cause}\n${describe(screen)}`);
  }
}

/** Turns tuiharness's own error into AgentCore's, which always has a screen. */
function toLaunchError(error: FailedLaunch, launch: Required<Omit<LaunchOptions, "env">>): LaunchError {
  const { command, args, cwd, cols, rows } = launch;
  if (error.screen) {
    const exit = error.context.exit as Exit;
    return new LaunchError(command, args, cwd, exit.code, toState(error.screen));
  }
  // The program has never run.
  const blank: ScreenState = {
    lines: [],
    cursor: { x: 0, y: 0 },
    dimensions: { cols, rows },
    bufferType: "normal",
  };
  return new LaunchError(command, args, cwd, null, blank, error.message);
}

/** With waitMs, an input waits until the screen has not changed for that long, as it does in AgentCore. */
function settleOptions(waitMs?: number): SettleOptions {
  if (waitMs === undefined) return {};
  return { settle: waitMs > 0, quiet: waitMs, settleTimeout: waitMs * defaults.WAIT_MS_FACTOR };
}

const openSessions = new Set<TuiSession>();

export class TuiSession {
  readonly sessionId: string = randomUUID();
  readonly #started: Pick<SessionInfo, "command" | "cwd" | "created">;
  /** The result of close, which every later call of close returns too. */
  #closing?: Promise<CloseResult>;
  /** The screen from just before close. It is set from then on, and stays readable. */
  #finalScreen?: Screen;

  private constructor(
    /** The same session, with all of tuiharness's own methods. */
    readonly terminal: Terminal,
    command: string,
    cwd: string,
  ) {
    this.#started = { command, cwd, created: new Date() };
    openSessions.add(this);
  }

  static async launch(options: LaunchOptions): Promise<TuiSession> {
    const { command, args = [], cols = defaults.COLS, rows = defaults.ROWS } = options;
    const argv = [command, ...args];
    const cwd = resolve(options.cwd ?? ".");
    try {
      const terminal = await spawn(argv, {
        cwd,
        env: { [defaults.DROPPED_VARIABLE]: null, ...options.env },
        cols,
        rows,
        check: true,
        settleTimeout: defaults.LAUNCH_SETTLE_MS,
        drawTimeout: defaults.LAUNCH_DRAW_MS,
        timeout: defaults.TIMEOUT_MS,
      });
      return new TuiSession(terminal, argv.join(" "), cwd);
    } catch (error) {
      if (error instanceof FailedLaunch) throw toLaunchError(error, { command, args, cwd, cols, rows });
      throw error;
    }
  }

  get alive(): boolean {
    return !this.#finalScreen && this.terminal.select("exit") === null;
  }

  get info(): SessionInfo {
    const { dimensions, bufferType } = this.readScreen();
    const { sessionId, alive } = this;
    return { sessionId, pid: this.terminal.pid, ...this.#started, dimensions, bufferType, alive };
  }

  readScreen(options: ReadOptions = {}): ScreenState {
    const screen = this.#finalScreen ?? this.terminal.screen({ scrollback: options.includeScrollback });
    return toState(screen, options);
  }

  sendKeys(keys: string, waitMs?: number): Promise<SendResult> {
    return this.#send(() => this.terminal.type(keys, settleOptions(waitMs)));
  }

  /** Takes any of tuiharness's key names too. */
  sendSpecialKey(key: SpecialKey | (string & {}), waitMs?: number): Promise<SendResult> {
    return this.#send(() => this.terminal.press(key, settleOptions(waitMs)));
  }

  async waitFor(pattern: string | RegExp, timeoutMs: number = defaults.TIMEOUT_MS): Promise<ScreenState> {
    if (this.#finalScreen) throw this.#notAlive();
    const wasAlive = this.alive;
    try {
      const { screen } = await this.terminal.waitFor(pattern, { timeout: timeoutMs });
      return toState(screen);
    } catch (error) {
      if (!(error instanceof TuiError && error.screen)) throw error;
      if (!wasAlive) throw this.#notAlive();
      throw new WaitForTimeoutError(pattern, error.context.elapsed_ms as number, toState(error.screen));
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
    const screen = this.terminal.screen({ scrollback: true });
    this.#finalScreen = screen;
    const exit = await this.terminal.close({
      signal: signal as NodeJS.Signals,
      grace: defaults.CLOSE_GRACE_MS,
    });
    openSessions.delete(this);
    return { exitCode: exit.code, signal: exit.signal, finalScreen: toState(screen) };
  }

  async #send(input: () => Promise<Settled>): Promise<SendResult> {
    if (!this.alive) throw this.#notAlive();
    const { settled } = await input();
    const screen = this.readScreen();
    return { ...screen, screen, settled };
  }

  #notAlive(): Error {
    return new Error(
      `Session ${this.sessionId} is not alive: its program has ended.\n${describe(this.readScreen())}`,
    );
  }
}

/** Closes every TuiSession that is open. */
export async function closeAll(): Promise<void> {
  await Promise.all([...openSessions].map((session) => session.close()));
}
