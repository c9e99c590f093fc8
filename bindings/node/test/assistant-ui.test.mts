import { test as base, expect } from "vitest";
import { startDaemon, until } from "./daemon.mjs";
import { mount } from "./peers/assistant-ui.mjs";
import { PROTOCOLS } from "./peers/threads.mjs";

const test = base.extend({
  daemon: async ({ task: _ }, use) => {
    using daemon = startDaemon();
    daemon.cli("thread", "open", "--id", "py", "--prompt", ">>> $", "--", "python3", "-q");
    await use(daemon);
  },
  /** Mounts the runtime on the daemon's Python thread. */
  open: async ({ daemon }, use) => {
    await use((options = {}) =>
      mount({ api: daemon.url(options.protocol), token: "secret", threadId: "py", ...options }),
    );
  },
});

const texts = ({ messages }) => messages.map(({ content }) => content.map((part) => part.text).join(""));
const shows = (text) => (state) => texts(state).includes(text);
const endsWith = (text) => (state) => !state.isRunning && texts(state).at(-1) === text;
const send = (thread, command) => thread.getState().extras.sendCommand(command);
const text = (text) => ({ type: "text", text });

test.for(PROTOCOLS)("the runtime sends messages and shows the replies: %s", async (protocol, { open }) => {
  using page = await open({ protocol });
  const { thread } = page;
  thread.composer.setText("6 * 7");
  thread.composer.send();
  await until(thread, endsWith("42"));
  thread.append("print('é🙂')");
  thread.append("_ + 1");
  const state = await until(thread, endsWith("43"));
  expect(texts(state)).toEqual(["6 * 7", "42", "print('é🙂')", "é🙂", "_ + 1", "43"]);
  expect(state.messages.slice(0, 2).map(({ role }) => role)).toEqual(["user", "assistant"]);
});

test("a new page continues the thread, and another resumes its turn and stops it", async ({
  open,
  daemon,
}) => {
  daemon.cli("thread", "send", "py", "import signal");
  {
    using first = await open();
    first.thread.append("print('waiting'); signal.pause()");
    await until(first.thread, shows("waiting"));
  }
  using page = await open();
  const { thread } = page;
  thread.resumeRun({ parentId: null });
  const resumed = await until(thread, shows("waiting"));
  expect([texts(resumed)[0], resumed.state.status.phase]).toEqual(["import signal", "running"]);
  thread.cancelRun();
  await until(thread, ({ isRunning, state }) => !isRunning && state.status.phase === "idle");
  thread.append("6 * 7");
  expect(texts(await until(thread, endsWith("42"))).at(-2)).toBe("6 * 7");
});

test("a question of the program is answered with resume", async ({ open }) => {
  using page = await open();
  const { thread } = page;
  thread.append("name = input('Name? ')");
  const { state } = await until(thread, ({ isRunning, state }) => !isRunning && state?.interrupt);
  send(thread, { type: "resume", interruptId: state.interrupt.id, value: "Ada" });
  thread.append("name");
  expect(texts(await until(thread, endsWith("'Ada'"))).at(-2)).toBe("name");
});

test("what a terminal cannot do is an error, and types nothing", async ({ open }) => {
  let report: (message: string) => void;
  using page = await open({ capabilities: { edit: true }, onError: (error) => report(error.message) });
  const { thread } = page;
  const errorOf = async (act) => {
    const message = await new Promise((resolve) => {
      report = resolve;
      act();
    });
    await until(thread, ({ isRunning }) => !isRunning);
    return message;
  };
  thread.append("x = 1; x");
  await until(thread, endsWith("1"));

  const image = { type: "image", image: "data:image/png;base64,AAAA" };
  expect(await errorOf(() => thread.append({ content: [text("x = 2"), image] }))).toContain(
    "takes only text",
  );
  const edit = () => {
    const { composer } = thread.getMessageByIndex(0);
    composer.beginEdit();
    composer.setText("x = 3");
    composer.send();
  };
  expect(await errorOf(edit)).toContain("cannot be edited");
  const reply = { type: "add-message", message: { role: "assistant", parts: [text("x = 4")] } };
  expect(await errorOf(() => send(thread, reply))).toContain("only a user's messages");
  const result = { type: "add-tool-result", toolCallId: "a", toolName: "b", result: {}, isError: false };
  expect(await errorOf(() => send(thread, result))).toContain("no use for the command");

  thread.append("x * 10");
  expect(texts(await until(thread, endsWith("10")))).toEqual(["x = 1; x", "1", "x * 10", "10"]);
});

test("without a threadId, the error says how to add one", async ({ open }) => {
  let report: (error: Error) => void;
  const failure = new Promise<Error>((resolve) => {
    report = resolve;
  });
  using page = await open({ body: {}, onError: (error) => report(error) });
  page.thread.append("1");
  expect((await failure).message).toMatch(/^Status 404: .*there is no thread.*body: \{threadId\}/);
});
