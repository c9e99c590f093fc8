"""Recordings in the asciicast format."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..options import AnimateOptions, PictureOptions, StrPath
from ..values import Animation, Replay
from .caller import Caller, call_table

if TYPE_CHECKING:
    from typing_extensions import Unpack

__tracebackhide__ = True


class RecordingMethods(Caller):
    async def start_recording(self, path: StrPath, *, input: bool = False) -> None:
        """Records to an asciicast file, starting from the current screen.

        Input holds passwords, so it is left out unless asked for.
        """
        await self._call("record", path=path, input=input)

    async def mark(self, label: str) -> None:
        """Adds a marker to the recording."""
        await self._call("record", marker=label)

    async def stop_recording(self) -> None:
        """Ends the recording before the session does."""
        await self._call("record", stop=True)


async def replay(
    path: StrPath,
    *,
    at: float | None = None,
    marker: str | None = None,
    scrollback: bool | int | None = None,
    styles: bool | None = None,
    screenshot: StrPath | None = None,
    **picture: Unpack[PictureOptions],
) -> Replay:
    """Returns the screen of an asciicast v2 or v3 file at a time, at a marker, or else at its end.

    `screenshot` is a path to save a picture of it to.
    """
    drawing = {"path": screenshot, **picture} if screenshot or picture else None
    replayed = await call_table(
        "replay", path=path, at=at, marker=marker, scrollback=scrollback, styles=styles, screenshot=drawing
    )
    return Replay.from_json(replayed)


async def animate(path: StrPath, output: StrPath, **options: Unpack[AnimateOptions]) -> Animation:
    """Draws an asciicast v2 or v3 file as an animation. `output` ends in .gif or .svg."""
    return Animation.from_json(await call_table("animate", path=path, output=output, **options))
