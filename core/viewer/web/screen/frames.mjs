// Turns stored frames into whole ones, and finds text in them.

/** @import { Bounds, Cell, Frame, Row, Run, ScreensData } from "../types.ts" */

import { itemAt } from "../common/dom.mjs";

/**
 * Returns the frames by their indexes. They share their rows.
 * @param {ScreensData} data
 * @returns {Frame[]}
 */
export function decodeFrames(data) {
  const rows = data.rows.map((row) => decodeRow(row, data));
  /** @type {Frame[]} */
  const frames = [];
  for (const stored of data.frames) {
    const shown = frames[stored.base]?.rows.slice(0, stored.height) ?? [];
    for (const [number, index] of Object.entries(stored.changes)) shown[Number(number)] = itemAt(rows, index);
    frames.push({
      cols: stored.cols,
      rows: shown,
      plain: itemAt(data.styles, stored.plain),
      cursor: stored.cursor,
      cursorColor: stored.cursorColor,
      title: stored.title ?? "",
      scrollback: stored.scrollback ?? "",
      elements: (stored.elements ?? []).map((index) => itemAt(data.elements, index)),
      shapes: data.shapes,
    });
  }
  return frames;
}

/**
 * @param {ScreensData["rows"][number]} stored
 * @param {ScreensData} data
 * @returns {Row}
 */
function decodeRow(stored, { styles, shapes }) {
  let col = 0;
  let rowText = "";
  const runs = stored.runs.map(([style, text, glyphWidth]) => {
    // Letters and shapes are all in the Basic Multilingual Plane, so each is one unit of a string.
    const width = glyphWidth ?? text.length;
    const kindOfStretch = text.charAt(0) in shapes ? "shapes" : "letters";
    /** @type {Run} */
    const run = {
      style: itemAt(styles, style),
      text,
      col,
      width,
      kind: glyphWidth ? "glyph" : kindOfStretch,
    };
    col += width;
    rowText += text;
    return run;
  });
  return { runs, wrapped: stored.wrapped ?? false, text: rowText };
}

/**
 * @param {Row} row
 * @returns {Cell[]}
 */
export function cellsOf(row) {
  return row.runs.flatMap(({ style, text, col, width, kind }) => {
    if (kind === "glyph") return [{ text, col, width, style, isShape: false }];
    const isShape = kind === "shapes";
    return [...text].map((char, offset) => ({ text: char, col: col + offset, width: 1, style, isShape }));
  });
}

/**
 * Returns the matches of a pattern in reading order, each as the part that it covers of each of its rows. As in
 * the core, a wrapped row runs on into the next.
 * @param {Frame} frame
 * @param {RegExp} pattern It has the flag g.
 * @returns {Bounds[][]}
 */
export function findAll(frame, pattern) {
  let text = "";
  /** @type {Bounds[]} The cell of each unit of the text. */
  const places = [];
  for (const [number, row] of frame.rows.entries()) {
    const cells = cellsOf(row);
    for (const cell of cells) {
      text += cell.text;
      places.push(
        ...Array(cell.text.length).fill({ row: number, col: cell.col, width: cell.width, height: 1 }),
      );
    }
    if (!row.wrapped) {
      text += "\n";
      places.push({ row: number, col: frame.cols, width: 0, height: 1 });
    }
  }
  return [...text.matchAll(pattern)].map((match) =>
    joinCells(places.slice(match.index, match.index + match[0].length)),
  );
}

/** @param {Bounds[]} cells */
function joinCells(cells) {
  /** @type {Bounds[]} */
  const stretches = [];
  for (const cell of cells) {
    const last = stretches.at(-1);
    if (last?.row === cell.row) last.width = cell.col + cell.width - last.col;
    else stretches.push({ ...cell });
  }
  return stretches;
}

/**
 * Returns a pattern that matches a text as it is.
 * @param {string} text
 * @param {string} flags
 */
export function literal(text, flags) {
  return new RegExp(text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"), flags);
}
