"""What a pytest run does to stored snapshots: beside the real syrupy, and when some are obsolete."""

import pytest

pytest_plugins = ["pytester"]

SNAPSHOT = "tuiharness snapshot 1, 80x24\n|hi\n"
HEADER = """
import os, pytest
from tuiharness import expect, spawn

def check(tui, name=None, **options):
    expect(tui.spawn(["echo", "hi"])).to_match_screen_snapshot(name, timeout=30, **options)
"""
UPDATE = "--snapshot-update"


class Suite:
    def __init__(self, pytester):
        self.pytester = pytester
        self.folder = pytester.path / "__snapshots__"

    def write(self, **sources):
        self.pytester.makepyfile(**{name: HEADER + source for name, source in sources.items()})

    def store(self, names, text=SNAPSHOT, encoding="utf-8"):
        for name in names:
            path = self.folder / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, encoding=encoding)

    def stored(self):
        return {str(path.relative_to(self.folder)) for path in self.folder.rglob("*") if path.is_file()}

    def run(self, *args):
        return self.pytester.runpytest_subprocess(*args)


@pytest.fixture
def suite(pytester, monkeypatch):
    monkeypatch.delenv("CI", raising=False)
    # With this variable, syrupy would take the inner run for a worker.
    monkeypatch.delenv("PYTEST_XDIST_WORKER", raising=False)
    return Suite(pytester)


def test_syrupy_that_is_only_installed_leaves_our_files(suite):
    suite.write(test_a="def test_one(tui): check(tui)\n@pytest.mark.skip\ndef test_two(): pass")
    suite.store(["test_a/test_one.txt"], encoding="utf-16")
    suite.store(["test_a/test_two.txt"], f"<<<<<<< ours\n{SNAPSHOT}")
    suite.store(["login.screen"], encoding="utf-8-sig")
    before = suite.stored()
    assert suite.run().ret == 0
    assert suite.run(UPDATE).ret == 0
    assert suite.stored() == before


@pytest.mark.parametrize(
    "plugins",
    [["syrupy", "tuiharness"], ["tuiharness", "syrupy", "xdist"], ["tuiharness"]],
    ids=["syrupy-first", "ours-first-with-xdist", "syrupy-from-conftest"],
)
def test_syrupy_still_minds_its_own_files(suite, plugins, monkeypatch):
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
    args = [f"-p{name}" for name in plugins] + (["-n2"] if "xdist" in plugins else [])
    if "syrupy" not in plugins:
        suite.pytester.makeconftest("pytest_plugins = ['syrupy']")
    both = """
from syrupy.extensions.single_file import SingleFileSnapshotExtension

class Text(SingleFileSnapshotExtension):
    file_extension = _file_extension = "txt"

def test_ours(tui): check(tui)
def test_amber(snapshot): assert snapshot == 1
def test_text(snapshot): assert snapshot(extension_class=Text) == b"theirs"
"""
    suite.write(test_a=both)
    assert suite.run(*args, UPDATE).ret == 0
    wanted = {"test_a.ambr", "test_a/test_ours.txt", "test_a/test_text.txt"}
    assert suite.stored() == wanted

    suite.store(["test_a/test_gone.txt"], "theirs")
    unused = suite.run(*args)
    assert unused.ret == 1
    unused.stdout.fnmatch_lines(["2 snapshots passed. 1 snapshot unused."])
    assert suite.run(*args, UPDATE).ret == 0
    assert suite.stored() == wanted


EVERY_KIND = """
def test_passes(tui): check(tui)

class TestGroup:
    @pytest.mark.parametrize("case", ["a", pytest.param("b", marks=pytest.mark.skip)])
    def test_case(self, tui, case): check(tui, "named")

@pytest.mark.skip
def test_skipped(tui): check(tui)

@pytest.mark.xfail
def test_expected(): assert False

def test_fails(): assert False

@pytest.fixture
def broken(): raise RuntimeError

def test_set_up(broken): pass

if False:
    def test_elsewhere(tui): check(tui)

def test_by_path_outside_the_fixture():
    with spawn(["echo", "hi"]) as term:
        expect(term).to_match_screen_snapshot(path=os.environ["GIVEN_PATH"], timeout=30)
"""


