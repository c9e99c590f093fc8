import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { Harness, HttpHarnessTransport } from "tuiharness";
import { test as base, expect } from "vitest";
import { AUTH, CLI, ORIGIN, startDaemon, texts, until } from "./daemon.mjs";
import { overStdio } from "./peers/mcp.mjs";
import { decode, PROTOCOLS, WebSocket, WebSocketServer } from "./peers/threads.mjs";

const test = base.extend({
  daemon: async ({ task: _ }, use) => {
    using daemon = startDaemon();
    await use(daemon);
  },
  /** A Python thread, with a gate at which `WAIT` stops until the test opens it. */
  python: async ({ daemon }, use) => {
    daemon.cli("thread", "open", "--id", "py", "--prompt", ">>> $", "--", "python3", "-q");
    daemon.cli("thread", "send", "py", "import os; os.mkfifo('gate')");
    const request = (body, { protocol, ...init } = {}) =>
      fetch(daemon.url(protocol), {
        method: "POST",
        headers: AUTH,
        body: JSON.stringify({ threadId: "py", state: null, ...body }),
        ...init,
      });
    await use({
      request,
      openGate: () => writeFile(join(daemon.dir, "gate"), ""),
      /** Resolves with the state at the end of the response. */
      async post(...commands) {
        let last: unknown;
        for await (last of decode(await request({ commands }), "data-stream"));
        return last;
      },
      client(protocol, options) {
        const api = daemon.url(protocol);
        const transport = new HttpHarnessTransport({ api, resumeApi: api, protocol, headers: AUTH });
        return new Harness({ id: "py", transport, ...options });
      },
    });
  },
});

const WAIT = "open('gate').close()";
const message = (id, text, more) => ({ type: "send-message", id, parts: [{ type: "text", text }], ...more });
const lastIs = (text) => (state) => texts(state).at(-1) === text;

test.for(PROTOCOLS)("assistant-stream decodes a live turn: %s", async (protocol, { python }) => {
  const stale = { messages: { old: {} }, title: "stale" };
  const commands = [message("m", `print('é🙂'); ${WAIT}; print('two')`)];
  const response = await python.request({ commands, state: stale, command: "ignored" }, { protocol });
  const raw = response.clone().text();
  const states = [];
  for await (const state of decode(response, protocol, stale)) {
    if (lastIs("é🙂")(state) && !states.some(lastIs("é🙂"))) await python.openGate();
    states.push(state);
  }
  expect(states[0]).toMatchObject({ status: { phase: "running" }, messages: { m: { role: "user" } } });
  expect(states[0].title).toBeUndefined();
  expect(states.at(-1)).toMatchObject({ status: { phase: "idle" }, error: null, extras: { session: 1 } });
  expect(Object.values(states.at(-1).messages).at(-1)).toMatchObject({
    parentId: "m",
    parts: [{ type: "text", text: "é🙂\ntwo", state: "done" }],
  });
  expect(await raw).toContain('"append-text"');
});

test("add-message needs no id, and one with an id is typed once", async ({ python }) => {
  const add = (text, id) => ({
    type: "add-message",
    message: { role: "user", id, parts: [{ type: "text", text }] },
  });
  const state = await python.post(add("1"), add("1"), add("2", "1234567"), add("2", "1234567"));
  expect(texts(state).slice(-6)).toEqual(["1", "1", "1", "1", "2", "2"]);
});

