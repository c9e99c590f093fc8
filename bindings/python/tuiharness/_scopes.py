"""Keeps the terminals of each scope, and lends the shared ones to the test that is running."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator

import pytest

from . import errors
from ._obsolete import group_name, snapshot_dir
from .fixture import Tui
from .options import SpawnOptions


class Scopes:
    """The `Tui`s of one run.

    A fixture's teardown only ends the programs. Its `Tui` stays open until the teardown has been reported,
    so that a failure there has its screens and its trace.
    """

    def __init__(self, config: pytest.Config, defaults: SpawnOptions) -> None:
        self._update = "all" if config.getoption("--snapshot-update", False) else None
        self._defaults = defaults
        self._tests: dict[pytest.Item, Tui] = {}
        # Each Tui of a wider scope, with the name of its fixture.
        self._shared: dict[Tui, str] = {}
        self._torn_down: list[Tui] = []

    def of_test(self, item: pytest.Item) -> Tui:
        """Returns the test's own terminals, which are opened at the first call."""
        if item not in self._tests:
            name = group_name(item.nodeid)
            directory = snapshot_dir(item.path)
            self._tests[item] = Tui(name, directory, self._update, self._defaults, item.path.parent)
        return self._tests[item]

    def share(self, request: pytest.FixtureRequest) -> Iterator[Tui]:
        """Is the body of a fixture with a wider scope. Only the test that borrows it can name a snapshot."""
        path = request.node.path
        search_from = path if path.is_dir() else path.parent
        name = str(request.fixturename)
        terminals = Tui(name, "", self._update, self._defaults, search_from)
        self._shared[terminals] = name
        yield terminals
        self._torn_down.append(terminals)
        terminals.close_terminals()

    def lend_to(self, item: pytest.Item) -> None:
        """Lends a test the shared terminals that it uses, and those that its teardown has ended."""
        used = getattr(item, "fixturenames", ())
        for terminals, name in self._shared.items():
            if name in used or terminals in self._torn_down:
                terminals.lend_to(self.of_test(item))

    def to_report(self, item: pytest.Item) -> Tui | None:
        """Returns None for a test that has no terminals."""
        self.lend_to(item)
        return self._tests.get(item)

    def close_finished(self) -> None:
        """Closes the test that has just been torn down, and the wider scopes that have ended with it."""
        # If the stdio server has died, the fixture's teardown has already failed with that.
        with contextlib.suppress(errors.HostError), contextlib.ExitStack() as closing:
            for terminals in [*self._torn_down, *self._tests.values()]:
                self._shared.pop(terminals, None)
                closing.callback(terminals.close)
            self._torn_down.clear()
            self._tests.clear()
