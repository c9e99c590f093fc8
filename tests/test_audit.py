"""audit finds each planted fault, and nothing in their sound twins."""

import json
import subprocess
import sys

import pytest
from support import NEEDS_PROC, ROOT, need

import tuiharness
from tuiharness import expect

pytestmark = NEEDS_PROC

PLANTED = {
    "curses": [sys.executable, ROOT / "tests/planted/curses_menu.py"],
    "Bubble Tea": [ROOT / "build/planted"],
    "Ink": ["node", ROOT / "examples/apps/ink/planted.mjs"],
}


def failures(report):
    return {check.name: check.detail for check in report.checks if check.status == "fail"}


@pytest.mark.parametrize(
    ("toolkit", "fault", "check", "evidence"),
    [
        ("curses", "exit", "exit", "line mode is off, echo is off, the cursor is hidden"),
        ("curses", "interrupt", "interrupt", "the alternate screen is shown"),
        ("curses", "terminate", "terminate", "the keypad is in application mode"),
        ("curses", "hangup", "hangup", "it still runs"),
        ("curses", "survivor", "hangup", "these still run: sleep (pid"),
        ("curses", "suspend", "suspend", "while it is suspended, line mode is off"),
        ("curses", "resize", "resize", "at 8x3 it exited with code 1, after writing"),
        ("curses", "redraw", "resize", "chocolate"),
        ("curses", "no_color", "no_color", '"Choose a drink" at row 0, col 0'),
        ("curses", "contrast", "contrast", "on a dark theme"),
        ("curses", "flicker", "flicker", "the first has 0 of"),
        ("curses", "idle", "idle", "of a processor"),
        ("Bubble Tea", "exit", "exit", "bracketed paste is on"),
        ("Bubble Tea", "resize", "resize", "at 8x3 it exited"),
        ("Bubble Tea", "no_color", "no_color", "Choose a drink"),
        ("Bubble Tea", "contrast", "contrast", "on a light theme"),
        ("Ink", "interrupt", "interrupt", "mouse reports are on"),
        ("Ink", "terminate", "terminate", "mouse reports are on"),
        ("Ink", "flicker", "flicker", "half-drawn"),
    ],
)
def test_a_planted_fault(toolkit, fault, check, evidence):
    report = tuiharness.audit([*PLANTED[toolkit], fault], checks=[check])
    assert evidence in failures(report).get(check, report)


@pytest.mark.parametrize(
    ("toolkit", "skipped"), [("curses", []), ("Bubble Tea", []), ("Ink", ["suspend"])], ids=list(PLANTED)
)
def test_a_sound_twin(toolkit, skipped):
    checks = tuiharness.audit(PLANTED[toolkit]).checks
    assert len(checks) == 10
    assert [(check.name, check.status) for check in checks if check.status != "pass"] == [
        (name, "skip") for name in skipped
    ]


def test_less_has_no_finding(tmp_path):
    need("less")
    report = tuiharness.audit(["less", ROOT / "README.md"], env={"HOME": tmp_path})
    assert failures(report) == {}


def test_a_program_that_ignores_sighup_but_ends_with_its_input():
    report = tuiharness.audit(["sh", "-c", "trap '' HUP; echo ready; exec cat"], checks=["hangup"])
    assert [check.status for check in report.checks] == ["pass"]


def test_a_program_that_ends_by_itself_is_judged_by_what_it_leaves():
    report = tuiharness.audit(["printf", r"\033[1mdone"])
    assert failures(report) == {
        "exit": "without any input it exited with code 0, and a colour or a style of text is set"
    }


def test_bad_input_is_refused():
    with pytest.raises(tuiharness.ValidationError, match="no_color"):
        tuiharness.audit("cat", checks=["nocolor"])
    with pytest.raises(tuiharness.Error, match="modifier"):
        tuiharness.audit("cat", quit=["Cotrl+q"])
    with pytest.raises(tuiharness.LaunchError, match="no such option"):
        tuiharness.audit(["sh", "-c", "echo no such option; exit 2"])


@pytest.mark.parametrize(("keys", "status", "code"), [("bye Enter", "fail", 1), (r"ok\r", "pass", 0)])
def test_the_command(keys, status, code):
    script = "printf '> '; read word; [ $word = ok ] || stty -echo"
    command = [ROOT / "build/tuiharness", "audit", "--json", "--check", "exit", "--quit", keys]
    ran = subprocess.run([*command, "--", "sh", "-c", script], capture_output=True, check=False)
    assert ([check["status"] for check in json.loads(ran.stdout)["checks"]], ran.returncode) == (
        [status],
        code,
    )


@pytest.mark.parametrize(
    ("output", "leftover"),
    [
        (r"\033[>1u", "the kitty keyboard protocol is on"),
        (r"\033[>4;2m", "modifyOtherKeys is on"),
        (r"\033]11;#102030\007", "the palette is changed"),
        (r"\033[2;5r", "a scrolling region is set"),
        (r"\033[5 q", "the cursor's shape is changed"),
        (r"\033(0", "the line-drawing characters are selected"),
    ],
)
def test_the_assertion_names_what_is_left(tui, output, leftover):
    term = tui.spawn(["printf", output])
    expect(term).not_to_be_restored()
    with pytest.raises(tuiharness.ExpectationError, match=leftover):
        expect(term).to_be_restored()


def test_the_assertion_waits_for_the_program_to_hand_the_terminal_over(tui):
    term = tui.spawn(PLANTED["curses"])
    with pytest.raises(tuiharness.ExpectationError, match="still running"):
        expect(term).not_to_be_restored(timeout=0)
    term.press("Ctrl+Z")
    expect(term).to_be_restored()


@pytest.mark.parametrize(("colours", "status"), [("33;44", "pass"), ("34;44", "fail")])
def test_a_theme_is_not_held_against_a_program_that_chose_both_colours(colours, status):
    [check] = tuiharness.audit(["printf", rf"\033[{colours}mtext\033[m"], checks=["contrast"]).checks
    assert check.status == status


def test_a_crash_with_the_code_0():
    crash = "echo 'Traceback (most recent call last):'"
    with pytest.raises(tuiharness.LaunchError, match="has failed"):
        tuiharness.audit(["sh", "-c", crash])
    report = tuiharness.audit(
        ["sh", "-c", f"echo Well?; read line; {crash}"], quit=["Enter"], checks=["exit"]
    )
    assert "Traceback" in failures(report)["exit"]
