import { readFileSync } from "node:fs";
import { join } from "node:path";
import { animate, audit, ExpectationError, explore, replay } from "tuiharness";
import { expect, test as testWithTui } from "tuiharness/vitest";
import { test } from "./support.mjs";

test("locators are lazy and strict", async ({ echoing }) => {
  const term = await echoing("\\033[?1003;1006h");
  const word = term.getByText(/o.e/);
  expect(word.count()).toBe(0);
  await term.type("one one ");
  expect(word.all().map((match) => match.col)).toEqual([6, 10]);
  expect((await word.filter({ region: { col: 8 } }).match()).col).toBe((await word.last().match()).col);
  await expect(word.click()).rejects.toThrow(ExpectationError);
  await word.first().hover();
  await word.nth(1).click({ button: "right" });
  await expect(term).toShow("^[[<35;8;1M^[[<2;12;1M");
  await expect(word).toBeShown();
  await expect(word).not.toHaveCount(1);
  await expect(expect(word).not.toBeShown({ timeout: 0 })).rejects.toThrow("not to be shown");
  await expect(expect(word).toShow("never")).rejects.toThrow("toShow takes a Terminal");
  await expect(expect("text").toShow("text")).rejects.toThrow("takes a Terminal or a Locator");
});

test("pictures and recordings", async ({ echoing, dir }) => {
  const term = await echoing();
  const [cast, path] = [join(dir, "run.cast"), join(dir, "a.png")];
  await term.startRecording(cast, { input: true });
  await term.mark("before");
  await term.type("hunter2", { secret: true });
  await term.stopRecording();
  expect((await term.screenshot()).text).toBe("ready hunter2\n");
  expect((await term.screenshot({ path, bundledFonts: true })).data.equals(readFileSync(path))).toBe(true);
  expect((await replay(cast)).screen.text).toBe("ready *******");
  const drawn = await replay(cast, { screenshot: { format: "png", bundledFonts: true } });
  expect(drawn.screenshot?.format).toBe("png");
  expect(await animate(cast, `${cast}.svg`, { speed: 1e6, maxIdle: 700 })).toMatchObject({
    frames: 1,
    durationMs: 700,
  });
  expect(await replay(cast, { marker: "before", screenshot: { format: "svg" } })).toMatchObject({
    screen: { text: "ready" },
    markers: [{ label: "before" }],
    screenshot: { text: expect.stringContaining(">ready</text>") },
  });
});

test.runIf(process.platform === "linux")("an exploration", async () => {
  const program = ["sh", "-c", "echo Well?; read line; exit 3"];
  const { failure } = await explore(program, { seed: 1, exitCodes: [0] });
  expect(failure).toMatchObject({ kind: "crash", steps: [{ keys: ["Enter"] }] });
});

testWithTui("an audit, and a restored terminal", async ({ tui }) => {
  const hidesCursor = ["printf", "\\033[?25l"];
  const { checks } = await audit(hidesCursor, { checks: ["exit"] });
  expect(checks).toMatchObject([{ name: "exit", status: "fail" }]);
  await expect(await tui.spawn(hidesCursor)).not.toBeRestored();
  await expect(await tui.spawn("true")).toBeRestored();
});