test("a thread survives a reconnect, two clients and an exit in mid-turn", async ({ python, daemon }) => {
  using first = python.client("data-stream");
  first.sendMessage(`print('one'); ${WAIT}; print('two')`);
  await until(first, lastIs("one"));
  first.dispose();

  using again = python.client("assistant-transport", { resume: true });
  using other = python.client("data-stream");
  const queued = other.sendMessage("6 * 7");
  await until(again, ({ queue }) => queue[0]?.id === queued);
  await python.openGate();
  const [seen, sent] = await Promise.all([until(again), until(other)]);
  expect(texts(seen).slice(-3)).toEqual(["one\ntwo", "6 * 7", "42"]);
  expect(seen.messages).toEqual(sent.messages);

  other.sendMessage("print('bye'); os._exit(3)");
  other.sendMessage("'never typed'");
  const ended = await until(other);
  expect(ended).toMatchObject({ status: "error", error: { code: "SESSION_EXITED" } });
  expect([texts(ended).at(-1), texts({ messages: ended.queue })]).toEqual(["bye", ["'never typed'"]]);
  await expect(python.post(message("late", "1"))).rejects.toThrow("exited with code 3");
  expect(daemon.cli("thread", "show", "py")).toMatch(/> 6 \* 7\n42\n.*\[queued\] 'never typed'\n\[error\]/s);
});

test("the queue can be steered, reordered and cancelled, and no id is typed twice", async ({ python }) => {
  const numbers = ["1", "2", "3"].map((number) => message(`n${number}`, number));
  await python.request({ commands: [message("wait", WAIT), ...numbers] });
  const reordered = await python.request({
    commands: [
      ...[
        message("n4", "4", { behavior: "steer" }),
        { type: "send-now", id: "n3" },
        { type: "cancel-queued", id: "n2" },
      ],
      ...[message("wait", WAIT), ...numbers],
    ],
  });
  await python.openGate();
  await reordered.text();
  const users = Object.values((await python.post()).messages).filter(({ role }) => role === "user");
  expect(users.slice(1).map(({ id }) => id)).toEqual(["wait", "n3", "n4", "n1"]);
});

test("a cancel is for the turn that was running, not for its batch's message", async ({ python }) => {
  expect(texts(await python.post(message("a", "1 + 1"), { type: "cancel" })).at(-1)).toBe("2");
  using client = python.client("data-stream");
  client.sendMessage(`print('go'); ${WAIT}`);
  await until(client, lastIs("go"));
  client.sendMessage("2 + 2");
  client.stop();
  expect(texts(await until(client)).slice(-3)).toEqual([
    expect.stringMatching(/KeyboardInterrupt$/),
    "2 + 2",
    "4",
  ]);
});

test("commands get through while as many follow as may", async ({ python, daemon }) => {
  const followers = [await python.request({ commands: [message("wait", WAIT)] })];
  while (followers.length < 64) followers.push(await python.request({}));
  await expect(python.post(message("next", "1 + 1"))).rejects.toThrow("the commands were taken");
  expect(daemon.cli("thread", "cancel", "py")).toContain("KeyboardInterrupt");
  await Promise.all(followers.map((response) => response.text()));
  expect(texts(await python.post()).at(-1)).toBe("2");
});

test("what a terminal cannot do is an error, and the rest of the batch is done", async ({ python }) => {
  for (const [index, [command, error]] of [
    [{ type: "add-tool-result", toolCallId: "c", output: 1 }, "no use for"],
    [{ type: "custom" }, "no use for"],
    [{ type: "resume", interruptId: "stale", value: true }, "nothing was typed"],
    [{ ...message("image", ""), parts: [{ type: "image" }] }, "only text"],
  ].entries()) {
    await expect(python.post(command, message(`m${index}`, `${index}`))).rejects.toThrow(error);
    expect(texts(await python.post()).slice(-2)).toEqual([`${index}`, `${index}`]);
  }
});

