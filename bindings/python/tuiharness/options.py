"""The types of arguments. Durations are in seconds."""

from __future__ import annotations

import os
import re
from collections.abc import Mapping, Sequence
from typing import Literal, TypedDict

from .values import Color, Region

StrPath = str | os.PathLike[str]
Command = StrPath | Sequence[StrPath]
Text = str | re.Pattern[str]
Area = Text | Region
Button = Literal["left", "middle", "right"]


class SettleOptions(TypedDict, total=False):
    settle: bool
    """False returns without waiting for the program to react."""
    settle_timeout: float
    """When to stop waiting for that (2 s)."""
    quiet: float
    """Wait for this long without a change on the screen, instead of asking the kernel."""


class SendOptions(SettleOptions, total=False):
    timeout: float
    """How long the program may take to read the input."""


class TextOptions(SendOptions, total=False):
    secret: bool
    """Keep the text out of traces, recordings, snapshots and errors."""


class MouseOptions(SendOptions, total=False):
    modifiers: Sequence[str]


class SpawnOptions(SettleOptions, total=False):
    cwd: StrPath
    env: Mapping[str, StrPath | None]
    """Changes to the environment. None removes a variable."""
    base_env: Mapping[str, str]
    """What the environment starts from: os.environ by default."""
    cols: int
    rows: int
    emulator: Literal["xterm", "vt10x"]
    theme: Literal["dark", "light"]
    scrollback: int
    check: bool
    """Raise LaunchError if the program fails before it has settled."""
    draw_timeout: float
    """How long to wait for a screen that is still blank after settling."""
    timeout: float
    """The default for the terminal's waits (5 s)."""
    record: StrPath
    """Record to this asciicast file from the first byte."""
    record_input: bool
    group: int
    """The group of a test. The tui fixture sets it."""


class Style(TypedDict, total=False):
    """A condition on a style. What is left out may be anything."""

    fg: Color
    bg: Color
    bold: bool
    dim: bool
    italic: bool
    underline: bool
    blink: bool
    reverse: bool
    hidden: bool
    strike: bool
    link: str


class Filter(Style, total=False):
    region: Region


class PictureOptions(TypedDict, total=False):
    format: Literal["text", "ansi", "svg", "png"]
    """By default that of the path's extension, or else text."""
    theme: Literal["dark", "light"]
    region: Region
    scale: int
    font: StrPath
    """A font file for PNG, for the scripts that the bundled one lacks."""
