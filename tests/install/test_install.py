"""Each way to install, outside the checkout. It needs `make dist`, and the git URLs take the last commit."""

import hashlib
import json
import re
import shutil
import tarfile
from pathlib import Path

import pytest
from installing import (
    DIST,
    NPM_INSTALL,
    ROOT,
    VERSION,
    built,
    check_command,
    check_node,
    check_prefix,
    check_python,
    pip_install,
    run,
)

pytestmark = pytest.mark.timeout(900)


@pytest.mark.usefixtures("without_compilers")
def test_the_wheel():
    check_python(built("*.whl"))


@pytest.mark.usefixtures("without_compilers")
def test_the_npm_tarball():
    manifest = check_node(built("*.tgz"))
    major, minor = re.search(r"py3-none-manylinux_(\d+)_(\d+)_", built("*.whl").name).groups()
    assert (manifest["os"], manifest["libc"], manifest["glibc"]) == (
        ["linux"],
        ["glibc"],
        f">={major}.{minor}",
    )
    assert manifest["cpu"] == [run("node", "-p", "process.arch")]
    assert "cpu" not in json.loads((ROOT / "package.json").read_text())


def test_the_sdist():
    check_python(built(f"tuiharness-{VERSION}.tar.gz"))


def test_pip_from_git():
    check_python(f"git+file://{ROOT}")


def test_npm_from_git():
    check_node(f"git+file://{ROOT}")


@pytest.mark.usefixtures("without_compilers")
def test_a_source_install_says_what_is_missing():
    missing = "needs what is not on PATH: Go 1.26 or later (https://go.dev/dl), GNU make, a C compiler"
    assert missing in pip_install(built(f"tuiharness-{VERSION}.tar.gz"), fails=True)
    Path("package.json").write_text("{}")
    assert missing in run(*NPM_INSTALL, f"git+file://{ROOT}", fails=True)


def test_cmake_install(tmp_path):
    run("cmake", "-S", ROOT, "-B", "build", "-DCMAKE_INSTALL_LIBDIR=lib")
    run("cmake", "--build", "build")
    run("cmake", "--install", "build", "--prefix", "prefix")
    check_prefix(tmp_path / "prefix")


def test_the_binary_archive_and_the_checksums(tmp_path):
    with tarfile.open(built("*-linux-*.tar.gz")) as archive:
        archive.extractall("unpacked")
    [prefix] = (tmp_path / "unpacked").iterdir()
    check_prefix(prefix)
    files = [path for path in sorted(DIST.iterdir()) if path.name != "SHA256SUMS"]
    sums = [f"{hashlib.sha256(path.read_bytes()).hexdigest()}  {path.name}" for path in files]
    assert (len(sums), sorted((DIST / "SHA256SUMS").read_text().splitlines())) == (4, sorted(sums))


def test_go_needs_no_cgo_and_no_second_file(tmp_path):
    run("go", "-C", ROOT, "install", "./cmd/tuiharness", GOBIN=str(tmp_path / "bin"), CGO_ENABLED="0")
    check_command("bin/tuiharness")

    shutil.copy(ROOT / "examples/go/main.go", ".")
    run("go", "mod", "init", "example")
    run("go", "work", "init", ".", ROOT)
    run("go", "build", "-o", "program", CGO_ENABLED="0")
    assert run("./program") == "hello"
