// A real Chromium for the viewer's tests.

import axe from "axe-core";
import { type Browser, type BrowserContextOptions, chromium, type Page } from "playwright-core";
import { afterAll, expect } from "vitest";
import { test as base, need, PATIENT } from "../../bindings/node/test/support.mjs";

/** This would add an element, or end the page's script, if any part of the page took it for markup. */
export const MARKUP = `</script><img src=x onerror="document.title=1">`;
export const PHONE = { width: 360, height: 640 };

let launching: Promise<Browser> | undefined;
afterAll(async () => (await launching)?.close());

interface Fixtures {
  /** Opens a page. The test fails if that throws, breaks its content policy or loads anything else. */
  open(url: string, options?: BrowserContextOptions): Promise<Page>;
}

export const test = base.extend<Fixtures>({
  open: async ({ skip }, use) => {
    // No name resolves, so the browser's own services cannot reach the network.
    const args = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--disable-gpu"];
    launching ??= chromium.launch({ executablePath: need("chromium", skip), args });
    const browser = await launching;
    const problems: unknown[] = [];
    await use(async (url, options) => {
      const page = await browser.newPage({ permissions: ["clipboard-read", "clipboard-write"], ...options });
      page.setDefaultTimeout(PATIENT);
      page.on("pageerror", (error) => problems.push(error));
      page.on(
        "console",
        (message) => /Content Security/.test(message.text()) && problems.push(message.text()),
      );
      page.on("request", (request) => request.url() !== url.split("#")[0] && problems.push(request.url()));
      await page.goto(url);
      return page;
    });
    await Promise.all(browser.contexts().map((context) => context.close()));
    expect(problems).toEqual([]);
  },
});

/** Returns the text of each screen on the page. */
export function screens(page: Page): Promise<string[]> {
  return page.$$eval(".pane", (panes) =>
    panes.map((pane) =>
      [...pane.querySelectorAll(".row")]
        .map((row) => row.textContent)
        .join("\n")
        .trimEnd(),
    ),
  );
}

/** Returns the middle of a cell of the first screen, in the page's pixels. */
export async function cellCentre(page: Page, row: number, col: number): Promise<[number, number]> {
  const box = await page.locator(".row").nth(row).boundingBox();
  const cellWidth = box.height / 2;
  return [box.x + (col + 0.5) * cellWidth, box.y + cellWidth];
}

/** Checks the page with axe: in light at its own size, and in dark at a phone's, where it must not overflow. */
export async function expectAccessible(page: Page): Promise<void> {
  await page.evaluate(axe.source);
  const usual = page.viewportSize();
  for (const [colorScheme, size] of [
    ["dark", PHONE],
    ["light", usual],
  ] as const) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize(size);
    // The colours inside a screen are the program's own.
    const { violations } = await page.evaluate<axe.AxeResults>(`axe.run({ exclude: [".grid"] })`);
    expect(violations.map(({ id, nodes }) => [id, nodes.map((node) => node.html)])).toEqual([]);
    expect(await page.locator("[hidden]:visible").count()).toBe(0);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(size.width);
  }
}
