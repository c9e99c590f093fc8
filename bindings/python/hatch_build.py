"""Puts the library, the keeper and the command into the wheel, and tags it for the systems that they run on.

They are built from source, unless TUIHARNESS_PREBUILT names a folder that holds them.
TUIHARNESS_WHEEL_PLATFORM is then the tag. `make dist-all` sets both.
"""

import os
import platform
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


def native_platform(glibc: str) -> str:
    name = sysconfig.get_platform()
    if glibc:
        name = name.replace("linux", f"manylinux-{glibc}")
    if sys.platform == "darwin":
        # Python's own platform may say universal2, and an older macOS than Go runs on. The Makefile has the
        # same default. Since macOS 11, pip accepts only a minor version of 0.
        major = os.environ.get("MACOSX_DEPLOYMENT_TARGET", "12").partition(".")[0]
        name = f"macosx-{max(int(major), 12)}.0-{platform.machine()}"
    return name.replace("-", "_").replace(".", "_")


class BundleHook(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":  # An editable install loads the checkout's build/.
            return
        if "TUIHARNESS_PREBUILT" in os.environ:
            folder = os.environ["TUIHARNESS_PREBUILT"]
            wheel_platform = os.environ["TUIHARNESS_WHEEL_PLATFORM"]
        else:
            self.bundle = tempfile.TemporaryDirectory()
            folder = self.bundle.name
            glibc = self.compile_into(folder)
            wheel_platform = native_platform(glibc)
        build_data["tag"] = f"py3-none-{wheel_platform}"
        build_data["pure_python"] = False
        for file in Path(folder).iterdir():
            if file.name in ("tuiharness", "tuiharness.exe"):
                build_data["shared_scripts"][str(file)] = file.name
            elif file.suffix != ".lib":  # Only a linker reads an import library.
                build_data["force_include"][str(file)] = f"tuiharness/lib/{file.name}"

    def compile_into(self, folder: str) -> str:
        """Returns the oldest glibc that the library runs on, or "" if it needs none."""
        script = Path(self.root, "capi/install/bundle.sh").as_posix()
        built = subprocess.run(["sh", script, folder], stdout=subprocess.PIPE, text=True)
        if built.returncode:
            raise SystemExit(built.returncode)
        return built.stdout.strip()
