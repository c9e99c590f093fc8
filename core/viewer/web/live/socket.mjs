// The connection to `tuiharness view`: JSON-RPC on a WebSocket, which is opened again whenever it is lost.

/** @import { Methods } from "../types.ts" */

/** @typedef {"connecting" | "connected" | "lost" | "refused"} ConnectionStatus */

const RETRY_MS = 500;
/** The code with which the server closes a socket that has the wrong secret, from RFC 6455. */
const POLICY_VIOLATION = 1008;

export class Socket {
  /** @type {WebSocket | undefined} */
  #socket;
  /** @type {Map<number, PromiseWithResolvers<unknown>>} */
  #pending = new Map();
  #lastId = 0;
  #secret = "";
  #retry = 0;
  #onStatus;

  /** @param {(status: ConnectionStatus) => void} onStatus It is told "connected" for each reply, since only that proves it. */
  constructor(onStatus) {
    this.#onStatus = onStatus;
  }

  /** @param {string} secret */
  open(secret) {
    this.#secret = secret;
    this.#drop();
    if (!/^\w+$/.test(secret)) {
      this.#onStatus("refused");
      return;
    }
    const socket = new WebSocket(`ws://${location.host}/socket`, secret);
    socket.onopen = () => this.#onStatus("connecting");
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = ({ code }) => {
      if (code === POLICY_VIOLATION) this.#refused();
      else this.reconnect();
    };
    this.#socket = socket;
  }

  /** Gives the connection up, and opens another soon. */
  reconnect() {
    this.#drop();
    this.#onStatus("lost");
    this.#retry = setTimeout(() => this.open(this.#secret), RETRY_MS);
  }

  /**
   * A call that fails because the connection is lost may or may not have had its effect.
   * @template {keyof Methods} Method
   * @param {Method} method
   * @param {object} params
   * @param {AbortSignal} [signal] Cancels the call in the server too.
   * @returns {Promise<Methods[Method]>}
   */
  async call(method, params, signal) {
    signal?.throwIfAborted();
    if (this.#socket?.readyState !== WebSocket.OPEN) throw new Error("There is no connection.");
    this.#lastId += 1;
    const id = this.#lastId;
    const reply = Promise.withResolvers();
    const cancel = () => this.#send({ method: "cancel", params: { id } });
    this.#pending.set(id, reply);
    signal?.addEventListener("abort", cancel);
    this.#send({ id, method, params });
    try {
      const result = await reply.promise;
      signal?.throwIfAborted();
      return /** @type {Methods[Method]} */ (result);
    } finally {
      this.#pending.delete(id);
      signal?.removeEventListener("abort", cancel);
    }
  }

  /** @param {object} message */
  #send(message) {
    this.#socket?.send(JSON.stringify({ jsonrpc: "2.0", ...message }));
  }

  /** @param {{ id: number, result?: unknown, error?: { message: string } }} reply */
  #receive({ id, result, error }) {
    this.#onStatus("connected");
    if (error) this.#pending.get(id)?.reject(new Error(error.message));
    else this.#pending.get(id)?.resolve(result);
  }

  #refused() {
    this.#drop();
    this.#onStatus("refused");
  }

  #drop() {
    clearTimeout(this.#retry);
    if (this.#socket) {
      this.#socket.onclose = null;
      this.#socket.close();
    }
    this.#socket = undefined;
    for (const { reject } of this.#pending.values()) reject(new Error("The connection was lost."));
  }
}
