// The library as a guest in a Node process. Each test has a process of its own.

import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect } from "vitest";
import { HAS_PROC, isAlive, runHost, test } from "./support.mjs";

const LIBRARY = { TUIHARNESS_TRANSPORT: "library" };
const AVAILABILITY = 'console.log(JSON.stringify(require("tuiharness").availability()))';

test("require does not load the library", async ({ skip }) => {
  skip(!HAS_PROC, "there is no /proc");
  const maps =
    'require("tuiharness"); console.log(fs.readFileSync("/proc/self/maps", "utf8").includes("libtuiharness"));';
  expect(await runHost(maps + AVAILABILITY)).toBe('false\n{"available":true,"reason":""}');
});

test("import and require give the same classes", async () => {
  const script =
    'import("tuiharness").then((esm) => console.log(esm.TuiError === require("tuiharness").TuiError))';
  expect(await runHost(script)).toBe("true");
});

test("a missing library gives a reason", async () => {
  const said = await runHost(AVAILABILITY, { TUIHARNESS_LIBRARY: "/no/such.so", TUIHARNESS_TRANSPORT: "" });
  expect(JSON.parse(said)).toEqual({ available: false, reason: expect.stringContaining("/no/such.so") });
});

test("another version is refused", async ({ dir }) => {
  const old = join(dir, "old.so");
  execFileSync("cc", ["-shared", "-xc", "-", "-o", old], {
    input: 'const char *tuih_version(void) { return "0.0.1"; }',
  });
  expect(await runHost(AVAILABILITY, { ...LIBRARY, TUIHARNESS_LIBRARY: old })).toContain("is version 0.0.1");
});

test.for(["", "term.waitFor('never', { timeout: 3600000 }); process.exit()"])(
  "what is left is closed at exit %s",
  async (ending) => {
    const pid = await runHost(
      `require("tuiharness").spawn(["sleep", "600"]).then((term) => { console.log(term.pid); ${ending} })`,
    );
    expect(pid).toMatch(/^\d+$/);
    expect(isAlive(Number(pid))).toBe(false);
  },
);

// With busy goroutines, a handler without SA_ONSTACK corrupts a stack in most runs.
const STORM = `(async () => {
  const floods = await Promise.all([1, 2, 3].map(() => require("tuiharness").spawn("yes", { settle: false })));
  if (require("node:worker_threads").isMainThread) process.on("SIGWINCH", () => {});
  for (let round = 0; round < 60; round++) {
    const child = require("node:child_process").spawn("sh", ["-c", "for i in 1 2 3 4 5; do kill -WINCH $PPID; done"]);
    await require("node:events").once(child, "exit");
  }
  console.log(...(await Promise.all(floods.map(async (flood) => (await flood.close()).signal))));
})()`;

test.for([
  ["the main thread", STORM],
  ["a Worker", `new worker_threads.Worker(${JSON.stringify(STORM)}, { eval: true })`],
])("SIGCHLD and SIGWINCH do no harm in %s", async ([, script]) => {
  expect(await runHost(script)).toBe("SIGHUP SIGHUP SIGHUP");
});

test("a terminated Worker's sessions end, with a wait in progress, and no others", async () => {
  const inWorker = `require("tuiharness").spawn("cat").then((term) => {
    term.waitFor("never", { timeout: 3600000 });
    require("node:worker_threads").parentPort.postMessage(term.session);
  })`;
  const script = `(async () => {
    const { call, spawn } = require("tuiharness");
    const own = await spawn("cat");
    const worker = new worker_threads.Worker(${JSON.stringify(inWorker)}, { eval: true });
    const [session] = await events.once(worker, "message");
    const ended = call("wait", { session, exit: true, timeout_ms: 30000 });
    await worker.terminate();
    console.log((await ended).screen.exit.signal, own.screen().exit);
  })()`;
  // Only through the library do threads share their sessions.
  expect(await runHost(script, LIBRARY)).toBe("SIGHUP null");
});
