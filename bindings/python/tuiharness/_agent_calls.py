"""The calls on an agent, for the blocking and the asyncio API alike."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Mapping
from typing import Any

from ._calls import Call, call, nothing, params_of, regex_source, text_or_regex
from .agent_options import AgentOptions, ProfileOptions, Script
from .agent_values import Auth, ModelRequest, Turn
from .options import Command


def _rules(script: Script | None) -> list[dict[str, Any]] | None:
    if script is None:
        return None
    return [
        {**text_or_regex(prompt, "prompt", "prompt_regex"), "replies": _replies(replies)}
        for prompt, replies in script.items()
    ]


def _replies(given: Any) -> list[object]:
    listed = [given] if isinstance(given, str | Mapping) else given
    return [params_of(reply) if isinstance(reply, Mapping) else reply for reply in listed]


def launch(agent: str | None, options: AgentOptions) -> Call[dict[str, Any]]:
    arguments = {"base_env": os.environ, **options, "script": _rules(options.get("script"))}
    if isinstance(prompt := options.get("prompt"), re.Pattern):
        arguments["prompt"] = regex_source(prompt)
    return call("agent_launch", dict, agent=agent, **arguments)


def ask(prompt: str, *, wait: bool = True, timeout: float | None = None) -> Call[Turn]:
    """Submits a prompt, and returns when its turn has ended or needs an answer. With `wait=False`,
    it returns as soon as the agent has taken the prompt."""
    return call("agent_ask", Turn.from_json, prompt=prompt, wait=wait, timeout=timeout)


def wait_for_idle(*, timeout: float | None = None) -> Call[Turn]:
    """Waits until the agent is idle or needs an answer, and returns the latest turn."""
    return call("agent_wait", Turn.from_json, timeout=timeout)


def approve(*, wait: bool = True, timeout: float | None = None) -> Call[Turn]:
    """Allows what the dialog asks for, this once, and waits as `ask` does."""
    return call("agent_answer", Turn.from_json, approve=True, wait=wait, timeout=timeout)


def deny(*, timeout: float | None = None) -> Call[Turn]:
    """Refuses what the dialog asks for, which ends the turn."""
    return call("agent_answer", Turn.from_json, approve=False, timeout=timeout)


def answer(option: str, *, wait: bool = True, timeout: float | None = None) -> Call[Turn]:
    """Picks the dialog's option by its label or a part of it, and waits as `ask` does."""
    return call("agent_answer", Turn.from_json, option=option, wait=wait, timeout=timeout)


def interrupt(*, timeout: float | None = None) -> Call[Turn]:
    """Stops the turn that is running, and returns it."""
    return call("agent_interrupt", Turn.from_json, timeout=timeout)


def events(
    name: str | None = None, *, count: int = 0, timeout: float | None = None
) -> Call[list[dict[str, Any]]]:
    """Returns the payloads of the hook events, or of those with a name, once there are `count`."""
    return call("agent_events", lambda result: result["events"], name=name, count=count, timeout=timeout)


def script(rules: Script) -> Call[None]:
    """Adds rules to the script."""
    return call("agent_script", nothing, script=_rules(rules))


def requests() -> Call[list[ModelRequest]]:
    """Returns what the agent has sent to the scripted model, without its side requests."""
    return call("agent_requests", lambda result: list(map(ModelRequest.from_json, result["requests"])))


def state() -> Call[dict[str, Any]]:
    """Returns the whole conversation, as docs/guides/threads.md describes it."""
    return call("thread_state", lambda result: result["state"])


def auth(
    agent: str | None,
    login: bool,
    browser: Command | Callable[[str], Any] | None,
    timeout: float | None,
    options: ProfileOptions,
) -> Call[dict[str, Any]]:
    command = [browser] if isinstance(browser, str | os.PathLike) else browser
    how = {"callback": True} if callable(browser) else {"browser": command}
    arguments = {"base_env": os.environ, **options, **how}
    return call(
        "agent_auth", dict, agent=agent, login="if_needed" if login else None, timeout=timeout, **arguments
    )


def redirect(started: dict[str, Any], **outcome: object) -> Call[dict[str, Any]]:
    return call("agent_redirect", dict, login=started["login"], **outcome)


def to_auth(result: dict[str, Any]) -> Auth:
    return Auth(result["logged_in"], result["output"])
