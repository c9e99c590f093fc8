"""An asyncio client of any assistant-transport backend. The core has the rules, and this follows them."""

from __future__ import annotations

import asyncio
import contextlib
import uuid
from collections.abc import AsyncGenerator, Callable, Mapping, Sequence
from dataclasses import dataclass, fields
from types import MappingProxyType
from typing import Any, Literal, Protocol

from ._channel import call_directly
from .errors import CancelledError

Json = dict[str, Any]
States = AsyncGenerator[Json | None, None]
"""Each state that a transport yields replaces the last."""


class HarnessTransport(Protocol):
    """A request is aborted by cancelling its task. A transport that can reconnect also has
    `resume(*, thread_id, state)`."""

    def run(self, *, thread_id: str, commands: list[Json], state: Json) -> States: ...


@dataclass(frozen=True)
class HarnessSnapshot:
    """What a client shows, in the shapes of docs/guides/threads.md.

    `messages` includes those that the backend has not confirmed yet.
    """

    id: str
    state: Json
    messages: list[Json]
    subagents: dict[str, Json]
    status: Literal["submitted", "streaming", "error", "ready"]
    error: Json | None
    queue: list[Json]
    files: dict[str, Json]
    todos: list[Json]
    interrupt: Json | None
    title: str | None = None


def _snapshot_from_json(thread_id: str, json: Json) -> HarnessSnapshot:
    """Ignores the fields that this version does not know."""
    known = {field.name: json[field.name] for field in fields(HarnessSnapshot) if field.name in json}
    return HarnessSnapshot(thread_id, **known)


class _Store:
    def __init__(self) -> None:
        self._event_loop = asyncio.get_running_loop()
        self._listeners: dict[object, Callable[[], object]] = {}

    def subscribe(self, listener: Callable[[], object]) -> Callable[[], object]:
        """Returns the function that unsubscribes."""
        key = object()
        self._listeners[key] = listener
        return lambda: self._listeners.pop(key, None)

    def _notify(self) -> None:
        for listener in list(self._listeners.values()):
            self._safely(listener)

    def _safely(self, callback: Callable[..., object] | None, *args: object) -> None:
        """A callback's own error goes to the event loop's handler, and disturbs nothing else."""
        try:
            if callback:
                callback(*args)
        except Exception as error:
            self._event_loop.call_exception_handler({"message": "a callback failed", "exception": error})


