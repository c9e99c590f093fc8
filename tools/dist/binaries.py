"""Compiles for another platform, with the Makefile's own rules."""

import os
import shutil
import subprocess
from pathlib import Path

import ziglang

from . import apple_stubs
from .targets import ROOT, Target

WORK = ROOT / "build/cross"
ZIG = Path(ziglang.__file__).parent
NOTICES = "THIRD-PARTY-NOTICES"


def environment(target: Target) -> dict[str, str]:
    """Returns the variables with which make, go and the C compiler build for a target."""
    return os.environ | {
        "GOOS": target.goos,
        "GOARCH": target.goarch,
        "CC": target.compiler or "",
        "CGO_ENABLED": "1" if target.compiler else "0",
        "PATH": f"{ZIG}{os.pathsep}{os.environ['PATH']}",
        "ZIG_GLOBAL_CACHE_DIR": str(WORK / "zig-cache"),
        "ZIG_LOCAL_CACHE_DIR": str(WORK / "zig-cache"),
    }


def build(target: Target) -> Path:
    """Returns a folder with the target's binaries and their licences, and nothing else."""
    folder = WORK / target.name
    shutil.rmtree(folder, ignore_errors=True)
    # make cannot take a folder with a space in its name, so it gets a relative one.
    relative = folder.relative_to(ROOT)
    goal = "all" if target.compiler else f"{relative}/tuiharness"
    command = ["make", "--silent", goal, f"{relative}/{NOTICES}", f"BUILD={relative}", "GO_LDFLAGS=-s -w"]
    if target.goos == "darwin":
        stubs = WORK / "apple-stubs"
        apple_stubs.write(stubs)
        command.append(rf"LINK_FLAGS=\"-L{stubs}\" \"-F{stubs}\"")
    subprocess.run(command, cwd=ROOT, env=environment(target), check=True)
    if target.compiler:
        add_runtime_licence(target, folder / NOTICES)
    return folder


def add_runtime_licence(target: Target, notices: Path) -> None:
    """A C compiler links start-up code of its own into the library."""
    if target.goos == "windows":
        name, licence = "mingw-w64", ZIG / "lib/libc/mingw/COPYING"
    else:
        name, licence = "Zig", ZIG / "LICENSE"
    with notices.open("a") as file:
        file.write(f"==== {name}: {licence.name}\n\n{licence.read_text()}\n")
