// Chooses how this thread reaches the core: through the library if it can, else through a child process.

import { readFileSync } from "node:fs";
import { INSTALL_ADVICE } from "./binaries.js";
import { HostError, ValidationError } from "./errors.js";
import { Library } from "./library.js";
import { Stdio } from "./stdio.js";
import { type Receiver, type Transport, unavailable } from "./wire.js";

/** Go reserves 0.7 GB as it loads, and glibc 72 MB for each of its threads. Go aborts the host if either fails. */
const LIBRARY_ADDRESS_SPACE = 4 * 2 ** 30;
const LIMIT_ADVICE = "Raise ulimit -v: tuiharness stdio needs about 1 GB, nearly all of it only reserved.";

export function connect(receiver: Receiver): Transport {
  const wanted = process.env.TUIHARNESS_TRANSPORT;
  if (wanted === "library") return new Library(receiver);
  if (wanted === "stdio") return new Stdio(receiver);
  if (wanted) throw unknownTransport(wanted);

  const shortage = addressSpaceShortage();
  if (shortage) return fallBack(receiver, shortage, LIMIT_ADVICE);
  try {
    return new Library(receiver);
  } catch (error) {
    // Whoever names a library wants that one.
    if (!(error instanceof HostError) || process.env.TUIHARNESS_LIBRARY) throw error;
    return fallBack(receiver, withoutAdvice(error), INSTALL_ADVICE);
  }
}

function fallBack(receiver: Receiver, reason: string, advice: string): Transport {
  try {
    return new Stdio(receiver);
  } catch (error) {
    if (!(error instanceof HostError)) throw error;
    throw unavailable(`${reason}, and ${withoutAdvice(error)}`, advice);
  }
}

function withoutAdvice(error: HostError): string {
  return error.message.replace(error.suggestion, "").trimEnd();
}

function unknownTransport(wanted: string): ValidationError {
  return new ValidationError({
    code: "VALIDATION_ERROR",
    category: "validation",
    message: `TUIHARNESS_TRANSPORT must be library or stdio, not ${JSON.stringify(wanted)}`,
    retryable: false,
    suggestion: "",
    context: {},
  });
}

/** Says why a limit such as ulimit -v leaves no room for the library, if it does. */
function addressSpaceShortage(): string | undefined {
  const limit = readNumber("/proc/self/limits", /^Max address space +(\d+)/m);
  if (limit === undefined) return undefined;
  const usedKilobytes = readNumber("/proc/self/status", /^VmSize:\s+(\d+)/m) ?? 0;
  if (limit - usedKilobytes * 1024 >= LIBRARY_ADDRESS_SPACE) return undefined;
  return `an address space of ${Math.floor(limit / 2 ** 20)} MB is too small for the library`;
}

function readNumber(path: string, pattern: RegExp): number | undefined {
  try {
    const digits = pattern.exec(readFileSync(path, "utf8"))?.[1];
    return digits === undefined ? undefined : Number(digits);
  } catch {
    return undefined; // Only Linux has these files.
  }
}
