"""Reads the sizes of a process's memory from /proc."""

from pathlib import Path


def read_kilobytes(path: str, field: str) -> int:
    """Reads a line such as "Rss:  1024 kB" from a file of /proc."""
    for line in Path(path).read_text().splitlines():
        name, _, value = line.partition(":")
        if name == field:
            return int(value.removesuffix("kB"))
    raise LookupError(f"{path} has no {field}")
