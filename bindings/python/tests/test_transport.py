"""When the binding falls back to `tuiharness stdio`, and that it then works the same."""

import os
import shutil
import sys
from pathlib import Path

import pytest
from support import ROOT, is_alive, python, run_host, wait_until_gone

import tuiharness

# An empty variable leaves the choice to the binding, also when the whole suite is run through stdio.
BY_ITSELF = {"TUIHARNESS_TRANSPORT": ""}
STDIO = {"TUIHARNESS_TRANSPORT": "stdio"}
MUSL_PYTHON = os.environ.get("MUSL_PYTHON")
EITHER = pytest.mark.parametrize("transport", ["library", "stdio"])
ONLY_LINUX = pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits the address space")

AVAILABILITY = "import tuiharness; print(tuiharness.availability())"
# Only the server has threads in Python.
WORK_AND_NAME_TRANSPORT = """
import threading, tuiharness
term = tuiharness.spawn("cat", timeout=30)
term.type("works")
print(term.wait_for("works").screen.text, "stdio" if threading.active_count() > 1 else "library")
"""


def script_file(path, body):
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)
    return str(path)


@pytest.mark.parametrize(("wanted", "used"), [("", "library"), ("library", "library"), ("stdio", "stdio")])
def test_the_variable_chooses(wanted, used):
    assert run_host(WORK_AND_NAME_TRANSPORT, TUIHARNESS_TRANSPORT=wanted) == f"works {used}"


def test_a_bad_value_is_an_error_and_no_reason_to_skip():
    script = """
        import tuiharness
        try:
            tuiharness.availability()
        except tuiharness.ValidationError as error:
            print(error)
    """
    said = run_host(script, TUIHARNESS_TRANSPORT="pipe")
    assert said == "TUIHARNESS_TRANSPORT must be library or stdio, not 'pipe'"


@pytest.fixture
def site(tmp_path):
    """A site-packages with the package but no library, as a wheel for musl leaves it."""
    folder = tmp_path / "prefix/lib/python/site-packages"
    shutil.copytree(Path(tuiharness.__file__).parent, folder / "tuiharness")
    return folder


def install_executable(site):
    scripts = site / "../../../bin"
    scripts.mkdir()
    shutil.copy(ROOT / "build/tuiharness", scripts)
    about = site / "tuiharness-0.dist-info"
    about.mkdir()
    (about / "METADATA").write_text("Name: tuiharness\nVersion: 0\n")
    (about / "RECORD").write_text("../../../bin/tuiharness,,\n")


def test_a_package_without_a_library_finds_its_script_outside_path(site):
    install_executable(site)
    env = {"PYTHONPATH": str(site), "PATH": os.defpath}
    assert run_host(WORK_AND_NAME_TRANSPORT, **env, **BY_ITSELF) == "works stdio"
    assert "cannot load" in run_host(AVAILABILITY, **env, TUIHARNESS_TRANSPORT="library")


def test_a_library_that_cannot_load_is_passed_over(site):
    install_executable(site)
    library = site / "tuiharness/lib" / next(ROOT.glob("build/libtuiharness.*")).name
    library.parent.mkdir()
    library.write_text("This is for another system.")
    assert run_host(WORK_AND_NAME_TRANSPORT, PYTHONPATH=str(site), **BY_ITSELF) == "works stdio"


def test_with_neither_both_reasons_are_given(site):
    said = run_host(AVAILABILITY, PYTHONPATH=str(site), TUIHARNESS_EXECUTABLE="/no/such/program", **BY_ITSELF)
    assert "available=False" in said
    assert "cannot load" in said
    assert "cannot start /no/such/program" in said


@pytest.mark.skipif(not MUSL_PYTHON, reason="MUSL_PYTHON names no Python for musl")
def test_python_for_musl_cannot_load_the_library_and_works_all_the_same():
    wrapper = ["sh", "-c", 'shift; exec "$0" "$@"', MUSL_PYTHON]  # It takes the place of our Python.
    env = {"PYTHONPATH": str(ROOT / "bindings/python")}
    assert "cannot load" in run_host(AVAILABILITY, wrapper, **env, TUIHARNESS_TRANSPORT="library")
    assert run_host(WORK_AND_NAME_TRANSPORT, wrapper, **env, **BY_ITSELF) == "works stdio"


