"""The base of all that calls the method table."""

from __future__ import annotations

from typing import Any

from .. import _channel, _params
from ..errors import Error
from ..options import MouseOptions
from ..values import Settled

__tracebackhide__ = True


class Caller:
    """Makes calls about one thing, such as a session or a locator. `params` name it in each call."""

    def __init__(self, params: dict[str, Any]) -> None:
        self._params = params

    async def _call(self, method: str, /, **arguments: Any) -> Any:
        return await _call_with(method, _params.from_arguments(arguments) | self._params)

    async def _send(self, **arguments: Any) -> Settled:
        return Settled.from_json(await self._call("send", **arguments))

    async def _send_mouse(self, action: str, options: MouseOptions, **mouse: object) -> Settled:
        modifiers = options.pop("modifiers", None)
        return await self._send(mouse={"action": action, "modifiers": modifiers, **mouse}, **options)


async def call_table(method: str, /, **arguments: Any) -> Any:
    """Calls a method that is about no session."""
    return await _call_with(method, _params.from_arguments(arguments))


async def _call_with(method: str, params: dict[str, Any]) -> Any:
    try:
        return await _channel.call_async(method, params)
    except Error as error:
        if "parameters" in error.context:
            raise _params.respelled(error) from None
        raise
