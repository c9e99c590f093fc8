"""Turns Python arguments into calls of the method table, for the blocking and the asyncio API alike."""

from __future__ import annotations

import base64
import os
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, Literal, TypeVar

from .options import (
    Area,
    Button,
    Command,
    MouseOptions,
    PictureOptions,
    SendOptions,
    SettleOptions,
    SpawnOptions,
    StrPath,
    Text,
    TextOptions,
)
from .values import (
    Details,
    Element,
    Executed,
    Exit,
    Match,
    Position,
    Region,
    Replay,
    Screen,
    Screenshot,
    Settled,
)

if TYPE_CHECKING:
    from typing_extensions import Unpack

T = TypeVar("T")
_DURATIONS = {
    "timeout": "timeout_ms",
    "settle_timeout": "settle_ms",
    "draw_timeout": "draw_ms",
    "quiet": "quiet_ms",
    "pause": "pause_ms",
    "grace": "grace_ms",
    "at": "at_ms",
    "delay": "delay_ms",
}
_FLAGS = {re.IGNORECASE: "i", re.DOTALL: "s", re.VERBOSE: "x"}


@dataclass
class Call(Generic[T]):
    method: str
    params: dict[str, Any]
    convert: Callable[[Any], T]


def call(method: str, convert: Callable[[Any], T], /, **arguments: Any) -> Call[T]:
    return Call(method, params_of(arguments), convert)


def params_of(arguments: Mapping[str, Any]) -> dict[str, Any]:
    params = {}
    for name, value in arguments.items():
        if value is not None:
            params[_DURATIONS.get(name, name)] = _milliseconds(value) if name in _DURATIONS else value
    return params


def _milliseconds(seconds: object) -> object:
    """Leaves what is not a number for the core to refuse."""
    return seconds * 1000 if isinstance(seconds, int | float) else seconds


def regex_source(pattern: re.Pattern[str]) -> str:
    flags = "".join(letter for flag, letter in _FLAGS.items() if pattern.flags & flag)
    unicode = "" if pattern.flags & re.ASCII else "(?u)"
    return unicode + (f"(?{flags})" if flags else "") + pattern.pattern


def text_or_regex(text: Text | None, text_field: str, regex_field: str) -> dict[str, Any]:
    return {regex_field: regex_source(text)} if isinstance(text, re.Pattern) else {text_field: text}


def areas(given: Area | Sequence[Area]) -> list[object]:
    listed = [given] if isinstance(given, str | re.Pattern | Region) else given
    return [_area(area) for area in listed]


def _area(area: Area) -> object:
    if isinstance(area, str):
        return {"text": area}
    return regex_source(area) if isinstance(area, re.Pattern) else area


def spawn(command: Command, options: SpawnOptions) -> Call[dict[str, Any]]:
    program, *args = [command] if isinstance(command, str | os.PathLike) else command or [""]
    return call("spawn", dict, command=program, args=args, **{"base_env": os.environ, **options})


def _settled(result: Any) -> Settled:
    return Settled(**result)


def screen_of(result: Any) -> Screen:
    return Screen.from_json(result["screen"])


def type_text(text: str, **options: Unpack[TextOptions]) -> Call[Settled]:
    """Types text exactly as it is, and returns when the program has reacted."""
    return call("send", _settled, text=text, **options)


def press(*keys: str, **options: Unpack[SendOptions]) -> Call[Settled]:
    """Presses keys such as "Enter", "Ctrl+C" or "q", one after the other."""
    return call("send", _settled, keys=keys, **options)


def paste(text: str, **options: Unpack[TextOptions]) -> Call[Settled]:
    """Pastes text, in brackets if the program asked for them."""
    return call("send", _settled, paste=text, **options)


def submit(text: str, *, pause: float | None = None, **options: Unpack[TextOptions]) -> Call[Settled]:
    """Enters text and Enter, in the way that the program takes as one finished prompt."""
    return call("send", _settled, submit=text, pause=pause, **options)


