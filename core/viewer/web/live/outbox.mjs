// Sends a session's inputs one after the other, so that they keep their order.

/** @import { Input } from "../types.ts" */
/** @import { Remote } from "./remote.mjs" */

/** @param {Input | undefined} input */
function isMotion(input) {
  return input?.mouse?.action.endsWith("move");
}

export class Outbox {
  /** @type {Input[]} */
  #waiting = [];
  #isSending = false;
  #remote;
  #onError;

  /**
   * @param {Remote} remote
   * @param {(error: unknown) => void} onError
   */
  constructor(remote, onError) {
    this.#remote = remote;
    this.#onError = onError;
  }

  /** @param {Input} input */
  add(input) {
    if (isMotion(input) && isMotion(this.#waiting.at(-1))) this.#waiting.pop();
    this.#waiting.push(input);
    if (!this.#isSending) void this.#sendAll();
  }

  async #sendAll() {
    this.#isSending = true;
    while (this.#waiting.length > 0) {
      const input = this.#waiting.shift();
      try {
        await this.#remote.call("send", { ...input, settle: false });
      } catch (error) {
        // A program may turn the mouse off between a press and its release, which is no news to the person.
        if (input?.mouse) continue;
        // The rest of a command must not run without its start.
        this.#waiting = [];
        this.#onError(error);
      }
    }
    this.#isSending = false;
  }
}
