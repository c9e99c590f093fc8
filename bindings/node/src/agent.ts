import { types } from "node:util";
import type { AuthOptions, Script } from "./agent-types.js";
import { callOn } from "./calls.js";
import { call, callDirectly } from "./channel.js";
import { type Json, type Params, regexSource, toEnv, toParams } from "./convert.js";
import { AgentMethods } from "./generated/agent-methods.js";
import type { AgentOptions, TimeoutOptions, TurnOptions } from "./generated/options.js";
import { toAuth, toModelRequest, toTurn } from "./generated/results.js";
import type { Auth, ModelRequest, ThreadState, Turn } from "./generated/values.js";
import { toRules } from "./model.js";

interface Launched {
  session: number;
  pid: number;
  workspace: string;
  config_dir: string;
}

/** Starts a coding agent or a REPL by its profile's name, and resolves once it is ready for a prompt. */
export async function launchAgent(agent?: string, options: AgentOptions = {}): Promise<Agent> {
  const { signal, env, script, prompt, ...rest } = options;
  const params = {
    agent,
    script: script && toRules(script),
    prompt: types.isRegExp(prompt) ? regexSource(prompt) : prompt,
    env: toEnv(env),
    ...toParams(rest),
  };
  return new Agent(await call<Launched>("agent_launch", params, { signal }));
}

/** Says whether an agent has a login in its config directory, after logging in if asked to. */
export async function checkAuth(agent?: string, options: AuthOptions = {}): Promise<Auth> {
  const { signal, env, login, browser, ...rest } = options;
  const browserParams =
    typeof browser === "function" ? { callback: true } : { browser: browser && [browser].flat() };
  const params = {
    agent,
    login: login ? "if_needed" : "never",
    ...browserParams,
    env: toEnv(env),
    ...toParams(rest),
  };
  const started = await call<Json>("agent_auth", params, { signal });
  if (!started.login || typeof browser !== "function") return toAuth(started);
  try {
    const redirect = await browser(started.url);
    const url = typeof redirect === "string" || redirect instanceof URL ? redirect : undefined;
    return toAuth(await call("agent_redirect", { login: started.login, url }, { signal }));
  } finally {
    await call("agent_redirect", { login: started.login, abandon: true });
  }
}

/** A terminal whose program holds a conversation. */
export class Agent extends AgentMethods {
  /** The directory in which it runs. */
  readonly workspace: string;
  readonly configDir: string;

  constructor(launched: Launched) {
    super(launched.session, launched.pid);
    this.workspace = launched.workspace;
    this.configDir = launched.config_dir;
  }

  /** Allows what the dialog asks for, this once, and waits as `ask` does. */
  approve(options?: TurnOptions): Promise<Turn> {
    return this.#answer({ approve: true }, options);
  }

  /** Refuses what the dialog asks for, which ends the turn. */
  deny(options?: TimeoutOptions): Promise<Turn> {
    return this.#answer({ approve: false }, options);
  }

  /**
   * Picks the dialog's option by its label or a part of it, and waits as `ask` does. A list checks several
   * options, and `text` is an answer of your own, where the question takes these.
   */
  answer(
    answer: string | readonly string[] | { options?: readonly string[]; text?: string },
    options?: TurnOptions,
  ): Promise<Turn> {
    if (typeof answer === "string") return this.#answer({ option: answer }, options);
    return this.#answer(Array.isArray(answer) ? { options: answer } : { ...answer }, options);
  }

  /** Starts an agent that has ended again, and goes on with its conversation in the same workspace. */
  async resume(options: Pick<AgentOptions, "args" | "env" | "signal"> = {}): Promise<void> {
    const { signal, args, env } = options;
    const params = { session: this.session, args, env: toEnv(env) };
    const resumed = await call<Launched>("agent_resume", params, { signal });
    this.pid = resumed.pid;
  }

  /** Resolves with the payloads of the hook events, or of those with a name, once there are `count`. */
  async events(name?: string, options?: { count?: number } & TimeoutOptions): Promise<Params[]> {
    const { events } = await callOn<Json>(this, "agent_events", { name }, options);
    return events;
  }

  /** Adds rules to the script. */
  script(rules: Script): void {
    callDirectly("agent_script", { session: this.session, script: toRules(rules) });
  }

  /** Returns what the agent has sent to the scripted model, without its side requests. */
  requests(): ModelRequest[] {
    const { requests } = callDirectly<Json>("agent_requests", { session: this.session });
    return requests.map(toModelRequest);
  }

  /** Returns the whole conversation. */
  state(): ThreadState {
    return callDirectly<{ state: ThreadState }>("thread_state", { session: this.session }).state;
  }

  async #answer(params: Params, options?: TimeoutOptions): Promise<Turn> {
    return toTurn(await callOn(this, "agent_answer", params, options));
  }
}
