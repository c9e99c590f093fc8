// The transport that runs the core in a child process, as `tuiharness stdio`.

import {
  MessageChannel,
  type MessagePort,
  receiveMessageOnPort,
  threadId,
  Worker,
} from "node:worker_threads";
import { findExecutable, INSTALL_ADVICE, packageVersion } from "./binaries.js";
import type { FromServer, WorkerSetup } from "./stdio-worker.js";
import { type Receiver, type Reply, type Transport, unavailable, unavailableReply, unwrap } from "./wire.js";

/** Each thread has a server of its own, and no handle may name a session of two of them. */
const HANDLES_PER_THREAD = 1e8;
/** A Worker that cannot start says so by an event, which a thread that waits for it never gets. */
const START_MS = 60_000;
const CLOSE_MS = 15_000;
/** V8 would reserve far more, and address space may be what we are short of. */
const WORKER_LIMITS = { codeRangeSizeMb: 16 };

export class Stdio implements Transport {
  readonly #path = findExecutable();
  readonly #posted = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
  readonly #receiver: Receiver;
  readonly #port: MessagePort;
  #whyEnded = "";

  constructor(receiver: Receiver) {
    this.#receiver = receiver;
    const { port1, port2 } = new MessageChannel();
    this.#port = port1;
    this.#port.on("message", (message: FromServer) => this.#deliver(this.#read(message))).unref();
    const worker = this.#startWorker(port2);
    try {
      this.#checkVersion();
    } catch (error) {
      this.#close();
      void worker.terminate();
      throw error;
    }
    // A terminated Worker runs no exit handler, but ours ends with it, and that ends the server's input.
    process.on("exit", () => this.#close());
  }

  #startWorker(port: MessagePort): Worker {
    const args = ["stdio", `--handles-after=${threadId * HANDLES_PER_THREAD}`];
    const setup: WorkerSetup = {
      path: this.#path,
      args,
      env: { ...process.env },
      port,
      posted: this.#posted,
    };
    const worker = new Worker(require.resolve("./stdio-worker.js"), {
      workerData: setup,
      transferList: [port],
      resourceLimits: WORKER_LIMITS,
      // The host's loaders and preloaded modules have no business there.
      execArgv: [],
      env: {},
    });
    worker.on("error", (error) => this.#end(`the Worker for ${this.#path} has failed: ${error.message}`));
    worker.unref();
    return worker;
  }

  #checkVersion(): void {
    this.start(0, "info", "{}");
    const reply = this.#awaitReply(0, START_MS);
    if (!reply) {
      throw unavailable(this.#whyEnded || `${this.#path} stdio does not answer`, INSTALL_ADVICE);
    }
    const { version } = unwrap<{ version: string }>(reply);
    const needed = packageVersion();
    if (version !== needed) {
      throw unavailable(
        `${this.#path} is version ${version}, but this package needs ${needed}`,
        INSTALL_ADVICE,
      );
    }
  }

  callDirectly(id: number, method: string, params: string): Reply {
    this.start(id, method, params);
    const reply = this.#awaitReply(id, Number.POSITIVE_INFINITY);
    return reply ?? unavailableReply(this.#whyEnded);
  }

  start(id: number, method: string, params: string): Reply | undefined {
    if (this.#whyEnded) return unavailableReply(this.#whyEnded);
    const head = JSON.stringify({ id, method, cwd: workingDirectory() });
    this.#port.postMessage(`${head.slice(0, -1)},"params":${params}}\n`);
    return undefined;
  }

  cancel(id: number): void {
    this.#port.postMessage(`{"cancel":${id}}\n`);
  }

  keepAlive(isNeeded: boolean): void {
    if (isNeeded) this.#port.ref();
    else this.#port.unref();
  }

  /** Ends the server's input, and waits until it has closed its sessions and ended. */
  #close(): void {
    this.#port.postMessage(null);
    this.#awaitReply(undefined, CLOSE_MS);
  }

  /**
   * Blocks until a call's reply comes, and passes on those that come before it. It returns nothing if the server
   * ends, or is silent for `patienceMs`.
   */
  #awaitReply(id: number | undefined, patienceMs: number): Reply | undefined {
    while (!this.#whyEnded) {
      const message = this.#awaitMessage(patienceMs);
      if (message === undefined) return undefined;
      const reply = this.#read(message);
      if (reply?.id === id) return reply;
      this.#deliver(reply);
    }
    return undefined;
  }

  #awaitMessage(patienceMs: number): FromServer | undefined {
    for (;;) {
      // The count is read first, so a message that comes after the port was read ends the wait at once.
      const count = Atomics.load(this.#posted, 0);
      const received = receiveMessageOnPort(this.#port);
      if (received) return received.message;
      const outcome = Atomics.wait(this.#posted, 0, count, patienceMs);
      if (outcome === "timed-out") return undefined;
    }
  }

  #read(message: FromServer): Reply | undefined {
    if (typeof message === "string") return JSON.parse(message);
    this.#end(message.ended);
    return undefined;
  }

  #deliver(reply: Reply | undefined): void {
    if (reply) this.#receiver.deliver(reply);
  }

  #end(why: string): void {
    if (this.#whyEnded) return;
    this.#whyEnded = why;
    this.#receiver.deliverToAll(unavailableReply(why));
  }
}

function workingDirectory(): string {
  try {
    return process.cwd();
  } catch {
    return ""; // It has been removed.
  }
}
