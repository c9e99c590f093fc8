import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { expect } from "vitest";
import { CLI, overStdio, serveHttp } from "../bindings/node/test/peers/mcp.mjs";
import { test as base, isAlive, MENU, PATIENT, ROOT, untilGone } from "../bindings/node/test/support.mjs";
import { INPUTS, QUESTIONS } from "../examples/apps/ink/deploy-questions.mjs";

const ENV = { PATH: process.env.PATH, PS1: "$ ", SHELL: "sh" };
const sh = (script: string) => ({ command: "sh", args: ["-c", script], cols: 40, rows: 4 });
const echoing = (setup = "") => sh(`stty raw -echo; printf '${setup}ready '; exec cat -v`);

const test = base.extend({
  serve: async ({ dir }, use) => {
    const clients = [];
    await use(async (args = [], env = {}) => {
      clients.push(await overStdio(args, { cwd: dir, env: { ...ENV, HOME: dir, ...env } }));
      return clients.at(-1);
    });
    await Promise.all(clients.map((client) => client.close()));
  },
  mcp: async ({ serve }, use) => use(await serve()),
  /** Launches a program, and returns a function that calls tools on its session. */
  launch: ({ mcp }, use) =>
    use(async (args) => {
      const launched = await mcp.call("tui_launch", args);
      const { sessionId } = launched;
      return Object.assign(
        (name, more, options) => mcp.call(name, { sessionId, ...more }, options),
        launched,
      );
    }),
  http: async ({ dir }, use) => {
    const server = await serveHttp({ HOME: dir });
    await use(server);
    expect(await server.stop()).toBe(0);
  },
});

async function completeWizard({ call }) {
  const launch = { command: "node", args: [join(ROOT, "examples/apps/ink/deploy.mjs")] };
  const { sessionId, screen } = await call("tui_launch", launch);
  expect(screen.lines.join("\n")).toContain("Step 1 of 22");
  for (const { shows, ...input } of INPUTS) {
    expect((await call("tui_send_keys", { sessionId, ...input })).screen.lines.join("\n")).toContain(shows);
  }
  await call("tui_wait_for", { sessionId, until: "exit" });
  const { exitCode, finalScreen } = await call("tui_close", { sessionId });
  expect(exitCode).toBe(0);
  expect(finalScreen.lines.filter(Boolean)).toEqual(
    QUESTIONS.map(({ title, answer }) => `${title} = ${answer}`),
  );
}

test("a long wizard is completed over stdio", ({ mcp }) => completeWizard(mcp));

test("a long wizard is completed over HTTP", async ({ http }) => {
  const client = await http.connect();
  await completeWizard(client);
  await client.close();
});

test("the tools have titles, hints and schemas with one type a property", async ({ mcp }) => {
  const { tools } = await mcp.client.listTools();
  const named = (chosen) => tools.filter(chosen).map((tool) => tool.name);
  expect(named(Boolean)).toEqual(
    expect.arrayContaining(["tui_launch", "tui_send_keys", "tui_action", "tui_screenshot", "tui_close"]),
  );
  expect(named((tool) => tool.annotations.readOnlyHint && tool.name.startsWith("tui_"))).toEqual([
    "tui_list_sessions",
    "tui_read_screen",
    "tui_wait_for",
  ]);
  expect(named((tool) => !tool.title || !tool.description)).toEqual([]);
  expect(JSON.stringify(tools)).not.toContain('"type":[');
  expect(tools.find((tool) => tool.name === "tui_action").inputSchema.required).toEqual(["sessionId"]);
});

