// The bar that says why something which the person has done has not worked.

import { byId, fill } from "../common/dom.mjs";

/**
 * Returns an error's message without the screen, which follows a blank line.
 * @param {unknown} error
 */
export function reasonOf(error) {
  const message = error instanceof Error ? error.message : String(error);
  const [reason = ""] = message.split("\n\n");
  return reason.charAt(0).toUpperCase() + reason.slice(1);
}

/**
 * @param {string} outcome
 * @param {unknown} error
 */
export function showRefusal(outcome, error) {
  byId("refusal").hidden = false;
  fill(byId("refusal-text"), `${outcome}. ${reasonOf(error)}`);
}

export function clearRefusal() {
  byId("refusal").hidden = true;
}
