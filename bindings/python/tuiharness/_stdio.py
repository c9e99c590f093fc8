"""The transport that runs the core in a child process, as `tuiharness stdio`."""

from __future__ import annotations

import asyncio
import contextlib
import itertools
import os
import queue
import sys
import threading
from collections.abc import Callable, Iterator

from . import _binaries, _wire, errors
from ._server import Server
from ._version import __version__

__tracebackhide__ = True

# Only Windows needs this: there, Ctrl-C does not interrupt a wait for a lock.
_SIGNAL_CHECK_SECONDS = 0.05 if sys.platform == "win32" else None
_REPLY_START = b'{"id":'
_MAX_OTHER_LINES = 5

_Receiver = Callable[[_wire.Reply | None], None]
"""Takes a call's reply, or None if the server has ended."""


class Stdio:
    """A running server. All threads and tasks share it, and a reply finds its call by an id."""

    def __init__(self, handles_after: int) -> None:
        self._ids = itertools.count(1)
        self._receivers: dict[int, _Receiver] = {}
        self._other_output: list[str] = []
        self._why_ended = ""
        self._path = _binaries.find_executable()
        command = [self._path, "stdio", f"--handles-after={handles_after}"]
        try:
            self._server = Server(command, self._receive, self._end)
        except (OSError, RuntimeError) as cause:
            raise _wire.unavailable(f"cannot start {self._path}: {cause}", _binaries.INSTALL_ADVICE) from None

    def check_version(self) -> None:
        version = _wire.unwrap(self.call("info", b"{}"))["version"]
        if version != __version__:
            message = f"{self._path} is version {version}, but this package needs {__version__}"
            raise _wire.unavailable(message, _binaries.INSTALL_ADVICE)

    def call(self, method: str, params: bytes) -> _wire.Reply:
        replies: queue.SimpleQueue[_wire.Reply | None] = queue.SimpleQueue()
        with self._calling(method, params, replies.put):
            self._check_can_wait()
            while True:
                with contextlib.suppress(queue.Empty):
                    reply = replies.get(timeout=_SIGNAL_CHECK_SECONDS)
                    break
        if reply is None:
            raise self._ended()
        return reply

    call_directly = call

    async def call_async(self, method: str, params: bytes) -> _wire.Reply:
        loop = asyncio.get_running_loop()
        replies: asyncio.Queue[_wire.Reply | None] = asyncio.Queue()

        def receive(reply: _wire.Reply | None) -> None:
            with contextlib.suppress(RuntimeError):  # The loop has been closed.
                loop.call_soon_threadsafe(replies.put_nowait, reply)

        with self._calling(method, params, receive):
            reply = await replies.get()
        if reply is None:
            raise self._ended()
        return reply

    @contextlib.contextmanager
    def _calling(self, method: str, params: bytes, receiver: _Receiver) -> Iterator[None]:
        """Starts a call. Leaving the `with` block before the reply has come cancels it."""
        call_id = next(self._ids)
        head = _wire.encode({"id": call_id, "method": method, "cwd": _working_directory()})
        try:
            self._receivers[call_id] = receiver
            # This comes after the receiver is in place, so either _end sees that or we see _end.
            if self._why_ended:
                raise self._ended()
            self._server.send(head.removesuffix(b"}") + b',"params":' + params + b"}\n")
            yield
        finally:
            unanswered = self._receivers.pop(call_id, None)
            if unanswered:
                self._server.send(b'{"cancel":%d}\n' % call_id)

    def _check_can_wait(self) -> None:
        """A finalizer can run on the thread that would carry its reply, or after that has stopped."""
        if sys.is_finalizing() or threading.current_thread() in self._server.threads:
            raise _wire.unavailable("a finalizer cannot wait for tuiharness stdio", "Use a with block.")

    def _receive(self, line: bytes) -> None:
        try:
            reply = _wire.parse(line) if line.startswith(_REPLY_START) else None
        except ValueError:  # The server has crashed in the middle of a reply.
            reply = None
        if reply is None:
            self._keep_other_output(line)
            return
        receiver = self._receivers.pop(reply["id"], None)
        if receiver:
            receiver(reply)

    def _keep_other_output(self, line: bytes) -> None:
        """The first lines of a crash say what has happened."""
        if line.strip() and len(self._other_output) < _MAX_OTHER_LINES:
            self._other_output.append(line.decode(errors="replace").strip())

    def _end(self, how: str) -> None:
        self._why_ended = "\n".join([f"{self._path} stdio {how}", *self._other_output])
        for receiver in self._receivers.copy().values():
            receiver(None)

    def _ended(self) -> errors.HostError:
        return _wire.unavailable(self._why_ended)

    def close(self) -> None:
        """Has the server close its sessions, and waits for it to end."""
        self._server.close()

    def abandon(self) -> None:
        """Leaves the server to the parent, in a forked child."""
        self._server.abandon()
        self._why_ended = "the call was made before this process was forked"


def _working_directory() -> str:
    try:
        return os.getcwd()
    except OSError:  # It has been removed.
        return ""
