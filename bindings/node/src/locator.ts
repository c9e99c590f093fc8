import { callOn, sendMouse, TARGET } from "./calls.js";
import { callDirectly } from "./channel.js";
import { type Json, type Params, textOrRegex, toMatch, toScreen } from "./convert.js";
import type {
  CheckOptions,
  FillOptions,
  Filter,
  MouseOptions,
  RoleOptions,
  TimeoutOptions,
  UncheckOptions,
} from "./generated/options.js";
import type { Element, Filled, Settled } from "./generated/values.js";
import type { LocatorFilter, Text } from "./options.js";
import type { Match } from "./values.js";

function toMatches(located: Json): Match[] {
  const screen = toScreen(located.screen);
  return located.matches.map((match: Json) => toMatch(match, screen));
}

export function byText(text: Text, where?: Filter): Params {
  return { ...textOrRegex(text, "text", "regex"), ...where };
}

export function byRole(role: string, { label, ...state }: RoleOptions = {}): Params {
  return { element: { role, ...textOrRegex(label, "label", "label_regex"), ...state } };
}

/** Places on the screen, looked up anew at each use. */
export class Locator {
  readonly [TARGET]: { session: number; locator: Params };

  constructor(session: number, locator: Params) {
    this[TARGET] = { session, locator };
  }

  /** Returns a locator for a text or a pattern inside this one's matches. */
  getByText(text: Text, where?: Filter): Locator {
    return this.#inside(byText(text, where));
  }

  /** Returns a locator for each stretch with a style inside this one's matches. */
  getByStyle(where: Filter): Locator {
    return this.#inside({ ...where });
  }

  /** Returns a locator for the detected elements inside this one's matches. */
  getByRole(role: string, options?: RoleOptions): Locator {
    return this.#inside(byRole(role, options));
  }

  /** Returns a locator that is narrowed by what its matches contain, by a style or by a region. */
  filter({ hasText, hasNotText, has, hasNot, ...where }: LocatorFilter): Locator {
    return this.#narrowed({
      ...textOrRegex(hasText, "has_text", "has_regex"),
      ...textOrRegex(hasNotText, "has_not_text", "has_not_regex"),
      has: has && this.#fieldsOf(has),
      has_not: hasNot && this.#fieldsOf(hasNot),
      ...where,
    });
  }

  /** Returns a locator for the matches of both. Here and below, a text stands for its locator. */
  or(other: Locator | Text): Locator {
    return this.#narrowed({ or: this.#fieldsOf(other) });
  }

  /** Returns a locator for the matches that lie inside a match of the other, or around one. */
  and(other: Locator | Text): Locator {
    return this.#narrowed({ and: this.#fieldsOf(other) });
  }

  /** Returns a locator for the matches right of an anchor and in its rows, nearest first. */
  rightOf(anchor: Locator | Text): Locator {
    return this.#narrowed({ right_of: this.#fieldsOf(anchor) });
  }

  /** Returns a locator for the matches left of an anchor and in its rows, nearest first. */
  leftOf(anchor: Locator | Text): Locator {
    return this.#narrowed({ left_of: this.#fieldsOf(anchor) });
  }

  /** Returns a locator for the matches on the rows above an anchor, nearest first. */
  above(anchor: Locator | Text): Locator {
    return this.#narrowed({ above: this.#fieldsOf(anchor) });
  }

  /** Returns a locator for the matches on the rows below an anchor, nearest first. */
  below(anchor: Locator | Text): Locator {
    return this.#narrowed({ below: this.#fieldsOf(anchor) });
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

  /** Says whether there is a match now. */
  isShown(): boolean {
    return this.count() > 0;
  }

  /** Waits as `match` does, and resolves with the element that the match is or lies in, with its states. */
  async element(options?: TimeoutOptions): Promise<Element | undefined> {
    return (await callOn<Json>(this, "locate", { only: true }, options)).element;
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

  /** Moves to the field that this locates or labels, replaces its text, and checks what it shows. */
  fill(text: string, options?: Omit<FillOptions, "exact">): Promise<Filled> {
    return callOn(this, "fill", { text }, options);
  }

  /** Moves to the check box that this locates, and turns it on unless it is on. */
  check(options?: Omit<CheckOptions, "exact">): Promise<Settled> {
    return callOn(this, "check", {}, options);
  }

  /** Moves to the check box that this locates, and turns it off unless it is off. */
  uncheck(options?: Omit<UncheckOptions, "exact">): Promise<Settled> {
    return callOn(this, "uncheck", {}, options);
  }

  #fieldsOf(other: Locator | Text): Params {
    if (typeof other !== "object" || !(TARGET in other)) return byText(other);
    if (other[TARGET].session !== this[TARGET].session) {
      throw new TypeError("locators of different terminals cannot be combined");
    }
    return other[TARGET].locator;
  }

  #inside(fields: Params): Locator {
    return new Locator(this[TARGET].session, { ...fields, within: this[TARGET].locator });
  }

  #narrowed(fields: Params): Locator {
    return new Locator(this[TARGET].session, { of: this[TARGET].locator, ...fields });
  }
}
