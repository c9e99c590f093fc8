import { types } from "node:util";
import type { Replies, Rule, Script } from "./agent-types.js";
import { call, callDirectly } from "./channel.js";
import { type Json, regexSource, textOrRegex, toParams } from "./convert.js";
import type { Reply } from "./generated/options.js";
import { toModelRequest } from "./generated/results.js";
import type { ModelRequest } from "./generated/values.js";
import type { Text } from "./options.js";

/** Converts a script for the method table. A path and a rule already have its form. */
export function toRules(script: Script): unknown {
  if (typeof script === "string") return script;
  const entries: (readonly [Text, Replies] | Rule)[] =
    Symbol.iterator in script ? [...script] : Object.entries(script);
  return entries.map((entry) => {
    if (!Array.isArray(entry)) return entry;
    const [prompt, replies] = entry;
    return { ...textOrRegex(prompt, "prompt", "prompt_regex"), replies: [replies].flat().map(toReply) };
  });
}

function toReply(reply: string | Reply): unknown {
  if (typeof reply === "string") return reply;
  const captures = Object.entries(reply.capture ?? {}).map(([name, pattern]) => [
    name,
    types.isRegExp(pattern) ? regexSource(pattern) : pattern,
  ]);
  return { ...toParams(reply), capture: Object.fromEntries(captures) };
}

/** Starts a scripted model on loopback, for an SDK or an agent that the caller runs. */
export async function startModel(script: Script = {}, options: { group?: number } = {}): Promise<Model> {
  return new Model(await call<Json>("model_start", { script: toRules(script), ...options }));
}

/** A scripted model that speaks the APIs of Anthropic, OpenAI and Gemini. */
export class Model implements AsyncDisposable {
  /** Takes the place of a service's host. OpenAI's clients have /v1 after it. */
  readonly url: string;
  /** The variables that lead the services' SDKs and Claude Code to the model, with fake keys. */
  readonly env: Record<string, string>;
  /** The arguments that lead Codex to it. */
  readonly codexArgs: string[];
  readonly #model: number;

  constructor(started: { model: number; url: string; env: Record<string, string>; codex_args: string[] }) {
    this.url = started.url;
    this.env = started.env;
    this.codexArgs = started.codex_args;
    this.#model = started.model;
  }

  /** Adds rules to the script. */
  script(rules: Script): void {
    callDirectly("model_script", { model: this.#model, script: toRules(rules) });
  }

  /** Returns what the model has been sent, oldest first. */
  requests(): ModelRequest[] {
    return callDirectly<Json>("model_requests", { model: this.#model }).requests.map(toModelRequest);
  }

  /** Stops the model, and ends its open streams. */
  async close(): Promise<void> {
    await call("model_close", { model: this.#model });
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }
}

/** Resolves with the script with which the model says what it has said in an agent's session. */
export async function scriptFromTranscript(path: string): Promise<Rule[]> {
  const { script } = await call<{ script: Rule[] }>("script_from_transcript", { path });
  return script;
}
