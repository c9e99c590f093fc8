"""The platforms that get packages, and what each tool calls them."""

import json
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
VERSION: str = json.loads((ROOT / "package.json").read_text())["version"]
OLDEST_GLIBC = "2.17"
OLDEST_MACOS = "12.0"


@dataclass(frozen=True)
class Target:
    name: str
    """The end of the archive's name. The system and the machine are spelled as uname spells them."""
    goos: str
    goarch: str
    compiler: str | None
    """None where there is no library: musl cannot load one that holds a Go runtime (golang/go#54805)."""
    wheel_platform: str
    libc: str | None = None

    @property
    def archive_name(self) -> str:
        return f"tuiharness-{VERSION}-{self.name}"

    @property
    def npm_os(self) -> str:
        return "win32" if self.goos == "windows" else self.goos

    @property
    def npm_cpu(self) -> str:
        return "x64" if self.goarch == "amd64" else self.goarch


TARGETS = [
    Target(
        name="linux-x86_64",
        goos="linux",
        goarch="amd64",
        compiler=f"zig cc -target x86_64-linux-gnu.{OLDEST_GLIBC}",
        wheel_platform="manylinux_2_17_x86_64",
        libc="glibc",
    ),
    Target(
        name="linux-aarch64",
        goos="linux",
        goarch="arm64",
        compiler=f"zig cc -target aarch64-linux-gnu.{OLDEST_GLIBC}",
        wheel_platform="manylinux_2_17_aarch64",
        libc="glibc",
    ),
    Target(
        name="linux-x86_64-musl",
        goos="linux",
        goarch="amd64",
        compiler=None,
        wheel_platform="musllinux_1_1_x86_64",
        libc="musl",
    ),
    Target(
        name="linux-aarch64-musl",
        goos="linux",
        goarch="arm64",
        compiler=None,
        wheel_platform="musllinux_1_1_aarch64",
        libc="musl",
    ),
    Target(
        name="darwin-arm64",
        goos="darwin",
        goarch="arm64",
        compiler=f"zig cc -target aarch64-macos.{OLDEST_MACOS}",
        wheel_platform="macosx_12_0_arm64",
    ),
    Target(
        name="darwin-x86_64",
        goos="darwin",
        goarch="amd64",
        compiler=f"zig cc -target x86_64-macos.{OLDEST_MACOS}",
        wheel_platform="macosx_12_0_x86_64",
    ),
    Target(
        name="windows-x86_64",
        goos="windows",
        goarch="amd64",
        compiler="x86_64-w64-mingw32-gcc",
        wheel_platform="win_amd64",
    ),
]
