"""`tuiharness codegen`, used in one of our own terminals as a person would use it."""

import json
import os
import re
import signal
import subprocess
import sys

import generated
import pytest
from support import MENU, PATIENT, ROOT, python

import tuiharness
from tuiharness import expect

CLI = ROOT / "build/tuiharness"
# With TWIN set, it is wrong in one number.
SHOP = """
import curses, getpass, os, tempfile, time

def choose(window):
    drinks, selected = ["Espresso", "Flat white", "Green tea"], 0
    while True:
        window.addstr(0, 0, f"Drinks for pid {os.getpid()}, ticket {time.time_ns()}")
        for row, drink in enumerate(drinks):
            marked = row == selected
            window.addstr(2 + row, 0, f"{'>' if marked else ' '} {drink}", marked * curses.A_REVERSE)
        key = window.getch()
        if key == ord("\\n"):
            return drinks[selected]
        selected += (key == curses.KEY_DOWN) - (key == curses.KEY_UP)

drink = curses.wrapper(choose)
name = input("Name: ")
print("Welcome" if getpass.getpass() == "hunter2" else "Go away", name)
print("Receipt", tempfile.mktemp(), "at", time.strftime("%H:%M"), "no", os.getpid())
print(drink, "costs", 42 if "TWIN" not in os.environ else 421)
raise SystemExit(3)
"""


@pytest.fixture
def codegen(tui, tmp_path):
    def start(output, command, *flags, **options):
        line = [CLI, "codegen", "-o", output, *flags, "--", *command]
        return tui.spawn(line, cwd=tmp_path, timeout=PATIENT, **options)

    return start


def statements(path):
    """Returns the lines of a pytest file that follow the start of the program."""
    lines = re.findall(r"^    (\w.*)", path.read_text(), re.MULTILINE)
    return lines[1:]


def finish(person, path, code=0):
    expect(person).to_have_exit_code(code)
    return statements(path)


@pytest.mark.parametrize("ending", generated.ENDINGS)
def test_the_test_passes_on_the_program_and_fails_on_its_twin(codegen, tmp_path, ending):
    (tmp_path / "shop.py").write_text(SHOP)
    test = tmp_path / f"tests/shop{ending}"
    person = codegen(f"tests/shop{ending}", ["python3", "shop.py"])
    expect(person).to_show("Green tea")
    person.press("Ctrl+\\")
    expect(person).to_show("snapshot added")
    person.press("Down", "Down", "Up", "Enter")
    expect(person).to_show("Name:")
    person.press(*"Adx", "Backspace", *"a", "Enter")
    expect(person).to_show("Password:")
    person.submit("hunter2")
    expect(person).to_have_exit_code(0)
    expect(person).to_show("python3 now runs again")
    expect(person).to_show("which has passed its replay\nit takes the hidden input from TEST_PASSWORD")

    assert not any("hunter2" in path.read_text() for path in test.parent.rglob("*") if path.is_file())
    if ending == ".py":
        assert statements(test) == [
            'expect(term).to_show("> Espresso")',
            'expect(term).to_show("Green tea")',
            "expect(term).to_match_screen_snapshot(",
            'term.choose("Flat white")',
            'expect(term).to_show("Name:")',
            'term.submit("Ada")',
            'expect(term).to_show("Password:")',
            'term.type(os.environ["TEST_PASSWORD"], secret=True)',
            'expect(term).not_to_show(os.environ["TEST_PASSWORD"])',
            'term.press("Enter")',
            'expect(term).to_show("Welcome Ada")',
            r'expect(term).to_show(re.compile(r"Receipt \S+ at \d+:[\d:.]+ no \d+"))',
            'expect(term).to_show("Flat white costs 42", exact=True)',
            "expect(term).to_have_exit_code(3)",
        ]
    generated.lint(test)
    # Under CI a missing snapshot fails, so this shows that codegen has put it where the runner looks.
    passed = generated.run(test, TEST_PASSWORD="hunter2", CI="true")
    assert passed.returncode == 0, passed.stdout
    failed = generated.run(test, TEST_PASSWORD="hunter2", TWIN="1")
    assert failed.returncode == 1
    assert "Flat white costs 421" in failed.stdout


