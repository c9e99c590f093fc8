// Paints lines, blocks and braille. A font's glyphs do not fill a cell exactly, and so would not join. The core
// gives the same patches that it draws in pictures, and this fits them to the device's pixels.

/** @import { Frame, Patch, Row, Style } from "../types.ts" */

import { make } from "../common/dom.mjs";

/** The size of the cell in which patches are given. */
const WIDTH = 10;
const HEIGHT = 20;

/** @typedef {(position: number) => number} Scale */

/**
 * Scales the three middle pixels of a cell, which box lines run through, to equal whole pixels. Thin, heavy and
 * double lines then differ at any size.
 * @param {number} given The length of the cell's side in patches.
 * @param {number} wanted The same in the device's pixels.
 * @param {number} thickness
 * @returns {Scale}
 */
function lineScale(given, wanted, thickness) {
  const givenStart = given / 2 - 2;
  const givenEnd = givenStart + 3;
  const start = Math.floor((wanted - 3 * thickness) / 2);
  const end = start + 3 * thickness;
  return (position) => {
    if (position <= givenStart) return (position * start) / givenStart;
    if (position <= givenEnd) return start + (position - givenStart) * thickness;
    return end + ((position - givenEnd) * (wanted - end)) / (given - givenEnd);
  };
}

/**
 * @param {string} char
 * @param {number} cell
 * @returns {[Scale, Scale]}
 */
function scalesFor(char, cell) {
  const isDiagonal = char >= "╱" && char <= "╳";
  if (char >= "─" && char <= "╿" && !isDiagonal) {
    const thickness = Math.max(1, Math.round(cell / WIDTH));
    return [lineScale(WIDTH, cell, thickness), lineScale(HEIGHT, 2 * cell, thickness)];
  }
  /** @type {Scale} */
  const even = (position) => (position * cell) / WIDTH;
  return [even, even];
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Patch} patch
 * @param {Style} style
 * @param {[Scale, Scale]} scales
 */
function paintPatch(context, { rect, polygon = [], ink }, style, [scaleX, scaleY]) {
  context.fillStyle = ink === 0 ? style.bg : style.fg;
  context.globalAlpha = ink || 1;
  if (rect) {
    const [x, y, width, height] = rect;
    const left = Math.round(scaleX(x));
    const top = Math.round(scaleY(y));
    const right = Math.round(scaleX(x + width));
    const bottom = Math.round(scaleY(y + height));
    context.fillRect(left, top, Math.max(1, right - left), Math.max(1, bottom - top));
    return;
  }
  context.beginPath();
  for (const [x, y] of polygon) context.lineTo(scaleX(x), scaleY(y));
  context.fill();
}

/**
 * Returns a canvas to lay over a row, or undefined if the row has no shapes.
 * @param {Row} row
 * @param {Frame} frame
 * @param {number} cell The width of a column in the device's pixels.
 */
export function paintShapes(row, frame, cell) {
  const runs = row.runs.filter((run) => run.kind === "shapes" && !run.style.hidden);
  const last = runs.at(-1);
  if (!last) return undefined;
  const cols = last.col + last.width;
  const canvas = make("canvas", { width: cols * cell, height: 2 * cell, "aria-hidden": "true" });
  canvas.style.width = `calc(var(--cell) * ${cols})`;
  canvas.style.height = "100%";
  // This option keeps the canvas in memory. Many small ones are slow to set up on the graphics card.
  const context = canvas.getContext("2d", { willReadFrequently: true });
  if (!context) return undefined;
  for (const { text, col, style } of runs) {
    for (const [offset, char] of [...text].entries()) {
      const scales = scalesFor(char, cell);
      context.setTransform(1, 0, 0, 1, (col + offset) * cell, 0);
      for (const patch of frame.shapes[char] ?? []) paintPatch(context, patch, style, scales);
    }
  }
  return canvas;
}
