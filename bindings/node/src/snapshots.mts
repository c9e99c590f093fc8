// What vitest knows about snapshots: the update mode, the tests' names, and how each test of a file has ended.

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import type { ExpectStatic, RunnerTask, RunnerTestCase, RunnerTestFile } from "vitest";
import { call } from "./channel.js";

const FOLDER = "__snapshots__";
const TEST_FILE_PATTERNS = ["*.test.*", "*.spec.*"];
const UPDATE_MODES = { all: "all", new: "missing", none: "none" } as const;

/** vitest 3 does not export this type. */
export type MatcherState = ReturnType<ExpectStatic["getState"]>;

type VitestUpdateMode = keyof typeof UPDATE_MODES;
export type UpdateMode = (typeof UPDATE_MODES)[VitestUpdateMode];

/** This is how -u and CI reach a test. Older versions, such as vitest 3, have only the private field. */
export function updateMode({ snapshotState }: MatcherState): UpdateMode {
  const state = snapshotState as unknown as {
    snapshotUpdateState?: VitestUpdateMode;
    _updateSnapshot: VitestUpdateMode;
  };
  return UPDATE_MODES[state.snapshotUpdateState ?? state._updateSnapshot];
}

/** The names of a test and its suites. Those that repeat a sibling's are numbered, so that no two share a file. */
export function namesOf(task: RunnerTask): string[] {
  const twins = (task.suite ?? task.file).tasks.filter((sibling) => sibling.name === task.name);
  const name = twins.indexOf(task) > 0 ? `${task.name} (${twins.indexOf(task) + 1})` : task.name;
  return [...(task.suite ? namesOf(task.suite) : []), name];
}

/** The name from which a test's snapshots get theirs. */
export function groupName(task: RunnerTask): string {
  return namesOf(task).join(".");
}

export function snapshotDir({ filepath }: RunnerTestFile): string {
  return join(dirname(filepath), FOLDER, basename(filepath));
}

function testsOf(task: RunnerTask): RunnerTestCase[] {
  return task.type === "test" ? [task] : task.tasks.flatMap(testsOf);
}

function statusOf(test: RunnerTestCase): "passed" | "failed" | "skipped" {
  if (test.result?.state === "fail") return "failed";
  // Another project may run the same test with other snapshots, so a pass in a project proves nothing.
  const provesUse = test.result?.state === "pass" && !test.fails && !test.file.projectName;
  return provesUse ? "passed" : "skipped";
}

/**
 * vitest marks a test that a filter or a cancellation has left out just like one that skips itself, so only the
 * source tells them apart. A wrong guess loses nothing, because a skipped test keeps its snapshots either way.
 */
function isFiltered(file: RunnerTestFile): boolean {
  if (!testsOf(file).some((test) => test.mode === "skip")) return false;
  const source = readFileSync(file.filepath, "utf8");
  const hasOnly = /\.only\b|\bonly:/.test(source);
  const hasSkip = /\b(skip|skipIf|runIf)[(.:]/.test(source);
  return hasOnly || !hasSkip;
}

/** Each test file is judged on its own. Of those with snapshots, the first also speaks for the deleted ones. */
function speaksForDeletedFiles({ filepath }: RunnerTestFile): boolean {
  const dir = dirname(filepath);
  const withSnapshots = readdirSync(join(dir, FOLDER)).filter((name) => existsSync(join(dir, name)));
  const first = withSnapshots.sort()[0];
  return first === undefined || first === basename(filepath);
}

/** Reports the obsolete snapshots of a file whose tests have ended, and removes them in an update. */
export async function judgeSnapshots(file: RunnerTestFile, update: UpdateMode): Promise<void> {
  const dir = dirname(file.filepath);
  if (!existsSync(join(dir, FOLDER)) || isFiltered(file)) return;
  const tests = testsOf(file).map((test) => ({ name: groupName(test), status: statusOf(test) }));
  const remove = update === "all";
  const { paths } = await call<{ paths: string[] }>("obsolete_snapshots", {
    files: [{ path: file.filepath, snapshot_dir: snapshotDir(file), tests }],
    directories: speaksForDeletedFiles(file) ? [dir] : [],
    dir_patterns: TEST_FILE_PATTERNS,
    remove,
  });
  if (paths.length === 0) return;
  const counted = paths.length === 1 ? "1 obsolete snapshot" : `${paths.length} obsolete snapshots`;
  const heading = remove ? `removed ${counted}:` : `found ${counted}, which vitest -u removes:`;
  const lines = paths.map((path) => `  ${relative(process.cwd(), path)}`);
  console.warn([`tuiharness ${heading}`, ...lines].join("\n"));
}
