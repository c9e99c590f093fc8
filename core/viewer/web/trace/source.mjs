// The panel with the lines of the test around a step or a failure.

/** @import { SourceLocation } from "../types.ts" */

import { byId, fill, itemAt, make } from "../common/dom.mjs";
import { isFailure, trace } from "./model.mjs";

/** Captures a string, a comment or a keyword of Python, JavaScript or Go. */
const TOKEN =
  /("(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|`[^`]*`)|(#.*|\/\/.*)|\b(assert|async|await|catch|const|def|else|except|for|from|func|function|if|import|let|raise|return|throw|try|while|with)\b/g;

/** @param {string} code */
function highlighted(code) {
  const pieces = [];
  let done = 0;
  for (const { 0: token, 1: string, 2: comment, index } of code.matchAll(TOKEN)) {
    const kind = (string && "string") || (comment && "faint") || "keyword";
    pieces.push(code.slice(done, index), make("span", { class: kind }, token));
    done = index + token.length;
  }
  return [...pieces, code.slice(done)];
}

/**
 * Returns the stored lines that run on from a location's, without a gap.
 * @param {SourceLocation} location
 * @param {boolean} hasFailed
 */
function linesView({ file, line }, hasFailed) {
  const lines = trace.sources[file] ?? {};
  if (!(line in lines)) return make("p", { class: "notice" }, "The file could not be read.");
  const reach = 40;
  let number = line;
  while (number - 1 in lines && number > line - reach) number -= 1;
  const view = make("div", { class: "lines mono" });
  for (; number in lines && number <= line + reach; number += 1) {
    const isCurrent = number === line;
    const attributes = {
      class: isCurrent && hasFailed ? "line failed" : "line",
      "data-number": number,
      "aria-current": isCurrent && "true",
    };
    view.append(make("div", attributes, ...highlighted(lines[number] ?? "")));
  }
  return view;
}

/** @param {SourceLocation} location */
function nameOf({ file, line }) {
  return `${file}:${line}`;
}

/**
 * Returns a step's own line and, for the failure, the lines that have led there.
 * @param {number} item
 */
function locationsOf(item) {
  const step = trace.steps[item];
  const stack = isFailure(item) || !step ? (trace.failure?.stack ?? []) : [];
  const locations = step?.source ? [step.source, ...stack] : stack;
  return [...new Map(locations.map((location) => [nameOf(location), location])).values()];
}

/** @param {number} item */
export function showSource(item) {
  const panel = byId("source");
  const locations = locationsOf(item);
  panel.hidden = locations.length === 0;
  if (panel.hidden) return;
  const options = locations.map((location) => make("option", {}, nameOf(location)));
  const stack = make("select", { class: "mono", "aria-label": "Stack" }, ...options);
  const heading = locations.length > 1 ? stack : make("h3", { class: "mono clipped" }, stack.value);
  const code = make("div");
  fill(panel, make("div", { class: "bar" }, heading), code);

  function showChosen() {
    fill(code, linesView(itemAt(locations, stack.selectedIndex), isFailure(item) || !trace.steps[item]));
    const current = code.querySelector("[aria-current]");
    if (current instanceof HTMLElement) panel.scrollTo(0, current.offsetTop - panel.clientHeight * 0.6);
  }
  stack.addEventListener("change", showChosen);
  showChosen();
}
