"""Keeps our snapshot files from the other plugins that would take them for their own."""

from __future__ import annotations

import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest

# This is not left to the core, because the files need protection even where the library cannot load.
_HEADER = re.compile(rb"^\W*tuiharness snapshot \d+, \d+x\d+", re.MULTILINE)
_HEADER_BYTES = 512


def is_our_snapshot(path: str | Path) -> bool:
    """Allows for a byte-order mark, for UTF-16, and for the marker of a merge conflict above the header."""
    try:
        with open(path, "rb") as file:
            start = file.read(_HEADER_BYTES)
    except OSError:
        return False
    return _HEADER.search(start.replace(b"\0", b"")) is not None


def hide_from_syrupy(config: pytest.Config) -> None:
    """Filters syrupy's search of `__snapshots__`, where it removes any file that it has not used.

    Its own option for this ignores all of `*.txt`, which would include its own text snapshots.
    """
    storage = sys.modules.get("syrupy.extensions.base")
    if storage is None:
        return
    walk = getattr(storage, "walk_snapshot_dir", None)
    if walk is None:
        message = (
            "this version of syrupy may remove the snapshots of tuiharness. "
            "Pass --snapshot-ignore-file-extensions=txt to prevent that."
        )
        config.issue_config_time_warning(pytest.PytestWarning(message), stacklevel=1)
        return

    def walk_without_ours(*args: Any, **options: Any) -> Iterator[str]:
        return (path for path in walk(*args, **options) if not is_our_snapshot(path))

    patch = pytest.MonkeyPatch()
    patch.setattr(storage, "walk_snapshot_dir", walk_without_ours)
    config.add_cleanup(patch.undo)
