// A conversation, in the shapes of assistant-ui's harness. docs/threads.md describes them.

import type { Todo } from "./agent-types.js";

export interface TextPart {
  type: "text" | "reasoning";
  text: string;
  state?: "streaming" | "done";
}

export interface ToolPart {
  type: "tool";
  toolCallId: string;
  toolName: string;
  input?: unknown;
  output?: unknown;
  isError?: boolean;
  state: "running" | "complete" | "error";
}

export interface Message {
  id: string;
  /** null at the root, a tool call's id at the root of a subagent's transcript, and else the previous message's. */
  parentId: string | null;
  role: "user" | "assistant";
  parts: (TextPart | ToolPart)[];
}

export interface ThreadState {
  /** By id. Of two siblings, the later one counts. */
  messages: Record<string, Message>;
  queue: { id: string; parts: TextPart[] }[];
  files: Record<string, { content?: string; size?: number; modifiedAt?: number }>;
  todos: Todo[];
  status: { phase: "idle" | "running" };
  interrupt: { id: string; value: unknown; resumable: boolean } | null;
  error: { message: string; code?: string } | null;
  title?: string;
  extras?: unknown;
}
