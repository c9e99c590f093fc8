#!/usr/bin/env node
// The `tuiharness` command of a package whose "bin" cannot name the executable, since that depends on the platform.

import { spawn } from "node:child_process";
import { findPackaged } from "./packaged.js";

const FORWARDED_SIGNALS = ["SIGHUP", "SIGINT", "SIGTERM"] as const;

function fail(message: string): never {
  console.error(`tuiharness: ${message}`);
  process.exit(1);
}

const isWindows = process.platform === "win32";
const executable = findPackaged(isWindows ? "tuiharness.exe" : "tuiharness");
if (!executable) {
  fail(
    `npm has not installed the binaries for ${process.platform}-${process.arch}. They are an optional ` +
      "dependency, whose .npm.tar.gz file must be beside the .tgz file, and which --omit=optional leaves out.",
  );
}

const child = spawn(executable, process.argv.slice(2), { stdio: "inherit" });
for (const signal of FORWARDED_SIGNALS) {
  process.on(signal, () => {
    // On Windows the console tells the child itself, and kill would end it at once.
    if (!isWindows) child.kill(signal);
  });
}
child.on("error", (error) => fail(error.message));
child.on("exit", (code, signal) => {
  process.exitCode = code ?? 1;
  if (!signal) return;
  process.removeAllListeners(signal);
  process.kill(process.pid, signal);
});
