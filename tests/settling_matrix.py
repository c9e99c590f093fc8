"""Programs that react to a key in different ways, for the tests and the benchmark of settling.

Each shows "ready" when it has started, and "done N." when it has finished reacting to its Nth key.
`make apps` builds those that need it.
"""

import contextlib
import shlex
import socketserver
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import tuiharness

ROOT = Path(__file__).resolve().parents[1]
SOURCES = ROOT / "tests/settling"
BUILT = ROOT / "build/settling"
PATIENT = 60


@dataclass(frozen=True)
class Case:
    # In the arguments, {port} stands for that of a server which answers after 100 ms.
    argv: list[str]
    # reason is what each key must settle with.
    reason: str = "idle"
    # is_hidden says that the kernel does not show the delay, so that a read is stale.
    is_hidden: bool = False
    debounce: float | None = None


def _python(*args: str) -> list[str]:
    return [sys.executable, f"{SOURCES}/react.py", *args]


C = [f"{BUILT}/react"]
NODE = ["node", f"{SOURCES}/react.mjs"]
JAVA = ["java", "-cp", str(BUILT), "React"]
TEXTUAL = [sys.executable, f"{SOURCES}/react_textual.py"]
BUBBLE_TEA = [f"{BUILT}/search"]
TMUX = ["tmux", "-f", "/dev/null", "-S", "socket", "new"]
PTY_SPAWN = [sys.executable, "-c", "import pty, sys; pty.spawn(sys.argv[1:])"]
BUSY_JOB = ["bash", "--norc", "-ic", f"while :; do :; done & {shlex.join(C)}; :"]

CASES = {
    "C, at once": Case(C),
    "C, poll": Case([*C, "poll"]),
    "C, timerfd": Case([*C, "timerfd"]),
    "C, io_uring": Case([*C, "io_uring"]),
    "C, setitimer": Case([*C, "setitimer"], is_hidden=True),
    "Python, at once": Case(_python("at-once")),
    "Python, 50 ms twice": Case(_python("50+50")),
    "Python, 150 ms twice": Case(_python("150+150")),
    "Python, a request": Case(_python("request", "{port}")),
    "asyncio": Case(_python("asyncio")),
    "asyncio beside a ticker": Case(_python("asyncio-ticker"), "ticking", is_hidden=True),
    "asyncio beside a ticker, debounce set": Case(_python("asyncio-ticker"), debounce=0.15),
    "Node": Case(NODE),
    "Node beside a ticker": Case([*NODE, "ticker"], "ticking", is_hidden=True),
    "Node beside a ticker, debounce set": Case([*NODE, "ticker"], debounce=0.15),
    "Go": Case([f"{BUILT}/go"]),
    "Java, at once": Case([*JAVA, "0"]),
    "Java": Case([*JAVA, "150"]),
    "Textual, at once": Case([*TEXTUAL, "0"], "ticking"),
    "Textual": Case([*TEXTUAL, "0.15"], "ticking"),
    "Bubble Tea, at once": Case([*BUBBLE_TEA, "0s"], "ticking"),
    "Bubble Tea": Case([*BUBBLE_TEA, "150ms"], "ticking", is_hidden=True),
    "Bubble Tea, debounce set": Case([*BUBBLE_TEA, "150ms"], debounce=0.15),
    "Ink": Case(["node", f"{ROOT}/examples/apps/ink/search.mjs"]),
    "C in tmux, at once": Case([*TMUX, *C]),
    "C in script, at once": Case(["script", "-qc", shlex.join(C), "/dev/null"]),
    "C in pty.spawn, at once": Case([*PTY_SPAWN, *C]),
    "C beside a busy job, at once": Case(BUSY_JOB),
}


class _SlowHandler(socketserver.BaseRequestHandler):
    def handle(self) -> None:
        self.request.recv(1)
        time.sleep(0.1)
        self.request.sendall(b"!")


@contextlib.contextmanager
def _slow_server() -> Iterator[int]:
    with socketserver.TCPServer(("127.0.0.1", 0), _SlowHandler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield server.server_address[1]
        finally:
            server.shutdown()


@dataclass(frozen=True)
class Key:
    """What one key has cost, and what a read straight after it has shown."""

    seconds: float
    reason: str
    is_fresh: bool


def press_keys(case: Case, count: int) -> list[Key]:
    keys = []
    with _slow_server() as port, tempfile.TemporaryDirectory() as folder:
        argv = [arg.replace("{port}", str(port)) for arg in case.argv]
        options = {"cwd": folder, "timeout": PATIENT, "settle_timeout": PATIENT, "debounce": case.debounce}
        with tuiharness.spawn(argv, **options) as term:  # type: ignore[arg-type]
            term.wait_for("ready")
            for number in range(1, count + 1):
                started = time.perf_counter()
                reason = term.press("x", settle_timeout=PATIENT).reason
                seconds = time.perf_counter() - started
                keys.append(Key(seconds, reason, f"done {number}." in term.screen().text))
                term.wait_for(f"done {number}.")
    return keys
