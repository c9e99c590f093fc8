"""Helpers for the tests of Windows."""

import _winapi
import contextlib
import sys

PATIENCE_MS = 60_000


def python(code):
    return [sys.executable, "-c", code]


def kill(pid):
    process = _winapi.OpenProcess(_winapi.PROCESS_ALL_ACCESS, False, pid)
    _winapi.TerminateProcess(process, 1)
    _winapi.CloseHandle(process)


@contextlib.contextmanager
def ending(pid):
    """Checks that a process runs now, and waits for its end after the block."""
    process = _winapi.OpenProcess(_winapi.SYNCHRONIZE, False, pid)
    try:
        assert _winapi.WaitForSingleObject(process, 0) == _winapi.WAIT_TIMEOUT
        yield
        assert _winapi.WaitForSingleObject(process, PATIENCE_MS) == _winapi.WAIT_OBJECT_0
    finally:
        _winapi.CloseHandle(process)
