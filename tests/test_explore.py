"""explore finds each planted failure, shrinks it, and keeps the program from everything else."""

import json
import subprocess
import sys

import pytest
from support import NEEDS_PROC, ROOT

import tuiharness

pytestmark = NEEDS_PROC

CLI = ROOT / "build/tuiharness"
PLANTED = {
    "curses": [sys.executable, ROOT / "tests/planted/curses_menu.py"],
    "Bubble Tea": [ROOT / "build/planted"],
    "Ink": ["node", ROOT / "examples/apps/ink/planted.mjs"],
}
# The inputs bound each search, so that the machine's speed does not count. Starting again is what takes time.
OPTIONS = {"seed": 3, "time": 600, "hang": 1, "avoid": ["q"], "forbid": ["undefined"]}


def steps_of(report):
    return [step.text or step.keys[0] for step in report.failure.steps]


@pytest.mark.parametrize(
    ("toolkit", "kind", "evidence"),
    [
        ("curses", "crash", "ended by SIGABRT"),
        ("curses", "hang", "has not read its input"),
        ("curses", "forbidden", "Traceback: no tea"),
        ("Bubble Tea", "crash", "exited with code 1"),
        ("Bubble Tea", "forbidden", "panic: no tea"),
        ("Ink", "crash", "exited with code"),
        ("Ink", "forbidden", "Your order: undefined"),
    ],
)
def test_a_planted_failure(toolkit, kind, evidence):
    report = tuiharness.explore([*PLANTED[toolkit], kind], inputs=2000, **OPTIONS)
    assert report.failure, report.summary
    assert (report.failure.kind, report.failure.repeats) == (kind, True)
    assert evidence in report.failure.detail
    assert steps_of(report) in (["Down", "Down", "Enter"], ["Up", "Up", "Enter"])


@pytest.mark.parametrize("toolkit", PLANTED)
def test_a_sound_twin(toolkit):
    report = tuiharness.explore(PLANTED[toolkit], inputs=120, **OPTIONS)
    assert (report.failure, report.inputs) == (None, 120), report.summary
    assert report.screens >= 4


def test_a_program_that_reads_its_keys_and_ignores_them():
    report = tuiharness.explore([*PLANTED["curses"], "deaf"], inputs=2000, **OPTIONS)
    assert "reacted to no key" in report.failure.detail
    assert steps_of(report)[2:] == ["Enter"]


def test_five_keys_that_nothing_hints_at():
    report = tuiharness.explore([sys.executable, ROOT / "tests/planted/curses_safe.py", "crash"], **OPTIONS)
    assert steps_of(report) == ["k", "7", "Left", "Z", "m"]


def test_a_seed_repeats_a_run(tmp_path):
    log = tmp_path / "keys"
    log.touch()
    logger = ["sh", "-c", 'stty raw -echo; echo ready; cat >> "$0"', log]

    def keys_sent(seed):
        log.write_bytes(b"")
        tuiharness.explore(logger, seed=seed, inputs=40, writable=[log])
        return log.read_bytes()

    assert keys_sent(1) == keys_sent(1) != keys_sent(2)


@pytest.mark.parametrize("kind", ["crash", "hang", "forbidden"])
def test_the_written_test_fails_until_the_fault_is_fixed(kind, tmp_path):
    program = tmp_path / "menu"
    program.write_text(f'#!/bin/sh\nexec "{ROOT}/build/planted" $FAULT\n')
    program.chmod(0o755)
    command = [CLI, "explore", "--json", "--seed=3", "--hang=1s", "-o", "test_found.py", "--", "./menu"]
    result = subprocess.run(
        ["env", f"FAULT={kind}", *command], cwd=tmp_path, capture_output=True, check=False
    )
    assert (result.returncode, json.loads(result.stdout)["failure"]["kind"]) == (1, kind)

    def run_test(fault):
        pytest_command = [
            "env",
            f"FAULT={fault}",
            sys.executable,
            "-m",
            "pytest",
            "-q",
            "-o",
            "tui_timeout=2",
        ]
        return subprocess.run(pytest_command, cwd=tmp_path, check=False).returncode

    assert 'to_show("Choose a drink")' in (tmp_path / "test_found.py").read_text()
    assert (run_test(kind), run_test("none")) == (1, 0)


def test_the_program_changes_only_its_scratch(tmp_path):
    for name in ("linked", "copied"):
        (tmp_path / name).write_text(f"{name} text\n")
    script = """
        cat linked copied; echo more >> copied && echo more > ~/file && echo "wrote its own"
        echo more >> linked; rm "$1"/linked; rm linked copied; pwd; read line; exit 9
    """
    report = tuiharness.explore(["sh", "-c", script, "sh", tmp_path], cwd=tmp_path, copy=["copied"], seed=1)
    assert "linked text\ncopied text\nwrote its own" in report.failure.screen
    assert "may not write outside" in report.failure.detail
    assert [(tmp_path / name).read_text() for name in ("linked", "copied")] == [
        "linked text\n",
        "copied text\n",
    ]
    [scratch] = [line for line in report.failure.screen.splitlines() if line.endswith("/work")]
    assert not (tmp_path / scratch).parent.exists()


@pytest.mark.parametrize(
    ("ending", "options", "is_crash"),
    [
        ("exit 1", {}, False),
        ("exit 1", {"exit_codes": [0]}, True),
        ("echo Error: no tea; exit 1", {}, True),
        ("exit 3", {}, True),
        ("echo ' - App (cli.js:26:189)'", {}, True),
        ("echo Traceback", {"allow": ["Traceback"]}, False),
        ("exit 3", {"exit_codes": [3]}, False),
    ],
)
def test_which_exits_are_crashes(ending, options, is_crash):
    report = tuiharness.explore(
        ["sh", "-c", f"echo Well?; read line; {ending}"], seed=1, inputs=30, **options
    )
    assert bool(report.failure) == is_crash
    assert is_crash or report.starts > 1


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"forbid": ["("]}, "bad pattern"),
        ({"avoid": ["Nokey"]}, "Nokey"),
        ({"output": "found.txt"}, "found.txt"),
        ({"copy": ["missing"]}, "cannot copy"),
        ({"time": 0}, "more than 0"),
        ({}, "before any input"),
    ],
)
def test_bad_input(options, message):
    with pytest.raises(tuiharness.Error, match=message):
        tuiharness.explore("true", **options)
