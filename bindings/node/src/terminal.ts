import { callOn, sendMouse } from "./calls.js";
import { call, callDirectly } from "./channel.js";
import {
  type Json,
  type Params,
  textOrRegex,
  toAreas,
  toMatch,
  toParams,
  toPosition,
  toProgram,
  toScreen,
  toScreenshot,
} from "./convert.js";
import type {
  CloseOptions,
  Filter,
  MouseOptions,
  PictureOptions,
  ReadOptions,
  RestartOptions,
  RoleOptions,
  SendOptions,
  SpawnOptions,
  SubmitOptions,
  TextOptions,
  TypeOptions,
  WaitOptions,
} from "./generated/options.js";
import { toDetails, toExecuted } from "./generated/results.js";
import { TerminalMethods } from "./generated/terminal-methods.js";
import type { Details, Element, Executed, Exit, Settled } from "./generated/values.js";
import { byRole, byText, Locator } from "./locator.js";
import type { Cell, ChangeOptions, ExecOptions, StableOptions, Text } from "./options.js";
import type { Match, Screen, Screenshot } from "./values.js";

/**
 * Starts a program, given alone or as a list with its arguments, and resolves once it has settled.
 * No shell is involved.
 */
export async function spawn(
  command: string | readonly string[],
  options: SpawnOptions = {},
): Promise<Terminal> {
  const { signal, ...rest } = options;
  const params = toProgram(command, rest);
  const { session, pid } = await call<{ session: number; pid: number }>("spawn", params, { signal });
  return new Terminal(session, pid);
}

/** A running program and its screen. `await using` closes it. */
export class Terminal extends TerminalMethods implements AsyncDisposable {
  #closed?: Promise<Exit>;

  /** Types text exactly as it is, and resolves when the program has reacted. */
  type(text: string, options?: TypeOptions): Promise<Settled> {
    return callOn(this, "send", { text }, options);
  }

  /** Presses keys such as "Enter", "Ctrl+C" or "q", one after the other. Options may follow them. */
  press(
    ...args: (string | readonly string[])[] | [...(string | readonly string[])[], SendOptions]
  ): Promise<Settled> {
    const last = args.at(-1);
    const hasOptions = typeof last === "object" && !Array.isArray(last);
    const keys = (hasOptions ? args.slice(0, -1) : args).flat();
    return callOn(this, "send", { keys }, hasOptions ? (last as SendOptions) : {});
  }

  /** Pastes text, in brackets if the program asked for them. */
  paste(text: string, options?: TextOptions): Promise<Settled> {
    return callOn(this, "send", { paste: text }, options);
  }

  /** Enters text and Enter, in the way that the program takes as one finished command or prompt. */
  submit(text: string, options?: SubmitOptions): Promise<Settled> {
    return callOn(this, "send", { submit: text }, options);
  }

  /** Sends raw bytes. */
  sendBytes(data: Uint8Array, options?: SendOptions): Promise<Settled> {
    return callOn(this, "send", { base64: Buffer.from(data).toString("base64") }, options);
  }

  /** Tells the program that its window gained or lost the focus. */
  focus(gained = true, options?: SendOptions): Promise<Settled> {
    return callOn(this, "send", { focus: gained }, options);
  }

  /** Clicks a cell. */
  click(row: number, col: number, options?: MouseOptions): Promise<Settled> {
    return sendMouse(this, { action: "click", row, col }, options);
  }

  /** Presses a button and keeps it down. */
  mouseDown(row: number, col: number, options?: MouseOptions): Promise<Settled> {
    return sendMouse(this, { action: "down", row, col }, options);
  }

  /** Releases a button. */
  mouseUp(row: number, col: number, options?: MouseOptions): Promise<Settled> {
    return sendMouse(this, { action: "up", row, col }, options);
  }

  /** Moves the pointer with no button down. */
  mouseMove(row: number, col: number, options?: MouseOptions): Promise<Settled> {
    return sendMouse(this, { action: "move", row, col }, options);
  }

  /** Drags from one cell to another. Each is `[row, col]` or a Position, such as a Match. */
  drag(start: Cell, end: Cell, options?: MouseOptions): Promise<Settled> {
    const { row, col } = toPosition(end);
    return sendMouse(this, { action: "drag", ...toPosition(start), to_row: row, to_col: col }, options);
  }

  /** Turns the wheel over a cell. */
  wheel(
    row: number,
    col: number,
    direction: "up" | "down" | "left" | "right",
    options?: MouseOptions,
  ): Promise<Settled> {
    return sendMouse(this, { action: "wheel", row, col, direction }, options);
  }

