import os

import pytest


def pytest_runtest_setup(item):
    mark = item.get_closest_marker("not_in_wine")
    if mark and os.environ.get("TUIHARNESS_WINE"):
        pytest.skip(f"Wine {mark.args[0]}")
