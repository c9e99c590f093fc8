"""choose, fill, check and uncheck on real programs. Each test checks what the program says it was given."""

import json
import re
import subprocess
import sys

import pytest
from support import ROOT, need, printing

import tuiharness
from tuiharness import ExpectationError, expect

PROMPTS = ROOT / "examples/apps/prompts"
SETTINGS = [sys.executable, ROOT / "examples/apps/settings.py"]


def installed(name):
    """Prefers the copy that `make programs` has installed."""
    program = ROOT / "build/programs/bin" / name
    return program if program.exists() else name


def test_create_vite(run, tmp_path):
    command = ["node", PROMPTS / "node_modules/create-vite/index.js", "--interactive", "--no-immediate"]
    term = run(command, "Project name")
    term.fill("Project name", "shop")
    term.press("Enter")
    term.choose("React")
    term.wait_for("Select a variant")
    term.choose("JavaScript")
    term.choose("ESLint")
    term.choose("No")
    term.wait_for("Done")
    assert (tmp_path / "shop/src/App.jsx").exists()


def test_inquirer(run):
    prompts = ["manager", "city", "save", "toppings", "name", "pin", "password"]
    term = run(["node", PROMPTS / "inquirer.mjs", *prompts], "Package manager")
    with pytest.raises(ExpectationError, match='no item "yarn"'):
        term.choose("yarn")
    term.choose("pnpm")
    term.choose("City 2")
    with pytest.raises(ExpectationError, match=r'fits 2 items: .*"Save as"'):
        term.choose("Save")
    term.choose("Cancel")
    term.check("Onions")
    term.check("Onions")
    term.uncheck("Ham")
    term.press("Enter")
    assert term.fill("your name", "Ada Lovelace").verified == "text"
    term.press("Enter")
    assert term.fill("Code", "1234").verified == "mask"
    term.press("Enter")
    term.type("old")
    assert term.fill("Password", "hunter2", secret=True).verified == "nothing"
    term.press("Enter")
    term.wait_for('answers: ["pnpm","City 2","Cancel",["Onions"],"Ada Lovelace","1234","hunter2"]')


def test_clack(run):
    prompts = ["install", "install", "tools", "name", "folder", "token"]
    term = run(["node", PROMPTS / "clack.mjs", *prompts], "Install")
    term.choose("No")
    term.choose("Yes")
    term.choose("Vitest", key="Space")
    term.check("ESLint")
    term.press("Enter")
    term.fill("Project name", "shop")
    term.press("Enter")
    with pytest.raises(ExpectationError, match="nothing was typed"):
        term.fill("Project name", "too late")
    term.fill("Where should it go", "/srv/日本")
    term.press("Enter")
    assert term.fill("Token", "abc").verified == "mask"
    term.press("Enter")
    term.wait_for('answers: [false,true,["Vitest","ESLint"],"shop","/srv/日本","abc"]')


def test_marks_in_fzf(run):
    need("fzf")
    script = "echo answers: $(seq -f item%g 26 | fzf -m --header Fruit --preview 'echo item25')."
    term = run(["sh", "-c", script], "26/26")
    term.choose("item2", key="Tab")
    term.choose("item4", key="Tab")
    with pytest.raises(ExpectationError, match="no item"):
        term.choose("Fruit")
    term.check("item25", key="Tab")
    term.uncheck("item2", key="Tab")
    term.press("Enter")
    term.wait_for("answers: item4 item25.")


@pytest.mark.parametrize("program", ["whiptail", "dialog"])
@pytest.mark.parametrize(("label", "answer"), [("Cancel", "1 ."), ("Remove a user", "0 remove.")])
def test_menu_with_buttons(run, program, label, answer):
    items = ["add", "Add a user", "remove", "Remove a user", "list", "List users"]
    term = run(printing(program, "--menu", "Users", "12", "40", "3", *items), "List users")
    term.choose(label)
    term.wait_for(f"answers: {answer}")


