"""The benchmarks. Each suite measures its contenders and prints one table."""

import json
import math
import os
import subprocess
import sys
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import mean, median
from string import ascii_lowercase
from typing import Any

import jobs
import loads
import scaling
import settling_matrix
from jobs import BENCH, SCRATCH, Job
from tables import figure, print_table, with_ratio

ROOT = BENCH.parent

# The names of contenders are the keys of DRIVERS in drivers.py and drivers.mjs.
OURS = ["tuiharness, Python", "tuiharness, Node"]
BASELINE = "node-pty + xterm.js"
PEERS = [BASELINE, "tui-test", "tmux", "pexpect + pyte", "tuistory"]

BASH = ["env", "PS1=READY>", "bash", "--norc"]
SPEED_LIMIT_SECONDS = 15
# TOO_SLOW is the time of a job that has passed that limit.
TOO_SLOW = math.inf
KEYS_PER_PROGRAM = 50
CPU_HOGS = 2 * (os.cpu_count() or 1)


@dataclass
class Options:
    rounds: int
    only: list[str]
    loads: Path | None

    def includes(self, contender: str) -> bool:
        """The baseline always runs, because the ratios need it."""
        if contender == BASELINE or not self.only:
            return True
        return any(part in contender for part in self.only)


def take_turns(names: list[str], rounds: int, measure: Callable[[str], float]) -> dict[str, float]:
    """Returns each contender's median. They take turns, so that a slow spell of the machine hits them all."""
    results: dict[str, list[float]] = {name: [] for name in names}
    for _ in range(rounds):
        for name, values in results.items():
            if TOO_SLOW in values:
                values.append(TOO_SLOW)  # It would only use up the limit again.
            else:
                values.append(measure(name))
    return {name: median(values) for name, values in results.items()}


def json_from(*command: str | Path) -> Any:
    return json.loads(subprocess.check_output(command))


def emulators(options: Options) -> None:
    """How fast each terminal emulator takes output, with no PTY."""
    baseline = "@xterm/headless"
    commands: dict[str, list[str | Path]] = {
        "xterm": [ROOT / "build/bench-emulators", "xterm"],
        "vt10x": [ROOT / "build/bench-emulators", "vt10x"],
        baseline: ["node", BENCH / "emulators/xterm.mjs"],
    }

    def rate(load: Path, name: str) -> float:
        return float(json_from(*commands[name], load)["rate"])

    if options.loads:
        files = sorted(options.loads.glob("*.bin"))
    else:
        files = [loads.write(kind, megabytes=4, folder=SCRATCH) for kind in loads.KINDS]
    rows = []
    for load in files:
        rates = take_turns(list(commands), options.rounds, partial(rate, load))
        cells = [with_ratio(rates[name], rates[baseline]) for name in commands]
        rows.append([load.stem, *cells])
    print_table(["MB per CPU-second", *commands], rows)


def speed(options: Options) -> None:
    """How long a spawn, a key and a flood of output take."""
    names = [*OURS, *(f"{name}, settling" for name in OURS), "bare PTY read loop"]
    for peer in PEERS:
        names += [peer, f"{peer}, tuned"]
    names = [name for name in names if options.includes(name)]

    scenarios = speed_scenarios()
    rows = {name: [name] for name in names}
    for scenario in scenarios.values():
        times = take_turns(names, options.rounds, partial(median_ms, scenario))
        for name, ms in times.items():
            cell = f"over {SPEED_LIMIT_SECONDS} s" if ms == TOO_SLOW else with_ratio(ms, times[BASELINE])
            rows[name].append(cell)
    print_table(["ms", *scenarios], list(rows.values()))


def speed_scenarios() -> dict[str, Job]:
    flood = loads.write("coloured", megabytes=20, folder=SCRATCH)
    # Every key is different, so that no wait is satisfied by the echo of an earlier one.
    keys = [chr(0x100 + index) for index in range(300)]
    return {
        "spawn to prompt": {"kind": "spawns", "argv": BASH, "count": 15},
        "key to echo": {
            "kind": "steps",
            "argv": ["sh", "-c", "stty raw -echo; printf READY; exec cat"],
            "steps": [(key, key) for key in keys],
        },
        "20 MB of output": {
            "kind": "steps",
            "argv": ["sh", "-c", f"printf READY; read go; cat {flood}; echo THE-END; exec cat"],
            "steps": [("\n", "THE-END")],
        },
    }


