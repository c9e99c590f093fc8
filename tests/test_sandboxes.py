"""Settling and clean-up where the kernel shows less than usual, or something else."""

import json
import os
import platform
import subprocess
import sys
from pathlib import Path

import pytest
from support import ROOT, need, run_host

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="these are sandboxes of Linux")

CLI = ROOT / "build/tuiharness"
WITHOUT_PROC = ["unshare", "-rm", "sh", "-c", 'mount -t tmpfs none /proc && exec "$@"', "sh"]
QEMU_FORMAT = Path("/usr/lib/binfmt.d/qemu-aarch64.conf")
TRIAL = ["terminal", "keys", "delay", "resize", "exit", "orphan"]


def usable(wrapper):
    need(wrapper[0])
    if subprocess.run([*wrapper, "true"], capture_output=True).returncode != 0:
        pytest.skip(f"{wrapper[0]} is not permitted here")
    return wrapper


def doctor(tmp_path, *command):
    """Returns the level of each step of the trial, and the detail of the delayed draw."""
    env = os.environ | {"TUIHARNESS_STATE_DIR": str(tmp_path)}
    done = subprocess.run(
        [*command, "doctor", "--json"], env=env, stdin=subprocess.DEVNULL, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    checks = {check["check"]: check for check in json.loads(done.stdout)["checks"]}
    return {name: checks[name]["level"] for name in TRIAL}, checks["delay"]["detail"]


def test_doctor_finds_everything_in_order_on_a_plain_system(tmp_path):
    levels, delay = doctor(tmp_path, CLI)
    assert levels == dict.fromkeys(TRIAL, "ok")
    assert '"idle"' in delay


def test_without_proc_a_late_draw_is_seen_and_a_daemon_is_ended(tmp_path):
    levels, delay = doctor(tmp_path, *usable(WITHOUT_PROC), CLI)
    assert levels == dict.fromkeys(TRIAL, "ok") | {"delay": "warning"}
    assert '"quiet"' in delay


def check_hidden_timers(levels, delay):
    assert levels == dict.fromkeys(levels, "ok") | {"delay": "warning"}
    assert '"idle_time"' in delay


def test_under_gvisor(tmp_path):
    wrapper = usable(["runsc", "--network=none", "--ignore-cgroups", f"--root={tmp_path}/runsc", "do"])
    # The shell is the sandbox's init, and reaps the orphan once that has been killed.
    check_hidden_timers(*doctor(tmp_path, *wrapper, "sh", "-c", '"$@"; exit', "sh", CLI))


@pytest.mark.skipif("TUIHARNESS_ARM64_CLI" not in os.environ, reason="make test-qemu-user runs it")
def test_under_qemu_user(tmp_path):
    need("qemu-aarch64-static")
    # The format is registered for a user namespace of the test's own, which Linux allows since 6.7.
    formats = "/proc/sys/fs/binfmt_misc"
    register = f'mount -t binfmt_misc none {formats} && cat {QEMU_FORMAT} > {formats}/register && exec "$@"'
    wrapper = usable(["unshare", "-rm", "sh", "-c", register, "sh"])
    check_hidden_timers(*doctor(tmp_path, *wrapper, os.environ["TUIHARNESS_ARM64_CLI"]))


def reading_after_enter(command):
    return f"""
        import tuiharness
        with tuiharness.spawn({command!r}, settle_timeout=30) as term:
            print(term.press("Enter", settle_timeout=30).reason, term.screen().text.strip())
    """


def test_a_program_that_is_not_dumpable():
    # Such a process hides its system calls from all who lack CAP_SYS_PTRACE.
    wrapper = usable(["setpriv", "--bounding-set=-sys_ptrace"]) if os.geteuid() == 0 else []
    program = "import ctypes, time\nctypes.CDLL(None).prctl(4, 0)\n"
    program += "while True: input(); time.sleep(0.12); print('done')"
    assert run_host(reading_after_enter([sys.executable, "-c", program]), wrapper) == "idle_time done"


@pytest.mark.skipif(platform.machine() != "x86_64", reason="the program is for i386")
def test_a_32_bit_program(tmp_path):
    need("cc")
    source = r"""
        static void call(int number, int a, const void *b, int c) {
            __asm__ volatile("int $0x80" : "+a"(number) : "b"(a), "c"(b), "d"(c) : "memory");
        }
        void _start(void) {
            enum { READ = 3, WRITE = 4, POLL = 168 };
            for (char key;;) {
                call(READ, 0, &key, 1);
                call(POLL, 0, 0, 120);
                call(WRITE, 1, "done", 4);
            }
        }
    """
    program = tmp_path / "program"
    build = ["cc", "-m32", "-nostdlib", "-static", "-fno-pie", "-xc", "-", "-o", program]
    subprocess.run(build, input=source, text=True, check=True)
    try:
        with subprocess.Popen([program], stdin=subprocess.PIPE) as started:
            started.kill()
    except OSError:
        pytest.skip("this kernel runs no 32-bit programs")
    assert run_host(reading_after_enter([str(program)])) == "idle_time done"


def test_the_library_says_what_it_lacks_and_leaves_nothing_without_proc():
    script = """
        import os, tuiharness
        print(tuiharness.availability().reason)
        nested = "setsid sh -c 'setsid sleep 600 & echo pid $!; wait' & cat"
        term = tuiharness.spawn(["sh", "-c", nested])
        term.wait_for("pid")
        pid = int(term.screen().text.split()[1])
        term.close()
        try:
            os.kill(pid, 0)
        except ProcessLookupError:
            print("gone")
    """
    warning, outcome = run_host(script, usable(WITHOUT_PROC)).splitlines()
    assert "no /proc" in warning
    assert outcome == "gone"
