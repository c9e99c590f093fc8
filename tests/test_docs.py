"""Runs each code sample of the docs.

A block without a language is output, or a command that needs a person or an install. Some of those have a
test of their own here.

The samples that are tests run together, once for each language. A sample that starts with a comment such as
"# counter.py" is saved under that name.
"""

import json
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import pytest
from support import MENU, ROOT, need

import tuiharness
from tuiharness import expect

pytest_plugins = ["pytester"]


class Sample(NamedTuple):
    page: str
    language: str
    code: str

    @property
    def file_name(self):
        named = re.match(r"(?:#|//) ([\w.]+\.\w+)\n", self.code)
        return named and named[1]

    @property
    def runner(self):
        """The test runner that takes this sample, or None if it runs by itself."""
        if self.page == "ci":
            return "shards"
        if self.language == "python":
            return "pytest"
        if self.language == "go":
            return "go" if self.file_name or "tuitest." in self.code else None
        is_for_vitest = self.file_name or "tuiharness/vitest" in self.code
        return "vitest" if self.language in ("js", "ts") and is_for_vitest else None


PAGES = [ROOT / "README.md", *sorted(page for page in ROOT.glob("docs/**/*.md") if not page.is_symlink())]
SAMPLES = [
    Sample(page.stem, language, code)
    for page in PAGES
    for language, code in re.findall(r"```(\w+)\n(.*?)```", page.read_text(), re.DOTALL)
    if (page.name, language) != ("agents.md", "python")  # examples/agents runs that, where the agents are
    if page.name != "plugins.md"  # and all of this page
]
VITEST = ["node", ROOT / "node_modules/vitest/vitest.mjs", "run"]


@pytest.fixture
def project(pytester, monkeypatch, tmp_path_factory):
    """A directory in which the checkout is installed for each language, with a daemon of its own."""
    for program in ("vim", "mc", "dialog"):
        need(program)
    for name, target in {
        "examples/apps": "examples/apps",
        "node_modules/tuiharness": "",
        "node_modules/vitest": "node_modules/vitest",
        "node_modules/ink": "examples/apps/ink/node_modules/ink",
        "node_modules/react": "examples/apps/ink/node_modules/react",
    }.items():
        (pytester.path / name).parent.mkdir(exist_ok=True)
        (pytester.path / name).symlink_to(ROOT / target)
    # This makes python3 the interpreter that has Textual.
    monkeypatch.setenv("PATH", f"{ROOT / 'build'}:{Path(sys.executable).parent}:{os.environ['PATH']}")
    # Under CI, a missing snapshot would not be written.
    monkeypatch.delenv("CI", raising=False)
    # The project's own path has the test's whole name, which leaves no room for that of a socket.
    monkeypatch.setenv("TUIHARNESS_STATE_DIR", str(tmp_path_factory.mktemp("state")))
    monkeypatch.setenv("TUIHARNESS_TOKEN", "secret")
    monkeypatch.setenv("PYTHON_BASIC_REPL", "1")
    yield pytester
    run("tuiharness", "daemon", "stop")


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def plain_block(page, start):
    """Returns the only block of a guide that has no language and starts with the text."""
    blocks = re.findall(r"```(\w*)\n(.*?)```", (ROOT / f"docs/guides/{page}.md").read_text(), re.DOTALL)
    [block] = [text for language, text in blocks if not language and text.startswith(start)]
    return block


# A pattern for what each shell sample prints, by its first words.
PRINTED = {
    "tuiharness create mc": r"(?s)10Quit.*\bmenubar\b.*10Quit",
    "tuiharness create --cols": r"(?m)^written\b",
    "tuiharness thread open": r"\b42\b",
    "mkdir -p .claude": r"\A\Z",
    """echo '{"id":1""": r'"version":',
    """echo '{"hello":""": r'"text":"Hi"',
}


def run_sh(project, code):
    if code.startswith("make"):  # this suite is run by these
        commands = [line.partition("#")[0].strip() for line in code.splitlines()]
        assert set(commands) <= set((ROOT / ".ci/run").read_text().splitlines())
        return
    [pattern] = [pattern for start, pattern in PRINTED.items() if code.startswith(start)]
    assert re.search(pattern, run("sh", "-ec", code))
    if "SKILL.md" in code:
        assert "\nname: tuiharness\n" in (project.path / ".claude/skills/tuiharness/SKILL.md").read_text()


