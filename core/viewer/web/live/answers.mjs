// The controls with which a person answers an agent's question.

/** @import { Answer, Question } from "../types.ts" */

import { revealed } from "../common/conversation.mjs";
import { make } from "../common/dom.mjs";

/** @typedef {(answer: Answer) => void} OnAnswer */

/**
 * @param {Question} question
 * @param {OnAnswer} onAnswer
 */
export function answersView({ options, multiple, takesText }, onAnswer) {
  if (!options) {
    const line = textField("Answer");
    return answerForm([line], () => onAnswer({ option: line.value }));
  }
  if (multiple) return checkboxForm(options, Boolean(takesText), onAnswer);
  const buttons = options.map((option) => optionButton(option, onAnswer));
  return make("div", { class: "answers" }, ...buttons, takesText && ownTextForm(onAnswer));
}

/**
 * @param {string} option
 * @param {OnAnswer} onAnswer
 */
function optionButton(option, onAnswer) {
  const choice = make("button", { type: "button" }, revealed(option));
  choice.addEventListener("click", (event) => {
    // The second half of a double click may land on the next question.
    if (event.detail <= 1) onAnswer({ option });
  });
  return choice;
}

/** @param {OnAnswer} onAnswer */
function ownTextForm(onAnswer) {
  const ownText = ownTextField();
  return answerForm([ownText], () => onAnswer({ text: ownText.value }));
}

/**
 * @param {string[]} options
 * @param {boolean} takesText
 * @param {OnAnswer} onAnswer
 */
function checkboxForm(options, takesText, onAnswer) {
  const boxes = options.map((option) => make("input", { type: "checkbox", value: option }));
  const labels = boxes.map((box) => make("label", { class: "choice" }, box, " ", revealed(box.value)));
  const ownText = ownTextField();
  return answerForm(takesText ? [...labels, ownText] : labels, () => {
    const checked = boxes.filter((box) => box.checked).map((box) => box.value);
    onAnswer({ options: checked, text: ownText.value || undefined });
  });
}

function ownTextField() {
  const field = textField("An answer of your own");
  field.placeholder = "An answer of your own";
  return field;
}

/** @param {string} label */
function textField(label) {
  return make("input", { "aria-label": label, autocapitalize: "off", autocomplete: "off" });
}

/**
 * @param {HTMLElement[]} fields
 * @param {() => void} onSubmit
 */
function answerForm(fields, onSubmit) {
  const form = make("form", { class: "answers" }, ...fields, make("button", { type: "submit" }, "Answer"));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    onSubmit();
  });
  return form;
}
