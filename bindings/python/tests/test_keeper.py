"""What the keeper guarantees, what is left without it or without /proc, and what a recording survives."""

import os
import shutil
import subprocess
import sys

import pytest
from support import is_alive, python, run_host, wait_until_gone

import tuiharness

STUBBORN = "sh -c 'trap \"\" HUP TERM; echo pid $$.; exec sleep 600'"
TREES = [
    "echo pid $$.; exec sleep 600",
    STUBBORN,
    f"nohup {STUBBORN} | cat",
    f"nohup {STUBBORN} | cat & cat",
]
if shutil.which("setsid"):
    TREES += [f"setsid {STUBBORN} & cat", f"(setsid env -i {STUBBORN} &); cat"]


def spawning(trees):
    """A script that starts each tree and prints the pids at their leaves."""
    return f"""
import os, re, sys, tuiharness
terminals = [tuiharness.spawn(["sh", "-c", tree], timeout=30) for tree in {trees!r}]
print(*[term.wait_for(re.compile(r"pid (\\d+)\\.")).groups[0] for term in terminals], flush=True)
"""


@pytest.mark.parametrize("ending", ["", "os.fork()"], ids=["alone", "forked"])
def test_nothing_survives_sigkill_of_the_host(ending):
    command = python(f"{spawning(TREES)}\n{ending}\nsys.stdin.read()")
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as host:
        pids = [int(pid) for pid in host.stdout.readline().split()]
        assert [is_alive(pid) for pid in pids] == [True] * len(TREES)
        host.kill()
        for pid in pids:
            wait_until_gone(pid)


def test_nothing_survives_a_normal_exit():
    assert [is_alive(pid) for pid in run_host(spawning(TREES)).split()] == [False] * len(TREES)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has a mark that every descendant inherits")
def test_nothing_survives_sigkill_of_the_keeper():
    ending = """
keepers = [int(open(f"/proc/{term.pid}/stat").read().rpartition(")")[2].split()[1]) for term in terminals]
for keeper in keepers: os.kill(keeper, 9)
for term in terminals: term.close()
"""
    assert [is_alive(pid) for pid in run_host(spawning(TREES) + ending).split()] == [False] * len(TREES)


def test_without_a_keeper_the_session_is_still_cleaned_up():
    in_session = TREES[:4]
    said = run_host(spawning(in_session) + "print(tuiharness.availability())", TUIHARNESS_KEEPER="")
    pids, availability = said.splitlines()
    assert [is_alive(pid) for pid in pids.split()] == [False] * len(in_session)
    assert "available=True" in availability
    assert "no tuiharness-keeper" in availability


@pytest.mark.parametrize("keeper", ["/no/such/keeper", shutil.which("true")])
def test_a_wrong_keeper_is_a_launch_error(keeper):
    script = """
        import tuiharness
        try:
            tuiharness.spawn("cat")
        except tuiharness.LaunchError as error:
            print(error)
    """
    assert f'cannot start the keeper "{keeper}"' in run_host(script, TUIHARNESS_KEEPER=keeper)


def test_a_recording_plays_after_its_host_is_killed(tmp_path):
    script = """
        import os, tuiharness
        tuiharness.spawn(["sh", "-c", "seq 5000; cat"], record="run.cast").wait_for("5000")
        os.kill(os.getpid(), 9)
    """
    assert subprocess.run(python(script), cwd=tmp_path).returncode == -9
    assert tuiharness.replay(tmp_path / "run.cast").screen.text.endswith("4999\n5000")


def test_a_recording_that_stalls_fails_without_holding_up_its_session(tmp_path):
    fifo = tmp_path / "fifo"
    os.mkfifo(fifo)
    with open(os.open(fifo, os.O_RDONLY | os.O_NONBLOCK), "rb"):
        term = tuiharness.spawn(["sh", "-c", "seq 50000; cat"], record=fifo, timeout=30)
        term.wait_for("50000")
        assert term.pid in [session["pid"] for session in tuiharness.call("list")["sessions"]]
        with pytest.raises(tuiharness.FileError, match="did not take its data"):
            term.close()
    assert not is_alive(term.pid)