def test_save_never_presses_dont_save(run):
    question = ["--yes-label", "Don't save", "--no-label", "Cancel", "--yesno", "Save", "8", "40"]
    term = run(printing("dialog", *question), "Cancel")
    with pytest.raises(ExpectationError, match='no item "Save"'):
        term.choose("Save")
    with pytest.raises(ExpectationError, match='no item "cancel"'):
        term.choose("cancel", exact=True)
    term.choose("cancel")
    term.wait_for("answers: 1")


def test_textual_form_and_palette(run):
    term = run(SETTINGS, "Save", rows=30)
    term.press("Ctrl+P")
    term.wait_for("Screenshot")
    term.choose("Theme")
    term.wait_for("dracula")
    term.choose("dracula")
    expect(term).not_to_show("dracula")
    assert term.fill("Password", "hunter2").verified == "mask"
    term.fill("User name", "ada")
    with pytest.raises(ExpectationError, match="does not show the text"):
        term.fill("Host", "a-name-that-is-too-long.example.org")
    term.fill("Host", "example.org")
    term.check("Compress")
    term.get_by_text("Verify").uncheck()
    term.check("Safe")
    term.check("Safe")
    term.choose("Save")
    term.wait_for("answers: Save example.org ada hunter2 Compress Safe")


def test_a_check_box_in_a_theme_whose_faded_mark_has_a_hue(spawn):
    term = spawn(SETTINGS, env={"NO_COLOR": None, "TEXTUAL_THEME": "nord"}, rows=30)
    expect(term.get_by_text("Compress")).not_to_be_checked(timeout=15)
    term.check("Compress")
    expect(term.get_by_text("Compress")).to_be_checked()
    term.get_by_role("button", "Save").click()
    expect(term).to_show(re.compile("answers: Save .*Compress"))


def test_a_text_box_is_not_gone_while_its_caret_blinks(run):
    blink = r"""
import os, time
os.write(1, b"\33[?1049h\33[?25l")
while True:
    for caret in [b" ", b"\33[7m \33[m"]:
        os.write(1, b"\rTitle: Hi" + caret)
        time.sleep(0.2)
"""
    term = run([sys.executable, "-c", blink], "Title")
    with pytest.raises(ExpectationError):
        expect(term.get_by_role("textbox", "Title")).not_to_be_shown(timeout=1)


def await_dark_caret(term):
    """Returns just after the caret has blinked off."""
    caret = term.get_by_style(reverse=True)
    expect(caret).to_have_count(1)
    expect(caret).to_have_count(0)


def test_reads_see_a_field_whose_caret_has_blinked_off(run):
    term = run([ROOT / "build/bubbles-fields"], "Notes")
    await_dark_caret(term)
    assert [(field.label, field.focused) for field in term.detect()] == [
        ("Title", True),
        ("Link", False),
        ("Notes", False),
    ]
    await_dark_caret(term)
    assert term.get_by_role("textbox").count() == 3
    await_dark_caret(term)
    assert term.get_by_role("textbox", "Link").is_shown()


def test_fill_follows_a_caret_that_blinks(run):
    term = run([ROOT / "build/bubbles-fields"], "Notes")
    await_dark_caret(term)
    term.fill("Title", "old")
    term.fill("Notes", "none")
    # Two keys do nothing before Tab is tried, and the caret blinks off meanwhile.
    term.fill("Link", "example.org")
    term.fill("Title", "My site")
    term.press("Home")
    term.fill("Title", "new")
    term.press("Enter")
    term.wait_for('answers: "new" "example.org" "none"')


def test_no_arrow_key_is_tried_between_a_field_and_check_boxes(run, tmp_path):
    cast = tmp_path / "keys.cast"
    term = run(SETTINGS, "Save", rows=30, record=cast, record_input=True)
    term.type("x")
    term.check("Compress")
    term.uncheck("Verify")
    events = [json.loads(line) for line in cast.read_text().splitlines()[1:]]
    arrows = [data for _, kind, data in events if kind == "i" and data.endswith(tuple("ABCD"))]
    assert arrows == []
    term.choose("Save")
    term.wait_for("answers: Save x   Compress Fast")


