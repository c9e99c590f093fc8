"""A coding agent or a REPL, and its login."""

from __future__ import annotations

import re
import sys
from collections.abc import Awaitable, Callable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from .. import _params
from ..agent_options import AgentOptions, ProfileOptions, Script
from ..agent_values import Auth, ModelRequest, Turn
from ..options import Command
from .caller import call_table
from .methods import AgentMethods
from .terminal import Terminal

if TYPE_CHECKING:
    from typing_extensions import Unpack

__tracebackhide__ = True


async def launch_agent(agent: str | None = None, **options: Unpack[AgentOptions]) -> Agent:
    """Starts a coding agent or a REPL by its profile's name, and returns once it is ready for a prompt."""
    arguments: dict[str, Any] = {**options, "script": _params.rules(options.get("script"))}
    prompt = options.get("prompt")
    if isinstance(prompt, re.Pattern):
        arguments["prompt"] = _params.regex_source(prompt)
    return Agent(await call_table("agent_launch", agent=agent, **arguments))


class Agent(Terminal, AgentMethods):
    """A terminal whose program holds a conversation. `workspace` is the directory in which it runs."""

    def __init__(self, launched: dict[str, Any]) -> None:
        super().__init__(launched)
        self.workspace = Path(launched["workspace"])
        self.config_dir = Path(launched["config_dir"])

    async def approve(self, *, wait: bool = True, timeout: float | None = None) -> Turn:
        """Allows what the dialog asks for, this once, and waits as `ask` does."""
        return Turn.from_json(await self._call("agent_answer", approve=True, wait=wait, timeout=timeout))

    async def deny(self, *, timeout: float | None = None) -> Turn:
        """Refuses what the dialog asks for, which ends the turn."""
        return Turn.from_json(await self._call("agent_answer", approve=False, timeout=timeout))

    async def answer(
        self,
        option: str | Sequence[str] | None = None,
        *,
        text: str | None = None,
        wait: bool = True,
        timeout: float | None = None,
    ) -> Turn:
        """Picks the dialog's option by its label or a part of it, and waits as `ask` does.

        A list checks several options, and `text` is an answer of your own, where the question takes these.
        """
        chosen: dict[str, Any] = {"option": option}
        if option is not None and not isinstance(option, str):
            chosen = {"options": list(option)}
        answered = await self._call("agent_answer", **chosen, text=text, wait=wait, timeout=timeout)
        return Turn.from_json(answered)

    async def resume(
        self, *, args: Sequence[str] | None = None, env: Mapping[str, str | None] | None = None
    ) -> None:
        """Starts an agent that has ended again, and goes on with its conversation in the same workspace."""
        started = await self._call("agent_resume", args=args, env=env)
        self.pid = started["pid"]

    async def events(
        self, name: str | None = None, *, count: int = 0, timeout: float | None = None
    ) -> list[dict[str, Any]]:
        """Returns the payloads of the hook events, or of those with a name, once there are `count`."""
        result = await self._call("agent_events", name=name, count=count, timeout=timeout)
        return list(result["events"])

    async def script(self, rules: Script) -> None:
        """Adds rules to the script."""
        await self._call("agent_script", script=_params.rules(rules))

    async def requests(self) -> list[ModelRequest]:
        """Returns what the agent has sent to the scripted model, without its side requests."""
        result = await self._call("agent_requests")
        return [ModelRequest.from_json(request) for request in result["requests"]]

    async def state(self) -> dict[str, Any]:
        """Returns the whole conversation, as docs/guides/threads.md describes it."""
        result = await self._call("thread_state")
        return dict(result["state"])

    async def __aexit__(self, *exception: object) -> None:
        """A block that fails leaves the workspace. One that is interrupted or skipped does not."""
        error = exception[1]
        if isinstance(error, Exception) and sys.version_info >= (3, 11):
            error.add_note(f"The agent's workspace is kept: {self.workspace}")
        await self.close(keep=isinstance(error, Exception))


async def check_auth(
    agent: str | None = None,
    *,
    login: bool = False,
    browser: Command | Callable[[str], Awaitable[str | None]] | None = None,
    timeout: float | None = None,
    **options: Unpack[ProfileOptions],
) -> Auth:
    """Says whether an agent has a login, after logging in if asked to.

    `browser` is given the consent page's URL, and prints or returns the URL that the provider redirects to,
    or nothing if it has gone there. Without one, a person logs in at the terminal.
    """
    arguments = {"agent": agent, "login": "if_needed" if login else None, "timeout": timeout, **options}
    if not callable(browser):
        command = _params.argv(browser) if browser else None
        return Auth.from_json(await call_table("agent_auth", browser=command, **arguments))

    started = await call_table("agent_auth", callback=True, **arguments)
    if "login" not in started:
        return Auth.from_json(started)
    try:
        redirect = await browser(started["url"])
        return Auth.from_json(await call_table("agent_redirect", login=started["login"], url=redirect))
    finally:
        await call_table("agent_redirect", login=started["login"], abandon=True)
