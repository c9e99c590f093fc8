"""The Python package on Windows, over the transport that TUIHARNESS_TRANSPORT names."""

import asyncio
import os
import subprocess
import sys

import pytest
from processes import ending, python

import tuiharness
import tuiharness.aio

IS_LOADED = """
import ctypes, tuiharness
assert tuiharness.availability()
print(bool(ctypes.windll.kernel32.GetModuleHandleW("tuiharness.dll")))
"""

# Its second thread raises SIGINT once the first is inside its call.
INTERRUPTED_HOST = """
import signal, sys, threading, time, tuiharness
term = tuiharness.spawn(["cmd", "/d"], timeout=60)

def interrupt():
    main = threading.main_thread().ident
    while sys._current_frames()[main].f_code.co_name not in ("_wait_for", "call"):
        time.sleep(0.001)
    signal.raise_signal(signal.SIGINT)

threading.Thread(target=interrupt).start()
try:
    term.wait_for("never", timeout=3600)
except KeyboardInterrupt:
    print(term.exec("echo interrupted").output)
"""


@pytest.fixture
def cmd(tui, tmp_path):
    term = tui.spawn(["cmd", "/d"], cwd=tmp_path, cols=160)
    term.wait_for(f"{tmp_path.name}>")
    return term


def test_the_wanted_transport_is_used_and_lacks_nothing():
    assert tuiharness.availability() == tuiharness.Availability(True, "")
    is_loaded = subprocess.check_output(python(IS_LOADED), text=True)
    assert is_loaded.strip() == str(os.environ.get("TUIHARNESS_TRANSPORT") != "stdio")


def test_typing_settles_on_a_quiet_screen(cmd):
    assert cmd.type("echo one&echo two").reason == "quiet"
    assert cmd.screen().text.endswith(">echo one&echo two")
    cmd.press("Enter")
    cmd.wait_for("one\ntwo")
    cmd.submit("exit 3")
    assert cmd.wait_for_exit().code == 3


def test_exec_returns_what_a_command_wrote(cmd, tmp_path):
    (tmp_path / "inner").mkdir()
    for line, output in [("echo grüß", "grüß"), ("cd inner", ""), ("echo a", "a"), ("echo a", "a")]:
        result = cmd.exec(line)
        assert (result.output, result.finished, result.exit_code) == (output, True, None)


def test_exec_keeps_output_that_has_scrolled(cmd):
    lines = cmd.exec("for /l %n in (1,1,60) do @echo line %n").output.splitlines()
    assert lines == [f"line {number}" for number in range(1, 61)]


def test_exec_outlasts_a_silent_command(cmd):
    result = cmd.exec(f'"{sys.executable}" -c "import time; time.sleep(2); print(42)"')
    assert (result.output, result.finished) == ("42", True)


def test_exec_answers_a_question(cmd):
    asked = cmd.exec("set /p name=Name? ")
    assert (asked.waiting, asked.finished, asked.prompt) == (True, False, "Name? ")
    assert cmd.exec("Ada").finished
    assert cmd.exec("echo %name%").output == "Ada"


def test_exec_enters_and_leaves_a_repl(cmd):
    assert cmd.exec(f'"{sys.executable}" -q').prompt == ">>> "
    assert cmd.exec("6 * 7").output == "42"
    assert cmd.exec("exit()").finished
    assert cmd.exec("echo back").output == "back"


def test_a_repl_is_an_agent(tui, tmp_path):
    agent = tui.launch_agent(command=sys.executable, prompt=">>> $", cwd=tmp_path)
    assert agent.ask("6 * 7").reply == "42"


def test_variables_are_changed_whatever_their_case(tui, monkeypatch):
    monkeypatch.setenv("CHANGED", "old")
    monkeypatch.setenv("REMOVED", "old")
    code = "import os; print(os.environ['CHANGED'], 'REMOVED' in os.environ)"
    term = tui.spawn(python(code), env={"changed": "new", "Removed": None})
    term.wait_for_exit()
    assert term.screen().text == "new False"


def test_what_windows_lacks_is_an_error(cmd):
    with pytest.raises(tuiharness.ValidationError, match="cannot send the signal SIGINT"):
        cmd.signal("SIGINT")
    with pytest.raises(tuiharness.ValidationError, match="does not show whether a program is in raw mode"):
        cmd.wait_for_raw_mode()
    with pytest.raises(tuiharness.LaunchError, match="not found in PATH"):
        tuiharness.spawn("no-such-program")


def test_close_ends_the_program(cmd):
    with ending(cmd.pid):
        cmd.close()


def test_a_killed_host_leaves_nothing():
    code = "import tuiharness; print(tuiharness.spawn('cmd').pid, flush=True); input()"
    host = subprocess.Popen(python(code), stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    with host, ending(int(host.stdout.readline())):
        host.kill()


def test_sigint_interrupts_a_wait_of_the_host():
    assert subprocess.check_output(python(INTERRUPTED_HOST), text=True, timeout=120) == "interrupted\n"


@pytest.mark.not_in_wine("ends Python at Ctrl+C without calling its handler")
def test_ctrl_c_reaches_the_handler_of_a_program(tui):
    code = "import time\ntry:\n print('ready'); time.sleep(600)\nexcept KeyboardInterrupt:\n exit(5)"
    term = tui.spawn(python(code))
    term.wait_for("ready")
    term.press("Ctrl+C")
    assert term.wait_for_exit().code == 5


def test_tasks_wait_side_by_side_and_can_be_cancelled():
    async def drive():
        async with await tuiharness.aio.spawn(["cmd", "/d"], timeout=60) as term:
            never = asyncio.create_task(term.wait_for("never", timeout=3600))
            waits = [asyncio.create_task(term.wait_for("a\nb")) for _ in range(40)]
            await term.exec("echo a&echo b")
            await asyncio.gather(*waits)
            never.cancel()
            with pytest.raises(asyncio.CancelledError):
                await never
            return (await term.exec("echo still")).output

    assert asyncio.run(drive()) == "still"


def test_a_reply_may_be_longer_than_a_pipe_holds(tui):
    term = tui.spawn(python("for n in range(100, 400): print(str(n) * 100)"), cols=400, rows=400)
    term.wait_for_exit()
    assert len(term.wait_for_stable().text) > 1 << 16


@pytest.mark.not_in_wine("cannot resize a console")
def test_resize_reaches_the_program(tui):
    term = tui.spawn(python("import os; input('ready'); print(*os.get_terminal_size())"))
    term.wait_for("ready")
    term.resize(cols=50, rows=10)
    term.press("Enter")
    term.wait_for("50 10")


@pytest.mark.not_in_wine("stores escape sequences as text")
def test_escape_sequences_and_keys(tui):
    code = r"""
import ctypes, msvcrt, sys
ESCAPES = 7
ctypes.windll.kernel32.SetConsoleMode(msvcrt.get_osfhandle(1), ESCAPES)
print("\x1b[3;5Hready")
print([ord(msvcrt.getwch()) for _ in range(3)][1:])
"""
    term = tui.spawn(python(code))
    term.wait_for("ready")
    assert term.screen().lines[2] == "    ready"
    term.press("Up", "Escape")
    term.wait_for("[72, 27]")


@pytest.mark.not_in_wine("counts no CPU time for a job")
def test_settling_waits_for_work(tui):
    code = "import time; input('ready')\nwhile time.process_time() < 1: pass\nprint('done'); input()"
    term = tui.spawn(python(code))
    term.wait_for("ready")
    assert term.press("Enter", settle_timeout=60).settled
    assert "done" in term.screen().text
