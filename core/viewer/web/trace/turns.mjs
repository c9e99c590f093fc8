// The panel with an agent's conversation. It has the messages as they were at the end, at the turn of the step.

/** @import { Conversation, Question } from "../types.ts" */

import { messageView, planAndQueueViews, questionView } from "../common/conversation.mjs";
import { byId, fill, make } from "../common/dom.mjs";
import { trace } from "./model.mjs";

/** @type {Conversation | undefined} */
let shown;

/** @param {Question} question */
function askedView(question) {
  const options = (question.options ?? []).map((option) => make("li", {}, option));
  return questionView(question, make("ol", {}, ...options));
}

/**
 * Marks the messages of a turn, and returns them.
 * @param {HTMLElement} panel
 * @param {string | undefined} prompt
 */
function markTurn(panel, prompt) {
  const turn = [];
  let isInTurn = false;
  for (const message of panel.querySelectorAll(":scope > [data-id]")) {
    if (message.classList.contains("user")) isInTurn = message.getAttribute("data-id") === prompt;
    message.ariaCurrent = isInTurn ? "true" : null;
    if (isInTurn && message instanceof HTMLElement) turn.push(message);
  }
  return turn;
}

/** @param {number} item */
export function showConversation(item) {
  const panel = byId("conversation");
  const step = trace.steps[item];
  const terminal = step
    ? trace.terminals[step.terminal]
    : trace.terminals.findLast((each) => each.conversation);
  const conversation = terminal?.conversation;
  byId("thread").hidden = !conversation;
  if (!conversation) return;
  if (conversation !== shown) {
    shown = conversation;
    const empty =
      conversation.messages.length === 0 && make("p", { class: "faint" }, "There are no messages.");
    fill(panel, empty, ...conversation.messages.map(messageView), ...planAndQueueViews(conversation));
  }
  panel.querySelector(".question")?.remove();
  const turn = markTurn(panel, step?.prompt);
  const question = step ? step.question : conversation.question;
  const asked = question && askedView(question);
  if (asked) (turn.at(-1) ?? panel.lastElementChild)?.after(asked);
  const target = asked ?? turn[0];
  const restingTop = step ? 0 : panel.scrollHeight;
  panel.scrollTop = target ? target.offsetTop - 8 : restingTop;
}
