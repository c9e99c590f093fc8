import { execFile, spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { type SpawnOptions, spawn, type Terminal } from "tuiharness";
import { test as base } from "vitest";

export const ROOT = fileURLToPath(new URL("../../..", import.meta.url));
export const MENU = ["python3", join(ROOT, "examples/apps/menu.py")];
/** Only a broken test reaches this, however loaded the machine is. */
export const PATIENT = 30_000;
export const UTF8_LOCALE = process.platform === "darwin" ? "en_US.UTF-8" : "C.UTF-8";
export const HAS_PROC = existsSync("/proc/self/stat");

/** Returns the path of a program. Without it the test skips or, under CI, fails. */
export function need(program: string, skip: (note: string) => never): string {
  const path = spawnSync("sh", ["-c", 'command -v "$0"', program], { encoding: "utf8" }).stdout.trim();
  if (!path && process.env.CI === "true") throw new Error(`${program} is not installed`);
  return path || skip(`${program} is not installed`);
}

interface Fixtures {
  dir: string;
  /** Spawns in a scratch home and directory, and closes everything afterwards. */
  start(command: string[], options?: SpawnOptions): Promise<Terminal>;
  /** Spawns a program that writes `setup` and then shows each byte that it gets. */
  echoing(setup?: string): Promise<Terminal>;
}

export const test = base.extend<Fixtures>({
  dir: async ({ task }, use) => {
    const dir = mkdtempSync(join(tmpdir(), `tuiharness-${task.id}-`));
    await use(dir);
    rmSync(dir, { recursive: true });
  },
  start: async ({ dir, skip }, use) => {
    const terminals: Terminal[] = [];
    await use(async (command, options) => {
      need(command[0], skip);
      const env = { HOME: dir, LANG: UTF8_LOCALE, LC_ALL: null, LESS: null, PS1: "$ " };
      const term = await spawn(command, {
        cwd: dir,
        env,
        timeout: PATIENT,
        settleTimeout: PATIENT,
        ...options,
      });
      terminals.push(term);
      return term;
    });
    await Promise.all(terminals.map((term) => term.close()));
  },
  echoing: ({ start }, use) =>
    use(async (setup = "") => {
      const term = await start(["sh", "-c", `stty raw -echo; printf '${setup}ready '; exec cat -v`]);
      await term.waitFor("ready");
      return term;
    }),
});

/** Runs a CommonJS script in a Node process of its own, and returns what it printed. `node` starts that. */
export async function runHost(
  script: string,
  env: Record<string, string> = {},
  node = [process.execPath],
): Promise<string> {
  const options = { cwd: ROOT, env: { ...process.env, ...env } };
  const { stdout, stderr } = await promisify(execFile)(node[0], [...node.slice(1), "-e", script], options);
  return (stdout + stderr).trim();
}

export function isAlive(pid: number): boolean {
  if (!HAS_PROC) {
    const state = spawnSync("ps", ["-o", "stat=", "-p", String(pid)], { encoding: "utf8" }).stdout.trim();
    // On macOS, E marks a process that is exiting.
    return state !== "" && !/[ZE]/.test(state);
  }
  try {
    return !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}

/** Resolves when a process that is not our child has ended. */
export async function untilGone(pid: number): Promise<void> {
  const script = `import sys; sys.path[0] = "tests"; import support; support.wait_until_gone(${pid})`;
  await promisify(execFile)(join(ROOT, "build/venv/bin/python"), ["-c", script], { cwd: ROOT });
}
