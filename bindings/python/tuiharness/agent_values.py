"""What the core returns about an agent."""

from ._generated.values import Auth, Dialog, ModelRequest, Subagent, Todo, ToolCall, Turn

__all__ = ["Auth", "Dialog", "ModelRequest", "Subagent", "Todo", "ToolCall", "Turn"]
