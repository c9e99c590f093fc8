"""The assertions that `expect` returns. The core retries each until it holds, and words its failure."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from .._params import areas, text_or_regex
from ..options import Area, Filter, StrPath, Style, Text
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


class TerminalAssertions(_Assertions):
    async def to_show(self, text: Text, *, timeout: float | None = None, **where: Unpack[Filter]) -> None:
        """The text or pattern is on the screen, in the given style and region."""
        await self._expect(timeout, shown=True, locator={**text_or_regex(text, "text", "regex"), **where})

    async def not_to_show(self, text: Text, *, timeout: float | None = None, **where: Unpack[Filter]) -> None:
        """The text or pattern is not on the screen in the given style and region."""
        await self._expect_not(timeout, shown=True, locator={**text_or_regex(text, "text", "regex"), **where})

    async def to_have_cursor(
        self,
        row: int | None = None,
        col: int | None = None,
        *,
        visible: bool | None = None,
        timeout: float | None = None,
    ) -> None:
        """The cursor is as given."""
        await self._expect(timeout, cursor={"row": row, "col": col, "visible": visible})

    async def not_to_have_cursor(
        self,
        row: int | None = None,
        col: int | None = None,
        *,
        visible: bool | None = None,
        timeout: float | None = None,
    ) -> None:
        """The cursor is not as given."""
        await self._expect_not(timeout, cursor={"row": row, "col": col, "visible": visible})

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
        await self._call(
            "snapshot", name=name, path=path, region=region, styles=styles, mask=areas(mask), timeout=timeout
        )


class LocatorAssertions(_Assertions):
    async def to_be_shown(self, *, timeout: float | None = None) -> None:
        """The locator has at least one match."""
        await self._expect(timeout, shown=True)

    async def not_to_be_shown(self, *, timeout: float | None = None) -> None:
        """The locator has no match."""
        await self._expect_not(timeout, shown=True)

    async def to_have_count(self, count: int, *, timeout: float | None = None) -> None:
        """The locator has this many matches."""
        await self._expect(timeout, count=count)

    async def not_to_have_count(self, count: int, *, timeout: float | None = None) -> None:
        """The locator has another number of matches."""
        await self._expect_not(timeout, count=count)

    async def to_have_text_style(self, *, timeout: float | None = None, **style: Unpack[Style]) -> None:
        """The locator's only match has this style."""
        await self._expect(timeout, style=style)

    async def not_to_have_text_style(self, *, timeout: float | None = None, **style: Unpack[Style]) -> None:
        """The locator's only match does not have this style."""
        await self._expect_not(timeout, style=style)

    async def to_contain_text(self, text: Text, *, timeout: float | None = None) -> None:
        """The locator's only match contains the text or pattern."""
        await self._expect(timeout, **text_or_regex(text, "text", "regex"))

    async def not_to_contain_text(self, text: Text, *, timeout: float | None = None) -> None:
        """The locator's only match does not contain the text or pattern."""
        await self._expect_not(timeout, **text_or_regex(text, "text", "regex"))
