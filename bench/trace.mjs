// Records a trace, opens it in Chromium, and prints the times as JSON.
// The arguments are the numbers of steps, columns, rows and rounds, and a scratch directory.

import { execFileSync } from "node:child_process";
import { statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { call, spawn } from "../bindings/node/dist/index.mjs";

const STEPS_PER_ROUND = 20;
const [steps, cols, rows, rounds] = process.argv.slice(2, 6).map(Number);
const scratch = process.argv[6];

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
  writeFileSync(path, Array.from({ length: steps + rows }, (_, number) => line(number)).join(""));
  const { group } = await call("open_group", { name: "benchmark" });
  const term = await spawn(["less", "-R", path], {
    cols,
    rows,
    group,
    env: { LANG: "C.UTF-8", LC_ALL: null },
  });
  for (let step = 1; step < steps; step += 1) await term.press("j");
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

/** Returns a function that gives the processor time of the page's main thread, which other programs do not add to. */
async function processorClock(page) {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
  return async () => {
    const { metrics } = await devtools.send("Performance.getMetrics");
    return 1000 * metrics.find(({ name }) => name === "ThreadTime").value;
  };
}

async function measurePage(browser, path, times) {
  const page = await browser.newPage({ viewport: { width: 1600, height: 1000 } });
  const timePainted = (act) => timed(() => act().then(() => painted(page)));
  times.open.push(await timePainted(() => page.goto(pathToFileURL(path).href)));
  const processorTime = await processorClock(page);
  const before = await processorTime();
  for (let step = 0; step < STEPS_PER_ROUND; step += 1) {
    times.step.push(await timePainted(() => page.keyboard.press("ArrowUp")));
  }
  times.processor.push(((await processorTime()) - before) / STEPS_PER_ROUND);
  const reached = await page.textContent("#heading");
  if (!reached.startsWith(`${steps + 1 - STEPS_PER_ROUND}. `)) throw new Error(`the page is at ${reached}`);
  await page.focus("#search");
  times.search.push(await timePainted(() => page.keyboard.insertText(`line ${steps / 2} `)));
  await page.close();
}

const group = await record();
const executablePath = execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
// Without a graphics card, Chromium would emulate one, which is slower than drawing in software.
const args = ["--host-resolver-rules=MAP * ~NOTFOUND", "--disable-gpu"];
const browser = await chromium.launch({ executablePath, args });
const times = { write: [], open: [], step: [], processor: [], search: [] };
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
