"""Chooses how this process reaches the core: through the library if it can, else through a child process."""

from __future__ import annotations

import atexit
import contextlib
import os
import sys
import threading
from typing import Protocol

from . import _binaries, _wire, errors
from ._library import Library
from ._stdio import Stdio

__tracebackhide__ = True

# Go reserves 0.7 GB as it loads, and glibc 72 MB for each of its threads. Go aborts the host if either fails.
_LIBRARY_ADDRESS_SPACE = 4 << 30
_HANDLES_PER_PROCESS = 10**8


class Transport(Protocol):
    """Carries calls to the core. The parameters are a JSON object."""

    def call(self, method: str, params: bytes) -> _wire.Reply:
        """Waits for the reply. An exception from a signal handler cancels the call."""

    async def call_async(self, method: str, params: bytes) -> _wire.Reply:
        """Cancelling the task cancels the call."""

    def call_directly(self, method: str, params: bytes) -> _wire.Reply:
        """For methods that return promptly: Python may handle no signal during the call."""


class _Connection:
    """The one transport of this process."""

    def __init__(self) -> None:
        self.transport: Transport | None = None
        self._lock = threading.RLock()
        self._has_tried_library = False
        self._can_load_library = True
        self._handles_after = 0

    def get(self) -> Transport:
        """Connects on first use: a Go runtime must start after pytest's faulthandler and any fork."""
        if self.transport:
            return self.transport
        with self._lock:
            if not self.transport:
                self.transport = self._connect()
                atexit.register(self.close_sessions)
            return self.transport

    def _connect(self) -> Transport:
        wanted = os.environ.get("TUIHARNESS_TRANSPORT", "")
        if wanted not in ("", "library", "stdio"):
            raise errors.ValidationError(
                f"TUIHARNESS_TRANSPORT must be library or stdio, not {wanted!r}",
                "VALIDATION_ERROR",
                "validation",
            )
        if wanted == "library":
            return self._load_library()
        if wanted == "stdio" or not self._can_load_library:
            return self._start_server()
        shortage = _address_space_shortage()
        if shortage:
            advice = "Raise ulimit -v: tuiharness stdio needs about 1 GB, nearly all of it only reserved."
            return self._fall_back(shortage, advice)
        try:
            return self._load_library()
        except errors.HostError as error:
            if os.environ.get("TUIHARNESS_LIBRARY"):  # Whoever names a library wants that one.
                raise
            return self._fall_back(error.message, _binaries.INSTALL_ADVICE)

    def _load_library(self) -> Library:
        self._has_tried_library = True
        return Library()

    def _start_server(self) -> Stdio:
        server = Stdio(self._handles_after)
        try:
            server.check_version()
        except BaseException:
            server.close()
            raise
        return server

    def _fall_back(self, reason: str, advice: str) -> Stdio:
        try:
            return self._start_server()
        except errors.HostError as error:
            raise _wire.unavailable(f"{reason}, and {error.message}", advice) from None

    def close_sessions(self) -> None:
        if self.transport:
            with contextlib.suppress(errors.HostError):  # The sessions have ended with their server.
                self.transport.call_directly("close_all", b"{}")

    def stop_server(self) -> None:
        if isinstance(self.transport, Stdio):
            self.transport.close()

    def before_fork(self) -> None:
        self._lock.acquire()  # The child must know all that it inherits.

    def after_fork_in_parent(self) -> None:
        self._lock.release()

    def after_fork_in_child(self) -> None:
        """The library's threads are gone, and the server is the parent's, so the child connects afresh."""
        self._lock = threading.RLock()
        # A library that is loaded here would count its handles from 1, as an ancestor's transport has.
        if self.transport or self._has_tried_library:
            self._can_load_library = False
        if self.transport or self._handles_after:
            # The child still holds its ancestors' handles. Its own differ from those, and from its siblings'.
            self._handles_after += os.getpid() * _HANDLES_PER_PROCESS
        if isinstance(self.transport, Stdio):
            self.transport.abandon()
        self.transport = None


def _address_space_shortage() -> str:
    """Says why a limit such as ulimit -v leaves no room for the library, or returns ""."""
    if sys.platform != "linux":
        return ""
    import resource  # Windows does not have it.

    limit, _ = resource.getrlimit(resource.RLIMIT_AS)
    if limit == resource.RLIM_INFINITY:
        return ""
    used = 0
    with contextlib.suppress(OSError), open("/proc/self/statm") as sizes:
        used = int(sizes.read().split()[0]) * resource.getpagesize()
    if limit - used >= _LIBRARY_ADDRESS_SPACE:
        return ""
    return f"an address space of {limit >> 20} MB is too small for the library"


connection = _Connection()

# Exit handlers run in reverse, so those that a program registers after its imports still find the server.
atexit.register(connection.stop_server)
if sys.platform != "win32":
    os.register_at_fork(
        before=connection.before_fork,
        after_in_parent=connection.after_fork_in_parent,
        after_in_child=connection.after_fork_in_child,
    )