def send_bytes(data: bytes, **options: Unpack[SendOptions]) -> Call[Settled]:
    """Sends raw bytes."""
    return call("send", _settled, base64=base64.b64encode(data).decode(), **options)


def focus(gained: bool = True, **options: Unpack[SendOptions]) -> Call[Settled]:
    """Tells the program that its window gained or lost the focus."""
    return call("send", _settled, focus=gained, **options)


def mouse_call(action: str, options: MouseOptions, **mouse: object) -> Call[Settled]:
    mouse |= {"action": action, "modifiers": options.pop("modifiers", None)}
    return call("send", _settled, mouse=mouse, **options)


def click(
    row: int, col: int, *, button: Button = "left", count: int = 1, **options: Unpack[MouseOptions]
) -> Call[Settled]:
    """Clicks a cell."""
    return mouse_call("click", options, row=row, col=col, button=button, count=count)


def mouse_down(
    row: int, col: int, *, button: Button = "left", **options: Unpack[MouseOptions]
) -> Call[Settled]:
    """Presses a button and keeps it down."""
    return mouse_call("down", options, row=row, col=col, button=button)


def mouse_up(
    row: int, col: int, *, button: Button = "left", **options: Unpack[MouseOptions]
) -> Call[Settled]:
    """Releases a button."""
    return mouse_call("up", options, row=row, col=col, button=button)


def mouse_move(row: int, col: int, **options: Unpack[MouseOptions]) -> Call[Settled]:
    """Moves the pointer with no button down."""
    return mouse_call("move", options, row=row, col=col)


def drag(
    start: Position, end: Position, *, button: Button = "left", **options: Unpack[MouseOptions]
) -> Call[Settled]:
    """Drags from one cell to another. A Match is a Position."""
    cells = {"row": start.row, "col": start.col, "to_row": end.row, "to_col": end.col}
    return mouse_call("drag", options, button=button, **cells)


def wheel(
    row: int,
    col: int,
    direction: Literal["up", "down", "left", "right"],
    *,
    count: int = 1,
    **options: Unpack[MouseOptions],
) -> Call[Settled]:
    """Turns the wheel over a cell."""
    return mouse_call("wheel", options, row=row, col=col, direction=direction, count=count)


def execute(
    line: str, *, wait_for: Text | None = None, secret: bool | None = None, timeout: float | None = None
) -> Call[Executed]:
    """Runs a line in a shell or REPL, and returns its output when it has finished or, with
    `wait_for`, when that is in the output."""
    until = text_or_regex(wait_for, "wait_text", "wait_regex")
    return call("exec", Executed.from_json, input=line, secret=secret, timeout=timeout, **until)


def resize(
    *, cols: int | None = None, rows: int | None = None, **options: Unpack[SettleOptions]
) -> Call[Settled]:
    """Changes the size of the terminal, and returns when the program has redrawn."""
    return call("resize", _settled, cols=cols, rows=rows, **options)


def screen(
    *,
    scrollback: bool | int | None = None,
    styles: bool | None = None,
    numbered: bool | None = None,
    skip_dim: bool | None = None,
) -> Call[Screen]:
    """Returns the screen as it is now."""
    return call(
        "read", Screen.from_json, scrollback=scrollback, styles=styles, numbered=numbered, skip_dim=skip_dim
    )


def select(path: str) -> Call[Any]:
    """Returns one part of the screen by its gjson path, such as "cursor.row" or "lines.0"."""
    return call("read", lambda value: value, select=path)


def details() -> Call[Details]:
    """Returns the bells, clipboard, shell marks, status reports and modes."""
    return call("read", Details.from_json, select="details")


