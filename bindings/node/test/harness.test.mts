import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { setImmediate as nextTick } from "node:timers/promises";
import { Harness, HarnessManager, HttpHarnessTransport, ValidationError } from "tuiharness";
import { expect, vi } from "vitest";
import { texts, until } from "./daemon.mjs";
import { encode, PROTOCOLS } from "./peers/threads.mjs";
import { ROOT, test } from "./support.mjs";

/** A transport whose requests the test answers by hand. */
function manual(options = {}) {
  const requests = [];
  const run = (request) => {
    let stream: ReadableStreamDefaultController;
    const states = new ReadableStream({ start: (controller) => (stream = controller) });
    const then = (act) => async (value) => {
      act(value);
      await nextTick();
    };
    requests.push({
      ...request,
      types: request.commands?.map((command) => command.type),
      send: then((state) => stream.enqueue(state)),
      end: then((error) => (error ? stream.error(error) : stream.close())),
    });
    return states;
  };
  const [onFinish, onError] = [vi.fn(), vi.fn()];
  const harness = new Harness({ transport: { run, resume: run }, onFinish, onError, ...options });
  return { harness, requests, onFinish, onError, status: () => harness.getState().status };
}

const user = (id, text, parentId = null) => ({ id, parentId, role: "user", parts: [{ type: "text", text }] });

test("a tick's commands share a request, and later ones share one follow-up", async () => {
  const { harness, requests, onFinish, onError } = manual({ id: "t" });
  harness.sendMessage({ parts: [{ type: "text", text: "a" }], behavior: "steer" });
  harness.addToolResult({ toolCallId: "c", output: { snake_key: 1 } });
  await nextTick();
  expect(requests).toMatchObject([
    { threadId: "t", commands: [{ behavior: "steer" }, { toolCallId: "c", output: { snake_key: 1 } }] },
  ]);
  harness.resume("i", true);
  await requests[0].send({ title: "kept" });
  harness.cancelQueued("q");
  harness.sendNow("q");
  harness.sendCommand({ type: "mine", id: 1 });
  await nextTick();
  expect(requests).toHaveLength(1);

  const failure = new Error("broken");
  await requests[0].end(failure);
  expect(requests[1]).toMatchObject({
    types: ["resume", "cancel-queued", "send-now", "mine"],
    state: { title: "kept", queue: [] },
  });
  await requests[1].end();
  expect([requests.length, onFinish.mock.calls.length, onError.mock.calls]).toEqual([2, 1, [[failure]]]);
});

test("a message shows at once, until its id appears or its request ends", async () => {
  const { harness, requests, status } = manual();
  const [a, b] = ["a", "b", "c"].map(harness.sendMessage);
  expect([status(), texts(harness.getState()), harness.getState().messages[1].parentId]).toEqual([
    "submitted",
    ["a", "b", "c"],
    a,
  ]);
  await nextTick();
  expect(requests[0].state.messages).toEqual({});
  await requests[0].send({ messages: { [a]: user(a, "A") }, queue: [{ id: b, parts: [] }] });
  expect([status(), texts(harness.getState())]).toEqual(["streaming", ["A", "c"]]);
  await requests[0].send({ messages: { [a]: user(a, "A") } });
  const shown = harness.getState();
  expect(texts(shown)).toEqual(["A", "c"]);
  await requests[0].send({ messages: { [a]: user(a, "A") } });
  expect(harness.getState()).toBe(shown);
  await requests[0].end();
  expect([status(), texts(harness.getState())]).toEqual(["ready", ["A"]]);
});

test("stop aborts and cancels, or else only drops what is unsent", async () => {
  const { harness, requests, onError, onFinish } = manual();
  harness.sendMessage("dropped");
  harness.sendNow("q");
  harness.stop();
  await nextTick();
  harness.sendMessage("kept");
  harness.stop();
  await nextTick();
  expect(requests.map(({ types, signal }) => [types, signal.aborted])).toEqual([
    [["send-now"], true],
    [["send-message", "cancel"], false],
  ]);
  await requests[0].send({ title: "too late" });
  expect([harness.getState().title, onError.mock.calls, onFinish.mock.calls]).toEqual([undefined, [], []]);
});

test("resume reconnects once, unless a command replaces it or the transport cannot", async () => {
  const [resumed, replaced] = [manual({ resume: true }), manual({ resume: true })];
  replaced.harness.sendMessage("a");
  const unable = manual({ resume: true, transport: { run: vi.fn() } });
  await nextTick();
  await Promise.all([resumed.requests[0].end(), replaced.requests[0].end()]);
  expect([resumed, replaced].map(({ requests }) => requests.map(({ types }) => types))).toEqual([
    [undefined],
    [["send-message"]],
  ]);
  expect(unable.harness.getState()).toMatchObject({
    status: "error",
    error: { message: "the transport cannot resume" },
  });
});

