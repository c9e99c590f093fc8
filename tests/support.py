import contextlib
import os
import select
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
MENU = [sys.executable, ROOT / "examples/apps/menu.py"]
INK = ["node", ROOT / "examples/apps/ink/wizard.mjs"]
BUBBLE_TEA = [ROOT / "build/bubbletea"]
TEXTUAL = [sys.executable, ROOT / "examples/apps/todo.py"]
# Only a broken test reaches this, however loaded the machine is.
PATIENT = 30
UTF8_LOCALE = "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8"
HAS_PROC = Path("/proc/self/stat").exists()
NEEDS_PROC = pytest.mark.skipif(not HAS_PROC, reason="there is no /proc")


def need(program):
    if shutil.which(program):
        return
    if os.environ.get("CI") == "true":
        pytest.fail(f"{program} is not installed")
    pytest.skip(f"{program} is not installed")


def python(script):
    return [sys.executable, "-c", textwrap.dedent(script)]


def run_host(script, wrapper=(), **env):
    """Runs a script in a Python process of its own, and returns what it printed."""
    command = [*wrapper, *python(script)]
    done = subprocess.run(command, env=os.environ | env, capture_output=True, text=True, timeout=90)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.strip()


def wait_until_gone(pid):
    """Blocks until a process that is not our child has ended."""
    if hasattr(select, "kqueue"):
        return wait_with_kqueue(pid)
    try:
        handle = os.pidfd_open(pid)
    except ProcessLookupError:
        return
    ended = select.select([handle], [], [], PATIENT)[0]
    os.close(handle)
    assert ended, f"{pid} has survived"


def wait_with_kqueue(pid):
    event = select.kevent(int(pid), select.KQ_FILTER_PROC, select.KQ_EV_ADD, select.KQ_NOTE_EXIT)
    # For a process that has ended already, the one event is an error.
    with contextlib.closing(select.kqueue()) as queue:
        assert queue.control([event], 1, PATIENT), f"{pid} has survived"


def is_alive(pid):
    if not HAS_PROC:
        state = subprocess.run(
            ["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True
        ).stdout.strip()
        # On macOS, E marks a process that is exiting.
        return state != "" and not set(state) & {"Z", "E"}
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False


def printing(*command):
    """Wraps a program that gives its answer on stderr and in its exit code."""
    need(command[0])
    return ["sh", "-c", '"$@" 2>answer; echo "answers: $? $(echo $(cat answer))."', "sh", *command]
