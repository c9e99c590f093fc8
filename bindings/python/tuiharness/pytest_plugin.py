"""The pytest plugin: the `tui` fixture, its settings, and its part of a failure's report."""

from __future__ import annotations

import contextlib
from collections.abc import Generator, Iterator
from pathlib import Path
from typing import Any, cast

import pytest

from ._neighbours import hide_from_syrupy, is_our_snapshot
from ._obsolete import ObsoleteSnapshots, group_name, snapshot_dir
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
_TUI = pytest.StashKey[Tui]()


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
    _spawn_defaults(config)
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
    name = group_name(request.node.nodeid)
    update = "all" if request.config.getoption("--snapshot-update", False) else None
    defaults = _spawn_defaults(request.config)
    terminals = Tui(name, snapshot_dir(request.path), update, defaults, request.path.parent)
    with contextlib.closing(terminals):
        request.node.stash[_TUI] = terminals
        yield terminals
        del request.node.stash[_TUI]


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_makereport(item: pytest.Item, call: pytest.CallInfo[None]) -> Generator[None, Any, None]:
    report = (yield).get_result()
    terminals = item.stash.get(_TUI, None)
    trace_mode = item.config.getini("tui_trace")
    traces_a_pass = trace_mode == "on" and report.when == "call"
    if not terminals or not (report.failed or traces_a_pass):
        return
    trace_dir = None if trace_mode == "off" else item.config.rootpath / item.config.getini("tui_trace_dir")
    failure = str(call.excinfo.value) if call.excinfo else ""
    text = terminals.report(item.nodeid, trace_dir, failure, report.failed)
    if text:
        _add_section(report, text)


def _add_section(report: pytest.TestReport, text: str) -> None:
    # A section of the failure itself is shown whatever --show-capture says, and reaches JUnit reports.
    add_to_failure = getattr(report.longrepr, "addsection", None)
    if add_to_failure:
        add_to_failure("tuiharness", text)
    else:
        report.sections.append(("tuiharness", text))
