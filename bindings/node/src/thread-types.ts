// A conversation, in the shapes of assistant-ui's harness. docs/guides/threads.md describes them.
// Message and ThreadState are generated from the core's.

import type { Message, ThreadState } from "./generated/values.js";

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

export interface SendMessage {
  parts: TextPart[];
  /** "queue" (the default) waits for the run to end, and "steer" comes next. */
  behavior?: "queue" | "steer";
}

export interface ToolResult {
  toolCallId: string;
  output: unknown;
  isError?: boolean;
}

/** One of the protocol's commands, or one of the application's own. */
export interface Command {
  type: string;
  [field: string]: unknown;
}

export interface Transcript {
  messages: Message[];
  /** By the id of the tool call that has started each. */
  subagents: Record<string, Transcript>;
}

/** What a client shows. Its `messages` include those that the backend has not confirmed yet. */
export interface HarnessSnapshot
  extends Transcript,
    Pick<ThreadState, "error" | "queue" | "files" | "todos" | "interrupt" | "title"> {
  id: string;
  state: ThreadState;
  status: "submitted" | "streaming" | "error" | "ready";
}

export interface HarnessRequest {
  threadId: string;
  commands: Command[];
  state: ThreadState;
  signal: AbortSignal;
}

/** Each state that a transport yields replaces the last. */
export type States = AsyncIterable<Partial<ThreadState> | null>;

export interface HarnessTransport {
  run(request: HarnessRequest): States;
  resume?(request: Omit<HarnessRequest, "commands">): States;
}

export interface HarnessOptions {
  transport: HarnessTransport;
  /** The thread's id. By default a new UUID. */
  id?: string;
  /** Reconnect at the start. */
  resume?: boolean;
  /** Called for each request that ends well. */
  onFinish?(): void;
  onError?(error: Error): void;
}
