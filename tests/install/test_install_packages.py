"""Installs the packages of `make dist-all` on x86-64 Linux, from the folder and from a server on loopback."""

import functools
import http.server
import json
import os
import shutil
import signal
import subprocess
import sys
import threading
from pathlib import Path

import pytest
from installing import (
    DIST,
    NODE_PROGRAM,
    NPM_INSTALL,
    PYTHON_PROGRAM,
    ROOT,
    VERSION,
    built,
    check_command,
    check_node,
    check_prefix,
    check_python,
    run,
)
from tools.dist import cross, homebrew, npm
from tools.dist.targets import TARGETS

INSTALL = ["sh", DIST / "install.sh"]
BREW = ["ruby", Path(__file__).with_name("homebrew.rb")]
ARCHIVE = f"tuiharness-{VERSION}-linux-x86_64.tar.gz"

pytestmark = pytest.mark.timeout(900)


@pytest.fixture
def release(tmp_path):
    """A folder like dist/, in which a test may replace files."""
    folder = tmp_path / "a release"
    folder.mkdir()
    for file in DIST.iterdir():
        (folder / file.name).symlink_to(file)
    return folder


@pytest.fixture
def url(release):
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=release.parent)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever).start()
        yield cross.folder_url(f"http://127.0.0.1:{server.server_port}/{release.name}/")
        server.shutdown()


@pytest.fixture
def stand_in(tmp_path, monkeypatch):
    """Puts a shell script on PATH, before the program of that name."""
    folder = tmp_path / "stand-ins"
    folder.mkdir()
    monkeypatch.setenv("PATH", str(folder), prepend=os.pathsep)

    def write(name, script):
        (folder / name).write_text(f"#!/bin/sh\n{script}\n")
        (folder / name).chmod(0o755)

    return write


def npm_install(*arguments):
    Path("package.json").write_text("{}")
    run(*NPM_INSTALL, "--ignore-scripts", *arguments)


def platform_packages():
    return [path.name for path in Path("node_modules").glob("tuiharness-*")]


@pytest.mark.usefixtures("without_compilers")
def test_pip_picks_the_wheel():
    check_python("--no-index", "--find-links", DIST, "tuiharness")


@pytest.mark.usefixtures("without_compilers")
def test_the_musl_wheel_works_without_a_library():
    options = ["--no-index", "--find-links", DIST, "--only-binary=:all:", "--platform=musllinux_1_1_x86_64"]
    run(sys.executable, "-m", "pip", "install", *options, "--target=site", "tuiharness")
    assert not list(Path("site").rglob("*.so"))
    assert run(sys.executable, "-S", "-c", PYTHON_PROGRAM, PYTHONPATH="site").startswith("hello ")


@pytest.mark.usefixtures("without_compilers")
def test_npm_picks_the_binaries():
    check_node(built("*.tgz"), binaries="tuiharness-linux-x64")
    assert platform_packages() == ["tuiharness-linux-x64"]


@pytest.mark.usefixtures("without_compilers")
def test_the_musl_npm_package_works_without_a_library():
    npm_install("--libc=musl", built("*.tgz"))
    assert platform_packages() == ["tuiharness-linux-x64-musl"]
    Path("main.mjs").write_text(NODE_PROGRAM.replace("<{ keeper: string }>", ""))
    assert run("node", "main.mjs").startswith("hello ")
    check_command("node_modules/.bin/tuiharness")


def test_one_lock_file_serves_every_platform():
    npm_install(built("*.tgz"))
    for options, expected in {
        "--os=darwin --cpu=arm64": "tuiharness-darwin-arm64",
        "--os=darwin --cpu=x64": "tuiharness-darwin-x64",
        "--os=win32 --cpu=x64": "tuiharness-win32-x64",
        "--os=linux --cpu=arm64 --libc=glibc": "tuiharness-linux-arm64",
        "--os=linux --cpu=arm64 --libc=musl": "tuiharness-linux-arm64-musl",
    }.items():
        run("npm", "ci", "--no-audit", "--ignore-scripts", *options.split())
        assert platform_packages() == [expected]


def test_npm_from_an_address(release, url):
    (release / f"tuiharness-{VERSION}.tgz").unlink()
    npm.pack_main(TARGETS, url, release)
    check_node(f"{url}/tuiharness-{VERSION}.tgz", binaries="tuiharness-linux-x64")
    assert platform_packages() == ["tuiharness-linux-x64"]


def test_the_npm_command_says_when_the_binaries_are_missing():
    npm_install(shutil.copy(built("*.tgz"), "."))
    assert "has not installed the binaries for linux-x64" in run("node_modules/.bin/tuiharness", fails=True)


