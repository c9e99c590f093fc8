"""The pytest plugin: the `tui` fixtures, their settings, and their part of a failure's report."""

from __future__ import annotations

import contextlib
from collections.abc import Generator, Iterator
from pathlib import Path
from typing import Any, cast

import pytest

from . import _source, errors
from ._neighbours import hide_from_syrupy, is_our_snapshot
from ._obsolete import ObsoleteSnapshots
from ._scopes import Scopes
from .blocking import Model
from .fixture import Tui
from .options import SpawnOptions

_SPAWN_DEFAULTS = {
    "timeout": float,
    "cols": int,
    "rows": int,
    "emulator": str,
    "theme": str,
    "graphemes": bool,
}
_TRACE_MODES = ("on-failure", "on", "off")
_SCOPES = pytest.StashKey[Scopes]()


def pytest_addoption(parser: pytest.Parser) -> None:
    for name, kind in _SPAWN_DEFAULTS.items():
        # Settings have had number types since pytest 8.4.
        has_type = kind is bool or (kind is not str and pytest.version_tuple >= (8, 4))
        ini_type: Any = kind.__name__ if has_type else None
        parser.addini(f"tui_{name}", f"the default {name} of tui.spawn", type=ini_type, default=None)
    parser.addini("tui_trace", f"when to write a trace: {', '.join(_TRACE_MODES)}", default=_TRACE_MODES[0])
    parser.addini("tui_trace_dir", "where to write traces, from the root directory", default="tui-traces")


@pytest.hookimpl(hookwrapper=True)
def pytest_load_initial_conftests(parser: pytest.Parser, args: list[str]) -> Generator[None, Any, None]:
    # syrupy and pytest-snapshot have this option too, and a conftest.py may load them. If so, theirs serves.
    yield
    _, unknown = parser.parse_known_and_unknown_args(["--snapshot-update", *args])
    if "--snapshot-update" in unknown:
        parser.getgroup("tuiharness").addoption(
            "--snapshot-update",
            action="store_true",
            help="rewrite the snapshots that differ, and remove the obsolete ones",
        )


def _setting(config: pytest.Config, name: str, convert: Any) -> Any:
    try:
        given = config.getini(f"tui_{name}")
        return None if given in (None, "") else convert(given)
    except (TypeError, ValueError) as cause:
        raise pytest.UsageError(f"tui_{name}: {cause}") from None


def _spawn_defaults(config: pytest.Config) -> SpawnOptions:
    return cast(SpawnOptions, {name: _setting(config, name, kind) for name, kind in _SPAWN_DEFAULTS.items()})


def pytest_configure(config: pytest.Config) -> None:
    scopes = Scopes(config, _spawn_defaults(config))
    config.stash[_SCOPES] = scopes
    # An interrupted run tears its fixtures down without a report.
    config.add_cleanup(scopes.close_finished)
    if config.getini("tui_trace") not in _TRACE_MODES:
        raise pytest.UsageError(f"tui_trace must be one of: {', '.join(_TRACE_MODES)}")
    config.pluginmanager.register(ObsoleteSnapshots(config))


def pytest_sessionstart(session: pytest.Session) -> None:
    hide_from_syrupy(session.config)


def pytest_ignore_collect(collection_path: Path) -> bool | None:
    # pytest reads every test*.txt as a doctest, and stops the run at one that is not in UTF-8.
    is_text_file = collection_path.suffix == ".txt" and collection_path.is_file()
    return True if is_text_file and is_our_snapshot(collection_path) else None


@pytest.fixture
def tui(request: pytest.FixtureRequest) -> Iterator[Tui]:
    """Spawns terminals, and closes them when the test ends."""
    terminals = request.config.stash[_SCOPES].of_test(request.node)
    yield terminals
    terminals.close_terminals()


@pytest.fixture
def tui_model(tui: Tui, monkeypatch: pytest.MonkeyPatch) -> Model:
    """A scripted model with no rules yet. The test's environment leads SDKs and child processes to it."""
    model = tui.start_model()
    for name, value in model.env.items():
        monkeypatch.setenv(name, value)
    return model


@pytest.fixture(scope="class")
def tui_class(request: pytest.FixtureRequest) -> Iterator[Tui]:
    """Spawns terminals that the tests of a class share. Each test has its own trace and snapshots."""
    yield from request.config.stash[_SCOPES].share(request)


@pytest.fixture(scope="module")
def tui_module(request: pytest.FixtureRequest) -> Iterator[Tui]:
    """Spawns terminals that the tests of a file share. Each test has its own trace and snapshots."""
    yield from request.config.stash[_SCOPES].share(request)


@pytest.fixture(scope="session")
def tui_session(request: pytest.FixtureRequest) -> Iterator[Tui]:
    """Spawns terminals that all tests share. Each test has its own trace and snapshots."""
    yield from request.config.stash[_SCOPES].share(request)


@pytest.hookimpl(tryfirst=True)
def pytest_fixture_setup(request: pytest.FixtureRequest) -> None:
    # pytest sets wider fixtures up first, so what follows belongs to this test alone.
    if request.scope == "function":
        request.config.stash[_SCOPES].lend_to(request.node)


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_call(item: pytest.Item) -> None:
    item.config.stash[_SCOPES].lend_to(item)


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_makereport(item: pytest.Item, call: pytest.CallInfo[None]) -> Generator[None, Any, None]:
    report = (yield).get_result()
    # If the stdio server has died, the failure says so, and there are no screens to add.
    with contextlib.suppress(errors.HostError):
        _report_terminals(item, call, report)
    if report.when == "teardown":
        item.config.stash[_SCOPES].close_finished()


def _report_terminals(item: pytest.Item, call: pytest.CallInfo[None], report: pytest.TestReport) -> None:
    trace_mode = item.config.getini("tui_trace")
    traces_a_pass = trace_mode == "on" and report.when == "call"
    if not (report.failed or traces_a_pass):
        return
    terminals = item.config.stash[_SCOPES].to_report(item)
    if not terminals:
        return
    trace_dir = None if trace_mode == "off" else item.config.rootpath / item.config.getini("tui_trace_dir")
    failure, stack = _describe_failure(call, report)
    text = terminals.report(item.nodeid, trace_dir, failure, report.failed, stack)
    if text:
        _add_section(report, text)


def _describe_failure(call: pytest.CallInfo[None], report: pytest.TestReport) -> tuple[str, list[str]]:
    """Returns the message and the stack. A test that has skipped itself has an exception too."""
    if not call.excinfo:
        # A strict xfail that passes fails without one.
        return report.longreprtext, []
    if report.skipped and not hasattr(report, "wasxfail"):
        return "", []
    message = call.excinfo.exconly().removeprefix(f"{errors.__name__}.")
    return message, _source.of_traceback(call.excinfo.tb)


def _add_section(report: pytest.TestReport, text: str) -> None:
    # A section of the failure itself is shown whatever --show-capture says, and reaches JUnit reports.
    add_to_failure = getattr(report.longrepr, "addsection", None)
    if add_to_failure:
        add_to_failure("tuiharness", text)
    else:
        report.sections.append(("tuiharness", text))
