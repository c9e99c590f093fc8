// The panel that says how a step or the test has ended.

/** @import { Step } from "../types.ts" */

import { byId, fill, make } from "../common/dom.mjs";
import { failureHeadline, formatDuration, isFailure, swatch, trace } from "./model.mjs";

/** A test that starts very many programs has only its last ones listed. */
const MOST_TERMINALS = 50;

/** @param {[name: Node | string, value: Node | string | undefined][]} facts */
function factsView(facts) {
  const known = facts.filter(([, value]) => value);
  const terms = known.flatMap(([name, value]) => [make("dt", {}, name), make("dd", {}, value)]);
  return make("dl", { class: "facts" }, ...terms);
}

/** @param {Step} step */
function stepFacts({ label, terminal, result, start, duration, exit }) {
  const program = trace.terminals[terminal];
  return factsView([
    ["Call", make("code", {}, label)],
    ["Result", result],
    ["Time", `${formatDuration(duration)}, from ${formatDuration(start)} into the test`],
    ["Terminal", program && make("span", {}, swatch(terminal), program.name)],
    ["Command", program && make("code", {}, program.command)],
    ["Program", exit],
  ]);
}

function terminalFacts() {
  const listed = [...trace.terminals.entries()].slice(-MOST_TERMINALS);
  return factsView(
    listed.map(([index, { name, command, pid, state, crashed }]) => [
      make("span", {}, swatch(index), name),
      make(
        "span",
        {},
        make("code", {}, command),
        ` (pid ${pid}) `,
        make("b", { class: crashed && "bad" }, state),
      ),
    ]),
  );
}

/** @param {number} item */
function problemViews(item) {
  const error = trace.steps[item]?.error;
  if (isFailure(item) || (!trace.steps[item] && trace.failure)) {
    const message = trace.failure?.message || failureHeadline();
    return [make("h3", { class: "bad" }, "The test's failure"), make("pre", { class: "failure" }, message)];
  }
  if (!error) return [];
  return [make("h3", { class: "warn" }, "This call failed, and the test went on"), make("pre", {}, error)];
}

/** @param {number} item */
export function showOutcome(item) {
  const panel = byId("outcome");
  const step = trace.steps[item];
  fill(panel, ...problemViews(item), step ? stepFacts(step) : terminalFacts());
  panel.scrollTop = 0;
}
