"""Runs one job (see jobs.py) with a Python contender, and prints its result. worker.mjs is its twin."""

import json
import sys
import time
from typing import Any

from drivers import DRIVERS, Driver, Tuiharness

Job = dict[str, Any]
Result = dict[str, Any]


def ms_since(started: float) -> float:
    return (time.perf_counter() - started) * 1000


def start(job: Job) -> Driver:
    driver = DRIVERS[job["driver"]](job["argv"])
    driver.wait_for(job["ready"])
    return driver


def spawns(job: Job) -> Result:
    """Times each start of the program, until it is ready."""
    # The first session is not timed. It loads the contender's library, and keeps tmux's server running.
    first = start(job)
    times = []
    for _ in range(job["count"]):
        started = time.perf_counter()
        driver = start(job)
        times.append(ms_since(started))
        driver.close()
    first.close()
    return {"ms": times}


def steps(job: Job) -> Result:
    """Times each input until its effect shows. It stops early once the job's budget is used up."""
    driver = start(job)
    times = []
    for text, expected in job["steps"]:
        started = time.perf_counter()
        driver.send(text)
        driver.wait_for(expected)
        times.append(ms_since(started))
        if sum(times) > job["budget_ms"]:
            break
    driver.close()
    return {"ms": times}


def settled_reads(job: Job) -> Result:
    """Times each key and one read after it, and counts the reads that do not show the key's effect."""
    driver = start(job)
    assert isinstance(driver, Tuiharness)
    options: dict[str, Any] = {"quiet": job["quiet_ms"] / 1000} if job["quiet_ms"] else {}
    times = []
    stale = 0
    for key, expected in job["steps"]:
        started = time.perf_counter()
        driver.term.press(key, **options)
        if expected not in driver.term.screen():
            stale += 1
        times.append(ms_since(started))
        driver.wait_for(expected)
    driver.close()
    return {"ms": times, "stale": stale}


def hold(job: Job) -> Result:
    """Opens one session and then many more, and pauses after each for jobs.py to measure."""
    drivers = []
    for count in (1, job["count"]):
        drivers += [start(job) for _ in range(count)]
        print("measure", flush=True)
        sys.stdin.readline()
    for driver in drivers:
        driver.close()
    return {}


KINDS = {"spawns": spawns, "steps": steps, "settled_reads": settled_reads, "hold": hold}


def main() -> None:
    job = json.loads(sys.argv[1])
    result = KINDS[job["kind"]](job)
    print(json.dumps(result))


if __name__ == "__main__":
    main()
