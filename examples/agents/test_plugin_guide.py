"""Follows docs/guides/plugins.md in an empty directory."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

HERE = Path(__file__).parent
PAGE = (HERE.parents[1] / "docs/guides/plugins.md").read_text()


def samples():
    """Yields each sample under the file name that the paragraph above it mentions last."""
    for paragraph, code in re.findall(r"((?:.+\n)+)\n```\w+\n((?s:.*?))```", PAGE):
        yield re.findall(r"`([\w./-]+\.\w+)`", paragraph)[-1], code


@pytest.mark.timeout(300)
def test_the_guide_ends_in_four_passing_tests(tmp_path):
    pinned = json.loads((HERE / "package.json").read_text())["dependencies"]["@anthropic-ai/claude-code"]
    assert f"@anthropic-ai/claude-code@{pinned}\n" in PAGE
    (tmp_path / "node_modules").symlink_to(HERE / "node_modules")
    for name, code in samples():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(code)
    done = subprocess.run([sys.executable, "-m", "pytest"], cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, "4 passed" in done.stdout) == (0, True), done.stdout + done.stderr
