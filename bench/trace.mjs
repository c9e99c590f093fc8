// Records a trace of 5,000 steps, opens it in Chromium, and prints the times as JSON.
// The arguments are the terminal's columns and rows, the number of rounds, and a scratch directory.

import { execFileSync } from "node:child_process";
import { statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { call, spawn } from "../bindings/node/dist/index.mjs";

const STEPS = 5000;
const STEPS_PER_ROUND = 50;
const [cols, rows, rounds] = process.argv.slice(2, 5).map(Number);
const scratch = process.argv[5];

/** Scrolls less through coloured lines in a box, so that each step moves every row and brings a new one. */
async function record() {
  const line = (number) => {
    const words = Array.from(
      { length: cols / 20 },
      (_, word) => `\x1b[3${1 + (word % 6)}mline ${number} word ${word}`,
    );
    return `│ ${words.join(" ")}\x1b[0m │\n`;
  };
  const path = join(scratch, "lines.txt");
  writeFileSync(path, Array.from({ length: STEPS + rows }, (_, number) => line(number)).join(""));
  const { group } = await call("open_group", { name: "benchmark" });
  const term = await spawn(["less", "-R", path], {
    cols,
    rows,
    group,
    env: { LANG: "C.UTF-8", LC_ALL: null },
  });
  for (let step = 1; step < STEPS; step += 1) await term.press("j");
  return group;
}

async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** Resolves when the browser has painted what the page has done so far. */
function painted(page) {
  return page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))));
}

async function measurePage(browser, path, times) {
  const page = await browser.newPage({ viewport: { width: 1600, height: 1000 } });
  const timePainted = (act) => timed(() => act().then(() => painted(page)));
  times.open.push(await timePainted(() => page.goto(pathToFileURL(path).href)));
  for (let step = 0; step < STEPS_PER_ROUND; step += 1) {
    times.step.push(await timePainted(() => page.keyboard.press("ArrowUp")));
  }
  const reached = await page.textContent("#heading");
  if (!reached.startsWith(`${STEPS + 1 - STEPS_PER_ROUND}. `)) throw new Error(`the page is at ${reached}`);
  await page.focus("#search");
  times.search.push(await timePainted(() => page.keyboard.insertText("line 2500 ")));
  await page.close();
}

const group = await record();
const executablePath = execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath, args: ["--host-resolver-rules=MAP * ~NOTFOUND"] });
const times = { write: [], open: [], step: [], search: [] };
let path;
for (let round = 0; round < rounds; round += 1) {
  const write = async () => {
    path = (await call("report", { group, trace_dir: scratch })).trace;
  };
  times.write.push(await timed(write));
  await measurePage(browser, path, times);
}
await browser.close();
await call("close_all", { group });
console.log(JSON.stringify({ ...times, bytes: statSync(path).size }));