test("results have AgentCore's shapes", async ({ mcp, launch, dir }) => {
  const term = await launch({ ...sh("seq 5; echo $WORD; exec cat"), env: { WORD: "<é>" } });
  const place = { cursor: { x: 0, y: 3 }, dimensions: { cols: 40, rows: 4 }, bufferType: "normal" };
  const screen = { lines: ["4", "5", "<é>", ""], ...place };
  const { sessionId, pid } = term;
  expect({ ...term }).toEqual({ sessionId, pid, dimensions: place.dimensions, screen });
  expect(sessionId).toMatch(/^[0-9a-f-]{36}$/);
  expect((await mcp.raw("tui_read_screen", { sessionId })).content).toEqual([
    { type: "text", text: JSON.stringify({ screen }, null, 2) },
  ]);
  expect((await term("tui_read_screen", { numbered: true, includeScrollback: true })).screen).toEqual({
    lines: ["1 | 1", "2 | 2", "3 | 3", "4 | 4", "5 | 5", "6 | <é>", "7 | "],
    ...place,
  });
  const elapsed = expect.any(Number);
  expect(await term("tui_wait_for", { pattern: "<é>" })).toEqual({ found: true, elapsed, screen });
  expect(await term("tui_action", { pattern: "no", timeoutMs: 1 })).toEqual({
    found: false,
    elapsed,
    screen,
  });
  expect(await term("tui_screenshot")).toEqual({
    format: "text",
    screenshot: `┌─ TUI Screenshot (40x4) ${"─".repeat(15)}┐\n 1 | 4\n 2 | 5\n 3 | <é>\n 4 | \n└${"─".repeat(42)}┘`,
    metadata: { ...place, timestamp: expect.stringMatching(/^\d{4}-.*\.\d{3}Z$/) },
  });
  expect(await mcp.call("tui_list_sessions")).toEqual({
    sessions: [
      {
        ...{ sessionId, pid, command: "sh -c seq 5; echo $WORD; exec cat", cwd: dir, alive: true },
        ...{ dimensions: place.dimensions, bufferType: "normal", created: expect.any(String) },
      },
    ],
  });
  expect(Object.keys(await term("tui_send_keys", { keys: "", specialKey: "ctrl+u" }))).toEqual([
    "settled",
    "screen",
  ]);
  expect(await term("tui_close")).toEqual({ exitCode: null, signal: "SIGTERM", finalScreen: screen });
  await expect(term("tui_close")).rejects.toThrow(new RegExp(`^Session not found: ${sessionId}`));
});

test("without a command, the server's default runs, or else the shell", async ({ serve, launch }) => {
  const { call } = await serve(["--", "echo", "default"]);
  const firstLine = async (args) => (await call("tui_launch", args)).screen.lines[0];
  expect(await firstLine()).toBe("default");
  expect(await firstLine({ args: ["other"] })).toBe("other");
  expect(await firstLine({ command: "echo" })).toBe("");
  const shell = await launch({ command: null });
  expect(shell.dimensions).toEqual({ cols: 100, rows: 30 });
  expect(await shell("tui_exec", { input: "echo $0" })).toEqual({
    output: "sh",
    finished: true,
    exitCode: 0,
    prompt: "$",
  });
});

test("a failed launch is an error with the exit code and the screen", async ({ mcp, launch, dir }) => {
  await expect(launch(sh("echo boom; exit 3"))).rejects.toThrow(
    new RegExp(
      `^Launch failed: .*\nCommand: sh -c echo boom; exit 3\nCWD: ${dir}\nExit code: 3\n\n.*\n0 \\| boom$`,
    ),
  );
  await expect(launch({ command: "no-such-program" })).rejects.toThrow(/^Launch failed: .*no-such-program/);
  expect(await mcp.call("tui_list_sessions")).toEqual({ sessions: [] });
});

test("a launch waits for a program that has drawn nothing yet", async ({ launch }) => {
  expect((await launch(sh("sleep 0.5; echo late; exec cat"))).screen.lines[0]).toBe("late");
  await expect(launch(sh("sleep 0.5; exit 3"))).rejects.toThrow("Exit code: 3");
});

test("the refusal of an eleventh session says which to close", async ({ launch }) => {
  const results = await Promise.allSettled(
    Array.from({ length: 12 }, () => launch(sh("echo ready; exec cat"))),
  );
  const open = results.flatMap((result) => result.value ?? []);
  expect(open).toHaveLength(10);
  for (const term of open) await term("tui_read_screen");
  const refusal = "^Maximum number of concurrent sessions \\(10\\) reached\\..*";
  await expect(launch({})).rejects.toThrow(
    new RegExp(`${refusal}least recently used is ${open[0].sessionId}`),
  );
  const { exit } = await open[4]("tui_action", { specialKey: "ctrl+d", until: "exit" });
  expect(exit).toEqual({ exitCode: 0, signal: null });
  await expect(launch({})).rejects.toThrow(
    new RegExp(`${refusal}${open[4].sessionId} \\(sh .*cat\\), whose program`),
  );
  await open[4]("tui_close");
  await launch({});
});