test("requests are checked, and pages need an allowed origin", async ({ python, daemon }) => {
  const status = async (body, init) => (await python.request(body, init)).status;
  expect(await status({ threadId: "other", command: "sh" })).toBe(404);
  expect(await status({}, { protocol: "other" })).toBe(404);
  expect(await status({}, { body: "{" })).toBe(400);
  expect(await status({ commands: [message("fine", "'no'"), message("12", "'no'")] })).toBe(400);
  expect(await status({}, { headers: {} })).toBe(401);
  expect(await status({}, { headers: { Origin: ORIGIN } })).toBe(401);
  expect(await status({}, { headers: { ...AUTH, Origin: "https://other.example.com" } })).toBe(403);
  expect((await fetch(`http://${daemon.host}/v1`, { headers: { ...AUTH, Origin: ORIGIN } })).status).toBe(
    403,
  );
  for (const init of [
    { headers: { ...AUTH, Origin: ORIGIN } },
    { method: "OPTIONS", headers: { Origin: ORIGIN } },
  ]) {
    const { ok, headers } = await python.request({}, init);
    expect([ok, headers.get("Access-Control-Allow-Origin")]).toEqual([true, ORIGIN]);
  }
  expect(texts(await python.post())).toHaveLength(2);
});

test("one agent starts and asks another through MCP", async ({ daemon }) => {
  const { call, close } = await overStdio([], { cwd: daemon.dir, env: daemon.env });
  const { sessionId, status } = await call("agent_start", { command: "python3", promptPattern: ">>> $" });
  const ask = (args) => call("agent_ask", { sessionId, ...args });
  expect([status, await ask({ prompt: "6 * 7" })]).toEqual(["ready", { status: "done", reply: "42" }]);
  expect(await ask({ prompt: "__import__('time').sleep(999)", timeoutMs: 1 })).toEqual({ status: "running" });
  expect(await ask({ interrupt: true, prompt: "1 + 1" })).toEqual({ status: "done", reply: "2" });
  await expect(call("agent_answer", { sessionId, approve: true })).rejects.toThrow("no dialog");
  await expect(call("agent_start", { command: "python3" })).rejects.toThrow("promptPattern");
  const plain = await call("tui_launch", { command: "cat" });
  await expect(ask({ sessionId: plain.sessionId, prompt: "a" })).rejects.toThrow("agent_start");
  await close();
});

const input = (data) => JSON.stringify({ type: "agentInput", data });
const NOISE = ["not JSON", "x".repeat(17 << 20), '{"type":"other"}', input({ kind: "key", key: "tab" })];

function echoing(daemon) {
  daemon.cli("create", "--", "sh", "-c", "stty raw -echo; printf 'ready '; exec cat -v");
  daemon.cli("focus");
  return (text) => promisify(execFile)(CLI, ["wait", `ready ${text}`, "--timeout=30s"], { env: daemon.env });
}

test("the daemon takes bare agentInput messages from a client with the token", async ({ daemon }) => {
  const shows = echoing(daemon);
  const url = `ws://${daemon.host}/v1/agent-input`;
  expect((await once(new WebSocket(url), "error"))[0].message).toContain("401");
  const socket = new WebSocket(url, { headers: AUTH });
  await once(socket, "open");
  for (const frame of [input({ kind: "key", key: "y" }), ...NOISE, input({ kind: "key", key: "up" })])
    socket.send(frame);
  expect((await shows("y^[[A")).stdout).toBe("ok\n");
  socket.close();
});

test("a relay dials out with its own token, and again after losing the connection", async ({ daemon }) => {
  const shows = echoing(daemon);
  const verifyClient = ({ req }) => req.headers.authorization === "Bearer theirs";
  const server = new WebSocketServer({ host: "127.0.0.1", port: 0, verifyClient });
  await once(server, "listening");
  const relay = (env) =>
    spawn(CLI, ["relay", `ws://127.0.0.1:${server.address().port}/ws`], { env: { ...daemon.env, ...env } });
  expect(await once(relay({}), "exit")).toEqual([5, null]);

  const running = relay({ TUIHARNESS_RELAY_TOKEN: "theirs" });
  for (const [key, shown] of [
    ["y", "y"],
    ["n", "yn"],
  ]) {
    const [socket] = await once(server, "connection");
    for (const frame of [...NOISE, input({ kind: "key", key })]) socket.send(frame);
    await shows(shown);
    socket.terminate();
  }
  running.kill();
  expect(await once(running, "exit")).toEqual([0, null]);
  server.close();
});
