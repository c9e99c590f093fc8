"""Turns parameters into JSON, and replies into results and exceptions."""

from __future__ import annotations

import dataclasses
import json
import os
from collections.abc import Iterable, Mapping
from typing import Any

from . import errors

Reply = dict[str, Any]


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


def encode(value: object) -> bytes:
    return _encoder.encode(value).encode()


def parse(line: bytes) -> Reply:
    reply: Reply = json.loads(line.decode())
    return reply


def unwrap(reply: Reply) -> Any:
    __tracebackhide__ = True
    if not reply["ok"]:
        raise errors.from_json(reply["error"])
    return reply["result"]


def unavailable(message: str, suggestion: str = "") -> errors.HostError:
    return errors.HostError(message, "UNAVAILABLE", "host", suggestion=suggestion)