test("bad arguments are refused before anything is sent", async ({ launch }) => {
  const term = await launch(echoing());
  for (const [name, args, start] of [
    ["tui_send_keys", {}, "Either keys or specialKey must be provided."],
    ["tui_send_keys", { keys: "a", specialKey: "up" }, "Provide either keys or specialKey, not both."],
    [
      "tui_send_keys",
      { specialKey: "Escpae" },
      `Failed to send keys to session ${term.sessionId}: unknown key`,
    ],
    ["tui_action", {}, "At least one of keys, specialKey, or pattern must be provided."],
    ["tui_action", { keys: "a", pattern: "(", isRegex: true }, 'Invalid regex pattern "(": '],
    ["tui_action", { keys: "a", until: "never" }, "Action failed on session"],
    ["tui_action", { keys: "a", timeoutMs: -1 }, "Invalid arguments: timeoutMs must be"],
    ["tui_action", { key: "a" }, 'Invalid arguments: unknown field "key"; did you mean "keys"?'],
    ["tui_action", { keys: "a", changesOnly: true, numbered: true }, "changesOnly cannot go with"],
    ["tui_wait_for", {}, "pattern must be provided"],
    ["tui_close", { signal: "SIGWHAT" }, "Failed to close session"],
    ["tui_read_screen", { sessionId: null }, "sessionId must be provided."],
  ]) {
    const { message } = await term(name, args).catch((error) => error);
    expect(message.slice(0, start.length)).toBe(start);
  }
  expect((await term("tui_send_keys", { keys: "|" })).screen.lines[0]).toBe("ready |");
});

test("JavaScript's patterns work, and an exit ends a wait", async ({ launch }) => {
  const term = await launch(sh("echo 'total: 42 42'; read line"));
  const found = async (pattern) =>
    (await term("tui_wait_for", { pattern, isRegex: true, timeoutMs: 0 })).found;
  expect(await found("(?<=total: )(?<n>\\d+) \\k<n>(?!\\d)")).toBe(true);
  expect(await found("(?<!total: )42 42")).toBe(false);
  const ended = await term("tui_action", { specialKey: "enter", pattern: "never", timeoutMs: 10 * PATIENT });
  expect(ended).toMatchObject({ found: false, exit: { exitCode: 0 } });
});

test("tui_action takes every kind of input", async ({ launch }) => {
  const term = await launch({ ...echoing("\\033[?2004h\\033[?1000h\\033[?1006h"), cols: 120 });
  for (const input of [
    { press: ["shift+tab", "alt+x"] },
    { paste: "a\nb" },
    { submit: "c" },
    { mouse: { text: "ready" } },
    { mouse: { action: "wheel", direction: "down", row: 1, col: 2 } },
    { keys: "!", waitMs: 20 },
  ]) {
    await term("tui_action", input);
  }
  const { screen } = await term("tui_action", { resize: { rows: 9 }, pattern: "!" });
  expect(screen.lines[0]).toBe(
    "ready ^[[Z^[x^[[200~a^Mb^[[201~^[[200~c^[[201~^M^[[<0;3;1M^[[<0;3;1m^[[<65;3;2M!",
  );
  expect(screen.dimensions).toEqual({ cols: 120, rows: 9 });
});

test("an explicit waitMs outlasts a pause that settling would not", async ({ launch }) => {
  const term = await launch(sh("printf go; read line; sleep 0.4; echo late; exec cat"));
  expect((await term("tui_send_keys", { specialKey: "enter", waitMs: 2000 })).screen.lines[1]).toBe("late");
});

test("a menu is read as elements and as changes, and chosen from", async ({ launch }) => {
  const term = await launch({ command: MENU[0], args: MENU.slice(1) });
  const { screen, elements } = await term("tui_send_keys", {
    specialKey: "down",
    changesOnly: true,
    elements: true,
  });
  expect(screen.lines).toBeUndefined();
  expect(screen.changes.flatMap((change) => change.lines)).toEqual([
    expect.stringMatching(/ {2}Espresso/),
    expect.stringMatching(/> Flat white/),
  ]);
  expect(elements).toContainEqual(
    expect.stringMatching(/^option "Flat white" at row \d+, col \d+ \(focused\)$/),
  );
  expect((await term("tui_read_screen", { changesOnly: true })).screen.changes).toEqual([]);
  const chosen = await term("tui_action", { choose: "Hot chocolate" });
  expect(chosen.screen.lines.join("\n")).toContain("> Hot chocolate");
  expect(chosen.screen.lines.join("\n")).toContain("Your name:");
});

