// The steps over time, with a lane for each terminal. The list does the same job for the keyboard.

import { byId } from "../common/dom.mjs";
import { DURATION, END, isFailure, terminalColor, trace } from "./model.mjs";

const MOST_LANES = 4;
/** In CSS pixels. */
const PADDING = 6;
const FAILED = "#e5484d";

export class Timeline {
  #canvas = byId("timeline", HTMLCanvasElement);
  /** The steps are painted once for each size, and only the selection's line moves. */
  #lanes = document.createElement("canvas");
  #selected = END;

  /** @param {(item: number) => void} onSelect */
  constructor(onSelect) {
    /** @param {PointerEvent} event */
    const selectAt = (event) => {
      if (event.buttons !== 1) return;
      const time = (DURATION * (event.offsetX - PADDING)) / (this.#canvas.clientWidth - 2 * PADDING);
      const item = trace.steps.findLastIndex((step) => step.start <= time);
      onSelect(time > DURATION ? END : Math.max(0, item));
    };
    this.#canvas.addEventListener("pointerdown", selectAt);
    this.#canvas.addEventListener("pointermove", selectAt);
    new ResizeObserver(() => this.#resize()).observe(this.#canvas);
  }

  /** @param {number} item */
  select(item) {
    this.#selected = item;
    const context = this.#canvas.getContext("2d");
    if (!context || this.#lanes.width === 0) return;
    const { width, height } = this.#canvas;
    context.clearRect(0, 0, width, height);
    context.drawImage(this.#lanes, 0, 0);
    const step = trace.steps[item];
    context.fillStyle = "#8a93a3";
    context.fillRect(this.#xOf(step?.start ?? DURATION) - devicePixelRatio, 0, 2 * devicePixelRatio, height);
  }

  /** @param {number} time */
  #xOf(time) {
    const padding = PADDING * devicePixelRatio;
    return Math.round(padding + ((this.#canvas.width - 2 * padding) * time) / (DURATION || 1));
  }

  #resize() {
    for (const canvas of [this.#canvas, this.#lanes]) {
      canvas.width = this.#canvas.clientWidth * devicePixelRatio;
      canvas.height = this.#canvas.clientHeight * devicePixelRatio;
    }
    const context = this.#lanes.getContext("2d");
    if (!context) return;
    const lanes = Math.min(Math.max(trace.terminals.length, 1), MOST_LANES);
    const padding = PADDING * devicePixelRatio;
    const laneHeight = Math.floor((this.#lanes.height - 2 * padding) / lanes);
    for (const [item, { start, duration, terminal }] of trace.steps.entries()) {
      const left = this.#xOf(start);
      const leastWidth = (isFailure(item) ? 4 : 1) * devicePixelRatio;
      const width = Math.max(leastWidth, this.#xOf(start + duration) - left - 1);
      context.fillStyle = isFailure(item) ? FAILED : terminalColor(terminal);
      context.fillRect(left, padding + (Math.max(terminal, 0) % lanes) * laneHeight, width, laneHeight - 1);
    }
    this.select(this.#selected);
  }
}
