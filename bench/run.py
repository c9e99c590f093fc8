"""The benchmarks of docs/internals/benchmarks.md. Contenders take turns, and each figure is a median of rounds."""

import argparse
import json
import os
import subprocess
import sys
from collections import defaultdict
from collections.abc import Callable, Iterable
from pathlib import Path
from statistics import mean, median
from typing import Any

import jobs
import loads
import scaling
from jobs import BENCH, SCRATCH

ROOT = BENCH.parent
OURS = ["tuiharness, Python", "tuiharness, Node"]
BASELINE = "node-pty + xterm.js"
PEERS = [
    name + variant
    for name in (BASELINE, "tui-test", "tmux", "pexpect + pyte", "tuistory")
    for variant in ("", ", tuned")
]
TIMED = [*OURS, *(f"{name}, settling" for name in OURS), "bare PTY read loop", *PEERS]
FLOOD_LIMIT_SECONDS = 15
NEVER = float("inf")


def table(header: list[str], rows: Iterable[list[str]]) -> None:
    for row in (header, ["---"] * len(header), *rows):
        print("|", " | ".join(row), "|")
    print(flush=True)


def figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def with_ratio(value: float, baseline: float) -> str:
    return f"over {FLOOD_LIMIT_SECONDS} s" if value == NEVER else f"{figure(value)} ({value / baseline:.2f}×)"


def interleaved(names: list[str], measure: Callable[[str], float]) -> dict[str, float]:
    results: dict[str, list[float]] = defaultdict(list)
    for _ in range(options.rounds):
        for name in names:
            results[name].append(NEVER if NEVER in results[name] else measure(name))
    return {name: median(values) for name, values in results.items()}


def emulators() -> None:
    commands: dict[str, list[Any]] = {
        "xterm": [ROOT / "build/bench-emulators", "xterm"],
        "vt10x": [ROOT / "build/bench-emulators", "vt10x"],
        "@xterm/headless": ["node", BENCH / "emulators/xterm.mjs"],
    }

    def row(load: Path) -> list[str]:
        rates = interleaved(
            list(commands), lambda name: json.loads(subprocess.check_output([*commands[name], load]))["rate"]
        )
        return [load.stem, *(with_ratio(rate, rates["@xterm/headless"]) for rate in rates.values())]

    files = (
        sorted(options.loads.glob("*.bin"))
        if options.loads
        else [loads.write(kind, 4, SCRATCH) for kind in loads.KINDS]
    )
    table(["MB per CPU-second", *commands], map(row, files))


def speed() -> None:
    flood = loads.write("coloured", 20, SCRATCH)
    keys = [chr(0x100 + index) for index in range(300)]
    scenarios: dict[str, dict[str, Any]] = {
        "spawn to prompt": {"kind": "spawns", "argv": ["env", "PS1=READY>", "bash", "--norc"], "count": 15},
        "key to echo": {
            "kind": "steps",
            "argv": ["sh", "-c", "stty raw -echo; printf READY; exec cat"],
            "steps": list(zip(keys, keys, strict=True)),
        },
        "20 MB of output": {
            "kind": "steps",
            "argv": ["sh", "-c", f"printf READY; read go; cat {flood}; echo THE-END; exec cat"],
            "steps": [("\n", "THE-END")],
        },
    }

    def column(scenario: dict[str, Any]) -> dict[str, float]:
        def measure(name: str) -> float:
            result = jobs.run(
                {"driver": name, "ready": "READY", "budget_ms": 1000, **scenario}, FLOOD_LIMIT_SECONDS
            )
            return float(median(result["ms"])) if result else NEVER

        return interleaved(chosen(TIMED), measure)

    columns = [column(scenario) for scenario in scenarios.values()]
    table(
        ["ms", *scenarios],
        ([name, *(with_ratio(ms[name], ms[BASELINE]) for ms in columns)] for name in chosen(TIMED)),
    )


def memory() -> None:
    script = "seq -f 'line %g of the output that this session has printed' 100; printf READY; exec cat"
    job = {"kind": "hold", "argv": ["sh", "-c", script], "ready": "READY"}
    sizes = [
        (name, 100)
        for name in chosen(
            [*OURS, BASELINE, "tui-test, tuned", "tmux, tuned", "pexpect + pyte", "tuistory, tuned"]
        )
    ]
    costs = {
        (name, count): jobs.hold({**job, "driver": name, "count": count})
        for name, count in [*sizes, *((name, 500) for name in OURS)]
    }
    baseline = costs[BASELINE, 100]["kilobytes"]
    table(
        ["Each idle session", "sessions", "host KB", "keeper KB", "host threads", "host CPU, ms/s for all"],
        (
            [
                name,
                str(count),
                with_ratio(cost["kilobytes"], baseline),
                f"{cost['keeper']:.0f}",
                f"{cost['threads']:.2f}",
                f"{cost['idle_cpu']:.2f}",
            ]
            for (name, count), cost in costs.items()
        ),
    )


