"""The types of an agent's arguments. Durations are in seconds."""

from ._generated.options import AgentOptions, ProfileOptions, Reply, Script

__all__ = ["AgentOptions", "ProfileOptions", "Reply", "Script"]
