// The page of a trace, in Chromium.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Page } from "playwright-core";
import { call, launchAgent, type SpawnOptions, spawn, type Terminal } from "tuiharness";
import { expect } from "tuiharness/vitest";
import { test as base, cellCentre, expectAccessible, MARKUP, screens } from "./browser.mjs";

interface Traced {
  group: number;
  /** Spawns a program that draws `output` and then echoes its input. */
  draw(output: string, options?: SpawnOptions): Promise<Terminal>;
  /** Writes the trace, and returns its address. */
  report(failure?: string): Promise<string>;
}

const test = base.extend<{ traced: Traced }>({
  traced: async ({ dir }, use) => {
    const { group } = await call<{ group: number }>("open_group", { name: MARKUP });
    await use({
      group,
      draw: (output, options) =>
        spawn(["sh", "-c", 'printf %s "$0"; exec cat', output], { group, ...options }),
      async report(failure) {
        const { trace } = await call<{ trace: string }>("report", { group, trace_dir: dir, failure });
        return pathToFileURL(trace).href;
      },
    });
    await call("close_all", { group });
  },
});

/** Returns the row, the column and the width of each mark of a kind. */
function marks(page: Page, kind: string): Promise<number[][]> {
  return page.$$eval(`.mark.${kind}`, (boxes: HTMLElement[]) =>
    boxes.map(({ offsetTop, offsetLeft, offsetWidth, offsetHeight }) =>
      [offsetTop / 2, offsetLeft, offsetWidth].map((pixels) => pixels / (offsetHeight / 2)),
    ),
  );
}

test("it opens at the test's own failure, and keys reach every step", async ({ traced, open }) => {
  const term = await traced.draw("", { name: "client" });
  await term.type(MARKUP);
  await expect(term.waitFor("never", { timeout: 0 })).rejects.toThrow();
  const server = await spawn(["sh", "-c", "seq 30; exit 3"], { group: traced.group });
  await server.waitForExit();
  const page = await open(await traced.report(`AssertionError: ${MARKUP}`));

  expect(await page.title()).toBe(MARKUP);
  expect(await page.textContent("#outcome .failure")).toBe(`AssertionError: ${MARKUP}`);
  expect(await page.locator("figcaption").allTextContents()).toEqual([
    expect.stringMatching(/client.*was still running/),
    expect.stringMatching(/sh.*exited with code 3/),
  ]);
  expect(await page.locator(".scrollback").last().textContent()).toMatch(/^1\n2\n/);
  await expectAccessible(page);

  for (const key of ["Home", "ArrowDown", "v"]) await page.keyboard.press(key);
  await page.reload();
  expect(await screens(page)).toEqual(["", MARKUP]);
  expect(await page.textContent("#source [aria-current]")).toBe("  await term.type(MARKUP);");
  await page.keyboard.press("ArrowDown");
  expect(await page.textContent("#outcome")).toMatch(/the test went on.*waiting for "never"/);
  expect(await page.locator("img").count()).toBe(0);

  await page.keyboard.press("/");
  await page.keyboard.type("29");
  await page.keyboard.press("Enter");
  expect(await page.textContent("#heading")).toMatch(/^[45]\. /);
  expect(await marks(page, "found")).toEqual([[21, 0, 2]]);
});

test("it marks what was matched, and the cells in which a snapshot differs", async ({
  traced,
  dir,
  open,
}) => {
  const term = await traced.draw("\x1b[?1000h日本 total: 42\n", { cols: 30, rows: 4 });
  await term.waitFor("42");
  await term
    .getByText("total")
    .hover({ timeout: 0 })
    .catch(() => {});
  const path = join(dir, "screen.txt");
  writeFileSync(path, "tuiharness snapshot 1, 30x4\n|日語 total: 43\n");
  const error = await call("snapshot", { session: term.session, path, timeout_ms: 0 }).catch(
    (thrown) => thrown,
  );
  const page = await open(await traced.report(error.message));

  expect(await screens(page)).toEqual(["日語 total: 43", "日本 total: 42"]);
  expect(await marks(page, "expected")).toEqual([
    [0, 2, 2],
    [0, 13, 1],
  ]);
  expect(await marks(page, "actual")).toEqual(await marks(page, "expected"));
  await page.keyboard.press("ArrowUp");
  expect(await marks(page, "match")).toEqual([[0, 5, 5]]);
  await page.keyboard.press("ArrowUp");
  expect(await marks(page, "match")).toEqual([[0, 12, 2]]);
});