@pytest.mark.parametrize("ending", generated.ENDINGS)
def test_commands_at_a_prompt(codegen, tmp_path, ending):
    test = tmp_path / f"sums{ending}"
    person = codegen(test.name, ["sh"], "--env", "PS1=calc> ")
    for line, output in [("expr 6 + 1", "7\ncalc>"), ("echo I am $$", "I am"), ("expr 3 + 4", "4\n7\ncalc>")]:
        expect(person).to_show(re.compile("^calc> $"))
        person.submit(line)
        expect(person).to_show(output)
    person.press("Ctrl+]")
    expect(person).to_have_exit_code(0)
    if ending == ".py":
        assert statements(test) == [
            'expect(term).to_show("calc>")',
            'assert term.exec("expr 6 + 1").output == "7"',
            'term.exec("echo I am $$")',
            r'expect(term).to_show(re.compile(r"I am \d+"))',
            'assert term.exec("expr 3 + 4").output == "7"',
            "expect(term).to_be_running()",
        ]
    generated.lint(test)
    done = generated.run(test)
    assert done.returncode == 0, done.stdout


RAW = """
import os, sys, tty
tty.setraw(0)
def show(text): os.write(1, text.encode())
def key(): return os.read(0, 100).decode()
"""


@pytest.mark.parametrize("mask", ["*", "•", ""])
def test_a_raw_prompt_that_hides_its_input(codegen, tmp_path, mask):
    program = f"""{RAW}
show("Open with: ")
word = ""
while (pressed := key()) != "\\r":
    word = word[:-1] if pressed == "\\x7f" else word + pressed
    show("" if not {mask!r} else "\\b \\b" if pressed == "\\x7f" else {mask!r} * len(pressed))
show(f"\\r\\nYou said {{word}}\\r\\n{{'Opened' if word == 'sesame' else 'Shut'}}")
"""
    (tmp_path / "door.py").write_text(program)
    person = codegen("test_door.py", [sys.executable, "door.py"])
    expect(person).to_show("Open with:")
    person.press(*"sesamo", "Backspace", "e", "Enter")
    assert finish(person, tmp_path / "test_door.py")[1:] == [
        'term.type(os.environ["TEST_SECRET"], secret=True)',
        'expect(term).not_to_show(os.environ["TEST_SECRET"])',
        *([f'expect(term).to_show("Open with: {mask}")'] if mask else []),
        'term.press("Enter")',
        'expect(term).to_show("Opened")',
        "expect(term).to_have_exit_code(0)",
    ]


# Its fields keep a rejected text. LEAK is how much of the token it shows. It then ends, so that a test fails
# without waiting for its timeout.
PUBLISH = f"""{RAW}
def ask(label, text, draw, is_valid):
    error = ""
    while True:
        show(f"\\033[H\\033[J{{error}}\\r\\n{{label}}: {{draw(text)}}")
        if leak and label == "Token" and text:
            sys.exit()
        for pressed in key():
            if pressed != "\\r":
                text = text[:-1] if pressed == "\\x7f" else text + pressed
            elif is_valid(text):
                return text
            else:
                error = "Rejected"
leak = int(os.environ.get("LEAK", 0))
tag = ask("Tag", "latest", str, bool)
ask("Token", "", lambda text: text[-leak:] if leak else "*" * len(text), lambda text: text[:4] == "npm_")
show("\\033[H\\033[JPublished to " + tag)
"""


@pytest.fixture
def publish(codegen, tmp_path):
    def start(output):
        (tmp_path / "app.py").write_text(PUBLISH)
        person = codegen(output, ["python3", "app.py"])
        expect(person).to_show("Tag: latest")
        person.press(*["Backspace"] * 6, *"next", "Enter")
        expect(person).to_show("Token:")
        return person

    return start


