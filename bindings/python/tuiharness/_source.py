"""Finds the lines of a test's own code, as PATH:LINE, for its trace."""

from __future__ import annotations

import functools
import os
import sys
import traceback
from types import FrameType, TracebackType

_PACKAGE = os.path.dirname(__file__) + os.sep
_STANDARD_LIBRARY = os.path.dirname(os.__file__) + os.sep
_INSTALLED = ("site-packages", "dist-packages")
_RUNNERS = {"_pytest", "pluggy", "pytest_asyncio", "anyio"}


@functools.cache
def _prefix(file: str) -> str | None:
    """Returns "PATH:" for the user's code, None for this package's, and "" for that of Python or pytest."""
    if file.startswith(_PACKAGE):
        return None
    folders = file.split(os.sep)
    is_standard = file.startswith(_STANDARD_LIBRARY) and not any(name in folders for name in _INSTALLED)
    if is_standard or file.startswith("<") or not _RUNNERS.isdisjoint(folders):
        return ""
    return os.path.abspath(file).encode(errors="replace").decode() + ":"


def of_caller() -> str | None:
    """Returns the line that has called this package. A call that runs as a task of its own has none."""
    frame: FrameType | None = sys._getframe(2)  # The frames below this one are always our own.
    while frame:
        prefix = _prefix(frame.f_code.co_filename)
        if prefix is not None:
            return f"{prefix}{frame.f_lineno}" if prefix else None
        frame = frame.f_back
    return None


def of_traceback(first: TracebackType | None) -> list[str]:
    """Returns the lines through which an exception has passed, with the innermost first."""
    lines = []
    for frame, number in traceback.walk_tb(first):
        prefix = _prefix(frame.f_code.co_filename)
        if prefix:
            lines.append(f"{prefix}{number}")
    return lines[::-1]
