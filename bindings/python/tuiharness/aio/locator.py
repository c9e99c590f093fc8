"""Places on the screen."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from .._params import text_or_regex
from ..options import Button, CheckOptions, Filter, MouseOptions, Text, TextOptions
from ..values import Element, Filled, Match, Screen, Settled
from .caller import Caller

if TYPE_CHECKING:
    from typing_extensions import Self, Unpack

__tracebackhide__ = True


class LocatorMethods(Caller):
    """Makes locators: for the whole screen on a terminal, and for what is inside its matches on a locator."""

    def get_by_text(self, text: Text, **where: Unpack[Filter]) -> Locator:
        """Returns a locator for a text or a compiled pattern. Nothing is looked up until it is used."""
        return self._inside({**text_or_regex(text, "text", "regex"), **where})

    def get_by_style(self, **where: Unpack[Filter]) -> Locator:
        """Returns a locator for each stretch of a row that has a style, such as a menu's selection."""
        return self._inside(dict(where))

    def get_by_role(
        self,
        role: str,
        label: Text | None = None,
        *,
        exact: bool | None = None,
        focused: bool | None = None,
        checked: bool | None = None,
        selected: bool | None = None,
        enabled: bool | None = None,
    ) -> Locator:
        """Returns a locator for detected elements whose label contains a text or a compiled pattern."""
        state = {"focused": focused, "checked": checked, "selected": selected, "enabled": enabled}
        element = {"role": role, "exact": exact, **state, **text_or_regex(label, "label", "label_regex")}
        return self._inside({"element": element})

    def _inside(self, fields: dict[str, Any]) -> Locator:
        parent = {"within": self._params["locator"]} if "locator" in self._params else {}
        return Locator(self._params | {"locator": fields | parent})


class Locator(LocatorMethods):
    """Places on the screen, looked up anew at each use."""

    def filter(
        self,
        *,
        has_text: Text | None = None,
        has_not_text: Text | None = None,
        has: Locator | None = None,
        has_not: Locator | None = None,
        **where: Unpack[Filter],
    ) -> Self:
        """Returns a locator that is narrowed by what its matches contain, by a style or by a region."""
        contents = {
            **text_or_regex(has_text, "has_text", "has_regex"),
            **text_or_regex(has_not_text, "has_not_text", "has_not_regex"),
            "has": None if has is None else self._fields_of(has),
            "has_not": None if has_not is None else self._fields_of(has_not),
        }
        given = {name: value for name, value in contents.items() if value is not None}
        return self._narrowed({**given, **where})

    def or_(self, other: Locator | Text) -> Self:
        """Returns a locator for the matches of both. Here and below, a text stands for its locator."""
        return self._narrowed({"or": self._fields_of(other)})

    def and_(self, other: Locator | Text) -> Self:
        """Returns a locator for the matches that lie inside a match of the other, or around one."""
        return self._narrowed({"and": self._fields_of(other)})

    def right_of(self, anchor: Locator | Text) -> Self:
        """Returns a locator for the matches right of an anchor and in its rows, nearest first."""
        return self._narrowed({"right_of": self._fields_of(anchor)})

    def left_of(self, anchor: Locator | Text) -> Self:
        """Returns a locator for the matches left of an anchor and in its rows, nearest first."""
        return self._narrowed({"left_of": self._fields_of(anchor)})

    def above(self, anchor: Locator | Text) -> Self:
        """Returns a locator for the matches on the rows above an anchor, nearest first."""
        return self._narrowed({"above": self._fields_of(anchor)})

    def below(self, anchor: Locator | Text) -> Self:
        """Returns a locator for the matches on the rows below an anchor, nearest first."""
        return self._narrowed({"below": self._fields_of(anchor)})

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

    async def is_shown(self) -> bool:
        """Says whether there is a match now."""
        return await self.count() > 0

    async def element(self, *, timeout: float | None = None) -> Element | None:
        """Waits as `match` does, and returns the element that the match is or lies in, with its states."""
        located = await self._call("locate", only=True, timeout=timeout)
        return Element.from_json(located["element"]) if "element" in located else None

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

    async def fill(self, text: str, **options: Unpack[TextOptions]) -> Filled:
        """Moves to the field that this locates or labels, replaces its text, and checks what it shows."""
        return Filled.from_json(await self._call("fill", text=text, **options))

    async def check(self, **options: Unpack[CheckOptions]) -> Settled:
        """Moves to the check box that this locates, and turns it on unless it is on."""
        return Settled.from_json(await self._call("check", **options))

    async def uncheck(self, **options: Unpack[CheckOptions]) -> Settled:
        """Moves to the check box that this locates, and turns it off unless it is off."""
        return Settled.from_json(await self._call("uncheck", **options))

    def _fields_of(self, other: Locator | Text) -> object:
        if not isinstance(other, Locator):
            return text_or_regex(other, "text", "regex")
        if other._params["session"] != self._params["session"]:
            raise ValueError("locators of different terminals cannot be combined")
        return other._params["locator"]

    def _narrowed(self, fields: dict[str, Any]) -> Self:
        locator = {"of": self._params["locator"], **fields}
        return type(self)(self._params | {"locator": locator})

    def __repr__(self) -> str:
        return f"<Locator {self._params['locator']}>"


def _matches(located: dict[str, Any]) -> list[Match]:
    screen = Screen.from_json(located["screen"])
    return [Match.from_json(match, screen) for match in located["matches"]]
