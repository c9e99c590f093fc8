// A person approves a real agent's call in the live view.

import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { expectAccessible } from "../../tests/viewer/browser.mjs";
import { test } from "../../tests/viewer/view.mjs";

test("an approval shows the whole call with its options", async ({ cli, view, open, dir }) => {
  const longerThanTheScreen = Array.from({ length: 60 }, (_, line) => `echo line ${line} >> made.txt`).join(
    "\n",
  );
  const script = join(dir, "script.json");
  writeFileSync(script, JSON.stringify({ "a file": [{ command: longerThanTheScreen }, "Made it."] }));
  const project = join(dir, "project");
  mkdirSync(project);
  const config = join(import.meta.dirname, "e2e.toml");
  await cli("agent", "launch", "claude", "--config", config, "--script", script, "--dir", project);

  const page = await open((await view()).url);
  await page.fill("#prompt", "Make a file");
  await page.keyboard.press("Enter");
  expect(await page.textContent(".question .tool pre")).toBe(longerThanTheScreen);
  expect(await page.locator(".answers button").allTextContents()).toContain("No");
  await expectAccessible(page);
  expect(existsSync(join(project, "made.txt"))).toBe(false);

  await page.getByRole("button", { name: "Yes", exact: true }).click();
  await page.locator(".message p", { hasText: "Made it." }).waitFor();
  expect(existsSync(join(project, "made.txt"))).toBe(true);
});
