// Prints the MB per CPU-second at which @xterm/headless takes a file of output.

import { readFileSync } from "node:fs";
import unicode from "@xterm/addon-unicode11";
import headless from "@xterm/headless";

// These are the same in main.go.
const PIECE_BYTES = 4096;
const PASSES = 5;

const load = readFileSync(process.argv[2]);
const terminal = new headless.Terminal({ cols: 120, rows: 40, scrollback: 10_000, allowProposedApi: true });
terminal.loadAddon(new unicode.Unicode11Addon());
terminal.unicode.activeVersion = "11";

async function feed() {
  for (let start = 0; start < load.length; start += PIECE_BYTES) {
    terminal.write(load.subarray(start, start + PIECE_BYTES));
  }
  // Writes are queued, and the callback of an empty one says that all before it are done.
  await new Promise((resolve) => terminal.write("", resolve));
}

// The first pass is not timed. It fills the scrollback, and lets the compiler warm up.
await feed();
const started = process.cpuUsage();
for (let pass = 0; pass < PASSES; pass++) await feed();
const { user, system } = process.cpuUsage(started);
const megabytes = (PASSES * load.length) / 1e6;
const cpuSeconds = (user + system) / 1e6;
console.log(JSON.stringify({ rate: megabytes / cpuSeconds }));
