"""A terminal's keyboard and mouse. Each method returns when the program has reacted."""

from __future__ import annotations

import base64
from typing import TYPE_CHECKING, Literal

from ..options import Button, MouseOptions, SendOptions, TextOptions
from ..values import Position, Settled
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
        self, row: int, col: int, *, button: Button = "left", count: int = 1, **options: Unpack[MouseOptions]
    ) -> Settled:
        """Clicks a cell."""
        return await self._send_mouse("click", options, row=row, col=col, button=button, count=count)

    async def mouse_down(
        self, row: int, col: int, *, button: Button = "left", **options: Unpack[MouseOptions]
    ) -> Settled:
        """Presses a button and keeps it down."""
        return await self._send_mouse("down", options, row=row, col=col, button=button)

    async def mouse_up(
        self, row: int, col: int, *, button: Button = "left", **options: Unpack[MouseOptions]
    ) -> Settled:
        """Releases a button."""
        return await self._send_mouse("up", options, row=row, col=col, button=button)

    async def mouse_move(self, row: int, col: int, **options: Unpack[MouseOptions]) -> Settled:
        """Moves the pointer with no button down."""
        return await self._send_mouse("move", options, row=row, col=col)

    async def drag(
        self, start: Position, end: Position, *, button: Button = "left", **options: Unpack[MouseOptions]
    ) -> Settled:
        """Drags from one cell to another. A Match is a Position."""
        cells = {"row": start.row, "col": start.col, "to_row": end.row, "to_col": end.col}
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
