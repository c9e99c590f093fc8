"""Turns Python arguments into the parameters of the method table."""

from __future__ import annotations

import os
import re
from collections.abc import Mapping, Sequence
from typing import Any

from ._generated.table import DURATIONS
from .agent_options import Script
from .errors import Error
from .options import Area, Cell, Command, StrPath, Text
from .values import Position, Region

_FLAG_LETTERS = {re.IGNORECASE: "i", re.DOTALL: "s", re.VERBOSE: "x"}
_ARGUMENT_NAMES = {parameter: argument for argument, parameter in DURATIONS.items()} | {
    "stable": "quiet",
    "wait_regex": "wait_for",
    "wait_text": "wait_for",
}
"""The argument for each parameter that has another name in Python."""


def from_arguments(arguments: Mapping[str, Any]) -> dict[str, Any]:
    """Drops the arguments that are None, and converts durations. The core refuses an unknown one."""
    params = {}
    for name, value in arguments.items():
        if value is None:
            continue
        if name in DURATIONS:
            params[DURATIONS[name]] = milliseconds(value)
        else:
            params[name] = value
    return params


def milliseconds(seconds: object) -> object:
    """Leaves what is not a number for the core to refuse."""
    return seconds * 1000 if isinstance(seconds, int | float) else seconds


def respelled(error: Error) -> Error:
    """Returns an error that names each parameter by its argument, and asks for a duration in seconds."""
    parameters = error.context["parameters"]

    def spell(word: re.Match[str]) -> str:
        return _ARGUMENT_NAMES.get(word[0], word[0]) if word[0] in parameters else word[0]

    message = re.sub(r"\w+", spell, error.message).replace("a number of milliseconds", "a number of seconds")
    suggestion = re.sub(r"\w+", spell, error.suggestion)
    return type(error)(message, error.code, error.category, error.retryable, suggestion, error.context)


def argv(command: Command) -> list[StrPath]:
    return [command] if isinstance(command, str | os.PathLike) else list(command)


def program(command: Command) -> dict[str, Any]:
    """Returns the parameters of a method that starts a program. The core refuses an empty command."""
    name, *args = argv(command) or [""]
    return {"command": name, "args": args}


def regex_source(pattern: re.Pattern[str]) -> str:
    """Spells out a compiled pattern's flags. Python's classes are Unicode by default, and the core's not."""
    letters = "".join(letter for flag, letter in _FLAG_LETTERS.items() if pattern.flags & flag)
    flags = f"(?{letters})" if letters else ""
    unicode = "" if pattern.flags & re.ASCII else "(?u)"
    return unicode + flags + pattern.pattern


def text_or_regex(text: Text | None, text_field: str, regex_field: str) -> dict[str, Any]:
    if isinstance(text, re.Pattern):
        return {regex_field: regex_source(text)}
    return {text_field: text}


def cell(first: Cell | int | None, col: int | None = None) -> dict[str, Any]:
    """Takes a row and a column, or both in one value. The core refuses what is not a number."""
    if not isinstance(first, Position | tuple | list):
        return {"row": first, "col": col}
    if col is not None:
        raise TypeError("give a position or a row and a col, not both")
    if isinstance(first, Position):
        return {"row": first.row, "col": first.col}
    match first:
        case (row, col):
            return {"row": row, "col": col}
        case _:
            raise TypeError(f"a position is (row, col), not {first!r}")


def areas(given: Area | Sequence[Area]) -> list[object]:
    listed = [given] if isinstance(given, str | re.Pattern | Region) else given
    return [_area(area) for area in listed]


def _area(area: Area) -> object:
    if isinstance(area, str):
        return {"text": area}
    if isinstance(area, re.Pattern):
        return regex_source(area)
    return area


def rules(script: Script | None) -> object:
    """Converts a mapping. A path and a list of rules already have the form that the core takes."""
    if not isinstance(script, Mapping):
        return script
    return [
        {**text_or_regex(prompt, "prompt", "prompt_regex"), "replies": _replies(replies)}
        for prompt, replies in script.items()
    ]


def _replies(given: Any) -> list[object]:
    listed = [given] if isinstance(given, str | Mapping) else given
    return [_reply(reply) if isinstance(reply, Mapping) else reply for reply in listed]


def _reply(reply: Mapping[str, Any]) -> dict[str, Any]:
    params = from_arguments(reply)
    if isinstance(params.get("capture"), Mapping):
        params["capture"] = {
            name: regex_source(pattern) if isinstance(pattern, re.Pattern) else pattern
            for name, pattern in params["capture"].items()
        }
    return params
