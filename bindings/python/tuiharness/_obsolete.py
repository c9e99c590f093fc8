"""Tells the core what a pytest run has done, so that it can find the obsolete snapshots."""

from __future__ import annotations

import os
from collections.abc import Generator
from pathlib import Path
from typing import Any, TypedDict

import pytest

from . import _channel, errors

_FOLDER = "__snapshots__"
# These name our data in a test's report and in a worker's output, which reach pytest-xdist's controller.
_USED = "tuiharness_used_snapshots"
_COLLECTION = "tuiharness_collection"
_FINISHED = (pytest.ExitCode.OK, pytest.ExitCode.TESTS_FAILED, pytest.ExitCode.NO_TESTS_COLLECTED)


def group_name(node_id: str) -> str:
    """The name from which a test's snapshots get theirs."""
    return node_id.partition("::")[2].replace("::", ".")


def snapshot_dir(test_file: Path) -> Path:
    return test_file.parent / _FOLDER / test_file.stem


class _Collection(TypedDict):
    """What one process has collected."""

    # The number of tests before any was deselected.
    count: int
    # The node ids of each test file that has snapshots.
    files: dict[str, list[str]]
    # The directories with snapshots that were collected as a whole.
    directories: list[str]


def _status(report: pytest.TestReport) -> str | None:
    """Returns None for a set-up or a teardown that has passed, which says nothing about the test."""
    if report.failed:
        return "failed"
    if not report.passed or hasattr(report, "wasxfail"):
        return "skipped"
    return "passed" if report.when == "call" else None


def _used_snapshots(skip: int) -> list[str]:
    if not _channel.is_connected():
        return []
    try:
        return list(_channel.call_directly("used_snapshots", {"skip": skip})["paths"])
    except errors.HostError:  # The stdio server has died, and the tests that it served have failed.
        return []


class ObsoleteSnapshots:
    """A plugin that reports obsolete snapshots after a whole run, and removes them if it was an update."""

    def __init__(self, config: pytest.Config) -> None:
        self._config = config
        # These are filled where tests are collected and run.
        self._items: list[pytest.Item] = []
        self._modules: set[Path] = set()
        self._broken: set[Path] = set()
        self._directories: list[str] = []
        self._used_count = 0
        # These are filled where the reports arrive.
        self._collections: list[_Collection | None] = []
        self._statuses: dict[str, str] = {}
        self._used: set[str] = set()
        self._has_collection_error = False
        self._summary: list[str] = []

    @pytest.hookimpl(hookwrapper=True)
    def pytest_make_collect_report(self, collector: pytest.Collector) -> Generator[None, Any, None]:
        report = (yield).get_result()
        if not report.passed:
            self._broken.add(collector.path)
        elif (
            type(collector) is pytest.Module
        ):  # A subclass, such as that of doctests, may find only some tests.
            self._modules.add(collector.path)
        elif collector.path.name == _FOLDER:
            self._directories.append(str(collector.path.parent))

    def pytest_itemcollected(self, item: pytest.Item) -> None:
        self._items.append(item)

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if report.failed:
            self._has_collection_error = True

    @pytest.hookimpl(hookwrapper=True)
    def pytest_runtest_makereport(self) -> Generator[None, Any, None]:
        report = (yield).get_result()
        if report.when != "teardown":
            return
        # The report is all that comes back from a test that pytest-forked has run in a process of its own.
        paths = _used_snapshots(skip=self._used_count)
        setattr(report, _USED, paths)
        self._used_count += len(paths)

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        status = _status(report)
        if status and self._statuses.get(report.nodeid, "passed") == "passed":
            self._statuses[report.nodeid] = status
        self._used.update(getattr(report, _USED, ()))

    @pytest.hookimpl(optionalhook=True)
    def pytest_testnodedown(self, node: Any) -> None:
        # A worker that has crashed has no output.
        output = getattr(node, "workeroutput", {})
        self._collections.append(output.get(_COLLECTION))
        self._used.update(output.get(_USED, ()))

    def pytest_sessionfinish(self, session: pytest.Session, exitstatus: int) -> None:
        worker_output = getattr(self._config, "workeroutput", None)
        if worker_output is not None:
            worker_output[_COLLECTION] = self._own_collection()
            # Plugins that run a test again may drop the reports of its first attempt.
            worker_output[_USED] = _used_snapshots(skip=0)
            return
        collections = self._collections or [self._own_collection()]
        collection = collections[0]
        if collection is None or any(other != collection for other in collections):
            return
        has_snapshots = collection["files"] or collection["directories"]
        if has_snapshots and exitstatus in _FINISHED and self._is_whole(session, collection):
            self._summary = self._judge(collection)

    def _own_collection(self) -> _Collection:
        modules = self._modules - self._broken
        files: dict[str, list[str]] = {str(path): [] for path in modules if os.path.isdir(snapshot_dir(path))}
        for item in self._items:
            if str(item.path) in files:
                files[str(item.path)].append(item.nodeid)
        count = len({item.nodeid for item in self._items})
        return {"count": count, "files": files, "directories": self._directories}

    def _is_whole(self, session: pytest.Session, collection: _Collection) -> bool:
        """Counting the results notices every kind of filter and shard that acts after the collection."""
        if self._has_collection_error or session.shouldfail or session.shouldstop:
            return False
        # Node ids and --lf keep tests from being collected at all.
        if self._config.getoption("lf", False) or any("::" in str(arg) for arg in self._config.args):
            return False
        return len(self._statuses) == collection["count"]

    def _judge(self, collection: _Collection) -> list[str]:
        """Returns the lines of the summary."""
        is_update = self._config.getoption("--snapshot-update", False)
        remove = bool(is_update and not self._config.getoption("--snapshot-no-cleanup", False))
        file_patterns = self._config.getini("python_files")
        params = {
            "files": [self._describe(path, node_ids) for path, node_ids in collection["files"].items()],
            "used": self._used,
            "directories": collection["directories"],
            "dir_patterns": [Path(pattern).name.removesuffix(".py") for pattern in file_patterns],
            "remove": remove,
        }
        try:
            paths = _channel.call_directly("obsolete_snapshots", params)["paths"]
        except errors.HostError:  # Without the library, no test can have checked a snapshot.
            return []
        except errors.Error as error:
            return [error.message]
        if not paths:
            return []
        counted = "1 obsolete snapshot" if len(paths) == 1 else f"{len(paths)} obsolete snapshots"
        heading = f"Removed {counted}:" if remove else f"Found {counted}, which --snapshot-update removes:"
        return [
            heading,
            *(f"  {os.path.relpath(path, self._config.invocation_params.dir)}" for path in paths),
        ]

    def _describe(self, path: str, node_ids: list[str]) -> dict[str, Any]:
        tests = [
            {"name": group_name(node_id), "status": self._statuses.get(node_id, "skipped")}
            for node_id in node_ids
        ]
        return {"path": path, "snapshot_dir": snapshot_dir(Path(path)), "tests": tests}

    def pytest_terminal_summary(self, terminalreporter: Any) -> None:
        if self._summary:
            terminalreporter.write_sep("-", "tuiharness snapshots")
        for line in self._summary:
            terminalreporter.write_line(line)