def limited_to(kilobytes):
    return ["sh", "-c", f'ulimit -v {kilobytes}; exec "$@"', "sh"]


@ONLY_LINUX
@pytest.mark.parametrize(("kilobytes", "used"), [(1_000_000, "stdio"), (16_000_000, "library")])
def test_a_small_address_space_keeps_the_library_out(kilobytes, used):
    assert run_host(WORK_AND_NAME_TRANSPORT, limited_to(kilobytes), **BY_ITSELF) == f"works {used}"


@ONLY_LINUX
def test_an_address_space_too_small_for_any_go_program_is_an_error_and_no_crash():
    said = run_host(AVAILABILITY, limited_to(400_000), **BY_ITSELF)
    assert "available=False" in said
    assert "an address space of 390 MB is too small" in said


FORKING = """
import os, sys, warnings, tuiharness
warnings.simplefilter("ignore")  # about fork in a process with threads

def in_child(work):
    child = os.fork()
    if child == 0:
        work()
        sys.exit()
    assert os.waitpid(child, 0)[1] == 0
"""


def forking_with(transport):
    """The child is free to choose, whatever the parent has used."""
    return f"""{FORKING}
os.environ["TUIHARNESS_TRANSPORT"] = {transport!r}
tuiharness.availability()
del os.environ["TUIHARNESS_TRANSPORT"]
"""


@EITHER
def test_a_forked_child_has_its_own_sessions_and_none_of_its_ancestors(transport):
    script = """
def generation(name, ancestors):
    group = tuiharness.call("open_group")["group"]
    own = tuiharness.spawn("cat", group=group)
    for term, their_group in ancestors:
        for use in (term.screen, term.close, lambda: tuiharness.call("close_all", {"group": their_group})):
            try:
                use()
            except tuiharness.HostError as error:
                print(error.code, end=" ", flush=True)
    if len(ancestors) < 2:
        in_child(lambda: generation(name + "'s child", [*ancestors, (own, group)]))
    own.type(name)
    print(own.screen().text, len(tuiharness.call("list")["sessions"]), flush=True)

generation("one", [])
"""
    said = run_host(forking_with(transport) + script)
    assert said.splitlines() == ["FORKED " * 9 + "one's child's child 1", "one's child 1", "one 1"]


@EITHER
def test_a_pool_of_forked_workers_leaves_nothing(transport):
    script = """
import multiprocessing
def work(word):
    term = tuiharness.spawn("cat", timeout=30)
    term.type(word)
    return term.wait_for(word).screen.text, term.session, term.pid

with multiprocessing.get_context("fork").Pool(2) as pool:
    words, sessions, pids = zip(*pool.map(work, "abcd", chunksize=1))
print("".join(words), len(set(sessions)), *pids)
"""
    words, sessions, *pids = run_host(forking_with(transport) + script).split()
    assert (words, sessions, len(pids)) == ("abcd", "4", 4)
    for pid in pids:
        wait_until_gone(int(pid))


@EITHER
def test_paths_and_the_environment_follow_the_host(transport, tmp_path):
    script = f"""
        import os, tuiharness
        os.chdir({str(tmp_path)!r})
        term = tuiharness.spawn("cat")
        os.mkdir("later")
        os.chdir("later")
        os.environ["WORD"] = "late"
        term.screenshot("here.txt")
        shell = tuiharness.spawn(["sh", "-c", "echo $WORD *"], timeout=30)
        shell.wait_for_exit()
        print(shell.screen().text)

        os.mkdir("gone")
        os.chdir("gone")
        os.rmdir("../gone")
        term.screenshot({str(tmp_path / "absolute.txt")!r})
        try:
            term.screenshot("stray.txt")
        except tuiharness.FileError:
            print("refused")
    """
    assert run_host(script, TUIHARNESS_TRANSPORT=transport) == "late here.txt\nrefused"
    assert sorted(path.name for path in tmp_path.rglob("*.txt")) == ["absolute.txt", "here.txt"]


