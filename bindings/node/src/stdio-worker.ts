// The Worker that holds the pipes of `tuiharness stdio`. A thread that waits for a synchronous call cannot read
// a pipe, and so this one does it.

import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { type MessagePort, workerData } from "node:worker_threads";
import { onLines } from "./lines.js";

export interface WorkerSetup {
  path: string;
  args: string[];
  env: NodeJS.ProcessEnv;
  /** Takes lines for the server, and null to end its input. It gives a `FromServer` for each event. */
  port: MessagePort;
  /** Its one element counts the messages that were posted, so that the other thread can sleep on it. */
  posted: Int32Array;
}

/** A reply, or why there will be no more. */
export type FromServer = string | { ended: string };

const REPLY_START = '{"id":';
/** The first lines of a crash say what has happened. */
const MAX_OTHER_LINES = 5;

const { path, args, env, port, posted }: WorkerSetup = workerData;
const otherOutput: string[] = [];

function post(message: FromServer): void {
  port.postMessage(message);
  Atomics.add(posted, 0, 1);
  Atomics.notify(posted, 0);
}

function keepOtherOutput(line: string): void {
  if (line.trim() && otherOutput.length < MAX_OTHER_LINES) otherOutput.push(line.trim());
}

function reportFailure(error: Error): void {
  post({ ended: `cannot start ${path}: ${error.message}` });
}

function reportExit(code: number | null, signal: string | null): void {
  const how = signal ? `was killed by ${signal}` : `has exited with code ${code}`;
  post({ ended: [`${path} stdio ${how}`, ...otherOutput].join("\n") });
}

function relay(server: ChildProcessWithoutNullStreams): void {
  server.on("close", reportExit);
  server.stdin.on("error", () => {}); // "close" follows, and says more.
  onLines(server.stdout, (line) => (line.startsWith(REPLY_START) ? post(line) : keepOtherOutput(line)));
  onLines(server.stderr, keepOtherOutput);
  port.on("message", (line: string | null) =>
    line === null ? server.stdin.end() : server.stdin.write(line),
  );
}

// This takes the failures that spawn throws, and those that it emits.
process.on("uncaughtException", reportFailure);
const server = spawn(path, args, { env, windowsHide: true });
server.on("spawn", () => relay(server));
