"""A terminal's waits."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from .._params import areas, milliseconds, text_or_regex
from ..options import Area, Text
from ..values import Exit, Match, Screen
from .caller import Caller

__tracebackhide__ = True


class WaitMethods(Caller):
    async def wait_for(
        self, text: Text, *, scrollback: bool | int | None = None, timeout: float | None = None
    ) -> Match:
        """Waits until a text or a compiled pattern is on the screen."""
        condition = text_or_regex(text, "text", "regex")
        waited = await self._call("wait", scrollback=scrollback, timeout=timeout, **condition)
        return Match.from_json(waited["match"], Screen.from_json(waited["screen"]))

    async def wait_for_gone(
        self, text: Text, *, scrollback: bool | int | None = None, timeout: float | None = None
    ) -> Screen:
        """Waits until a text or a compiled pattern is not on the screen."""
        condition = text_or_regex(text, "gone", "gone_regex")
        return await self._wait(scrollback=scrollback, timeout=timeout, **condition)

    async def wait_for_stable(
        self, quiet: float | None = None, *, ignore: Area | Sequence[Area] = (), timeout: float | None = None
    ) -> Screen:
        """Waits until the screen, apart from what is ignored, stays the same for `quiet` (0.3 s)."""
        window = True if quiet is None else milliseconds(quiet)
        return await self._wait(stable=window, ignore=areas(ignore), timeout=timeout)

    async def wait_for_change(
        self, since: Screen | None = None, *, ignore: Area | Sequence[Area] = (), timeout: float | None = None
    ) -> Screen:
        """Waits until the screen differs from an earlier one: by default, that before the last input."""
        baseline = True if since is None else since.hash
        return await self._wait(changed=baseline, ignore=areas(ignore), timeout=timeout)

    async def wait_for_raw_mode(self, *, timeout: float | None = None) -> Screen:
        """Waits until the program takes its input key by key."""
        return await self._wait(raw_mode=True, timeout=timeout)

    async def wait_for_exit(self, *, timeout: float | None = None) -> Exit:
        """Waits until the program has ended and all of its output is on the screen."""
        waited = await self._call("wait", exit=True, timeout=timeout)
        return Exit.from_json(waited["screen"]["exit"])

    async def _wait(self, **arguments: Any) -> Screen:
        waited = await self._call("wait", **arguments)
        return Screen.from_json(waited["screen"])
