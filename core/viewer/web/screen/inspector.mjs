// The bar that describes the cell at which a person points.

/** @import { Frame, Language, Mark, Position } from "../types.ts" */

import { button, byId, fill, make } from "../common/dom.mjs";
import { cellsOf } from "./frames.mjs";
import { suggestLocators } from "./locators.mjs";

const HINT = "Point at a cell for its style and a locator. A click holds it.";
const COPIED_MS = 1200;

/** @param {string} text */
function codePoints(text) {
  const numbers = [...text].map((char) => char.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0"));
  return numbers.map((number) => `U+${number}`).join(" ");
}

/** @param {string} code */
function copyButton(code) {
  const copy = button(code, copyCode, { class: "mono clipped", title: "Copy this locator" });
  async function copyCode() {
    try {
      await navigator.clipboard.writeText(code);
    } catch {
      // A page that is served without TLS has no clipboard, so the person copies the selection.
      getSelection()?.selectAllChildren(copy);
      return;
    }
    fill(copy, `Copied: ${code}`);
    setTimeout(() => fill(copy, code), COPIED_MS);
  }
  return copy;
}

export class Inspector {
  /** What the bar shows. A live screen is drawn often, and a button must not be replaced under the pointer. */
  #shown = "";
  #description = make("span", { class: "grow clipped", role: "status" });
  #locators = make("span", { class: "locators" });
  #language = make(
    "select",
    { "aria-label": "Language of locators" },
    make("option", { value: "python" }, "Python"),
    make("option", { value: "javascript" }, "JavaScript"),
    make("option", { value: "go" }, "Go"),
  );

  /**
   * @param {Language} language
   * @param {() => void} onLanguage
   */
  constructor(language, onLanguage) {
    this.#language.value = language;
    this.#language.addEventListener("change", onLanguage);
    fill(byId("inspector"), this.#description, this.#locators, this.#language);
    this.clear();
  }

  clear() {
    if (this.#shown === HINT) return;
    this.#shown = HINT;
    fill(this.#description, make("span", { class: "faint" }, HINT));
    fill(this.#locators);
  }

  /**
   * Describes a cell, and returns the marks for it and for what its locator matches.
   * @param {Frame} frame
   * @param {Position} position
   * @param {boolean} withLocators
   * @returns {Mark[]}
   */
  describe(frame, position, withLocators) {
    const row = frame.rows[position.row];
    const blank = { text: " ", col: position.col, width: 1, style: frame.plain };
    const cell = (row ? cellsOf(row) : []).find(({ col, width }) => position.col < col + width) ?? blank;
    const language = /** @type {Language} */ (this.#language.value);
    const suggestions = withLocators ? suggestLocators(frame, position, language) : [];

    const place = `row ${position.row}, col ${cell.col}`;
    const shown = JSON.stringify([place, cell, suggestions]);
    if (shown !== this.#shown) {
      this.#shown = shown;
      const character = make("span", { class: "faint" }, ` “${cell.text}” ${codePoints(cell.text)}`);
      fill(this.#description, `${place}: `, make("code", {}, cell.style.words), character);
      this.#description.title = this.#description.textContent;
      fill(this.#locators, ...suggestions.map(({ code }) => copyButton(code)));
    }
    /** @type {Mark[]} */
    const located = (suggestions[0]?.area ?? []).map((bounds) => ({ ...bounds, kind: "located" }));
    return [...located, { row: position.row, col: cell.col, width: cell.width, height: 1, kind: "pointed" }];
  }
}