test("a local error outranks the state's, and the next command clears it", async () => {
  const { harness, requests } = manual({ resume: true });
  await nextTick();
  await requests[0].send({ error: { message: "theirs" } });
  await requests[0].send({ queue: 1 });
  expect(harness.getState()).toMatchObject({
    status: "error",
    error: { message: "the state's queue has the wrong type" },
  });
  expect(() => harness.sendCommand({ type: "resume" })).toThrow(ValidationError);
  harness.sendNow("q");
  expect(harness.getState().error).toEqual({ message: "theirs" });
});

test("a manager keeps one harness for each id, and removing one disposes of it", async () => {
  const run = vi.fn(() => new ReadableStream());
  const manager = new HarnessManager(() => ({ transport: { run } }));
  const listener = vi.fn();
  manager.subscribe(listener);
  const harness = manager.getOrCreate("a");
  expect(manager.getOrCreate("a")).toBe(harness);
  harness.sendMessage("first");
  await nextTick();
  harness.sendMessage("waiting");
  manager.dispose();
  harness.sendMessage("ignored");
  await nextTick();
  expect(run.mock.calls).toMatchObject([[{ threadId: "a", signal: { aborted: true } }]]);
  expect([manager.harnesses.size, listener.mock.calls.length, texts(harness.getState())]).toEqual([0, 2, []]);
});

test.for(PROTOCOLS)("the client follows a server built with assistant-stream: %s", async (protocol) => {
  const seen = [];
  let hungUp: Promise<unknown>;
  const update = (...operations) => ({ type: "update-state", path: [], operations });
  async function* answer([command]) {
    if (command?.type !== "send-message") return yield { type: "error", path: [], error: "not here" };
    yield update({ type: "set", path: ["messages", command.id], value: user(command.id, "hi") });
    yield update({
      type: "set",
      path: ["messages", "a"],
      value: { ...user("a", "", command.id), role: "assistant" },
    });
    for (const value of "hé🙂".split(""))
      yield update({ type: "append-text", path: ["messages", "a", "parts", "0", "text"], value });
    if (command.parts[0].text === "forever") await hungUp;
  }
  const server = createServer(async (request, reply) => {
    const body = await json(request);
    seen.push({ ...body, key: request.headers["x-key"] });
    if (request.url === "/gone") return reply.writeHead(410).end("Gone");
    if (body.commands[0].type === "send-message") hungUp = once(reply, "close");
    const response = encode(answer(body.commands), protocol);
    await pipeline(response.body, reply.writeHead(200, Object.fromEntries(response.headers))).catch(() => {});
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const api = `http://127.0.0.1:${server.address().port}`;
  const headers = async () => ({ "X-Key": "k" });
  const body = { model: "m", threadId: "overridden" };
  const transport = new HttpHarnessTransport({ api, resumeApi: `${api}/gone`, protocol, headers, body });
  using harness = new Harness({ id: "t", transport, resume: true });
  expect((await until(harness, ({ error }) => error)).error.message).toBe("Status 410: Gone");
  expect(seen).toMatchObject([{ threadId: "t", model: "m", commands: [], key: "k" }]);

  harness.sendMessage("hi");
  expect(texts(await until(harness))).toEqual(["hi", "hé🙂"]);
  const id = harness.sendMessage("forever");
  await until(harness, ({ state }) => state.messages.a.parentId === id);
  harness.stop();
  await hungUp;
  expect((await until(harness, ({ error }) => error)).error.message).toBe("not here");
  expect(seen.at(-1).commands).toEqual([{ type: "cancel" }]);
  await once(server.close(), "close");
});

test("useHarness renders on a server and in Ink, in strict mode", async ({ start }) => {
  const peers = join(ROOT, "bindings/node/test/peers");
  const term = await start(["node", join(peers, "chat.mjs")], {
    env: { NODE_PATH: join(peers, "node_modules") },
  });
  await term.waitFor("ready: 'earlier' | 'earlier'");
  await term.waitForRawMode();
  await term.type("6");
  const { screen } = await term.waitFor(/ready: .*42/);
  expect(screen.text).toBe("<p>ready: </p>\nready: 'earlier' | 'earlier' | 6 * 7 | 42");
});