  /** Runs a line in a shell or REPL, and resolves with its output when it has finished or waits for input. */
  async exec(line: string, { waitFor, ...options }: ExecOptions = {}): Promise<Executed> {
    const params = { input: line, ...textOrRegex(waitFor, "wait_text", "wait_regex") };
    return toExecuted(await callOn(this, "exec", params, options));
  }

  /** Returns the screen as it is now. */
  screen(options: ReadOptions = {}): Screen {
    return toScreen(callDirectly("read", { ...toParams(options), session: this.session }));
  }

  /** Returns one part of the screen by its gjson path, such as "cursor.row" or "lines.0". */
  select<T = unknown>(path: string): T {
    return callDirectly("read", { select: path, session: this.session });
  }

  /** Returns the bells, clipboard, shell marks, status reports, modes and the cursor's shape. */
  details(): Details {
    return toDetails(this.select("details"));
  }

  /** Returns a locator for a text or a pattern. Nothing is looked up until it is used. */
  getByText(text: Text, where?: Filter): Locator {
    return new Locator(this.session, byText(text, where));
  }

  /** Returns a locator for each stretch of a row that has a style, such as a menu's selection. */
  getByStyle(where: Filter): Locator {
    return new Locator(this.session, { ...where });
  }

  /** Returns a locator for detected elements. */
  getByRole(role: string, options?: RoleOptions): Locator {
    return new Locator(this.session, byRole(role, options));
  }

  /** Returns the menus, buttons, fields and other elements on the screen. */
  detect(): Element[] {
    return callDirectly<{ elements: Element[] }>("detect", { session: this.session }).elements;
  }

  /** Draws the screen. */
  async screenshot(options: PictureOptions = {}): Promise<Screenshot> {
    return toScreenshot(await callOn(this, "screenshot", toParams(options)));
  }

  /**
   * Records to an asciicast file, starting from the current screen. Input holds passwords, so it is left out
   * unless asked for.
   */
  async startRecording(path: string, options: { input?: boolean } = {}): Promise<void> {
    await callOn(this, "record", { path, ...options });
  }

  /** Adds a marker to the recording. */
  async mark(label: string): Promise<void> {
    await callOn(this, "record", { marker: label });
  }

  /** Ends the recording before the session does. */
  async stopRecording(): Promise<void> {
    await callOn(this, "record", { stop: true });
  }

  /** Waits until a text or a pattern is on the screen. */
  async waitFor(text: Text, options?: WaitOptions): Promise<Match> {
    const condition = textOrRegex(text, "text", "regex");
    const { match, screen } = await callOn<Json>(this, "wait", condition, options);
    return toMatch(match, toScreen(screen));
  }

  /** Waits until a text or a pattern is not on the screen. */
  waitForGone(text: Text, options?: WaitOptions): Promise<Screen> {
    return this.#wait(textOrRegex(text, "gone", "gone_regex"), options);
  }

  /** Waits until the screen, apart from what is ignored, stays the same for a while. */
  waitForStable({ quiet, ignore, ...options }: StableOptions = {}): Promise<Screen> {
    return this.#wait({ stable: quiet ?? true, ignore: toAreas(ignore) }, options);
  }

  /** Waits until the screen differs from an earlier one. */
  waitForChange({ since, ignore, ...options }: ChangeOptions = {}): Promise<Screen> {
    return this.#wait({ changed: since?.hash ?? true, ignore: toAreas(ignore) }, options);
  }

  /** Waits until the program takes its input key by key. */
  waitForRawMode(options?: WaitOptions): Promise<Screen> {
    return this.#wait({ raw_mode: true }, options);
  }

  /** Waits until the program has ended and all of its output is on the screen. */
  async waitForExit(options?: WaitOptions): Promise<Exit> {
    const screen = await this.#wait({ exit: true }, options);
    return screen.exit as Exit;
  }

  /** Ends the program as `close` does, and starts it again in a blank terminal. Locators stay valid. */
  async restart(options: RestartOptions = {}): Promise<Settled> {
    const params = { ...toParams(options), session: this.session };
    const { pid, settled, reason } = await call<Json>("restart", params);
    this.pid = pid;
    return { settled, reason };
  }

  /** Ends the program and its descendants. Closing again gives the same result. */
  async close(options: CloseOptions = {}): Promise<Exit> {
    const params = { ...toParams(options), session: this.session };
    this.#closed ??= call<{ exit: Exit }>("close", params).then(({ exit }) => exit);
    try {
      return await this.#closed;
    } catch (error) {
      this.#closed = undefined;
      throw error;
    }
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.close();
  }

  async #wait(condition: Params, options?: WaitOptions): Promise<Screen> {
    const { screen } = await callOn<Json>(this, "wait", condition, options);
    return toScreen(screen);
  }
}
