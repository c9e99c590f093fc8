"""Abuse at scale, through the real library. `make soak` runs the full sizes, and `make test` far less."""

import base64
import contextlib
import json
import os
import random
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from support import NEEDS_PROC, PATIENT, ROOT, is_alive, run_host, wait_until_gone

import tuiharness
from tuiharness import spawn

SCALE = 1 if os.environ.get("TUIHARNESS_SOAK") == "full" else 1 / 50
MB = 1_000_000
CLI = ROOT / "build/tuiharness"

pytestmark = [pytest.mark.timeout(1800), NEEDS_PROC]


def scaled(full):
    return round(full * SCALE)


def children_of(parent):
    found = []
    for path in Path("/proc").glob("[0-9]*/stat"):
        with contextlib.suppress(FileNotFoundError, ProcessLookupError):  # it has just ended
            if int(path.read_text().rpartition(")")[2].split()[1]) == parent:
                found.append(int(path.parent.name))
    return found


def core_pid():
    """The process in which the core runs: this one or its stdio server. That is the parent of each keeper."""
    with spawn(["sh", "-c", "cat /proc/$PPID/stat"], cols=1000) as term:
        term.wait_for_exit(timeout=PATIENT)
        return int(term.screen().text.rpartition(")")[2].split()[1])


def usage():
    pid = core_pid()
    lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    status = dict(line.split(":") for line in lines if line.count(":") == 1)
    return {
        "descriptors": len(os.listdir(f"/proc/{pid}/fd")),
        "threads": int(status["Threads"]),
        "children": len(children_of(pid)),
        "megabytes": int(status["RssAnon"].split()[0]) // 1024,
    }


def assert_no_growth(before, megabytes=16):
    """Go's runtime keeps the threads and the heap of its busiest moment, so those get a fixed allowance."""
    after = usage()
    print(before, after)
    allowed = {"descriptors": 0, "children": 0, "threads": 8, "megabytes": megabytes}
    assert {
        name: (before[name], after[name]) for name in allowed if after[name] - before[name] > allowed[name]
    } == {}


def in_own_mounts(setup):
    wrapper = ["unshare", "--mount", *([] if os.geteuid() == 0 else ["--map-root-user"]), "sh", "-ec"]
    if subprocess.run([*wrapper, setup], capture_output=True).returncode:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("cannot make a mount namespace")
    return [*wrapper, f'{setup}; exec "$@"', "sh"]


def test_spawning_and_closing_leaves_nothing():
    def cycle(number):
        with spawn(["sh", "-c", f"echo {number}; " + ("exec cat" if number % 2 else "exit 3")]) as term:
            term.wait_for(str(number), timeout=PATIENT)
        assert not is_alive(term.pid)

    for number in range(200):
        cycle(number)
    before = usage()
    for number in range(100_000 if SCALE == 1 else 200):
        cycle(number)
    assert_no_growth(before)


def test_many_sessions_at_once():
    before = usage()
    terms = [spawn(["cat"], timeout=PATIENT) for _ in range(max(50, scaled(2000)))]
    for term in terms:
        term.type(f"for {term.session}.", settle=False)
    assert [term.wait_for(".").screen.text for term in terms] == [f"for {term.session}." for term in terms]
    assert tuiharness.call("close_all")["closed"] == len(terms)
    assert not any(is_alive(term.pid) for term in terms)
    after = usage()
    assert (after["descriptors"], after["children"]) == (before["descriptors"], before["children"])


def test_a_flood_takes_flat_memory():
    flood = "yes \"$(printf '\\033[31mred\\033[m and 日本語, on a line of some length')\" | head -c"
    script = f"{flood} {10 * MB}; echo FIRST; read go; {flood} {scaled(1000 * MB)}; echo SECOND"
    with spawn(["sh", "-c", script], settle=False, timeout=800) as term:
        term.wait_for("FIRST")
        before = usage()
        term.press("Enter", settle=False)
        term.wait_for("SECOND")
        assert_no_growth(before, megabytes=32)
        assert len(term.screen(scrollback=True).scrollback) == 10_000