def median_ms(scenario: Job, name: str) -> float:
    job = {"driver": name, "ready": "READY", "budget_ms": 1000, **scenario}
    result = jobs.run(job, SPEED_LIMIT_SECONDS)
    if result is None:
        return TOO_SLOW
    return float(median(result["ms"]))


def memory(options: Options) -> None:
    """What an idle session costs."""
    script = "seq -f 'line %g of the output that this session has printed' 100; printf READY; exec cat"
    names = [*OURS, BASELINE, "tui-test, tuned", "tmux, tuned", "pexpect + pyte", "tuistory, tuned"]
    cases = [(name, 100) for name in names if options.includes(name)]
    cases += [(name, 500) for name in OURS]

    costs = {}
    for name, count in cases:
        job = {"kind": "hold", "argv": ["sh", "-c", script], "ready": "READY", "driver": name, "count": count}
        costs[name, count] = jobs.idle_cost(job)

    baseline = costs[BASELINE, 100]
    rows = [
        [
            name,
            str(count),
            with_ratio(cost.host_kilobytes, baseline.host_kilobytes),
            f"{cost.keeper_kilobytes:.0f}",
            f"{cost.host_threads:.2f}",
            f"{cost.total_cpu_ms:.2f}",
        ]
        for (name, count), cost in costs.items()
    ]
    print_table(
        ["Each idle session", "sessions", "host KB", "keeper KB", "host threads", "host CPU, ms/s for all"],
        rows,
    )


@dataclass
class Program:
    argv: list[str]
    # ready is the text that shows that the program has started.
    ready: str
    # Each step is a key, and the text that shows its effect.
    steps: list[tuple[str, str]]


def settling(options: Options) -> None:
    """How long a key takes to settle, and how often the screen is stale after it."""
    programs = settling_programs()
    rows = []
    for state, hog_count in (("idle", 0), (f"{CPU_HOGS} CPU hogs", CPU_HOGS)):
        for name in OURS:
            with jobs.cpu_load(hog_count):
                cells = press_keys(programs, name, options.rounds)
            rows.append([f"{name}, {state}", *cells])

    cells = press_keys(programs, OURS[0], rounds=1, keys=5, quiet_ms=300)
    rows.append(["300 ms quiet window, idle", *cells])
    print_table(["Mean ms a key", "stale", "all", *programs], rows)


def settling_programs() -> dict[str, Program]:
    indexes = range(KEYS_PER_PROGRAM)
    text = "".join(ascii_lowercase[index % len(ascii_lowercase)] for index in indexes)
    typing = [(text[index], text[: index + 1]) for index in indexes]
    drinks = ["Flat white", "Green tea", "Hot chocolate", "Espresso"]
    (SCRATCH / "lines").write_text("".join(f"line {number}.\n" for number in range(200)))
    return {
        "bash": Program(argv=BASH, ready="READY", steps=typing),
        "vim": Program(argv=["vim", "--clean", "-n", "+startinsert"], ready="INSERT", steps=typing),
        "less": Program(
            argv=["less", "lines"],
            ready="line 22.",
            steps=[("Down", f"line {23 + index}.") for index in indexes],
        ),
        "curses": Program(
            argv=[sys.executable, f"{ROOT}/examples/apps/menu.py"],
            ready="> Espresso",
            steps=[("Down", f"> {drinks[index % len(drinks)]}") for index in indexes],
        ),
        "Ink": Program(
            argv=["node", f"{ROOT}/examples/apps/ink/wizard.mjs"],
            ready="Project name",
            steps=[(key, f"name: {typed}") for key, typed in typing],
        ),
        "Bubble Tea": Program(
            argv=[f"{ROOT}/build/bubbletea"],
            ready="count 0.",
            steps=[("x", f"count {index + 1}.") for index in indexes],
        ),
    }


def press_keys(
    programs: dict[str, Program], driver: str, rounds: int, keys: int = KEYS_PER_PROGRAM, quiet_ms: int = 0
) -> list[str]:
    """Returns the cells of a row: the stale reads, the mean time of all keys, and that of each program."""
    times: dict[str, list[float]] = defaultdict(list)
    stale = 0
    for _ in range(rounds):
        for name, program in programs.items():
            job = {
                "kind": "settled_reads",
                "driver": f"{driver}, settling",
                "argv": program.argv,
                "ready": program.ready,
                "steps": program.steps[:keys],
                "quiet_ms": quiet_ms,
            }
            result = jobs.run(job)
            times[name] += result["ms"]
            stale += result["stale"]
    all_times = [ms for name in programs for ms in times[name]]
    means = [figure(mean(times[name])) for name in programs]
    return [f"{stale} of {len(all_times)}", figure(mean(all_times)), *means]