@pytest.mark.parametrize("ending", generated.ENDINGS)
def test_secrets_of_any_length_pass_and_a_shown_one_fails(publish, tmp_path, ending):
    test = tmp_path / f"publish{ending}"
    person = publish(test.name)
    person.press(*"wrongpw", "Enter", *["Backspace"] * 7, *"npm_abc", "Enter")
    written = finish(person, test)
    if ending == ".py":
        assert written == [
            'expect(term).to_show("Tag: latest")',
            'term.press(*["Backspace"] * 6)',
            'expect(term).to_show("Tag:", exact=True)',
            'term.submit("next")',
            'expect(term).to_show("Token:")',
            'term.type(os.environ["TEST_TOKEN"], secret=True)',
            'expect(term).not_to_show(os.environ["TEST_TOKEN"])',
            'expect(term).to_show("Token: *")',
            'term.press("Enter")',
            'expect(term).to_show("Rejected")',
            'term.press(*["Backspace"] * len(os.environ["TEST_TOKEN"]))',
            'expect(term).to_show(re.compile(r"^Token:$"))',
            'term.type(os.environ["TEST_TOKEN_2"], secret=True)',
            'expect(term).not_to_show(os.environ["TEST_TOKEN_2"])',
            'expect(term).to_show("Token: *")',
            'term.press("Enter")',
            'expect(term).to_show("Published to next")',
            "expect(term).to_have_exit_code(0)",
        ]
    generated.lint(test)
    tokens = {"TEST_TOKEN": "badtoken99", "TEST_TOKEN_2": "npm_other"}
    passed = generated.run(test, **tokens)
    assert passed.returncode == 0, passed.stdout

    failed = generated.run(test, LEAK="99", **tokens)
    assert failed.returncode == 1
    assert "The program shows a secret in clear text" in failed.stdout
    assert "badtoken99" not in failed.stdout
    files = [path for path in tmp_path.rglob("*") if path.is_file()]
    assert [path for path in files if b"badtoken99" in path.read_bytes()] == []
    if ending == ".py":
        assert 'expected "Token: *"' in generated.run(test, LEAK="4", **tokens).stdout


def test_erasing_a_part_of_a_secret_leaves_a_comment(publish, tmp_path):
    person = publish("test_a.py")
    person.press(*"npm-abc", "Enter", *["Backspace"] * 4, *"_xyz", "Enter")
    finish(person, tmp_path / "test_a.py")
    comment = 'fits only a TEST_TOKEN as long as the recorded one.\n    term.press("Backspace", '
    assert comment in (tmp_path / "test_a.py").read_text()


def test_a_secret_that_is_erased_before_enter_is_left_out(publish, tmp_path):
    person = publish("test_a.py")
    person.press(*"wrongpw", *["Backspace"] * 9, *"npm_abc", "Enter")
    assert finish(person, tmp_path / "test_a.py")[5:7] == [
        'term.press("Backspace", "Backspace")',
        'term.type(os.environ["TEST_TOKEN"], secret=True)',
    ]


def test_the_result_of_a_secret_without_enter_is_asserted(codegen, tmp_path):
    program = f"""{RAW}
show("PIN: ")
for _ in range(4):
    os.read(0, 1)
    show("*")
show("\\r\\nUnlocked")
"""
    (tmp_path / "pin.py").write_text(program)
    person = codegen("test_a.py", [sys.executable, "pin.py"])
    expect(person).to_show("PIN:")
    person.press(*"4711")
    assert finish(person, tmp_path / "test_a.py")[1:-1] == [
        'term.type(os.environ["TEST_PIN"], secret=True)',
        'expect(term).not_to_show(os.environ["TEST_PIN"])',
        'expect(term).to_show("PIN: *")',
        'expect(term).to_show("Unlocked")',
    ]


def test_a_secret_that_another_text_has_is_not_claimed_to_be_absent(codegen, tmp_path):
    person = codegen("test_a.py", python("import getpass; getpass.getpass('Password of admin: ')"))
    expect(person).to_show("Password of admin:")
    person.submit("admin")
    assert not any("not_to_show" in line for line in finish(person, tmp_path / "test_a.py"))


def test_what_a_menu_leaves_of_a_word_is_not_asserted(codegen, tmp_path):
    program = f"""{RAW}
show("Favourite colour")
key()
show("\\033[1;9H\\033[K│ Family")
"""
    (tmp_path / "cover.py").write_text(program)
    person = codegen("test_a.py", [sys.executable, "cover.py"])
    expect(person).to_show("Favourite")
    person.press("F2")
    assert finish(person, tmp_path / "test_a.py")[2:-1] == ['expect(term).to_show("Family")']


