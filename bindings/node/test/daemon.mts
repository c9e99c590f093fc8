import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const CLI = fileURLToPath(new URL("../../../build/tuiharness", import.meta.url));
export const ORIGIN = "https://app.example.com";
export const AUTH = { Authorization: "Bearer secret" };

/** Starts a daemon on a free port, in a directory of its own. */
export function startDaemon() {
  const dir = mkdtempSync(join(tmpdir(), "tuiharness-daemon-"));
  const env = {
    ...{ PATH: process.env.PATH, HOME: dir, PYTHON_BASIC_REPL: "1" },
    ...{ TUIHARNESS_STATE_DIR: join(dir, "state"), TUIHARNESS_TOKEN: "secret" },
  };
  const cli = (...args: string[]) =>
    execFileSync(CLI, args, { env, cwd: dir, encoding: "utf8", stdio: "pipe" });
  const { tcp } = JSON.parse(
    cli("daemon", "start", "--json", "--tcp", "--addr=127.0.0.1:0", `--allow-origin=${ORIGIN}`),
  );
  return {
    ...{ dir, env, cli, host: tcp },
    url: (protocol = "data-stream") => `http://${tcp}/v1/threads/${protocol}`,
    [Symbol.dispose]() {
      cli("daemon", "stop");
      rmSync(dir, { recursive: true });
    },
  };
}

/** Resolves with a harness's first snapshot, from the current one on, for which a condition holds. */
export function until(harness, holds = (snapshot) => ["ready", "error"].includes(snapshot.status)) {
  return new Promise((resolve) => {
    const check = () => {
      if (!holds(harness.getState())) return;
      unsubscribe();
      resolve(harness.getState());
    };
    const unsubscribe = harness.subscribe(check);
    check();
  });
}

export const texts = ({ messages }) =>
  Object.values(messages).map(({ parts }) => parts.map((part) => part.text ?? part.toolName).join(" "));
