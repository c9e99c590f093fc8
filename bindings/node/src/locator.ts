import { callOn, sendMouse, TARGET } from "./calls.js";
import { callDirectly } from "./channel.js";
import { type Json, type Params, toMatch, toScreen } from "./convert.js";
import type { Filter, MouseOptions, TimeoutOptions } from "./generated/options.js";
import type { Settled } from "./generated/values.js";
import type { Match } from "./values.js";

function toMatches(located: Json): Match[] {
  const screen = toScreen(located.screen);
  return located.matches.map((match: Json) => toMatch(match, screen));
}

/** Places on the screen, looked up anew at each use. */
export class Locator {
  readonly [TARGET]: { session: number; locator: Params };

  constructor(session: number, locator: Params) {
    this[TARGET] = { session, locator };
  }

  /** Returns a locator that is narrowed by a style or a region. */
  filter(where: Filter): Locator {
    return this.#narrowed({ ...where });
  }

  /** Returns a locator for one match, counted from 0, or back from -1. */
  nth(index: number): Locator {
    return this.#narrowed({ nth: index });
  }

  first(): Locator {
    return this.nth(0);
  }

  last(): Locator {
    return this.nth(-1);
  }

  /** Returns the matches as they are now. */
  all(): Match[] {
    return toMatches(callDirectly("locate", this[TARGET]));
  }

  count(): number {
    return this.all().length;
  }

  /** Waits for a match, and rejects if there are several. */
  async match(options?: TimeoutOptions): Promise<Match> {
    return toMatches(await callOn(this, "locate", { only: true }, options))[0] as Match;
  }

  /** Waits for a match and clicks it with the mouse. Rejects if there are several. */
  click(options?: MouseOptions): Promise<Settled> {
    return sendMouse(this, { action: "click" }, options);
  }

  /** Waits for a match and moves the mouse over it. Rejects if there are several. */
  hover(options?: MouseOptions): Promise<Settled> {
    return sendMouse(this, { action: "move" }, options);
  }

  #narrowed(fields: Params): Locator {
    return new Locator(this[TARGET].session, { of: this[TARGET].locator, ...fields });
  }
}