def test_a_click_a_resize_and_a_query(codegen, tmp_path):
    program = f"""{RAW}
import signal
signal.signal(signal.SIGWINCH, lambda *_: show("\\r\\nWidth %d" % os.get_terminal_size().columns))
show("\\033[6n")
key()
show("\\033[?1000;1006hSave    Discard")
while not (report := key()).endswith("m"):
    pass
show("\\r\\nDiscarded" if int(report.split(";")[1]) > 8 else "\\r\\nSaved")
"""
    (tmp_path / "ask.py").write_text(program)
    person = codegen("test_ask.py", [sys.executable, "ask.py"], cols=70, rows=10)
    expect(person).to_show("Discard")
    person.resize(cols=66, rows=13)
    expect(person).to_show("Width 66")
    person.click(0, 9)
    assert finish(person, tmp_path / "test_ask.py")[1:] == [
        "term.resize(cols=66, rows=12)",
        'expect(term).to_show("Width 66", exact=True)',
        'term.get_by_text("Discard").click()',
        'expect(term).to_show("Discarded")',
        "expect(term).to_have_exit_code(0)",
    ]
    assert "cols=70" in (tmp_path / "test_ask.py").read_text()


@pytest.mark.parametrize(("flags", "rows"), [([], 9), (["--rows", "6"], 6), (["--rows", "10"], 10)])
def test_the_hint_covers_nothing_of_the_program(codegen, flags, rows):
    program = r"printf '\033[99;1H%079d' 7; read line"
    person = codegen("test_a.py", ["sh", "-c", program], "--no-replay", *flags, cols=80, rows=10)
    footer = "7".zfill(79)
    expect(person).to_show(footer)
    lines = person.screen().lines
    assert lines.index(footer) == rows - 1
    assert ("Ctrl+] stops" in lines[-1]) == (rows < 10)


def test_keys_stay_where_choose_leads_elsewhere(codegen, tmp_path):
    # The way to the item matters here, and choose takes a shorter one.
    program = f"""{RAW}
selected, seen = 0, set()
while True:
    seen.add(selected)
    rows = ["  " + name for name in NAMES]
    rows[selected] = f"\\033[7m> {{NAMES[selected]}}\\033[m"
    show("\\033[H\\033[J" + "\\r\\n".join(rows))
    pressed = key()
    if pressed == "\\r":
        break
    selected = max(0, min(4, selected + (1 if pressed.endswith("B") else -1)))
show("\\r\\nSaw " + ("all" if len(seen) == 5 else "some"))
"""
    (tmp_path / "walk.py").write_text('NAMES = ["Ash", "Beech", "Cedar", "Elm", "Fir"]' + program)
    person = codegen("test_walk.py", [sys.executable, "walk.py"])
    expect(person).to_show("Fir")
    person.press(*["Down"] * 4, *["Up"] * 3, "Enter")
    assert finish(person, tmp_path / "test_walk.py")[2:] == [
        'term.press("Down", "Down", "Down", "Down")',
        'term.press("Up", "Up", "Up", "Enter")',
        'expect(term).to_show("Saw all")',
        "expect(term).to_have_exit_code(0)",
    ]


# It takes what one read returns as one key, as Bubble Tea does. With CRASH set, it crashes and exits with 0.
MARKS = f"""{RAW}
names, status, mode, text = ["Go docs at go.dev", "Charm at charm.sh", "Rust book at rs.org/rust"], "", "", ""
show("\\033[?1049h\\033[?25l")
while True:
    found = [name for name in names if mode != "/" or text in name]
    title = "Filter: " + text if mode == "/" else "All of your bookmarks"
    rows = [title, f"{{len(found)}} items", *found, "", status, "a adds, d deletes", "Ask for more help"]
    rows = {{"a": ["Title: " + text], "d": ["Are you sure?"]}}.get(mode, rows)
    show("\\033[H\\033[J" + "\\r\\n".join(rows))
    pressed = key()
    if mode == "" and pressed == "q":
        break
    elif mode == "" and pressed in ("a", "d", "/"):
        mode, text = pressed, ""
    elif pressed != "\\r":
        text += pressed
    else:
        if mode == "a":
            names, status = names + [text], "Added " + text
        if mode == "d":
            names, status = names[1:], "Deleted"
        mode = ""
show("\\033[?1049l\\033[?25h")
if "CRASH" in os.environ:
    show("Traceback (most recent call last):" + "\\r\\n  a frame" * 40)
"""


