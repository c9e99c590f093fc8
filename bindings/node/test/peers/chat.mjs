// An Ink chat over useHarness, with a Python REPL behind it. It first prints a server rendering.

import { render, Text, useInput } from "ink";
import { createElement as h, StrictMode } from "react";
import { renderToString } from "react-dom/server";
import { AgentTransport, launchAgent } from "../../dist/index.mjs";
import { useHarness } from "../../dist/react.mjs";

const env = { PYTHON_BASIC_REPL: "1" };
const python = await launchAgent("repl", { command: "python3", prompt: />>> $/, env });
await python.ask("'earlier'");

function useLine() {
  const thread = useHarness({ transport: new AgentTransport(python), resume: true });
  const texts = thread.messages.map((message) => message.parts[0].text);
  return [`${thread.status}: ${texts.join(" | ")}`, thread.sendMessage];
}

function Chat() {
  const [line, sendMessage] = useLine();
  useInput((key) => sendMessage(`${key} * 7`));
  return h(Text, null, line);
}

console.log(renderToString(h(() => h("p", null, useLine()[0]))));
render(h(StrictMode, null, h(Chat)));
