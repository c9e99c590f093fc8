// Between JavaScript's names and types and those of the method table.

import { types } from "node:util";
import type { SpawnOptions } from "./generated/options.js";
import { DURATIONS } from "./generated/table.js";
import type { Position } from "./generated/values.js";
import type { Area, Cell, Text } from "./options.js";
import type { Match, Screen, Screenshot } from "./values.js";

export type Params = Record<string, unknown>;

// biome-ignore lint/suspicious/noExplicitAny: a result has the shape that the table gives it, which no check here could add to
export type Json = any;

/** Renames options. Unknown ones go through too, for the core to refuse. */
export function toParams(options: object): Params {
  const params: Params = {};
  for (const [name, value] of Object.entries(options)) {
    params[DURATIONS.get(name) ?? snakeCase(name)] = value;
  }
  return params;
}

function snakeCase(name: string): string {
  return name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
}

/** The option for each parameter whose name is more than that option's in snake case. */
const OPTION_NAMES = new Map([
  ...[...DURATIONS].map(([option, parameter]) => [parameter, option] as const),
  ["stable", "quiet"],
  ["wait_regex", "waitFor"],
  ["wait_text", "waitFor"],
]);

/** The reverse of `toParams`, for one name. */
export function toOptionName(parameter: string): string {
  return OPTION_NAMES.get(parameter) ?? parameter.replace(/_([a-z])/g, (_, letter) => letter.toUpperCase());
}

/** JSON would drop a variable that is undefined, but it is to be removed from the environment. */
export function toEnv(changes: SpawnOptions["env"] = {}): Params {
  return Object.fromEntries(Object.entries(changes).map(([name, value]) => [name, value ?? null]));
}

/** The parameters of a method that starts a program, which is given alone or as a list with its arguments. */
export function toProgram(
  command: string | readonly string[],
  { env, ...options }: Pick<SpawnOptions, "env">,
): Params {
  const [program, ...args] = [command].flat();
  return { command: program, args, env: toEnv(env), ...toParams(options) };
}

export function encode(params: Params): string {
  const encoded = JSON.stringify(params);
  // NaN and Infinity have become null, which means "use the default". A replacer is too slow for every call.
  return encoded.includes("null") ? JSON.stringify(params, spellNonFinite) : encoded;
}

function spellNonFinite(_name: string, value: unknown): unknown {
  return typeof value === "number" && !Number.isFinite(value) ? String(value) : value;
}

export function regexSource(pattern: RegExp): string {
  const flags = pattern.flags.replace(/[^is]/g, "");
  return flags ? `(?${flags})${pattern.source}` : pattern.source;
}

export function textOrRegex(text: Text | undefined, textField: string, regexField: string): Params {
  return types.isRegExp(text) ? { [regexField]: regexSource(text) } : { [textField]: text };
}

export function toPosition(cell: Cell): Position {
  return "row" in cell ? { row: cell.row, col: cell.col } : { row: cell[0], col: cell[1] };
}

export function toAreas(given: Area | Area[] = []): unknown[] {
  return [given].flat().map((area) => {
    if (typeof area === "string") return { text: area };
    return types.isRegExp(area) ? regexSource(area) : area;
  });
}

export function toScreen(json: Json): Screen {
  const lines: string[] = json.lines;
  const text = lines.slice(0, lines.findLastIndex(Boolean) + 1).join("\n");
  return Object.assign({ scrollback: [], numbered: [], runs: [] }, json, { text });
}

export function toMatch(json: Json, screen: Screen): Match {
  return { ...json, screen };
}

export function toScreenshot({ format, text = "", base64, missing = [] }: Json): Screenshot {
  const data = base64 ? Buffer.from(base64, "base64") : Buffer.from(text);
  return { format, text, missing, data };
}