def test_results_are_asserted_and_a_crash_is_noticed(codegen, tmp_path):
    (tmp_path / "marks.py").write_text(MARKS)
    test = tmp_path / "test_marks.py"
    person = codegen(test.name, [sys.executable, "marks.py"])
    expect(person).to_show("3 items")
    person.press("a", *"Example", "Enter", "d", "Enter", "/", *"rust", "Enter", "q")
    written = finish(person, test)
    assert 'expect(term).to_show("4 items", exact=True)' in written
    assert 'expect(term).not_to_show("Go docs at go.dev")' in written
    assert 'term.type("rust")' in written
    generated.lint(test)
    passed = generated.run(test)
    assert passed.returncode == 0, passed.stdout
    failed = generated.run(test, CRASH="1")
    assert failed.returncode == 1
    assert "Traceback" in failed.stdout


@pytest.mark.parametrize(
    ("is_accepted", "steps"),
    [
        ('word or pressed == ":"', ['term.press(":")', 'term.type("go on")', 'term.press("Enter")']),
        ("len(pressed) == 1", ['term.press(":", "g", "o", "Space", "o", "n")', 'term.press("Enter")']),
    ],
)
def test_a_text_that_is_ignored_in_one_piece_is_split(codegen, tmp_path, is_accepted, steps):
    program = f"""{RAW}
show("Ready ")
word = ""
while (pressed := key()) != "\\r":
    if {is_accepted}:
        word += pressed
        show(pressed)
show(f"\\r\\nRan {{word}}")
"""
    (tmp_path / "keys.py").write_text(program)
    person = codegen("test_keys.py", [sys.executable, "keys.py"])
    expect(person).to_show("Ready")
    person.press(":", "g", "o", "Space", "o", "n", "Enter")
    assert finish(person, tmp_path / "test_keys.py")[1:-1] == [*steps, 'expect(term).to_show("Ran :go on")']


def test_a_dropped_assertion_leaves_a_comment(codegen, tmp_path):
    program = 'printf "Name: "; read name; [ -e ran ] && echo Again || echo Welcome; touch ran'
    person = codegen("test_a.py", ["sh", "-c", program])
    expect(person).to_show("Name:")
    person.submit("Ada")
    expect(person).to_have_exit_code(0)
    expect(person).to_show("so the test asserts less")
    assert 'so the test asserts less.\n    term.submit("Ada")' in (tmp_path / "test_a.py").read_text()


ONCE = python("""
    import os
    print("Ready" if not os.path.exists("ran") else exit(1))
    open("ran", "w").close()
    print("Hello", input())
""")


def test_a_failed_replay_leaves_the_recorded_test(codegen, tmp_path):
    person = codegen("test_once.py", ONCE)
    expect(person).to_show(re.compile("^Ready"))
    person.submit("Ada")
    assert 'expect(term).to_show("Hello Ada")' in finish(person, tmp_path / "test_once.py", code=1)
    expect(person).to_show("the replay has not passed")


def test_no_replay_runs_the_program_once(codegen, tmp_path):
    person = codegen("test_once.py", ONCE, "--no-replay")
    expect(person).to_show(re.compile("^Ready"))
    person.submit("Ada")
    assert 'term.submit("Ada")' in finish(person, tmp_path / "test_once.py")
    expect(person).to_show("which has not been replayed")


def test_a_test_that_cannot_be_written_is_printed(codegen):
    person = codegen("out/test_a.py", ["sh", "-c", "rmdir out; touch out; echo Gone"])
    expect(person).to_have_exit_code(1)
    expect(person).to_show('expect(term).to_show("Gone")')


