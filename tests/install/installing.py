"""Installs a package into the current directory, and uses it."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
DIST = ROOT / "dist"
VERSION = json.loads((ROOT / "package.json").read_text())["version"]
PYTHON = Path(sys.executable).resolve()
NPM_INSTALL = ["npm", "install", "--no-audit", "--no-fund"]
HEADER = (ROOT / "include/tuiharness.h").read_text()
DECLARED = sorted(re.findall(r"^\w[\w ]*\**(tuih_\w+)\(", HEADER, re.MULTILINE))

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


def pip_install(*source, fails=False):
    run(PYTHON, "-m", "venv", "venv")
    return run("venv/bin/pip", "install", "--no-cache-dir", *source, fails=fails)


def check_python(*source):
    pip_install(*source)
    [package] = Path.cwd().glob("venv/lib/python*/site-packages/tuiharness")
    assert run("venv/bin/python", "-c", PYTHON_PROGRAM) == f"hello {package}/lib/tuiharness-keeper"
    assert (package / "py.typed").exists()
    assert "creack/pty" in (package / "lib/THIRD-PARTY-NOTICES").read_text()
    check_command("venv/bin/tuiharness")


def check_node(source, binaries="tuiharness/bindings/node/dist/lib"):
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
    modules = Path.cwd() / "node_modules"
    assert run("node", "main.mjs") == f"hello {modules}/{binaries}/tuiharness-keeper"
    check_command("node_modules/.bin/tuiharness")
    return json.loads((modules / "tuiharness/package.json").read_text())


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
    assert run("nm", "-D", "--defined-only", "--format=just-symbols", library).split() == DECLARED
    assert run("ruby", ROOT / "examples/ruby/vim.rb", library) == "hello"
    check_command(prefix / "bin/tuiharness")