def run_ts(project, code):
    status = json.loads(run("tuiharness", "daemon", "start", "--json", "--tcp", "--addr=127.0.0.1:0"))
    run("tuiharness", "thread", "open", "--id=py", "--prompt=>>> $", "python3")
    printed = run(
        "node", project.makefile(".mjs", sample=code), env=os.environ | {"TUIHARNESS_ADDR": status["tcp"]}
    )
    if "Harness(" in code:  # The other sample only imports, which fails if a name is missing.
        assert printed.endswith("ready\n")
        assert re.search(r"\b42\b", run("tuiharness", "thread", "show", "py"))


def run_js(project, code):
    project.makefile(".config.mjs", vitest=code)
    test = 'test("cols", async ({ tui }) => expect((await tui.spawn("true")).screen().cols).toBe(100));'
    project.makefile(".test.mts", sample='import { expect, test } from "tuiharness/vitest";\n' + test)
    run(*VITEST)


def run_jsx(_, code):
    # The Node tests run this file, since React and assistant-ui are installed beside it.
    assert (ROOT / "bindings/node/test/peers/terminal-runtime.mjs").read_text().endswith(code)


def run_go(project, code):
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


@pytest.mark.parametrize(
    "sample", [sample for sample in SAMPLES if not sample.runner], ids=lambda s: f"{s.page}-{s.language}"
)
def test_the_sample_runs(sample, project):
    globals()[f"run_{sample.language}"](project, sample.code)


def save_samples(project, runner, name_format, complete=str):
    """Saves the samples of a runner, and returns all of their code."""
    samples = [sample for sample in SAMPLES if sample.runner == runner]
    for number, sample in enumerate(samples):
        name = sample.file_name or name_format.format(f"{sample.page}_{number}")
        (project.path / name).write_text(complete(sample.code))
    return "\n".join(sample.code for sample in samples)


def count(pattern, code):
    return len(re.findall(pattern, code, re.MULTILINE))


def record_the_counter(tui, command):
    """Follows the last step of a first test: it runs the guide's codegen command, and uses the counter."""
    person = tui.spawn(["sh", "-ec", command], env=GO_DIRS, timeout=120)
    expect(person).to_show("Count: 0")
    person.press("Up")
    expect(person).to_show("Count: 1")
    person.press("q")
    expect(person).to_have_exit_code(0)
    recorded = Path(re.search(r"-o (\S+)", command)[1]).read_text()
    assert '"Count: 1"' in recorded
    return recorded


def assert_snapshots_are_as_in_the_recipes(folder):
    recipes = (ROOT / "docs/guides/recipes.md").read_text()
    shown = re.findall(r"```\n(tuiharness snapshot .*?)```", recipes, re.DOTALL)
    assert sorted(file.read_text() for file in folder.rglob("*.txt")) == sorted(shown)


@pytest.mark.timeout(600)
def test_the_python_samples_pass(project, tui):
    code = save_samples(project, "pytest", "test_{}.py")
    code += record_the_counter(tui, plain_block("pytest", "tuiharness codegen"))
    result = project.runpytest_subprocess("--ignore=examples", "-o", "tui_timeout=30")
    result.assert_outcomes(passed=count(r"^def test_", code))
    assert_snapshots_are_as_in_the_recipes(project.path / "__snapshots__")


@pytest.mark.timeout(600)
def test_the_node_samples_pass(project, tui):
    code = save_samples(project, "vitest", "{}.test.mts")
    # The checkout is linked and not installed, so the command comes from PATH.
    code += record_the_counter(tui, plain_block("vitest", "npx tuiharness codegen").removeprefix("npx "))
    settings = {
        "include": ["*.test.mts"],
        "isolate": False,
        "testTimeout": 90_000,
        "provide": {"tui": {"timeout": 30_000}},
    }
    project.makefile(".config.mjs", vitest=f"export default {json.dumps({'test': settings})};")
    report = json.loads(run(*VITEST, "--reporter=json"))
    assert report["numPassedTests"] == count(r"^test\(", code)
    assert_snapshots_are_as_in_the_recipes(project.path / "__snapshots__")