@pytest.mark.parametrize("emulator", ["xterm", "vt10x"])
def test_random_bytes_leave_a_terminal_that_works(emulator):
    # After CAN and ST, whatever sequence or string was open has ended.
    script = f"""
import os, random, tty
tty.setraw(0)
random.seed({emulator!r})
with open(1, "wb") as out:
    for _ in range({scaled(200)}): out.write(random.randbytes({MB}))
    out.write(b"\\x18\\x1b\\\\\\x1bcStill here")
"""
    with spawn([sys.executable, "-c", script], emulator=emulator, settle=False, timeout=800) as term:
        while not term.screen(styles=True, scrollback=50).exit:
            term.detect()
            term.screenshot(format="svg")
        assert (term.wait_for_exit().code, term.screen().text) == (0, "Still here")


def test_random_calls_race_with_close(tmp_path):
    calls = [
        ("send", {"text": "x" * 2000 + "\n"}),
        ("send", {"keys": ["Up", "Escape", "a"]}),
        ("send", {"base64": base64.b64encode(b"\xff\x1b[6n").decode(), "settle": False}),
        ("send", {"submit": "secret", "secret": True}),
        ("exec", {"input": "echo hi"}),
        ("read", {"scrollback": True, "styles": True, "details": True}),
        ("wait", {"text": "never"}),
        ("wait", {"stable": 5}),
        ("expect", {"exit_code": 0}),
        ("resize", {"cols": 33, "rows": 7}),
        ("choose", {"label": "x"}),
        ("screenshot", {"format": "png"}),
        ("record", {"path": tmp_path / "run.cast"}),
        ("record", {"stop": True}),
        ("look", {"format": "diff"}),
        ("agent_ask", {"prompt": "echo hi"}),
        ("agent_interrupt", {}),
        ("thread_send", {"commands": [{"type": "cancel"}]}),
        ("close", {"grace_ms": 10}),
        ("close", {"signal": "SIGKILL"}),
    ]

    def start(dice):
        options = {"env": {"PS1": "> "}, "timeout": 0.05}
        if dice.random() < 0.5:
            return spawn("sh", **options)
        return tuiharness.launch_agent(
            command="sh", prompt="> $", cwd=tmp_path, profile={"timeout_ms": 50}, **options
        )

    terms = [start(random.Random(seed)) for seed in range(4)]
    codes, replacing = set(), threading.Lock()

    def work(seed):
        dice = random.Random(seed)
        for _ in range(scaled(4000)):
            slot, (method, params) = dice.randrange(len(terms)), dice.choice(calls)
            try:
                tuiharness.call(method, params | {"session": terms[slot].session})
            except tuiharness.Error as error:
                codes.add(error.code)
                if error.code == "INTERNAL":
                    pytest.fail(error.context["stack"])
            if method == "close":
                fresh = start(dice)
                with replacing:
                    replaced, terms[slot] = terms[slot], fresh
                with contextlib.suppress(tuiharness.SessionError):  # another thread may have put it there
                    replaced.close()

    with ThreadPoolExecutor(16) as pool:
        list(pool.map(work, range(16)))
    tuiharness.call("close_all")
    assert {"SESSION_NOT_FOUND", "TIMEOUT"} <= codes
    # A keeper ends only after all of its program's descendants.
    assert (children_of(core_pid()), tuiharness.call("list")["sessions"]) == ([], [])


