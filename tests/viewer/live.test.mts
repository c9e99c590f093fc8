// The live view, in Chromium.

import { readdirSync } from "node:fs";
import { join } from "node:path";
import type { Page, WebSocketRoute } from "playwright-core";
import { expect } from "vitest";
import { overStdio } from "../../bindings/node/test/peers/mcp.mjs";
import { cellCentre, expectAccessible, MARKUP, screens } from "./browser.mjs";
import { test } from "./view.mjs";

function screenOf(page: Page) {
  return expect.poll(async () => (await screens(page))[0]);
}

function textOf(page: Page, selector: string) {
  return expect.poll(() => page.textContent(selector));
}

/** Presses Tab until a button has the focus, and then Enter. */
async function pressButton(page: Page, label: string) {
  await page.getByRole("button", { name: label, exact: true }).first().waitFor();
  while ((await page.evaluate(() => document.activeElement.textContent)) !== label) {
    await page.keyboard.press("Tab");
  }
  await page.keyboard.press("Enter");
}

test("by keyboard alone, a person starts a program, types, resizes and closes it", async ({
  view,
  open,
  dir,
}) => {
  const page = await open((await view()).url);
  await page.waitForSelector("#empty");
  expect(page.url()).not.toContain("secret");
  await pressButton(page, "Start a program");
  await page.keyboard.type("no-such-program\n");
  await textOf(page, "#start .alert").toContain("no-such-program");
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.type(`sh -c 'echo "$0" in $PWD; exec sh' "two words"\n`);
  await screenOf(page).toBe(`two words in ${dir}\n$`);

  await page.waitForSelector("#key-bar");
  await page.keyboard.type("echo mistake");
  await page.keyboard.press("Control+u");
  await page.keyboard.type(`clear; echo '${MARKUP}' `);
  await page.keyboard.insertText("日本");
  await page.keyboard.press("Enter");
  await screenOf(page).toBe(`${MARKUP} 日本\n$`);
  await expectAccessible(page);

  await page.keyboard.press("Control+]");
  await pressButton(page, "Resize");
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.type("50\n");
  await textOf(page, "figcaption").toContain("50×24");
  await page.reload();
  await screenOf(page).toContain("日");
  await pressButton(page, "Take control");
  await page.keyboard.type("seq 30; stty size; exit 3\n");
  await screenOf(page).toContain("24 50");
  await textOf(page, "#state").toBe("exit 3");
  await pressButton(page, "Scrollback");
  await textOf(page, ".scrollback").toContain("\n1\n2\n");

  await pressButton(page, "Restart");
  await screenOf(page).toMatch(/^two words/);
  await pressButton(page, "Close");
  await pressButton(page, "Close the session");
  await page.waitForSelector("#empty");
  expect(await page.locator("img").count()).toBe(0);
});

test("the mouse and the keys reach a program only from a person in control", async ({ cli, view, open }) => {
  const modes = "\\033[?1002;1006;2004;1h";
  await cli(
    "create",
    "--cols",
    "100",
    "--name",
    "first",
    "--",
    "sh",
    "-c",
    `stty raw -echo; printf '${modes}>'; cat -v`,
  );
  await cli("create", "cat");
  const page = await open((await view("-s", "first")).url);
  await screenOf(page).toBe(">");
  await page.mouse.click(...(await cellCentre(page, 0, 0)));
  await page.keyboard.press("x");
  expect(await page.textContent("#inspector")).toContain("row 0, col 0");

  await page.click("#control");
  await page.mouse.move(...(await cellCentre(page, 2, 4)));
  await page.mouse.down();
  await page.mouse.move(...(await cellCentre(page, 3, 6)));
  await page.mouse.up();
  await page.mouse.wheel(0, 100);
  const mouse = ">^[[<0;5;3M^[[<32;7;4M^[[<0;7;4m^[[<65;7;4M";
  await screenOf(page).toBe(mouse);
  for (const key of ["ArrowUp", "Shift+Tab", "Alt+b", "+", "Space", "Escape"]) await page.keyboard.press(key);
  await page.evaluate(() => navigator.clipboard.writeText("pasted"));
  await page.keyboard.press("Shift+Insert");
  await page.getByRole("button", { name: "Ctrl+C" }).click();
  await screenOf(page).toBe(`${mouse}^[OA^[[Z^[b+ ^[^[[200~pasted^[[201~^C`);

  await page.click(".session:not([aria-current=true])");
  await screenOf(page).toBe("");
  expect(await page.textContent("#control")).toBe("Take control");
});