def as_file_of_package_main(code):
    """Moves a Go sample into package main, and adds the imports of one that leaves them out."""
    if count(r"^package ", code):
        return re.sub(r"^package \w+", "package main", code, flags=re.MULTILINE)
    known = [
        "fmt",
        "net",
        "regexp",
        "testing",
        "time",
        "github.com/tuiharness/tuiharness/bindings/go/tuitest",
    ]
    imports = [f'import "{path}"\n' for path in known if count(rf"\b{Path(path).name}\.[A-Z]", code)]
    return "".join(["package main\n", *imports, code])


@pytest.mark.timeout(600)
def test_the_go_samples_pass(project, tui):
    code = save_samples(project, "go", "{}_test.go", as_file_of_package_main)
    # The module has the example's version of Bubble Tea, and finds the checkout as the guide says.
    example = ROOT / "examples/gotest"
    (project.path / "go.mod").write_text((example / "go.mod").read_text())
    (project.path / "go.sum").write_text((example / "go.sum").read_text() + (ROOT / "go.sum").read_text())
    env = os.environ | GO_DIRS | {"CGO_ENABLED": "0"}
    edits = re.findall(r"go mod edit .*\n", plain_block("go", "go mod edit"))
    run("sh", "-ec", "".join(edits).replace("PATH_TO_CHECKOUT", shlex.quote(str(ROOT))), env=env)
    run("go", "build", "-mod=mod", "-trimpath", "-o", "counter", env=env)
    code += record_the_counter(tui, plain_block("go", "go install").splitlines()[-1])
    printed = run("go", "test", "-mod=mod", "-trimpath", "-v", ".", env=env)
    assert count(r"^--- PASS", printed) == count(r"^func Test\w+\(t ", code)
    assert_snapshots_are_as_in_the_recipes(project.path / "testdata")


SHARDED_TESTS = {
    "pytest": ("test_{0}.py", "def test_{0}(): open('ran', 'a').write('{0}')"),
    "vitest": (
        "{0}.test.mjs",
        'import fs from "node:fs"; import {{ test }} from "vitest";\n'
        'test("{0}", () => fs.appendFileSync("ran", "{0}"));',
    ),
    "go test": (
        "{0}_test.go",
        'package a; import ("os"; "testing")\n'
        'func Test{0}(*testing.T) {{ b, _ := os.ReadFile("ran")\n'
        'os.WriteFile("ran", append(b, "{0}"...), 0o600) }}',
    ),
}


@pytest.mark.parametrize("runner", SHARDED_TESTS)
def test_the_shards_run_each_test_once(runner, project):
    [command] = [s.code for s in SAMPLES if (s.page, s.language) == ("ci", "sh") and runner in s.code]
    file_name, source = SHARDED_TESTS[runner]
    for name in "AB":
        (project.path / file_name.format(name)).write_text(source.format(name))
    project.makefile(".mod", go="module example.com/shards")
    (project.path / "node_modules/.bin").mkdir()
    (project.path / "node_modules/.bin/vitest").symlink_to(VITEST[1])

    def run_shard(number):
        run("sh", "-ec", command, env=os.environ | GO_DIRS | {"SHARD": number, "SHARDS": "2"})
        return sorted((project.path / "ran").read_text())

    assert len(run_shard("1")) == 1
    assert run_shard("2") == ["A", "B"]


def test_troubleshooting_shows_a_real_failure(tui):
    term = tui.spawn(MENU, cols=30, rows=6)
    term.wait_for("Hot chocolate")
    term.press("Down")
    term.wait_for("> Flat white")
    with pytest.raises(tuiharness.ExpectationError) as failure:
        expect(term).to_show("Green tea", reverse=True, timeout=0)
    message = re.sub(r"After \d+ ms", "After 5000 ms", str(failure.value))
    assert message in (ROOT / "docs/guides/troubleshooting.md").read_text()


