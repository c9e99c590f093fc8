"""The calls behind locators and assertions. Their targets add the session and the locator."""

from __future__ import annotations

import functools
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, ParamSpec

from ._calls import Call, areas, call, mouse_call, nothing, screen_of, text_or_regex
from .options import Area, Button, Filter, MouseOptions, StrPath, Style, Text
from .values import Match, Region, Settled

if TYPE_CHECKING:
    from typing_extensions import Unpack

P = ParamSpec("P")


def _matches(result: Any) -> list[Match]:
    screen = screen_of(result)
    return [Match.from_json(match, screen) for match in result["matches"]]


def all_matches() -> Call[list[Match]]:
    """Returns the matches as they are now."""
    return call("locate", _matches)


def count() -> Call[int]:
    """Returns the number of matches now."""
    return call("locate", lambda result: len(result["matches"]))


def only_match(*, timeout: float | None = None) -> Call[Match]:
    """Waits for a match, and fails if there are several."""
    return call("locate", lambda result: _matches(result)[0], only=True, timeout=timeout)


def click(*, button: Button = "left", count: int = 1, **options: Unpack[MouseOptions]) -> Call[Settled]:
    """Waits for a match and clicks it with the mouse. Fails if there are several."""
    return mouse_call("click", options, button=button, count=count)


def hover(**options: Unpack[MouseOptions]) -> Call[Settled]:
    """Waits for a match and moves the mouse over it. Fails if there are several."""
    return mouse_call("move", options)


def negated(claim: Callable[P, Call[None]]) -> Callable[P, Call[None]]:
    @functools.wraps(claim, assigned=())
    def opposite(*args: P.args, **kwargs: P.kwargs) -> Call[None]:
        """The opposite of the assertion without `not_`, with the same retries."""
        positive = claim(*args, **kwargs)
        return Call(positive.method, positive.params | {"not": True}, nothing)

    return opposite


def to_show(text: Text, *, timeout: float | None = None, **where: Unpack[Filter]) -> Call[None]:
    """The text or pattern is on the screen, in the given style and region."""
    locator = {**text_or_regex(text, "text", "regex"), **where}
    return call("expect", nothing, shown=True, locator=locator, timeout=timeout)


def to_have_cursor(
    row: int | None = None,
    col: int | None = None,
    *,
    visible: bool | None = None,
    timeout: float | None = None,
) -> Call[None]:
    """The cursor is as given."""
    return call("expect", nothing, cursor={"row": row, "col": col, "visible": visible}, timeout=timeout)


def to_have_title(title: Text, *, timeout: float | None = None) -> Call[None]:
    """The title is the text, or contains the pattern."""
    return call("expect", nothing, timeout=timeout, **text_or_regex(title, "title", "title_regex"))


def to_have_exit_code(code: int, *, timeout: float | None = None) -> Call[None]:
    """The program ends with this code."""
    return call("expect", nothing, exit_code=code, timeout=timeout)


def to_match_screen_snapshot(
    name: str | None = None,
    *,
    path: StrPath | None = None,
    region: Region | None = None,
    styles: bool = False,
    mask: Area | Sequence[Area] = (),
    timeout: float | None = None,
) -> Call[None]:
    """The screen, or a region of it, is as in its snapshot file. Outside the tui fixture, give a path."""
    part = {"region": region, "styles": styles, "mask": areas(mask)}
    return call("snapshot", nothing, name=name, path=path, timeout=timeout, **part)


def to_be_shown(*, timeout: float | None = None) -> Call[None]:
    """The locator has at least one match."""
    return call("expect", nothing, shown=True, timeout=timeout)


def to_have_count(count: int, *, timeout: float | None = None) -> Call[None]:
    """The locator has this many matches."""
    return call("expect", nothing, count=count, timeout=timeout)


def to_have_text_style(*, timeout: float | None = None, **style: Unpack[Style]) -> Call[None]:
    """The locator's only match has this style."""
    return call("expect", nothing, style=style, timeout=timeout)


def to_contain_text(text: Text, *, timeout: float | None = None) -> Call[None]:
    """The locator's only match contains the text or pattern."""
    return call("expect", nothing, timeout=timeout, **text_or_regex(text, "text", "regex"))