@EITHER
def test_a_cancelled_task_ends_its_call_in_the_core(transport):
    # Inputs go out in order, so the last one could not be sent if the slow one went on.
    script = """
        import asyncio
        from tuiharness import aio

        async def main():
            term = await aio.spawn("cat", timeout=30)
            slow = asyncio.create_task(term.type("ab", delay=3600))
            await term.wait_for("a")
            slow.cancel()
            await term.type("c")
            print((await term.wait_for("c")).screen.text)

        asyncio.run(main())
    """
    assert run_host(script, TUIHARNESS_TRANSPORT=transport) == "ac"


@EITHER
def test_an_exit_handler_can_still_call(transport):
    script = """
        import atexit, tuiharness
        atexit.register(lambda: print(tuiharness.call("list")["sessions"]))
        tuiharness.spawn("cat")
    """
    assert run_host(script, TUIHARNESS_TRANSPORT=transport) == "[]"


def test_a_finalizer_at_exit_fails_instead_of_hanging():
    script = """
        import os, tuiharness
        class Owner:
            term = tuiharness.spawn("cat")
            def __del__(self, write=os.write, error=tuiharness.Error):
                try:
                    self.term.screen()
                except error as failure:
                    write(1, failure.code.encode())
        owner = Owner()
    """
    assert run_host(script, **STDIO) == "UNAVAILABLE"


@pytest.fixture
def noting_pid(tmp_path):
    """The variables for a server that writes its pid into the file that SERVER_PID names."""
    body = 'echo $$ > "$SERVER_PID"; exec "$REAL_EXECUTABLE" "$@"'
    return STDIO | {
        "TUIHARNESS_EXECUTABLE": script_file(tmp_path / "server", body),
        "REAL_EXECUTABLE": str(ROOT / "build/tuiharness"),
        "SERVER_PID": str(tmp_path / "pid"),
    }


def test_the_server_has_ended_when_its_host_has(noting_pid):
    pid = run_host("import tuiharness; print(tuiharness.spawn('cat').pid)", **noting_pid)
    assert not is_alive(int(pid))
    assert not is_alive(int(Path(noting_pid["SERVER_PID"]).read_text()))


def test_ctrl_c_spares_the_server_and_killing_the_host_does_not(spawn, noting_pid):
    script = """
        import os, tuiharness
        term = tuiharness.spawn("cat")
        try:
            print("waiting")
            term.wait_for("never", timeout=3600)
        except KeyboardInterrupt:
            term.type("still usable")
            print(term.screen().text, flush=True)
        os.kill(os.getpid(), 9)
    """
    # The shell keeps the terminal open, so that no hang-up does the cleaning.
    host = spawn(["sh", "-c", 'trap : INT; "$@"; exec cat', "sh", *python(script)], env=noting_pid)
    host.wait_for("waiting")
    host.press("Ctrl+C")
    host.wait_for("still usable")
    wait_until_gone(int(Path(noting_pid["SERVER_PID"]).read_text()))


def test_the_death_of_the_server_fails_every_call_and_ends_its_programs(noting_pid):
    script = """
        import asyncio, os, tuiharness

        async def main():
            term = await tuiharness.aio.spawn("cat")
            waiting = asyncio.create_task(term.wait_for("never", timeout=3600))
            await term.type("a")
            with open(os.environ["SERVER_PID"]) as file:
                os.kill(int(file.read()), 9)
            for call in (waiting, term.screen()):
                try:
                    await call
                except tuiharness.HostError as error:
                    print(error.code, error.message.partition("/server ")[2])
            print(term.pid)

        asyncio.run(main())
    """
    *errors, pid = run_host(script, **noting_pid).splitlines()
    assert errors == ["UNAVAILABLE stdio was killed by signal 9"] * 2
    wait_until_gone(int(pid))


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ('read call; echo \'{"id":1,"ok":true,"result":{"version":"0.0.1"}}\'; cat', "is version 0.0.1"),
        ("echo 'unknown command' >&2; exit 2", "has exited with code 2\\nunknown command"),
    ],
    ids=["another version", "no stdio"],
)
def test_a_wrong_executable_gives_a_reason(tmp_path, body, reason):
    said = run_host(AVAILABILITY, TUIHARNESS_EXECUTABLE=script_file(tmp_path / "wrong", body), **STDIO)
    assert "available=False" in said
    assert reason in said
