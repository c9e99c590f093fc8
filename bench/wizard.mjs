// Prints the milliseconds in which one contender completes the 22-step wizard, from launch to close.
// It fails if any input returns a screen that does not show its effect.

import { fileURLToPath } from "node:url";
import { KEY_MAP, TuiSession } from "../bindings/node/dist/agentcore.mjs";
import { overStdio, serveHttp } from "../bindings/node/test/peers/mcp.mjs";
import { INPUTS } from "../examples/apps/ink/deploy-questions.mjs";
import { DRIVERS } from "./drivers.mjs";

const APP = fileURLToPath(new URL("../examples/apps/ink/deploy.mjs", import.meta.url));
const LAUNCH = { command: "node", args: [APP], cols: 80, rows: 24 };

// AgentCore's harness waits for the text to stand still for so long.
const LAUNCH_QUIET_MS = 2000;
const INPUT_QUIET_MS = 300;

// Each contender launches the wizard, and returns two functions: send, which takes an input and gives the
// text of the screen after it, and close.

/** `stopServer` is for a server that does not end with its client. */
async function overMcp(client, stopServer) {
  const { sessionId } = await client.call("tui_launch", LAUNCH);
  return {
    async send(input) {
      const { screen } = await client.call("tui_send_keys", { sessionId, ...input });
      return screen.lines.join("\n");
    },
    async close() {
      await client.call("tui_close", { sessionId });
      await client.close();
      await stopServer?.();
    },
  };
}

async function mcpOverStdio() {
  return overMcp(await overStdio());
}

async function mcpOverHttp() {
  const server = await serveHttp();
  return overMcp(await server.connect(), server.stop);
}

async function tuiSession() {
  const session = await TuiSession.launch(LAUNCH);
  return {
    async send({ keys, specialKey }) {
      const screen = keys ? await session.sendKeys(keys) : await session.sendSpecialKey(specialKey);
      return screen.lines.join("\n");
    },
    close: () => session.close(),
  };
}

async function nodePtyWithAgentCoreWaits() {
  const term = await DRIVERS["node-pty + xterm.js"](["node", APP]);
  await settle(term, LAUNCH_QUIET_MS);
  return {
    send({ keys, specialKey }) {
      term.send(keys ?? KEY_MAP[specialKey]);
      return settle(term, INPUT_QUIET_MS);
    },
    close: term.close,
  };
}

/** Returns the text by AgentCore's rule: once it has not changed for `quietMs`, or after three times that. */
function settle(term, quietMs) {
  return new Promise((resolve) => {
    let lastText = term.text();
    const quietTimer = setTimeout(done, quietMs);
    const deadline = setTimeout(done, 3 * quietMs);
    const listener = term.onOutput(() => {
      const text = term.text();
      if (text !== lastText) quietTimer.refresh();
      lastText = text;
    });
    function done() {
      clearTimeout(quietTimer);
      clearTimeout(deadline);
      listener.dispose();
      resolve(term.text());
    }
  });
}

const CONTENDERS = {
  "MCP over stdio": mcpOverStdio,
  "MCP over HTTP": mcpOverHttp,
  TuiSession: tuiSession,
  "node-pty + xterm.js, AgentCore's waits": nodePtyWithAgentCoreWaits,
};

const launch = CONTENDERS[process.argv[2]];
const started = performance.now();
const contender = await launch();
for (const { shows, ...input } of INPUTS) {
  const screen = await contender.send(input);
  if (!screen.includes(shows)) throw new Error(`expected ${shows} on\n${screen}`);
}
await contender.close();
console.log(performance.now() - started);
