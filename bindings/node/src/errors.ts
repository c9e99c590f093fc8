// One class for each category of the core's error catalog.

import { toScreen } from "./convert.js";
import type { Screen } from "./values.js";

export interface ErrorFields {
  code: string;
  category: string;
  message: string;
  retryable: boolean;
  suggestion: string;
  context: Record<string, unknown>;
}

/** Any failure. `code` names it exactly, and `context` holds the facts. */
export class TuiError extends Error {
  readonly code: string;
  readonly category: string;
  readonly retryable: boolean;
  readonly suggestion: string;
  readonly #context: Record<string, unknown>;

  constructor(fields: ErrorFields) {
    super(fields.suggestion ? `${fields.message}\n\n${fields.suggestion}` : fields.message);
    this.code = fields.code;
    this.category = fields.category;
    this.retryable = fields.retryable;
    this.suggestion = fields.suggestion;
    this.#context = fields.context;
  }

  override get name(): string {
    return this.constructor.name;
  }

  // A getter, so that test runners do not print the screen a second time.
  get context(): Record<string, unknown> {
    return this.#context;
  }

  /** The screen at the moment of the failure, where there is one. */
  get screen(): Screen | undefined {
    return this.#context.screen ? toScreen(this.#context.screen) : undefined;
  }

  /** Makes the error of the right class for a reply. */
  static from(fields: ErrorFields): TuiError {
    return new (BY_CATEGORY[fields.category] ?? TuiError)(fields);
  }
}

/** The call was malformed. Nothing was sent. */
export class ValidationError extends TuiError {}
/** A key is unknown, or the program cannot take the input as it stands. Nothing was sent. */
export class InputError extends TuiError {}
/** The program could not be started. */
export class LaunchError extends TuiError {}
/** The session is closed, or its program has ended. */
export class SessionError extends TuiError {}
/** A wait or a write ran out of time. */
export class WaitTimeoutError extends TuiError {}
/** The call was cancelled. */
export class CancelledError extends TuiError {}
/** A request was larger than the library takes. */
export class LimitError extends TuiError {}
/** An assertion did not come to hold, or a locator that needed one match had several. */
export class ExpectationError extends TuiError {}
/** A snapshot, recording, picture or font could not be read or written. */
export class FileError extends TuiError {}
/** A turn or a login failed, a prompt had no scripted reply, or a dialog was in the way. */
export class AgentError extends TuiError {}
/** A thread's backend could not be reached, refused a request, or sent a malformed stream. */
export class TransportError extends TuiError {}
/** The core is missing or has died, or the terminal belongs to another thread. */
export class HostError extends TuiError {}

const BY_CATEGORY: Record<string, typeof TuiError> = {
  validation: ValidationError,
  input: InputError,
  launch: LaunchError,
  session: SessionError,
  timeout: WaitTimeoutError,
  cancelled: CancelledError,
  limit: LimitError,
  assertion: ExpectationError,
  file: FileError,
  agent: AgentError,
  transport: TransportError,
  host: HostError,
};