test("a drag copies whole lines, and a cell gives its style and a locator", async ({ traced, open }) => {
  const wrapped = "0123456789".repeat(4);
  const output = `a\x1b[1;31mred\x1b[0m é日─│ z\n\n${wrapped}\nred\n❯ ◉ Keep files\n  ◯ Keep\x1b[?25l`;
  const term = await traced.draw(output, { cols: 30, rows: 9 });
  await term.waitFor("◯ Keep");
  const page = await open(await traced.report());

  const [left, top] = await cellCentre(page, 0, 0);
  await page.mouse.move(left - 3, top);
  await page.mouse.down();
  await page.mouse.move(...(await cellCentre(page, 4, 25)));
  await page.mouse.up();
  expect(await page.evaluate(() => String(getSelection()))).toMatch(/^ared é日─│ z\n\n0123/);
  await page.keyboard.press("ControlOrMeta+c");
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(`ared é日─│ z\n\n${wrapped}\nred`);

  const locatorsAt = async (row: number, col: number) => {
    await page.mouse.move(...(await cellCentre(page, row, col)));
    const codes = await page.locator(".locators button").allTextContents();
    for (const code of codes) {
      const match = await new Function("term", `return term.${code}.match()`)(term);
      expect([match.row, match.col <= col && col < match.end.col]).toEqual([row, true]);
    }
    return codes;
  };
  expect(await locatorsAt(0, 2)).toEqual(['getByText("red").nth(0)']);
  expect(await page.textContent("#inspector")).toContain("row 0, col 2: bold fg=red");
  expect(await locatorsAt(6, 5)).toContainEqual(expect.stringMatching(/^getByRole.*"Keep" }\).nth\(1\)$/));

  await page.focus(".scroller");
  for (const key of ["PageUp", "Home", "ArrowRight"]) await page.keyboard.press(key);
  expect(await page.textContent("#inspector")).toContain("row 0, col 1: bold fg=red");
});

test.for([1, 1.25, 2])(
  "lines are unbroken at a pixel ratio of %d",
  async (deviceScaleFactor, { traced, open }) => {
    const term = await traced.draw("─".repeat(20), { cols: 200, rows: 60 });
    await term.waitFor("─".repeat(20));
    const page = await open(await traced.report(), { deviceScaleFactor });
    const fontSize = () => page.$eval(".grid", (grid) => Number.parseFloat(getComputedStyle(grid).fontSize));
    const fitted = await fontSize();
    expect(fitted).toBeGreaterThanOrEqual(10);
    await page.keyboard.press("-");
    expect(await fontSize()).toBeLessThan(fitted);

    const { shownWidth, width, solid } = await page.$eval(".row canvas", (canvas: HTMLCanvasElement) => {
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      const opaque = data.filter((value, index) => index % 4 === 3 && value === 255);
      return { shownWidth: canvas.getBoundingClientRect().width, width: canvas.width, solid: opaque.length };
    });
    expect(shownWidth * deviceScaleFactor).toBeCloseTo(width, 0);
    expect(solid).toBe(width);
  },
);

test("an agent's turns are a conversation", async ({ traced, open }) => {
  const agent = await launchAgent("repl", {
    command: "python3",
    args: ["-q"],
    prompt: ">>> $",
    group: traced.group,
    env: { PYTHON_BASIC_REPL: "1" },
  });
  await agent.ask(`print('${MARKUP}')`);
  await agent.ask("input('Name? ')");
  const page = await open(await traced.report("it has not ended"));
  expect(await page.locator(".message p").nth(1).textContent()).toBe(MARKUP);
  expect(await page.textContent(".question")).toContain("Name?");
  await page.keyboard.press("Home");
  await page.keyboard.press("ArrowDown");
  expect(await page.locator(".message[aria-current] p").allTextContents()).toEqual([
    `print('${MARKUP}')`,
    MARKUP,
  ]);
  expect(await page.locator(".question").count()).toBe(0);
});
