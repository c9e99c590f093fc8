import { TARGET } from "./calls.js";
import type { Params } from "./convert.js";

/** What the generated and the hand-written methods of a Terminal share. */
export class Session {
  readonly [TARGET]: Params;

  constructor(
    /** The handle by which the method table knows the session. */
    readonly session: number,
    /** The program's process id, which a restart changes. */
    public pid: number,
  ) {
    this[TARGET] = { session };
  }
}
