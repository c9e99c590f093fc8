import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Harness, HttpHarnessTransport } from "tuiharness";
import { expect, test } from "vitest";
import { AUTH, startDaemon, texts, until } from "../../bindings/node/test/daemon.mjs";
import { overStdio } from "../../bindings/node/test/peers/mcp.mjs";
import { WebSocket } from "../../bindings/node/test/peers/threads.mjs";

const E2E = join(import.meta.dirname, "e2e.toml");
const SCRIPT = [
  { prompt: "a file", replies: [{ command: "touch made.txt" }, "Made it."] },
  { prompt: "plan", replies: [{ todos: ["Count"] }, { subagent: "count" }, "Planned."] },
  { prompt: "count", replies: ["1 2 3"] },
  { prompt: "story", replies: [{ text: "Once\n", hold: true }] },
];

function withScript() {
  const daemon = startDaemon();
  writeFileSync(join(daemon.dir, "script.json"), JSON.stringify(SCRIPT));
  return daemon;
}

test.for(["claude", "codex"])("%s is driven over HTTP alone", async (name) => {
  using daemon = withScript();
  daemon.cli("thread", "open", "--id", "work", "--profile", name, "--config", E2E, "--script", "script.json");
  const transport = new HttpHarnessTransport({ api: daemon.url(), headers: AUTH });
  using thread = new Harness({ id: "work", transport });

  thread.sendMessage("Make a file");
  const second = thread.sendMessage("Now plan");
  const { interrupt, queue } = await until(thread);
  expect(queue.map(({ id }) => id)).toEqual([second]);
  expect(interrupt.value).toMatchObject({ kind: "permission", tool: { state: "running" } });
  expect(interrupt.value.text).toContain("touch made.txt");

  thread.resume("a stale id", true);
  expect((await until(thread, ({ error }) => error)).interrupt).toEqual(interrupt);
  expect(existsSync(join(daemon.dir, "made.txt"))).toBe(false);

  thread.resume(interrupt.id, true);
  const done = await until(thread, ({ status, interrupt }) => status === "ready" && !interrupt);
  expect(existsSync(join(daemon.dir, "made.txt"))).toBe(true);
  expect(texts(done)).toEqual([
    "Make a file",
    expect.stringMatching(/Made it\.$/),
    "Now plan",
    expect.stringMatching(/Planned\.$/),
  ]);
  expect(done.todos).toEqual([{ content: "Count", status: "pending" }]);
  expect(Object.values(done.subagents).map(texts)).toEqual([["count", "1 2 3"]]);

  thread.sendMessage("A story");
  await until(thread, ({ status }) => status === "streaming");
  thread.stop();
  expect(await until(thread, ({ status }) => status === "ready")).toMatchObject({
    error: null,
    interrupt: null,
  });
  thread.sendMessage("count again");
  expect(texts(await until(thread)).slice(-2)).toEqual(["count again", "1 2 3"]);
});

test("Claude Code takes agentInput, and the CLI answers it", async () => {
  using daemon = withScript();
  daemon.cli(
    "thread",
    "open",
    "--id",
    "work",
    "--profile",
    "claude",
    "--config",
    E2E,
    "--script",
    "script.json",
  );
  const socket = new WebSocket(`ws://${daemon.host}/v1/agent-input`, { headers: AUTH });
  await new Promise((resolve) => socket.on("open", resolve));
  const text = `Please count. ${"Take your time. ".repeat(10)}`.trim();
  await new Promise((resolve) =>
    socket.send(JSON.stringify({ type: "agentInput", data: { kind: "text", text } }), resolve),
  );
  daemon.cli("wait", "1 2 3", "--timeout=30s");
  expect(daemon.cli("thread", "send", "work", "a file")).toMatch(/\[interrupt .*- Yes/s);
  expect(daemon.cli("thread", "answer", "work", "approve")).toMatch(/Made it\.\n$/);
  expect(daemon.cli("thread", "show", "work")).toContain(`> ${text}\n1 2 3\n> a file\n`);
  socket.close();
});

test("one agent starts, asks and answers Claude Code through MCP", async () => {
  using daemon = withScript();
  const { call, close } = await overStdio([], { cwd: daemon.dir, env: daemon.env });
  const command = join(import.meta.dirname, "node_modules/.bin/claude");
  const { sessionId } = await call("agent_start", { agent: "claude", command, scriptFile: "script.json" });
  expect(await call("agent_ask", { sessionId, prompt: "a file" })).toMatchObject({
    status: "needs_approval",
  });
  expect(await call("agent_answer", { sessionId, approve: true })).toEqual({
    status: "done",
    reply: "Made it.",
    toolCalls: [{ name: "Bash", input: '{"command":"touch made.txt"}', output: expect.any(String) }],
  });
  await close();
});
