// Between JavaScript's names and types and those of the method table.

import { types } from "node:util";
import type { Area, SpawnOptions, Text } from "./options.js";
import type { Screen, Screenshot } from "./values.js";

export type Params = Record<string, unknown>;

const DURATIONS = new Map([
  ["timeout", "timeout_ms"],
  ["settleTimeout", "settle_ms"],
  ["drawTimeout", "draw_ms"],
  ["quiet", "quiet_ms"],
  ["pause", "pause_ms"],
  ["grace", "grace_ms"],
  ["at", "at_ms"],
  ["delay", "delay_ms"],
]);

/** Renames options. Unknown ones go through too, for the core to refuse. */
export function toParams(options: object): Params {
  const params: Params = {};
  for (const [name, value] of Object.entries(options)) {
    params[DURATIONS.get(name) ?? name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`)] = value;
  }
  return params;
}

export function environment(
  env: SpawnOptions["env"] = {},
  baseEnv: SpawnOptions["baseEnv"] = process.env,
): Params {
  const changes = Object.fromEntries(Object.entries(env).map(([name, value]) => [name, value ?? null]));
  return { env: changes, base_env: baseEnv };
}

export function encode(params: Params): string {
  // JSON.stringify would write NaN and Infinity as null, which means "use the default".
  return JSON.stringify(params, (_, value) =>
    typeof value === "number" && !Number.isFinite(value) ? String(value) : value,
  );
}

export function regexSource(pattern: RegExp): string {
  const flags = pattern.flags.replace(/[^is]/g, "");
  return flags ? `(?${flags})${pattern.source}` : pattern.source;
}

export function textOrRegex(text: Text | undefined, textField: string, regexField: string): Params {
  return types.isRegExp(text) ? { [regexField]: regexSource(text) } : { [textField]: text };
}

export function toAreas(given: Area | Area[] = []): unknown[] {
  return [given].flat().map((area) => {
    if (typeof area === "string") return { text: area };
    return types.isRegExp(area) ? regexSource(area) : area;
  });
}

export function toScreen(screen: Screen): Screen {
  const lines = screen.lines.slice(0, screen.lines.findLastIndex(Boolean) + 1);
  return Object.assign({ scrollback: [], numbered: [], runs: [] }, screen, { text: lines.join("\n") });
}

export type Picture = Partial<Screenshot> & { format: Screenshot["format"]; base64?: string };

export function toScreenshot({ format, text = "", base64, missing = [] }: Picture): Screenshot {
  return { format, text, missing, data: base64 ? Buffer.from(base64, "base64") : Buffer.from(text) };
}

/** The fields whose values are not ours: a tool's arguments, and a request to a model. */
const FOREIGN = new Set(["input", "body"]);

/** Renames the keys of a result to camelCase, at any depth. */
export function camelCased<T>(value: T): T {
  if (Array.isArray(value)) return value.map(camelCased) as T;
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, inner]) => [
      key.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase()),
      FOREIGN.has(key) ? inner : camelCased(inner),
    ]),
  ) as T;
}
