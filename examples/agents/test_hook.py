GUARD = """#!/bin/sh
grep -q 'rm -rf' && { echo 'No recursive deletes' >&2; exit 2; } || exit 0
"""
HOOKS = {"PreToolUse": [{"matcher": "Bash", "hooks": [{"type": "command", "command": "./guard"}]}]}


def test_the_guard_blocks_rm(tui):
    claude = tui.launch_agent(
        "claude",
        files={"guard": GUARD, ".claude/settings.json": {"hooks": HOOKS}, "src/app.py": ""},
        script={"Clean up": [{"command": "rm -rf src"}, "I was not allowed to."]},
    )
    [call] = claude.ask("Clean up").tool_calls
    assert "No recursive deletes" in call.output
    assert (claude.workspace / "src/app.py").exists()
