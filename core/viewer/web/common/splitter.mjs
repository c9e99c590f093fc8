// The bar between two panels, which the pointer and the arrow keys move.

import { byId, clamp } from "./dom.mjs";
import { loadSetting, saveSetting } from "./settings.mjs";

const KEY_STEP = 24;
const LEAST_SIZE = 80;
const LARGEST_SHARE = 0.7;

/** @type {Record<string, number>} */
const KEY_DIRECTIONS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

/**
 * Has the bar PANEL-splitter set the variable --size of its panel.
 * @param {string} id The panel's.
 */
export function setUpSplitter(id) {
  const panel = byId(id);
  const bar = byId(`${id}-splitter`);
  const isUpright = bar.classList.contains("upright");
  bar.role = "separator";
  bar.tabIndex = 0;
  bar.ariaOrientation = isUpright ? "vertical" : "horizontal";
  bar.setAttribute("aria-controls", id);
  // A panel at the left grows toward the right, and one at the bottom or the right grows the other way.
  const growth = panel.localName === "nav" ? 1 : -1;
  const size = () => (isUpright ? panel.offsetWidth : panel.offsetHeight);
  const room = () => (isUpright ? innerWidth : innerHeight);

  /** @param {number} wanted */
  function resize(wanted) {
    const pixels = clamp(wanted, LEAST_SIZE, room() * LARGEST_SHARE);
    panel.style.setProperty("--size", `${pixels}px`);
    saveSetting(id, String(pixels));
  }

  bar.addEventListener("keydown", (event) => {
    const direction = KEY_DIRECTIONS[event.key];
    if (!direction) return;
    event.preventDefault();
    resize(size() + direction * growth * KEY_STEP);
  });
  bar.addEventListener("pointerdown", (down) => {
    const startSize = size();
    down.preventDefault();
    bar.setPointerCapture(down.pointerId);
    bar.onpointermove = (move) => {
      const moved = isUpright ? move.clientX - down.clientX : move.clientY - down.clientY;
      resize(startSize + growth * moved);
    };
  });
  bar.addEventListener("lostpointercapture", () => {
    bar.onpointermove = null;
  });
  const observer = new ResizeObserver(() => {
    const percent = (100 * size()) / room();
    bar.setAttribute("aria-valuenow", percent.toFixed());
  });
  observer.observe(panel);

  const saved = Number(loadSetting(id));
  if (saved) resize(saved);
}
