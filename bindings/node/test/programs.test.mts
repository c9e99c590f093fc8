import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { MENU, ROOT, test } from "./support.mjs";

test("edit and save in vim", async ({ start, dir }) => {
  const term = await start(["vim", "--clean", "note.txt"]);
  await term.type("ihello wörld");
  await term.press("Escape");
  await term.type(":w\r");
  await term.waitFor("written");
  await term.press("Z", "Z");
  expect(await term.waitForExit()).toEqual({ code: 0, signal: null });
  expect(readFileSync(join(dir, "note.txt"), "utf8")).toBe("hello wörld\n");
});

test("search in less", async ({ start, dir }) => {
  writeFileSync(join(dir, "log"), Array.from({ length: 500 }, (_, number) => `line ${number}\n`).join(""));
  const term = await start(["less", "log"]);
  await term.type("/line 321\r");
  await term.waitFor("line 343");
  expect(term.screen({ styles: true }).runs).toEqual([
    { row: 0, col: 0, width: 8, text: "line 321", reverse: true },
  ]);
});

test("commands in bash", async ({ start }) => {
  const term = await start(["bash", "--norc"]);
  await term.submit("echo $((6 * 7))");
  expect((await term.waitFor(/^\d+$/)).text).toBe("42");
  expect(await term.exec("echo one; echo two")).toMatchObject({
    output: "one\ntwo",
    exitCode: 0,
    finished: true,
  });
  expect((await term.exec("echo up; cat", { waitFor: /^up$/ })).finished).toBe(false);
  await term.press("Ctrl+D");
  await term.submit("exit 9");
  expect((await term.waitForExit()).code).toBe(9);
});

test("a curses menu", async ({ start }) => {
  const term = await start(MENU);
  await term.waitFor("> Espresso");
  await term.press("Down", "Down");
  expect(term.screen().text).toContain("> Green tea");
  await term.press("Enter");
  await term.submit("Ada");
  expect((await term.waitFor("One green tea for Ada.")).row).toBe(0);
});

test("a menu by its elements", async ({ start }) => {
  const term = await start(MENU);
  expect((await term.getByRole("option", { focused: true }).match()).text).toBe("Espresso");
  expect(term.detect().filter(({ role }) => role === "option")).toHaveLength(4);
  await term.choose("chocolate");
  await term.submit("Ada");
  await term.waitFor("One hot chocolate for Ada.");
});

test("a field and check boxes by their labels", async ({ start }) => {
  const term = await start(["node", join(ROOT, "examples/apps/prompts/inquirer.mjs"), "name", "toppings"]);
  expect((await term.fill("your name", "Ada")).verified).toBe("text");
  await term.press("Enter");
  await term.check("Onions");
  await term.getByText("Ham").uncheck();
  await term.press("Enter");
  await term.waitFor('answers: ["Ada",["Onions"]]');
});

test("a signal", async ({ start }) => {
  const term = await start(["sleep", "600"]);
  await term.press("Ctrl+C");
  expect(await term.waitForExit()).toEqual({ code: null, signal: "SIGINT" });
});

test("suspend and resume", async ({ start }) => {
  const term = await start(["vim", "--clean", "-n"]);
  expect((await term.press("Ctrl+Z")).reason).toBe("stopped");
  expect(term.screen().stopped).toBe(true);
  await term.signal("SIGCONT");
  await term.type(":q\r", { delay: 1 });
  expect((await term.waitForExit()).code).toBe(0);
});