def wait_for(
    text: Text, *, scrollback: bool | int | None = None, timeout: float | None = None
) -> Call[Match]:
    """Waits until a text or a compiled pattern is on the screen."""
    return call(
        "wait",
        lambda result: Match.from_json(result["match"], screen_of(result)),
        scrollback=scrollback,
        timeout=timeout,
        **text_or_regex(text, "text", "regex"),
    )


def wait_for_gone(
    text: Text, *, scrollback: bool | int | None = None, timeout: float | None = None
) -> Call[Screen]:
    """Waits until a text or a compiled pattern is not on the screen."""
    condition = text_or_regex(text, "gone", "gone_regex")
    return call("wait", screen_of, scrollback=scrollback, timeout=timeout, **condition)


def wait_for_stable(
    quiet: float | None = None, *, ignore: Area | Sequence[Area] = (), timeout: float | None = None
) -> Call[Screen]:
    """Waits until the screen, apart from what is ignored, stays the same for `quiet` (0.3 s)."""
    window = True if quiet is None else _milliseconds(quiet)
    return call("wait", screen_of, stable=window, ignore=areas(ignore), timeout=timeout)


def wait_for_change(
    since: Screen | None = None, *, ignore: Area | Sequence[Area] = (), timeout: float | None = None
) -> Call[Screen]:
    """Waits until the screen differs from an earlier one: by default, that before the last input."""
    baseline = True if since is None else since.hash
    return call("wait", screen_of, changed=baseline, ignore=areas(ignore), timeout=timeout)


def wait_for_raw_mode(*, timeout: float | None = None) -> Call[Screen]:
    """Waits until the program takes its input key by key."""
    return call("wait", screen_of, raw_mode=True, timeout=timeout)


def wait_for_exit(*, timeout: float | None = None) -> Call[Exit]:
    """Waits until the program has ended and all of its output is on the screen."""
    return call("wait", lambda result: Exit(**result["screen"]["exit"]), exit=True, timeout=timeout)


def detect() -> Call[list[Element]]:
    """Returns the menus, buttons, fields and other elements on the screen."""
    return call("detect", lambda result: [Element.from_json(element) for element in result["elements"]])


def choose(label: str, *, key: str | None = None, timeout: float | None = None) -> Call[Settled]:
    """Moves a menu's selection to an item, checks that it is there, and presses `key` (Enter)."""
    return call("choose", _settled, label=label, key=key, timeout=timeout)


def screenshot(path: StrPath | None = None, **options: Unpack[PictureOptions]) -> Call[Screenshot]:
    """Draws the screen, and saves it too if there is a path."""
    return call("screenshot", Screenshot.from_json, path=path, **options)


def nothing(_: object) -> None:
    return None


def start_recording(path: StrPath, *, input: bool = False) -> Call[None]:
    """Records to an asciicast file, starting from the current screen. Input holds passwords, so it is
    left out unless asked for."""
    return call("record", nothing, path=path, input=input)


def mark(label: str) -> Call[None]:
    """Adds a marker to the recording."""
    return call("record", nothing, marker=label)


def stop_recording() -> Call[None]:
    """Ends the recording before the session does."""
    return call("record", nothing, stop=True)


def replay(
    path: StrPath,
    *,
    at: float | None = None,
    marker: str | None = None,
    scrollback: bool | int | None = None,
    styles: bool | None = None,
    screenshot: StrPath | None = None,
    **picture: Unpack[PictureOptions],
) -> Call[Replay]:
    """Returns the screen of an asciicast v2 or v3 file at a time, at a marker, or else at its end.
    `screenshot` is a path to save a picture of it to."""
    drawing = {"path": screenshot, **picture} if screenshot or picture else None
    options = {"at": at, "marker": marker, "scrollback": scrollback, "styles": styles}
    return call("replay", Replay.from_json, path=path, screenshot=drawing, **options)


def close(signal: str | None, grace: float | None, keep: bool) -> Call[Exit]:
    return call("close", lambda result: Exit(**result["exit"]), signal=signal, grace=grace, keep=keep)
