// tuiharness/agentcore: the names and shapes of AgentCore's TUI harness, over our Terminal.

import { randomUUID } from "node:crypto";
import { resolve } from "node:path";
import { LaunchError as FailedLaunch, TuiError } from "./errors.js";
import { availability, callDirectly } from "./library.js";
import type { SettleOptions } from "./options.js";
import { spawn, type Terminal } from "./terminal.js";
import type { Exit, Screen, Settled } from "./values.js";

const WAIT_TIMEOUT = 10_000;
const LAUNCH_LIMIT = 6000;
const DRAW_LIMIT = 2000;
const CLOSE_GRACE = 5000;

/** What each key sends in a terminal's default modes. sendSpecialKey follows the program's current ones. */
export const KEY_MAP = {
  enter: "\r",
  tab: "\t",
  escape: "\x1b",
  backspace: "\x7f",
  delete: "\x1b[3~",
  space: " ",
  up: "\x1b[A",
  down: "\x1b[B",
  right: "\x1b[C",
  left: "\x1b[D",
  home: "\x1b[H",
  end: "\x1b[F",
  pageup: "\x1b[5~",
  pagedown: "\x1b[6~",
  "ctrl+c": "\x03",
  "ctrl+d": "\x04",
  "ctrl+q": "\x11",
  "ctrl+g": "\x07",
  "ctrl+a": "\x01",
  "ctrl+e": "\x05",
  "ctrl+w": "\x17",
  "ctrl+u": "\x15",
  "ctrl+k": "\x0b",
  f1: "\x1bOP",
  f2: "\x1bOQ",
  f3: "\x1bOR",
  f4: "\x1bOS",
  f5: "\x1b[15~",
  f6: "\x1b[17~",
  f7: "\x1b[18~",
  f8: "\x1b[19~",
  f9: "\x1b[20~",
  f10: "\x1b[21~",
  f11: "\x1b[23~",
  f12: "\x1b[24~",
} as const;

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

export const DARK_THEME: SvgTheme = { name: "dark", background: "#1e1e1e", foreground: "#d4d4d4" };
export const LIGHT_THEME: SvgTheme = { name: "light", background: "#ffffff", foreground: "#24292e" };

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

function toState(screen: Screen, { includeScrollback, numbered }: ReadOptions = {}): ScreenState {
  const lines = includeScrollback ? [...screen.scrollback, ...screen.lines] : screen.lines;
  const digits = String(lines.length).length;
  return {
    lines: numbered ? lines.map((line, index) => `${String(index + 1).padStart(digits)} | ${line}`) : lines,
    cursor: { x: screen.cursor.col, y: screen.cursor.row },
    dimensions: { cols: screen.cols, rows: screen.rows },
    bufferType: screen.alternate ? "alternate" : "normal",
  };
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

function settling(waitMs?: number): SettleOptions {
  return waitMs === undefined ? {} : { settle: waitMs > 0, quiet: waitMs, settleTimeout: 3 * waitMs };
}

const open = new Set<TuiSession>();

export class TuiSession {
  readonly sessionId: string = randomUUID();
  readonly #started: Pick<SessionInfo, "command" | "cwd" | "created">;
  #closing?: Promise<CloseResult>;
  #finalScreen?: Screen;

  private constructor(
    /** The same session, with all of tuiharness's own methods. */
    readonly terminal: Terminal,
    command: string,
    cwd: string,
  ) {
    this.#started = { command, cwd, created: new Date() };
    open.add(this);
  }

  static async launch({
    command,
    args = [],
    cols = 100,
    rows = 30,
    ...rest
  }: LaunchOptions): Promise<TuiSession> {
    const cwd = resolve(rest.cwd ?? ".");
    const env = { INIT_CWD: null, ...rest.env };
    try {
      const options = {
        cwd,
        env,
        cols,
        rows,
        check: true,
        drawTimeout: DRAW_LIMIT,
        settleTimeout: LAUNCH_LIMIT,
        timeout: WAIT_TIMEOUT,
      };
      return new TuiSession(await spawn([command, ...args], options), [command, ...args].join(" "), cwd);
    } catch (error) {
      if (!(error instanceof FailedLaunch)) throw error;
      const blank: ScreenState = {
        lines: [],
        cursor: { x: 0, y: 0 },
        dimensions: { cols, rows },
        bufferType: "normal",
      };
      if (!error.screen) throw new LaunchError(command, args, cwd, null, blank, error.message);
      throw new LaunchError(command, args, cwd, (error.context.exit as Exit).code, toState(error.screen));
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
    return toState(
      this.#finalScreen ?? this.terminal.screen({ scrollback: options.includeScrollback }),
      options,
    );
  }

  sendKeys(keys: string, waitMs?: number): Promise<SendResult> {
    return this.#send(() => this.terminal.type(keys, settling(waitMs)));
  }

  /** Takes any of tuiharness's key names too. */
  sendSpecialKey(key: SpecialKey | (string & {}), waitMs?: number): Promise<SendResult> {
    return this.#send(() => this.terminal.press(key, settling(waitMs)));
  }

  async waitFor(pattern: string | RegExp, timeoutMs = WAIT_TIMEOUT): Promise<ScreenState> {
    if (this.#finalScreen) throw this.#notAlive();
    const wasAlive = this.alive;
    try {
      return toState((await this.terminal.waitFor(pattern, { timeout: timeoutMs })).screen);
    } catch (error) {
      if (!(error instanceof TuiError && error.screen)) throw error;
      if (!wasAlive) throw this.#notAlive();
      throw new WaitForTimeoutError(pattern, error.context.elapsed_ms as number, toState(error.screen));
    }
  }

  /** Returns the screen as SVG. */
  screenshot({ theme = DARK_THEME, ...options }: SvgOptions = {}): string {
    if (this.#finalScreen) throw this.#notAlive();
    const colors: Partial<SvgTheme> = typeof theme === "string" ? { name: theme } : theme;
    return callDirectly<{ text: string }>("screenshot", {
      session: this.terminal.session,
      format: "svg",
      theme: colors.name === "light" ? "light" : "dark",
      foreground: colors.foreground,
      background: colors.background,
      cursor: options.showCursor,
      window: {
        title_bar: options.showWindowChrome ?? true,
        title: options.title,
        padding: options.padding,
        radius: options.borderRadius,
        font_size: options.fontSize ?? 14,
        font_family: options.fontFamily,
      },
    }).text;
  }

  close(signal = "SIGTERM"): Promise<CloseResult> {
    this.#closing ??= this.#close(signal).catch((error: unknown) => {
      this.#closing = this.#finalScreen = undefined;
      throw error;
    });
    return this.#closing;
  }

  async #close(signal: string): Promise<CloseResult> {
    const screen = this.terminal.screen({ scrollback: true });
    this.#finalScreen = screen;
    const exit = await this.terminal.close({ signal: signal as NodeJS.Signals, grace: CLOSE_GRACE });
    open.delete(this);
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
  await Promise.all([...open].map((session) => session.close()));
}