class Harness(_Store):
    """One thread. Make it inside a running event loop; leaving a `with` block disposes of it."""

    def __init__(
        self,
        transport: HarnessTransport,
        *,
        id: str | None = None,
        resume: bool = False,
        on_finish: Callable[[], object] | None = None,
        on_error: Callable[[Exception], object] | None = None,
    ) -> None:
        super().__init__()
        self.id = id or str(uuid.uuid4())
        self._transport = transport
        self._on_finish = on_finish
        self._on_error = on_error
        # The state of the core's run loop, which only the core reads.
        self._run_loop: object = None
        self._disposed = False
        self._requests: set[asyncio.Task[None]] = set()
        self._snapshot: HarnessSnapshot
        self._step("resume" if resume else "open", state=None)

    def get_state(self) -> HarnessSnapshot:
        """Returns the same object until something changes."""
        return self._snapshot

    async def wait_for(self, holds: Callable[[HarnessSnapshot], object]) -> HarnessSnapshot:
        """Returns the first snapshot, from the current one on, for which a condition holds."""
        shown: asyncio.Queue[HarnessSnapshot] = asyncio.Queue()
        snapshot = self._snapshot
        unsubscribe = self.subscribe(lambda: shown.put_nowait(self._snapshot))
        try:
            while not holds(snapshot):
                if self._disposed and shown.empty():
                    raise CancelledError("the harness was disposed of", "CANCELLED", "cancelled")
                snapshot = await shown.get()
            return snapshot
        finally:
            unsubscribe()

    def send_message(
        self, message: str | Sequence[Json], *, behavior: Literal["queue", "steer"] = "queue"
    ) -> str:
        """Sends a text or a list of parts, and returns the message's id."""
        parts = [{"type": "text", "text": message}] if isinstance(message, str) else message
        message_id = str(uuid.uuid4())
        self.send_command({"type": "send-message", "id": message_id, "parts": parts, "behavior": behavior})
        return message_id

    def add_tool_result(self, tool_call_id: str, output: object, *, is_error: bool = False) -> None:
        self.send_command(
            {"type": "add-tool-result", "toolCallId": tool_call_id, "output": output, "isError": is_error}
        )

    def resume(self, interrupt_id: str, value: object) -> None:
        """Answers the interrupt."""
        self.send_command({"type": "resume", "interruptId": interrupt_id, "value": value})

    def cancel_queued(self, message_id: str) -> None:
        self.send_command({"type": "cancel-queued", "id": message_id})

    def send_now(self, message_id: str) -> None:
        self.send_command({"type": "send-now", "id": message_id})

    def send_command(self, command: Mapping[str, Any]) -> None:
        self._step("command", command=command)

    def stop(self) -> None:
        """Aborts the open request and sends a cancel. Without one, it only drops the unsent messages."""
        self._step("stop")

    def reconnect(self) -> None:
        """Follows the backend again, unless a request is open."""
        self._step("resume")

    def dispose(self) -> None:
        """Aborts without a cancel, and ignores later commands."""
        self._step("dispose")
        self._disposed = True
        self._notify()

    def __enter__(self) -> Harness:
        return self

    def __exit__(self, *_: object) -> None:
        self.dispose()

    def _step(self, event: str, cause: Exception | None = None, **params: object) -> None:
        """Takes the core's loop through one event, and does what the core asks for."""
        if "state" not in params:
            params["state"] = self._snapshot.state
        stepped = call_directly("harness_step", {"event": event, "loop": self._run_loop, **params})
        self._run_loop = stepped["loop"]
        if "snapshot" in stepped:
            self._snapshot = _snapshot_from_json(self.id, stepped["snapshot"])
        if "abort" in stepped:
            for request in self._requests:
                request.cancel()
        if "tick" in stepped:
            self._event_loop.call_soon(self._step, "tick")
        if "start" in stepped:
            request = self._event_loop.create_task(self._run(**stepped["start"]))
            self._requests.add(request)
            request.add_done_callback(self._requests.discard)
        if "snapshot" in stepped:
            self._notify()
        if "finished" in stepped:
            self._safely(self._on_finish)
        if "failed" in stepped:
            self._safely(self._on_error, cause)

    async def _run(self, number: int, commands: list[Json]) -> None:
        try:
            async with contextlib.aclosing(self._request(commands)) as states:
                async for state in states:
                    self._step("state", request=number, state=state)
        except asyncio.CancelledError:
            # If the loop has asked for this, the request is over already.
            message = "the request was cancelled"
            cancelled = CancelledError(message, "CANCELLED", "cancelled")
            self._step("end", cancelled, request=number, failure=message)
            raise
        except Exception as error:
            message = (str(error) or type(error).__name__).encode(errors="replace").decode()
            self._step("end", error, request=number, failure=message)
        else:
            self._step("end", request=number)

    def _request(self, commands: list[Json]) -> States:
        if commands:
            return self._transport.run(thread_id=self.id, commands=commands, state=self._snapshot.state)
        resume: Callable[..., States] | None = getattr(self._transport, "resume", None)
        if not resume:
            raise TypeError("the transport cannot resume")
        return resume(thread_id=self.id, state=self._snapshot.state)


class HarnessManager(_Store):
    """Threads by id, each made with the arguments of Harness that `options_for` returns for it. Its
    listeners hear only of those that come and go."""

    def __init__(self, options_for: Callable[[str], Mapping[str, Any]]) -> None:
        super().__init__()
        self._options_for = options_for
        self._harnesses: dict[str, Harness] = {}
        self.harnesses: Mapping[str, Harness] = MappingProxyType(self._harnesses)

    def get_or_create(self, thread_id: str) -> Harness:
        if thread_id in self._harnesses:
            return self._harnesses[thread_id]
        harness = Harness(**self._options_for(thread_id), id=thread_id)
        self._harnesses[thread_id] = harness
        self._notify()
        return harness

    def remove(self, thread_id: str) -> None:
        """Disposes of a thread's harness."""
        harness = self._harnesses.pop(thread_id, None)
        if harness:
            harness.dispose()
            self._notify()

    def dispose(self) -> None:
        for thread_id in list(self._harnesses):
            self.remove(thread_id)

    def __enter__(self) -> HarnessManager:
        return self

    def __exit__(self, *_: object) -> None:
        self.dispose()
