// Finds and loads libtuiharness, and turns its replies into results and errors.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { encode, type Params } from "./convert.js";
import { type ErrorFields, HostError, TuiError } from "./errors.js";
import { LIBRARY_NAMES } from "./generated/table.js";
import { pinSignalHandlers } from "./signals.js";
import type { Availability } from "./values.js";

const FILE_NAME = LIBRARY_NAMES.get(process.platform) ?? "libtuiharness";
const PACKAGE_ROOT = join(__dirname, "../../..");

export type Reply = { id?: number } & ({ ok: true; result: unknown } | { ok: false; error: ErrorFields });

export interface Library {
  call(method: string, params: string): string;
  channelOpen(options: string): string;
  start(channel: number, id: number, method: string, params: string): string | null;
  cancel(channel: number, id: number): void;
  channelClose(channel: number): void;
}

let loaded: Library | undefined;

/** Loads the library on first use. */
export function library(): Library {
  if (loaded) return loaded;
  const path = find();
  try {
    loaded = load(path);
    return loaded;
  } catch (cause) {
    throw new HostError({
      code: "UNAVAILABLE",
      category: "host",
      message: `cannot load ${path}: ${(cause as Error).message}`,
      retryable: false,
      suggestion:
        "Install a package that was built for this system, run make in a checkout, or set TUIHARNESS_LIBRARY.",
      context: {},
    });
  }
}

function find(): string {
  const bundled = [join(PACKAGE_ROOT, "build", FILE_NAME), join(__dirname, "lib", FILE_NAME)];
  return process.env.TUIHARNESS_LIBRARY || (bundled.find(existsSync) ?? FILE_NAME);
}

function load(path: string): Library {
  const koffi: typeof import("koffi") = require("koffi");
  const { version: needed }: { version: string } = require(join(PACKAGE_ROOT, "package.json"));
  pinSignalHandlers();
  const native = koffi.load(path);
  const version: string = native.func("const char *tuih_version()")();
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

export function unwrap<T>(reply: Reply): T {
  if (!reply.ok) throw TuiError.from(reply.error);
  return reply.result as T;
}

/** For methods that return promptly: the event loop stands still during the call. */
export function callDirectly<T>(method: string, params: Params): T {
  return unwrap(JSON.parse(library().call(method, encode(params))));
}

/** Says whether sessions can run here, so that a suite can skip with a reason. */
export function availability(): Availability {
  try {
    return { available: true, reason: callDirectly<{ warning: string }>("info", {}).warning };
  } catch (error) {
    if (error instanceof HostError) return { available: false, reason: error.message };
    throw error;
  }
}
