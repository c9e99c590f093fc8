// When the binding falls back to `tuiharness stdio`, and that it then works the same.

import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect } from "vitest";
import { isAlive, ROOT, runHost, test, untilGone } from "./support.mjs";

// An empty variable leaves the choice to the binding, also when the whole suite is run through stdio.
const BY_ITSELF = { TUIHARNESS_TRANSPORT: "" };
const STDIO = { TUIHARNESS_TRANSPORT: "stdio" };
const EXECUTABLE = join(ROOT, "build/tuiharness");
const PYTHON = join(ROOT, "build/venv/bin/python");
/** The path of a Node that was built for musl, if this machine can run one. */
const MUSL_NODE = process.env.MUSL_NODE ?? "";

const AVAILABILITY = 'console.log(require("tuiharness").availability().reason)';
/** Only the server needs a Worker. */
const workAndNameTransport = (from = "tuiharness") => `
  let transport = "library";
  process.on("worker", () => { transport = "stdio"; });
  require(${JSON.stringify(from)}).spawn("cat", { timeout: 30000 }).then(async (term) => {
    await term.type("works");
    await term.waitFor("works");
    console.log(term.screen().text, transport);
  })`;

function scriptFile(path: string, body: string): string {
  writeFileSync(path, `#!/bin/sh\n${body}\n`, { mode: 0o755 });
  return path;
}

/** The variables for a server that writes its pid into the file that SERVER_PID names. */
function notingPid(dir: string) {
  const server = scriptFile(join(dir, "server"), 'echo $$ > "$SERVER_PID"; exec "$REAL_EXECUTABLE" "$@"');
  return {
    ...STDIO,
    TUIHARNESS_EXECUTABLE: server,
    REAL_EXECUTABLE: EXECUTABLE,
    SERVER_PID: join(dir, "pid"),
  };
}

const serverPid = (dir: string) => Number(readFileSync(join(dir, "pid"), "utf8"));

test.for([
  ["", "library"],
  ["library", "library"],
  ["stdio", "stdio"],
])("TUIHARNESS_TRANSPORT=%s chooses %s", async ([wanted, used]) => {
  expect(await runHost(workAndNameTransport(), { TUIHARNESS_TRANSPORT: wanted })).toBe(`works ${used}`);
});

test("a bad value is an error, and no reason to skip", async () => {
  await expect(runHost(AVAILABILITY, { TUIHARNESS_TRANSPORT: "pipe" })).rejects.toThrow(
    'ValidationError: TUIHARNESS_TRANSPORT must be library or stdio, not "pipe"',
  );
});

test("a package without a library or koffi uses its executable", async ({ dir }) => {
  for (const path of ["package.json", "bindings/node/dist"]) {
    cpSync(join(ROOT, path), join(dir, path), {
      recursive: true,
      filter: (from) => !from.endsWith("dist/lib"),
    });
  }
  const env = { ...BY_ITSELF, TUIHARNESS_EXECUTABLE: "/no/such/program" };
  const reason = await runHost(`console.log(require(${JSON.stringify(dir)}).availability().reason)`, env);
  expect(reason).toMatch(/cannot load .* and cannot start \/no\/such\/program/s);

  cpSync(EXECUTABLE, join(dir, "bindings/node/dist/lib/tuiharness"));
  expect(await runHost(workAndNameTransport(dir), BY_ITSELF)).toBe("works stdio");
});

test("Node for musl cannot load the library, and works all the same", async ({ skip }) => {
  skip(!MUSL_NODE, "MUSL_NODE names no Node for musl");
  expect(await runHost(AVAILABILITY, { TUIHARNESS_TRANSPORT: "library" }, [MUSL_NODE])).toMatch(
    /cannot load/,
  );
  expect(await runHost(workAndNameTransport(), BY_ITSELF, [MUSL_NODE])).toBe("works stdio");
});

test.for([
  [3_000_000, "stdio"],
  [64_000_000, "library"],
] as const)("an address space of %i KB chooses %s", async ([kilobytes, used], { skip }) => {
  skip(process.platform !== "linux", "only Linux limits the address space");
  const limited = ["sh", "-c", `ulimit -v ${kilobytes}; exec "$@"`, "sh", process.execPath];
  expect(await runHost(workAndNameTransport(), BY_ITSELF, limited)).toBe(`works ${used}`);
});

