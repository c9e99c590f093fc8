// Each Node contender behind one interface: start at 80x24, send, wait for text, close.
// A contender's library is imported only when it is used, so that a worker has no other in its memory.

const TIMEOUT_MS = 60_000;

async function tuiharness(argv, settle) {
  const { call, spawn } = await import("../bindings/node/dist/index.mjs");
  // A session in a group is traced, as it is under the tui fixture.
  const { group } = await call("open_group");
  const term = await spawn(argv, { settle, timeout: TIMEOUT_MS, group });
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

  // This is replaced by each call of waitFor.
  let checkWait = () => {};
  terminal.onWriteParsed(() => checkWait());
  child.onData((data) => {
    if (tuned) {
      terminal._core.writeSync(data);
      checkWait();
    } else {
      terminal.write(data);
    }
  });

  function rowText(row) {
    const buffer = terminal.buffer.active;
    return buffer.getLine(buffer.baseY + row).translateToString(true);
  }

  function shows(text) {
    for (let row = 0; row < terminal.rows; row++) {
      if (rowText(row).includes(text)) return true;
    }
    return false;
  }

  function waitFor(text) {
    return new Promise((resolve) => {
      checkWait = () => {
        if (shows(text)) resolve();
      };
      checkWait();
    });
  }

  return {
    send: (text) => child.write(text),
    waitFor,
    close: () => child.kill(),
    // Only wizard.mjs needs these two.
    text: () => Array.from({ length: terminal.rows }, (_, row) => rowText(row)).join("\n"),
    onOutput: (listener) => terminal.onWriteParsed(listener),
  };
}

/** Tuned, it writes raw text and has no idle delay. */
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
    waitFor: (text) => session.waitForText(text, { timeout: TIMEOUT_MS }),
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
