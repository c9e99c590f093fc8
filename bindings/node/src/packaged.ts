// Finds the binaries that npm has installed. A package that was built from source holds them itself. The
// package of `make dist-all` has a dependency for each platform, of which npm installs the one that fits.

import { existsSync } from "node:fs";
import { join } from "node:path";

const PLATFORM_PACKAGE = `tuiharness-${process.platform}-${process.arch}`;

function resolve(file: string): string | undefined {
  try {
    return require.resolve(file);
  } catch {
    return undefined;
  }
}

/** Returns the path of a binary, if it is installed. */
export function findPackaged(name: string): string | undefined {
  const own = join(__dirname, "lib", name);
  if (existsSync(own)) return own;
  // An npm that ignores "libc" installs both packages for Linux. Their commands are the same static file.
  return resolve(`${PLATFORM_PACKAGE}/${name}`) ?? resolve(`${PLATFORM_PACKAGE}-musl/${name}`);
}
