"""The library as a guest in a Python process. Each test has a process of its own."""

import contextlib
import os
import subprocess
import sys
from pathlib import Path

import pytest
from support import NEEDS_PROC, is_alive, need, python, run_host, wait_until_gone

AVAILABILITY = "import tuiharness; print(tuiharness.availability())"


@NEEDS_PROC
def test_import_does_not_load_the_library():
    script = """
        import tuiharness
        print("libtuiharness" in open("/proc/self/maps").read())
        print(tuiharness.availability())
    """
    assert run_host(script) == "False\nAvailability(available=True, reason='')"


def test_a_missing_library_gives_a_reason():
    said = run_host(AVAILABILITY, TUIHARNESS_LIBRARY="/no/such.so", TUIHARNESS_TRANSPORT="")
    assert "available=False" in said
    assert "/no/such.so" in said


def test_another_version_is_refused(tmp_path):
    need("cc")
    stubs = "".join(f"void tuih_{name}(void) {{}}" for name in ("call", "free", "channel_open", "start"))
    source = 'const char *tuih_version(void) { return "0.0.1"; }' + stubs
    subprocess.run(
        ["cc", "-shared", "-xc", "-", "-o", tmp_path / "old.so"], input=source, text=True, check=True
    )
    said = run_host(AVAILABILITY, TUIHARNESS_LIBRARY=str(tmp_path / "old.so"), TUIHARNESS_TRANSPORT="library")
    assert "is version 0.0.1" in said


@NEEDS_PROC
def test_a_killed_host_leaves_only_the_workspace_that_it_keeps(tmp_path):
    script = """if True:
        import os, tuiharness
        for keep in (False, True):
            shell = tuiharness.launch_agent(command="sh", prompt="^> $", env={"PS1": "> "}, keep=keep)
            shell.ask("mkdir -p locked/in; chmod 500 locked")
        print(shell.workspace.parent.name, flush=True)
        os.kill(os.getpid(), 9)
    """
    env = os.environ | {"TMPDIR": str(tmp_path)}
    kept = subprocess.run([sys.executable, "-c", script], env=env, capture_output=True, text=True).stdout
    for command in Path("/proc").glob("[0-9]*/cmdline"):
        with contextlib.suppress(OSError):  # The process has ended.
            if f"tuiharness-cleanup\0{tmp_path}".encode() in command.read_bytes():
                wait_until_gone(int(command.parent.name))
    assert [path.name for path in tmp_path.glob("tuiharness-agent-*")] == [kept.strip()]


def test_what_is_left_is_closed_at_exit():
    pid = run_host("import tuiharness; print(tuiharness.spawn(['sleep', '600']).pid)")
    assert not is_alive(int(pid))


def test_ctrl_c_interrupts_a_long_wait(spawn):
    host = spawn(
        python("""
            import tuiharness
            term = tuiharness.spawn("cat")
            try:
                print("waiting")
                term.wait_for("never", timeout=3600)
            except KeyboardInterrupt:
                term.type("still usable")
                print(term.screen().text)
        """)
    )
    host.wait_for("waiting")
    host.press("Ctrl+C")
    host.wait_for("still usable")
    assert host.wait_for_exit().code == 0


def test_the_library_is_refused_after_a_fork_and_the_parent_is_unharmed():
    script = """
        import os, sys, warnings, tuiharness
        warnings.simplefilter("ignore")  # about fork in a process with threads
        if os.fork() == 0:
            print(tuiharness.spawn("true").wait_for_exit().code)  # first loaded after the fork
            sys.exit()
        os.wait()
        term = tuiharness.spawn("cat")
        if os.fork() == 0:
            for use in (lambda: tuiharness.spawn("true"), term.screen):
                try:
                    use()
                except tuiharness.HostError as error:
                    print(error.code, "spawn" in error.suggestion)
            sys.exit()
        os.wait()
        term.type("alive")
        print(term.screen().text)
    """
    said = run_host(script, TUIHARNESS_TRANSPORT="library")
    assert said.splitlines() == ["0", "FORKED True", "FORKED True", "alive"]


WITH_AND_WITHOUT_KEEPER = pytest.mark.parametrize(
    "env", [{}, {"TUIHARNESS_KEEPER": ""}], ids=["keeper", "none"]
)


