"""A terminal's keyboard and mouse. Each method returns when the program has reacted."""

from __future__ import annotations

import base64
from typing import TYPE_CHECKING, Literal

from .._params import cell
from ..options import Button, Cell, MouseOptions, SendOptions, TextOptions
from ..values import Settled
from .caller import Caller

if TYPE_CHECKING:
    from typing_extensions import Unpack

__tracebackhide__ = True


class InputMethods(Caller):
    async def type(self, text: str, *, delay: float | None = None, **options: Unpack[TextOptions]) -> Settled:
        """Types text exactly as it is, with `delay` seconds between keys if that is given."""
        return await self._send(text=text, delay=delay, **options)

    async def press(self, *keys: str, **options: Unpack[SendOptions]) -> Settled:
        """Presses keys such as "Enter", "Ctrl+C" or "q", one after the other."""
        return await self._send(keys=keys, **options)

    async def paste(self, text: str, **options: Unpack[TextOptions]) -> Settled:
        """Pastes text, in brackets if the program asked for them."""
        return await self._send(paste=text, **options)

    async def submit(
        self, text: str, *, pause: float | None = None, **options: Unpack[TextOptions]
    ) -> Settled:
        """Enters text and Enter, in the way that the program takes as one finished command or prompt."""
        return await self._send(submit=text, pause=pause, **options)

    async def send_bytes(self, data: bytes, **options: Unpack[SendOptions]) -> Settled:
        """Sends raw bytes."""
        return await self._send(base64=base64.b64encode(data).decode(), **options)

    async def focus(self, gained: bool = True, **options: Unpack[SendOptions]) -> Settled:
        """Tells the program that its window gained or lost the focus."""
        return await self._send(focus=gained, **options)

    async def click(
        self,
        row: int | Cell,
        col: int | None = None,
        *,
        button: Button = "left",
        count: int = 1,
        **options: Unpack[MouseOptions],
    ) -> Settled:
        """Clicks a cell, given as a row and a col or as one position."""
        return await self._send_mouse("click", options, **cell(row, col), button=button, count=count)

    async def mouse_down(
        self,
        row: int | Cell,
        col: int | None = None,
        *,
        button: Button = "left",
        **options: Unpack[MouseOptions],
    ) -> Settled:
        """Presses a button and keeps it down."""
        return await self._send_mouse("down", options, **cell(row, col), button=button)

    async def mouse_up(
        self,
        row: int | Cell,
        col: int | None = None,
        *,
        button: Button = "left",
        **options: Unpack[MouseOptions],
    ) -> Settled:
        """Releases a button."""
        return await self._send_mouse("up", options, **cell(row, col), button=button)

    async def mouse_move(
        self, row: int | Cell, col: int | None = None, **options: Unpack[MouseOptions]
    ) -> Settled:
        """Moves the pointer with no button down."""
        return await self._send_mouse("move", options, **cell(row, col))

    async def drag(
        self, start: Cell, end: Cell, *, button: Button = "left", **options: Unpack[MouseOptions]
    ) -> Settled:
        """Drags from one cell to another. Each is `(row, col)` or a Position, such as a Match."""
        target = cell(end)
        cells = {**cell(start), "to_row": target["row"], "to_col": target["col"]}
        return await self._send_mouse("drag", options, button=button, **cells)

    async def wheel(
        self,
        row: int,
        col: int,
        direction: Literal["up", "down", "left", "right"],
        *,
        count: int = 1,
        **options: Unpack[MouseOptions],
    ) -> Settled:
        """Turns the wheel over a cell."""
        return await self._send_mouse("wheel", options, row=row, col=col, direction=direction, count=count)
