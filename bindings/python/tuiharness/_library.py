"""Finds and loads libtuiharness, and turns its replies into results and exceptions."""

from __future__ import annotations

import atexit
import contextlib
import ctypes
import dataclasses
import functools
import json
import os
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from . import errors
from ._generated.table import LIBRARY_NAMES
from ._version import __version__
from .values import Availability

_FILE_NAME = LIBRARY_NAMES.get(sys.platform, "libtuiharness")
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


def _find() -> str:
    configured = os.environ.get("TUIHARNESS_LIBRARY")
    if configured:
        return configured
    package = Path(__file__).resolve().parent
    for folder in (package / "lib", package / "../../../build"):
        if (folder / _FILE_NAME).exists():
            return str((folder / _FILE_NAME).resolve())
    return _FILE_NAME


def _unavailable(message: str) -> errors.HostError:
    suggestion = "Install a wheel for this system, run make in a checkout, or set TUIHARNESS_LIBRARY."
    return errors.HostError(message, "UNAVAILABLE", "host", suggestion=suggestion)


@functools.cache
def load() -> ctypes.CDLL:
    """Loads on first use: a Go runtime must start after pytest's faulthandler and any fork."""
    path = _find()
    try:
        library = ctypes.CDLL(path)
        for name, (result, arguments) in _SIGNATURES.items():
            function = getattr(library, name)
            function.restype = result
            function.argtypes = arguments
    except (OSError, AttributeError) as cause:
        raise _unavailable(f"cannot load {_FILE_NAME}: {cause}") from None
    version = library.tuih_version().decode()
    if version != __version__:
        raise _unavailable(f"{path} is version {version}, but this package needs {__version__}")
    atexit.register(_close_all_at_exit)
    return library


def is_loaded() -> bool:
    return load.cache_info().currsize > 0


def _close_all_at_exit() -> None:
    with contextlib.suppress(errors.HostError):  # A forked child leaves its parent's sessions alone.
        call_directly("close_all", {})


def _to_json(value: object) -> object:
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    if isinstance(value, Mapping):
        return dict(value)
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        return dataclasses.asdict(value)
    if isinstance(value, Iterable) and not isinstance(value, bytes | bytearray):
        return list(value)
    raise TypeError(f"tuiharness cannot take {value!r}")


_encoder = json.JSONEncoder(default=_to_json, allow_nan=False, check_circular=False, separators=(",", ":"))


def encode(params: Mapping[str, Any]) -> bytes:
    return _encoder.encode(params).encode()


def decode(reply: bytes) -> Any:
    __tracebackhide__ = True
    parsed = json.loads(reply.decode())
    if not parsed["ok"]:
        raise errors.from_json(parsed["error"])
    return parsed["result"]


def take(pointer: int) -> bytes:
    """Copies a reply and frees it."""
    try:
        return ctypes.string_at(pointer)
    finally:
        load().tuih_free(pointer)


def call_directly(method: str, params: Mapping[str, Any]) -> Any:
    """For methods that return promptly: Python handles no signal during the call."""
    __tracebackhide__ = True
    return decode(take(load().tuih_call(method.encode(), encode(params))))


def availability() -> Availability:
    """Says whether sessions can run here, so that a suite can skip with a reason."""
    try:
        return Availability(True, call_directly("info", {})["warning"])
    except errors.HostError as error:
        return Availability(False, error.message)
