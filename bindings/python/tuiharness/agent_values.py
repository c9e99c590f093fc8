"""What the core returns about an agent."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, Literal

from .values import Screen


@dataclass(frozen=True)
class ToolCall:
    id: str
    name: str
    input: Any
    output: str | None
    """None until the call has a result."""
    is_error: bool
    subagent: Subagent | None

    @classmethod
    def from_json(cls, call: dict[str, Any]) -> ToolCall:
        subagent = call["subagent"] and Subagent.from_json(call["subagent"])
        return cls(call["id"], call["name"], call["input"], call["output"], call["is_error"], subagent)


@dataclass(frozen=True)
class Subagent:
    """What a subagent was asked, and what it did."""

    prompt: str
    reply: str
    tool_calls: list[ToolCall]

    @classmethod
    def from_json(cls, work: dict[str, Any]) -> Subagent:
        return cls(work["prompt"], work["reply"], [ToolCall.from_json(call) for call in work["tool_calls"]])


@dataclass(frozen=True)
class Dialog:
    kind: Literal["permission", "question", "startup", "input"]
    text: str
    options: list[str]


@dataclass(frozen=True)
class Todo:
    content: str
    status: Literal["pending", "in_progress", "completed"]


@dataclass(frozen=True)
class Turn:
    """Where a turn stands. `reply` is the assistant's last text."""

    status: Literal["done", "needs_approval", "needs_answer", "denied", "interrupted", "running"]
    reply: str
    tool_calls: list[ToolCall]
    todos: list[Todo]
    dialog: Dialog | None
    screen: Screen = field(repr=False)

    @classmethod
    def from_json(cls, turn: dict[str, Any]) -> Turn:
        dialog = turn["dialog"]
        return cls(
            turn["status"],
            turn["reply"],
            [ToolCall.from_json(call) for call in turn["tool_calls"]],
            [Todo(**todo) for todo in turn["todos"]],
            dialog and Dialog(dialog["kind"], dialog["text"], dialog["options"]),
            Screen.from_json(turn["screen"]),
        )


@dataclass(frozen=True)
class ModelRequest:
    """What the agent has sent to the scripted model."""

    prompt: str
    tool_results: list[str]
    """Those since the prompt."""
    tools: list[str]
    subagent: bool
    answered_at: float
    """When the response ended, as time.time() has it, or 0."""
    body: dict[str, Any] | None = field(repr=False)

    @classmethod
    def from_json(cls, request: dict[str, Any]) -> ModelRequest:
        answered_at = request.pop("answered_at_ms") / 1000
        return cls(**request, answered_at=answered_at)


@dataclass(frozen=True)
class Auth:
    """Whether an agent has a login, and what its status command printed. True if it has one."""

    logged_in: bool
    output: str

    def __bool__(self) -> bool:
        return self.logged_in
