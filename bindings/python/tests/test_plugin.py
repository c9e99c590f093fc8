"""The pytest plugin, as a user's suite meets it."""

import re
from pathlib import Path

import pytest
from support import is_alive

pytest_plugins = ["pytester"]


@pytest.fixture
def run(pytester, monkeypatch):
    monkeypatch.delenv("CI", raising=False)

    def run_suite(source, *args):
        pytester.makepyfile(test_suite=f"import pytest\nfrom tuiharness import expect\n{source}")
        return pytester.runpytest_subprocess(*args)

    return run_suite


FAILING = """
def test_fails(tui):
    with tui.spawn(["sh", "-c", "echo closed $((1 + 1)); cat"]) as closed:
        closed.wait_for("closed 2")
    term = tui.spawn(["sh", "-c", "echo pid $$; cat"])
    term.wait_for("pid")
    expect(term).to_show("Saved", timeout=0.01)
"""


@pytest.mark.parametrize("args", [[], ["-n2"]], ids=["alone", "xdist"])
def test_a_failure_shows_each_last_screen_and_a_trace(run, args):
    said = run(FAILING, *args).stdout.str()
    assert 'ExpectationError: expected "Saved" to be shown' in said
    assert "0 | closed 2" in said
    assert "_channel.py" not in said
    assert not is_alive(re.search(r"0 \| pid (\d+)", said)[1])
    assert "closed 2" in Path(re.search("Trace: (.*)", said)[1]).read_text()
    assert "the test's failure (test_suite.py:9)" in Path(re.search("As text: (.*)", said)[1]).read_text()


def test_a_trace_has_the_tests_own_failure_with_its_lines(run):
    suite = """
import asyncio

@pytest.fixture
def term(tui):
    yield tui.spawn("cat")
    raise OSError("in teardown")

def check(total):
    assert total == 3

async def drive(tui):
    await (await tui.spawn_async("cat")).press("a")

def test_fails(tui, term):
    asyncio.run(drive(tui))
    with pytest.raises(TimeoutError):
        term.wait_for("never", timeout=0)
    term.type("hunter2", secret=True)
    check(2)
"""
    text = Path(re.search("As text: (.*)", run(suite).stdout.str())[1]).read_text()
    assert "assert 2 == 3\n\nAfter that, the test failed again:\nOSError: in teardown" in text
    assert ">   12 |     assert total == 3" in text
    assert "Called from `test_suite.py:22`: `check(2)`" in text
    assert re.search(r'press "a" .*\(test_suite.py:15\)', text)
    assert re.search(r"TIMEOUT.*and the test went on \(test_suite.py:20\)", text)
    assert "hunter2" not in text


def test_a_failing_fixture_is_reported_too(run):
    suite = """
@pytest.fixture
def app(tui):
    tui.spawn(["sh", "-c", "echo $((6 * 7))"]).wait_for_exit()
    raise RuntimeError

def test_needs_it(app): pass
"""
    run(suite).stdout.fnmatch_lines(["*exited with code 0*", "0 | 42"])


def test_a_failure_in_teardown_has_its_screen_and_trace(run):
    suite = """
@pytest.fixture
def app(tui):
    term = tui.spawn("cat")
    yield term
    term.submit("goodbye")
    raise RuntimeError

def test_passes(app): pass
"""
    result = run(suite)
    result.assert_outcomes(passed=1, errors=1)
    result.stdout.fnmatch_lines(["*ERROR at teardown*", "0 | goodbye", "Trace: *"])
    assert "goodbye" in Path(re.search("Trace: (.*)", result.stdout.str())[1]).read_text()


SHARED = """
@pytest.fixture(scope="module")
def app(tui_module):
    yield tui_module.spawn(["sh", "-c", "echo pid $$; cat"])
    raise RuntimeError

def test_first(app, tui):
    app.paste("alpha")
    expect(app).to_match_screen_snapshot()
    expect(tui.spawn(["echo", "own"])).to_match_screen_snapshot()

def test_second(app):
    app.press("Ctrl+U")
    app.type("beta")
    expect(app).to_match_screen_snapshot()
    assert False

def test_unrelated(): assert False
"""


