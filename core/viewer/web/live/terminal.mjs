// The selected session's screen, which a person watches or controls.

/** @import { Frame, Input, ScreenUpdate } from "../types.ts" */
/** @import { Remote } from "./remote.mjs" */

import { byId, fill, itemAt, make } from "../common/dom.mjs";
import { decodeFrames } from "../screen/frames.mjs";
import { Stage } from "../screen/stage.mjs";
import { Keyboard } from "./keyboard.mjs";
import { Mouse } from "./mouse.mjs";
import { Outbox } from "./outbox.mjs";
import { showRefusal } from "./refusal.mjs";

/** A screen that is scrolled to within so many pixels of its end stays at the end. */
const NEAR_END = 8;

export class Terminal {
  stage = new Stage("python");
  /** @type {Frame | undefined} */
  frame;
  #pane = this.stage.view(0);
  #keyboard;
  #mouse;
  /** @type {Remote | undefined} */
  #remote;
  /** @type {Outbox | undefined} */
  #outbox;
  /** @type {ScreenUpdate | undefined} */
  #latest;
  #following = new AbortController();
  /** @type {PromiseWithResolvers<void>} */
  #firstUpdate = Promise.withResolvers();
  #commandLine = "";
  #isControlled = false;
  #hasScrollback = false;

  constructor() {
    const { scroller, grid } = this.#pane;
    const send = (/** @type {Input} */ input) => this.#outbox?.add(input);
    this.#keyboard = new Keyboard(scroller, grid.element, send, () => this.control(false));
    this.#mouse = new Mouse(grid, send, () => this.#keyboard.focus());
    byId("control").addEventListener("click", async () => {
      await this.shown();
      this.control(!this.#isControlled);
    });
    byId("scrollback").addEventListener("click", () => this.#toggleScrollback());
  }

  /** @param {Remote | undefined} remote */
  open(remote) {
    this.control(false);
    this.#remote = remote;
    this.#outbox =
      remote && new Outbox(remote, (error) => showRefusal("The input may not have arrived", error));
    this.#firstUpdate.resolve();
    this.#firstUpdate = Promise.withResolvers();
    this.#latest = undefined;
    this.frame = undefined;
    this.#pane.release();
    this.#draw();
    this.#follow();
  }

  /** Resolves when the screen is there and can take the focus, or when it has failed to come. */
  shown() {
    return this.#firstUpdate.promise;
  }

  /** @param {string} commandLine */
  setCaption(commandLine) {
    if (commandLine === this.#commandLine) return;
    this.#commandLine = commandLine;
    this.#draw();
  }

  /** @param {boolean} isOn */
  control(isOn) {
    const hadFocus = this.#isControlled && this.#pane.scroller.matches(":focus-within");
    this.#isControlled = isOn;
    this.#pane.inspects = !isOn;
    if (isOn) this.#pane.release();
    byId("session").classList.toggle("controlled", isOn);
    byId("inspector").hidden = isOn;
    byId("key-bar").hidden = !isOn;
    fill(byId("control"), isOn ? "Let go" : "Take control");
    this.#keyboard.setEnabled(isOn);
    this.#passModes();
    if (hadFocus && !isOn) byId("control").focus();
  }

  #toggleScrollback() {
    this.#hasScrollback = !this.#hasScrollback;
    byId("scrollback").ariaPressed = String(this.#hasScrollback);
    this.#follow();
  }

  #follow() {
    this.#following.abort();
    this.#following = new AbortController();
    void this.#remote?.followScreen(this.#hasScrollback, this.#following.signal, (update) =>
      this.#show(update),
    );
  }

  /** @param {ScreenUpdate | undefined} update */
  #show(update) {
    byId("session").classList.toggle("stale", !update);
    this.#firstUpdate.resolve();
    if (!update) return;
    const previous = this.frame;
    // A person who watches may have scrolled to another part of a large screen, and stays there.
    const followsCursor = this.#isControlled || this.#pane.isCursorInView();
    this.#latest = update;
    this.frame = itemAt(decodeFrames(update.drawing), 0);
    if (update.screen.exit && this.#isControlled) this.control(false);
    this.#passModes();
    this.#keyboard.moveTo(this.frame.cursor);
    this.#draw();
    const isNew = !previous || (this.frame.scrollback && !previous.scrollback);
    const hasMoved = JSON.stringify(previous?.cursor) !== JSON.stringify(this.frame.cursor);
    if (isNew) this.#pane.revealMarks();
    else if (hasMoved && followsCursor) this.#pane.revealCursor();
  }

  #passModes() {
    this.#mouse.modes = this.#isControlled ? this.#latest?.modes : undefined;
    byId("session").classList.toggle("tracked", Boolean(this.#mouse.modes?.mouse));
  }

  #draw() {
    const { scroller } = this.#pane;
    const wasAtEnd = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < NEAR_END;
    const caption = [make("code", { class: "clipped" }, this.#commandLine)];
    this.stage.show(this.frame ? [{ name: "Screen", caption, frame: this.frame }] : []);
    if (wasAtEnd && this.frame?.scrollback) scroller.scrollTop = scroller.scrollHeight;
  }
}
