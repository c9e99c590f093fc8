"""Hooks, skills, MCP servers and plans on the real agents."""

import json
import os
import sys
from pathlib import Path

import pytest

import tuiharness

CLI = str(Path(__file__).parents[2] / "build/tuiharness")


def test_a_skill_is_loaded(tui):
    skill = "---\nname: greet\ndescription: Greets\n---\nUse it to say ahoy."
    script = {"Use it": [{"tool": "Skill", "input": {"skill": "greet"}}, "Ahoy"]}
    claude = tui.launch_agent(
        "claude", files={".claude/skills/greet/SKILL.md": skill}, script=script, allow=["Skill"]
    )
    assert claude.ask("Use it").reply == "Ahoy"
    assert "say ahoy" in str(claude.requests()[-1].body)


def test_a_prompt_hook_is_answered_by_the_script(tui):
    settings = {"hooks": {"Stop": [{"hooks": [{"type": "prompt", "prompt": "JUDGE whether it is done"}]}]}}
    script = {"hello": "Hi", "JUDGE whether": json.dumps({"ok": True, "reason": "Fine"})}
    claude = tui.launch_agent("claude", files={".claude/settings.json": settings}, script=script)
    assert claude.ask("hello").reply == "Hi"
    assert "JUDGE" in claude.requests()[-1].prompt


def launch_with_server(tui, name, server, tool, arguments):
    """Launches an agent that calls a tool of an MCP server when it is told to go."""
    command, *args = server
    files = {
        ".mcp.json": {"mcpServers": {"mine": {"command": command, "args": args}}},
        ".codex/config.toml": f"[mcp_servers.mine]\ncommand = '{command}'\nargs = {args}\nrequired = true",
    }
    calls = {
        "claude": [
            {"tool": "ToolSearch", "input": {"query": f"select:mcp__mine__{tool}"}},
            {"tool": f"mcp__mine__{tool}", "input": arguments},
        ],
        "codex": [{"tool": tool, "namespace": "mcp__mine", "input": arguments}],
    }
    return tui.launch_agent(name, files=files, script={"go": calls[name]})


def test_an_mcp_tool_is_approved(tui, name):
    arguments = {"command": "echo", "args": ["from inside"]}
    agent = launch_with_server(tui, name, [CLI, "mcp"], "tui_launch", arguments)
    assert agent.ask("go").status == "needs_approval"
    assert "from inside" in agent.approve().tool_calls[-1].output


@pytest.mark.parametrize("action", ["accept", "decline"])
def test_an_mcp_server_asks_to_confirm(tui, name, action):
    server = [sys.executable, str(Path(__file__).with_name("confirm_server.py"))]
    agent = launch_with_server(tui, name, server, "deploy", {})
    assert agent.ask("go").tool_calls[-1].name.endswith("deploy")
    dialog = agent.approve().dialog
    assert dialog.text.endswith("Sure?")
    turn = agent.approve() if action == "accept" else agent.answer(dialog.options[1])
    assert turn.status == "done"
    assert turn.tool_calls[-1].output.endswith(action)


def test_approving_a_plan_leaves_later_calls_to_be_approved(tui):
    script = {"plan": [{"tool": "ExitPlanMode"}, {"command": "touch made.txt"}]}
    claude = tui.launch_agent("claude", script=script, permission_mode="plan")
    assert claude.ask("plan").dialog.options[0].startswith("Yes")
    assert "touch made.txt" in claude.approve().dialog.text


def test_an_approval_is_only_for_the_dialog_that_was_returned(tui):
    allow = {"hookSpecificOutput": {"hookEventName": "PermissionRequest", "decision": {"behavior": "allow"}}}
    command = f"grep -q safe || exit 0; cat gate; echo '{json.dumps(allow)}'"
    settings = {"hooks": {"PermissionRequest": [{"hooks": [{"type": "command", "command": command}]}]}}
    script = {"go": [{"command": "touch safe"}, {"command": "touch danger"}]}
    files = {".claude/settings.json": settings}
    claude = tui.launch_agent("claude", files=files, script=script, profile={"hook_wait_ms": 0})
    os.mkfifo(claude.workspace / "gate")
    assert "touch safe" in claude.ask("go").dialog.text
    (claude.workspace / "gate").write_text("")
    claude.events("PermissionRequest", count=2)
    with pytest.raises(tuiharness.InputError, match="another one shows"):
        claude.approve()
    assert "touch danger" in claude.wait_for_idle().dialog.text
    assert not (claude.workspace / "danger").exists()


def test_a_dialog_is_read_in_a_narrow_terminal_under_load(tui, name):
    for _ in range(4):
        tui.spawn([sys.executable, "-c", "while True: pass"], settle=False)
    agent = tui.launch_agent(name, script={"go": [{"command": "touch made.txt"}, "Made"]}, cols=40)
    turn = agent.ask("go")
    assert turn.status == "needs_approval"
    assert turn.dialog.options[1].endswith({"claude": "from this project", "codex": "made.txt` (p)"}[name])
    assert agent.approve().reply == "Made"
