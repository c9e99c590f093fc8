import { types } from "node:util";
import type {
  AgentOptions,
  Auth,
  AuthOptions,
  ModelRequest,
  Replies,
  Script,
  Turn,
  TurnOptions,
} from "./agent-types.js";
import { callOn } from "./calls.js";
import { call } from "./channel.js";
import {
  camelCased,
  environment,
  type Params,
  regexSource,
  textOrRegex,
  toParams,
  toScreen,
} from "./convert.js";
import { callDirectly } from "./library.js";
import type { Text, TimeoutOptions } from "./options.js";
import { Terminal } from "./terminal.js";
import type { ThreadState } from "./thread-types.js";

interface Launched {
  session: number;
  pid: number;
  workspace: string;
  config_dir: string;
}

function toRules(script: Script): Params[] {
  const pairs: (readonly [Text, Replies])[] =
    Symbol.iterator in script ? [...script] : Object.entries(script);
  return pairs.map(([prompt, replies]) => ({
    ...textOrRegex(prompt, "prompt", "prompt_regex"),
    replies: [replies].flat().map((reply) => (typeof reply === "string" ? reply : toParams(reply))),
  }));
}

/** Starts a coding agent or a REPL by its profile's name, and resolves once it is ready for a prompt. */
export async function launchAgent(agent?: string, options: AgentOptions = {}): Promise<Agent> {
  const { signal, env, baseEnv, script, prompt, ...rest } = options;
  const params = {
    agent,
    script: script && toRules(script),
    prompt: types.isRegExp(prompt) ? regexSource(prompt) : prompt,
    ...environment(env, baseEnv),
    ...toParams(rest),
  };
  return new Agent(await call<Launched>("agent_launch", params, { signal }));
}

/** Says whether an agent has a login in its config directory, after logging in if asked to. */
export async function checkAuth(agent?: string, options: AuthOptions = {}): Promise<Auth> {
  const { signal, env, baseEnv, login, browser, ...rest } = options;
  const how = typeof browser === "function" ? { callback: true } : { browser: browser && [browser].flat() };
  const params = {
    agent,
    login: login ? "if_needed" : "never",
    ...how,
    ...environment(env, baseEnv),
    ...toParams(rest),
  };
  const started = await call<Auth & { login?: number; url: string }>("agent_auth", params, { signal });
  if (!started.login || typeof browser !== "function") return camelCased(started);
  try {
    const redirect = await browser(started.url);
    const url = typeof redirect === "string" || redirect instanceof URL ? redirect : undefined;
    return camelCased(await call<Auth>("agent_redirect", { login: started.login, url }, { signal }));
  } finally {
    await call("agent_redirect", { login: started.login, abandon: true });
  }
}

/** A terminal whose program holds a conversation. */
export class Agent extends Terminal {
  /** The directory in which it runs. */
  readonly workspace: string;
  readonly configDir: string;

  constructor(launched: Launched) {
    super(launched.session, launched.pid);
    this.workspace = launched.workspace;
    this.configDir = launched.config_dir;
  }

  /** Submits a prompt, and resolves when its turn has ended or needs an answer. */
  ask(prompt: string, options?: TurnOptions): Promise<Turn> {
    return this.#turn("agent_ask", { prompt }, options);
  }

  /** Waits until the agent is idle or needs an answer, and resolves with the latest turn. */
  waitForIdle(options?: TimeoutOptions): Promise<Turn> {
    return this.#turn("agent_wait", {}, options);
  }

  /** Allows what the dialog asks for, this once, and waits as `ask` does. */
  approve(options?: TurnOptions): Promise<Turn> {
    return this.#turn("agent_answer", { approve: true }, options);
  }

  /** Refuses what the dialog asks for, which ends the turn. */
  deny(options?: TimeoutOptions): Promise<Turn> {
    return this.#turn("agent_answer", { approve: false }, options);
  }

  /** Picks the dialog's option by its label or a part of it, and waits as `ask` does. */
  answer(option: string, options?: TurnOptions): Promise<Turn> {
    return this.#turn("agent_answer", { option }, options);
  }

  /** Stops the turn that is running. */
  interrupt(options?: TimeoutOptions): Promise<Turn> {
    return this.#turn("agent_interrupt", {}, options);
  }

  /** Resolves with the payloads of the hook events, or of those with a name, once there are `count`. */
  async events(name?: string, options?: { count?: number } & TimeoutOptions): Promise<Params[]> {
    return (await callOn<{ events: Params[] }>(this, "agent_events", { name }, options)).events;
  }

  /** Adds rules to the script. */
  script(rules: Script): void {
    callDirectly("agent_script", { session: this.session, script: toRules(rules) });
  }

  /** Returns what the agent has sent to the scripted model, without its side requests. */
  requests(): ModelRequest[] {
    return camelCased(
      callDirectly<{ requests: ModelRequest[] }>("agent_requests", { session: this.session }).requests,
    );
  }

  /** Returns the whole conversation. */
  state(): ThreadState {
    return callDirectly<{ state: ThreadState }>("thread_state", { session: this.session }).state;
  }

  async #turn(method: string, params: Params, options?: TimeoutOptions): Promise<Turn> {
    const turn = camelCased(await callOn<Turn>(this, method, params, options));
    return { ...turn, screen: toScreen(turn.screen) };
  }
}
