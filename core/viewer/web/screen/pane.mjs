// A screen with its caption, its scrollback, and the cell at which a person points.

/** @import { Pane, Position } from "../types.ts" */
/** @import { Inspector } from "./inspector.mjs" */

import { clamp, fill, isBrowserShortcut, make } from "../common/dom.mjs";
import { Grid } from "./grid.mjs";

/** @type {Record<string, [rows: number, cols: number]>} */
const MOVES = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  Home: [0, -Infinity],
  End: [0, Infinity],
  PageUp: [-10, 0],
  PageDown: [10, 0],
};

/** How far from the edge a cell stays when it is scrolled into view, in pixels. */
const MARGIN = 24;

export class PaneView {
  grid = new Grid();
  #caption = make("figcaption");
  #scrollback = make("pre", { class: "scrollback" });
  #missing = make("p", { class: "notice" }, "There is no screen.");
  scroller = make(
    "div",
    { class: "scroller", tabindex: 0, role: "group" },
    this.#scrollback,
    this.grid.element,
  );
  element = make("figure", { class: "pane" }, this.#caption, this.scroller, this.#missing);
  /** Is false while the keys and the pointer belong to a program. */
  inspects = true;

  /** @type {Pane} */
  #pane = { name: "", frame: undefined };
  #inspector;
  /** @type {Position | undefined} */
  #pointed;
  /** Says that a click or a key has chosen the cell, so that the pointer can leave for the locator. */
  #isHeld = false;

  /** @param {Inspector} inspector */
  constructor(inspector) {
    this.#inspector = inspector;
    const cells = this.grid.element;
    cells.addEventListener("pointermove", (event) => this.#hover(this.grid.positionOf(event)));
    cells.addEventListener("pointerleave", () => this.#hover(undefined));
    cells.addEventListener("click", (event) => this.#click(this.grid.positionOf(event)));
    this.scroller.addEventListener("keydown", (event) => this.#press(event));
  }

  /**
   * @param {Pane} pane
   * @param {number} cell The width of a column in the device's pixels.
   */
  draw(pane, cell) {
    const { name, frame, caption = [], marks = [] } = pane;
    this.#pane = pane;
    const details = frame && [`${frame.cols}×${frame.rows.length}`, frame.title].filter(Boolean).join(" · ");
    fill(this.#caption, make("b", {}, name), ...caption, make("span", { class: "faint clipped" }, details));
    this.scroller.hidden = !frame;
    this.#missing.hidden = Boolean(frame);
    if (!frame) return;
    this.scroller.ariaLabel = `${name}. Arrow keys point at cells`;
    this.scroller.style.color = frame.plain.fg;
    this.scroller.style.backgroundColor = frame.plain.bg;
    this.scroller.style.setProperty("--cols", String(frame.cols));
    this.#scrollback.hidden = !frame.scrollback;
    if (this.#scrollback.textContent !== frame.scrollback) fill(this.#scrollback, frame.scrollback);
    this.grid.draw(frame, marks, cell);
    if (this.#pointed) this.describePointed();
  }

  /** Scrolls past the scrollback, and on to the first mark or else the cursor. */
  revealMarks() {
    if (this.#pane.frame?.scrollback) this.scroller.scrollTop = this.#scrollback.offsetHeight + 4;
    this.#reveal(this.#pane.marks?.length ? ".mark" : ".cursor");
  }

  isCursorInView() {
    const cursor = this.scroller.querySelector(".cursor")?.getBoundingClientRect();
    const { top, bottom } = this.scroller.getBoundingClientRect();
    return cursor !== undefined && cursor.bottom > top && cursor.top < bottom;
  }

  revealCursor() {
    this.#reveal(".cursor");
  }

  /**
   * Scrolls only the screen. scrollIntoView would move the whole page too.
   * @param {string} selector
   */
  #reveal(selector) {
    const target = this.scroller.querySelector(selector)?.getBoundingClientRect();
    if (!target) return;
    const visible = this.scroller.getBoundingClientRect();
    const down = clamp(0, target.bottom + MARGIN - visible.bottom, target.top - MARGIN - visible.top);
    const right = clamp(0, target.left + 2 * MARGIN - visible.right, target.left - MARGIN - visible.left);
    this.scroller.scrollBy(right, down);
  }

  describePointed() {
    const { frame, isExcerpt } = this.#pane;
    if (frame && this.#pointed) this.grid.point(this.#inspector.describe(frame, this.#pointed, !isExcerpt));
  }

  release() {
    this.#isHeld = false;
    this.#hover(undefined);
  }

  /** @param {Position | undefined} position */
  #hover(position) {
    if (this.#isHeld) return;
    this.#pointed = this.inspects ? position : undefined;
    if (this.#pointed) {
      this.describePointed();
    } else {
      this.grid.point([]);
      this.#inspector.clear();
    }
  }

  /** @param {Position} position */
  #hold(position) {
    this.#isHeld = true;
    this.#pointed = position;
    this.describePointed();
  }

  /** @param {Position} position */
  #click(position) {
    const hasSelected = getSelection()?.isCollapsed === false;
    if (!this.inspects || hasSelected) return;
    const isSame = position.row === this.#pointed?.row && position.col === this.#pointed.col;
    if (this.#isHeld && isSame) this.release();
    else this.#hold(position);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const { frame } = this.#pane;
    if (event.key === "Escape") this.release();
    const move = MOVES[event.key];
    if (!move || !frame || !this.inspects || event.shiftKey || isBrowserShortcut(event)) return;
    event.preventDefault();
    const from = this.#pointed ?? frame.cursor;
    if (from.row === 0 && move[0] < 0) {
      this.scroller.scrollBy(0, move[0] * MARGIN); // This is the keyboard's way into the scrollback.
      return;
    }
    const row = clamp(from.row + move[0], 0, frame.rows.length - 1);
    const col = clamp(from.col + move[1], 0, frame.cols - 1);
    this.#hold({ row, col });
    this.#reveal(".pointed");
  }
}