test("tui_exec bounds its output, and returns what a slow command has printed", async ({ launch }) => {
  const shell = await launch({});
  const long = await shell("tui_exec", { input: "seq 20000" });
  expect([long.truncated, long.output.length, long.output.slice(-5)]).toEqual([true, 32768, "20000"]);
  expect((await shell("tui_exec", { input: "read -p 'Name? ' name" })).prompt).toBe("Name?");
  await shell("tui_action", { submit: "me" });
  const slow = await shell("tui_exec", { input: "echo started; sleep 999", timeoutMs: 1500 });
  expect(slow).toEqual({ output: "started", finished: false, timedOut: true });
});

test("screenshots come as an image and as files", async ({ mcp, launch, dir }) => {
  const term = await launch(echoing());
  const { content } = await mcp.raw("tui_screenshot", {
    sessionId: term.sessionId,
    format: "png",
    savePath: "a.png",
  });
  expect(content[1]).toEqual({
    type: "image",
    mimeType: "image/png",
    data: readFileSync(join(dir, "a.png"), "base64"),
  });
  expect(Buffer.from(content[1].data, "base64").toString("latin1", 1, 4)).toBe("PNG");
  const { svg, savePath } = await term("tui_screenshot", {
    format: "svg",
    theme: "light",
    savePath: "new/a.svg",
  });
  expect(svg).toMatch(/^<svg.*fill="#ffffff".*>ready</s);
  expect(readFileSync(savePath, "utf8")).toBe(svg);
});

test("a cancelled call stops, and lets the next one run", async ({ launch }) => {
  const term = await launch(echoing());
  const abort = new AbortController();
  const stuck = term("tui_action", { keys: "a", waitMs: 100 * PATIENT }, { signal: abort.signal });
  await term("tui_wait_for", { pattern: "ready a" });
  abort.abort();
  await expect(stuck).rejects.toThrow();
  expect((await term("tui_send_keys", { keys: "b" })).screen.lines[0]).toBe("ready ab");
});

test("a bad line is answered, and the end of the input ends a wait and every program", async () => {
  const server = spawn(CLI, ["mcp"], { env: ENV });
  const replies = createInterface({ input: server.stdout })[Symbol.asyncIterator]();
  const send = (id, method, params) =>
    server.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", id, method, params })}\n`);
  const reply = async () => JSON.parse((await replies.next()).value);
  server.stdin.write("{nonsense\n");
  expect((await reply()).error.code).toBe(-32700);
  send(0, "ping", { padding: "x".repeat(17 << 20) });
  expect((await reply()).error.code).toBe(-32700);
  send(1, "initialize", {
    protocolVersion: "2025-06-18",
    capabilities: {},
    clientInfo: { name: "a", version: "1" },
  });
  expect((await reply()).result.serverInfo.name).toBe("tui-harness");
  send(2, "tools/call", { name: "tui_launch", arguments: sh("trap '' HUP TERM; echo ready; sleep 999") });
  const { sessionId, pid } = JSON.parse((await reply()).result.content[0].text);
  send(3, "tools/call", {
    name: "tui_wait_for",
    arguments: { sessionId, pattern: "never", timeoutMs: 999_000 },
  });
  server.stdin.end();
  expect(await once(server, "exit")).toEqual([0, null]);
  expect(isAlive(pid)).toBe(false);
});

test("HTTP needs the token, and refuses other sites' pages", async ({ http }) => {
  const status = async (headers) => (await fetch(http.url, { method: "POST", headers, body: "{}" })).status;
  expect(await status({})).toBe(401);
  expect(await status({ Authorization: "Bearer wrong" })).toBe(401);
  for (const Origin of ["https://example.com", "http://localhost.example.com", "null"]) {
    expect(await status({ Authorization: `Bearer ${http.token}`, Origin })).toBe(403);
  }
});

test("HTTP clients share the sessions, and each one's programs end with it", async ({ http }) => {
  const [polite, rude, staying] = await Promise.all([http.connect(), http.connect(), http.connect()]);
  const [first, second, third] = await Promise.all(
    [polite, rude, staying].map(({ call }) => call("tui_launch", echoing())),
  );
  expect((await staying.call("tui_list_sessions")).sessions).toHaveLength(3);
  const changes = async ({ call }) =>
    (await call("tui_read_screen", { sessionId: third.sessionId, changesOnly: true })).screen.changes;
  await polite.call("tui_send_keys", { sessionId: third.sessionId, keys: "!" });
  await staying.raw("tui_screenshot", { sessionId: third.sessionId, format: "png" });
  expect([await changes(polite), await changes(staying)]).toEqual([[], [{ row: 0, lines: ["ready !"] }]]);
  await polite.transport.terminateSession();
  expect(isAlive(first.pid)).toBe(false);
  await Promise.all([polite.close(), rude.close()]);
  await untilGone(second.pid);
  expect(isAlive(third.pid)).toBe(true);
  await staying.close();
});

