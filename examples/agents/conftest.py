import os

import pytest


def pytest_configure():
    if "TUIHARNESS_OFFLINE" not in os.environ:
        raise pytest.UsageError("run these tests with make test-agents, or through examples/agents/offline")


@pytest.fixture(params=["claude", "codex"])
def name(request):
    return request.param
