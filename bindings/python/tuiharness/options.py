"""The types of arguments. Durations are in seconds."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal

from ._generated.options import (
    AnimateOptions,
    AuditOptions,
    CheckOptions,
    ExploreOptions,
    Filter,
    MouseOptions,
    PictureOptions,
    SendOptions,
    SettleOptions,
    SpawnOptions,
    Style,
    TextOptions,
)
from ._generated.values import Position, Region
from ._types import StrPath, Text

__all__ = [
    "AnimateOptions",
    "Area",
    "AuditOptions",
    "Button",
    "Cell",
    "CheckOptions",
    "Command",
    "CursorShape",
    "ExploreOptions",
    "Filter",
    "MouseOptions",
    "PictureOptions",
    "SendOptions",
    "SettleOptions",
    "SpawnOptions",
    "StrPath",
    "Style",
    "Text",
    "TextOptions",
]

Command = StrPath | Sequence[StrPath]
"""A program alone, or in a list with its arguments."""
Area = Text | Region
Button = Literal["left", "middle", "right"]
Cell = Position | tuple[int, int]
"""A Position, such as a Match or a Cursor, or a row and a column."""
CursorShape = Literal["block", "underline", "bar"]
