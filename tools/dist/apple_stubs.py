"""Link stubs for the macOS libraries that Go calls and zig does not bring, so that no Apple SDK is needed."""

import re
import subprocess
from collections import defaultdict
from pathlib import Path, PurePosixPath

# For example: //go:cgo_import_dynamic libresolv_res_9_ninit res_9_ninit "/usr/lib/libresolv.9.dylib"
IMPORT = re.compile(r'^//go:cgo_import_dynamic \S+ (\S+) "(/[^"]+)"', re.MULTILINE)
GO_PACKAGES = ["crypto/x509/internal/macos", "internal/syscall/unix"]
STUB = """\
--- !tapi-tbd
tbd-version: 4
targets: [ x86_64-macos, arm64-macos ]
install-name: '{library}'
exports:
  - targets: [ x86_64-macos, arm64-macos ]
    symbols: [ {symbols} ]
...
"""


def imported_symbols() -> dict[str, set[str]]:
    """Returns the symbols that Go's standard library imports, by the path of the library that has them."""
    goroot = subprocess.check_output(["go", "env", "GOROOT"], text=True).strip()
    symbols = defaultdict(set)
    for package in GO_PACKAGES:
        for source in Path(goroot, "src", package).glob("*.go"):
            for symbol, library in IMPORT.findall(source.read_text()):
                symbols[library].add(f"_{symbol}")
    del symbols["/usr/lib/libSystem.B.dylib"]
    return symbols


def stub_path(library: str) -> str:
    """Returns where the linker looks for a library, below a folder of -L or -F."""
    name = PurePosixPath(library).name.partition(".")[0]
    return f"{name}.framework/{name}.tbd" if ".framework/" in library else f"{name}.tbd"


def write(folder: Path) -> None:
    for library, symbols in imported_symbols().items():
        stub = folder / stub_path(library)
        stub.parent.mkdir(parents=True, exist_ok=True)
        stub.write_text(STUB.format(library=library, symbols=", ".join(sorted(symbols))))