describe.for(["library", "stdio"])("through %s", (transport) => {
  const env = { TUIHARNESS_TRANSPORT: transport };

  test("paths and the environment follow the host", async ({ dir }) => {
    const script = `(async () => {
      const { spawn } = require("tuiharness");
      const term = await spawn("cat");
      process.chdir(${JSON.stringify(dir)});
      process.env.WORD = "late";
      await term.screenshot({ path: "here.txt" });
      const shell = await spawn(["sh", "-c", "echo $WORD *"], { timeout: 30000 });
      await shell.waitForExit();
      console.log(shell.screen().text);
    })()`;
    expect(await runHost(script, env)).toBe("late here.txt");
  });

  test("an abort ends its call in the core", async () => {
    // Inputs go out in order, so the last one could not be sent if the slow one went on.
    const script = `(async () => {
      const term = await require("tuiharness").spawn("cat", { timeout: 30000 });
      const aborter = new AbortController();
      const slow = term.type("ab", { delay: 3600000, signal: aborter.signal }).catch((error) => error.name);
      await term.waitFor("a");
      aborter.abort();
      await term.type("c");
      console.log(await slow, (await term.waitFor("c")).screen.text);
    })()`;
    expect(await runHost(script, env)).toBe("AbortError ac");
  });

  test("replies that come during synchronous calls are not lost", async () => {
    const script = `(async () => {
      const term = await require("tuiharness").spawn("cat", { timeout: 30000 });
      const calls = [..."abc"].flatMap((letter) => [term.waitFor(letter), term.type(letter)]);
      while (term.screen().text !== "abc");
      console.log((await Promise.all(calls)).length);
    })()`;
    expect(await runHost(script, env)).toBe("6");
  });
});

test("a Worker has a server of its own, which ends with it", async () => {
  const inWorker = `require("tuiharness").spawn("cat").then((term) => {
    const { parentPort, workerData } = require("node:worker_threads");
    term.waitFor("never", { timeout: 3600000 });
    require("tuiharness").call("close", workerData).catch(({ code }) => parentPort.postMessage([code, term.pid]));
  })`;
  const script = `(async () => {
    const own = await require("tuiharness").spawn("cat");
    const options = { eval: true, workerData: { session: own.session } };
    const worker = new worker_threads.Worker(${JSON.stringify(inWorker)}, options);
    const [[code, pid]] = await events.once(worker, "message");
    await worker.terminate();
    const waitUntilGone = "import sys, support; support.wait_until_gone(int(sys.argv[1]))";
    child_process.execFileSync(${JSON.stringify(PYTHON)}, ["-c", waitUntilGone, pid], { cwd: "tests" });
    console.log(code, own.screen().exit);
  })()`;
  expect(await runHost(script, STDIO)).toBe("FORKED null");
});

test("the server has ended when its host has", async ({ dir }) => {
  const pid = await runHost(
    'require("tuiharness").spawn("cat").then(({ pid }) => console.log(pid))',
    notingPid(dir),
  );
  expect([Number(pid), serverPid(dir)].map(isAlive)).toEqual([false, false]);
});

test("Ctrl+C spares the server, and killing the host does not", async ({ dir, start }) => {
  const script = `require("tuiharness").spawn("cat").then((term) => {
    term.waitFor("never", { timeout: 3600000 });
    process.on("SIGINT", async () => {
      await term.type("still usable");
      console.log(term.screen().text);
      process.kill(process.pid, "SIGKILL");
    });
    console.log("waiting");
  })`;
  // The shell keeps the terminal open, so that no hang-up does the cleaning.
  const command = ["sh", "-c", 'trap : INT; "$@"; exec cat', "sh", process.execPath, "-e", script];
  const host = await start(command, { cwd: ROOT, env: notingPid(dir) });
  await host.waitFor("waiting");
  await host.press("Ctrl+C");
  await host.waitFor("still usable");
  await untilGone(serverPid(dir));
});

test("the death of the server fails every call, and ends its programs", async ({ dir }) => {
  const script = `(async () => {
    const term = await require("tuiharness").spawn("cat");
    const say = (error) => console.log(error.code, error.message.split("/server ")[1]);
    const waiting = term.waitFor("never", { timeout: 3600000 }).catch(say);
    process.kill(Number(fs.readFileSync(process.env.SERVER_PID, "utf8")), "SIGKILL");
    await waiting;
    await term.type("a").catch(say);
    try { term.screen(); } catch (error) { say(error); }
    console.log(term.pid);
  })()`;
  const lines = (await runHost(script, notingPid(dir))).split("\n");
  await untilGone(Number(lines.pop()));
  expect(lines).toEqual(Array(3).fill("UNAVAILABLE stdio was killed by SIGKILL"));
});

test.for([
  ["is version 0.0.1", `read call; echo '{"id":0,"ok":true,"result":{"version":"0.0.1"}}'; cat`],
  ["has exited with code 2\nunknown command", "echo 'unknown command' >&2; exit 2"],
])("a wrong executable gives the reason %j", async ([reason, body], { dir }) => {
  const env = { ...STDIO, TUIHARNESS_EXECUTABLE: scriptFile(join(dir, "wrong"), body) };
  expect(await runHost(AVAILABILITY, env)).toContain(reason);
});
