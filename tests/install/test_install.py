"""Each way to install, outside the checkout. It needs `make dist`, and the git URLs take the last commit."""

import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
DIST = ROOT / "dist"
VERSION = json.loads((ROOT / "package.json").read_text())["version"]
PYTHON = Path(sys.executable).resolve()
NPM_INSTALL = ["npm", "install", "--no-audit", "--no-fund"]

PYTHON_PROGRAM = """
import tuiharness
with tuiharness.spawn(["vim", "--clean", "-n"], timeout=30) as vim:
    vim.type("ihello")
    print(vim.wait_for("hello").screen.lines[0], tuiharness.call("info")["keeper"])
"""
NODE_PROGRAM = """
import { call, spawn } from "tuiharness";
import { isAvailable } from "tuiharness/agentcore";

const vim = await spawn(["vim", "--clean", "-n"], { timeout: 30_000 });
await vim.type("ihello");
const { keeper } = await call<{ keeper: string }>("info");
console.log(isAvailable && (await vim.waitFor("hello")).screen.lines[0], keeper);
await vim.close();
"""

pytestmark = pytest.mark.timeout(900)


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TUIHARNESS_STATE_DIR", str(tmp_path / "state"))
    for name in ("TUIHARNESS_LIBRARY", "TUIHARNESS_KEEPER", "PYTHONPATH"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def without_compilers(tmp_path, monkeypatch):
    programs = tmp_path / "path"
    programs.mkdir()
    for_git = ("git", "git-upload-pack", "basename", "sed", "uname", "tr")
    for name in ("sh", "env", "cat", "mkdir", "dirname", "vim", "node", "npm", *for_git):
        (programs / name).symlink_to(shutil.which(name))
    monkeypatch.setenv("PATH", str(programs))


def run(*command, fails=False, **env):
    done = subprocess.run(command, env=os.environ | env, capture_output=True, text=True)
    assert bool(done.returncode) == fails, done.stdout + done.stderr
    return (done.stdout + done.stderr if fails else done.stdout).strip()


def built(pattern):
    [path] = DIST.glob(pattern)
    return path


def check_command(command):
    try:
        assert run(command, "--version").endswith(VERSION)
        run(command, "create", "--", "vim", "--clean", "-n")
        run(command, "type", "ihello")
        run(command, "wait", "hello", "--timeout=30s")
    finally:
        run(command, "daemon", "stop")


def pip_install(source, fails=False):
    run(PYTHON, "-m", "venv", "venv")
    return run("venv/bin/pip", "install", "--no-cache-dir", source, fails=fails)


def check_python(source):
    pip_install(source)
    [package] = Path.cwd().glob("venv/lib/python*/site-packages/tuiharness")
    assert run("venv/bin/python", "-c", PYTHON_PROGRAM) == f"hello {package}/lib/tuiharness-keeper"
    assert (package / "py.typed").exists()
    assert "creack/pty" in (package / "lib/THIRD-PARTY-NOTICES").read_text()
    check_command("venv/bin/tuiharness")


def check_node(source):
    Path("package.json").write_text("{}")
    run(*NPM_INSTALL, source)
    Path("main.mts").write_text(NODE_PROGRAM)
    node_types = ["--types", "node", "--typeRoots", ROOT / "node_modules/@types"]
    run(
        "node",
        ROOT / "node_modules/typescript/bin/tsc",
        "--strict",
        "--module",
        "nodenext",
        *node_types,
        "main.mts",
    )
    package = Path.cwd() / "node_modules/tuiharness"
    assert run("node", "main.mjs") == f"hello {package}/bindings/node/dist/lib/tuiharness-keeper"
    check_command("node_modules/.bin/tuiharness")
    return json.loads((package / "package.json").read_text())


def check_prefix(prefix):
    run("cmake", "-S", ROOT / "examples/c", "-B", "example", f"-DCMAKE_PREFIX_PATH={prefix}")
    run("cmake", "--build", "example")
    assert run("example/example") == '{"ok":true,"result":"42"}'

    Path("info.cpp").write_text(
        '#include <cstdio>\n#include <tuiharness.h>\nint main() { std::puts(tuih_call("info", nullptr)); }'
    )
    flags = run("pkg-config", "--cflags", "--libs", "tuiharness", PKG_CONFIG_PATH=f"{prefix}/lib/pkgconfig")
    run("c++", "-o", "info", "info.cpp", *flags.split())
    info = json.loads(run("./info", LD_LIBRARY_PATH=f"{prefix}/lib"))["result"]
    assert (info["version"], info["keeper"]) == (VERSION, f"{prefix}/libexec/tuiharness/tuiharness-keeper")

    library = prefix / "lib/libtuiharness.so"
    declared = re.findall(
        r"^\w[\w ]*\**(tuih_\w+)\(", (prefix / "include/tuiharness.h").read_text(), re.MULTILINE
    )
    assert run("nm", "-D", "--defined-only", "--format=just-symbols", library).split() == sorted(declared)
    assert run("ruby", ROOT / "examples/ruby/vim.rb", library) == "hello"
    check_command(prefix / "bin/tuiharness")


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
