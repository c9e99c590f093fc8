"""Locators and assertions on real programs."""

import re

import pytest

import tuiharness
from tuiharness import ExpectationError, expect


def fails(assertion, *args, saying, **options):
    with pytest.raises(ExpectationError, match=saying):
        assertion(*args, timeout=0, **options)


def test_a_dialog_has_all_the_text_that_it_shows(spawn):
    message = "Error: disk full while writing the backup archive"
    term = spawn(["dialog", "--title", "Result", "--msgbox", message, "8", "40"])
    dialog = term.get_by_role("dialog")
    expect(dialog).to_contain_text(message)
    fails(expect(dialog).not_to_contain_text, "Error", saying="disk full")
    fails(expect(dialog.get_by_text("the backup archive")).to_be_hidden, saying="1 match")
    fails(expect(term).not_to_show, message, saying="1 match")
    assert message in dialog.match().text
    expect(dialog.filter(has_text=re.compile("disk")).get_by_role("button")).to_have_text("OK")
    missing = term.get_by_role("dialog", "Other").get_by_role("button")
    fails(expect(missing).to_be_shown, saying='none of the dialog "Other"')


def test_a_text_box_has_its_value(spawn):
    term = spawn(["dialog", "--inputbox", "Name", "8", "40"])
    box = term.get_by_role("textbox")
    expect(box).to_be_empty()
    term.type("Ada")
    expect(box).to_have_value("Ada")
    expect(box).not_to_have_value("Ad")
    expect(box).to_be_focused()
    fails(expect(box).not_to_contain_text, "Ada", saying="1 match")
    assert box.element().value == "Ada"


def test_states_and_sides_in_a_checklist(spawn):
    items = ["a", "Apple", "on", "b", "Apple pie", "off", "c", "Pear", "off"]
    term = spawn(["dialog", "--no-tags", "--checklist", "Pick", "11", "40", "3", *items])
    apple = term.get_by_role("checkbox", "Apple", exact=True)
    pie = term.get_by_role("checkbox").below(apple).first
    expect(term.get_by_role("checkbox", enabled=True)).to_have_text(["Apple", "Apple pie", "Pear"])
    expect(apple).to_be_checked()
    expect(pie).not_to_be_checked()
    term.press("Down", "Space")
    expect(pie).to_be_checked()
    expect(apple).not_to_be_focused()
    cancel = term.get_by_role("button").right_of("OK")
    fails(expect(cancel).not_to_be_checked, saying="button cannot be checked")
    expect(cancel.or_(apple).or_("absent")).to_have_count(2)
    expect(term).to_be_running()
    cancel.click()
    expect(term).not_to_be_running()
    fails(expect(term).to_be_running, saying="exited with code 1")


def test_a_locators_snapshot_follows_its_match(spawn, tmp_path, monkeypatch):
    monkeypatch.delenv("CI", raising=False)
    path = tmp_path / "dialog.txt"

    def dialog(row, message):
        command = ["dialog", "--begin", row, row, "--msgbox", message, "6", "24"]
        return expect(spawn(command).get_by_role("dialog"))

    dialog("2", "Took 9s").to_match_screen_snapshot(path=path, mask=re.compile(r"\d+s"))
    dialog("7", "Took 10s").to_match_screen_snapshot(path=path, mask=re.compile(r"\d+s"))
    fails(dialog("2", "Failed").to_match_screen_snapshot, path=path, saying="Failed")
    absent = expect(spawn("cat").get_by_role("dialog"))
    fails(absent.to_match_screen_snapshot, path=path, saying="no match")


def test_scrollback_is_covered_whole_or_not_at_all(spawn):
    command = ["sh", "-c", "echo Traceback; seq 100"]
    term = spawn(command)
    term.wait_for_exit()
    expect(term).not_to_show("Traceback")
    fails(expect(term).not_to_show, "Traceback", scrollback=True, saying="row -78")
    expect(term).not_to_show("Panic", scrollback=True)
    with pytest.raises(tuiharness.ValidationError, match="region"):
        expect(term).not_to_show("Traceback", scrollback=True, region=tuiharness.Region(width=20))

    short = spawn(command, scrollback=10)
    short.wait_for_exit()
    expect(short).to_show("70", scrollback=True)
    expect(short).not_to_show("Traceback", scrollback=10)
    fails(expect(short).not_to_show, "Traceback", scrollback=True, saying="older rows are lost")


def test_the_cursors_shape(spawn):
    command = ["sh", "-c", r"read x; printf '\033[6 q'; cat"]
    term = spawn(command)
    expect(term).to_have_cursor((0, 0), shape="block")
    term.press("Enter")
    expect(term).to_have_cursor(shape="bar")
    assert term.details().cursor_shape == "bar"
    with pytest.raises(tuiharness.ValidationError, match="xterm"):
        expect(spawn(command, emulator="vt10x")).not_to_have_cursor(shape="bar")