def test_a_daemon_killed_in_mid_write_comes_back_whole(tmp_path, monkeypatch):
    monkeypatch.setenv("TUIHARNESS_STATE_DIR", str(tmp_path))

    def cli(*args):
        done = subprocess.run([CLI, "--json", *args], capture_output=True)
        return json.loads(done.stdout or "{}")

    created, lock = {}, threading.Condition()

    def create():
        # Without a daemon this starts the next one, which restores what the last has left.
        session = cli("create", "--rows=200", "--cols=500", "--", "sh", "-c", "seq -s ' ' 20000; exec cat")
        with lock:
            created[session.get("id", object())] = session
            lock.notify()

    try:
        for _ in range(max(3, scaled(100))):
            daemon = cli("daemon", "start")
            assert daemon["skipped"] == []
            with ThreadPoolExecutor(4) as pool, lock:
                for _ in range(4):
                    pool.submit(create)
                lock.wait()
                os.kill(daemon["pid"], signal.SIGKILL)
            wait_until_gone(daemon["pid"])
            cli("daemon", "stop")
        assert cli("daemon", "start")["skipped"] == []
        made = {name: session for name, session in created.items() if "pid" in session}
        assert {session["error"]["category"] for session in created.values() if "pid" not in session} <= {
            "transport",
            "daemon",
        }
        assert made.keys() <= {session["id"] for session in cli("list")["sessions"]}
        for name, session in made.items():
            wait_until_gone(session["pid"])
            assert "19999 20000" in "".join(cli("show", "-s", name)["lines"])
        assert [path.name for path in tmp_path.glob(".*")] == []
    finally:
        cli("daemon", "stop")


def test_a_full_disk_is_reported_and_loses_nothing_else(tmp_path):
    script = f"""
        import os, tuiharness
        os.chdir({str(tmp_path)!r})
        open("old.txt", "w").write("old")
        term = tuiharness.spawn(["sh", "-c", "echo first; read go; seq 300000; exec cat"], record="run.cast")
        term.press("Enter")
        term.wait_for("300000", timeout={PATIENT})
        for fail in (lambda: term.screenshot("old.txt"), lambda: term.mark("late"), term.close):
            try:
                fail()
            except tuiharness.FileError as error:
                print(error.message)
        print(open("old.txt").read(), sorted(os.listdir()), tuiharness.call("list")["sessions"])
        print(tuiharness.replay("run.cast", scrollback=True).cut_short)
    """
    full = "no space left on device"
    assert run_host(script, in_own_mounts(f"mount -t tmpfs -o size=128k none {tmp_path}")).splitlines() == [
        f"cannot write the screenshot old.txt: {full}",
        *[f"cannot write the recording run.cast: {full}"] * 2,
        "old ['old.txt', 'run.cast'] []",
        "True",
    ]


SPAWN_UNTIL_REFUSED = """
    import os, resource, tuiharness
    parent_of = lambda pid: int(open(f"/proc/{pid}/stat").read().rpartition(")")[2].split()[1])
    with tuiharness.spawn("cat") as term:
        core = parent_of(parent_of(term.pid))
    before = len(os.listdir(f"/proc/{core}/fd"))
    for limit in LIMITS:
        resource.prlimit(core, resource.RLIMIT_NOFILE, (before + limit, 4096))
        terms = []
        try:
            while True:
                terms.append(tuiharness.spawn("cat"))
        except tuiharness.Error as error:
            print(error.code, error.message)
        for term in terms:
            term.type("alive")
            term.wait_for("alive")
            term.close()
        assert len(os.listdir(f"/proc/{core}/fd")) == before
    tuiharness.spawn("true").close()
"""


def test_running_out_of_descriptors():
    refusals = run_host(SPAWN_UNTIL_REFUSED.replace("LIMITS", "range(1, 30)")).splitlines()
    assert len(refusals) == 29
    assert [
        line for line in refusals if not line.startswith("LIMIT_EXCEEDED") or "descriptors" not in line
    ] == []


def test_running_out_of_ptys():
    setup = "mount -t devpts -o newinstance,max=5,ptmxmode=666 none /dev/pts"
    setup += "; mount --bind /dev/pts/ptmx /dev/ptmx"
    refusal = run_host(SPAWN_UNTIL_REFUSED.replace("LIMITS", "[1000]"), in_own_mounts(setup))
    assert refusal.startswith("LIMIT_EXCEEDED")
    assert "PTYs" in refusal
