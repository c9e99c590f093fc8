"""Places on the screen."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ..options import Button, Filter, MouseOptions
from ..values import Match, Screen, Settled
from .caller import Caller

if TYPE_CHECKING:
    from typing_extensions import Self, Unpack

__tracebackhide__ = True


class Locator(Caller):
    """Places on the screen, looked up anew at each use."""

    def filter(self, **where: Unpack[Filter]) -> Self:
        """Returns a locator that is narrowed by a style or a region."""
        return self._narrowed(dict(where))

    def nth(self, index: int) -> Self:
        """Returns a locator for one match, counted from 0, or back from -1."""
        return self._narrowed({"nth": index})

    @property
    def first(self) -> Self:
        return self.nth(0)

    @property
    def last(self) -> Self:
        return self.nth(-1)

    async def all(self) -> list[Match]:
        """Returns the matches as they are now."""
        return _matches(await self._call("locate"))

    async def count(self) -> int:
        """Returns the number of matches now."""
        located = await self._call("locate")
        return len(located["matches"])

    async def match(self, *, timeout: float | None = None) -> Match:
        """Waits for a match, and fails if there are several."""
        return _matches(await self._call("locate", only=True, timeout=timeout))[0]

    async def click(
        self, *, button: Button = "left", count: int = 1, **options: Unpack[MouseOptions]
    ) -> Settled:
        """Waits for a match and clicks it with the mouse. Fails if there are several."""
        return await self._send_mouse("click", options, button=button, count=count)

    async def hover(self, **options: Unpack[MouseOptions]) -> Settled:
        """Waits for a match and moves the mouse over it. Fails if there are several."""
        return await self._send_mouse("move", options)

    def _narrowed(self, fields: dict[str, Any]) -> Self:
        locator = {"of": self._params["locator"], **fields}
        return type(self)(self._params | {"locator": locator})

    def __repr__(self) -> str:
        return f"<Locator {self._params['locator']}>"


def _matches(located: dict[str, Any]) -> list[Match]:
    screen = Screen.from_json(located["screen"])
    return [Match.from_json(match, screen) for match in located["matches"]]
