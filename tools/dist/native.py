"""`make dist`: builds the packages for this machine, with its own C compiler, into an empty dist/."""

import platform
import shutil
import subprocess
import sys

from . import archives
from .targets import ROOT, VERSION

DIST = ROOT / "dist"
WORK = ROOT / "build/archive"


def build_archive() -> None:
    machine = platform.machine().lower().replace("amd64", "x86_64")
    prefix = WORK / f"tuiharness-{VERSION}-{platform.system().lower()}-{machine}"
    archives.configure(WORK, "-DTUIHARNESS_GO_LDFLAGS=-s -w")
    archives.cmake("--build", WORK, "--config", "Release")
    archives.cmake("--install", WORK, "--prefix", prefix)
    archives.pack(prefix, DIST)


def main() -> None:
    for folder in (DIST, WORK):
        shutil.rmtree(folder, ignore_errors=True)
    # The wheel is built from the sdist, which shows that the sdist is whole.
    subprocess.run([sys.executable, "-m", "build", "--no-isolation", "--outdir", DIST], cwd=ROOT, check=True)
    # On Windows the program is npm.cmd, which only a search finds.
    npm = shutil.which("npm") or "npm"
    subprocess.run([npm, "pack", "--silent", "--pack-destination", DIST], cwd=ROOT, check=True)
    build_archive()
    archives.write_checksums(DIST)


if __name__ == "__main__":
    main()