@NEEDS_PROC
@WITH_AND_WITHOUT_KEEPER
def test_the_child_inherits_no_signal_state_or_descriptor(env):
    script = """
        import os, signal, tuiharness
        os.set_inheritable(os.open("/dev/null", os.O_RDONLY), True)
        for number in (signal.SIGINT, signal.SIGHUP, signal.SIGTSTP, signal.SIGTTOU, signal.SIGUSR1):
            signal.signal(number, signal.SIG_IGN)
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGUSR2, signal.SIGTERM])
        status = tuiharness.spawn(["grep", "-E", "Sig(Ign|Blk)", "/proc/self/status"])
        status.wait_for_exit()
        # The C library's own signals, from 32 on, are beyond a host's reach.
        print(*[int(line.split()[1], 16) % 2**31 for line in status.screen().lines if line])
        print(*sorted(os.listdir(f"/proc/{tuiharness.spawn('cat').pid}/fd")))
        os.kill(os.getpid(), signal.SIGHUP)  # still ignored here
    """
    assert run_host(script, **env) == "0 0\n0 1 2"


@pytest.mark.parametrize(
    ("env", "code"),
    [
        ({}, "3"),
        ({"TUIHARNESS_KEEPER": "", "TUIHARNESS_TRANSPORT": "library"}, "None"),
        ({"TUIHARNESS_KEEPER": "", "TUIHARNESS_TRANSPORT": "stdio"}, "3"),
    ],
)
def test_a_host_that_ignores_sigchld_never_gets_a_wrong_status(env, code):
    script = """
        import signal, tuiharness
        signal.signal(signal.SIGCHLD, signal.SIG_IGN)
        with tuiharness.spawn(["sh", "-c", "read x; exit 3"]) as term:
            term.press("Enter")
            print(term.wait_for_exit().code)
    """
    assert run_host(script, **env) == code


def test_a_storm_of_signals_with_asyncio_and_faulthandler():
    script = """
        import asyncio, faulthandler, signal, tuiharness
        faulthandler.enable()
        floods = [tuiharness.spawn("yes", settle=False) for _ in range(2)]

        async def main():
            asyncio.get_running_loop().add_signal_handler(signal.SIGWINCH, lambda: None)
            for _ in range(40):
                storm = "for i in $(seq 20); do kill -WINCH $PPID; done; exit 4"
                child = await asyncio.create_subprocess_shell(storm)
                assert await child.wait() == 4

        asyncio.run(main())
        print(*[flood.close().signal for flood in floods])
    """
    assert run_host(script) == "SIGHUP SIGHUP"


def test_a_program_outlives_the_thread_that_spawned_it():
    script = """
        import concurrent.futures, tuiharness
        with concurrent.futures.ThreadPoolExecutor() as pool:
            term = pool.submit(tuiharness.spawn, "cat").result()
        term.submit("alive")
        print(term.wait_for("alive\\nalive").screen.exit)
    """
    assert run_host(script) == "None"


def test_pytest_timeout_and_xdist(tmp_path):
    (tmp_path / "test_inner.py").write_text(
        "import pytest, tuiharness\n"
        "@pytest.mark.timeout(1)\n"
        "def test_hangs(): tuiharness.spawn('cat').wait_for('never', timeout=3600)\n"
        "@pytest.mark.parametrize('word', 'abcd')\n"
        "def test_works(word): tuiharness.spawn(['echo', word]).wait_for(word, timeout=30)\n"
    )
    said = run_host(f"import pytest; pytest.main(['-n2', '-q', {str(tmp_path)!r}])")
    assert "1 failed, 4 passed" in said
    assert "Timeout (>1.0s)" in said


def test_another_thread_may_change_the_environment_during_any_call(tmp_path):
    script = f"""
        import itertools, os, threading, tuiharness
        term = tuiharness.spawn(["sh", "-c", "echo ready; exec cat"], timeout=30)
        snapshot = {{"session": term.session, "path": {str(tmp_path / "screen.txt")!r}}}
        tuiharness.call("snapshot", snapshot | {{"update": "all"}})
        done = threading.Event()

        def churn():
            # Growing and shrinking C's array moves it, and each new name takes the place of an old array.
            for lap in itertools.takewhile(lambda _: not done.is_set(), itertools.count()):
                names = [f"CHURN_{{lap}}_{{number}}" for number in range(2000)]
                for name in names:
                    os.putenv(name, "x")
                for name in names:
                    os.unsetenv(name)
                os.environ["CHURN"] = "x"
                del os.environ["CHURN"]

        churning = threading.Thread(target=churn)
        churning.start()
        try:
            for turn in range(400):
                assert tuiharness.call("snapshot", snapshot)["status"] == "matched"
                if turn % 20 == 0:
                    spawned = tuiharness.call("spawn", {{"command": "true"}})
                    tuiharness.call("close", {{"session": spawned["session"]}})
        finally:
            done.set()
        print("survived")
    """
    assert run_host(script) == "survived"
