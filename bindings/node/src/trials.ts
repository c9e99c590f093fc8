// The calls that start a program many times, and report on it.

import { call } from "./channel.js";
import { type Json, toProgram } from "./convert.js";
import type { AuditOptions, ExploreOptions } from "./generated/options.js";
import { toAuditReport, toExploreReport } from "./generated/results.js";
import type { AuditReport, ExploreReport } from "./generated/values.js";

/** Checks what every terminal program should get right. A finding is a result, and no error. */
export async function audit(
  command: string | readonly string[],
  { signal, ...options }: AuditOptions = {},
): Promise<AuditReport> {
  return toAuditReport(await call<Json>("audit", toProgram(command, options), { signal }));
}

/** Looks for crashes, hangs and forbidden text with generated input. A failure is a result, and no error. */
export async function explore(
  command: string | readonly string[],
  { signal, ...options }: ExploreOptions = {},
): Promise<ExploreReport> {
  return toExploreReport(await call<Json>("explore", toProgram(command, options), { signal }));
}
