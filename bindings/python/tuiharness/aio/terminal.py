"""A running program and its screen."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from .._params import program, text_or_regex
from ..options import Command, PictureOptions, SpawnOptions, StrPath, Text
from ..values import Details, Element, Executed, Exit, Screen, Screenshot, Settled
from .caller import call_table
from .input import InputMethods
from .locator import LocatorMethods
from .methods import TerminalMethods
from .recording import RecordingMethods
from .waits import WaitMethods

if TYPE_CHECKING:
    from typing_extensions import Self, Unpack

__tracebackhide__ = True


async def spawn(command: Command, **options: Unpack[SpawnOptions]) -> Terminal:
    """Starts a program, given alone or as a list with its arguments, and returns once it has settled.

    No shell is involved.
    """
    return Terminal(await call_table("spawn", **program(command), **options))


class Terminal(InputMethods, LocatorMethods, WaitMethods, RecordingMethods, TerminalMethods):
    """A running program and its screen. Leaving its `async with` block closes it."""

    def __init__(self, spawned: dict[str, Any]) -> None:
        super().__init__({"session": spawned["session"]})
        self.session: int = spawned["session"]
        self.pid: int = spawned["pid"]
        self._exit: Exit | None = None

    async def exec(
        self,
        line: str,
        *,
        wait_for: Text | None = None,
        secret: bool | None = None,
        timeout: float | None = None,
    ) -> Executed:
        """Runs a line in a shell or REPL, and returns its output when it has finished or waits for input.

        The next call answers a waiting command. With `wait_for`, it returns when that is in the output.
        """
        awaited = text_or_regex(wait_for, "wait_text", "wait_regex")
        executed = await self._call("exec", input=line, secret=secret, timeout=timeout, **awaited)
        return Executed.from_json(executed)

    async def screen(
        self,
        *,
        scrollback: bool | int | None = None,
        styles: bool | None = None,
        numbered: bool | None = None,
        skip_dim: bool | None = None,
    ) -> Screen:
        """Returns the screen as it is now."""
        read = await self._call(
            "read", scrollback=scrollback, styles=styles, numbered=numbered, skip_dim=skip_dim
        )
        return Screen.from_json(read)

    async def select(self, path: str) -> Any:
        """Returns one part of the screen by its gjson path, such as "cursor.row" or "lines.0"."""
        return await self._call("read", select=path)

    async def details(self) -> Details:
        """Returns the bells, clipboard, shell marks, status reports, modes and the cursor's shape."""
        return Details.from_json(await self.select("details"))

    async def detect(self) -> list[Element]:
        """Returns the menus, buttons, fields and other elements on the screen."""
        detected = await self._call("detect")
        return [Element.from_json(element) for element in detected["elements"]]

    async def screenshot(self, path: StrPath | None = None, **options: Unpack[PictureOptions]) -> Screenshot:
        """Draws the screen, and saves it too if there is a path."""
        return Screenshot.from_json(await self._call("screenshot", path=path, **options))

    async def restart(self, signal: str | None = None, *, grace: float | None = None) -> Settled:
        """Ends the program as `close` does, and starts it again in a blank terminal. Locators stay valid."""
        started = await self._call("restart", signal=signal, grace=grace)
        self.pid = started["pid"]
        return Settled.from_json(started)

    async def close(
        self, signal: str | None = None, *, grace: float | None = None, keep: bool = False
    ) -> Exit:
        """Ends the program and its descendants: by the signal (SIGHUP), and by force after `grace`.

        The grace is 1 s, or what an agent's profile says.
        `keep` leaves an agent's workspace. Closing again returns the same result.
        """
        if self._exit is None:
            closed = await self._call("close", signal=signal, grace=grace, keep=keep)
            self._exit = Exit.from_json(closed["exit"])
        return self._exit

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    def __repr__(self) -> str:
        return f"<Terminal session={self.session} pid={self.pid}>"
