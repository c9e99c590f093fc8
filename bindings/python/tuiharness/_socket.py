"""Reads the library's replies. Python waits on a socket, so Ctrl-C and test timeouts interrupt at once."""

from __future__ import annotations

import asyncio
import socket
from collections.abc import Mapping
from typing import Any

__tracebackhide__ = True

_READ_BYTES = 1 << 16


class ReplySocket:
    """Our end of a channel, made from the result of tuih_channel_open."""

    def __init__(self, opened: Mapping[str, Any]) -> None:
        self._socket = socket.socket(fileno=opened["fd"])
        self._socket.settimeout(None)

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

    def close(self) -> None:
        self._socket.shutdown(socket.SHUT_RDWR)  # A forked child may hold the descriptor too.
        self._socket.close()
