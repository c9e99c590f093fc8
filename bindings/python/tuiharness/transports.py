"""The transports that come with Harness."""

from __future__ import annotations

import contextlib
import inspect
from collections.abc import Awaitable, Callable, Mapping
from typing import Any, Literal

from . import aio, blocking
from ._channel import call_async, call_directly
from .harness import Json, States
from .options import StrPath

Headers = Mapping[str, str]


async def _follow(params: Json) -> States:
    stream = call_directly("stream_open", params)
    try:
        while True:
            reply = await call_async("stream_next", stream)
            if reply["done"]:
                return
            yield reply["state"]
    finally:
        call_directly("stream_close", stream)


class HttpHarnessTransport:
    """Posts to `api`, and reconnects at `resume_api` if there is one. `body` has more fields for each
    request, and `socket` is a local socket to connect to, such as the daemon's."""

    def __init__(
        self,
        api: str,
        *,
        resume_api: str | None = None,
        protocol: Literal["data-stream", "assistant-transport"] = "data-stream",
        headers: Headers | Callable[[], Headers | Awaitable[Headers]] | None = None,
        body: Mapping[str, Any] | None = None,
        socket: StrPath | None = None,
    ) -> None:
        self._api = api
        self._resume_api = resume_api
        self._headers = headers
        self._params = {"protocol": protocol, "body": body, "socket": socket}

    def run(self, *, thread_id: str, commands: list[Json], state: Json) -> States:
        return self._post({"url": self._api, "thread_id": thread_id, "commands": commands, "state": state})

    def resume(self, *, thread_id: str, state: Json) -> States:
        if not self._resume_api:
            raise TypeError("the transport cannot resume without a resume_api")
        return self._post({"url": self._resume_api, "thread_id": thread_id, "state": state})

    async def _post(self, request: Json) -> States:
        given = self._headers() if callable(self._headers) else self._headers
        headers = await given if inspect.isawaitable(given) else given
        async with contextlib.aclosing(_follow({**self._params, **request, "headers": headers})) as states:
            async for state in states:
                yield state


class AgentTransport:
    """Reaches an agent or a REPL of this process."""

    def __init__(self, agent: blocking.Agent | aio.Agent) -> None:
        self._session = agent.session

    def run(self, *, commands: list[Json], **_: object) -> States:
        return _follow({"session": self._session, "commands": commands})

    def resume(self, **_: object) -> States:
        return self.run(commands=[])