def test_ink_ui_lists(run):
    term = run(["node", ROOT / "examples/apps/ink/select.mjs"], "Svelte")
    with pytest.raises(ExpectationError, match="does not show as checked"):
        term.check("Vue")
    term.choose("Svelte")
    term.check("Docker")
    term.check("Docker")
    term.uncheck("Vitest")
    term.uncheck("Prettier")
    term.check("ESLint")
    term.press("Enter")
    term.wait_for("answers: Svelte Docker ESLint.")


def test_check_does_not_submit_a_list_without_boxes(run):
    script = r"""
        marks=("❯" " ")
        stty -icanon -echo
        while true; do
            printf '\033[?25l\033[H%s Keep\n%s Drop\n' "${marks[@]}"
            IFS= read -rn1 key
            case $key in
                A) marks=("❯" " ") ;;
                B) marks=(" " "❯") ;;
                " " | "") echo submitted; exec cat ;;
            esac
        done"""
    term = run(["bash", "-c", script], "Drop")
    with pytest.raises(ExpectationError, match="shows no check box"):
        term.check("Drop")
    assert term.screen().text.split() == ["Keep", "❯", "Drop"]


def test_huh_form(run):
    term = run([ROOT / "build/huh-form"], "Sign up?", rows=30)
    term.fill("Email", "ada@example.org")
    term.fill("Name", "Ada")
    assert term.fill("Password", "hunter2").verified == "mask"
    term.choose("Pro")
    term.check("Support")
    term.choose("Yes")
    term.wait_for("answers: Ada ada@example.org hunter2 Pro [Support] true")


def test_helix_picker(run, tmp_path):
    for name in ["alpha", "beta", "gamma", "delta"]:
        (tmp_path / f"{name}.txt").write_text(f"gamma.txt\nthis is {name}\n")
    term = run([installed("hx"), "."], "4/4", cols=120)
    term.choose("gamma.txt")
    expect(term).not_to_show("4/4")
    expect(term).to_show("this is gamma")


def test_branch_in_lazygit(run, tmp_path):
    need("git")

    def git(*args):
        identity = ["-c", "user.name=Ada", "-c", "user.email=ada@example.org"]
        return subprocess.check_output(["git", *identity, *args], cwd=tmp_path, text=True).strip()

    git("init", "--initial-branch", "main")
    git("commit", "--allow-empty", "--message", "Start")
    for branch in ["feature", "feature-two", "fix"]:
        git("branch", branch)
    (tmp_path / "config.yml").write_text("disableStartupPopups: true\nupdate: {method: never}\n")
    term = run([installed("lazygit"), "--use-config-file", "config.yml"], "feature-two", cols=120, rows=40)
    term.choose("feature", key="Space")
    term.wait_for("* feature ")
    assert git("branch", "--show-current") == "feature"


def test_a_shell_keeps_its_line(run):
    term = run(["bash", "--norc"], "$")
    term.exec("echo Save")
    term.type("echo typed")
    with pytest.raises(tuiharness.WaitTimeoutError, match="No menu was found"):
        term.choose("Save", timeout=0.2)
    term.press("Enter")
    expect(term.get_by_text("typed")).to_have_count(2)
    expect(term.get_by_text("Save")).to_have_count(2)


def test_a_click_where_keys_do_nothing(run):
    script = r"""
        stty raw -echo
        printf '\033[?25l\033[?1000h\033[?1006h[ Keep ]  [ Drop ]\r\n'
        while read -rn1 key && [[ $key != '<' ]]; do :; done
        IFS=';' read -rd M _ col _
        echo "clicked at $col"
        exec cat >/dev/null"""
    term = run(["bash", "-c", script], "Drop")
    term.choose("Drop")
    term.wait_for("clicked at 14")


def test_words_in_several_rows(run):
    script = r"""
        words=(aa bb cc dd ee ff gg hh ii) at=0
        printf '\033[?25l'
        stty -icanon -echo
        while true; do
            shown=("${words[@]}")
            shown[at]="\033[7m${words[at]}\033[m"
            printf '\033[H%b' "$(printf '%s %s %s\n' "${shown[@]}")"
            read -rn1 key
            case $key in
                A) ((at > 2)) && ((at -= 3)) ;;
                B) ((at < 6)) && ((at += 3)) ;;
                C) ((at < 8)) && ((at += 1)) ;;
                D) ((at > 0)) && ((at -= 1)) ;;
                "") echo " answers: ${words[at]}"; exec cat ;;
            esac
        done"""
    term = run(["bash", "-c", script], "ii")
    term.choose("ee")
    term.wait_for("answers: ee")


