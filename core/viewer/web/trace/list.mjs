// The list of steps. It has elements only for those in view, so that its length does not matter.

import { byId, clamp, fill, make } from "../common/dom.mjs";
import {
  END,
  failureHeadline,
  formatDuration,
  isFailure,
  labelOf,
  numberOf,
  swatch,
  trace,
} from "./model.mjs";

/** The height of a step in rem, as page.css has it. */
const STEP_REM = 2.75;
const SPARE_STEPS = 4;
/** The list leaves these out, so that the others stand out. An exit is named with its code. */
const USUAL_RESULTS = new Set(["ok", "idle", "exited"]);

/** @param {number} item */
function severityOf(item) {
  if (isFailure(item)) return "bad";
  return trace.steps[item]?.error ? "warn" : "";
}

/** @param {number} item */
function noteOf(item) {
  const step = trace.steps[item];
  if (!step) return [isFailure(item) ? failureHeadline() : "Last screens and exit codes"];
  const terminal = trace.terminals.length > 1 ? trace.terminals[step.terminal] : undefined;
  const outcome = step.error && !isFailure(item) ? `${step.result}, caught` : step.result;
  const line = step.source && `line ${step.source.line}`;
  const words = [terminal?.name, !USUAL_RESULTS.has(outcome) && outcome, step.exit, line];
  return [terminal && swatch(step.terminal), words.filter(Boolean).join(" · ")];
}

export class StepList {
  #element = byId("steps");
  #content = make("div");
  /** @type {number[]} */
  #items = [];
  #selected = END;

  /** @param {(item: number) => void} onSelect */
  constructor(onSelect) {
    this.#element.append(this.#content);
    this.#element.addEventListener("scroll", () => this.#draw());
    this.#element.addEventListener("click", ({ target }) => {
      const item = target instanceof Element && target.closest(".step")?.getAttribute("data-item");
      if (item) onSelect(Number(item));
    });
    new ResizeObserver(() => this.#draw()).observe(this.#element);
  }

  /** @param {number[]} items */
  setItems(items) {
    this.#items = items;
    this.#content.style.height = `${items.length * STEP_REM}rem`;
    this.#element.hidden = items.length === 0;
    this.select(this.#selected);
  }

  /**
   * Returns the listed item that lies so many places from the selected one, which a search may have left out.
   * @param {number} places
   */
  neighbour(places) {
    const after = this.#items.findIndex((item) => item >= this.#selected);
    const index = after < 0 ? this.#items.length : after;
    const isListed = this.#items[index] === this.#selected;
    const wanted = index + places - (!isListed && places > 0 ? 1 : 0);
    return this.#items[clamp(wanted, 0, this.#items.length - 1)] ?? this.#selected;
  }

  /** @param {number} item */
  select(item) {
    this.#selected = item;
    const index = this.#items.indexOf(item);
    if (index >= 0) {
      const { scrollTop, clientHeight } = this.#element;
      const height = this.#stepHeight();
      // The step after it stays in view too.
      this.#element.scrollTop = clamp(scrollTop, (index + 2) * height - clientHeight, index * height);
    }
    this.#draw();
  }

  #stepHeight() {
    return STEP_REM * Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
  }

  #draw() {
    const { scrollTop, clientHeight } = this.#element;
    const height = this.#stepHeight();
    const first = Math.floor(scrollTop / height) - SPARE_STEPS;
    const last = Math.ceil((scrollTop + clientHeight) / height) + SPARE_STEPS;
    const views = [];
    for (const [index, item] of this.#items.entries()) {
      const isInView = index >= first && index <= last;
      // A screen reader needs the selected step even when it has scrolled away.
      if (isInView || item === this.#selected) views.push(this.#itemView(item, index));
    }
    fill(this.#content, ...views);
    if (this.#items.includes(this.#selected)) {
      this.#element.setAttribute("aria-activedescendant", `step-${this.#selected}`);
    } else {
      this.#element.removeAttribute("aria-activedescendant");
    }
  }

  /**
   * @param {number} item
   * @param {number} index
   */
  #itemView(item, index) {
    const step = trace.steps[item];
    const view = make(
      "div",
      {
        id: `step-${item}`,
        class: "step",
        role: "option",
        title: labelOf(item),
        "data-item": item,
        "aria-selected": String(item === this.#selected),
        "aria-posinset": index + 1,
        "aria-setsize": this.#items.length,
      },
      make("span", { class: "number" }, step && String(numberOf(item))),
      make("span", { class: `label clipped ${step ? "mono" : ""} ${severityOf(item)}` }, labelOf(item)),
      make("span", { class: "time" }, step && formatDuration(step.duration)),
      make("span", { class: "note clipped" }, ...noteOf(item)),
    );
    view.style.top = `${index * STEP_REM}rem`;
    return view;
  }
}
