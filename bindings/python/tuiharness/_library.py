"""The transport that runs the core inside this process, as libtuiharness."""

from __future__ import annotations

import ctypes
import sys
from typing import Any

from . import _binaries, _wire
from ._version import __version__

if sys.platform == "win32":
    from ._pipe import ReplyPipe as Replies
else:
    from ._socket import ReplySocket as Replies

__tracebackhide__ = True

_MAX_IDLE_CHANNELS = 8
_REPLY = ctypes.c_void_p
_TEXT = ctypes.c_char_p
_HANDLE = ctypes.c_int64
_SIGNATURES: dict[str, tuple[Any, list[Any]]] = {
    "tuih_version": (_TEXT, []),
    "tuih_call": (_REPLY, [_TEXT, _TEXT]),
    "tuih_free": (None, [_REPLY]),
    "tuih_channel_open": (_REPLY, [_TEXT]),
    "tuih_start": (_REPLY, [_HANDLE, _HANDLE, _TEXT, _TEXT]),
}


def _load(path: str) -> ctypes.CDLL:
    try:
        native = ctypes.CDLL(path)
        for name, (result, arguments) in _SIGNATURES.items():
            function = getattr(native, name)
            function.restype = result
            function.argtypes = arguments
    except (OSError, AttributeError) as cause:
        raise _wire.unavailable(f"cannot load {path}: {cause}", _binaries.INSTALL_ADVICE) from None
    version = native.tuih_version().decode()
    if version != __version__:
        message = f"{path} is version {version}, but this package needs {__version__}"
        raise _wire.unavailable(message, _binaries.INSTALL_ADVICE)
    return native


class Library:
    """The loaded library. A call that may wait gets a channel to itself, and its reply comes on a socket."""

    def __init__(self) -> None:
        self._native = _load(_binaries.find_library())
        self._idle: list[_Channel] = []

    def call_directly(self, method: str, params: bytes) -> _wire.Reply:
        return self._take(self._native.tuih_call(method.encode(), params))

    def call(self, method: str, params: bytes) -> _wire.Reply:
        with self._take_channel() as channel:
            return self._start(channel, method, params) or _wire.parse(channel.replies.receive())

    async def call_async(self, method: str, params: bytes) -> _wire.Reply:
        with self._take_channel() as channel:
            return self._start(channel, method, params) or _wire.parse(await channel.replies.receive_async())

    def _start(self, channel: _Channel, method: str, params: bytes) -> _wire.Reply | None:
        """Returns the reply if there is one already."""
        early = self._native.tuih_start(channel.handle, 0, method.encode(), params)
        return self._take(early) if early else None

    def _take_channel(self) -> _Channel:
        try:
            return self._idle.pop()
        except IndexError:
            opened = _wire.unwrap(self._take(self._native.tuih_channel_open(None)))
            return _Channel(opened["channel"], Replies(opened), self._idle)

    def _take(self, pointer: int) -> _wire.Reply:
        """Reads a reply and frees it."""
        try:
            return _wire.parse(ctypes.string_at(pointer))
        finally:
            self._native.tuih_free(pointer)


class _Channel:
    """Carries one call at a time, so that threads and tasks never read each other's replies.
    Leaving its `with` block by an exception closes it, which cancels the call."""

    def __init__(self, handle: int, replies: Replies, idle: list[_Channel]) -> None:
        self.handle = handle
        self.replies = replies
        self._idle = idle

    def __enter__(self) -> _Channel:
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        if failure or len(self._idle) >= _MAX_IDLE_CHANNELS:
            self.replies.close()
        else:
            self._idle.append(self)
