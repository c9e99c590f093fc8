"""A child process that reads and writes lines."""

from __future__ import annotations

import contextlib
import queue
import subprocess
import threading
from collections.abc import Callable
from typing import IO, cast

_READ_BYTES = 1 << 16
_CLOSE_SECONDS = 15


class Server:
    """A thread for each pipe does the blocking, since Windows cannot select on pipes. Ctrl-C reaches neither
    thread, so it never leaves half a line. `receive` and `end` are called on the one that reads."""

    def __init__(
        self, command: list[str], receive: Callable[[bytes], None], end: Callable[[str], None]
    ) -> None:
        # Without buffers there are no locks, which a fork could copy while a thread holds them.
        self._process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, bufsize=0
        )
        self._input = cast(IO[bytes], self._process.stdin)
        self._output = cast(IO[bytes], self._process.stdout)
        self._unsent: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._writer = threading.Thread(target=self._write, name="tuiharness-writer", daemon=True)
        self._reader = threading.Thread(
            target=self._read, args=(receive, end), name="tuiharness-reader", daemon=True
        )
        self.threads = (self._writer, self._reader)
        try:
            self._writer.start()
            self._reader.start()
        except BaseException:
            self._unsent.put(None)
            self._process.kill()
            self._process.wait()
            raise

    def send(self, line: bytes) -> None:
        self._unsent.put(line)

    def _write(self) -> None:
        with self._input, contextlib.suppress(OSError):  # The reader reports that the process has ended.
            for line in iter(self._unsent.get, None):
                rest = memoryview(line)
                while rest:
                    written = self._input.write(rest)
                    rest = rest[written:]

    def _read(self, receive: Callable[[bytes], None], end: Callable[[str], None]) -> None:
        unfinished = bytearray()
        with self._output:
            for piece in iter(lambda: self._output.read(_READ_BYTES), b""):
                *line_ends, rest = piece.split(b"\n")
                for line_end in line_ends:
                    receive(bytes(unfinished) + line_end)
                    unfinished.clear()
                unfinished += rest
        receive(bytes(unfinished))
        self._unsent.put(None)
        code = self._process.wait()
        end(f"was killed by signal {-code}" if code < 0 else f"has exited with code {code}")

    def close(self) -> None:
        """Ends the input, and waits for the process to end."""
        self._unsent.put(None)
        self._reader.join(_CLOSE_SECONDS)
        self._process.kill()  # This does nothing to a process that has ended.

    def abandon(self) -> None:
        """Closes a forked child's copies of the pipes, or the process would not notice the parent's death."""
        self._input.close()
        self._output.close()
        self._process.returncode = 0  # It is not this process's child, so nothing may wait for it.
