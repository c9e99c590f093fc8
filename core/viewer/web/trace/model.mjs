// The trace that the page holds. An item is a step or, after the last step, the end of the test.

/** @import { Language, TraceData } from "../types.ts" */

import { byId, make } from "../common/dom.mjs";
import { decodeFrames } from "../screen/frames.mjs";

/** @type {TraceData} */
export const trace = JSON.parse(byId("data").textContent);
export const frames = decodeFrames(trace.screens);
export const END = trace.steps.length;

const cause = trace.failure?.step ?? -1;
/** The item at which the test has failed, or its end. */
export const FAILED_ITEM = cause >= 0 ? cause : END;
export const DURATION = trace.steps.reduce((end, step) => Math.max(end, step.start + step.duration), 0);

/** These stand out from both backgrounds, and from the red of a failure. */
const TERMINAL_COLORS = ["#3d8bfd", "#b05fe6", "#14a38b", "#c9820a", "#7a8699", "#dd5fa8"];

/** @param {number} terminal */
export function terminalColor(terminal) {
  return TERMINAL_COLORS[terminal % TERMINAL_COLORS.length] ?? "gray";
}

/** @param {number} terminal */
export function swatch(terminal) {
  const square = make("span", { class: "swatch" });
  square.style.backgroundColor = terminalColor(terminal);
  return square;
}

/** @param {number} item */
export function isFailure(item) {
  return trace.failure !== undefined && item === FAILED_ITEM;
}

/**
 * Counts the steps that were dropped too.
 * @param {number} item
 */
export function numberOf(item) {
  return trace.dropped + item + 1;
}

/** @param {number} item */
export function labelOf(item) {
  return trace.steps[item]?.label ?? (isFailure(item) ? "The test failed" : "The end of the test");
}

export function failureHeadline() {
  return trace.failure?.message.trim().split("\n", 1)[0] || "The test runner gave no message.";
}

/** @param {number} milliseconds */
export function formatDuration(milliseconds) {
  if (milliseconds >= 1000) return `${(milliseconds / 1000).toFixed(1)} s`;
  return `${milliseconds.toFixed(milliseconds < 10 ? 1 : 0)} ms`;
}

/** @returns {Language} */
export function languageOfTest() {
  const [file = ".py"] = Object.keys(trace.sources);
  if (file.endsWith(".go")) return "go";
  return file.endsWith(".py") ? "python" : "javascript";
}
