"""The asyncio API: the blocking one's methods, awaited. Cancelling a task cancels its call."""

from __future__ import annotations

import functools
from collections.abc import Awaitable, Callable, Coroutine
from pathlib import Path
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, TypeVar

from . import _agent_calls, _calls, _channel, _claims
from ._calls import Call
from ._targets import BaseLocator, BaseTerminal, Target, keeps_workspace
from .agent_options import AgentOptions, ProfileOptions
from .agent_values import Auth
from .options import Command, SpawnOptions
from .values import Exit

if TYPE_CHECKING:
    from typing_extensions import Self, Unpack

P = ParamSpec("P")
T = TypeVar("T")


async def _run(call: Call[T], params: dict[str, Any]) -> T:
    __tracebackhide__ = True
    return call.convert(await _channel.call_async(call.method, call.params | params))


def _method(build: Callable[P, Call[T]]) -> Callable[Concatenate[Target, P], Coroutine[Any, Any, T]]:
    @functools.wraps(build)
    async def method(self: Target, /, *args: P.args, **kwargs: P.kwargs) -> T:
        __tracebackhide__ = True
        return await _run(build(*args, **kwargs), self._params)

    return method


class Locator(BaseLocator):
    """Places on the screen, looked up anew at each use."""

    all = _method(_claims.all_matches)
    count = _method(_claims.count)
    match = _method(_claims.only_match)
    click = _method(_claims.click)
    hover = _method(_claims.hover)


class Terminal(BaseTerminal[Locator]):
    """A running program and its screen. Leaving an `async with` block closes it."""

    _locator_class = Locator

    type = _method(_calls.type_text)
    press = _method(_calls.press)
    paste = _method(_calls.paste)
    submit = _method(_calls.submit)
    send_bytes = _method(_calls.send_bytes)
    focus = _method(_calls.focus)
    click = _method(_calls.click)
    mouse_down = _method(_calls.mouse_down)
    mouse_up = _method(_calls.mouse_up)
    mouse_move = _method(_calls.mouse_move)
    drag = _method(_calls.drag)
    wheel = _method(_calls.wheel)
    exec = _method(_calls.execute)
    resize = _method(_calls.resize)
    screen = _method(_calls.screen)
    select = _method(_calls.select)
    details = _method(_calls.details)
    wait_for = _method(_calls.wait_for)
    wait_for_gone = _method(_calls.wait_for_gone)
    wait_for_stable = _method(_calls.wait_for_stable)
    wait_for_change = _method(_calls.wait_for_change)
    wait_for_raw_mode = _method(_calls.wait_for_raw_mode)
    wait_for_exit = _method(_calls.wait_for_exit)
    detect = _method(_calls.detect)
    choose = _method(_calls.choose)
    screenshot = _method(_calls.screenshot)
    start_recording = _method(_calls.start_recording)
    mark = _method(_calls.mark)
    stop_recording = _method(_calls.stop_recording)

    async def close(
        self, signal: str | None = None, *, grace: float | None = None, keep: bool = False
    ) -> Exit:
        """Ends the program and its descendants: by the signal (SIGHUP), and by force after `grace`
        (1 s). `keep` leaves an agent's workspace. Closing again returns the same result."""
        if self._exit is None:
            self._exit = await _run(_calls.close(signal, grace, keep), self._params)
        return self._exit

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()


class Agent(Terminal):
    """A terminal whose program holds a conversation. `workspace` is the directory in which it runs."""

    ask = _method(_agent_calls.ask)
    wait_for_idle = _method(_agent_calls.wait_for_idle)
    approve = _method(_agent_calls.approve)
    deny = _method(_agent_calls.deny)
    answer = _method(_agent_calls.answer)
    interrupt = _method(_agent_calls.interrupt)
    events = _method(_agent_calls.events)
    script = _method(_agent_calls.script)
    requests = _method(_agent_calls.requests)
    state = _method(_agent_calls.state)

    def __init__(self, launched: dict[str, Any]) -> None:
        super().__init__(launched)
        self.workspace = Path(launched["workspace"])
        self.config_dir = Path(launched["config_dir"])

    async def __aexit__(self, *failure: object) -> None:
        """A block that fails leaves the workspace."""
        await self.close(keep=keeps_workspace(failure[1], self.workspace))


class TerminalAssertions(Target):
    to_show = _method(_claims.to_show)
    not_to_show = _method(_claims.negated(_claims.to_show))
    to_have_cursor = _method(_claims.to_have_cursor)
    not_to_have_cursor = _method(_claims.negated(_claims.to_have_cursor))
    to_have_title = _method(_claims.to_have_title)
    not_to_have_title = _method(_claims.negated(_claims.to_have_title))
    to_have_exit_code = _method(_claims.to_have_exit_code)
    not_to_have_exit_code = _method(_claims.negated(_claims.to_have_exit_code))
    to_match_screen_snapshot = _method(_claims.to_match_screen_snapshot)


class LocatorAssertions(Target):
    to_be_shown = _method(_claims.to_be_shown)
    not_to_be_shown = _method(_claims.negated(_claims.to_be_shown))
    to_have_count = _method(_claims.to_have_count)
    not_to_have_count = _method(_claims.negated(_claims.to_have_count))
    to_have_text_style = _method(_claims.to_have_text_style)
    not_to_have_text_style = _method(_claims.negated(_claims.to_have_text_style))
    to_contain_text = _method(_claims.to_contain_text)
    not_to_contain_text = _method(_claims.negated(_claims.to_contain_text))


async def spawn(command: Command, **options: Unpack[SpawnOptions]) -> Terminal:
    """Starts a program, given alone or as a list with its arguments, and returns once it has
    settled. No shell is involved."""
    __tracebackhide__ = True
    return Terminal(await _run(_calls.spawn(command, options), {}))


async def launch_agent(agent: str | None = None, **options: Unpack[AgentOptions]) -> Agent:
    """Starts a coding agent or a REPL by its profile's name, and returns once it is ready for a prompt."""
    __tracebackhide__ = True
    return Agent(await _run(_agent_calls.launch(agent, options), {}))


async def check_auth(
    agent: str | None = None,
    *,
    login: bool = False,
    browser: Command | Callable[[str], Awaitable[str | None]] | None = None,
    timeout: float | None = None,
    **options: Unpack[ProfileOptions],
) -> Auth:
    """Says whether an agent has a login, after logging in if asked to. `browser` is given the consent
    page's URL, and prints or returns the URL that the provider redirects to, or nothing if it has gone
    there. Without one, a person logs in at the terminal."""
    __tracebackhide__ = True
    started = await _run(_agent_calls.auth(agent, login, browser, timeout, options), {})
    if "login" not in started or not callable(browser):
        return _agent_calls.to_auth(started)
    try:
        return _agent_calls.to_auth(
            await _run(_agent_calls.redirect(started, url=await browser(started["url"])), {})
        )
    finally:
        await _run(_agent_calls.redirect(started, abandon=True), {})


def _function(build: Callable[P, Call[T]]) -> Callable[P, Coroutine[Any, Any, T]]:
    return functools.wraps(build)(functools.partial(_method(build), Target({})))


replay = _function(_calls.replay)
