// Runs one job (see jobs.py) with a Node contender, and prints its result. worker.py is its twin.

import { once } from "node:events";
import { DRIVERS } from "./drivers.mjs";

const job = JSON.parse(process.argv[2]);

async function start() {
  const driver = await DRIVERS[job.driver](job.argv);
  await driver.waitFor(job.ready);
  return driver;
}

const KINDS = {
  /** Times each start of the program, until it is ready. */
  async spawns() {
    // The first session is not timed. It loads the contender's library.
    const first = await start();
    const ms = [];
    while (ms.length < job.count) {
      const started = performance.now();
      const driver = await start();
      ms.push(performance.now() - started);
      await driver.close();
    }
    await first.close();
    return { ms };
  },

  /** Times each input until its effect shows. It stops early once the job's budget is used up. */
  async steps() {
    const driver = await start();
    const ms = [];
    let total = 0;
    for (const [text, expected] of job.steps) {
      const started = performance.now();
      await driver.send(text);
      await driver.waitFor(expected);
      const elapsed = performance.now() - started;
      ms.push(elapsed);
      total += elapsed;
      if (total > job.budget_ms) break;
    }
    await driver.close();
    return { ms };
  },

  /** Times each key and one read after it, and counts the reads that do not show the key's effect. */
  async settled_reads() {
    const { term } = await start();
    const result = { ms: [], stale: 0 };
    for (const [key, expected] of job.steps) {
      const started = performance.now();
      await term.press(key, { quiet: job.quiet_ms });
      if (!term.screen().text.includes(expected)) result.stale++;
      result.ms.push(performance.now() - started);
      await term.waitFor(expected);
    }
    await term.close();
    return result;
  },

  /** Opens one session and then many more, and pauses after each for jobs.py to measure. */
  async hold() {
    const drivers = [];
    for (const count of [1, job.count]) {
      for (let opened = 0; opened < count; opened++) {
        drivers.push(await start());
      }
      globalThis.gc();
      console.log("measure");
      await once(process.stdin, "data");
    }
    for (const driver of drivers) await driver.close();
    return {};
  },
};

const result = await KINDS[job.kind]();
console.log(JSON.stringify(result));
// A contender may have left a timer or a handle open.
process.exit();
