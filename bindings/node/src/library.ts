// The transport that runs the core inside this process, as libtuiharness. The replies of calls that wait come
// over a socket, so they hold neither the event loop nor a thread of libuv's pool.

import { connect, Socket } from "node:net";
import { findLibrary, INSTALL_ADVICE, packageVersion } from "./binaries.js";
import { encode } from "./convert.js";
import { onLines } from "./lines.js";
import { pinSignalHandlers } from "./signals.js";
import { type Receiver, type Reply, type Transport, unavailable, unwrap } from "./wire.js";

interface Native {
  call(method: string, params: string): string;
  channelOpen(options: string): string;
  start(channel: number, id: number, method: string, params: string): string | null;
  cancel(channel: number, id: number): void;
  channelClose(channel: number): void;
}

/** A descriptor, or on Windows the name of a pipe. */
type ChannelEnd = { fd: number } | { pipe: string };

function open(end: ChannelEnd): Socket {
  if ("pipe" in end) return connect(end.pipe);
  return new Socket({ fd: end.fd, readable: true, writable: false });
}

export class Library implements Transport {
  readonly #native: Native;
  readonly #channel: number;
  readonly #socket: Socket;

  constructor(receiver: Receiver) {
    const path = findLibrary();
    try {
      this.#native = load(path);
    } catch (cause) {
      throw unavailable(`cannot load ${path}: ${(cause as Error).message}`, INSTALL_ADVICE);
    }
    // A terminated Worker runs no exit handler, but its socket closes, and its sessions with it.
    const opened = this.#native.channelOpen(encode({ owns_sessions: true }));
    const { channel, ...end } = unwrap<{ channel: number } & ChannelEnd>(JSON.parse(opened));
    this.#channel = channel;
    this.#socket = open(end).unref();
    onLines(this.#socket, (line) => receiver.deliver(JSON.parse(line)));
    process.on("exit", () => this.#native.channelClose(channel));
  }

  callDirectly(_id: number, method: string, params: string): Reply {
    return JSON.parse(this.#native.call(method, params));
  }

  start(id: number, method: string, params: string): Reply | undefined {
    const early = this.#native.start(this.#channel, id, method, params);
    return early === null ? undefined : JSON.parse(early);
  }

  cancel(id: number): void {
    this.#native.cancel(this.#channel, id);
  }

  keepAlive(isNeeded: boolean): void {
    if (isNeeded) this.#socket.ref();
    else this.#socket.unref();
  }
}

function load(path: string): Native {
  const koffi: typeof import("koffi") = require("koffi");
  pinSignalHandlers();
  const native = koffi.load(path);
  const version: string = native.func("const char *tuih_version()")();
  const needed = packageVersion();
  if (version !== needed) throw new Error(`it is version ${version}, but this package needs ${needed}`);

  const free = native.func("void tuih_free(void *)");
  const replying = (name: string, parameters: string[]) => {
    const run = native.func(name, "void *", parameters);
    return (...args: unknown[]) => {
      const pointer = run(...args);
      try {
        return pointer ? koffi.decode(pointer, "char", -1) : null;
      } finally {
        free(pointer);
      }
    };
  };
  return {
    call: replying("tuih_call", ["str", "str"]),
    channelOpen: replying("tuih_channel_open", ["str"]),
    start: replying("tuih_start", ["int64", "int64", "str", "str"]),
    cancel: native.func("void tuih_cancel(int64_t, int64_t)"),
    channelClose: native.func("void tuih_channel_close(int64_t)"),
  };
}
