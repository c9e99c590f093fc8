// Finds the library and the executable.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { LIBRARY_NAMES } from "./generated/table.js";
import { findPackaged } from "./packaged.js";

const PACKAGE_ROOT = join(__dirname, "../../..");

export const INSTALL_ADVICE =
  "Install a package that was built for this system, run make in a checkout, or set TUIHARNESS_LIBRARY.";

/** Returns a path, or else the bare name for the system to look up. */
function find(name: string): string {
  const inCheckout = join(PACKAGE_ROOT, "build", name);
  if (existsSync(inCheckout)) return inCheckout;
  return findPackaged(name) ?? name;
}

export function findLibrary(): string {
  return process.env.TUIHARNESS_LIBRARY || find(LIBRARY_NAMES.get(process.platform) ?? "libtuiharness");
}

export function findExecutable(): string {
  const name = process.platform === "win32" ? "tuiharness.exe" : "tuiharness";
  return process.env.TUIHARNESS_EXECUTABLE || find(name);
}

/** The version that the binaries must have. */
export function packageVersion(): string {
  return require(join(PACKAGE_ROOT, "package.json")).version;
}