@pytest.mark.parametrize("ending", ["stop key", "exit", "SIGTERM"])
def test_the_terminal_is_restored(tui, tmp_path, ending):
    program = r"printf '\033[?1000;2004hready %s' $$; read line"
    shell = """
        was=$(stty -g)
        sh -c 'echo $$ >pid; exec "$@"' - "$@"
        [ "$was" = "$(stty -g)" ] && echo restored
    """
    line = [CLI, "codegen", "--no-replay", "-o", "test_a.py", "--", "sh", "-c", program]
    person = tui.spawn(["sh", "-c", shell, "-", *line], cwd=tmp_path, timeout=PATIENT)
    expect(person).to_show("ready")
    if ending == "SIGTERM":
        os.kill(int((tmp_path / "pid").read_text()), signal.SIGTERM)
    else:
        person.press("Enter" if ending == "exit" else "Ctrl+]")
    expect(person).to_show("wrote test_a.py, which has not been replayed\nrestored")
    assert not any(person.details().modes.values())
    assert not person.screen().alternate


def from_recording(directory, *args):
    command = [CLI, "codegen", "--from", "a.cast", *args]
    return subprocess.run(command, cwd=directory, capture_output=True, text=True)


def test_from_a_recording(tmp_path):
    with tuiharness.spawn(MENU, record=tmp_path / "a.cast", record_input=True, timeout=PATIENT) as term:
        expect(term).to_show("Espresso")
        term.press("Down", "Enter")
        term.type("Ada\r")
        term.wait_for_exit()
    done = from_recording(tmp_path, "--json", "-o", "test_a.py", "--", *MENU)
    assert json.loads(done.stdout) == {"path": "test_a.py", "replays": 2, "secrets": []}
    assert statements(tmp_path / "test_a.py")[2:] == [
        'term.choose("Flat white")',
        'expect(term).to_show("Your name:")',
        'term.submit("Ada")',
        'expect(term).to_show("One flat white for Ada.")',
        "expect(term).to_have_exit_code(0)",
        'expect(term).not_to_show(re.compile(r"Traceback|panic:|^  ERROR "), scrollback=True)',
    ]


def test_from_another_recorder(tmp_path):
    events = [
        {"version": 3, "term": {"cols": 80, "rows": 24}},
        [0, "o", "\033[6n\033]11;?\a$ "],
        [0, "i", "\033[1;1R\033]11;rgb:0000/0000/0000\a\033[I"],
        [1, "i", "clear; login\r"],
        [0, "o", "clear; login\r\n\033[H\033[2JCode: "],
        [1, "i", "4711\r"],
        [0, "o", "\r\nWelcome"],
        [0, "x", "2"],
    ]
    (tmp_path / "a.cast").write_text("".join(json.dumps(event) + "\r\n" for event in events))
    assert from_recording(tmp_path, "--no-replay", "-o", "test_a.py", "--", "sh").returncode == 0
    assert statements(tmp_path / "test_a.py") == [
        'term.submit("clear; login")',
        'expect(term).to_show("Code:")',
        'term.type(os.environ["TEST_SECRET"], secret=True)',
        'expect(term).not_to_show(os.environ["TEST_SECRET"])',
        'term.press("Enter")',
        'expect(term).to_show("Welcome")',
        "expect(term).to_have_exit_code(2)",
    ]


@pytest.mark.parametrize(
    ("output", "message"),
    [
        ("notes.txt", "cannot tell the kind of test"),
        ("test_old.py", "exists already"),
        ("test_old.py/test_a.py", "not a directory"),
        ("test_new.py", "has no input"),
    ],
)
def test_what_is_refused_before_the_program_runs(tmp_path, output, message):
    (tmp_path / "test_old.py").write_text("old")
    (tmp_path / "a.cast").write_text('{"version": 2, "width": 80, "height": 24}\n[0, "o", "hi"]\n')
    done = from_recording(tmp_path, "-o", output, "--", "touch", "ran")
    assert done.returncode != 0
    assert message in done.stderr
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.cast", "test_old.py"]
    assert (tmp_path / "test_old.py").read_text() == "old"
