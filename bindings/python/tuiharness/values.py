"""What the core returns. Rows and columns count from 0, and rows of history are negative.

Most classes are generated from the method table. Those written here have a shape of their own in Python.
"""

from __future__ import annotations

import base64
from dataclasses import dataclass, field
from typing import Any

from ._generated.values import *  # noqa: F403 - A new method's result needs no line here.
from ._generated.values import MatchFields
from ._generated.values import Screen as Screen
from ._types import Color as Color


@dataclass(frozen=True)
class Match(MatchFields):
    """Where a text or pattern was found, and the screen that it was found on."""

    screen: Screen

    @classmethod
    def from_json(cls, json: dict[str, Any], screen: Screen) -> Match:  # type: ignore[override]
        return cls(**vars(MatchFields.from_json(json)), screen=screen)


@dataclass(frozen=True)
class Screenshot:
    """A drawn screen. `missing` lists the characters of a PNG that no font has."""

    format: str
    data: bytes = field(repr=False)
    missing: list[str]

    @property
    def text(self) -> str:
        """The data of any format but PNG."""
        return self.data.decode()

    @classmethod
    def from_json(cls, json: dict[str, Any]) -> Screenshot:
        data = base64.b64decode(json["base64"]) if json["format"] == "png" else json["text"].encode()
        return cls(json["format"], data, json.get("missing", []))


@dataclass(frozen=True)
class Replay:
    """One moment of a recording. Times are in seconds, and each marker is a label with its time."""

    screen: Screen
    duration: float
    markers: list[tuple[str, float]]
    cut_short: bool
    screenshot: Screenshot | None

    @classmethod
    def from_json(cls, json: dict[str, Any]) -> Replay:
        return cls(
            screen=Screen.from_json(json["screen"]),
            duration=json["duration_ms"] / 1000,
            markers=[(marker["label"], marker["at_ms"] / 1000) for marker in json["markers"]],
            cut_short=json["cut_short"],
            screenshot=Screenshot.from_json(json["screenshot"]) if "screenshot" in json else None,
        )


@dataclass(frozen=True)
class Availability:
    """Whether the library works here. `reason` says why not, or what is missing even so."""

    available: bool
    reason: str

    def __bool__(self) -> bool:
        return self.available