def test_codegen_writes_the_test_that_its_guide_shows(project, tui):
    def steps(code):
        return code.partition("\n    expect(")[2]

    [sample] = [sample for sample in SAMPLES if sample.page == "codegen"]
    written = project.path / "test_order.py"
    live = plain_block("codegen", "tuiharness codegen -o test_order.py -- ")
    person = tui.spawn(["sh", "-ec", live], timeout=60)
    order_a_flat_white(person)
    assert steps(sample.code)
    assert steps(written.read_text()) == steps(sample.code)

    written.unlink()
    with tui.spawn(MENU, record="order.cast", record_input=True, timeout=60) as term:
        order_a_flat_white(term)
    run("sh", "-ec", plain_block("codegen", "tuiharness codegen -o test_order.py --from"))
    assert steps(written.read_text()) == steps(sample.code)


def order_a_flat_white(term):
    expect(term).to_show("Hot chocolate")
    term.press("Down")
    expect(term).to_show("> Flat white")
    term.press("Enter")
    expect(term).to_show("Your name:")
    term.type("Ada\r")
    expect(term).to_have_exit_code(0)


def test_audit_prints_what_its_guide_shows(project):
    command, *shown, _ = plain_block("audit", "$ ").splitlines()
    command = command.removeprefix("$ ").replace(" -- ", " --check exit,interrupt,terminate -- ")
    done = subprocess.run(shlex.split(command), capture_output=True, text=True)
    assert (done.returncode, done.stdout.splitlines()[: len(shown)]) == (1, shown)


def test_explore_prints_what_its_guide_shows(project):
    (project.path / "menu.py").write_text(
        (ROOT / "tests/planted/curses_menu.py").read_text().replace("sys.argv[-1]", '"crash"')
    )
    command, *shown = plain_block("explore", "$ ").splitlines()
    command = command.removeprefix("$ ").replace(" -- ", " --seed 1 -- ")
    done = subprocess.run(shlex.split(command), capture_output=True, text=True)
    assert done.returncode == 1
    assert [line for line in shown if line not in (done.stdout + done.stderr).splitlines()] == ["..."]


def test_a_wrong_profile_gives_the_error_that_its_guide_shows(project):
    project.makefile(".toml", e2e="#\n" * 5 + '[agents.claude]\nargs = ["a", 2]')
    with pytest.raises(tuiharness.ValidationError) as failure:
        tuiharness.launch_agent(command="sh", prompt="> $")
    assert plain_block("profiles", "/src/shop").removeprefix("/src/shop").strip() in str(failure.value)


def test_troubleshooting_has_every_error_and_reason():
    errors = (ROOT / "docs/reference/errors.md").read_text()
    codes = re.findall(r"^\| `([A-Z_]+)`", errors, re.MULTILINE)
    reasons = re.findall(r'Reason = "(\w+)"', (ROOT / "core/session/settled.go").read_text())
    assert codes
    assert reasons
    guide = (ROOT / "docs/guides/troubleshooting.md").read_text()
    assert [name for name in codes + reasons if f"`{name}`" not in guide] == []


def test_the_guide_to_the_cli_names_every_command():
    reference = (ROOT / "docs/reference/cli.md").read_text()
    commands = re.findall(r"^## tuiharness ([\w-]+)$", reference, re.MULTILINE)
    assert commands
    guide = (ROOT / "docs/guides/cli.md").read_text()
    assert [command for command in commands if f"`{command}`" not in guide] == []


def test_the_architecture_names_every_package_of_the_core():
    page = (ROOT / "docs/internals/architecture.md").read_text()
    packages = {f"core/{folder.name}" for folder in (ROOT / "core").iterdir() if folder.is_dir()}
    assert set(re.findall(r"`(core/\w+)`", page)) == packages


def test_the_steps_of_a_key_press_are_where_the_architecture_says():
    page = ROOT / "docs/internals/architecture.md"
    steps = re.findall(r"^\| \d+ \| `(\w+)` in \[.*?\]\((.*?)\)", page.read_text(), re.MULTILINE)
    assert steps
    for function, path in steps:
        assert count(
            rf"^\s*(async def|def|func|EXPORT) .*\b{function}\(", (page.parent / path).read_text()
        ), function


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
