"""A read straight after a key is fresh, unless the reason says that it may not be."""

import ctypes
import os
import sys

import pytest
from settling_matrix import CASES, press_keys
from support import need

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux shows a program's timers")


def has_io_uring():
    io_uring_setup = 425
    ring = ctypes.CDLL(None).syscall(io_uring_setup, 1, ctypes.create_string_buffer(120))
    if ring >= 0:
        os.close(ring)
    return ring >= 0


@pytest.mark.parametrize("name", [name for name in CASES if name != "C, setitimer"])
def test_a_read_after_a_key(name):
    case = CASES[name]
    if "/" not in case.argv[0]:
        need(case.argv[0])
    if name == "C, io_uring" and not has_io_uring():
        pytest.skip("this kernel does not allow io_uring")
    # A stale read behind a second terminal is rare, and these keys cost little.
    keys = press_keys(case, 200 if " in " in name else 4)
    assert {key.reason for key in keys} == {case.reason}
    assert case.is_hidden or all(key.is_fresh for key in keys)