def test_the_npm_command_passes_on_exit_codes_and_signals():
    npm_install("--global", "--prefix=global", built("*.tgz"))
    [executable] = Path("global").rglob("tuiharness-linux-x64/tuiharness")
    launcher = "global/bin/tuiharness"
    statuses = [subprocess.run([command, "--no-such-flag"]).returncode for command in (launcher, executable)]
    assert statuses[0] == statuses[1] != 0

    def terminate(command):
        with subprocess.Popen([command, "mcp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
            server.stdin.write(b'{"jsonrpc":"2.0","id":1,"method":"ping"}\n')
            server.stdin.flush()
            assert json.loads(server.stdout.readline())["id"] == 1
            server.send_signal(signal.SIGTERM)
            # The output ends only when the executable, too, has ended.
            server.stdout.read()
            return server.wait()

    assert terminate(launcher) == terminate(executable)


def test_the_script_installs_from_an_address(url, tmp_path):
    assert "Add " in run(*INSTALL, url, HOME=str(tmp_path))
    check_prefix(tmp_path / ".local")


def test_the_script_replaces_a_running_command(release):
    run(*INSTALL, release, "my prefix")
    run("my prefix/bin/tuiharness", "daemon", "start")
    try:
        run(*INSTALL, release, "my prefix")
    finally:
        run("my prefix/bin/tuiharness", "daemon", "stop")


def test_the_script_needs_only_busybox(url, tmp_path):
    """That is all that Alpine has. It has no getconf here either, so this gets the archive for musl."""
    Path("path").mkdir()
    busybox = shutil.which("busybox")
    run(busybox, "--install", "-s", "path")
    printed = run(busybox, *INSTALL, url, "prefix", PATH=str(tmp_path / "path"))
    assert "linux-x86_64-musl" in printed
    check_command("prefix/bin/tuiharness")


@pytest.mark.parametrize(
    ("system", "machine", "library"),
    [("Darwin", "arm64", "dylib"), ("Darwin", "x86_64", "dylib"), ("Linux", "aarch64", "so")],
)
def test_the_script_picks_the_archive(system, machine, library, stand_in):
    stand_in("uname", f'[ "$1" = -s ] && echo {system} || echo {machine}')
    assert f"-{system.lower()}-{machine} into" in run(*INSTALL, DIST, "prefix")
    assert Path(f"prefix/lib/libtuiharness.{library}").exists()


def test_the_script_installs_nothing_after_an_error(release, url, stand_in):
    assert "usage:" in run(*INSTALL, fails=True)
    assert "cannot get" in run(*INSTALL, f"{url}/nowhere", "prefix", fails=True)
    (release / ARCHIVE).unlink()
    (release / ARCHIVE).write_bytes((DIST / ARCHIVE).read_bytes()[:-1])
    assert "does not match its checksum" in run(*INSTALL, url, "prefix", fails=True)
    (release / "SHA256SUMS").unlink()
    (release / "SHA256SUMS").write_text("")
    assert "has no archive for linux-x86_64" in run(*INSTALL, url, "prefix", fails=True)
    stand_in("uname", "echo Plan9")
    assert "there is no archive for Plan9" in run(*INSTALL, url, "prefix", fails=True)
    assert not Path("prefix").exists()


def test_the_formula_names_each_archive():
    for system, cpu, name in [
        ("macos", "arm", "darwin-arm64"),
        ("macos", "intel", "darwin-x86_64"),
        ("linux", "arm", "linux-aarch64"),
        ("linux", "intel", "linux-x86_64"),
    ]:
        assert run(*BREW, DIST / "tuiharness.rb", system, cpu) == built(f"*-{name}.tar.gz").as_uri()


def test_the_formula_installs_from_an_address(release, url, tmp_path):
    (release / "tuiharness.rb").unlink()
    homebrew.write_formula(TARGETS, url, release)
    assert run(*BREW, release / "tuiharness.rb", "linux", "intel", tmp_path / "keg") == f"{url}/{ARCHIVE}"
    check_prefix(tmp_path / "keg")


@pytest.mark.parametrize("argument", ["--url=dist", "--url=http://127.0.0.1/#{exit}", "linux-sparc"])
def test_a_bad_argument_leaves_the_packages_alone(argument):
    assert "is not" in run(
        sys.executable, "-m", "tools.dist.cross", argument, fails=True, PYTHONPATH=str(ROOT)
    )
    assert (DIST / "SHA256SUMS").exists()
