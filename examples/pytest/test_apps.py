import os
import re
import shutil
import sys
from pathlib import Path

import pytest

from tuiharness import Region, expect

APPS = Path(__file__).parents[1] / "apps"
WIZARD = ["node", APPS / "ink/wizard.mjs"]
TODO = [sys.executable, APPS / "todo.py"]


def test_wizard_creates_a_project(tui):
    term = tui.spawn(WIZARD, cols=50, rows=10)
    expect(term).to_show("my-project", dim=True)
    term.type("demo")
    term.press("Enter")

    expect(term).to_show("Template")
    term.press("Down")
    expect(term.get_by_style(fg="cyan")).to_contain_text("Web server")
    term.press("Enter")

    expect(term).to_show("Features")
    term.press("Space", "Down", "Space")
    expect(term.get_by_text("◉")).to_have_count(2)
    expect(term).to_match_screen_snapshot("features", styles=True)
    term.press("Enter")

    expect(term).to_show("demo · Web server · Linting, Tests")
    term.press("Enter")
    expect(term).to_have_exit_code(0)
    expect(term).to_match_screen_snapshot("created", mask=re.compile(r"\d+ ms"))


def test_wizard_needs_a_name(tui):
    term = tui.spawn(WIZARD)
    expect(term).to_show("Project name")
    term.press("Enter")
    expect(term.get_by_text("A name is required")).to_have_text_style(fg="red")
    term.type("x")
    expect(term).not_to_show("required")


def test_todo_with_the_mouse(tui):
    term = tui.spawn(TODO, cols=60, rows=10)
    expect(term).to_show("What next?")
    term.submit("Buy milk")
    expect(term).to_show("1 left")
    term.type("Walk the dog")
    term.get_by_text("Add").click()
    expect(term).to_show("2 left")

    term.get_by_text("Buy milk").click()
    expect(term).to_show("1 left")
    expect(term).to_match_screen_snapshot(region=Region(row=4))


@pytest.mark.skipif(not shutil.which("vim") and not os.environ.get("CI"), reason="vim is not installed")
def test_vim_saves_a_file(tui, tmp_path):
    term = tui.spawn(["vim", "--clean", "-c", "set title", "note.txt"], cwd=tmp_path)
    expect(term).to_have_title(re.compile("note.txt"))
    term.type("ihello")
    expect(term).to_show("INSERT", bold=True)
    term.press("Escape")
    expect(term).to_have_cursor(0, 4)
    term.type(":wq\r")
    expect(term).to_have_exit_code(0)
    assert (tmp_path / "note.txt").read_text() == "hello\n"
