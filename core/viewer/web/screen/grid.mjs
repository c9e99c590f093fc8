// One frame as real text: an element for each row, and in it a box of a fixed width for each run.

/** @import { Bounds, Frame, Mark, Position, Row, Run, Style } from "../types.ts" */

import { clamp, fill, make } from "../common/dom.mjs";
import { paintShapes } from "./shapes.mjs";

/** By the sub-parameter of SGR 4. */
const UNDERLINES = ["solid", "solid", "double", "wavy", "dotted", "dashed"];

/**
 * @param {Run} run
 * @param {Style} plain
 */
function runView({ style, text, width, kind }, plain) {
  const span = make("span", { class: kind !== "letters" && kind }, text);
  const css = span.style;
  css.width = `calc(var(--cell) * ${width})`;
  if (style === plain) return span;
  css.color = style.hidden ? "transparent" : style.fg;
  if (style.bg !== plain.bg) css.backgroundColor = style.bg;
  if (style.bold) css.fontWeight = "bold";
  if (style.italic) css.fontStyle = "italic";
  if (style.underline || style.strike) {
    css.textDecorationLine = `${style.underline ? "underline" : ""} ${style.strike ? "line-through" : ""}`;
    css.textDecorationStyle = UNDERLINES[style.underline ?? 0] ?? "solid";
  }
  return span;
}

/**
 * @param {Row} row
 * @param {Frame} frame
 * @param {number} cell
 */
function rowView(row, frame, cell) {
  const runs = row.runs.map((run) => runView(run, frame.plain));
  // Without the line break, a copy would lose an empty row.
  const content = runs.length > 0 ? runs : [make("br")];
  return make(
    "div",
    { class: row.wrapped ? "row wrapped" : "row" },
    paintShapes(row, frame, cell),
    ...content,
  );
}

/**
 * @param {string} className
 * @param {Bounds} bounds
 */
function boxView(className, { row, col, width, height }) {
  const box = make("div", { class: className });
  box.style.left = `calc(var(--cell) * ${col})`;
  box.style.top = `calc(var(--cell) * ${2 * row})`;
  box.style.width = `calc(var(--cell) * ${width})`;
  box.style.height = `calc(var(--cell) * ${2 * height})`;
  return box;
}

/** @param {Mark} mark */
function markView(mark) {
  return boxView(`mark ${mark.kind}`, mark);
}

/** @param {Frame} frame */
function cursorView({ cursor, cursorColor }) {
  if (!cursor.visible) return undefined;
  const bar = boxView("cursor", { ...cursor, width: 1, height: 1 });
  bar.style.borderLeft = `2px solid ${cursorColor}`;
  return bar;
}

export class Grid {
  #rows = make("div", { class: "rows" });
  #marks = make("div", { class: "overlay" });
  #pointer = make("div", { class: "overlay" });
  /** @type {{ key: string, view: Element }[]} Each row's element, with what it shows. */
  #drawn = [];
  /** @type {Frame | undefined} */
  #frame;
  element = make("div", { class: "grid" }, this.#rows, this.#marks, this.#pointer);

  /**
   * @param {Frame} frame
   * @param {Mark[]} marks
   * @param {number} cell The width of a column in the device's pixels.
   */
  draw(frame, marks, cell) {
    this.#frame = frame;
    this.#drawRows(frame, cell);
    this.#marks.replaceChildren(cursorView(frame) ?? "");
    for (const mark of marks) this.#marks.append(markView(mark));
  }

  /**
   * Keeps the element of each row that has stayed or only moved. That keeps a selection, and makes scrolling cheap.
   * @param {Frame} frame
   * @param {number} cell
   */
  #drawRows(frame, cell) {
    const wanted = frame.rows.map((row) => ({ row, key: JSON.stringify([row, cell, frame.plain]) }));
    const displaced = this.#drawn.filter(({ key }, number) => key !== wanted[number]?.key);
    const spare = Map.groupBy(displaced, ({ key }) => key);
    this.#drawn = wanted.map(({ row, key }, number) => {
      const old = this.#drawn[number];
      if (old?.key === key) return old;
      return spare.get(key)?.shift() ?? { key, view: rowView(row, frame, cell) };
    });
    for (const { view } of [...spare.values()].flat()) view.remove();
    for (const [number, { view }] of this.#drawn.entries()) {
      const present = this.#rows.children[number] ?? null;
      if (present !== view) this.#rows.insertBefore(view, present);
    }
  }

  /** @param {Mark[]} marks Those that follow the pointer. */
  point(marks) {
    fill(this.#pointer, ...marks.map(markView));
  }

  /**
   * Returns the cell under the pointer, or the nearest one.
   * @param {MouseEvent} event
   * @returns {Position}
   */
  positionOf({ clientX, clientY }) {
    const { left, top, width, height } = this.element.getBoundingClientRect();
    const cols = this.#frame?.cols ?? 1;
    const rows = this.#frame?.rows.length ?? 1;
    return {
      row: clamp(Math.floor(((clientY - top) / height) * rows), 0, rows - 1),
      col: clamp(Math.floor(((clientX - left) / width) * cols), 0, cols - 1),
    };
  }
}
