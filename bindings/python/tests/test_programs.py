import re

from support import MENU

from tuiharness import Exit


def test_edit_and_save_in_vim(spawn, tmp_path):
    term = spawn(["vim", "--clean", tmp_path / "note.txt"])
    term.type("ihello wörld")
    term.press("Escape")
    term.type(":w\r")
    term.wait_for("written")
    assert term.screen().alternate
    term.press("Z", "Z")
    assert term.wait_for_exit() == Exit(code=0, signal=None)
    assert (tmp_path / "note.txt").read_text() == "hello wörld\n"


def test_search_in_less(spawn, tmp_path):
    (tmp_path / "log").write_text("".join(f"line {number}\n" for number in range(500)))
    term = spawn(["less", "log"])
    term.type("/line 321\r")
    term.wait_for("line 343")
    screen = term.screen(styles=True)
    assert screen.lines[0] == "line 321"
    assert [run.text for run in screen.runs if run.reverse] == ["line 321"]


def test_commands_in_bash(spawn):
    term = spawn(["bash", "--norc"])
    term.submit("echo $((6 * 7))")
    assert term.wait_for(re.compile(r"^\d+$")).text == "42"
    term.press("Up")
    assert term.screen().lines[2] == "$ echo $((6 * 7))"
    term.press("Ctrl+U")
    assert term.exec("echo one; echo two").output == "one\ntwo"
    assert not term.exec("echo up; cat", wait_for=re.compile("^up$")).finished
    term.press("Ctrl+D")
    term.submit("exit 9")
    assert term.wait_for_exit().code == 9


def test_curses_menu(spawn):
    term = spawn(MENU)
    term.wait_for("> Espresso")
    term.press("Down", "Down")
    assert "> Green tea" in term.screen()
    term.press("Enter")
    term.submit("Ada")
    assert term.wait_for("One green tea for Ada.").row == 0


def test_signal(spawn):
    term = spawn(["sleep", "600"])
    term.press("Ctrl+C")
    assert term.wait_for_exit() == Exit(code=None, signal="SIGINT")


def test_suspend_and_resume(spawn):
    term = spawn(["vim", "--clean", "-n"])
    assert term.press("Ctrl+Z").reason == "stopped"
    assert term.screen().stopped
    term.signal("SIGCONT")
    assert not term.screen().stopped
    term.type(":q\r", delay=0.001)
    assert term.wait_for_exit().code == 0
