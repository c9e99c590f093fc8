"""Fixtures for the suites in this folder and for the Python binding's own."""

import contextlib

import pytest
from support import PATIENT, UTF8_LOCALE, need

import tuiharness


@pytest.fixture
def spawn(tmp_path):
    """Spawns in a scratch home and directory, and closes everything afterwards."""
    with contextlib.ExitStack() as terminals:

        def start(command, env=(), **options):
            need(command[0] if isinstance(command, list) else command)
            env = {
                "HOME": tmp_path,
                "LANG": UTF8_LOCALE,
                "LC_ALL": None,
                "LESS": None,
                "PS1": "$ ",
                **dict(env),
            }
            defaults = {"cwd": tmp_path, "timeout": PATIENT, "settle_timeout": PATIENT}
            return terminals.enter_context(tuiharness.spawn(command, env=env, **defaults | options))

        yield start


@pytest.fixture
def echoing(spawn):
    """Spawns a program that writes `setup` and then shows each byte that it gets."""

    def start(setup=""):
        term = spawn(["sh", "-c", f"stty raw -echo; printf '{setup}ready '; exec cat -v"])
        term.wait_for("ready")
        return term

    return start


@pytest.fixture
def run(spawn):
    """Spawns a program in colour, and waits for a text of its first screen."""

    def start(command, text, **options):
        term = spawn(command, env={"NO_COLOR": None, "CI": None}, **options)
        term.wait_for(text)
        return term

    return start
