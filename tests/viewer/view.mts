// `tuiharness view` and a daemon, in a state directory of the test's own.

import { type ChildProcess, execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { promisify } from "node:util";
import { ROOT, UTF8_LOCALE } from "../../bindings/node/test/support.mjs";
import { test as base } from "./browser.mjs";

const CLI = join(ROOT, "build/tuiharness");

interface Fixtures {
  env: Record<string, string>;
  /** Runs a command of the CLI, and returns what it has printed. */
  cli(...args: string[]): Promise<string>;
  view(...args: string[]): Promise<{ url: string; stop(): Promise<void> }>;
}

async function stop(child: ChildProcess): Promise<void> {
  if (child.kill()) await once(child, "exit");
}

export const test = base.extend<Fixtures>({
  env: ({ dir }, use) =>
    use({
      PATH: process.env.PATH,
      HOME: dir,
      LANG: UTF8_LOCALE,
      SHELL: "sh",
      PS1: "$ ",
      PYTHON_BASIC_REPL: "1",
      TUIHARNESS_STATE_DIR: dir,
    }),
  cli: async ({ dir, env }, use) => {
    const cli = async (...args: string[]) => (await promisify(execFile)(CLI, args, { cwd: dir, env })).stdout;
    await use(cli);
    await cli("daemon", "stop").catch(() => {}); // The test may have started none.
  },
  // A view may start the daemon, which the fixture cli stops.
  view: async ({ dir, env, cli: _ }, use) => {
    const children: ChildProcess[] = [];
    await use(async (...args) => {
      const child = spawn(CLI, ["view", ...args], { cwd: dir, env, stdio: ["ignore", "pipe", "inherit"] });
      children.push(child);
      const [url] = await once(createInterface({ input: child.stdout }), "line");
      return { url, stop: () => stop(child) };
    });
    await Promise.all(children.map(stop));
  },
});
