// tuiharness/vitest: a `test` with the `tui` fixture, and an `expect` with the matchers.

import { dirname } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { test as base, expect, inject, type RunnerTask, type RunnerTestFile, type TestAPI } from "vitest";
import { type Agent, launchAgent } from "./agent.js";
import type { Script } from "./agent-types.js";
import { call } from "./channel.js";
import { HostError } from "./errors.js";
import type { AgentOptions, SpawnOptions } from "./generated/options.js";
import type { TuiMatchers } from "./matchers.mjs";
import { type Model, startModel } from "./model.js";
import { addMatchers } from "./neighbours.mjs";
import {
  groupName,
  judgeSnapshots,
  namesOf,
  snapshotDir,
  type UpdateMode,
  updateMode,
} from "./snapshots.mjs";
import { sourcesIn } from "./source.js";
import { spawn, type Terminal } from "./terminal.js";

/** The terminals of one test. */
export interface Tui {
  /** Like `spawn` of tuiharness. The terminal is traced, and closed when the test ends. */
  spawn(command: string | readonly string[], options?: SpawnOptions): Promise<Terminal>;
  /** Like `launchAgent` of tuiharness, with the e2e.toml above the test. A failure keeps the workspace. */
  launchAgent(agent?: string, options?: AgentOptions): Promise<Agent>;
  /** Like `startModel` of tuiharness. The model is stopped when the test ends. */
  startModel(script?: Script): Promise<Model>;
}

/** Set these in vitest's configuration as `test.provide.tui`. The rest are defaults for `tui.spawn`. */
export interface TuiSettings extends SpawnOptions {
  trace?: "on-failure" | "on" | "off";
  /** Where to write traces ("tui-traces"). */
  traceDir?: string;
}

declare module "vitest" {
  // The type parameters differ between versions of vitest. They all have defaults, so they may be left out.
  interface Matchers extends TuiMatchers {}
  interface ProvidedContext {
    tui: TuiSettings;
  }
}

addMatchers();

type TestError = NonNullable<NonNullable<RunnerTask["result"]>["errors"]>[number];

/** The message of a failed comparison shortens its values, so the diff follows it. */
function describeError({ name, message, diff }: TestError): string {
  const headline = [name, message].filter(Boolean).join(": ");
  return stripVTControlCharacters(diff ? `${headline}\n\n${diff}` : headline);
}

/** Writes a test's trace if there is a directory for it, and adds the last screens to its error, if any. */
async function report(task: RunnerTask, group: number, traceDir?: string, error?: TestError): Promise<void> {
  const { text } = await call<{ text: string }>("report", {
    group,
    title: [task.file.projectName, task.file.name, ...namesOf(task)].filter(Boolean).join(" > "),
    trace_dir: traceDir,
    failed: Boolean(error),
    failure: error && describeError(error).toWellFormed(),
    stack: sourcesIn(error?.stack ?? ""),
  });
  if (!error || !text) return;
  // Some reporters print the message, and others the stack that starts with it.
  const message = `${error.message}\n\n${text}`;
  error.stack = error.stack?.replace(error.message, () => message);
  error.message = message;
}

/** A fixture with the scope of a file is not told which file that is, so the file's tests fill this in. */
interface FileRun {
  file?: RunnerTestFile;
  update?: UpdateMode;
}

interface Fixtures {
  tui: Tui;
  _tuiFile: FileRun;
  _tuiTest: undefined;
}

/** Tests that were extended from ours have file fixtures of their own, but a file is judged only once. */
const judged = new WeakSet<RunnerTestFile>();

async function endFile({ file, update }: FileRun): Promise<void> {
  if (!file || !update || judged.has(file)) return;
  judged.add(file);
  try {
    await judgeSnapshots(file, update);
  } catch (error) {
    // Without the library, no test can have checked a snapshot.
    if (!(error instanceof HostError)) throw error;
  }
}

const extended = base.extend<Fixtures>({
  _tuiFile: [
    // biome-ignore lint/correctness/noEmptyPattern: vitest reads a fixture's dependencies from this pattern
    async ({}, use) => {
      const run: FileRun = {};
      await use(run);
      await endFile(run);
    },
    { scope: "file" },
  ],
  _tuiTest: [
    async ({ task, _tuiFile }, use) => {
      _tuiFile.file = task.file;
      await use(undefined);
      _tuiFile.update = updateMode(expect.getState());
    },
    { auto: true },
  ],
  tui: async ({ task, onTestFinished }, use) => {
    const { trace = "on-failure", traceDir = "tui-traces", ...defaults } = inject("tui") ?? {};
    const { filepath } = task.file;
    const opened = { name: groupName(task), snapshot_dir: snapshotDir(task.file) };
    const { group } = await call<{ group: number }>("open_group", opened);
    const directory = trace === "off" ? undefined : traceDir;
    let reportedErrors = task.result?.errors?.length ?? 0;

    async function reportNewError(): Promise<boolean> {
      const errors = task.result?.errors ?? [];
      const error = errors[reportedErrors];
      reportedErrors = errors.length;
      if (error) await report(task, group, directory, error);
      return Boolean(error);
    }

    // vitest records the failure of another fixture's teardown only after ours, which it may even skip.
    onTestFinished(async () => {
      try {
        await reportNewError();
      } finally {
        await call("close_all", { group });
      }
    });

    const { timeout, cols, rows, emulator, theme, graphemes } = defaults;
    const agentDefaults = { timeout, cols, rows, emulator, theme, graphemes, searchFrom: dirname(filepath) };

    await use({
      spawn: (command, options) => spawn(command, { ...defaults, ...options, group }),
      launchAgent: (agent, options) => launchAgent(agent, { ...agentDefaults, ...options, group }),
      startModel: (script) => startModel(script, { group }),
    });

    try {
      const hasFailed = await reportNewError();
      if (!hasFailed && trace === "on") await report(task, group, directory);
    } finally {
      await call("close_all", { group, keep_group: true });
    }
  },
});

export const test = extended as unknown as TestAPI<{ tui: Tui }>;

export { expect, type TuiMatchers, test as it };
