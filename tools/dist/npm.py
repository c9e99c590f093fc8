"""The npm packages: one with the JavaScript, and one with the binaries of each platform.

The first has the others as optional dependencies, so npm installs the one whose os, cpu and libc fit. It names
them by file or address. A name and a version would be looked up in a registry, where anybody could claim them.
"""

import json
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from .targets import OLDEST_GLIBC, ROOT, VERSION, Target

JAVASCRIPT = "bindings/node/dist"


def package_name(target: Target) -> str:
    """bindings/node/src/packaged.ts looks for these names."""
    name = f"tuiharness-{target.npm_os}-{target.npm_cpu}"
    return f"{name}-musl" if target.libc == "musl" else name


def file_name(target: Target) -> str:
    """It does not end in .tgz, so that `npm install dist/*.tgz` names only the main package."""
    return f"{target.archive_name}.npm.tar.gz"


def pack(folder: Path, manifest: dict[str, Any], tarball: Path) -> None:
    (folder / "package.json").write_text(json.dumps(manifest, indent=2) + "\n")
    packed = subprocess.check_output(["npm", "pack", "--silent"], cwd=folder, text=True)
    shutil.move(folder / packed.strip(), tarball)


def pack_binaries(target: Target, binaries: Path, out: Path) -> None:
    manifest: dict[str, Any] = {
        "name": package_name(target),
        "version": VERSION,
        "description": f"The binaries of tuiharness for {target.name}",
        "os": [target.npm_os],
        "cpu": [target.npm_cpu],
        # Yarn would otherwise keep the package in a zip file, from which no program can start.
        "preferUnplugged": True,
    }
    if target.libc:
        manifest["libc"] = [target.libc]
    if target.libc == "glibc":
        manifest["glibc"] = f">={OLDEST_GLIBC}"
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(binaries, folder, ignore=shutil.ignore_patterns("*.lib"), dirs_exist_ok=True)
        pack(Path(folder), manifest, out / file_name(target))


def pack_main(targets: list[Target], url: str | None, out: Path) -> None:
    manifest = json.loads((ROOT / "package.json").read_text())
    del manifest["scripts"]
    del manifest["devDependencies"]
    manifest["bin"] = {"tuiharness": f"{JAVASCRIPT}/launcher.js"}
    # npm resolves a relative file against the folder of the tarball that names it.
    place = f"{url}/" if url else "file:"
    manifest["optionalDependencies"] = {package_name(target): place + file_name(target) for target in targets}
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(ROOT / JAVASCRIPT, Path(folder, JAVASCRIPT), ignore=shutil.ignore_patterns("lib"))
        shutil.copy(ROOT / "README.md", folder)
        pack(Path(folder), manifest, out / f"tuiharness-{VERSION}.tgz")