def settling() -> None:
    count = 50
    typed = "".join(chr(ord("a") + index % 26) for index in range(count))
    typing = [(letter, typed[: index + 1]) for index, letter in enumerate(typed)]
    drinks = ["Flat white", "Green tea", "Hot chocolate", "Espresso"]
    (SCRATCH / "lines").write_text("".join(f"line {number}.\n" for number in range(200)))
    programs = {
        "bash": (["env", "PS1=READY>", "bash", "--norc"], "READY", typing),
        "vim": (["vim", "--clean", "-n", "+startinsert"], "INSERT", typing),
        "less": (["less", "lines"], "line 22.", [("Down", f"line {23 + index}.") for index in range(count)]),
        "curses": (
            [sys.executable, f"{ROOT}/examples/apps/menu.py"],
            "> Espresso",
            [("Down", f"> {drinks[index % 4]}") for index in range(count)],
        ),
        "Ink": (
            ["node", f"{ROOT}/examples/apps/ink/wizard.mjs"],
            "Project name",
            [(key, f"name: {text}") for key, text in typing],
        ),
        "Bubble Tea": (
            [f"{ROOT}/build/bubbletea"],
            "count 0.",
            [("x", f"count {index + 1}.") for index in range(count)],
        ),
    }

    def row(label: str, hogs: int, drivers: list[str], keys: int = count, quiet_ms: int = 0) -> list[str]:
        times: dict[str, list[float]] = defaultdict(list)
        stale = 0
        with jobs.cpu_load(hogs):
            for driver in drivers:
                for name, (argv, ready, steps) in programs.items():
                    job = {"argv": argv, "ready": ready, "steps": steps[:keys], "quiet_ms": quiet_ms}
                    result = jobs.run({"kind": "settled_reads", "driver": f"{driver}, settling", **job})
                    times[name] += result["ms"]
                    stale += result["stale"]
        every = [ms for each in times.values() for ms in each]
        return [
            label,
            f"{stale} of {len(every)}",
            figure(mean(every)),
            *(figure(mean(each)) for each in times.values()),
        ]

    hogs = 2 * (os.cpu_count() or 1)
    rows = [
        row(f"{name}, {state}", load, [name] * options.rounds)
        for state, load in (("idle", 0), (f"{hogs} CPU hogs", hogs))
        for name in OURS
    ]
    table(
        ["Mean ms a key", "stale", "all", *programs],
        [*rows, row("300 ms quiet window, idle", 0, OURS[:1], 5, 300)],
    )


def wizard() -> None:
    names = ["MCP over stdio", "MCP over HTTP", "TuiSession", "node-pty + xterm.js, AgentCore's waits"]
    ms = interleaved(names, lambda name: float(subprocess.check_output(["node", BENCH / "wizard.mjs", name])))
    table(
        ["The wizard", "ms", "times as fast"],
        ([name, figure(ms[name]), figure(ms[names[-1]] / ms[name])] for name in names),
    )


def agents() -> None:
    def row(agent: str, source: str) -> list[str]:
        command = [ROOT / "examples/agents/offline", sys.executable, BENCH / "agents.py", agent, source]
        result = json.loads(subprocess.check_output(list(map(str, command))))
        return [agent, source, *map(figure, (result["launch"], median(result["lags"]), max(result["lags"])))]

    table(
        ["Agent", "source", "launch, ms", "end noticed, median ms", "worst ms"],
        (row(agent, source) for agent in ("claude", "codex") for source in ("status", "hooks", "screen")),
    )


def scale() -> None:
    def cost(name: str, size: int) -> dict[str, float]:
        command = [sys.executable, str(BENCH / "scaling.py"), name, str(size)]
        runs = [json.loads(subprocess.check_output(command)) for _ in range(options.rounds)]
        return {key: median(run[key] for run in runs) for key in runs[0]}

    def row(name: str, size: int) -> list[str]:
        usual, large = cost(name, size), cost(name, 10 * size)
        megabytes = f"{usual['megabytes']:.0f}, {large['megabytes']:.0f}"
        return [name, f"{size:,}", figure(usual["ms"]), with_ratio(large["ms"], usual["ms"]), megabytes]

    table(
        ["Work", "size", "ms", "ms at ten times the size", "MB added at each"],
        (row(name, size) for name, (_, size) in scaling.WORK.items()),
    )


def chosen(names: list[str]) -> list[str]:
    return [
        name
        for name in names
        if name == BASELINE or not options.only or any(part in name for part in options.only)
    ]


SUITES = {suite.__name__: suite for suite in (emulators, speed, memory, settling, wizard, agents, scale)}
parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("suites", nargs="*", default=list(SUITES), help=", ".join(SUITES))
parser.add_argument("--rounds", type=int, default=5)
parser.add_argument("--only", action="append", help="only the contenders with this in their names")
parser.add_argument("--loads", type=Path, help="a folder of .bin files for the emulators")
options = parser.parse_args()
for suite in options.suites:
    SUITES[suite]()
