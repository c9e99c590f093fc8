// The area that shows screens side by side, and their zoom.

/** @import { Language, Pane } from "../types.ts" */

import { button, byId, clamp, fill, itemAt } from "../common/dom.mjs";
import { copyFromScreen } from "./copy.mjs";
import { Inspector } from "./inspector.mjs";
import { PaneView } from "./pane.mjs";

/** Widths of a column, in CSS pixels. A screen that does not fit at the smallest readable one scrolls. */
const SMALLEST = 3;
const SMALLEST_READABLE = 6;
const COMFORTABLE = 7;
const USUAL = 10;
const LARGEST = 30;

/** The pixels that the stage's padding and gaps take, and those of a pane's border and caption. */
const GAP = 8;
const PANE_EXTRA_WIDTH = 10;
const PANE_EXTRA_HEIGHT = 34;
const LEAST_WIDTH_FOR_TWO = 640;

/** In this layout the stage is as high as its screens, as screen.css has it. */
const NARROW = matchMedia("(width < 45rem)");

export class Stage {
  #element = byId("stage");
  #inspector;
  /** @type {PaneView[]} */
  #views = [];
  /** @type {Pane[]} */
  #panes = [];
  /** @type {number | undefined} The width of a column that the person has chosen. */
  #zoom;
  #fitButton = button("Fit", () => this.fit(), { title: "Fit the screen to the window" });

  /** @param {Language} language */
  constructor(language) {
    this.#inspector = new Inspector(language, () => {
      for (const view of this.#views) view.describePointed();
    });
    fill(
      byId("zoom"),
      button("−", () => this.zoomBy(-1), { "aria-label": "Zoom out" }),
      this.#fitButton,
      button("+", () => this.zoomBy(1), { "aria-label": "Zoom in" }),
    );
    new ResizeObserver(() => requestAnimationFrame(() => this.#draw())).observe(this.#element);
    // The browser's own zoom changes the pixel ratio.
    addEventListener("resize", () => this.#draw());
    document.addEventListener("copy", copyFromScreen);
  }

  /** @param {number} index */
  view(index) {
    while (this.#views.length <= index) this.#views.push(this.#newView());
    return itemAt(this.#views, index);
  }

  #newView() {
    const view = new PaneView(this.#inspector);
    view.scroller.addEventListener("scroll", () => this.#scrollAlong(view));
    return view;
  }

  /** @param {Pane[]} panes */
  show(panes) {
    const hasOtherCount = panes.length !== this.#panes.length;
    this.#panes = panes;
    if (hasOtherCount) fill(this.#element, ...panes.map((_, index) => this.view(index).element));
    this.#draw();
  }

  revealMarks() {
    for (const index of this.#panes.keys()) this.view(index).revealMarks();
  }

  /** @param {number} change */
  zoomBy(change) {
    const current = this.#zoom ?? this.#fittingWidth();
    const stride = current + change > USUAL ? 2 : 1;
    this.#zoom = clamp(current + change * stride, SMALLEST, LARGEST);
    this.#draw();
  }

  fit() {
    this.#zoom = undefined;
    this.#draw();
  }

  /** Returns how many cells fit the stage at the person's zoom, or else at a readable one. */
  capacity() {
    const cell = this.#zoom ?? (NARROW.matches ? COMFORTABLE : USUAL - 1);
    const room = this.#room();
    const height = NARROW.matches ? innerHeight / 2 : room.height;
    return { cols: Math.floor(room.width / cell), rows: Math.floor(height / (2 * cell)) };
  }

  #columns() {
    return this.#panes.length > 1 && this.#element.offsetWidth >= LEAST_WIDTH_FOR_TWO ? 2 : 1;
  }

  /** Returns the pixels that each screen has. */
  #room() {
    const { offsetWidth, offsetHeight } = this.#element;
    return {
      width: (offsetWidth - GAP) / this.#columns() - GAP - PANE_EXTRA_WIDTH,
      height: offsetHeight - 2 * GAP - PANE_EXTRA_HEIGHT,
    };
  }

  #fittingWidth() {
    const frames = this.#panes.flatMap((pane) => pane.frame ?? []);
    const cols = Math.max(1, ...frames.map((frame) => frame.cols));
    const rows = Math.max(1, ...frames.map((frame) => frame.rows.length));
    const room = this.#room();
    const byHeight = NARROW.matches ? USUAL : Math.max(COMFORTABLE, room.height / rows / 2);
    return clamp(Math.floor(Math.min(room.width / cols, byHeight)), SMALLEST_READABLE, USUAL);
  }

  #draw() {
    const devicePixels = Math.max(1, Math.round((this.#zoom ?? this.#fittingWidth()) * devicePixelRatio));
    this.#element.style.setProperty("--cell", `${devicePixels / devicePixelRatio}px`);
    this.#element.style.setProperty("--columns", String(this.#columns()));
    this.#fitButton.ariaPressed = String(this.#zoom === undefined);
    for (const [index, pane] of this.#panes.entries()) this.view(index).draw(pane, devicePixels);
  }

  /**
   * Keeps the same cells in view on the two sides of a comparison.
   * @param {PaneView} moved
   */
  #scrollAlong(moved) {
    if (!this.#panes.every((pane) => pane.isExcerpt)) return;
    const { scrollLeft, scrollTop } = moved.scroller;
    for (const { scroller } of this.#views) {
      if (scroller !== moved.scroller) scroller.scrollTo(scrollLeft, scrollTop);
    }
  }
}
