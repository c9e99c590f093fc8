"""Prints the time and the memory that one piece of work takes at a size, in a process of its own.

Its arguments are a key of WORK and the size. Each function there prepares what should not be measured, and
returns the work itself. The work returns its results, so that the memory which they take is counted.
"""

import asyncio
import json
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from procfs import read_kilobytes

import tuiharness
from tuiharness import spawn

TIMEOUT_SECONDS = 600
Work = Callable[[], object]


def spawn_script(script: str) -> tuiharness.Terminal:
    return spawn(["sh", "-c", script], timeout=TIMEOUT_SECONDS, scrollback=1_000_000)


def screen_of_controls(rows: int) -> tuiharness.Terminal:
    # The script waits for Enter, so that it prints at the new size.
    term = spawn_script(f"read go; yes '[ ] An item   < OK >   Name: [____]' | head -n {rows}")
    term.resize(cols=200, rows=rows)
    term.press("Enter")
    term.wait_for_exit()
    return term


def shell_as_agent() -> tuiharness.Agent:
    return tuiharness.launch_agent(command="sh", prompt="> $", env={"PS1": "> "})


def paste(size: int) -> Work:
    term = spawn(["sh", "-c", f"stty raw -echo; head -c {size} > /dev/null"], timeout=TIMEOUT_SECONDS)

    def work() -> object:
        pasted = term.paste("x" * size)
        ended = term.wait_for_exit()
        return pasted, ended

    return work


def keys(count: int) -> Work:
    term = spawn(["sh", "-c", "stty raw; exec cat"], timeout=TIMEOUT_SECONDS)
    return lambda: term.press(*["a"] * count)


def scrollback(rows: int) -> Work:
    term = spawn_script(f"seq {rows}")
    term.wait_for_exit()

    def work() -> object:
        screen = term.screen(scrollback=True, styles=True)
        match = term.wait_for(str(rows), scrollback=True)
        return screen, match

    return work


def exec_output(rows: int) -> Work:
    term = spawn("sh", timeout=TIMEOUT_SECONDS)
    return lambda: term.exec(f"seq {rows}")


def detect(rows: int) -> Work:
    return screen_of_controls(rows).detect


def picture(rows: int) -> Work:
    term = screen_of_controls(rows)

    def work() -> object:
        png = term.screenshot(format="png")
        svg = term.screenshot(format="svg")
        return png, svg

    return work


def replay(rows: int) -> Work:
    scratch = tempfile.TemporaryDirectory()
    header = '{"version":2,"width":80,"height":24}'
    events = (json.dumps([row / 1000, "o", f"line {row}\r\n"]) for row in range(rows))
    Path(scratch.name, "a.cast").write_text("\n".join([header, *events, ""]))
    # The work refers to scratch, which keeps the folder from being removed.
    return lambda: tuiharness.replay(Path(scratch.name, "a.cast"))


def sessions(count: int) -> Work:
    def work() -> object:
        typed = [spawn("cat").type("x") for _ in range(count)]
        tuiharness.call("close_all")
        return typed

    return work


def turns(count: int) -> Work:
    shell = shell_as_agent()
    return lambda: [shell.ask(f"echo {number}").reply for number in range(count)]


def turn_output(rows: int) -> Work:
    shell = shell_as_agent()
    return lambda: shell.ask(f"seq {rows}", timeout=TIMEOUT_SECONDS)


def followed_turns(count: int) -> Work:
    shell = shell_as_agent()

    async def follow() -> None:
        with tuiharness.Harness(tuiharness.AgentTransport(shell)) as thread:
            for number in range(count):
                thread.send_message(f"echo {number}")
                await thread.wait_for(lambda snapshot: snapshot.status == "ready")

    return lambda: asyncio.run(follow())


# Each entry has the function that prepares the work, and its usual size.
WORK: dict[str, tuple[Callable[[int], Work], int]] = {
    "a paste, bytes": (paste, 1_000_000),
    "keys in one call": (keys, 200),
    "reading and searching scrollback, rows": (scrollback, 10_000),
    "`exec`, rows of output": (exec_output, 10_000),
    "`detect`, rows of 200 columns": (detect, 50),
    "PNG and SVG, rows of 200 columns": (picture, 50),
    "`replay`, events": (replay, 10_000),
    "sessions, opened and closed": (sessions, 50),
    "a REPL's turns": (turns, 100),
    "a turn's rows of output": (turn_output, 10_000),
    "turns that a `Harness` follows": (followed_turns, 20),
}


def peak_megabytes() -> float:
    # getrusage's peak outlasts exec, so it would start at that of the process which runs the benchmarks.
    return read_kilobytes("/proc/self/status", "VmHWM") / 1024


def main() -> None:
    name, size = sys.argv[1:]
    prepare, _ = WORK[name]
    work = prepare(int(size))

    started = time.perf_counter()
    peak_before = peak_megabytes()
    work()
    megabytes = peak_megabytes() - peak_before
    ms = (time.perf_counter() - started) * 1000
    print(json.dumps({"ms": ms, "megabytes": megabytes}))


if __name__ == "__main__":
    main()
