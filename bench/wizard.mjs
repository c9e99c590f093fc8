// Prints the milliseconds in which one contender completes the 22-step wizard, from launch to close.
// It fails if any input returns a screen that does not show its effect.

import { fileURLToPath } from "node:url";
import { KEY_MAP, TuiSession } from "../bindings/node/dist/agentcore.mjs";
import { overStdio, serveHttp } from "../bindings/node/test/peers/mcp.mjs";
import { INPUTS } from "../examples/apps/ink/deploy-questions.mjs";
import { DRIVERS } from "./drivers.mjs";

const APP = fileURLToPath(new URL("../examples/apps/ink/deploy.mjs", import.meta.url));
const LAUNCH = { command: "node", args: [APP], cols: 80, rows: 24 };

async function overMcp({ call, close }, stop) {
  const { sessionId } = await call("tui_launch", LAUNCH);
  return {
    send: async (input) => (await call("tui_send_keys", { sessionId, ...input })).screen.lines.join("\n"),
    close: () => call("tui_close", { sessionId }).then(close).then(stop),
  };
}

/** AgentCore's rule: the text has not changed for `quiet`, or three times that has passed. */
function settle(term, quiet) {
  return new Promise((resolve) => {
    let last = term.text();
    const timers = [setTimeout(done, quiet), setTimeout(done, 3 * quiet)];
    const listener = term.onOutput(() => {
      if (last !== term.text()) timers[0].refresh();
      last = term.text();
    });
    function done() {
      timers.forEach(clearTimeout);
      listener.dispose();
      resolve(term.text());
    }
  });
}

const CONTENDERS = {
  "MCP over stdio": async () => overMcp(await overStdio()),
  "MCP over HTTP": async () => {
    const server = await serveHttp();
    return overMcp(await server.connect(), server.stop);
  },
  TuiSession: async () => {
    const session = await TuiSession.launch(LAUNCH);
    return {
      send: async ({ keys, specialKey }) =>
        (await (keys ? session.sendKeys(keys) : session.sendSpecialKey(specialKey))).lines.join("\n"),
      close: () => session.close(),
    };
  },
  "node-pty + xterm.js, AgentCore's waits": async () => {
    const term = await DRIVERS["node-pty + xterm.js"](["node", APP]);
    await settle(term, 2000);
    return {
      send({ keys, specialKey }) {
        term.send(keys ?? KEY_MAP[specialKey]);
        return settle(term, 300);
      },
      close: term.close,
    };
  },
};

const started = performance.now();
const contender = await CONTENDERS[process.argv[2]]();
for (const { shows, ...input } of INPUTS) {
  const screen = await contender.send(input);
  if (!screen.includes(shows)) throw new Error(`expected ${shows} on\n${screen}`);
}
await contender.close();
console.log(performance.now() - started);
