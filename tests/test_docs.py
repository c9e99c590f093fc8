"""Runs each code sample of the docs. A block without a language is output, not code."""

import json
import os
import re
import subprocess

import pytest
from support import ROOT, need

import tuiharness

pytest_plugins = ["pytester"]

PAGES = [ROOT / "README.md", *sorted(page for page in ROOT.glob("docs/**/*.md") if not page.is_symlink())]
SAMPLES = [
    pytest.param(language, code, id=f"{page.stem}-{language}")
    for page in PAGES
    for language, code in re.findall(r"```(\w+)\n(.*?)```", page.read_text(), re.DOTALL)
    if (page.name, language) != ("agents.md", "python")  # examples/agents runs that, where the agents are
    if page.name != "plugins.md"  # and all of this page
]
VITEST = ["node", ROOT / "node_modules/vitest/vitest.mjs", "run"]


@pytest.fixture
def project(pytester, monkeypatch):
    """A directory in which the checkout is installed for each language, with a daemon of its own."""
    for program in ("vim", "mc", "dialog"):
        need(program)
    for name, target in {
        "examples/apps": "examples/apps",
        "node_modules/tuiharness": "",
        "node_modules/vitest": "node_modules/vitest",
    }.items():
        (pytester.path / name).parent.mkdir(exist_ok=True)
        (pytester.path / name).symlink_to(ROOT / target)
    monkeypatch.setenv("PATH", f"{ROOT / 'build'}:{os.environ['PATH']}")
    monkeypatch.setenv("TUIHARNESS_STATE_DIR", str(pytester.path / "state"))
    monkeypatch.setenv("TUIHARNESS_TOKEN", "secret")
    monkeypatch.setenv("PYTHON_BASIC_REPL", "1")
    yield pytester
    run("tuiharness", "daemon", "stop")


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def run_python(project, code):
    project.makepyfile(test_sample=code)
    project.runpytest_subprocess("test_sample.py", "-o", "tui_timeout=30").assert_outcomes(passed=1)


def run_sh(_, code):
    if code.startswith("make"):  # this suite is run by these
        commands = [line.partition("#")[0].strip() for line in code.splitlines()]
        assert set(commands) <= set((ROOT / ".ci/run").read_text().splitlines())
    else:
        run("sh", "-ec", code)


def run_ts(project, code):
    if "tuiharness/vitest" in code:
        project.makefile(".test.mts", sample=code)
        run(*VITEST, "--testTimeout=60000")
        return
    status = json.loads(run("tuiharness", "daemon", "start", "--json", "--tcp", "--addr=127.0.0.1:0"))
    run("tuiharness", "thread", "open", "--id=py", "--prompt=>>> $", "python3")
    printed = run(
        "node", project.makefile(".mjs", sample=code), env=os.environ | {"TUIHARNESS_ADDR": status["tcp"]}
    )
    assert printed.endswith("ready\n" if "Harness(" in code else "")


def run_js(project, code):
    project.makefile(".config.mjs", vitest=code)
    test = 'test("cols", async ({ tui }) => expect((await tui.spawn("true")).screen().cols).toBe(100));'
    project.makefile(".test.mts", sample='import { expect, test } from "tuiharness/vitest";\n' + test)
    run(*VITEST)


def run_jsx(_, code):
    # The Node tests run this file, since React and assistant-ui are installed beside it.
    assert (ROOT / "bindings/node/test/peers/terminal-runtime.mjs").read_text().endswith(code)


def run_go_test(project, code):
    """Runs a test file in a module of its own, which finds the checkout as the guide says."""
    project.makefile(".go", sample_test=code)
    (project.path / "go.sum").write_bytes((ROOT / "go.sum").read_bytes())
    env = os.environ | GO_DIRS | {"CGO_ENABLED": "0"}
    run("go", "mod", "init", "example.com/sample", env=env)
    run("go", "mod", "edit", "-require", "github.com/tuiharness/tuiharness@v0.0.0", env=env)
    run("go", "mod", "edit", "-replace", f"github.com/tuiharness/tuiharness={ROOT}", env=env)
    assert "--- PASS" in run("go", "test", "-mod=mod", "-trimpath", "-v", ".", env=env)


def run_go(project, code):
    if "bindings/go/tuitest" in code:
        run_go_test(project, code)
        return
    if not code.startswith("package"):  # It is a new method, which must compile as a file of core/api.
        files = {
            str(ROOT / "core/api/sample.go"): str(project.makefile(".go", sample="package api\n" + code))
        }
        overlay = project.makefile(".json", overlay=json.dumps({"Replace": files}))
        run("go", "-C", ROOT, "build", "-overlay", overlay, "./core/api", env=os.environ | GO_DIRS)
        return
    project.makefile(".go", main=code)
    run("tuiharness", "daemon", "start")
    assert run("go", "-C", ROOT, "run", project.path / "main.go", env=os.environ | GO_DIRS) == "42\n"


def run_toml(project, code):
    project.makefile(".toml", e2e=code)
    with tuiharness.launch_agent("python") as python:
        assert python.ask("6 * 7").reply == "42"


def run_json(_, code):
    with tuiharness.launch_agent(command="sh", prompt=re.compile("> $"), env={"PS1": "> "}, name="work"):
        assert tuiharness.call("agent_input", json.loads(code))["written"]


# pytester moves the home directory, and with it Go's caches.
GO_DIRS = json.loads(run("go", "env", "-json", "GOCACHE", "GOMODCACHE", "GOENV"))


@pytest.mark.parametrize(("language", "code"), SAMPLES)
def test_the_sample_runs(language, code, project):
    globals()[f"run_{language}"](project, code)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_the_links_lead_somewhere(page):
    def exists(link):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        headings = (
            re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE) if anchor and target.exists() else []
        )
        return (
            anchor in [re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") for text in headings]
            if anchor
            else target.exists()
        )

    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(), flags=re.DOTALL)
    assert [link for link in re.findall(r"\]\((?!https:)([^)]+)\)", prose) if not exists(link)] == []