def matrix(options: Options) -> None:
    """The same for each way of delaying a reaction that tests/settling_matrix.py has."""
    rows = []
    for name, case in settling_matrix.CASES.items():
        is_quick = "at once" in name
        count = options.rounds * (KEYS_PER_PROGRAM if is_quick else 4)
        keys = settling_matrix.press_keys(case, count)
        with jobs.cpu_load(CPU_HOGS):
            loaded = settling_matrix.press_keys(case, count)
        reasons = ", ".join(sorted({f"`{key.reason}`" for key in keys + loaded}))
        stale = sum(not key.is_fresh for key in keys + loaded)
        times = [figure(1000 * median(key.seconds for key in run)) for run in (keys, loaded)]
        rows.append([name, reasons, f"{stale} of {2 * count}", *times])
    print_table(["Program", "reason", "stale", "median ms a key", f"with {CPU_HOGS} CPU hogs"], rows)


def wizard(options: Options) -> None:
    """How long a whole wizard takes, with the contenders of wizard.mjs."""
    baseline = "node-pty + xterm.js, AgentCore's waits"
    names = ["MCP over stdio", "MCP over HTTP", "TuiSession", baseline]
    times = take_turns(names, options.rounds, lambda name: json_from("node", BENCH / "wizard.mjs", name))
    rows = [[name, figure(ms), figure(times[baseline] / ms)] for name, ms in times.items()]
    print_table(["The wizard", "ms", "times as fast"], rows)


def agents(_options: Options) -> None:
    """How soon the end of a real coding agent's turn is noticed, with each source of its state."""
    offline = ROOT / "examples/agents/offline"
    rows = []
    for agent in ("claude", "codex"):
        for source in ("status", "hooks", "screen"):
            result = json_from(offline, sys.executable, BENCH / "agents.py", agent, source)
            lags = result["lags"]
            rows.append([agent, source, figure(result["launch"]), figure(median(lags)), figure(max(lags))])
    print_table(["Agent", "source", "launch, ms", "end noticed, median ms", "worst ms"], rows)


def scale(options: Options) -> None:
    """How the time and the memory of each piece of work in scaling.py grow with its size."""

    def cost(name: str, size: int) -> dict[str, float]:
        script = BENCH / "scaling.py"
        runs = [json_from(sys.executable, script, name, str(size)) for _ in range(options.rounds)]
        return {key: median(run[key] for run in runs) for key in ("ms", "megabytes")}

    rows = []
    for name, (_, size) in scaling.WORK.items():
        usual = cost(name, size)
        large = cost(name, 10 * size)
        megabytes = f"{usual['megabytes']:.0f}, {large['megabytes']:.0f}"
        rows.append([name, f"{size:,}", figure(usual["ms"]), with_ratio(large["ms"], usual["ms"]), megabytes])
    print_table(["Work", "size", "ms", "ms at ten times the size", "MB added at each"], rows)


def trace(options: Options) -> None:
    """How long a trace takes to write and to browse. The short ones show what the browser itself takes."""
    rows = []
    for steps, cols, height in [(100, 80, 24), (5000, 80, 24), (100, 200, 60), (5000, 200, 60)]:
        arguments = map(str, [steps, cols, height, options.rounds, SCRATCH])
        measured = json_from("node", BENCH / "trace.mjs", *arguments)
        times = [figure(median(measured[name])) for name in ("write", "open", "step", "processor")]
        extremes = [figure(max(measured["step"])), figure(median(measured["search"]))]
        rows.append([f"{steps:,} at {cols}x{height}", figure(measured["bytes"] / 1e6), *times, *extremes])
    header = [
        "Steps",
        "MB",
        "write, ms",
        "open, ms",
        "a step, ms",
        "its CPU, ms",
        "slowest step, ms",
        "search, ms",
    ]
    print_table(header, rows)


SUITES: dict[str, Callable[[Options], None]] = {
    "emulators": emulators,
    "speed": speed,
    "memory": memory,
    "settling": settling,
    "matrix": matrix,
    "wizard": wizard,
    "agents": agents,
    "scale": scale,
    "trace": trace,
}
