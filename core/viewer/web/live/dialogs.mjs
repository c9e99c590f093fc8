// The forms that start a program, resize its terminal and close it.

import { byId, fill } from "../common/dom.mjs";
import { reasonOf } from "./refusal.mjs";

/** A word is any number of quoted and plain parts. A backslash is plain, so that a path of Windows needs no care. */
const WORD = /(?:"[^"]*"|'[^']*'|[^\s"'])+/g;
const QUOTED = /"([^"]*)"|'([^']*)'/g;
const SHELL_OPERATOR = /^(\|\|?|&&?|;|<|\d?>.*)$/;

/**
 * Splits a command line at the spaces outside quotes.
 * @param {string} line
 */
export function wordsOf(line) {
  if (line.replace(WORD, "").trim()) throw new Error("The command has a quote that is not closed.");
  const words = line.match(WORD) ?? [];
  const operator = words.find((word) => SHELL_OPERATOR.test(word));
  if (operator) throw new Error(`No shell reads this command, so ${operator} has no effect. Use sh -c "…".`);
  return words.map((word) => word.replace(QUOTED, "$1$2"));
}

/** @param {string} id */
export function field(id) {
  return byId(id, HTMLInputElement);
}

/**
 * Connects a dialog, and returns the function that opens it. It closes when `submit` succeeds, and otherwise shows
 * the error and keeps what was entered.
 * @param {string} id
 * @param {() => Promise<unknown>} submit
 * @param {() => void} [afterwards] Runs when the dialog has closed, and so may move the focus.
 */
export function setUpDialog(id, submit, afterwards) {
  const dialog = byId(id, HTMLDialogElement);
  const alert = /** @type {HTMLElement} */ (dialog.querySelector(".alert"));
  dialog.querySelector(".cancel")?.addEventListener("click", () => dialog.close());
  dialog.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (dialog.ariaBusy) return;
    dialog.ariaBusy = "true";
    try {
      await submit();
      dialog.close();
      afterwards?.();
    } catch (error) {
      alert.hidden = false;
      fill(alert, reasonOf(error));
    }
    dialog.ariaBusy = null;
  });
  return () => {
    alert.hidden = true;
    dialog.showModal();
  };
}