def test_shared_terminals_have_a_trace_and_snapshots_for_each_test(run, pytester):
    result = run(SHARED)
    result.assert_outcomes(passed=1, failed=2, errors=1)
    stored = {path.name: path.read_text() for path in pytester.path.glob("__snapshots__/test_suite/*")}
    assert sorted(stored) == ["test_first--2.txt", "test_first.txt", "test_second.txt"]
    assert "alpha" in stored["test_first.txt"]
    assert "beta" in stored["test_second.txt"]

    _, teardown, second, unrelated = re.split(r"(?m)^_+ .*test_\w+ _+$", result.stdout.str())
    assert "1 | beta" in teardown
    assert "1 | beta" in second
    assert "1 | beta" not in unrelated
    trace = Path(re.search("As text: (.*)", second)[1]).read_text()
    assert "echo pid" in trace
    assert "Ctrl+U" in trace
    assert "test_first" not in trace
    assert not is_alive(re.search(r"0 \| pid (\d+)", second)[1])


def test_settings(run, pytester):
    suite = "def test_size(tui): assert tui.spawn('cat', rows=7).select('[cols,rows]') == [33, 7]"
    pytester.makepyprojecttoml("[tool.pytest.ini_options]\ntui_cols = 33\ntui_rows = 5")
    run(suite).assert_outcomes(passed=1)
    assert not (pytester.path / "tui-traces").exists()
    run(suite, "-o", "tui_trace=on", "-o", "tui_trace_dir=out").assert_outcomes(passed=1)
    assert len(list((pytester.path / "out").glob("*.html"))) == 1
    assert "Trace:" not in run(FAILING, "-o", "tui_trace=off").stdout.str()
    run(suite, "-o", "tui_timeout=soon").stderr.fnmatch_lines(["ERROR: *'soon'"])
    run(suite, "-o", "tui_trace=always").stderr.fnmatch_lines(["ERROR: tui_trace must be one of*"])


@pytest.mark.parametrize(("setting", "width"), [("true", 2), ("false", 4)])
def test_the_graphemes_setting(run, setting, width):
    suite = f"""
def test_width(tui):
    term = tui.spawn(["printf", "👍🏽"])
    term.wait_for_exit()
    assert term.screen().cursor.col == {width}
"""
    run(suite, "-o", f"tui_graphemes={setting}").assert_outcomes(passed=1)


def test_settings_in_native_toml(run, pytester):
    pytester.makepyprojecttoml("[tool.pytest]\ntui_cols = 33\ntui_timeout = 9")
    run("def test_size(tui): assert tui.spawn('cat').screen().cols == 33").assert_outcomes(passed=1)


def test_snapshots(run, pytester, monkeypatch):
    def suite(word):
        return f"""
def test_word(tui):
    term = tui.spawn(["echo", "{word}"])
    term.wait_for_exit()
    expect(term).to_match_screen_snapshot()
"""

    stored = pytester.path / "__snapshots__/test_suite/test_word.txt"
    with monkeypatch.context() as ci:
        ci.setenv("CI", "true")
        run(suite("one")).stdout.fnmatch_lines(["*does not exist, and none is written under CI*"])
    run(suite("one")).assert_outcomes(passed=1)
    run(suite("two")).stdout.fnmatch_lines(["*-  0 |one", "*+  0 |two"])
    assert "|one" in stored.read_text()
    run(suite("two"), "--snapshot-update", "-p", "no:syrupy").assert_outcomes(passed=1)
    assert "|two" in stored.read_text()


def test_another_plugin_may_have_the_same_option(run, pytester):
    pytester.makepyfile(
        other="def pytest_addoption(parser): parser.addoption('--snapshot-update', action='store_true')"
    )
    args = ["-p", "other", "-p", "no:syrupy", "--snapshot-update"]
    run("def test_nothing(tui): pass", *args).assert_outcomes(passed=1)
