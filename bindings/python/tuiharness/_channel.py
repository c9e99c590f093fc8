"""Calls to the method table, over whichever transport this process has."""

from __future__ import annotations

import os
from collections.abc import Mapping
from typing import Any

from . import _source, _wire, errors
from ._generated.table import METHODS_WITH_ENVIRONMENT, METHODS_WITH_SOURCE
from ._transport import connection
from .values import Availability

__tracebackhide__ = True


def _encode(method: str, params: Mapping[str, Any]) -> bytes:
    # Without base_env the library would read C's environment, which another thread may be changing, and the
    # stdio server would use the one that it was started with.
    if method in METHODS_WITH_ENVIRONMENT and params.get("base_env") is None:
        params = {**params, "base_env": _copy_environment()}
    if method in METHODS_WITH_SOURCE:
        params = {"source": _source.of_caller(), **params}
    return _wire.encode(params)


def _copy_environment() -> dict[str, str]:
    """Unlike dict(os.environ), this does not fail if another thread removes a variable meanwhile."""
    variables = {name: os.environ.get(name) for name in os.environ}
    return {name: value for name, value in variables.items() if value is not None}


def call(method: str, params: Mapping[str, Any] | None = None) -> Any:
    """Runs any method of the table, with its parameters and result as in docs/reference/methods.md."""
    if method == "read":  # It never waits.
        return call_directly(method, params or {})
    encoded = _encode(method, params or {})
    return _wire.unwrap(connection.get().call(method, encoded))


async def call_async(method: str, params: Mapping[str, Any] | None = None) -> Any:
    """Runs any method of the table. Cancelling the task cancels the call."""
    encoded = _encode(method, params or {})
    return _wire.unwrap(await connection.get().call_async(method, encoded))


def call_directly(method: str, params: Mapping[str, Any]) -> Any:
    """For methods that return promptly: Python may handle no signal during the call."""
    return _wire.unwrap(connection.get().call_directly(method, _wire.encode(params)))


def is_connected() -> bool:
    """Says whether this process has made any call."""
    return connection.transport is not None


def availability() -> Availability:
    """Says whether sessions can run here, so that a suite can skip with a reason."""
    try:
        return Availability(True, call_directly("info", {})["warning"])
    except errors.HostError as error:
        return Availability(False, error.message)
