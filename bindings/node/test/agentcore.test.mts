import { join } from "node:path";
import {
  closeAll,
  isAvailable,
  KEY_MAP,
  LaunchError,
  LIGHT_THEME,
  resolveKey,
  SPECIAL_KEY_VALUES,
  TuiSession,
  unavailableReason,
  WaitForTimeoutError,
} from "tuiharness/agentcore";
import { afterEach, expect, test } from "vitest";
import { INPUTS } from "../../../examples/apps/ink/deploy-questions.mjs";
import { isAlive, PATIENT, ROOT, runHost } from "./support.mjs";

afterEach(closeAll);

const sh = (script: string, options = {}) =>
  TuiSession.launch({ command: "sh", args: ["-c", script], cols: 40, rows: 3, ...options });

test("a long wizard is completed without a wait", async () => {
  const session = await TuiSession.launch({
    command: "node",
    args: [join(ROOT, "examples/apps/ink/deploy.mjs")],
  });
  for (const { keys, specialKey, shows } of INPUTS) {
    const result = await (keys ? session.sendKeys(keys) : session.sendSpecialKey(specialKey));
    expect(result.screen.lines.join("\n")).toContain(shows);
    expect(result.lines).toEqual(result.screen.lines);
  }
});

test("the key table is what the core sends", async () => {
  const session = await sh("stty raw -echo; printf ready; exec od -An -v -tx1 -w1", { rows: 200 });
  for (const key of SPECIAL_KEY_VALUES) await session.sendSpecialKey(key);
  const sent = session
    .readScreen()
    .lines.join("")
    .replace(/ready|\s/g, "");
  expect(SPECIAL_KEY_VALUES).toHaveLength(35);
  expect(sent).toBe(Buffer.from(Object.values(KEY_MAP).join("")).toString("hex"));
  expect(resolveKey("f5")).toBe("\x1b[15~");
  expect(() => resolveKey("toString")).toThrow("Unknown special key");
});

test("screens, info and close have AgentCore's shapes", async () => {
  const session = await sh("seq 3; echo $WORD; exec cat", { env: { WORD: "hi" }, cwd: "/" });
  const size = { dimensions: { cols: 40, rows: 3 }, bufferType: "normal" };
  const screen = { lines: ["3", "hi", ""], cursor: { x: 0, y: 2 }, ...size };
  expect(await session.waitFor(/(?<=h)I/i)).toEqual(screen);
  expect(session.readScreen({ includeScrollback: true, numbered: true }).lines).toEqual([
    "1 | 1",
    "2 | 2",
    "3 | 3",
    "4 | hi",
    "5 | ",
  ]);
  const { sessionId } = session;
  expect(session.info).toMatchObject({ sessionId, command: "sh", cwd: "/", alive: true, ...size });
  expect(await session.close()).toEqual({ exitCode: 0, signal: "SIGTERM", finalScreen: screen });
  expect([session.alive, session.readScreen(), (await session.close()).signal]).toEqual([
    false,
    screen,
    "SIGTERM",
  ]);
});

test("every screen keeps the spaces that the program wrote, and no others", async () => {
  const session = await sh(String.raw`printf 'old \na  \t\ncut  \033[D\033[K\nName: '; exec cat`);
  const lines = ["a  ", "cut ", "Name: "];
  expect(session.readScreen({ includeScrollback: true }).lines).toEqual(["old ", ...lines]);
  expect((await session.waitFor(lines.join("\n"))).lines).toEqual(lines);
  await expect(session.waitFor("never", 1)).rejects.toMatchObject({ screen: { lines } });
  expect(session.terminal.screen().lines).toEqual(["a", "cut", "Name:"]);
  expect((await session.sendKeys("x ")).lines[2]).toBe("Name: x ");
  expect((await session.close()).finalScreen.lines[2]).toBe("Name: x ");
  await expect(sh("echo 'no  '; exit 2")).rejects.toMatchObject({ screen: { lines: ["no  ", "", ""] } });
});

test("the cursor passes a full row, and the alternate screen has no history", async () => {
  const session = await sh(String.raw`seq 9; printf '\033[?1049h\033[H%040d' 0; exec cat`);
  await session.waitFor("0".repeat(40));
  expect(session.readScreen({ includeScrollback: true })).toMatchObject({
    lines: ["0".repeat(40), "", ""],
    cursor: { x: 40, y: 0 },
    bufferType: "alternate",
  });
});

