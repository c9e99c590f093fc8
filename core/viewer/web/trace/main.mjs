// The page of a trace: what is selected, and the controls that change it.

/** @import { View } from "./panes.mjs" */

import { readAddress, writeAddress } from "../common/address.mjs";
import { button, byId, count, fill, isBrowserShortcut, make } from "../common/dom.mjs";
import { setUpTheme } from "../common/settings.mjs";
import { setUpSplitter } from "../common/splitter.mjs";
import { findAll, literal } from "../screen/frames.mjs";
import { Stage } from "../screen/stage.mjs";
import { StepList } from "./list.mjs";
import {
  DURATION,
  END,
  FAILED_ITEM,
  failureHeadline,
  formatDuration,
  labelOf,
  languageOfTest,
  numberOf,
  trace,
} from "./model.mjs";
import { showOutcome } from "./outcome.mjs";
import { marksOf, panesOf, viewFor, viewsOf } from "./panes.mjs";
import { findItems } from "./search.mjs";
import { showSource } from "./source.mjs";
import { Timeline } from "./timeline.mjs";
import { showConversation } from "./turns.mjs";

const VIEW_NAMES = { before: "Before", after: "After", both: "Both", diff: "Diff" };
const PAGE_STEPS = 10;

const search = byId("search", HTMLInputElement);
const inScreens = byId("in-screens", HTMLInputElement);
const terminalFilter = byId("terminal-filter", HTMLSelectElement);
const stage = new Stage(languageOfTest());
const list = new StepList(select);
const timeline = new Timeline(select);
const viewButtons = new Map(
  /** @type {View[]} */ (Object.keys(VIEW_NAMES)).map((view) => [
    view,
    button(VIEW_NAMES[view], () => choose(view)),
  ]),
);

let selected = FAILED_ITEM;
/** @type {View | undefined} */
let chosenView;

/** @param {number} item */
function select(item) {
  // A comparison is what its step is about, whichever screen the person has been following.
  if (item !== selected && trace.steps[item]?.comparison) chosenView = undefined;
  selected = item;
  list.select(item);
  timeline.select(item);
  fill(byId("heading"), item === END ? labelOf(item) : `${numberOf(item)}. ${labelOf(item)}`);
  showOutcome(item);
  showConversation(item);
  showSource(item);
  showScreens();
}

/** @param {View | undefined} view */
function choose(view) {
  chosenView = view;
  showScreens();
}

function showScreens() {
  const current = viewFor(selected, chosenView);
  for (const [view, control] of viewButtons) {
    control.hidden = !viewsOf(selected).includes(view);
    control.ariaPressed = String(view === current);
  }
  const panes = panesOf(selected, current);
  for (const pane of panes) {
    if (!pane.frame || !search.value || !inScreens.checked) continue;
    const found = findAll(pane.frame, literal(search.value, "gi")).flat();
    pane.marks = [...marksOf(found, "found"), ...(pane.marks ?? [])];
  }
  stage.show(panes);
  stage.revealMarks();
  const step = selected === END ? "end" : String(numberOf(selected));
  writeAddress({ step, view: chosenView ?? "", search: search.value });
}

function filter() {
  const pattern = search.value ? literal(search.value, "i") : undefined;
  const terminal = terminalFilter.value ? Number(terminalFilter.value) : undefined;
  const items = findItems({ pattern, inScreens: inScreens.checked, terminal });
  list.setItems(items);
  fill(byId("found"), pattern && `${items.length.toLocaleString("en")} found`);
}

function followAddress() {
  const address = readAddress();
  const item = address.get("step") === "end" ? END : Number(address.get("step")) - numberOf(0);
  selected = item === END || trace.steps[item] ? item : FAILED_ITEM;
  chosenView = [...viewButtons.keys()].find((view) => view === address.get("view"));
  search.value = address.get("search") ?? "";
  filter();
  select(selected);
}

/** @param {number} places */
function move(places) {
  select(list.neighbour(places));
}

function nextView() {
  const views = viewsOf(selected);
  const current = views.indexOf(viewFor(selected, chosenView));
  choose(views[(current + 1) % views.length]);
}

/** @type {Record<string, number>} */
const MOVES = {
  ArrowUp: -1,
  ArrowLeft: -1,
  ArrowDown: 1,
  ArrowRight: 1,
  PageUp: -PAGE_STEPS,
  PageDown: PAGE_STEPS,
  Home: -Infinity,
  End: Infinity,
};

/** @type {Record<string, () => void>} */
const SHORTCUTS = {
  f: () => select(FAILED_ITEM),
  v: nextView,
  "/": () => search.select(),
  "+": () => stage.zoomBy(1),
  "=": () => stage.zoomBy(1),
  "-": () => stage.zoomBy(-1),
  0: () => stage.fit(),
  "?": () => byId("keys", HTMLDialogElement).showModal(),
};

/**
 * Returns what a key does where it was pressed. Fields keep their keys, and panels that scroll keep their arrows.
 * @param {KeyboardEvent} event
 */
function actionOf({ key, target, shiftKey }) {
  if (!(target instanceof Element)) return undefined;
  if (target === search) {
    const places = { ArrowUp: -1, ArrowDown: 1, Enter: shiftKey ? -1 : 1 }[key];
    return places ? () => move(places) : undefined;
  }
  if (target.closest("select, dialog")) return undefined;
  const places = MOVES[key];
  if (places) return target.closest("section, .scroller") ? undefined : () => move(places);
  return SHORTCUTS[key];
}

function showHeader() {
  const { title, failure, steps, dropped, terminals } = trace;
  fill(byId("title"), title || "Trace");
  fill(byId("status"), failure ? "Failed" : "Passed");
  byId("status").classList.toggle("bad", Boolean(failure));
  const totals = [
    count(dropped + steps.length, "step"),
    count(terminals.length, "terminal"),
    formatDuration(DURATION),
  ];
  fill(byId("summary"), totals.join(" · "));
  byId("failure").hidden = !failure;
  fill(byId("failure"), failureHeadline());
  byId("dropped").hidden = dropped === 0;
  fill(byId("dropped"), `The first ${count(dropped, "step")} did not fit in the trace.`);
}

function setUpControls() {
  setUpTheme();
  setUpSplitter("sidebar");
  setUpSplitter("details");
  setUpSplitter("thread");
  fill(byId("views"), ...viewButtons.values());
  terminalFilter.hidden = trace.terminals.length < 2;
  const options = trace.terminals.map(({ name }, index) => make("option", { value: index }, name));
  fill(terminalFilter, make("option", { value: "" }, "All terminals"), ...options);

  byId("failure").addEventListener("click", () => select(FAILED_ITEM));
  byId("previous").addEventListener("click", () => move(-1));
  byId("next").addEventListener("click", () => move(1));
  byId("show-keys").addEventListener("click", () => byId("keys", HTMLDialogElement).showModal());
  for (const field of [search, inScreens, terminalFilter]) {
    field.addEventListener("input", () => {
      filter();
      showScreens();
    });
  }
  document.addEventListener("keydown", (event) => {
    if (event.defaultPrevented || isBrowserShortcut(event)) return;
    const action = actionOf(event);
    if (!action) return;
    event.preventDefault();
    action();
  });
  addEventListener("hashchange", followAddress);
}

showHeader();
setUpControls();
followAddress();
