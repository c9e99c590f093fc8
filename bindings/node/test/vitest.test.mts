// tuiharness/vitest, as a user's suite meets it.

import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect } from "vitest";
import { isAlive, ROOT, test } from "./support.mjs";

function runSuite(dir: string, source: string, args: string[] = [], ci?: string): string {
  if (!existsSync(join(dir, "node_modules"))) {
    mkdirSync(join(dir, "node_modules"));
    symlinkSync(ROOT, join(dir, "node_modules/tuiharness"));
    const settings = { provide: { tui: { cols: 33, timeout: 30_000 } }, testTimeout: 60_000 };
    writeFileSync(join(dir, "vitest.config.mjs"), `export default { test: ${JSON.stringify(settings)} }`);
  }
  writeFileSync(join(dir, "suite.test.mjs"), `import { expect, test } from "tuiharness/vitest";\n${source}`);
  const env = { PATH: process.env.PATH, NO_COLOR: "1", CI: ci };
  const vitest = join(ROOT, "node_modules/vitest/vitest.mjs");
  const { stdout, stderr } = spawnSync(process.execPath, [vitest, "run", ...args], {
    cwd: dir,
    env,
    encoding: "utf8",
  });
  return stdout + stderr;
}

test("a failure shows each last screen and a trace", ({ dir }) => {
  const said = runSuite(
    dir,
    `test("fails", async ({ tui }) => {
    const closed = await tui.spawn(["sh", "-c", "echo closed $((1 + 1)); cat"]);
    await closed.waitFor("closed 2");
    await closed.close();
    const term = await tui.spawn(["sh", "-c", "echo pid $$; cat"]);
    await term.waitFor("pid");
    await expect(term).toShow("Saved", { timeout: 10 });
  })`,
  );
  expect(said).toContain('expected "Saved" to be shown\nAfter 10 ms: no match\n\nScreen (33x24');
  expect(said).toContain("0 | closed 2");
  expect(said).toContain("suite.test.mjs:8");
  expect(isAlive(Number(/0 \| pid (\d+)/.exec(said)[1]))).toBe(false);
  expect(readFileSync(/Trace: (.*)/.exec(said)[1], "utf8")).toContain("closed 2");
  const text = readFileSync(/As text: (.*)/.exec(said)[1], "utf8");
  expect(text).toMatch(/wait for "closed 2" -> ok.*\(suite.test.mjs:4\)/);
  expect(text).toMatch(/to be shown -> ASSERTION_FAILED.*the test's failure \(suite.test.mjs:8\)/);
});

test("a trace has the test's own failure, and not the error that it has caught", ({ dir }) => {
  const said = runSuite(
    dir,
    `test("fails", async ({ tui }) => {
    const term = await tui.spawn("cat");
    await term.waitFor("never", { timeout: 0 }).catch(() => {});
    await term.type("hunter2", { secret: true });
    expect({ total: 2 }).toEqual({ total: 3 });
  })`,
  );
  const text = readFileSync(/As text: (.*)/.exec(said)[1], "utf8");
  expect(text).toContain('-   "total": 3,\n+   "total": 2,');
  expect(text).toContain(">    6 |     expect({ total: 2 })");
  expect(text).toMatch(/TIMEOUT.*and the test went on \(suite.test.mjs:4\)/);
  expect(text).not.toContain("hunter2");
});

test("a failure in another fixture's teardown has its screen and trace", ({ dir }) => {
  const said = runSuite(
    dir,
    `const withApp = test.extend({ app: async ({ tui }, use) => {
    await use(await tui.spawn(["sh", "-c", "echo pid $$; cat"]));
    throw new Error("in teardown");
  } });
  withApp("passes", ({ app }) => app.waitFor("pid"))`,
  );
  expect(said).toMatch(/in teardown\n\nsh .*Screen/);
  expect(said).toContain("Trace: ");
  expect(isAlive(Number(/0 \| pid (\d+)/.exec(said)[1]))).toBe(false);
});

test("snapshots follow -u and CI", ({ dir }) => {
  const suite = (word: string) => `test("a word", async ({ tui }) => {
    const term = await tui.spawn(["echo", "${word}"]);
    await term.waitForExit();
    await expect(term).toMatchScreenSnapshot();
  })`;
  const stored = () => readFileSync(join(dir, "__snapshots__/suite.test.mjs/a-word.txt"), "utf8");
  expect(runSuite(dir, suite("one"), [], "true")).toContain("does not exist, and none is written under CI");
  expect(runSuite(dir, suite("one"))).toContain("1 passed");
  expect(runSuite(dir, suite("two"))).toContain("-  0 |one\n+  0 |two");
  expect(stored()).toContain("|one");
  expect(runSuite(dir, suite("two"), ["-u"])).toContain("1 passed");
  expect(stored()).toContain("|two");
});

test("tests with the same name have snapshots of their own", ({ dir }) => {
  const suite = `test.for(["one", "two"])("twin", async (word, { tui }) => {
    await expect(await tui.spawn(["echo", word])).toMatchScreenSnapshot();
  })`;
  expect(runSuite(dir, suite)).toContain("2 passed");
});

const SNAPSHOT = "tuiharness snapshot 1, 33x24\n|hi\n";
const CHECK = `const check = async (tui, options) =>
  expect(await tui.spawn(["echo", "hi"])).toMatchScreenSnapshot(options);`;

function store(dir: string, names: string[]): void {
  for (const name of names) {
    const path = join(dir, "__snapshots__", name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, SNAPSHOT);
  }
}

function stored(dir: string): string[] {
  const names = readdirSync(join(dir, "__snapshots__"), { recursive: true, encoding: "utf8" });
  return names.filter((name) => name.endsWith(".txt")).sort();
}

test("obsolete snapshots are reported, and removed by -u", ({ dir }) => {
  const suite = `import { describe } from "vitest";\n${CHECK}
    test("passes", ({ tui }) => check(tui));
    test.for(["a"])("case %s", (_, { tui }) => check(tui));
    test("by path", ({ tui }) => check(tui, { path: "__snapshots__/suite.test.mjs/mine.txt" }));
    test.skip("skipped", ({ tui }) => check(tui));
    test("skips itself", ({ skip }) => skip());
    test("fails", () => { throw new Error(); });
    test.fails("known", () => { throw new Error(); });
    describe.skip("group", () => test("inner", ({ tui }) => check(tui)));
    if (false) test("elsewhere", ({ tui }) => check(tui));
    test.extend({ more: 1 })("extended", ({ tui }) => check(tui));`;
  const inSuite = (stems: string) => stems.split(" ").map((stem) => `suite.test.mjs/${stem}.txt`);
  const kept = [
    ...inSuite("passes case-a mine skipped--2 skips-itself fails known group.inner elsewhere extended"),
    "shared/login.txt",
  ].sort();
  const obsolete = [...inSuite("passes--2 case-b renamed"), "deleted.test.mjs/any.txt"];
  store(dir, [...kept, ...obsolete]);

  const said = runSuite(dir, suite);
  expect(said.match(/tuiharness found .*/g)).toEqual([
    "tuiharness found 4 obsolete snapshots, which vitest -u removes:",
  ]);
  for (const name of obsolete) expect(said).toContain(`  __snapshots__/${name}\n`);
  expect(stored(dir)).toEqual([...kept, ...obsolete].sort());

  expect(runSuite(dir, suite, ["-u"])).toContain("tuiharness removed 4 obsolete snapshots");
  expect(stored(dir)).toEqual(kept);
});

test.for([
  { first: "test.only('one', ({ tui }) => check(tui))", args: [] },
  { first: "test('one', ({ tui }) => check(tui))", args: ["-t", "one"] },
  { first: "test('one', () => {}); throw new Error()", args: [] },
])("a part of a file removes nothing: $first $args", ({ first, args }, { dir }) => {
  const names = ["gone", "one", "two"].map((stem) => `suite.test.mjs/${stem}.txt`);
  store(dir, names);
  const said = runSuite(dir, `${CHECK}\n${first};\ntest("two", ({ tui }) => check(tui));`, ["-u", ...args]);
  expect(said).toContain("Test Files");
  expect(said).not.toContain("obsolete");
  expect(stored(dir)).toEqual(names);
});
