// One session, as the page calls it and follows its changes.

/** @import { Methods, ScreenUpdate, ThreadUpdate } from "../types.ts" */
/** @import { Socket } from "./socket.mjs" */

/** The pause before asking again about a program that has ended, or after an error. */
const RETRY_MS = 400;
/** The least time between two states of a conversation, each of which is sent whole. */
const THREAD_MS = 100;
const SCROLLBACK_ROWS = 2000;

/** @param {number} milliseconds */
export function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/** A tab that is hidden paints no frames, so it asks for no updates either. */
function nextFrame() {
  return new Promise(requestAnimationFrame);
}

export class Remote {
  #socket;

  /**
   * @param {Socket} socket
   * @param {string} host
   * @param {number} session
   */
  constructor(socket, host, session) {
    this.#socket = socket;
    this.host = host;
    this.session = session;
  }

  /**
   * @template {keyof Methods} Method
   * @param {Method} method
   * @param {object} params
   * @param {AbortSignal} [signal]
   */
  call(method, params = {}, signal = undefined) {
    return this.#socket.call(method, { host: this.host, session: this.session, ...params }, signal);
  }

  /**
   * Shows each screen until the signal aborts, or undefined while there is none to be had. The next one is asked for
   * only when the last has been painted, so a fast program cannot flood the page.
   * @param {boolean} withScrollback
   * @param {AbortSignal} signal
   * @param {(update: ScreenUpdate | undefined) => void} show
   */
  async followScreen(withScrollback, signal, show) {
    const params = { drawing: true, scrollback: withScrollback ? SCROLLBACK_ROWS : undefined };
    /** @type {number | undefined} */
    let after;
    while (!signal.aborted) {
      const update = await this.call("watch", { ...params, after }, signal).catch(() => undefined);
      if (signal.aborted) return;
      show(update);
      // A program that has ended may be restarted, and its revisions then start anew.
      after = update?.screen.exit ? undefined : update?.revision;
      if (after === undefined) await pause(RETRY_MS);
      await nextFrame();
    }
  }

  /**
   * Shows each state of the conversation until the signal aborts.
   * @param {AbortSignal} signal
   * @param {(update: ThreadUpdate) => void} show
   */
  async followThread(signal, show) {
    /** @type {number | undefined} */
    let after;
    while (!signal.aborted) {
      const update = await this.call("watch_thread", { after }, signal).catch(() => undefined);
      const isNew = update && update.revision !== after;
      if (isNew) show(update);
      after = update?.revision;
      await pause(isNew ? THREAD_MS : RETRY_MS);
      await nextFrame();
    }
  }
}
