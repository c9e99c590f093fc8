// The panel with the selected agent's conversation, in which a person can prompt it and answer it.

/** @import { Conversation, Message, Question } from "../types.ts" */
/** @import { Remote } from "./remote.mjs" */

import { messageView, planAndQueueViews, questionView } from "../common/conversation.mjs";
import { byId, fill } from "../common/dom.mjs";
import { answersView } from "./answers.mjs";
import { clearRefusal, showRefusal } from "./refusal.mjs";

/** A conversation that is scrolled to within so many pixels of its end stays at the end. */
const NEAR_END = 24;

/** @param {Conversation} conversation */
function activityOf({ question, running }) {
  if (question) return "Waits for you";
  return running ? "Working…" : "Idle";
}

/**
 * Opens in a message's new element what the person had opened in its old one.
 * @param {Element} old
 * @param {Element} replacement
 */
function keepOpen(old, replacement) {
  const before = old.querySelectorAll("details");
  for (const [index, details] of replacement.querySelectorAll("details").entries()) {
    details.open ||= Boolean(before[index]?.open);
  }
}

export class Thread {
  #panel = byId("conversation");
  #prompt = byId("prompt", HTMLTextAreaElement);
  /** @type {Remote | undefined} */
  #remote;
  #following = new AbortController();
  /** @type {string[]} What each message's element shows. */
  #keys = [];
  #questionKey = "";

  constructor() {
    const composer = byId("composer", HTMLFormElement);
    composer.addEventListener("submit", (event) => {
      event.preventDefault();
      void this.#sendPrompt();
    });
    this.#prompt.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
      event.preventDefault();
      composer.requestSubmit();
    });
    byId("interrupt").addEventListener("click", () => this.#apply("It was not stopped", { type: "cancel" }));
  }

  /** @param {Remote | undefined} remote It is undefined for a session that holds no conversation. */
  open(remote) {
    this.#following.abort();
    this.#following = new AbortController();
    this.#remote = remote;
    byId("thread").hidden = !remote;
    this.#show({ messages: [], running: false });
    void remote?.followThread(this.#following.signal, ({ conversation }) => this.#show(conversation));
  }

  /** @param {Conversation} conversation */
  #show(conversation) {
    const panel = this.#panel;
    const wasAtEnd = panel.scrollHeight - panel.scrollTop - panel.clientHeight < NEAR_END;
    const activity = activityOf(conversation);
    if (byId("activity").textContent !== activity) fill(byId("activity"), activity);
    byId("activity").className = conversation.question ? "warn" : "faint";
    byId("interrupt").hidden = !conversation.running;
    this.#showMessages(conversation.messages);
    fill(byId("plan-and-queue"), ...planAndQueueViews(conversation));
    if (wasAtEnd) panel.scrollTop = panel.scrollHeight;
    this.#showQuestion(conversation.question);
  }

  /**
   * Replaces only the messages that have changed, so that a selection in the others stays.
   * @param {Message[]} messages
   */
  #showMessages(messages) {
    const list = byId("messages");
    for (const [index, message] of messages.entries()) {
      const key = JSON.stringify(message);
      if (key === this.#keys[index]) continue;
      this.#keys[index] = key;
      const view = messageView(message);
      const old = list.children[index];
      if (old) {
        keepOpen(old, view);
        old.replaceWith(view);
      } else {
        list.append(view);
      }
    }
    this.#keys.length = messages.length;
    while (list.children.length > messages.length) list.lastElementChild?.remove();
  }

  /** @param {Question | undefined} question */
  #showQuestion(question) {
    const key = JSON.stringify(question ?? null);
    if (key === this.#questionKey) return;
    this.#questionKey = key;
    const hadFocus = byId("question").matches(":focus-within");
    const view = question && questionView(question, this.#answersView(question));
    fill(byId("question"), view);
    // A long call is read from its start, and the options come after it.
    if (view) this.#panel.scrollTop = view.offsetTop - 8;
    if (hadFocus) this.#panel.focus();
  }

  /** @param {Question} question */
  #answersView(question) {
    return answersView(question, (value) => {
      // The id ties the answer to this question, so that it can never approve a later one.
      void this.#apply("The answer was not given", { type: "resume", interruptId: question.id, value });
    });
  }

  async #sendPrompt() {
    const text = this.#prompt.value;
    if (!text.trim()) return;
    this.#prompt.value = "";
    const message = { type: "send-message", id: crypto.randomUUID(), parts: [{ type: "text", text }] };
    const isTaken = await this.#apply("The prompt may not have arrived", message);
    if (!isTaken) this.#prompt.value = text + this.#prompt.value;
  }

  /**
   * Applies a command of the thread protocol, and reports whether it was taken.
   * @param {string} outcome What the person is told if it was not.
   * @param {object} command
   */
  async #apply(outcome, command) {
    clearRefusal();
    try {
      const applied = await this.#remote?.call("thread_send", { commands: [command] });
      const [refusal] = applied?.refused ?? [];
      if (refusal) showRefusal(outcome, refusal.message);
      return !refusal;
    } catch (error) {
      showRefusal(outcome, error);
      return false;
    }
  }
}
