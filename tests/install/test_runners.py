"""The built packages beside other versions of the test runners than those of the checkout."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
NPM_INSTALL = ["npm", "install", "--no-audit", "--no-fund", "--ignore-scripts"]
SNAPSHOT = "tuiharness snapshot 1, 80x24\n|hi\n"

VITEST_SUITE = """
import { expect, test } from "tuiharness/vitest";

test("passes", async ({ tui }) => {
  const term = await tui.spawn(["sh", "-c", "echo hi; read x"], { timeout: 30_000 });
  await expect(term).toShow("hi");
  await expect(term.getByText("bye")).not.toBeShown();
  await expect(term).toMatchScreenSnapshot();
  expect(1).toMatchSnapshot();
});

test.skip("skipped", async ({ tui }) => {
  // @ts-expect-error: the matchers have their types
  await expect(await tui.spawn("cat")).toHaveCount("one");
});
"""
PYTEST_SUITE = """
from tuiharness import expect

def test_both(tui, snapshot):
    expect(tui.spawn(["echo", "hi"])).to_match_screen_snapshot(timeout=30)
    assert snapshot == 1
"""

pytestmark = pytest.mark.timeout(900)


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("NO_COLOR", "1")
    for name in ("CI", "TUIHARNESS_LIBRARY", "TUIHARNESS_KEEPER", "PYTHONPATH", "PYTEST_XDIST_WORKER"):
        monkeypatch.delenv(name, raising=False)


def run(*command, fails=False, **env):
    done = subprocess.run(command, env=os.environ | env, capture_output=True, text=True)
    assert bool(done.returncode) == fails, done.stdout + done.stderr
    return done.stdout + done.stderr


def store(folder, *names):
    folder.mkdir(parents=True)
    for name in names:
        (folder / name).write_text(SNAPSHOT)


def use_node(major, monkeypatch):
    if int(re.match(r"v(\d+)", run("node", "--version"))[1]) >= major:
        return
    if not shutil.which("micromamba"):
        pytest.skip(f"this needs Node {major}, or micromamba to install it")
    prefix = Path("node").absolute()
    run("micromamba", "create", "--yes", "--prefix", prefix, "--channel", "conda-forge", f"nodejs={major}")
    monkeypatch.setenv("PATH", str(prefix / "bin"), prepend=os.pathsep)


@pytest.mark.parametrize(("vitest", "node"), [(3, 20), (4, 20), (5, 24)])
def test_vitest(vitest, node, monkeypatch):
    use_node(node, monkeypatch)
    Path("package.json").write_text("{}")
    run(*NPM_INSTALL, *ROOT.glob("dist/*.tgz"), f"vitest@{vitest}", f"@types/node@{node}")
    Path("a.test.mts").write_text(VITEST_SUITE)
    options = ["--strict", "--noEmit", "--module", "nodenext", "--types", "node"]
    run("node", ROOT / "node_modules/typescript/bin/tsc", *options, "a.test.mts")

    command = ["node", "node_modules/vitest/vitest.mjs", "run", "--testTimeout=60000"]
    folder = Path("__snapshots__/a.test.mts")
    store(folder, "skipped.txt", "gone.txt")
    assert "none is written under CI" in run(*command, fails=True, CI="true")
    assert "found 1 obsolete snapshot" in run(*command)
    assert "removed 1 obsolete snapshot" in run(*command, "-u")
    assert sorted(os.listdir(folder)) == ["passes.txt", "skipped.txt"]
    assert "obsolete" not in run(*command, CI="true")


def test_jest_leaves_our_files():
    Path("package.json").write_text("{}")
    run(*NPM_INSTALL, "jest@30")
    Path("a.test.js").write_text("test('a', () => expect(1).toMatchSnapshot());")
    folder = Path("__snapshots__/b.test.js")
    store(folder, "ours.txt")
    Path("__snapshots__/b.test.js.snap").write_text("")
    assert "1 snapshot file removed" in run("node_modules/.bin/jest", "-u")
    assert "obsolete" not in run("node_modules/.bin/jest", "--ci")
    assert (folder / "ours.txt").read_text() == SNAPSHOT


@pytest.mark.parametrize(
    "packages", [["syrupy==4.6.1", "pytest==7.4.4"], ["syrupy==5.0.0", "pytest==8.4.2"]], ids=" ".join
)
def test_an_older_syrupy(packages):
    run(Path(sys.executable).resolve(), "-m", "venv", "venv")
    run("venv/bin/pip", "install", *ROOT.glob("dist/*.whl"), *packages)
    Path("test_a.py").write_text(PYTEST_SUITE)
    folder = Path("__snapshots__/test_a")
    store(folder, "test_both.txt", "test_gone.txt")
    assert "Removed 1 obsolete snapshot" in run("venv/bin/pytest", "--snapshot-update")
    assert os.listdir(folder) == ["test_both.txt"]
    assert "1 snapshot passed.\n" in run("venv/bin/pytest")
