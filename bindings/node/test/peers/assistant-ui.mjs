// assistant-ui's published runtime, mounted with Ink so that it needs no browser.

import { PassThrough } from "node:stream";
import { AssistantRuntimeProvider } from "@assistant-ui/react";
import { render } from "ink";
import { createElement, useEffect } from "react";
import { useTerminalRuntime } from "./terminal-runtime.mjs";

function App({ options, onMount }) {
  const runtime = useTerminalRuntime(options);
  useEffect(() => onMount(runtime.thread), [runtime, onMount]);
  return createElement(AssistantRuntimeProvider, { runtime });
}

/** Resolves with the runtime's thread once it is mounted. Disposing of the result unmounts it. */
export async function mount(options) {
  const stdout = new PassThrough().resume();
  let app;
  const thread = await new Promise((onMount) => {
    app = render(createElement(App, { options, onMount }), { stdout, patchConsole: false });
  });
  return { thread, [Symbol.dispose]: () => app.unmount() };
}
