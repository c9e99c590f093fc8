// Passes the pointer on to a program that has asked for it. With Shift held, it selects text as in a terminal.

/** @import { Input, Modes, Position } from "../types.ts" */
/** @import { Grid } from "../screen/grid.mjs" */

import { modifiersOf } from "./keyboard.mjs";

/** By the number that the browser gives each. */
const BUTTONS = ["left", "middle", "right"];
/** A touchpad scrolls in small steps, which are added up to notches of so many pixels. */
const NOTCH = 40;
const MOST_NOTCHES = 10;

export class Mouse {
  /** @type {Modes | undefined} Those of the program, while the person is in control. */
  modes;
  #grid;
  #send;
  /** @type {string | undefined} */
  #held;
  /** @type {Position | undefined} */
  #last;
  #scrolled = 0;

  /**
   * @param {Grid} grid
   * @param {(input: Input) => void} send
   * @param {() => void} onPress
   */
  constructor(grid, send, onPress) {
    this.#grid = grid;
    this.#send = send;
    const cells = grid.element;
    cells.addEventListener("pointerdown", (event) => {
      if (!this.#isWanted(event)) return;
      onPress();
      this.#press(event);
    });
    cells.addEventListener("pointermove", (event) => this.#move(event));
    cells.addEventListener("pointerup", (event) => this.#release(event));
    cells.addEventListener("pointercancel", (event) => this.#release(event));
    cells.addEventListener("wheel", (event) => this.#turnWheel(event), { passive: false });
    // These would select text, or open the browser's menu.
    for (const type of /** @type {const} */ (["mousedown", "contextmenu"])) {
      cells.addEventListener(type, (event) => {
        if (this.#isWanted(event)) event.preventDefault();
      });
    }
  }

  /** @param {MouseEvent} event */
  #isWanted(event) {
    return Boolean(this.modes?.mouse) && !event.shiftKey;
  }

  /**
   * @param {MouseEvent} event
   * @param {{ action: string, button?: string, direction?: string, count?: number }} action
   */
  #report(event, action) {
    this.#last = this.#grid.positionOf(event);
    this.#send({ mouse: { ...action, ...this.#last, modifiers: modifiersOf(event) } });
  }

  /** @param {PointerEvent} event */
  #press(event) {
    this.#held = BUTTONS[event.button];
    if (!this.#held) return;
    this.#grid.element.setPointerCapture(event.pointerId);
    this.#report(event, { action: "down", button: this.#held });
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const { row, col } = this.#grid.positionOf(event);
    if (row === this.#last?.row && col === this.#last.col) return;
    const tracking = this.modes?.mouse;
    if (this.#held && (tracking === "drag" || tracking === "any")) {
      this.#report(event, { action: "drag_move", button: this.#held });
    } else if (tracking === "any" && this.#isWanted(event)) {
      this.#report(event, { action: "move" });
    }
  }

  /** @param {PointerEvent} event */
  #release(event) {
    const tracking = this.modes?.mouse;
    const reportsRelease = tracking && tracking !== "press";
    if (this.#held && reportsRelease) this.#report(event, { action: "up", button: this.#held });
    this.#held = undefined;
  }

  /** @param {WheelEvent} event */
  #turnWheel(event) {
    const { mouse, alternate_scroll } = this.modes ?? {};
    const isReported = mouse ? mouse !== "press" : alternate_scroll;
    if (!isReported || event.shiftKey || event.ctrlKey) return;
    event.preventDefault();
    this.#scrolled += event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : event.deltaY * NOTCH;
    if (Math.abs(this.#scrolled) < NOTCH) return;
    const direction = this.#scrolled < 0 ? "up" : "down";
    const count = Math.min(Math.ceil(Math.abs(this.#scrolled) / (3 * NOTCH)), MOST_NOTCHES);
    this.#scrolled = 0;
    this.#report(event, { action: "wheel", direction, count });
  }
}
