"""The asyncio API.

The package `aio` is written by hand, apart from `methods.py`. `make generate` derives the package `blocking`
from it by dropping the keywords of coroutines, so the two always have the same methods and signatures.
"""

from ..agent_values import Auth
from ..values import Exit
from .agent import Agent, check_auth, launch_agent
from .assertions import LocatorAssertions, TerminalAssertions
from .locator import Locator
from .model import Model, script_from_transcript, start_model
from .recording import animate, replay
from .terminal import Terminal, spawn
from .trials import audit, explore

__all__ = [
    "Agent",
    "Auth",
    "Exit",
    "Locator",
    "LocatorAssertions",
    "Model",
    "Terminal",
    "TerminalAssertions",
    "animate",
    "audit",
    "check_auth",
    "explore",
    "launch_agent",
    "replay",
    "script_from_transcript",
    "spawn",
    "start_model",
]
