// An agent's messages, tool calls and questions.

/** @import { Conversation, Message, Part, Question } from "../types.ts" */

import { make } from "./dom.mjs";

/** @type {Record<string, string>} */
const QUESTION_HEADINGS = {
  permission: "Asks for approval",
  question: "Asks a question",
  input: "Waits for a line of input",
  startup: "Asks before it starts",
};

/** @type {Record<string, string>} */
const TODO_STATES = { pending: "to do", in_progress: "in progress", completed: "done" };

/**
 * @param {Message} message
 * @returns {HTMLElement}
 */
export function messageView(message) {
  return make(
    "div",
    { class: `message ${message.role}`, "data-id": message.id },
    make("div", { class: "eyebrow" }, message.role === "user" ? "Prompt" : "Agent"),
    ...message.parts.map(partView),
    message.error && make("pre", { class: "bad" }, message.error),
  );
}

/** @param {Part} part */
function partView(part) {
  if (part.type === "text") return make("p", {}, part.text);
  if (part.type === "reasoning") {
    return make("details", {}, make("summary", {}, "Reasoning"), make("p", {}, part.text));
  }
  const summary = make(
    "summary",
    {},
    make("b", {}, part.text),
    " ",
    make("span", { class: part.state === "error" ? "bad" : "faint" }, part.state),
    " ",
    make("code", { class: "faint" }, part.input?.[0]?.value.slice(0, 200)),
  );
  return make(
    "details",
    { class: "tool", open: part.state === "error" && "" },
    summary,
    ...callDetails(part),
  );
}

/** @param {Part} call */
function callDetails(call) {
  const fields = [...(call.input ?? [])];
  if (call.output) fields.push({ name: "Result", value: call.output });
  const terms = fields.flatMap(({ name, value }) => [
    make("dt", {}, name || "Input"),
    make("dd", {}, make("pre", {}, revealed(value))),
  ]);
  return [make("dl", {}, ...terms), ...(call.subagent ?? []).map(messageView)];
}

/**
 * Spells out the characters that could hide or reorder a part of a command that a person is about to approve.
 * @param {string} text
 */
export function revealed(text) {
  const invisible = /(?![\n\t\u200d]|\r\n)[\p{Cc}\p{Cf}]/gu;
  return text.replace(invisible, (char) => `\\u{${char.codePointAt(0)?.toString(16)}}`);
}

/**
 * Shows the whole call that a question is about, with nothing folded away.
 * @param {Question} question
 * @param {Node} answers
 */
export function questionView(question, answers) {
  const heading = QUESTION_HEADINGS[question.kind] ?? "Asks";
  return make(
    "div",
    { class: "question", role: "group", "aria-label": heading },
    make("div", { class: "eyebrow" }, heading),
    question.tool &&
      make("div", { class: "tool" }, make("b", {}, question.tool.text), ...callDetails(question.tool)),
    // Beside the call itself, the text is only the dialog as the screen has it.
    make(question.tool ? "pre" : "p", { class: question.tool && "faint" }, revealed(question.text)),
    answers,
  );
}

/**
 * Returns the agent's plan and the prompts that wait, where there are any.
 * @param {Conversation} conversation
 */
export function planAndQueueViews({ todos = [], queue = [] }) {
  const plan = todos.map(({ content, status }) => `${content} (${TODO_STATES[status] ?? status})`);
  return [listView("Plan", plan), listView("Queued", queue)];
}

/**
 * @param {string} heading
 * @param {string[]} items
 */
function listView(heading, items) {
  if (items.length === 0) return undefined;
  const list = make("ul", {}, ...items.map((item) => make("li", {}, item)));
  return make("div", { class: "message" }, make("div", { class: "eyebrow" }, heading), list);
}
