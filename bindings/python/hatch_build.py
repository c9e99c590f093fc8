"""Puts the library, the keeper and the command into the wheel, and tags it for the glibc that they need."""

import subprocess
import sysconfig
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class BundleHook(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":  # that loads the checkout's build/
            return
        self.bundle = tempfile.TemporaryDirectory()
        script = Path(self.root, "capi/install/bundle.sh")
        built = subprocess.run(["sh", script, self.bundle.name], stdout=subprocess.PIPE, text=True)
        if built.returncode:
            raise SystemExit(built.returncode)
        platform, glibc = sysconfig.get_platform(), built.stdout.strip()
        if glibc:
            platform = platform.replace("linux", f"manylinux-{glibc}")
        build_data["tag"] = "py3-none-" + platform.replace("-", "_").replace(".", "_")
        build_data["pure_python"] = False
        for file in Path(self.bundle.name).iterdir():
            if file.name == "tuiharness":
                build_data["shared_scripts"][str(file)] = file.name
            else:
                build_data["force_include"][str(file)] = f"tuiharness/lib/{file.name}"
