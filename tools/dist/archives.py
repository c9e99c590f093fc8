"""The binary archives, which are installed prefixes, and the checksums of a folder of packages."""

import hashlib
import shutil
import subprocess
import tarfile
from pathlib import Path

from .targets import ROOT


def cmake(*arguments: str | Path) -> None:
    subprocess.run(["cmake", *arguments], check=True)


def configure(build: Path, *definitions: str) -> None:
    cmake("-S", ROOT, "-B", build, "--log-level=WARNING", "-DCMAKE_INSTALL_LIBDIR=lib", *definitions)


def owned_by_root(member: tarfile.TarInfo) -> tarfile.TarInfo:
    member.uid = member.gid = 0
    member.uname = member.gname = "root"
    return member


def pack(prefix: Path, out: Path) -> None:
    """The archive has the prefix's name, and holds it as its one folder."""
    if "-windows-" in prefix.name:
        shutil.make_archive(str(out / prefix.name), "zip", prefix.parent, prefix.name)
        return
    with tarfile.open(out / f"{prefix.name}.tar.gz", "w:gz", compresslevel=6) as archive:
        archive.add(prefix, prefix.name, filter=owned_by_root)


def sha256(file: Path) -> str:
    return hashlib.sha256(file.read_bytes()).hexdigest()


def write_checksums(out: Path) -> None:
    lines = [f"{sha256(file)}  {file.name}\n" for file in sorted(out.iterdir())]
    (out / "SHA256SUMS").write_text("".join(lines), newline="\n")
