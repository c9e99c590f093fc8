"""fill on real programs. Each test checks what the program says it was given."""

import sys

import pytest
from support import ROOT, printing, python

from tuiharness import ExpectationError

PROMPTS = ROOT / "examples/apps/prompts"
TEXTUAL_NOTE = [sys.executable, ROOT / "examples/apps/note.py"]
LONG = "Quarterly planning meeting with the design team"


@pytest.mark.parametrize(
    ("old", "lefts", "text"),
    [
        ("latest", 1, "next"),
        ("latest", 1, ""),
        ("my old tag", 7, "next"),
        ("__x", 3, "next"),
        ("", 0, "next"),
    ],
)
def test_a_field_without_an_end_key(run, old, lefts, text):
    term = run(["node", ROOT / "examples/apps/ink/tag.mjs", old], "Dist tag")
    for _ in range(lefts):
        term.press("Left")
    assert term.fill("Dist tag", text).verified == "text"
    term.press("Enter")
    term.wait_for(f'answers: "{text}"')


@pytest.mark.parametrize("text", ["next", ""])
def test_text_that_no_key_erases_is_an_error(run, text):
    script = r"""
        stty -icanon -echo
        while true; do
            printf '\033[?25l\rTag: %s\033[7mt\033[m\033[K' "$typed"
            IFS= read -rn1 key
            case $key in
                [a-z0]) typed+=$key ;;
                $'\x7f') typed=${typed%?} ;;
            esac
        done"""
    term = run(["env", "LC_ALL=C", "bash", "-c", script], "Tag")
    with pytest.raises(ExpectationError, match=r"has kept some of its old text|cannot be emptied"):
        term.fill("Tag", text)


@pytest.mark.parametrize(
    ("old", "ups"), [("one\ntwo", 1), ("one\n\n\ntwo\n", 4), ("one\ntwo\nthree\nfour", 0)]
)
def test_bubbles_text_area(run, old, ups):
    term = run([ROOT / "build/bubbles-note", old], "two")
    for _ in range(ups):
        term.press("Up")
    assert term.fill("Body", "only this").verified == "text"
    term.press("Ctrl+S")
    term.wait_for('answers: "" "only this"')


@pytest.mark.parametrize(
    ("old", "downs"), [("one\n\ntwo\n\n\n\n", 0), ("one\ntwo", 1), ("one\ntwo\nthree\nfour", 3)]
)
def test_textual_text_area(run, old, downs):
    term = run([*TEXTUAL_NOTE, old], "two")
    for _ in range(downs):
        term.press("Down")
    assert term.fill("Body", "only this").verified == "text"
    term.press("Ctrl+S")
    term.wait_for('answers: ["Groceries", "only this"]')


def test_textual_input_with_a_suggestion(run):
    term = run([*TEXTUAL_NOTE, "body"], "Groceries")
    assert term.fill("Title", LONG).verified == "part"
    term.press("Home", "Right")
    assert term.fill("Title", "Travel").verified == "text"
    assert term.fill("Title", "Tra").verified == "text"
    term.press("Ctrl+S")
    term.wait_for('answers: ["Tra", "body"]')


def test_a_field_that_scrolls_without_an_edge(run):
    term = run([ROOT / "build/bubbles-fields"], "Notes")
    assert term.fill("Title", LONG).verified == "part"
    term.type("!")
    term.fill("Link", LONG)
    term.press("Home")
    assert term.fill("Link", "short").verified == "text"
    term.press("Enter")
    term.wait_for(f'answers: "{LONG}!" "short" ""')


def test_a_masked_field_that_scrolls_without_an_edge(run):
    term = run([ROOT / "build/bubbles-note", "body"], "body")
    assert term.fill("Key", LONG).verified == "part"
    term.press("Ctrl+S")
    term.wait_for(f'answers: "{LONG}" "body"')


@pytest.mark.parametrize("program", ["whiptail", "dialog"])
def test_an_overlong_value_in_an_input_box(run, program):
    term = run(printing(program, "--inputbox", "Topic", "8", "30", LONG), "Topic")
    term.press("Left", "Left")
    assert term.fill("Topic", LONG.upper()).verified == "part"
    term.press("Home")
    assert term.fill("Topic", "short").verified == "text"
    term.press("Enter")
    term.wait_for("answers: 0 short.")


@pytest.mark.parametrize(("script", "label"), [("inquirer.mjs", "your name"), ("clack.mjs", "Project name")])
@pytest.mark.parametrize("key", ["Left", "Home"])
def test_a_prompt_whose_caret_is_in_its_text(run, script, label, key):
    term = run(["node", PROMPTS / script, "name"], label)
    term.fill(label, "old text")
    term.press(key)
    assert term.fill(label, "new").verified == "text"
    term.press("Enter")
    term.wait_for('answers: ["new"]')


def test_an_answer_that_has_wrapped(run):
    term = run(["node", PROMPTS / "inquirer.mjs", "name", "password"], "your name", cols=40)
    assert term.fill("your name", LONG).verified == "text"
    assert term.fill("your name", "Countess Ada Byron").verified == "text"
    term.press("Enter")
    term.wait_for("Password")
    with pytest.raises(ExpectationError, match="nothing was typed"):
        term.fill("your name", "too late")
    term.press("Enter")
    term.wait_for('answers: ["Countess Ada Byron",')


def test_dialog_form(run):
    fields = [
        *["Name:", "1", "1", "Nobody", "1", "12", "20", "0"],
        *["Last name:", "2", "1", "", "2", "12", "20", "0"],
        *["Zip:", "3", "1", "", "3", "12", "6", "0"],
    ]
    term = run(printing("dialog", "--form", "Who?", "12", "44", "3", *fields), "Zip")
    assert term.fill("Zip", "1234567").verified == "part"
    term.fill("Zip", "")
    term.get_by_text("Last name").fill("Lovelace")
    term.fill("Name", "Ada")
    term.choose("OK")
    term.wait_for("answers: 0 Ada Lovelace.")


def test_a_password_in_line_mode(run):
    term = run(python("import getpass; print('answers:', input('User: '), getpass.getpass('Key: '))"), "User")
    term.type("old")
    assert term.fill("User", "ada").verified == "text"
    term.press("Enter")
    assert term.fill("Key", "hunter2").verified == "nothing"
    term.press("Enter")
    term.wait_for("answers: ada hunter2")


def test_shift_tab_leaves_no_text(run):
    script = r"""
        stty -icanon -echo
        printf 'Keep\nFilter: '
        while IFS= read -rn1 key; do
            case $key in
                [) read -rn1 key; [[ $key == Z ]] && printf '[Z' ;;
                $'\x7f') printf '\b \b' ;;
            esac
        done"""
    term = run(["bash", "-c", script], "Filter")
    with pytest.raises(ExpectationError, match="nothing was typed"):
        term.fill("Keep", "text")
    assert term.screen().text.split() == ["Keep", "Filter:"]
