// tuiharness/vitest: a `test` with the `tui` fixture, and an `expect` with the matchers.

import { basename, dirname, join } from "node:path";
import { test as base, expect, inject, type RunnerTask, type TestAPI } from "vitest";
import { type Agent, launchAgent } from "./agent.js";
import { call } from "./channel.js";
import type { AgentOptions, SpawnOptions } from "./generated/options.js";
import { matchers, type TuiMatchers } from "./matchers.mjs";
import { spawn, type Terminal } from "./terminal.js";

/** The terminals of one test. */
export interface Tui {
  /** Like `spawn` of tuiharness. The terminal is traced, and closed when the test ends. */
  spawn(command: string | readonly string[], options?: SpawnOptions): Promise<Terminal>;
  /** Like `launchAgent` of tuiharness, with the e2e.toml above the test. A failure keeps the workspace. */
  launchAgent(agent?: string, options?: AgentOptions): Promise<Agent>;
}

/** Set these in vitest's configuration as `test.provide.tui`. The rest are defaults for `tui.spawn`. */
export interface TuiSettings extends SpawnOptions {
  trace?: "on-failure" | "on" | "off";
  /** Where to write traces ("tui-traces"). */
  traceDir?: string;
}

declare module "vitest" {
  // biome-ignore lint/suspicious/noExplicitAny: the parameter must be as vitest declares it
  interface Matchers<T = any> extends TuiMatchers {}
  interface ProvidedContext {
    tui: TuiSettings;
  }
}

expect.extend(matchers);

/** The names of a test and its suites. Those that repeat a sibling's are numbered, so that no two share a file. */
function namesOf(task: RunnerTask): string[] {
  const twins = (task.suite ?? task.file).tasks.filter((sibling) => sibling.name === task.name);
  const name = twins.indexOf(task) > 0 ? `${task.name} (${twins.indexOf(task) + 1})` : task.name;
  return [...(task.suite ? namesOf(task.suite) : []), name];
}

type TestError = NonNullable<NonNullable<RunnerTask["result"]>["errors"]>[number];

/** Writes a test's trace if there is a directory for it, and adds the last screens to its error, if any. */
async function report(task: RunnerTask, group: number, traceDir?: string, error?: TestError): Promise<void> {
  const { text } = await call<{ text: string }>("report", {
    group,
    title: [task.file.projectName, task.file.name, ...namesOf(task)].filter(Boolean).join(" > "),
    trace_dir: traceDir,
    failed: Boolean(error),
    failure: error?.message?.toWellFormed(),
  });
  if (!error || !text) return;
  // Some reporters print the message, and others the stack that starts with it.
  const message = `${error.message}\n\n${text}`;
  error.stack = error.stack?.replace(error.message, () => message);
  error.message = message;
}

export const test: TestAPI<{ tui: Tui }> = base.extend<{ tui: Tui }>({
  tui: async ({ task }, use) => {
    const { trace = "on-failure", traceDir = "tui-traces", ...defaults } = inject("tui") ?? {};
    const { filepath } = task.file;
    const snapshotDir = join(dirname(filepath), "__snapshots__", basename(filepath));
    const opened = { name: namesOf(task).join("."), snapshot_dir: snapshotDir };
    const { group } = await call<{ group: number }>("open_group", opened);
    const earlierErrors = task.result?.errors?.length ?? 0;

    const { timeout, cols, rows, emulator, theme, graphemes } = defaults;
    const agentDefaults = { timeout, cols, rows, emulator, theme, graphemes, searchFrom: dirname(filepath) };

    await use({
      spawn: (command, options) => spawn(command, { ...defaults, ...options, group }),
      launchAgent: (agent, options) => launchAgent(agent, { ...agentDefaults, ...options, group }),
    });

    try {
      const error = task.result?.errors?.[earlierErrors];
      if (error || trace === "on") {
        await report(task, group, trace === "off" ? undefined : traceDir, error);
      }
    } finally {
      await call("close_all", { group });
    }
  },
});

export { expect, type TuiMatchers, test as it };
