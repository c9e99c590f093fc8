"""Lints and runs the tests that codegen writes, in each of its languages."""

import os
import shutil
import subprocess
import sys

from support import PATIENT, ROOT, need

ENDINGS = [".py", ".test.ts", "_test.go", ".sh"]


def _run(*command, cwd, **variables):
    env = os.environ | {"PATH": f"{ROOT / 'build'}:{os.environ['PATH']}", "CI": ""} | variables
    return subprocess.run(
        command, cwd=cwd, env=env, text=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    )


def lint(path):
    """Fails unless the language's linter and formatter accept the file, with this project's settings."""
    ruff = ROOT / "build/venv/bin/ruff"
    settings = ["--no-cache", "--config", ROOT / "pyproject.toml"]
    commands = {
        ".py": [[ruff, "check", *settings, "--ignore=I001"], [ruff, "format", *settings, "--diff"]],
        ".ts": [[ROOT / "node_modules/.bin/biome", "ci", "--error-on-warnings", "--vcs-enabled=false"]],
        ".go": [["gofmt", "-d"]],
        ".sh": [["shellcheck"]],
    }
    if path.suffix == ".sh":
        need("shellcheck")
    if path.suffix == ".ts":
        shutil.copy(ROOT / "biome.json", path.parent)
    for command in commands[path.suffix]:
        done = _run(*command, path.name, cwd=path.parent)
        assert done.returncode == 0, done.stdout


def run(path, timeout=PATIENT, **variables):
    """Runs a test file where it is, and returns the finished process."""
    here = path.parent
    if path.suffix == ".ts" and not (here / "node_modules").exists():
        (here / "node_modules").mkdir()
        (here / "node_modules/tuiharness").symlink_to(ROOT)
        (here / "node_modules/vitest").symlink_to(ROOT / "node_modules/vitest")
    if path.suffix == ".go":
        module = "github.com/tuiharness/tuiharness"
        (here / "go.mod").write_text(f"module sample\nrequire {module} v0.0.0\nreplace {module} => {ROOT}\n")
        shutil.copy(ROOT / "go.sum", here)
        variables["CGO_ENABLED"] = "0"
    runners = {
        ".py": [sys.executable, "-m", "pytest", "-q", "-o", f"tui_timeout={timeout}"],
        ".ts": ["node", ROOT / "node_modules/vitest/vitest.mjs", "run"],
        ".go": ["go", "test", "-mod=mod", "-trimpath", "-count=1"],
        ".sh": ["sh"],
    }
    return _run(*runners[path.suffix], path.name, cwd=here, **variables)
