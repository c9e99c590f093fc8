import { call } from "./channel.js";
import type { Params } from "./convert.js";
import type { ThreadState } from "./generated/values.js";
import type { HarnessRequest, HarnessTransport, States } from "./thread-types.js";

interface NextState {
  state: ThreadState;
  done: boolean;
}

async function* follow(params: Params, signal: AbortSignal): States {
  signal.throwIfAborted();
  const stream = await call<Params>("stream_open", params);
  try {
    for (;;) {
      const { state, done } = await call<NextState>("stream_next", stream, { signal });
      if (done) return;
      yield state;
    }
  } finally {
    await call("stream_close", stream);
  }
}

type HeaderValues = Record<string, string> | Headers;

export interface HttpTransportOptions {
  api: string;
  /** Where to reconnect. Without it, the transport cannot resume. */
  resumeApi?: string;
  protocol?: "data-stream" | "assistant-transport";
  headers?: HeaderValues | (() => HeaderValues | Promise<HeaderValues>);
  /** More fields for each request. */
  body?: Record<string, unknown>;
  /** A local socket to connect to, such as the daemon's. */
  socket?: string;
}

export class HttpHarnessTransport implements HarnessTransport {
  readonly resume?: HarnessTransport["resume"];
  readonly #options: HttpTransportOptions;

  constructor(options: HttpTransportOptions) {
    this.#options = options;
    const { resumeApi } = options;
    if (resumeApi) this.resume = (request) => this.#post(resumeApi, { ...request, commands: [] });
  }

  run(request: HarnessRequest): States {
    return this.#post(this.#options.api, request);
  }

  async *#post(url: string, { threadId, commands, state, signal }: HarnessRequest): States {
    const { protocol, body, socket, headers: given } = this.#options;
    const headers = Object.fromEntries(new Headers(typeof given === "function" ? await given() : given));
    yield* follow({ url, protocol, body, socket, headers, thread_id: threadId, commands, state }, signal);
  }
}

/** Reaches an agent or a REPL of this process. */
export class AgentTransport implements HarnessTransport {
  constructor(readonly agent: { session: number }) {}

  run({ commands, signal }: Pick<HarnessRequest, "commands" | "signal">): States {
    return follow({ session: this.agent.session, commands }, signal);
  }

  resume({ signal }: Pick<HarnessRequest, "signal">): States {
    return this.run({ commands: [], signal });
  }
}
