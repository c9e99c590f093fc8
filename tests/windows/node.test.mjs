// The Node package on Windows, over the transport that TUIHARNESS_TRANSPORT names.

import assert from "node:assert/strict";
import { once } from "node:events";
import { test } from "node:test";
import { setImmediate } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { availability, spawn, ValidationError } from "tuiharness";

const timeout = 60_000;

async function startCmd(context) {
  const term = await spawn(["cmd", "/d"], { cols: 160, timeout });
  context.after(() => term.close());
  return term;
}

function isAlive(pid) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

test("the wanted transport is used, and lacks nothing", () => {
  assert.deepEqual(availability(), { available: true, reason: "" });
  const isLoaded = process.report.getReport().sharedObjects.some((path) => path.endsWith("tuiharness.dll"));
  assert.equal(isLoaded, process.env.TUIHARNESS_TRANSPORT !== "stdio");
});

test("cmd.exe runs commands and exits", async (context) => {
  const term = await startCmd(context);
  assert.equal((await term.exec("echo grüß")).output, "grüß");
  assert.equal((await term.type("exit 3")).reason, "quiet");
  assert.match(term.screen().text, />exit 3$/);
  await term.press("Enter");
  assert.equal((await term.waitForExit()).code, 3);
});

test("a wait can be aborted", async (context) => {
  const term = await startCmd(context);
  const controller = new AbortController();
  const waiting = term.waitFor("never", { signal: controller.signal });
  controller.abort();
  await assert.rejects(waiting, { name: "AbortError" });
  assert.equal((await term.exec("echo still")).output, "still");
});

test("a signal that Windows lacks is an error", async (context) => {
  const term = await startCmd(context);
  await assert.rejects(term.signal("SIGINT"), ValidationError);
});

test("a terminated Worker's programs end", { timeout: 2 * timeout }, async (context) => {
  const code = `
    const { parentPort, workerData } = require("node:worker_threads");
    const { spawn } = require("node:module").createRequire(workerData)("tuiharness");
    parentPort.on("message", () => {});
    spawn("cmd").then((term) => parentPort.postMessage(term.pid));`;
  const worker = new Worker(code, { eval: true, workerData: import.meta.url });
  const [pid] = await once(worker, "message");
  assert.ok(isAlive(pid));
  await worker.terminate();
  while (isAlive(pid)) await setImmediate(undefined, { signal: context.signal });
});
