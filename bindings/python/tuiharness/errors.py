"""One exception class for each category of the core's error catalog."""

from __future__ import annotations

from typing import Any

from .values import Screen


class Error(Exception):
    """Any failure. `code` names it exactly, and `context` holds the facts."""

    def __init__(
        self,
        message: str,
        code: str = "INTERNAL",
        category: str = "internal",
        retryable: bool = False,
        suggestion: str = "",
        context: dict[str, Any] | None = None,
    ) -> None:
        super().__init__(f"{message}\n\n{suggestion}" if suggestion else message)
        self.message = message
        self.code = code
        self.category = category
        self.retryable = retryable
        self.suggestion = suggestion
        self.context = context or {}

    @property
    def screen(self) -> Screen | None:
        """The screen at the moment of the failure, where there is one."""
        screen = self.context.get("screen")
        return Screen.from_json(screen) if screen else None


class ValidationError(Error, ValueError):
    """The call was malformed. Nothing was sent."""


class InputError(Error, ValueError):
    """A key is unknown, or the program cannot take the input as it stands. Nothing was sent."""


class LaunchError(Error):
    """The program could not be started."""


class SessionError(Error):
    """The session is closed, or its program has ended."""


class WaitTimeoutError(Error, TimeoutError):
    """A wait or a write ran out of time."""


class CancelledError(Error):
    """The call was cancelled."""


class LimitError(Error):
    """A request was larger than the library takes."""


class ExpectationError(Error, AssertionError):
    """An assertion did not come to hold, or a locator that needed one match had several."""


class FileError(Error):
    """A snapshot, recording, picture or font could not be read or written."""


class AgentError(Error):
    """A turn or a login failed, a prompt had no scripted reply, or a dialog was in the way."""


class TransportError(Error):
    """A thread's backend could not be reached, refused a request, or sent a malformed stream."""


class HostError(Error):
    """The core is missing or has died, or the terminal belongs to the process that this one forked from."""


_BY_CATEGORY: dict[str, type[Error]] = {
    "validation": ValidationError,
    "input": InputError,
    "launch": LaunchError,
    "session": SessionError,
    "timeout": WaitTimeoutError,
    "cancelled": CancelledError,
    "limit": LimitError,
    "assertion": ExpectationError,
    "file": FileError,
    "agent": AgentError,
    "transport": TransportError,
    "host": HostError,
}


def from_json(error: dict[str, Any]) -> Error:
    return _BY_CATEGORY.get(error["category"], Error)(
        message=error["message"],
        code=error["code"],
        category=error["category"],
        retryable=error["retryable"],
        suggestion=error["suggestion"],
        context=error["context"],
    )
