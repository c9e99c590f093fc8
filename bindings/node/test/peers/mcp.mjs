// The official MCP client, connected to `tuiharness mcp`. The tests and the benchmark share it.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";

export const CLI = fileURLToPath(new URL("../../../../build/tuiharness", import.meta.url));

async function connect(transport) {
  const client = new Client({ name: "test", version: "1" });
  await client.connect(transport);
  const raw = (name, args, options) => client.callTool({ name, arguments: args }, undefined, options);
  /** Returns a tool's result, or throws its error. */
  const call = async (name, args, options) => {
    const { content, isError } = await raw(name, args, options);
    if (isError) throw new Error(content[0].text);
    return JSON.parse(content[0].text);
  };
  return { client, transport, raw, call, close: () => client.close() };
}

export function overStdio(args = [], { env, cwd } = {}) {
  return connect(new StdioClientTransport({ command: CLI, args: ["mcp", ...args], env, cwd }));
}

export async function serveHttp(env = {}) {
  const server = spawn(CLI, ["mcp", "--http", "--port", "0"], { env: { ...process.env, ...env } });
  const [line] = await once(createInterface({ input: server.stderr }), "line");
  const [, url, token = env.TUIHARNESS_TOKEN] = line.match(/(http:\S+)(?:.*Bearer (\S+))?/);
  const requestInit = { headers: { Authorization: `Bearer ${token}` } };
  const exited = once(server, "exit");
  return {
    url,
    token,
    connect: () => connect(new StreamableHTTPClientTransport(new URL(url), { requestInit })),
    async stop() {
      server.kill();
      return (await exited)[0];
    },
  };
}
