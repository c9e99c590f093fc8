"""`tuiharness attach`, run in one of our own terminals."""

import os
import subprocess
import sys
import tempfile

import pytest
from support import ROOT

from tuiharness import expect

CLI = ROOT / "build/tuiharness"
PRINT_EACH_SIZE = """
import os, signal
signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGWINCH])
print("listening")
while signal.sigwait([signal.SIGWINCH]):
    print(*os.get_terminal_size())
"""


@pytest.fixture
def cli():
    with tempfile.TemporaryDirectory() as state:  # tmp_path can be too long for a socket.
        env = {"PATH": os.environ["PATH"], "TUIHARNESS_STATE_DIR": state}

        def run(*args):
            return subprocess.run([CLI, *args], env=env, check=True, capture_output=True, text=True).stdout

        run.env = env
        program = r"stty raw -echo; printf '\033[?1;1000h\033[31mready\033[m '; cat -v"
        try:
            run("create", "--", "sh", "-c", program)
            yield run
        finally:  # A create that fails has still started the daemon.
            run("daemon", "stop")


def test_taking_over_and_detaching(tui, cli):
    script = 'echo before; was=$(stty -g); "$0" attach; [ "$was" = "$(stty -g)" ] && echo restored; cat'
    person = tui.spawn(["sh", "-c", script, CLI], base_env=cli.env, cols=60, rows=10)
    expect(person).to_show("ready", fg="red")
    person.press("Up")
    expect(person).to_show("ready ^[OA")
    cli("type", "!")
    expect(person).to_show("^[OA!")
    person.press("Ctrl+]")
    expect(person).to_show("before\ndetached (running)\nrestored")
    assert not any(person.details().modes.values())
    assert '"rows":24,"cols":80' in cli("show", "--json")


def test_the_session_follows_the_size_of_the_persons_terminal(tui, cli):
    cli("create", "--", sys.executable, "-c", PRINT_EACH_SIZE)
    cli("wait", "--timeout=30s", "listening")
    person = tui.spawn([CLI, "attach"], base_env=cli.env, cols=60, rows=10)
    expect(person).to_show("60 10")
    person.resize(cols=50, rows=12)
    expect(person).to_show("50 12")


def test_attaching_by_name_until_the_program_ends(tui, cli):
    cli("create", "--name", "brief", "--", "sh", "-c", "echo asking; read line; exit 3")
    cli("create", "cat")
    person = tui.spawn([CLI, "attach", "brief"], base_env=cli.env)
    expect(person).to_show("asking")
    person.press("Enter")
    expect(person).to_show("detached (exit 3)")


def test_watching_sends_nothing(tui, cli):
    person = tui.spawn([CLI, "attach", "--watch"], base_env=cli.env)
    expect(person).to_show("ready")
    person.type("xq")
    expect(person).to_have_exit_code(0)
    assert cli("show").strip() == "ready"


def test_watching_says_when_the_screen_is_cut(tui, cli):
    person = tui.spawn([CLI, "attach", "--watch"], base_env=cli.env, cols=60, rows=10)
    expect(person).to_show("cut from 80x24")
    cli("resize", "10", "60")
    expect(person).not_to_show("cut from")
