// Chooses the screens that an item shows.

/** @import { Bounds, Mark, Pane, Step } from "../types.ts" */

import { count, itemAt, make } from "../common/dom.mjs";
import { frames, isFailure, swatch, trace } from "./model.mjs";

/** @typedef {"before" | "after" | "both" | "diff"} View */

/**
 * @param {Bounds[] | undefined} areas
 * @param {Mark["kind"]} kind
 * @returns {Mark[]}
 */
export function marksOf(areas, kind) {
  return (areas ?? []).map((bounds) => ({ ...bounds, kind }));
}

/**
 * @param {number} item
 * @returns {View[]}
 */
export function viewsOf(item) {
  const step = trace.steps[item];
  if (!step) return [];
  return step.comparison ? ["before", "after", "both", "diff"] : ["before", "after", "both"];
}

/**
 * Returns the view that has what a step is about, unless the person has asked for another.
 * @param {number} item
 * @param {View | undefined} chosen
 * @returns {View}
 */
export function viewFor(item, chosen) {
  const step = trace.steps[item];
  if (chosen && viewsOf(item).includes(chosen)) return chosen;
  if (step?.comparison) return "diff";
  return step?.aimed ? "both" : "after";
}

/**
 * @param {number} index
 * @returns {Pane}
 */
function finalPane(index) {
  const { name, state, crashed, final } = itemAt(trace.terminals, index);
  const caption = [
    make("span", { class: "clipped" }, swatch(index), name),
    make("span", { class: crashed && "bad" }, state),
  ];
  return { name: "Last screen", caption, frame: frames[final] };
}

/**
 * @param {NonNullable<Step["comparison"]>} comparison
 * @returns {Pane[]}
 */
function diffPanes({ expected, actual, different = [] }) {
  const cells = different.reduce((sum, { width }) => sum + width, 0);
  const caption = [
    make("span", { class: "bad" }, cells ? `differs in ${count(cells, "cell")}` : "has another size"),
  ];
  return [
    { name: "Expected", frame: frames[expected], marks: marksOf(different, "expected"), isExcerpt: true },
    { name: "Actual", caption, frame: frames[actual], marks: marksOf(different, "actual"), isExcerpt: true },
  ];
}

/**
 * @param {Step} step
 * @param {View} view
 * @returns {Pane[]}
 */
function stepPanes(step, view) {
  if (view === "diff" && step.comparison) return diffPanes(step.comparison);
  const name = trace.terminals[step.terminal]?.name;
  const caption = () => (name ? [make("span", { class: "clipped" }, swatch(step.terminal), name)] : []);
  const marks = marksOf(step.matches, "match");
  const before = {
    name: "Before",
    caption: caption(),
    frame: frames[step.before],
    marks: step.aimed ? marks : [],
  };
  const after = {
    name: "After",
    caption: caption(),
    frame: frames[step.after],
    marks: step.aimed ? [] : marks,
  };
  if (step.exit) after.caption.push(make("span", { class: "warn" }, step.exit));
  if (view === "both") return [before, after];
  return [view === "before" ? before : after];
}

/**
 * @param {number} item
 * @param {View} view
 * @returns {Pane[]}
 */
export function panesOf(item, view) {
  const step = trace.steps[item];
  const withScreens = [...trace.terminals.keys()].filter(
    (index) => itemAt(trace.terminals, index).final >= 0,
  );
  if (!step) return withScreens.length > 0 ? withScreens.map(finalPane) : [{ name: "End", frame: undefined }];
  const panes = stepPanes(step, view);
  if (!isFailure(item) || view !== "after") return panes;

  // The cause of a failure is often above the screen, or on another terminal.
  const [after] = panes;
  const final = frames[trace.terminals[step.terminal]?.final ?? -1];
  const isStillShown = final?.rows.every((row, index) => row === after?.frame?.rows[index]);
  if (after?.frame && final && isStillShown) {
    after.frame = { ...after.frame, scrollback: final.scrollback };
  }
  const others = withScreens.filter((index) => {
    const { closed, crashed } = itemAt(trace.terminals, index);
    return index !== step.terminal && (crashed || !closed);
  });
  return [...panes, ...others.map(finalPane)];
}
