import pickle
import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from support import is_alive

import tuiharness
from tuiharness import Position, Region


def test_with_closes_and_closing_again_is_harmless():
    with tuiharness.spawn(Path(shutil.which("cat"))) as term:
        assert is_alive(term.pid)
    assert not is_alive(term.pid)
    assert term.close().signal == "SIGHUP"
    with pytest.raises(tuiharness.SessionError, match="is closed"):
        term.screen()


def test_environment_and_directory_are_those_at_the_call(monkeypatch, tmp_path):
    assert tuiharness.availability()
    monkeypatch.setenv("LATE", "seen")
    monkeypatch.setenv("CI", "true")
    monkeypatch.chdir(tmp_path)
    with tuiharness.spawn(["sh", "-c", 'echo "$LATE[$CI]"; pwd -P'], cols=200) as term:
        term.wait_for(f"seen[]\n{tmp_path.resolve()}")


def test_every_kind_of_input(echoing):
    term = echoing(r"\033[?1003;1004;1006h")
    term.paste("a\n")
    term.send_bytes(b"\xff")
    term.focus(False)
    term.click(0, 1, button="right", modifiers=["Shift"])
    term.mouse_down(0, 0)
    term.mouse_up(0, 0)
    term.mouse_move(1, 1)
    term.drag(Position(0, 0), Position(1, 2))
    term.wheel(0, 0, "up")
    term.wait_for(
        "ready a^MM-^?^[[O^[[<6;2;1M^[[<6;2;1m^[[<0;1;1M^[[<0;1;1m^[[<35;2;2M"
        "^[[<0;1;1M^[[<32;3;2M^[[<0;3;2m^[[<64;1;1M"
    )


def test_reading(echoing):
    term = echoing(r"\a")
    term.resize(cols=30, rows=2)
    screen = term.screen(numbered=True)
    assert (screen.text, screen.numbered, screen.cols, screen.cursor.col) == (
        "ready",
        ["0 | ready", "1 |"],
        30,
        6,
    )
    assert term.select("cursor.visible") is True
    assert term.details().bells == 1


@pytest.mark.parametrize(
    ("pattern", "found"),
    [
        (re.compile("CAFÉ", re.IGNORECASE), "café"),
        (re.compile(r"caf\w"), "café"),
        (re.compile(r"\d \s \w  # a comment", re.VERBOSE), "1 c"),
        (re.compile(r"é.t", re.DOTALL), "é\nt"),
        (re.compile(r"(?<=t)(?P<vowel>o)(?P=vowel)"), "oo"),
    ],
)
def test_patterns_keep_their_python_meaning(spawn, pattern, found):
    assert spawn(["printf", r"1 café\ntoo"]).wait_for(pattern).text == found


def test_the_other_waits(echoing):
    term = echoing()
    before = term.wait_for_raw_mode()
    term.type("1.5 s", settle=False)
    assert "1" in term.wait_for_change(before)
    term.wait_for_stable(0.01, ignore=["s", re.compile(r"\d"), Region(row=1)])
    term.wait_for_gone(re.compile("absent"))
    with pytest.raises(TimeoutError):
        term.wait_for_change(ignore=Region(row=0, height=1), timeout=0.01)


def test_a_timeout_explains_itself(echoing):
    with pytest.raises(
        TimeoutError, match=r'after 20 ms waiting for "Saved"\n\nScreen.*\n0 \| ready'
    ) as raised:
        echoing().wait_for("Saved", timeout=0.02)
    for error in (raised.value, pickle.loads(pickle.dumps(raised.value))):
        assert isinstance(error, tuiharness.WaitTimeoutError)
        assert (error.code, error.retryable, error.screen.text) == ("TIMEOUT", True, "ready")


def test_an_error_names_the_argument(echoing):
    term = echoing()
    for message, mistake in {
        "^timeout must be from 0 to a week, not -1000 ms": lambda: term.wait_for("a", timeout=-1),
        "^settle_timeout must be a number of seconds": lambda: term.type("a", settle_timeout="1"),
        "^quiet must be": lambda: term.wait_for_stable(quiet=-1),
        "^wait_for must be a string": lambda: term.exec("a", wait_for=5),
        "^delay goes only with text": lambda: term.paste("a", delay=1),
        "Use one of: .* timeout[.,]": lambda: term.type("a", nonsense=1),
        "^timeout_ms must be": lambda: tuiharness.call("spawn", {"command": "cat", "timeout_ms": -1}),
    }.items():
        with pytest.raises(tuiharness.ValidationError, match=message):
            mistake()


def test_each_category_has_its_exception(echoing):
    term = echoing()
    with pytest.raises(tuiharness.InputError, match='did you mean "Escape"'):
        term.press("a", "Escpae")
    with pytest.raises(tuiharness.ValidationError, match='did you mean "settle"'):
        term.type("a", setle=False)
    with pytest.raises(tuiharness.ValidationError, match=r"^timeout must be a number of seconds"):
        term.wait_for("a", timeout="5")
    with pytest.raises(tuiharness.ValidationError, match=r'did you mean "timeout"\?\n\nUse "timeout"'):
        term.type("a", timeou=5)
    with pytest.raises(tuiharness.LimitError):
        term.type("a" * (17 << 20))
    with pytest.raises(tuiharness.LaunchError, match="not found"):
        tuiharness.spawn("no-such-program")
    with pytest.raises(tuiharness.ValidationError, match="command"):
        tuiharness.spawn([])
    assert term.screen().text == "ready"


def test_threads_wait_side_by_side(echoing):
    term = echoing()
    words = [f"<{number}>" for number in range(12)]
    with ThreadPoolExecutor(len(words)) as pool:
        matches = pool.map(term.wait_for, words)
        term.type("".join(reversed(words)))
        assert [match.text for match in matches] == words
