// A client of any assistant-transport backend. The core has the rules; this runs what they ask for.

import { randomUUID } from "node:crypto";
import { callDirectly } from "./channel.js";
import type { Params } from "./convert.js";
import type { Command, HarnessOptions, HarnessSnapshot, SendMessage, ToolResult } from "./thread-types.js";

interface Start {
  number: number;
  commands: Command[];
}

interface Stepped {
  loop: unknown;
  snapshot?: Omit<HarnessSnapshot, "id">;
  abort?: boolean;
  tick?: boolean;
  start?: Start;
  finished?: boolean;
  failed?: string;
}

/** A callback's own error is reported as uncaught, and disturbs neither the loop nor the other callbacks. */
function safely(callback: () => void): void {
  try {
    callback();
  } catch (error) {
    queueMicrotask(() => {
      throw error;
    });
  }
}

class Store {
  readonly #listeners = new Set<() => void>();

  /** Returns the function that unsubscribes. */
  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  };

  protected notify(): void {
    for (const listener of [...this.#listeners]) safely(listener);
  }
}

/** One thread. Its methods are bound, so they can be passed around. */
export class Harness extends Store implements Disposable {
  readonly id: string;
  readonly #options: HarnessOptions;
  /** The state of the core's run loop, which only the core reads. */
  #loop: unknown;
  #snapshot!: HarnessSnapshot;
  #request?: AbortController;

  constructor(options: HarnessOptions) {
    super();
    this.id = options.id ?? randomUUID();
    this.#options = options;
    this.#step(options.resume ? "resume" : "open");
  }

  /** Returns the same object until something changes. */
  readonly getState = (): HarnessSnapshot => this.#snapshot;

  /** Returns the message's id. */
  readonly sendMessage = (message: string | SendMessage): string => {
    const id = randomUUID();
    const { parts, behavior = "queue" } =
      typeof message === "string" ? { parts: [{ type: "text", text: message }] } : message;
    this.sendCommand({ type: "send-message", id, parts, behavior });
    return id;
  };

  readonly addToolResult = (result: ToolResult): void =>
    this.sendCommand({ ...result, type: "add-tool-result" });
  /** Answers the interrupt. */
  readonly resume = (interruptId: string, value: unknown): void =>
    this.sendCommand({ type: "resume", interruptId, value });
  readonly cancelQueued = (id: string): void => this.sendCommand({ type: "cancel-queued", id });
  readonly sendNow = (id: string): void => this.sendCommand({ type: "send-now", id });
  readonly sendCommand = (command: Command): void => this.#step("command", { command });
  /** Aborts the open request and sends a cancel. Without one, it only drops the unsent messages. */
  readonly stop = (): void => this.#step("stop");
  /** Follows the backend again, unless a request is open. */
  readonly reconnect = (): void => this.#step("resume");
  /** Aborts without a cancel, and ignores later commands. */
  readonly dispose = (): void => this.#step("dispose");

  [Symbol.dispose](): void {
    this.dispose();
  }

  #step(event: string, fields: Params = {}, cause?: Error): void {
    const params = { event, loop: this.#loop, state: this.#snapshot?.state, ...fields };
    const stepped = callDirectly<Stepped>("harness_step", params);
    this.#loop = stepped.loop;
    if (stepped.snapshot) this.#snapshot = { id: this.id, ...stepped.snapshot };
    if (stepped.abort) this.#request?.abort();
    if (stepped.tick) queueMicrotask(() => this.#step("tick"));
    if (stepped.start) void this.#run(stepped.start);
    if (stepped.snapshot) this.notify();
    if (stepped.finished) safely(() => this.#options.onFinish?.());
    if (stepped.failed && cause) safely(() => this.#options.onError?.(cause));
  }

  async #run({ number: request, commands }: Start): Promise<void> {
    this.#request = new AbortController();
    const { transport } = this.#options;
    const given = { threadId: this.id, state: this.#snapshot.state, signal: this.#request.signal };
    let failure: Error | undefined;
    try {
      // The step that starts a request must end before the transport can cause another.
      await undefined;
      const states = commands.length ? transport.run({ ...given, commands }) : transport.resume?.(given);
      if (!states) throw new Error("the transport cannot resume");
      for await (const state of states) {
        if (given.signal.aborted) break;
        this.#step("state", { request, state });
      }
    } catch (thrown) {
      failure = thrown instanceof Error ? thrown : new Error(String(thrown));
    }
    const message = failure && (failure.message || failure.name).toWellFormed();
    this.#step("end", { request, failure: message }, failure);
  }
}

/** Threads by id. Its listeners hear only of those that come and go. */
export class HarnessManager extends Store implements Disposable {
  readonly #optionsFor: (id: string) => Omit<HarnessOptions, "id">;
  #harnesses: ReadonlyMap<string, Harness> = new Map();

  constructor(optionsFor: (id: string) => Omit<HarnessOptions, "id">) {
    super();
    this.#optionsFor = optionsFor;
  }

  /** The same object until a thread comes or goes. */
  get harnesses(): ReadonlyMap<string, Harness> {
    return this.#harnesses;
  }

  getOrCreate(id: string): Harness {
    const known = this.#harnesses.get(id);
    if (known) return known;
    const created = new Harness({ ...this.#optionsFor(id), id });
    this.#harnesses = new Map(this.#harnesses).set(id, created);
    this.notify();
    return created;
  }

  /** Disposes of a thread's harness. */
  remove(id: string): void {
    const removed = this.#harnesses.get(id);
    if (!removed) return;
    this.#harnesses = new Map([...this.#harnesses].filter(([other]) => other !== id));
    removed.dispose();
    this.notify();
  }

  dispose(): void {
    for (const id of this.#harnesses.keys()) this.remove(id);
  }

  [Symbol.dispose](): void {
    this.dispose();
  }
}
