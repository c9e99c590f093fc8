"""At the system's limits a call fails with advice, and the host lives."""

import os
import shutil
import sys
import tempfile
from pathlib import Path

import pytest
from support import ROOT, run_host

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the library guards these limits on Linux")


@pytest.mark.parametrize("free", range(1, 10))
def test_first_use_with_few_descriptors(free):
    script = f"""
        import os, resource, tuiharness
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (64, 64))
        taken = []
        try:
            while True: taken.append(os.dup(0))
        except OSError: pass
        for _ in range({free}): os.close(taken.pop())
        try:
            tuiharness.spawn("cat").close()
        except tuiharness.Error: pass
        for fd in taken: os.close(fd)
        with tuiharness.spawn(["echo", "recovered"]) as term:
            print(term.wait_for("recovered").text)
    """
    assert run_host(script, TUIHARNESS_TRANSPORT="library") == "recovered"


# The limit counts all processes of a user, and not those of root. So the host becomes a new user.
AS_OWN_USER = """
    import ctypes, os, resource, threading, tuiharness, encodings.idna
    os.chdir("/")
    os.setuid(50_000 + os.getpid() % 10_000)
    ctypes.CDLL(None).prctl(4, 1)
    def limit(count): resource.setrlimit(resource.RLIMIT_NPROC, (count, 1000))
"""


@pytest.fixture
def public_library():
    if os.geteuid() != 0:
        pytest.skip("only root can become another user")
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:
        Path(folder).chmod(0o755)
        for name in ("libtuiharness.so", "tuiharness-keeper"):
            shutil.copy(ROOT / "build" / name, folder)
        yield {"TUIHARNESS_LIBRARY": f"{folder}/libtuiharness.so", "TUIHARNESS_TRANSPORT": "library"}


def test_first_use_with_few_threads(public_library):
    script = """
    limit(4)
    print(tuiharness.availability().reason)
    limit(200)
    print(tuiharness.availability().available)
    """
    said = run_host(AS_OWN_USER + script, **public_library)
    assert said == "this process has too few threads left to start the library\nTrue"


def test_open_sessions_work_from_many_threads_at_the_limit(public_library):
    script = """
    limit(100)
    terminals, done = [], []
    go = threading.Event()
    def use(index):
        go.wait()
        for _ in range(50):
            for term in terminals[index::8]: term.press("a", "Enter")
        done.append(index)
    threads = [threading.Thread(target=use, args=[index]) for index in range(8)]
    for thread in threads: thread.start()
    try:
        while True: terminals.append(tuiharness.spawn("cat", base_env={"PATH": "/usr/bin:/bin"}))
    except tuiharness.Error as error:
        print(error.code)
    limit(len(os.listdir("/proc/self/task")) + 2 * len(terminals))
    go.set()
    for thread in threads: thread.join()
    print(len(done))
    """
    assert run_host(AS_OWN_USER + script, **public_library) == "LIMIT_EXCEEDED\n8"
