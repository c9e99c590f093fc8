"""Reads the library's replies on Windows, where they come on a named pipe."""

from __future__ import annotations

import _winapi
import asyncio
import contextlib
import sys
import threading
from collections.abc import Iterator, Mapping
from typing import Any

assert sys.platform == "win32"  # This also keeps mypy out on other systems.

__tracebackhide__ = True

_READ_BYTES = 1 << 16


class ReplyPipe:
    """Our end of a channel, made from the result of tuih_channel_open. Its reads are overlapped, as those of
    multiprocessing are, because Ctrl-C interrupts only the wait for such a read."""

    def __init__(self, opened: Mapping[str, Any]) -> None:
        self._handle = _winapi.CreateFile(
            opened["pipe"],
            _winapi.GENERIC_READ,
            0,
            _winapi.NULL,
            _winapi.OPEN_EXISTING,
            _winapi.FILE_FLAG_OVERLAPPED,
            _winapi.NULL,
        )

    def receive(self) -> bytes:
        return self._receive_rest(b"")

    async def receive_async(self) -> bytes:
        """Waits on a new thread, since not every loop can watch a pipe and an executor has few threads."""
        loop = asyncio.get_running_loop()
        has_ended = asyncio.Event()

        def watch(read: _winapi.Overlapped) -> None:
            _wait_for(read)
            with contextlib.suppress(RuntimeError):  # The loop has been closed.
                loop.call_soon_threadsafe(has_ended.set)

        with self._reading() as read:
            threading.Thread(target=watch, args=(read,), name="tuiharness-reader", daemon=True).start()
            await has_ended.wait()
        # The core writes a whole reply at once, so this hardly blocks.
        return self._receive_rest(_result_of(read))

    def _receive_rest(self, start: bytes) -> bytes:
        pieces = [start]
        while not pieces[-1].endswith(b"\n"):
            with self._reading() as read:
                _wait_for(read)
            pieces.append(_result_of(read))
        return b"".join(pieces)

    @contextlib.contextmanager
    def _reading(self) -> Iterator[_winapi.Overlapped]:
        """Starts a read. Leaving the `with` block by an exception cancels it."""
        read, _ = _winapi.ReadFile(self._handle, _READ_BYTES, overlapped=True)
        try:
            yield read
        except BaseException:
            read.cancel()
            # The system owns the buffer until the read has ended in any way.
            with contextlib.suppress(OSError):
                read.GetOverlappedResult(True)
            raise

    def close(self) -> None:
        _winapi.CloseHandle(self._handle)


def _wait_for(read: _winapi.Overlapped) -> None:
    while True:
        with contextlib.suppress(InterruptedError):  # The handler of Ctrl-C has raised nothing.
            _winapi.WaitForMultipleObjects([read.event], False, _winapi.INFINITE)
            return


def _result_of(read: _winapi.Overlapped) -> bytes:
    """Raises BrokenPipeError if tuiharness has closed the channel."""
    read.GetOverlappedResult(True)
    return read.getbuffer() or b""