test("close reports the program's own exit code, and its screen can still be waited on", async () => {
  const script = "trap 'exit 5' TERM; echo hi; read line";
  const session = await sh(script, { cwd: "." });
  expect(session.info.cwd).toBe(".");
  expect(await session.close()).toMatchObject({ exitCode: 5, signal: null });
  expect((await session.waitFor(/^hi/)).lines[0]).toBe("hi");
  await expect(session.waitFor("never")).rejects.toThrow(`is not alive: sh -c ${script} (exitCode: 5)`);
});

test("an explicit waitMs outlasts a pause that settling would not", async () => {
  const session = await sh("printf %s '>'; read line; sleep 0.4; echo late; exec cat");
  expect(await session.sendSpecialKey("enter", 2000)).toMatchObject({
    settled: true,
    lines: [">", "late", ""],
  });
});

test("a failed launch has the exit code and the screen", async () => {
  const error = await sh("echo boom; exit 3").catch((thrown) => thrown);
  expect(error).toBeInstanceOf(LaunchError);
  expect(error).toMatchObject({ command: "sh", exitCode: 3, screen: { lines: ["boom", "", ""] } });
  expect(error.message.split("\n")).toEqual([
    "Failed to launch: sh -c echo boom; exit 3",
    `  cwd: ${process.cwd()}`,
    "  exitCode: 3",
    "Screen (1 non-empty lines):",
    "boom",
  ]);
  await expect(sh("kill -KILL $$")).rejects.toThrow("signal: SIGKILL");
});

test.for([
  [{ command: "no-such-program" }, 'cannot start "no-such-program"'],
  [{ command: "/etc/passwd" }, 'cannot start "/etc/passwd"'],
  [{ command: "sh", cwd: "/no-such-directory" }, "as the working directory"],
])("a program that cannot start has the exit code 1: %j", async ([options, cause]) => {
  const error = await TuiSession.launch({ ...options, rows: 2 }).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(LaunchError);
  expect(error).toMatchObject({ exitCode: 1, args: [], screen: { lines: ["", ""] } });
  expect(error.message).toContain(cause);
});

test("a wait fails at its timeout, at an exit, and on a dead session", async () => {
  const session = await sh("echo hi; read line");
  const error = await session.waitFor("never", 1).catch((thrown) => thrown);
  expect(error).toMatchObject({ pattern: "never", screen: { lines: ["hi", "", ""] } });
  expect(error.message).toMatch(
    /^Timed out after \d+ms waiting for "never"\nScreen \(1 non-empty lines\):\nhi$/,
  );
  await expect(session.waitFor(/nev.r/i, 1)).rejects.toThrow("waiting for /nev.r/i\n");
  const waiting = expect(session.waitFor("never", 10 * PATIENT)).rejects.toBeInstanceOf(WaitForTimeoutError);
  await Promise.all([waiting, session.sendSpecialKey("enter")]);
  expect((await session.waitFor("hi")).lines[0]).toBe("hi");
  for (const dead of [() => session.waitFor("never"), () => session.sendKeys("a")]) {
    await expect(dead()).rejects.toThrow(`Session ${session.sessionId} is not alive`);
  }
});

test("a screenshot takes the options, and its title stays text", async () => {
  const session = await sh("echo hi; exec cat");
  const svg = session.screenshot({
    theme: LIGHT_THEME,
    title: "<b>&\x01",
    fontFamily: '"Mono"',
    borderRadius: 3,
  });
  expect(svg).toMatch(/font-family="&#34;Mono&#34;.*rx="3" fill="#ffffff".*<circle.*>&lt;b&gt;&amp;<.*>hi</s);
  const bare = {
    showWindowChrome: false,
    padding: 0,
    fontSize: 33.2,
    theme: { ...LIGHT_THEME, background: "#135" },
  };
  expect(session.screenshot(bare)).toMatch(/^<svg [^>]*width="840" height="160".*#113355/s);
  expect(session.screenshot({ showCursor: false }).length).toBeLessThan(session.screenshot().length);
});

test("closeAll ends every session, and availability is reported", async () => {
  const pids = (await Promise.all([sh("echo 1; cat"), sh("echo 2; cat")])).map((session) => session.info.pid);
  await closeAll();
  expect([pids.filter(isAlive), isAvailable, unavailableReason]).toEqual([[], true, ""]);
  const script = 'const h = require("tuiharness/agentcore"); console.log(h.isAvailable, h.unavailableReason)';
  expect(await runHost(script, { TUIHARNESS_LIBRARY: "/missing.so", TUIHARNESS_TRANSPORT: "" })).toMatch(
    /^false cannot load \/missing.so/,
  );
});
