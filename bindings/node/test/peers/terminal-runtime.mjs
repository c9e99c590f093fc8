// The sample of docs/guides/threads.md, which the docs' tests keep the same as this file.

import { unstable_createMessageConverter, useAssistantTransportRuntime } from "@assistant-ui/react";

const { toThreadMessages } = unstable_createMessageConverter(({ id, role = "user", parts }) => ({
  id,
  role,
  content: parts.filter((part) => part.type === "text"),
}));

function converter(state, { isSending }) {
  const messages = [...Object.values(state.messages), ...state.queue];
  return { messages: toThreadMessages(messages, isSending), isRunning: isSending, state };
}

export function useTerminalRuntime({ api, token, threadId, ...options }) {
  const runtime = useAssistantTransportRuntime({
    api, // http://HOST:PORT/v1/threads/data-stream
    resumeApi: api,
    headers: { Authorization: `Bearer ${token}` },
    body: { threadId },
    initialState: { messages: {}, queue: [] },
    converter,
    onCancel({ error }) {
      if (!error) runtime.thread.getState().extras.sendCommand({ type: "cancel" });
    },
    ...options,
  });
  return runtime;
}