test("a screen that is higher than the window follows its cursor", async ({ cli, view, open }) => {
  await cli("create", "--rows", "100", "sh");
  const page = await open((await view()).url);
  await screenOf(page).toBe("$");
  await cli("submit", "seq 90");
  await screenOf(page).toMatch(/90\n\$$/);
  const cursor = await page.locator(".cursor").boundingBox();
  const visible = await page.locator(".scroller").boundingBox();
  expect(cursor.y + cursor.height).toBeLessThan(visible.y + visible.height);
});

test("a thread takes prompts and answers, and hides secrets", async ({ cli, view, open }) => {
  await cli("thread", "open", "--id", "py", "--prompt", ">>> $", "--", "python3", "-q");
  await cli("submit", "-s", "py", "--secret", "'hunter2'");
  const page = await open((await view()).url);
  await page.fill("#prompt", `print(repr(_), input('Name? '))`);
  await page.keyboard.press("Enter");
  await textOf(page, ".question").toContain("Name?");
  await expectAccessible(page);
  await page.fill(".question input", MARKUP);
  await page.keyboard.press("Enter");
  await textOf(page, ".message:last-child").toContain(`********* ${MARKUP}`);
  expect(await page.textContent(".columns")).not.toContain("hunter2");
  expect(await page.locator(".question, img").count()).toBe(0);
});

test("a question takes several options and a text", async ({ cli, view, open }) => {
  await cli("agent", "launch", "asker", "--config", join(import.meta.dirname, "../questions/e2e.toml"));
  await cli("agent", "ask", "go");
  const page = await open((await view()).url);
  await page.getByLabel("Kale").check();
  await page.getByLabel("Egg").check();
  await page.getByLabel("An answer of your own").fill("Corn");
  await expectAccessible(page);
  await page.getByRole("button", { name: "Answer" }).click();
  await textOf(page, ".message:last-child").toContain("Chosen: Egg Kale; text: Corn");
});

test("an MCP server's sessions are shown while it runs, unless it is private", async ({
  view,
  open,
  env,
  dir,
}) => {
  const [shared, hidden] = await Promise.all([overStdio([], { env }), overStdio(["--private"], { env })]);
  try {
    await hidden.call("tui_launch", { command: "sh" });
    const { sessionId } = await shared.call("tui_launch", { command: "cat" });
    const page = await open((await view()).url);
    await shared.call("tui_send_keys", { sessionId, keys: "from the agent" });
    await screenOf(page).toBe("from the agent");
    expect(await page.locator("#hosts h3").allTextContents()).toEqual([
      "Daemon",
      `MCP server, pid ${shared.transport.pid}`,
    ]);
    process.kill(shared.transport.pid, "SIGKILL");
    await page.waitForSelector("#empty");
    await expect.poll(() => readdirSync(join(dir, "mcp"))).toEqual([]);
  } finally {
    await Promise.all([shared.close(), hidden.close()]);
  }
});

test("a lost connection is shown and mended", async ({ cli, view, open }) => {
  await cli("create", "cat");
  const first = await view();
  const page = await open(first.url);
  let isDown = false;
  let latest: WebSocketRoute;
  await page.routeWebSocket(/socket/, (route) => {
    latest = route;
    if (isDown) route.close();
    else route.connectToServer();
  });
  await page.reload();
  await screenOf(page).toBe("");

  isDown = true;
  await latest.close();
  await textOf(page, "#outage").toContain("is lost");
  await page.click("#control");
  await page.keyboard.press("x");
  await textOf(page, "#refusal").toContain("may not have arrived");
  await cli("type", "meanwhile");
  isDown = false;
  await screenOf(page).toBe("meanwhile");
  expect(await page.textContent("#status")).toBe("Live");

  await cli("daemon", "stop");
  await textOf(page, "#outage").toContain("not running");
  await cli("daemon", "start");
  await textOf(page, "#status").toBe("Live");
  await page.waitForSelector("#session:not(.stale) #restart");
  await screenOf(page).toBe("meanwhile");

  await first.stop();
  const second = await view("--port", new URL(first.url).port);
  await textOf(page, "#status").toBe("Locked");
  await page.goto(second.url);
  await textOf(page, "#status").toBe("Live");
});
