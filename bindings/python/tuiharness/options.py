"""The types of arguments. Durations are in seconds."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal

from ._generated.options import (
    Filter,
    MouseOptions,
    PictureOptions,
    SendOptions,
    SettleOptions,
    SpawnOptions,
    Style,
    TextOptions,
)
from ._generated.values import Region
from ._types import StrPath, Text

__all__ = [
    "Area",
    "Button",
    "Command",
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
