"""Calls that may wait. Python waits on a socket, so Ctrl-C and test timeouts interrupt at once."""

from __future__ import annotations

import asyncio
import os
import socket
from collections.abc import Mapping
from typing import Any

from . import _library
from ._generated.table import METHODS_WITH_ENVIRONMENT

__tracebackhide__ = True

_READ_BYTES = 1 << 16
_MAX_IDLE_CHANNELS = 8


class _Channel:
    """Carries one call at a time, so that threads and tasks never read each other's replies.
    Leaving its `with` block by an exception closes it, which cancels the call."""

    def __init__(self) -> None:
        opened = _library.decode(_library.take(_library.load().tuih_channel_open(None)))
        self._handle: int = opened["channel"]
        self._socket = socket.socket(fileno=opened["fd"])
        self._socket.settimeout(None)

    def start(self, method: str, params: bytes) -> bytes:
        """Returns the reply if there is one already."""
        early = _library.load().tuih_start(self._handle, 0, method.encode(), params)
        return _library.take(early) if early else b""

    def receive(self) -> bytes:
        pieces = [self._receive_piece()]
        while not pieces[-1].endswith(b"\n"):
            pieces.append(self._receive_piece())
        return b"".join(pieces)

    async def receive_async(self) -> bytes:
        loop = asyncio.get_running_loop()
        readable = asyncio.Event()
        loop.add_reader(self._socket, readable.set)
        try:
            await readable.wait()
        finally:
            loop.remove_reader(self._socket)
        return self.receive()  # The core writes a whole reply at once, so this hardly blocks.

    def _receive_piece(self) -> bytes:
        piece = self._socket.recv(_READ_BYTES)
        if not piece:
            raise ConnectionError("tuiharness closed the channel without a reply")
        return piece

    def __enter__(self) -> _Channel:
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        if failure or len(_idle) >= _MAX_IDLE_CHANNELS:
            self._socket.shutdown(socket.SHUT_RDWR)  # A forked child may hold the descriptor too.
            self._socket.close()
        else:
            _idle.append(self)


_idle: list[_Channel] = []


def _take_channel() -> _Channel:
    try:
        return _idle.pop()
    except IndexError:
        return _Channel()


def _encode(method: str, params: Mapping[str, Any]) -> bytes:
    # Without base_env the core would read C's environment, which another thread may be changing.
    if method in METHODS_WITH_ENVIRONMENT and params.get("base_env") is None:
        params = {**params, "base_env": _copy_environment()}
    return _library.encode(params)


def _copy_environment() -> dict[str, str]:
    """Unlike dict(os.environ), this does not fail if another thread removes a variable meanwhile."""
    variables = {name: os.environ.get(name) for name in os.environ}
    return {name: value for name, value in variables.items() if value is not None}


def call(method: str, params: Mapping[str, Any] | None = None) -> Any:
    """Runs any method of the table, with its parameters and result as in docs/reference/methods.md."""
    if method == "read":  # It never waits, so it needs no channel.
        return _library.call_directly(method, params or {})
    encoded = _encode(method, params or {})
    with _take_channel() as channel:
        reply = channel.start(method, encoded) or channel.receive()
    return _library.decode(reply)


async def call_async(method: str, params: Mapping[str, Any] | None = None) -> Any:
    """Runs any method of the table. Cancelling the task cancels the call."""
    encoded = _encode(method, params or {})
    with _take_channel() as channel:
        reply = channel.start(method, encoded) or await channel.receive_async()
    return _library.decode(reply)
