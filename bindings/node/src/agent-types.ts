// The arguments of an agent that have a shape of their own in JavaScript. The others are generated.

import type { ProfileOptions, Reply } from "./generated/options.js";
import type { Text } from "./options.js";

/** Each reply of a list follows the result of the tool call in the one before it. */
export type Replies = string | Reply | (string | Reply)[];

/** A rule as a script's file has it, with the names of the method table. */
export interface Rule {
  prompt?: string;
  prompt_regex?: string;
  occurrence?: number;
  replies: unknown[];
}

/**
 * The replies by a text that the prompt contains or, in a Map or a list of pairs, by a pattern too. It may also be
 * a list of rules, or the path of a JSON file.
 */
export type Script = Record<string, Replies> | Iterable<readonly [Text, Replies] | Rule> | string;

export interface AuthOptions extends ProfileOptions {
  /** Logs in if there is no login. */
  login?: boolean;
  /**
   * A command or a function that is given the consent page's URL. It prints or returns the URL that
   * the provider redirects to, or nothing if it has gone there. Without one, a person logs in at the terminal.
   */
  browser?: string | string[] | ((url: string) => unknown);
  /** How long the browser may take. Default: 300000. */
  timeout?: number;
}
