"""Keys that are held, positions, restarts and new output."""

import pytest
from support import is_alive

import tuiharness
from tuiharness import expect


def echoing(spawn, setup=""):
    term = spawn(["sh", "-c", f"stty raw -echo; printf '{setup}>'; cat -v"])
    term.wait_for(">")
    return term


def test_a_release_is_sent_only_to_a_program_that_asks(spawn):
    plain = echoing(spawn)
    assert [plain.key_down("w").sent, plain.key_up("w").sent] == [True, False]
    plain.key_down("Shift")
    plain.press("a")
    plain.key_up("Shift")
    plain.press("a")
    expect(plain).to_show(">wAa")

    kitty = echoing(spawn, r"\033[>3u")
    kitty.key_down("Up")
    kitty.key_down("Up")
    assert kitty.key_up("Up").sent
    expect(kitty).to_show(">^[[A^[[1;1:2A^[[1;1:3A")


def test_positions_are_tuples_too(spawn):
    term = echoing(spawn, r"\033[?1000;1006h")
    term.drag((1, 2), (3, 4))
    term.click((5, 6))
    expect(term).to_show("^[[<0;3;2M^[[<0;5;4m^[[<0;7;6M")
    with pytest.raises(TypeError, match="row, col"):
        term.click((1, 2, 3))


def test_a_restart_keeps_the_handle_and_the_size(tui, tmp_path):
    script = "echo x >>runs; echo run $(wc -l <runs) $WORD; cat"
    term = tui.spawn(["sh", "-c", script], cwd=tmp_path, env={"WORD": "here"})
    line = term.get_by_text("run 2 here")
    first = term.pid
    term.wait_for("run 1")
    term.resize(cols=50, rows=10)
    term.restart()
    expect(line).to_be_shown()
    expect(term).not_to_show("run 1", scrollback=True)
    assert (is_alive(first), is_alive(term.pid), term.screen().cols) == (False, True, 50)
    term.press("Ctrl+D")
    term.wait_for_exit()
    term.restart()
    expect(term).to_show("run 3")


def test_a_restart_that_cannot_start_leaves_the_last_screen(spawn, tmp_path):
    program = tmp_path / "program"
    program.write_text("#!/bin/sh\necho last words\n")
    program.chmod(0o755)
    term = spawn(program)
    term.wait_for_exit()
    program.unlink()
    with pytest.raises(tuiharness.LaunchError):
        term.restart()
    expect(term).to_show("last words")
    assert term.close().code == 0


def test_output_since_the_last_read(spawn):
    term = spawn(["sh", "-c", "seq 100; read x; echo done"])
    term.wait_for("100")
    assert term.read_new().text.split() == [str(number) for number in range(1, 101)]
    assert not term.read_new()
    term.submit("go")
    term.wait_for_exit()
    assert term.read_new().text == "go\ndone\n"
