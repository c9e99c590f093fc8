import { spawn } from "node:child_process";
import type { Socket } from "node:net";
import { isMainThread } from "node:worker_threads";

/**
 * Makes libuv install its signal handlers now, and keep them. They lack SA_ONSTACK, so they would
 * run on Go's small stacks and corrupt them. The library adds the flag, but libuv installs a handler
 * afresh whenever it gains its first listener or its first child.
 */
export function pinSignalHandlers(): void {
  if (process.platform === "win32") return; // It has no such handlers.
  if (isMainThread) {
    process.on("SIGCHLD", () => {});
    process.on("SIGWINCH", () => {});
    return;
  }
  // A Worker cannot listen for signals, so it keeps a child, which ends when the Worker closes its pipe.
  const child = spawn("cat", { stdio: ["pipe", "ignore", "ignore"], cwd: "/" });
  child.on("error", () => {}); // Without cat, only the library's own repair of the handlers is left.
  child.unref();
  (child.stdin as Socket | null)?.unref();
}
