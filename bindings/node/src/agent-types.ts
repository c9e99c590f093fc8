// The arguments and results of an agent. Durations are in milliseconds.

import type { Abortable, SpawnOptions, Text, TimeoutOptions } from "./options.js";
import type { Screen } from "./values.js";

export interface Todo {
  content: string;
  status: "pending" | "in_progress" | "completed";
}

/** One response of the scripted model: a text, at most one tool call, or an error. */
export interface Reply {
  text?: string;
  /** A shell command, for the tool that the agent has for that. */
  command?: string;
  todos?: (string | Todo)[];
  /** A subagent's prompt, which needs a rule of its own. */
  subagent?: string;
  tool?: string;
  input?: unknown;
  namespace?: string;
  error?: string;
  status?: number;
  /** The pause before each line of the text. */
  delay?: number;
  /** Never end the stream. */
  hold?: boolean;
}

/** Each reply of a list follows the result of the tool call in the one before it. */
export type Replies = string | Reply | (string | Reply)[];

/** The replies by a text that the prompt contains or, in a Map or a list of pairs, by a pattern too. */
export type Script = Record<string, Replies> | Iterable<readonly [Text, Replies]>;

export interface ProfileOptions extends Abortable, Pick<SpawnOptions, "env" | "baseEnv"> {
  command?: string;
  /** A directory that outlives the test, with a login in it. By default it is temporary. */
  configDir?: string;
  /** The e2e.toml to use, instead of the one in or above `searchFrom`. */
  configFile?: string;
  searchFrom?: string;
  /** Overrides for any keys of the profile, spelt as in e2e.toml. */
  profile?: Record<string, unknown>;
}

export interface AgentOptions
  extends ProfileOptions,
    Pick<SpawnOptions, "cols" | "rows" | "emulator" | "theme" | "record" | "timeout" | "group"> {
  /** Without one, the agent uses the real service. */
  script?: Script;
  /** The workspace's files by name: a text or, for a .json file, any value. */
  files?: Record<string, unknown>;
  /** A directory whose content the workspace starts with. */
  copy?: string;
  /** A directory to use as it is, instead of a temporary workspace. */
  cwd?: string;
  keep?: boolean;
  args?: string[];
  /** For a REPL, a pattern that matches the text left of the cursor. */
  prompt?: Text;
  permissionMode?: string;
  allow?: string[];
  allowDialog?: boolean;
  name?: string;
}

export interface TurnOptions extends TimeoutOptions {
  /** false resolves as soon as the agent has taken the input. */
  wait?: boolean;
}

export interface AuthOptions extends ProfileOptions {
  /** Log in if there is no login. */
  login?: boolean;
  /**
   * A command or a function that is given the consent page's URL. It prints or returns the URL that
   * the provider redirects to, or nothing if it has gone there. Without one, a person logs in at the terminal.
   */
  browser?: string | string[] | ((url: string) => unknown);
  timeout?: number;
}

export interface Auth {
  loggedIn: boolean;
  /** What the agent's status command printed. */
  output: string;
}

export interface ToolCall {
  id: string;
  name: string;
  input: unknown;
  /** null until the call has a result. */
  output: string | null;
  isError: boolean;
  subagent: Subagent | null;
}

/** What a subagent was asked, and what it did. */
export interface Subagent {
  prompt: string;
  reply: string;
  toolCalls: ToolCall[];
}

export interface Dialog {
  kind: "permission" | "question" | "startup" | "input";
  text: string;
  options: string[];
}

/** Where a turn stands. */
export interface Turn {
  status: "done" | "needs_approval" | "needs_answer" | "denied" | "interrupted" | "running";
  /** The assistant's last text. */
  reply: string;
  toolCalls: ToolCall[];
  todos: Todo[];
  dialog: Dialog | null;
  screen: Screen;
}

/** What the agent has sent to the scripted model. */
export interface ModelRequest {
  prompt: string;
  /** Those since the prompt. */
  toolResults: string[];
  tools: string[];
  subagent: boolean;
  answeredAtMs: number;
  body: Record<string, unknown> | null;
}