test("with --daemon a person sees the session, which ends even if the server is killed", async ({
  serve,
  dir,
}) => {
  const env = { ...ENV, TUIHARNESS_STATE_DIR: join(dir, "state") };
  const cli = (...args) => execFileSync(CLI, args, { env, encoding: "utf8" });
  try {
    const { call, transport } = await serve(["--daemon", "--max-sessions", "1"], { ...env, WORD: "mine" });
    const closed = await call("tui_launch", sh("echo $WORD $(pwd | sed s,.*-,,); exec cat"));
    expect(closed.attach).toBe("tuiharness attach 00000001");
    expect(cli("show", "-s", "00000001")).toContain(`mine ${dir.split("-").at(-1)}`);
    cli("close", "00000001");
    cli("daemon", "stop");
    const { pid } = await call("tui_launch", echoing());
    await expect(call("tui_read_screen", { sessionId: closed.sessionId })).rejects.toThrow(
      /^Session not found/,
    );
    process.kill(transport.pid, "SIGKILL");
    await untilGone(pid);
  } finally {
    cli("daemon", "stop");
  }
});

test("the example configuration starts the server", async ({ serve }) => {
  const { mcpServers } = JSON.parse(readFileSync(join(ROOT, "examples/mcp/.mcp.json"), "utf8"));
  const [command, ...flags] = mcpServers["tui-harness"].args;
  expect(command).toBe("mcp");
  expect(await (await serve(flags)).call("tui_list_sessions")).toEqual({ sessions: [] });
});

/** Writes a result with its small objects on one line each, and without the values that differ between runs. */
function forThePage(result: object): string {
  const smallObject = /\{\s+("(?:x|cols|exitCode)"[^{}]*?)\s+\}/g;
  return JSON.stringify(result, null, 1)
    .replace(smallObject, (_, fields) => `{ ${fields.replace(/\n\s*/g, " ")} }`)
    .replace(/"(pid|elapsed)": \d+/g, '"$1": …')
    .replace(/"settled": \w+(?=,\s+"found")/, '"settled": …')
    .replace(/"sessionId": ".*"/, '"sessionId": "…"')
    .replace(/in \d+ ms +/g, "in … ms ");
}

test("the walk-through is what the server answers", async () => {
  const { call, close } = await overStdio([], { cwd: ROOT, env: ENV });
  const page = [
    "# An MCP walk-through",
    "An agent tries the wizard in `examples/apps/ink`. A test makes these calls and keeps this page equal to the\n" +
      "answers, apart from indentation and the values that differ between runs. [The guide](mcp.md) has the tools.",
  ];
  let sessionId: string | undefined;
  const step = async (note, name, args) => {
    const result = await call(name, { sessionId, ...args });
    const shownArgs = JSON.stringify({ sessionId: sessionId && "…", ...args });
    page.push(note, ["```", `${name} ${shownArgs}`, forThePage(result), "```"].join("\n"));
    sessionId ??= result.sessionId;
  };
  const brief = { changesOnly: true };
  await step("Start it.", "tui_launch", {
    command: "node",
    args: ["examples/apps/ink/wizard.mjs"],
    cols: 40,
    rows: 9,
  });
  await step("Enter alone brings up the program's complaint.", "tui_action", {
    specialKey: "enter",
    ...brief,
  });
  await step("Answer, and ask what the next screen offers.", "tui_action", {
    submit: "demo",
    elements: true,
    ...brief,
  });
  await step("Pick by label.", "tui_action", { choose: "Command line", ...brief });
  await step("Tick a box.", "tui_action", { choose: "Tests", confirmKey: "space", ...brief });
  await step("Go on.", "tui_action", { specialKey: "enter", ...brief });
  await step("The last step takes a while, so wait for the end.", "tui_action", {
    specialKey: "enter",
    until: "exit",
    ...brief,
  });
  await step("Close it, although it has exited.", "tui_close", {});
  await close();
  await expect(`${page.join("\n\n")}\n`).toMatchFileSnapshot(join(ROOT, "docs/guides/mcp-walkthrough.md"));
});
