"""The assertions that `expect` returns. The core retries each until it holds, and words its failure."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from .._params import areas, cell, text_or_regex
from ..options import Area, Cell, CursorShape, Filter, StrPath, Style, Text
from ..values import Region
from .caller import Caller

if TYPE_CHECKING:
    from typing_extensions import Unpack

__tracebackhide__ = True


class _Assertions(Caller):
    async def _expect(self, timeout: float | None, **claim: Any) -> None:
        await self._call("expect", timeout=timeout, **claim)

    async def _expect_not(self, timeout: float | None, **claim: Any) -> None:
        await self._expect(timeout, **claim, **{"not": True})

    async def _match_snapshot(self, **params: Any) -> None:
        await self._call("snapshot", update_with="pytest --snapshot-update", **params)


class TerminalAssertions(_Assertions):
    async def to_show(
        self,
        text: Text,
        *,
        scrollback: bool | int | None = None,
        timeout: float | None = None,
        **where: Unpack[Filter],
    ) -> None:
        """The text or pattern is on the screen, or in the scrollback, in the given style and region."""
        locator = {**text_or_regex(text, "text", "regex"), **where}
        await self._expect(timeout, shown=True, locator=locator, scrollback=scrollback)

    async def not_to_show(
        self,
        text: Text,
        *,
        scrollback: bool | int | None = None,
        timeout: float | None = None,
        **where: Unpack[Filter],
    ) -> None:
        """The text or pattern is not on the screen, nor in the scrollback, in the given style and region."""
        locator = {**text_or_regex(text, "text", "regex"), **where}
        await self._expect_not(timeout, shown=True, locator=locator, scrollback=scrollback)

    async def to_have_cursor(
        self,
        row: int | Cell | None = None,
        col: int | None = None,
        *,
        visible: bool | None = None,
        shape: CursorShape | None = None,
        timeout: float | None = None,
    ) -> None:
        """The cursor is as given."""
        await self._expect(timeout, cursor={**cell(row, col), "visible": visible, "shape": shape})

    async def not_to_have_cursor(
        self,
        row: int | Cell | None = None,
        col: int | None = None,
        *,
        visible: bool | None = None,
        shape: CursorShape | None = None,
        timeout: float | None = None,
    ) -> None:
        """The cursor is not as given."""
        await self._expect_not(timeout, cursor={**cell(row, col), "visible": visible, "shape": shape})

    async def to_be_running(self, *, timeout: float | None = None) -> None:
        """The program has not ended, and is not stopped."""
        await self._expect(timeout, running=True)

    async def not_to_be_running(self, *, timeout: float | None = None) -> None:
        """The program ends, in any way."""
        await self._expect_not(timeout, running=True)

    async def to_be_restored(self, *, timeout: float | None = None) -> None:
        """The program ends or is stopped, and leaves the terminal as it found it."""
        await self._expect(timeout, restored=True)

    async def not_to_be_restored(self, *, timeout: float | None = None) -> None:
        """The program ends or is stopped, and leaves some setting of the terminal changed."""
        await self._expect_not(timeout, restored=True)

    async def to_have_title(self, title: Text, *, timeout: float | None = None) -> None:
        """The title is the text, or contains the pattern."""
        await self._expect(timeout, **text_or_regex(title, "title", "title_regex"))

    async def not_to_have_title(self, title: Text, *, timeout: float | None = None) -> None:
        """The title is not the text, or does not contain the pattern."""
        await self._expect_not(timeout, **text_or_regex(title, "title", "title_regex"))

    async def to_have_exit_code(self, code: int, *, timeout: float | None = None) -> None:
        """The program ends with this code."""
        await self._expect(timeout, exit_code=code)

    async def not_to_have_exit_code(self, code: int, *, timeout: float | None = None) -> None:
        """The program ends, but not with this code."""
        await self._expect_not(timeout, exit_code=code)

    async def to_match_screen_snapshot(
        self,
        name: str | None = None,
        *,
        path: StrPath | None = None,
        region: Region | None = None,
        styles: bool = False,
        mask: Area | Sequence[Area] = (),
        timeout: float | None = None,
    ) -> None:
        """The screen, or a region of it, is as in its snapshot file. Outside the tui fixture, give a path."""
        await self._match_snapshot(
            name=name, path=path, region=region, styles=styles, mask=areas(mask), timeout=timeout
        )


class LocatorAssertions(_Assertions):
    async def to_be_shown(
        self, *, scrollback: bool | int | None = None, timeout: float | None = None
    ) -> None:
        """The locator has at least one match."""
        await self._expect(timeout, shown=True, scrollback=scrollback)

    async def not_to_be_shown(
        self, *, scrollback: bool | int | None = None, timeout: float | None = None
    ) -> None:
        """The locator has no match."""
        await self._expect_not(timeout, shown=True, scrollback=scrollback)

    # Playwright's names for these two.
    to_be_visible = not_to_be_hidden = to_be_shown
    to_be_hidden = not_to_be_visible = not_to_be_shown

    async def to_have_count(
        self, count: int, *, scrollback: bool | int | None = None, timeout: float | None = None
    ) -> None:
        """The locator has this many matches."""
        await self._expect(timeout, count=count, scrollback=scrollback)

    async def not_to_have_count(
        self, count: int, *, scrollback: bool | int | None = None, timeout: float | None = None
    ) -> None:
        """The locator has another number of matches."""
        await self._expect_not(timeout, count=count, scrollback=scrollback)

    async def to_have_text_style(self, *, timeout: float | None = None, **style: Unpack[Style]) -> None:
        """The locator's only match has this style."""
        await self._expect(timeout, style=style)

    async def not_to_have_text_style(self, *, timeout: float | None = None, **style: Unpack[Style]) -> None:
        """The locator's only match does not have this style."""
        await self._expect_not(timeout, style=style)

    async def to_contain_text(
        self, text: Text, *, scrollback: bool | int | None = None, timeout: float | None = None
    ) -> None:
        """The locator's only match contains the text or pattern. An element's text is all that it shows."""
        await self._expect(timeout, scrollback=scrollback, **text_or_regex(text, "text", "regex"))

    async def not_to_contain_text(
        self, text: Text, *, scrollback: bool | int | None = None, timeout: float | None = None
    ) -> None:
        """The locator's only match does not contain the text or pattern."""
        await self._expect_not(timeout, scrollback=scrollback, **text_or_regex(text, "text", "regex"))

    async def to_have_text(
        self,
        text: Text | Sequence[str],
        *,
        scrollback: bool | int | None = None,
        timeout: float | None = None,
    ) -> None:
        """The only match has this text and no more, or contains the pattern. A list is for all matches."""
        await self._expect(timeout, scrollback=scrollback, **_whole_text(text))

    async def not_to_have_text(
        self,
        text: Text | Sequence[str],
        *,
        scrollback: bool | int | None = None,
        timeout: float | None = None,
    ) -> None:
        """The only match, or with a list the matches, have another text."""
        await self._expect_not(timeout, scrollback=scrollback, **_whole_text(text))

    async def to_have_value(self, value: Text, *, timeout: float | None = None) -> None:
        """The element's value is the text, or contains the pattern."""
        await self._expect(timeout, **text_or_regex(value, "value", "value_regex"))

    async def not_to_have_value(self, value: Text, *, timeout: float | None = None) -> None:
        """The element has a value that is not the text, or does not contain the pattern."""
        await self._expect_not(timeout, **text_or_regex(value, "value", "value_regex"))

    async def to_be_empty(self, *, timeout: float | None = None) -> None:
        """The text box has no text in it."""
        await self._expect(timeout, value="")

    async def not_to_be_empty(self, *, timeout: float | None = None) -> None:
        """The text box has some text in it."""
        await self._expect_not(timeout, value="")

    async def to_be_checked(self, *, checked: bool = True, timeout: float | None = None) -> None:
        """The check box or radio button is on, or with `checked=False` off."""
        await self._expect(timeout, checked=checked)

    async def not_to_be_checked(self, *, checked: bool = True, timeout: float | None = None) -> None:
        """The check box or radio button is off."""
        await self._expect_not(timeout, checked=checked)

    async def to_be_focused(self, *, timeout: float | None = None) -> None:
        """The element has the focus."""
        await self._expect(timeout, focused=True)

    async def not_to_be_focused(self, *, timeout: float | None = None) -> None:
        """Another element has the focus."""
        await self._expect_not(timeout, focused=True)

    async def to_be_selected(self, *, timeout: float | None = None) -> None:
        """The option is the current one, or the tab is open."""
        await self._expect(timeout, selected=True)

    async def not_to_be_selected(self, *, timeout: float | None = None) -> None:
        """The option is not the current one, or the tab is not open."""
        await self._expect_not(timeout, selected=True)

    async def to_be_enabled(self, *, timeout: float | None = None) -> None:
        """The element is enabled."""
        await self._expect(timeout, enabled=True)

    async def not_to_be_enabled(self, *, timeout: float | None = None) -> None:
        """The element is disabled."""
        await self._expect_not(timeout, enabled=True)

    async def to_be_disabled(self, *, timeout: float | None = None) -> None:
        """The element is disabled."""
        await self._expect(timeout, enabled=False)

    async def not_to_be_disabled(self, *, timeout: float | None = None) -> None:
        """The element is enabled."""
        await self._expect_not(timeout, enabled=False)

    async def to_match_screen_snapshot(
        self,
        name: str | None = None,
        *,
        path: StrPath | None = None,
        styles: bool = False,
        mask: Area | Sequence[Area] = (),
        timeout: float | None = None,
    ) -> None:
        """The rectangle around the locator's only match is as in its snapshot file, wherever it is."""
        await self._match_snapshot(name=name, path=path, styles=styles, mask=areas(mask), timeout=timeout)


def _whole_text(text: Text | Sequence[str]) -> dict[str, Any]:
    if isinstance(text, str | re.Pattern):
        return text_or_regex(text, "whole_text", "regex")
    return {"texts": text}
