// Finds the steps that have a text.

/** @import { Frame, Row, Step } from "../types.ts" */

import { END, frames, labelOf, trace } from "./model.mjs";

/** @param {Step} step */
function textOf({ label, result, error, exit, source }) {
  const line = source && trace.sources[source.file]?.[source.line];
  return [label, result, error, exit, line, source && `${source.file}:${source.line}`].join("\n");
}

/**
 * Returns a test of whether a frame shows a text. It reads each row once, since frames share most of theirs.
 * @param {RegExp} pattern
 */
function screenSearch(pattern) {
  /** @type {Map<Row, boolean>} */
  const known = new Map();
  /**
   * @param {Row} row
   * @param {number} index
   * @param {Row[]} rows
   */
  function inRow(row, index, rows) {
    if (row.wrapped) return pattern.test(row.text + (rows[index + 1]?.text ?? ""));
    if (!known.has(row)) known.set(row, pattern.test(row.text));
    return known.get(row);
  }
  /** @param {Frame | undefined} frame */
  return (frame) => frame !== undefined && (frame.rows.some(inRow) || pattern.test(frame.scrollback));
}

/**
 * Returns the items that the list shows.
 * @param {{ pattern: RegExp | undefined, inScreens: boolean, terminal: number | undefined }} filter
 */
export function findItems({ pattern, inScreens, terminal }) {
  const shows = pattern && inScreens ? screenSearch(pattern) : () => false;
  const items = [];
  for (const [item, step] of trace.steps.entries()) {
    if (terminal !== undefined && step.terminal !== terminal) continue;
    if (!pattern || pattern.test(textOf(step)) || shows(frames[step.after])) items.push(item);
  }
  const endText = `${labelOf(END)}\n${trace.failure?.message ?? ""}`;
  const endShows = () => trace.terminals.some(({ final }) => shows(frames[final]));
  if (!pattern || pattern.test(endText) || endShows()) items.push(END);
  return items;
}