@pytest.mark.parametrize("args", [["-pno:syrupy"], ["-n2"]], ids=["alone", "xdist"])
def test_obsolete_snapshots_are_reported_and_removed_by_an_update(suite, args, monkeypatch):
    monkeypatch.setenv("GIVEN_PATH", "__snapshots__/test_a/given.txt")
    suite.write(test_a=EVERY_KIND, test_absent="pytest.importorskip('absent')", test_ignored="")
    stems = "test_passes test_skipped--2 test_expected test_fails test_set_up test_elsewhere given"
    stems += " TestGroup.test_case-a-9bfb66--named TestGroup.test_case-b-34dd0b--named"
    kept = {f"test_a/{stem}.txt" for stem in stems.split()}
    kept |= {"test_absent/test_any.txt", "test_ignored/test_any.txt", "shared/login.txt"}
    obsolete = {
        "test_a/TestGroup.test_case-c-ec6b2c--named.txt",
        "test_a/test_passes--2.txt",
        "test_a/test_renamed.txt",
        "test_deleted/test_any.txt",
    }
    suite.store(kept | obsolete)
    args = [*args, "--ignore=test_ignored.py"]

    listed = [f"  __snapshots__/{name}" for name in sorted(obsolete)]
    suite.run(*args).stdout.fnmatch_lines(["Found 4 obsolete snapshots*", *listed], consecutive=True)
    assert suite.stored() == kept | obsolete
    suite.run(*args, UPDATE).stdout.fnmatch_lines(["Removed 4 obsolete snapshots:", *listed])
    assert suite.stored() == kept
    assert not (suite.folder / "test_deleted").exists()


SHARD = "def pytest_collection_modifyitems(items): del items[1:]"
FAILED_BEFORE = """
def pytest_cmdline_main(config):
    cache = config.rootpath / ".pytest_cache/v/cache"
    cache.mkdir(parents=True)
    (cache / "lastfailed").write_text('{"test_a.py::test_one": true}')
"""


@pytest.mark.parametrize(
    ("first", "conftest", "args"),
    [
        pytest.param("check(tui)", "", ["-k", "one"], id="keyword"),
        pytest.param("check(tui)", "", ["-m", "not usefixtures", "-n2"], id="marker"),
        pytest.param("check(tui)", "", ["test_a.py::test_one"], id="node-id"),
        pytest.param("check(tui)", "", ["--setup-only"], id="set-up-only"),
        pytest.param("check(tui)", SHARD, [], id="shard"),
        pytest.param("check(tui)", FAILED_BEFORE, ["--lf"], id="last-failed"),
        pytest.param("assert False", "", ["-x"], id="first-failure"),
        pytest.param("raise KeyboardInterrupt", "", [], id="interrupted"),
        pytest.param("os._exit(1)", "", ["-n1"], id="crashed-worker"),
    ],
)
def test_a_part_of_a_run_removes_nothing(suite, first, conftest, args):
    second = "@pytest.mark.usefixtures('tmp_path')\ndef test_two(tui): check(tui)"
    suite.write(test_a=f"def test_one(tui): {first}\n{second}")
    suite.pytester.makeconftest(conftest)
    names = {"test_a/test_one.txt", "test_a/test_two.txt", "test_a/test_gone.txt", "test_b/test_any.txt"}
    suite.store(names)
    result = suite.run(UPDATE, *args)
    result.stdout.fnmatch_lines(["*test session starts*"])
    assert "obsolete" not in result.stdout.str()
    assert "INTERNALERROR" not in result.stdout.str()
    assert suite.stored() == names


def test_a_plugin_that_runs_a_test_again_loses_no_snapshot(suite):
    suite.pytester.makeconftest("""
        from _pytest.runner import runtestprotocol

        def pytest_runtest_protocol(item, nextitem):
            runtestprotocol(item, log=False, nextitem=nextitem)
    """)
    suite.write(test_a="def test_one(tui): check(tui)")
    suite.store(["test_a/test_one.txt", "test_a/test_one--2.txt"])
    assert suite.run("-n1", UPDATE).ret == 0
    assert suite.stored() == {"test_a/test_one.txt"}


def test_a_run_of_one_file_judges_only_that_file(suite):
    suite.write(test_a="def test_one(tui): check(tui)", test_b="")
    kept = {"test_a/test_one.txt", "test_b/test_gone.txt", "test_deleted/test_any.txt"}
    suite.store({*kept, "test_a/test_gone.txt"})
    reported = suite.run("test_a.py", UPDATE, "--snapshot-no-cleanup")
    reported.stdout.fnmatch_lines(["Found 1 obsolete snapshot,*"])
    assert reported.ret == 0
    assert suite.run("test_a.py", UPDATE).ret == 0
    assert suite.stored() == kept
