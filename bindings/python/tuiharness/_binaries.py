"""Finds the library and the executable."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator
from pathlib import Path

from ._generated.table import LIBRARY_NAMES

INSTALL_ADVICE = "Install a wheel for this system, run make in a checkout, or set TUIHARNESS_LIBRARY."

_LIBRARY_NAME = LIBRARY_NAMES.get(sys.platform, "libtuiharness")
_EXECUTABLE_NAME = "tuiharness.exe" if sys.platform == "win32" else "tuiharness"
_PACKAGE = Path(__file__).resolve().parent
_FOLDERS = (_PACKAGE / "lib", _PACKAGE / "../../../build")


def find_library() -> str:
    """Returns a path, or else a bare name for the system to look up."""
    configured = os.environ.get("TUIHARNESS_LIBRARY")
    if configured:
        return configured
    for folder in _FOLDERS:
        if (folder / _LIBRARY_NAME).exists():
            return str((folder / _LIBRARY_NAME).resolve())
    return _LIBRARY_NAME


def find_executable() -> str:
    """Returns a path, or else a bare name to look up in PATH."""
    configured = os.environ.get("TUIHARNESS_EXECUTABLE")
    if configured:
        return configured
    for folder in _executable_folders():
        if (folder / _EXECUTABLE_NAME).is_file():
            return str((folder / _EXECUTABLE_NAME).resolve())
    return _EXECUTABLE_NAME


def _executable_folders() -> Iterator[Path]:
    yield from _FOLDERS
    yield _PACKAGE.parent / "bin"  # This is where pip install --target puts scripts.

    import importlib.metadata  # It is slow to import, and most processes never need it.

    # The installer has recorded where it put the wheel's script, which need not be in PATH.
    for installed in importlib.metadata.distributions(name="tuiharness", path=[str(_PACKAGE.parent)]):
        for file in installed.files or []:
            if file.name == _EXECUTABLE_NAME:
                yield Path(file.locate()).parent
