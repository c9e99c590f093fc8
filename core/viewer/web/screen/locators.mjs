// Suggests locators for a cell, as code.

/** @import { Bounds, Cell, Frame, Language, Position } from "../types.ts" */

import { cellsOf, findAll, literal } from "./frames.mjs";

/** @typedef {{ code: string, area: Bounds[] }} Suggestion */

/** A longer phrase is likely to have a part that changes, so its word is taken. */
const LONGEST_PHRASE = 32;

/** These hold other elements, or stand for none that a test would act on. */
const CONTAINERS = new Set(["group", "dialog", "table", "listbox", "tablist", "separator", "scrollbar"]);

/**
 * Each function takes string literals, which JSON writes in a form that all three languages read.
 * @type {Record<Language, { text(text: string): string, role(role: string, label: string): string, nth: string }>}
 */
const SPELLINGS = {
  python: {
    text: (text) => `get_by_text(${text})`,
    role: (role, label) => `get_by_role(${role}, ${label})`,
    nth: "nth",
  },
  javascript: {
    text: (text) => `getByText(${text})`,
    role: (role, label) => `getByRole(${role}, { label: ${label} })`,
    nth: "nth",
  },
  go: {
    text: (text) => `GetByText(${text})`,
    role: (role, label) => `GetByRole(${role}, tuitest.Label(${label}))`,
    nth: "Nth",
  },
};

/**
 * @param {Bounds} bounds
 * @param {Position} position
 */
function covers({ row, col, width, height }, position) {
  const inRows = position.row >= row && position.row < row + height;
  return inRows && position.col >= col && position.col < col + width;
}

/**
 * Returns the text around a cell, as far to each side as `belongs` holds.
 * @param {Cell[]} cells
 * @param {number} index
 * @param {(index: number) => boolean} belongs
 */
function textAround(cells, index, belongs) {
  let start = index;
  let end = index + 1;
  while (start > 0 && belongs(start - 1)) start -= 1;
  while (end < cells.length && belongs(end)) end += 1;
  const texts = cells.slice(start, end).map((cell) => cell.text);
  return texts.join("").trim();
}

/**
 * Returns the words around a cell that have its style and single spaces between them, or "" for a blank or a line.
 * @param {Cell[]} cells
 * @param {number} index
 */
function phraseAround(cells, index) {
  const style = cells[index]?.style;
  /** @param {number} at */
  const inWord = (at) => {
    const cell = cells[at];
    return cell !== undefined && cell.text !== " " && !cell.isShape && cell.style === style;
  };
  /** @param {number} at */
  const inPhrase = (at) => inWord(at) || (cells[at]?.text === " " && inWord(at - 1) && inWord(at + 1));
  if (!inPhrase(index)) return "";
  const phrase = textAround(cells, index, inPhrase);
  return phrase.length <= LONGEST_PHRASE ? phrase : textAround(cells, index, inWord);
}

/**
 * @param {Frame} frame
 * @param {Position} position
 * @param {Language} language
 * @returns {Suggestion | undefined}
 */
function byText(frame, position, language) {
  const row = frame.rows[position.row];
  const cells = row ? cellsOf(row) : [];
  const index = cells.findIndex(({ col, width }) => position.col >= col && position.col < col + width);
  const phrase = phraseAround(cells, index);
  if (!phrase) return undefined;
  const matches = findAll(frame, literal(phrase, "g"));
  const nth = matches.findIndex((match) => match.some((bounds) => covers(bounds, position)));
  const area = matches[nth];
  if (!area) return undefined;
  const { text, nth: pick } = SPELLINGS[language];
  return { code: text(JSON.stringify(phrase)) + (matches.length > 1 ? `.${pick}(${nth})` : ""), area };
}

/**
 * @param {Frame} frame
 * @param {Position} position
 * @param {Language} language
 * @returns {Suggestion | undefined}
 */
function byRole(frame, position, language) {
  // An element comes after those that hold it, so the last is the innermost.
  const element = frame.elements.findLast(
    (each) => each.label && !CONTAINERS.has(each.role) && covers(each, position),
  );
  if (!element) return undefined;
  const { role, nth: pick } = SPELLINGS[language];
  const code = role(JSON.stringify(element.role), JSON.stringify(element.label));
  return { code: code + (element.matches > 1 ? `.${pick}(${element.nth})` : ""), area: [element] };
}

/**
 * Returns locators that each have one match on the frame, which covers the cell.
 * @param {Frame} frame
 * @param {Position} position
 * @param {Language} language
 */
export function suggestLocators(frame, position, language) {
  const suggestions = [byRole(frame, position, language), byText(frame, position, language)];
  return suggestions.filter((suggestion) => suggestion !== undefined);
}
