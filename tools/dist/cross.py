"""`make dist-all`: builds the packages for every platform, on Linux, into an empty dist/."""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.parse import quote, urlsplit

from . import archives, binaries, homebrew, npm
from .targets import ROOT, TARGETS, Target

DIST = ROOT / "dist"


def build_python(kind: str, **variables: str) -> None:
    command = [sys.executable, "-m", "hatchling", "build", "--target", kind, "--directory", str(DIST)]
    subprocess.run(command, cwd=ROOT, env=os.environ | variables, check=True)


def build_archive(target: Target, folder: Path) -> None:
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        prefix = work / target.archive_name
        archives.configure(
            work, f"-DTUIHARNESS_PREBUILT={folder}", f"-DTUIHARNESS_SYSTEM={target.goos.title()}"
        )
        components = [] if target.compiler else ["--component", "command"]
        archives.cmake("--install", work, "--prefix", prefix, *components)
        archives.pack(prefix, DIST)


def build_target(target: Target) -> None:
    print(f"Building for {target.name}", flush=True)
    folder = binaries.build(target)
    build_python("wheel", TUIHARNESS_PREBUILT=str(folder), TUIHARNESS_WHEEL_PLATFORM=target.wheel_platform)
    npm.pack_binaries(target, folder, DIST)
    build_archive(target, folder)


def folder_url(text: str) -> str:
    parts = urlsplit(text)
    if parts.scheme not in ("http", "https") or not parts.netloc or parts.query or parts.fragment:
        raise argparse.ArgumentTypeError(f"{text!r} is not the http or https address of a folder")
    return quote(text.rstrip("/"), safe="/:@%[]+=,")


def target_named(name: str) -> Target:
    for target in TARGETS:
        if target.name == name:
            return target
    names = ", ".join(target.name for target in TARGETS)
    raise argparse.ArgumentTypeError(f"{name!r} is not one of {names}")


def check_programs(targets: list[Target]) -> None:
    compilers = [target.compiler.split()[0] for target in targets if target.compiler]
    path = f"{binaries.ZIG}{os.pathsep}{os.environ['PATH']}"
    missing = [name for name in ("go", "cmake", "npm", *compilers) if not shutil.which(name, path=path)]
    if missing:
        sys.exit(f"Building these packages needs what is not on PATH: {', '.join(missing)}")


def main() -> None:
    parser = argparse.ArgumentParser(prog="make dist-all", description=__doc__)
    parser.add_argument("--url", type=folder_url, help="where the files of dist/ will be served")
    parser.add_argument("targets", type=target_named, nargs="*", help="the default is all of them")
    arguments = parser.parse_args()
    targets = arguments.targets or TARGETS
    check_programs(targets)

    shutil.rmtree(DIST, ignore_errors=True)
    DIST.mkdir()
    for target in targets:
        build_target(target)
    build_python("sdist")
    npm.pack_main(targets, arguments.url, DIST)
    homebrew.write_formula(targets, arguments.url or DIST.as_uri(), DIST)
    shutil.copy(ROOT / "tools/dist/install.sh", DIST)
    archives.write_checksums(DIST)


if __name__ == "__main__":
    try:
        main()
    except subprocess.CalledProcessError as failure:
        sys.exit(failure.returncode)  # the program has said why
