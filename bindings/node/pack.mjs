// The steps of `npm pack` and of an install from git. A tarball fits one platform, and its package.json
// says which. The checkout's must not, since it builds on any.

import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";

const LIB = "bindings/node/dist/lib";
const GLIBC = `${LIB}/GLIBC`;

function setPlatform(fields) {
  const { os, cpu, libc, glibc, ...manifest } = JSON.parse(readFileSync("package.json", "utf8"));
  writeFileSync("package.json", `${JSON.stringify({ ...manifest, ...fields }, null, 2)}\n`);
}

function bundle() {
  try {
    writeFileSync(
      GLIBC,
      execFileSync("sh", ["capi/install/bundle.sh", LIB], { stdio: ["ignore", "pipe", "inherit"] }),
    );
  } catch {
    process.exit(1); // The script has said why.
  }
  // The "bin" of package.json has no .exe in its name.
  if (process.platform === "win32") {
    writeFileSync(`${LIB}/tuiharness`, '#!/usr/bin/env node\nrequire("../launcher.js");\n');
  }
}

const step = process.argv[2];
if (step === "prepare") bundle();
if (step === "prepare" && process.env.npm_command === "pack") {
  const glibc = readFileSync(GLIBC, "utf8").trim();
  setPlatform({
    os: [process.platform],
    cpu: [process.arch],
    ...(glibc && { libc: ["glibc"], glibc: `>=${glibc}` }),
  });
}
if (step === "postpack") setPlatform({});
