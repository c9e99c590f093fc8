"""The types of an agent's arguments. Durations are in seconds."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, Literal, TypedDict

from .options import StrPath, Text


class Reply(TypedDict, total=False):
    """One response of the scripted model: a text, at most one tool call, or an error."""

    text: str
    command: str
    """A shell command, for the tool that the agent has for that."""
    todos: Sequence[str | Mapping[str, str]]
    subagent: str
    """A subagent's prompt, which needs a rule of its own."""
    tool: str
    input: Any
    namespace: str
    error: str
    status: int
    delay: float
    """The pause before each line of the text."""
    hold: bool
    """Never end the stream."""


Script = Mapping[Any, str | Reply | Sequence[str | Reply]]
"""The replies by a text or compiled pattern that the prompt contains. Each reply of a list follows the
result of the tool call in the one before it."""


class ProfileOptions(TypedDict, total=False):
    command: StrPath
    config_dir: StrPath
    """A directory that outlives the test, with a login in it. By default it is temporary."""
    config_file: StrPath
    """The e2e.toml to use, instead of the one in or above `search_from`."""
    search_from: StrPath
    profile: Mapping[str, Any]
    """Overrides for any keys of the profile."""
    env: Mapping[str, StrPath | None]
    base_env: Mapping[str, str]


class AgentOptions(ProfileOptions, total=False):
    script: Script
    """Without one, the agent uses the real service."""
    files: Mapping[str, Any]
    """The workspace's files by name: a text or, for a .json file, any value."""
    copy: StrPath
    """A directory whose content the workspace starts with."""
    cwd: StrPath
    """A directory to use as it is, instead of a temporary workspace."""
    keep: bool
    args: Sequence[StrPath]
    prompt: Text
    """For a REPL, a regular expression that matches the text left of the cursor."""
    permission_mode: str
    allow: Sequence[str]
    allow_dialog: bool
    name: str
    cols: int
    rows: int
    emulator: Literal["xterm", "vt10x"]
    theme: Literal["dark", "light"]
    record: StrPath
    timeout: float
    """The default for the terminal's waits. Turns have the profile's."""
    group: int
