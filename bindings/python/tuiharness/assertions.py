"""`expect`, for the blocking and the asyncio API alike."""

from __future__ import annotations

from typing import overload

from . import aio, blocking


@overload
def expect(target: blocking.Terminal) -> blocking.TerminalAssertions: ...
@overload
def expect(target: blocking.Locator) -> blocking.LocatorAssertions: ...
@overload
def expect(target: aio.Terminal) -> aio.TerminalAssertions: ...
@overload
def expect(target: aio.Locator) -> aio.LocatorAssertions: ...
def expect(target: object) -> object:
    """Returns the assertions about a terminal or a locator. Each retries until it holds."""
    match target:
        case blocking.Terminal():
            return blocking.TerminalAssertions(target._params)
        case blocking.Locator():
            return blocking.LocatorAssertions(target._params)
        case aio.Terminal():
            return aio.TerminalAssertions(target._params)
        case aio.Locator():
            return aio.LocatorAssertions(target._params)
        case _:
            raise TypeError(f"expect takes a Terminal or a Locator, not {type(target).__name__}")
