"""Each Python contender behind one interface: start at 80x24, send, wait for text, close.

A contender's library is imported only when it is used, so that a worker has no other in its memory.
"""

import asyncio
import os
import pty
import subprocess
import time
from collections.abc import Callable
from functools import partial
from typing import Any, Protocol

TIMEOUT_SECONDS = 60
LARGE_READ_BYTES = 65536


class Driver(Protocol):
    def send(self, text: str) -> None: ...
    def wait_for(self, text: str) -> None: ...
    def close(self) -> None: ...


class Tuiharness:
    def __init__(self, argv: list[str], settle: bool = False) -> None:
        import tuiharness

        # A session in a group is traced, as it is under the tui fixture.
        group = tuiharness.call("open_group")["group"]
        self.term = tuiharness.spawn(argv, settle=settle, timeout=TIMEOUT_SECONDS, group=group)
        self.settle = settle

    def send(self, text: str) -> None:
        self.term.type(text, settle=self.settle)

    def wait_for(self, text: str) -> None:
        self.term.wait_for(text)

    def close(self) -> None:
        self.term.close()


class Bare:
    """Searches the raw bytes, with no terminal at all. No contender can be faster."""

    def __init__(self, argv: list[str]) -> None:
        self.master, slave = pty.openpty()
        self.child = subprocess.Popen(argv, stdin=slave, stdout=slave, stderr=slave, start_new_session=True)
        os.close(slave)

    def send(self, text: str) -> None:
        os.write(self.master, text.encode())

    def wait_for(self, text: str) -> None:
        wanted = text.encode()
        recent = b""
        while wanted not in recent:
            # The end of the last read is kept, because the text may be split between two.
            recent = recent[-len(wanted) :] + os.read(self.master, LARGE_READ_BYTES)

    def close(self) -> None:
        self.child.kill()
        self.child.wait()
        os.close(self.master)


class Pexpect:
    """Feeds pexpect's output to pyte. Tuned, it reads larger pieces and does not pause before it sends."""

    def __init__(self, argv: list[str], tuned: bool = False) -> None:
        import pexpect
        import pyte

        self.child = pexpect.spawn(argv[0], argv[1:], dimensions=(24, 80))
        self.screen = pyte.Screen(80, 24)
        self.stream = pyte.ByteStream(self.screen)
        self.read_bytes = LARGE_READ_BYTES if tuned else self.child.maxread
        self.child.ptyproc.delayafterclose = 0.005
        if tuned:
            self.child.delaybeforesend = None

    def send(self, text: str) -> None:
        self.child.send(text)

    def wait_for(self, text: str) -> None:
        while True:
            self.stream.feed(self.child.read_nonblocking(self.read_bytes, TIMEOUT_SECONDS))
            if any(text in line for line in self.screen.display):
                return

    def close(self) -> None:
        self.child.close(force=True)


class Tmux:
    """Polls capture-pane, on a server of this worker's own. jobs.py finds that by its socket."""

    def __init__(self, argv: list[str], pause: float) -> None:
        self.pause = pause
        created = self.run("new-session", "-d", "-x", "80", "-y", "24", "-P", "-F", "#{pane_id}", *argv)
        self.pane = created.strip()

    @staticmethod
    def run(*command: str) -> str:
        socket = f"{os.environ['HOME']}/tmux-{os.getpid()}"
        tmux = ["tmux", "-u", "-f", "/dev/null", "-S", socket]
        return subprocess.run([*tmux, *command], check=True, capture_output=True, text=True).stdout

    def send(self, text: str) -> None:
        self.run("send-keys", "-t", self.pane, "-l", text)

    def wait_for(self, text: str) -> None:
        while text not in self.run("capture-pane", "-p", "-t", self.pane):
            time.sleep(self.pause)

    def close(self) -> None:
        self.run("kill-pane", "-t", self.pane)


class TuiTest:
    """Tuned, it does not wait for the program to be ready, and polls the text without a pause."""

    loop = asyncio.new_event_loop()

    def __init__(self, argv: list[str], tuned: bool = False) -> None:
        import tui_test

        self.term = tui_test.TuiTest.ephemeral()
        self.tuned = tuned
        self.run(self.term.run(*argv, cols=80, rows=24, wait_ready=False if tuned else None))

    def run(self, call: Any) -> Any:
        return self.loop.run_until_complete(call)

    def send(self, text: str) -> None:
        self.run(self.term.write(text))

    def wait_for(self, text: str) -> None:
        if self.tuned:
            while text not in self.run(self.term.text()):
                pass
        else:
            locator = self.term.get_by_text(text).first()
            self.run(locator.wait(timeout=TIMEOUT_SECONDS * 1000))

    def close(self) -> None:
        self.run(self.term.close())


DRIVERS: dict[str, Callable[[list[str]], Driver]] = {
    "tuiharness, Python": Tuiharness,
    "tuiharness, Python, settling": partial(Tuiharness, settle=True),
    "bare PTY read loop": Bare,
    "tui-test": TuiTest,
    "tui-test, tuned": partial(TuiTest, tuned=True),
    "tmux": partial(Tmux, pause=0.05),
    "tmux, tuned": partial(Tmux, pause=0),
    "pexpect + pyte": Pexpect,
    "pexpect + pyte, tuned": partial(Pexpect, tuned=True),
}
