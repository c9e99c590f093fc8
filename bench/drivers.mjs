// Each Node contender behind one interface: start at 80x24, send, wait for text, close.

const TIMEOUT = 60_000;

async function tuiharness(argv, settle) {
  const { call, spawn } = await import("../bindings/node/dist/index.mjs");
  const { group } = await call("open_group"); // traced, as under the tui fixture
  const term = await spawn(argv, { settle, timeout: TIMEOUT, group });
  return {
    term,
    send: (text) => term.type(text, { settle }),
    waitFor: (text) => term.waitFor(text),
    close: () => term.close(),
  };
}

/** Tuned, it uses xterm.js's private synchronous write, which saves a timer for each piece of output. */
async function nodePty([command, ...args], tuned) {
  const [pty, { default: headless }] = await Promise.all([import("node-pty"), import("@xterm/headless")]);
  const terminal = new headless.Terminal({ cols: 80, rows: 24, allowProposedApi: true, logLevel: "off" });
  const child = pty.spawn(command, args, { cols: 80, rows: 24, encoding: tuned ? null : "utf8" });
  let check = () => {};
  terminal.onWriteParsed(() => check());
  child.onData((data) => {
    if (!tuned) return terminal.write(data);
    terminal._core.writeSync(data);
    check();
  });
  const line = (row) =>
    terminal.buffer.active.getLine(terminal.buffer.active.baseY + row).translateToString(true);
  const shows = (text) => {
    for (let row = 0; row < terminal.rows; row++) if (line(row).includes(text)) return true;
    return false;
  };
  return {
    text: () => Array.from({ length: terminal.rows }, (_, row) => line(row)).join("\n"),
    onOutput: (listener) => terminal.onWriteParsed(listener),
    send: (text) => child.write(text),
    waitFor: (text) =>
      new Promise((resolve) => {
        check = () => shows(text) && resolve();
        check();
      }),
    close: () => child.kill(),
  };
}

async function tuistory([command, ...args], tuned) {
  const { launchTerminal } = await import("tuistory");
  const session = await launchTerminal({
    command,
    args,
    cols: 80,
    rows: 24,
    idleDelayMs: tuned ? 0 : undefined,
  });
  return {
    send: (text) => (tuned ? session.writeRaw(text) : session.type(text)),
    waitFor: (text) => session.waitForText(text, { timeout: TIMEOUT }),
    close: () => session.close(),
  };
}

export const DRIVERS = {
  "tuiharness, Node": (argv) => tuiharness(argv, false),
  "tuiharness, Node, settling": (argv) => tuiharness(argv, true),
  "node-pty + xterm.js": (argv) => nodePty(argv, false),
  "node-pty + xterm.js, tuned": (argv) => nodePty(argv, true),
  tuistory: (argv) => tuistory(argv, false),
  "tuistory, tuned": (argv) => tuistory(argv, true),
};
