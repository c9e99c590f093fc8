"""The object behind pytest's `tui` fixture."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, cast

from . import aio, blocking
from ._channel import call
from .agent_options import AgentOptions, Script
from .options import Command, SpawnOptions, StrPath

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Tui:
    """The terminals of one test, or of a wider scope: pytest's `tui` fixture and its siblings."""

    def __init__(
        self,
        name: str,
        snapshot_dir: StrPath,
        update: str | None,
        defaults: SpawnOptions,
        search_from: StrPath = "",
    ) -> None:
        opened = call("open_group", {"name": name, "snapshot_dir": snapshot_dir, "update": update})
        self._group: int = opened["group"]
        self._defaults: SpawnOptions = {**defaults, "group": self._group}
        self._agent_defaults = cast(AgentOptions, {**self._defaults, "search_from": search_from})

    def spawn(self, command: Command, **options: Unpack[SpawnOptions]) -> blocking.Terminal:
        """Like tuiharness.spawn. The terminal is traced, and closed when the fixture's scope ends."""
        __tracebackhide__ = True
        return blocking.spawn(command, **self._defaults | options)

    async def spawn_async(self, command: Command, **options: Unpack[SpawnOptions]) -> aio.Terminal:
        """The same, with the asyncio API."""
        __tracebackhide__ = True
        return await aio.spawn(command, **self._defaults | options)

    def launch_agent(self, agent: str | None = None, **options: Unpack[AgentOptions]) -> blocking.Agent:
        """Like tuiharness.launch_agent, with the e2e.toml above the test. A failure keeps the workspace."""
        __tracebackhide__ = True
        return blocking.launch_agent(agent, **self._agent_defaults | options)

    async def launch_agent_async(
        self, agent: str | None = None, **options: Unpack[AgentOptions]
    ) -> aio.Agent:
        """The same, with the asyncio API."""
        __tracebackhide__ = True
        return await aio.launch_agent(agent, **self._agent_defaults | options)

    def start_model(self, script: Script | None = None) -> blocking.Model:
        """Like tuiharness.start_model. The model is stopped when the fixture's scope ends."""
        __tracebackhide__ = True
        return blocking.start_model(script, group=self._group)

    def report(
        self,
        title: str,
        trace_dir: StrPath | None,
        failure: str = "",
        failed: bool = False,
        stack: Sequence[str] = (),
    ) -> str:
        """Returns the last screens that `failure` does not show, and the paths of the trace, if any.

        `stack` has the lines at which the test has failed, as PATH:LINE, with the innermost first.
        """
        readable = failure.encode(errors="replace").decode()
        params = {"group": self._group, "title": title, "trace_dir": trace_dir, "failure": readable}
        return str(call("report", params | {"failed": failed, "stack": stack})["text"])

    def lend_to(self, test: Tui) -> None:
        """Puts these terminals into a test's trace, snapshot names and report, until `test` is closed."""
        call("lend_group", {"group": self._group, "to": test._group})

    def close_terminals(self) -> None:
        """Ends the programs, and keeps their last screens and the trace for `report`."""
        call("close_all", {"group": self._group, "keep_group": True})

    def close(self) -> None:
        call("close_all", {"group": self._group})
