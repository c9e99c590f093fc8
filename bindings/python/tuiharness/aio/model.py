"""The scripted model by itself."""

from __future__ import annotations

from typing import Any

from .. import _params
from ..agent_options import Script
from ..agent_values import ModelRequest
from ..options import StrPath
from .caller import Caller, call_table

__tracebackhide__ = True


async def start_model(script: Script | None = None, *, group: int | None = None) -> Model:
    """Starts a scripted model on loopback, for an SDK or an agent that the caller runs."""
    return Model(await call_table("model_start", script=_params.rules(script), group=group))


class Model(Caller):
    """A scripted model that speaks the APIs of Anthropic, OpenAI and Gemini."""

    def __init__(self, started: dict[str, Any]) -> None:
        super().__init__({"model": started["model"]})
        self.url: str = started["url"]
        """Takes the place of a service's host. OpenAI's clients have /v1 after it."""
        self.env: dict[str, str] = started["env"]
        """The variables that lead the services' SDKs and Claude Code to the model, with fake keys."""
        self.codex_args: list[str] = started["codex_args"]
        """The arguments that lead Codex to it."""

    async def script(self, rules: Script) -> None:
        """Adds rules to the script."""
        await self._call("model_script", script=_params.rules(rules))

    async def requests(self) -> list[ModelRequest]:
        """Returns what the model has been sent, oldest first."""
        result = await self._call("model_requests")
        return [ModelRequest.from_json(request) for request in result["requests"]]

    async def close(self) -> None:
        """Stops the model, and ends its open streams."""
        await self._call("model_close")

    async def __aenter__(self) -> Model:
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self.close()


async def script_from_transcript(path: StrPath) -> list[dict[str, Any]]:
    """Returns the script with which the model says what it has said in an agent's session."""
    result = await call_table("script_from_transcript", path=path)
    return list(result["script"])
