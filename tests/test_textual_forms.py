"""Textual's stock form controls. Each test ends with what the program says that they hold."""

import sys

import pytest
from support import PATIENT, ROOT

from tuiharness import expect


@pytest.fixture
def form(spawn):
    def start(**env):
        term = spawn([sys.executable, ROOT / "examples/apps/contact.py"], env={"NO_COLOR": None, **env})
        term.wait_for("Calls", timeout=PATIENT)
        return term

    return start


def expect_answers(term, answers):
    term.get_by_role("button", "Save").click()
    expect(term).to_show(f"answers: {answers}.")


def test_a_check_box_between_a_drop_down_and_a_button(form):
    term = form()
    term.fill("Name", "Ada")
    expect(term.get_by_role("textbox", "Name")).to_have_value("Ada")
    group = term.get_by_role("combobox", "Group")
    expect(group).to_be_empty()
    group.click()
    term.choose("Work")
    expect(group).to_have_value("Work")
    expect(group).to_be_focused()
    term.check("Favourite")
    expect(term.get_by_role("checkbox", "Favourite")).to_be_focused()
    expect_answers(term, "Ada, Work, favourite mail")


@pytest.mark.parametrize("theme", ["textual-light", "ansi-dark"])
def test_switches(form, theme):
    term = form(TEXTUAL_THEME=theme, COLORTERM="truecolor")
    expect(term.get_by_role("textbox")).to_have_count(1)
    expect(term.get_by_text("Auto sync")).not_to_be_checked()
    term.check("Favourite")
    term.check("Auto sync")
    term.check("Auto sync")
    expect(term.get_by_role("checkbox", "Auto sync")).to_be_focused()
    term.uncheck("Mail")
    term.get_by_role("checkbox", "Calls").check()
    expect_answers(term, ", None, favourite sync calls")