BUBBLES_LISTS = ROOT / "build/bubbles-lists"
NOTE_ROWS = [
    *["Groceries home 4", "Meeting notes work 1", "Book ideas fun 4", "Travel plans fun 3", "Recipes home 2"],
    *["Workout health 3", "Budget home 3", "Passwords work 2", "Zoo trip fun 3"],
]


def items_listed(term):
    """Returns the items that choose lists when it has not found its label."""
    with pytest.raises(ExpectationError, match="The items are") as failure:
        term.choose("Nope")
    listed = re.search("The items are: (.*)", str(failure.value))[1]
    return json.loads(f"[{listed}]")


def test_rows_of_a_table_that_scrolls_are_read_whole(run):
    term = run([BUBBLES_LISTS, "table"], "Recipes")
    assert items_listed(term) == NOTE_ROWS
    term.choose("Zoo trip fun 3")
    term.wait_for("answers: Zoo trip.")


def test_a_cell_that_several_rows_have_is_ambiguous(run):
    term = run([BUBBLES_LISTS, "table"], "Recipes")
    with pytest.raises(
        ExpectationError, match='3 items: "Book ideas fun 4", "Travel plans fun 3", "Zoo trip fun 3"'
    ):
        term.choose("fun")
    # The second of these rows is off the screen while the mark is on the first.
    with pytest.raises(ExpectationError, match='2 items: "Meeting notes work 1", "Passwords work 2"'):
        term.choose("work")
    term.choose("health")
    term.wait_for("answers: Workout.")


@pytest.mark.parametrize("program", ["whiptail", "dialog"])
def test_a_rival_that_has_scrolled_away_still_counts(run, program):
    rows = [(f"t{number}", ["red", "blue", "green"][number % 3]) for number in range(14)]
    cells = [cell for row in rows for cell in row]
    term = run(printing(program, "--menu", "Colours", "12", "40", "4", *cells), "green")
    assert items_listed(term) == [" ".join(row) for row in rows]
    with pytest.raises(ExpectationError, match='items: "t1 blue", "t4 blue", "t7 blue"'):
        term.choose("blue")


def test_the_item_at_which_a_search_starts_is_seen_too(run):
    need("fzf")
    term = run(["sh", "-c", "echo answers: $(printf 'Tea\\nMilk\\nWater\\n' | fzf)."], "3/3")
    assert items_listed(term) == ["Water", "Milk", "Tea"]
    term.choose("TEA")
    term.wait_for("answers: Tea.")


def test_items_of_several_pages_are_listed_in_order(run):
    term = run([BUBBLES_LISTS], "Recipes")
    assert items_listed(term) == [row.rsplit(" ", 2)[0] for row in NOTE_ROWS]


def test_items_of_a_list_that_wraps_are_listed_in_order(run):
    term = run(["node", ROOT / "examples/apps/ink/wizard.mjs"], "Project name")
    term.submit("demo")
    term.wait_for("Command line")
    options = [found.label for found in term.detect() if found.role == "option"]
    assert len(options) > 2
    assert items_listed(term) == options


@pytest.mark.parametrize("no_color", [None, "1"])
def test_a_list_that_is_filtered_to_one_item(spawn, no_color):
    term = spawn([BUBBLES_LISTS], env={"NO_COLOR": no_color, "CI": None})
    term.wait_for("9 items")
    term.press("/")
    term.type("trav")
    term.wait_for("8 filtered")
    term.press("Enter")
    term.wait_for("│ Travel plans")
    assert [found.label for found in term.detect() if found.role == "option"] == ["Travel plans"]
    with pytest.raises(tuiharness.WaitTimeoutError, match='The list shows only "Travel plans"'):
        term.choose("Lisbon in May", timeout=0.2)
    term.choose("Travel plans")
    term.wait_for("answers: Travel plans.")
