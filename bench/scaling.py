"""Prints the time and the memory that one piece of work takes at a size, in a process of its own."""

import asyncio
import json
import resource
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import tuiharness
from tuiharness import spawn

PATIENT = 600
Work = Callable[[], object]


def printed(script: str, **size: int) -> tuiharness.Terminal:
    term = spawn(["sh", "-c", script], timeout=PATIENT, scrollback=1_000_000)
    if size:
        term.resize(cols=size["cols"], rows=size["rows"])
        term.press("Enter")
    term.wait_for_exit()
    return term


def full_screen(rows: int) -> tuiharness.Terminal:
    return printed(
        f"read go; yes '[ ] An item   < OK >   Name: [____]' | head -n {rows}", cols=200, rows=rows
    )


def paste(size: int) -> Work:
    term = spawn(["sh", "-c", f"stty raw -echo; head -c {size} > /dev/null"], timeout=PATIENT)
    return lambda: (term.paste("x" * size), term.wait_for_exit())


def keys(count: int) -> Work:
    term = spawn(["sh", "-c", "stty raw; exec cat"], timeout=PATIENT)
    return lambda: term.press(*["a"] * count)


def scrollback(rows: int) -> Work:
    term = printed(f"seq {rows}")
    return lambda: (term.screen(scrollback=True, styles=True), term.wait_for(str(rows), scrollback=True))


def exec_output(rows: int) -> Work:
    term = spawn("sh", timeout=PATIENT)
    return lambda: term.exec(f"seq {rows}")


def detect(rows: int) -> Work:
    return full_screen(rows).detect


def picture(rows: int) -> Work:
    term = full_screen(rows)
    return lambda: (term.screenshot(format="png"), term.screenshot(format="svg"))


def replay(rows: int) -> Work:
    scratch = tempfile.TemporaryDirectory()
    events = (json.dumps([row / 1000, "o", f"line {row}\r\n"]) for row in range(rows))
    Path(scratch.name, "a.cast").write_text("\n".join(['{"version":2,"width":80,"height":24}', *events, ""]))
    return lambda: tuiharness.replay(Path(scratch.name, "a.cast"))


def sessions(count: int) -> Work:
    return lambda: ([spawn("cat").type("x") for _ in range(count)], tuiharness.call("close_all"))


def repl() -> tuiharness.Agent:
    return tuiharness.launch_agent(command="sh", prompt="> $", env={"PS1": "> "})


def turns(count: int) -> Work:
    shell = repl()
    return lambda: [shell.ask(f"echo {number}").reply for number in range(count)]


def turn_output(rows: int) -> Work:
    shell = repl()
    return lambda: shell.ask(f"seq {rows}", timeout=PATIENT)


def followed_turns(count: int) -> Work:
    shell = repl()

    async def follow() -> None:
        with tuiharness.Harness(tuiharness.AgentTransport(shell)) as thread:
            for number in range(count):
                thread.send_message(f"echo {number}")
                await thread.wait_for(lambda snapshot: snapshot.status == "ready")

    return lambda: asyncio.run(follow())


WORK: dict[str, tuple[Callable[[int], Work], int]] = {
    "a paste, bytes": (paste, 1_000_000),
    "keys in one call": (keys, 200),
    "reading and searching history, rows": (scrollback, 10_000),
    "`exec`, rows of output": (exec_output, 10_000),
    "`detect`, rows of 200 columns": (detect, 50),
    "PNG and SVG, rows of 200 columns": (picture, 50),
    "`replay`, events": (replay, 10_000),
    "sessions, opened and closed": (sessions, 50),
    "a REPL's turns": (turns, 100),
    "a turn's rows of output": (turn_output, 10_000),
    "turns that a `Harness` follows": (followed_turns, 20),
}

if __name__ == "__main__":
    work = WORK[sys.argv[1]][0](int(sys.argv[2]))
    started, peak = time.perf_counter(), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    work()
    grown = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - peak
    print(json.dumps({"ms": (time.perf_counter() - started) * 1000, "megabytes": grown / 1024}))
