import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { animate, audit, call, ExpectationError, replay } from "tuiharness";
import { expect } from "tuiharness/vitest";
import { need, test } from "./support.mjs";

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
  expect((await term.screenshot({ path })).data.equals(readFileSync(path))).toBe(true);
  expect((await replay(cast)).screen.text).toBe("ready *******");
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

test("a trace works in Chromium, offline, and text in it stays text", async ({ start, dir, skip }) => {
  const executablePath = need("chromium", skip);
  const hostile = `</template><img src=x onerror="document.title=1">{{note}}<!--pictures-->`;
  const { group } = await call<{ group: number }>("open_group", { name: hostile });
  const term = await start(["cat"], { group });
  await term.type(hostile);
  await expect(term.waitFor(`<script>${hostile}`, { timeout: 0 })).rejects.toThrow();
  await term.press("Enter");
  const { trace } = await call<{ trace: string }>("report", { group, trace_dir: dir });

  // No name resolves, so the browser's own services cannot reach the network either.
  await using browser = await chromium.launch({
    executablePath,
    args: ["--host-resolver-rules=MAP * ~NOTFOUND"],
  });
  const page = await browser.newPage();
  const [requests, problems] = [[], []];
  page.on("request", (request) => requests.push(request.url()));
  page.on("pageerror", (error) => problems.push(error));
  await page.goto(pathToFileURL(trace).href);
  const shown = async () => {
    const parts = ["[aria-selected=true] .number", "#before", "#after"];
    return Promise.all(parts.map(async (part) => (await page.textContent(part)).trim()));
  };

  expect(await shown()).toEqual(["3", hostile, hostile]);
  expect(await page.textContent("#failure")).toContain('waiting for "<script></template><img');
  await page.keyboard.press("ArrowUp");
  expect(await shown()).toEqual(["2", "", hostile]);
  await page.keyboard.press("End");
  await page.keyboard.press("ArrowRight");
  expect(await shown()).toEqual(["4", hostile, `${hostile}\n${hostile}`]);
  expect([await page.title(), await page.locator("img").count(), requests.length, problems]).toEqual([
    hostile,
    0,
    1,
    [],
  ]);
});

test("an audit, and a restored terminal", async ({ tui }) => {
  const hidesCursor = ["printf", "\\033[?25l"];
  const { checks } = await audit(hidesCursor, { checks: ["exit"] });
  expect(checks).toMatchObject([{ name: "exit", status: "fail" }]);
  await expect(await tui.spawn(hidesCursor)).not.toBeRestored();
  await expect(await tui.spawn("true")).toBeRestored();
});
