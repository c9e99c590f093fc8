// Finds the lines of a test's own code, as PATH:LINE, for its trace.

import { isAbsolute, sep } from "node:path";
import { fileURLToPath } from "node:url";

/** A frame costs about a microsecond. The first depth reaches a method's caller, and the second a matcher's. */
const DEPTHS = [3, 24];
const STACK_LINE = /^\s+at (?:async )?(?:.*? \()?(.+?):(\d+):\d+\)?$/gm;
const PACKAGE = `${__dirname}${sep}`.replaceAll("\\", "/");

export type Entry = (...args: never[]) => unknown;

function toPath(file: string): string {
  return file.startsWith("file://") ? fileURLToPath(file) : file;
}

const isUserFileByName = new Map<string, boolean>();

function isUserFile(file: string): boolean {
  let known = isUserFileByName.get(file);
  if (known === undefined) {
    const path = toPath(file).replaceAll("\\", "/");
    known = isAbsolute(path) && !path.startsWith(PACKAGE) && !path.includes("/node_modules/");
    isUserFileByName.set(file, known);
  }
  return known;
}

/** Returns the user's lines in the text of a stack, with the innermost first. */
export function sourcesIn(stack: string): string[] {
  return [...stack.matchAll(STACK_LINE)]
    .filter(([, file = ""]) => isUserFile(file))
    .map(([, file = "", line]) => `${toPath(file)}:${line}`.toWellFormed());
}

/** Returns what `prepare` makes of the frames above `entry`. */
function capture<T>(entry: Entry, depth: number, prepare: typeof Error.prepareStackTrace): T {
  const { prepareStackTrace, stackTraceLimit } = Error;
  const holder = {} as { stack: T };
  Error.prepareStackTrace = prepare;
  Error.stackTraceLimit = depth;
  try {
    Error.captureStackTrace(holder, entry);
    return holder.stack;
  } finally {
    Error.prepareStackTrace = prepareStackTrace;
    Error.stackTraceLimit = stackTraceLimit;
  }
}

const keepFrames = (_: Error, frames: NodeJS.CallSite[]) => frames;

/** A test runner transforms the code. This caches the original line of each place in the transformed code. */
const sourceByPlace = new Map<string, string | undefined>();

/** Returns the user's line that has led to the call of `entry`. */
export function callerSource(entry: Entry): string | undefined {
  for (const depth of DEPTHS) {
    const frames = capture<NodeJS.CallSite[]>(entry, depth, keepFrames);
    const frame = frames.find((each) => isUserFile(each.getFileName() ?? ""));
    if (!frame) continue;
    // Only a stack as text goes through the source maps. That is slow, so it is done once for each place.
    const place = `${frame.getFileName()}:${frame.getLineNumber()}:${frame.getColumnNumber()}`;
    if (!sourceByPlace.has(place)) {
      sourceByPlace.set(place, sourcesIn(String(capture(entry, depth, Error.prepareStackTrace)))[0]);
    }
    return sourceByPlace.get(place);
  }
  return undefined;
}
