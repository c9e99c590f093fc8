import { readFile } from "node:fs/promises";
import {
  call,
  InputError,
  LaunchError,
  SessionError,
  spawn,
  ValidationError,
  WaitTimeoutError,
} from "tuiharness";
import { expect, vi } from "vitest";
import { isAlive, test } from "./support.mjs";

test("await using closes, and closing again is harmless", async () => {
  const kept = await spawn("cat");
  {
    await using term = kept;
    expect(isAlive(term.pid)).toBe(true);
  }
  expect(isAlive(kept.pid)).toBe(false);
  expect((await kept.close()).signal).toBe("SIGHUP");
  expect(() => kept.screen()).toThrow(SessionError);
});

test("the environment is the one at the call", async () => {
  vi.stubEnv("LATE", "seen").stubEnv("REMOVED", "x");
  await using term = await spawn(["sh", "-c", 'echo "$LATE[$REMOVED]"'], { env: { REMOVED: undefined } });
  vi.unstubAllEnvs();
  await term.waitForExit();
  expect(term.screen().text).toBe("seen[]");
});

test("every kind of input goes out in order, even when none is awaited", async ({ echoing }) => {
  const term = await echoing("\\033[?1003;1004;1006h");
  await Promise.all([
    term.paste("a\n"),
    term.sendBytes(Uint8Array.of(255)),
    term.press(["x", "y"], "z", { settle: false }),
    term.focus(false),
    term.click(0, 1, { button: "right", modifiers: ["Shift"] }),
    term.mouseDown(0, 0),
    term.mouseUp(0, 0),
    term.mouseMove(1, 1),
    term.drag({ row: 0, col: 0 }, { row: 1, col: 2 }),
    term.wheel(0, 0, "up"),
  ]);
  expect(term.screen().lines.join("")).toBe(
    "ready a^MM-^?xyz^[[O^[[<6;2;1M^[[<6;2;1m^[[<0;1;1M^[[<0;1;1m^[[<35;2;2M^[[<0;1;1M^[[<32;3;2M^[[<0;3;2m^[[<64;1;1M",
  );
});

test("reading", async ({ echoing }) => {
  const term = await echoing("\\a");
  await term.resize({ cols: 30, rows: 2 });
  expect(term.screen({ numbered: true })).toMatchObject({
    text: "ready",
    numbered: ["0 | ready", "1 |"],
    cols: 30,
  });
  expect(term.select("cursor.col")).toBe(6);
  expect(term.details()).toMatchObject({ bells: 1, modes: { bracketedPaste: false } });
});

test.for([
  [/CAFÉ/i, "café"],
  [/é.t/s, "é\nt"],
  [/(?<=t)(?<vowel>o)\k<vowel>/, "oo"],
  [/\u{e9}\n/u, "é\n"],
  [/a\/b/g, "a/b"],
] as const)("the pattern %s keeps its JavaScript meaning", async ([pattern, found], { start }) => {
  const term = await start(["printf", "a/b café\\ntoo"]);
  expect((await term.waitFor(pattern)).text).toBe(found);
});

test("the other waits", async ({ echoing }) => {
  const term = await echoing();
  const since = await term.waitForRawMode();
  await term.type("1.5 s", { settle: false });
  expect((await term.waitForChange({ since })).text).toContain("1");
  await term.waitForStable({ quiet: 10, ignore: ["(", /\d/, { row: 1 }] });
  await term.waitForGone(/absent/);
  await expect(term.waitForChange({ ignore: { row: 0, height: 1 }, timeout: 10 })).rejects.toThrow(
    WaitTimeoutError,
  );
});

test("a timeout explains itself, and points at its caller", async ({ echoing }) => {
  const term = await echoing();
  const failing = async () => void (await term.waitFor("Saved", { timeout: 20 }));
  const error = await failing().catch((cause) => cause);
  expect(error).toMatchObject({ name: "WaitTimeoutError", code: "TIMEOUT", retryable: true });
  expect(error.message).toMatch(/after 20 ms waiting for "Saved"\n\nScreen.*\n0 \| ready/);
  expect(error.screen.text).toBe("ready");
  expect(error.stack).toContain("api.test.mts");
});

test("each category has its class", async ({ echoing }) => {
  const term = await echoing();
  await expect(term.press("a", "Escpae")).rejects.toThrow(InputError);
  await expect(term.type("a", { setle: false } as object)).rejects.toThrow(/did you mean "settle"/);
  await expect(term.waitFor("a", { timeout: Number.NaN })).rejects.toThrow(ValidationError);
  await expect(spawn("no-such-program")).rejects.toThrow(LaunchError);
  expect(term.screen().text).toBe("ready");
});

test("an error names the option", async ({ echoing }) => {
  const term = await echoing();
  await expect(term.waitFor("a", { timeout: -1 })).rejects.toThrow(/^timeout must be from 0 to a week/);
  await expect(term.type("a", { settleTimeout: "1" } as object)).rejects.toThrow(/^settleTimeout must be/);
  await expect(term.waitForStable({ quiet: -1 })).rejects.toThrow(/^quiet must be/);
  await expect(term.exec("a", { waitFor: 5 } as object)).rejects.toThrow(/^waitFor must be a string/);
  await expect(spawn("cat", { recordInput: true })).rejects.toThrow(/^recordInput goes only with record/);
  await expect(spawn("cat", { recordInptu: true } as object)).rejects.toThrow(
    'unknown field "recordInptu"; did you mean "recordInput"?',
  );
  await expect(spawn("cat", { env: { my_name: 1 } } as object)).rejects.toThrow(/^env\.my_name must be/);
  expect(() => term.screen({ timeout: 1 } as object)).toThrow('unknown field "timeout"');
  await expect(call("spawn", { command: "cat", timeout_ms: -1 })).rejects.toThrow(/^timeout_ms must be/);
});

test("an AbortSignal ends one call", async ({ echoing }) => {
  const term = await echoing();
  const controller = new AbortController();
  const aborted = term.waitFor("never", { signal: controller.signal });
  const other = term.waitFor("yes");
  controller.abort(new Error("enough"));
  await expect(aborted).rejects.toThrow("enough");
  await expect(term.type("no", { signal: controller.signal })).rejects.toThrow("enough");
  await term.type("yes");
  expect((await other).screen.text).toBe("ready yes");
});

test("waits hold neither the event loop nor libuv's pool", async ({ echoing }) => {
  const term = await echoing();
  const waits = Array.from({ length: 64 }, () => term.waitFor("read done"));
  await readFile(new URL(import.meta.url));
  await term.type("read done");
  expect(await Promise.all(waits)).toHaveLength(64);
});
