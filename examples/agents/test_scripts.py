"""What a script can make the real agents do, and the scripted model by itself."""

import json
import os
import subprocess
from pathlib import Path

import pytest

import tuiharness

ROOT = Path(__file__).parents[2]
PROGRAMS = Path(__file__).with_name("node_modules") / ".bin"
COMPACTING = {
    "claude": {"allow": ["Bash"]},
    "codex": {"permission_mode": "skip", "args": ["-c", "model_context_window=200000"]},
}
RETRYING = {
    "claude": {"env": {"CLAUDE_CODE_MAX_RETRIES": "2"}},
    "codex": {"args": ["-c", "model_providers.scripted.request_max_retries=2"]},
}


def finish(agent, prompt):
    turn = agent.ask(prompt)
    while turn.status == "needs_approval":
        turn = agent.approve()
    return turn


def test_files_parallel_calls_and_results(tui, name):
    changes = [
        {"edit": {"path": "app.py", "old": "1", "new": "{{next}}"}},
        {"write": {"path": "docs/it's new.txt", "content": "EOF\n$HOME\n"}},
        {"write": {"path": "old.txt", "content": "new\n"}},
    ]
    replies = [
        {"thinking": "First the number.", "read": "next.txt"},
        {"calls": changes, "capture": {"next": r"next is (\d+)"}},
        "Changed.",
    ]
    files = {"app.py": "a = 0\nb = 1 + 2\n", "next.txt": "next is 7\n", "old.txt": "old\n"}
    # Codex's sandbox for commands does not run everywhere.
    options = {"permission_mode": "skip"} if name == "codex" else {}
    agent = tui.launch_agent(name, files=files, script={"change": replies}, **options)
    turn = finish(agent, "change")
    assert (turn.reply, [call.output for call in turn.tool_calls if call.is_error]) == ("Changed.", [])
    assert (agent.workspace / "app.py").read_text() == "a = 0\nb = 7 + 2\n"
    assert (agent.workspace / "docs/it's new.txt").read_text() == "EOF\n$HOME\n"
    assert (agent.workspace / "old.txt").read_text() == "new\n"

    agent.script({"invent": {"tool": "teleport"}})
    with pytest.raises(tuiharness.AgentError, match=r'the tool "teleport", but the request offers no'):
        agent.ask("invent")


@pytest.mark.parametrize("name", COMPACTING)
def test_a_full_context_is_compacted_and_the_turn_goes_on(tui, name):
    replies = [{"command": "echo one", "usage": {"input": 990_000}}, {"command": "echo two"}, "Finished."]
    script = {"work": replies, "/compact": "We are half way."}
    agent = tui.launch_agent(name, script=script, **COMPACTING[name])
    assert agent.ask("work").reply == "Finished."
    assert [request.prompt for request in agent.requests()] == ["work", "/compact", "work", "work"]
    assert "We are half way." in str(agent.requests()[-1].body)


def test_an_error_fails_one_turn_and_the_next_has_the_success(tui, name):
    script = {"busy": [{"status": 529}, "ok"], "broken": {"text": "Half", "disconnect": True}}
    agent = tui.launch_agent(name, script=script)
    with pytest.raises(tuiharness.AgentError) as overloaded:
        agent.ask("busy")
    assert (overloaded.value.retryable, overloaded.value.context["status"]) == (True, 529)
    assert agent.ask("busy").reply == "ok"
    with pytest.raises(tuiharness.AgentError) as dropped:
        agent.ask("broken")
    assert (dropped.value.retryable, dropped.value.context.get("status")) == (True, None)


@pytest.mark.parametrize("name", RETRYING)
def test_an_agent_with_retries_gets_the_success_in_one_turn(tui, name):
    script = {"busy": [{"status": 529, "retry_after": 0.001}, "ok"]}
    agent = tui.launch_agent(name, script=script, **RETRYING[name])
    assert agent.ask("busy").reply == "ok"
    assert len(agent.requests()) == 2


def test_a_plan_is_offered_for_approval(tui):
    script = {"design": [{"plan": "1. Add a flag"}, "Building it."]}
    claude = tui.launch_agent("claude", script=script, permission_mode="plan")
    assert "Add a flag" in claude.ask("design").dialog.text
    assert claude.approve().reply == "Building it."


def run_alone(script, directory, *command):
    env = os.environ | {"HOME": str(directory.parent), "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1"}
    directory.mkdir()
    argv = [ROOT / "build/tuiharness", "model", script, "--", PROGRAMS / command[0], *command[1:]]
    done = subprocess.run(argv, cwd=directory, env=env, input="", capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout.strip()


@pytest.mark.parametrize(
    ("command", "transcripts"),
    [
        (["claude", "--allowedTools=Bash,Write", "-p"], ".claude/projects/*/*.jsonl"),
        (["codex", "exec", "--skip-git-repo-check", "--yolo"], ".codex/sessions/*/*/*/*.jsonl"),
    ],
    ids=["claude", "codex"],
)
def test_the_model_runs_alone_and_a_transcript_plays_again(tmp_path, command, transcripts):
    write = {"write": {"path": "made.txt", "content": "made\n"}}
    busy = {"status": 529, "retry_after_ms": 1}
    replies = [busy, write, {"command": "cp {{workspace}}/made.txt copy.txt"}, "Made it."]
    script = tmp_path / "script.json"
    script.write_text(json.dumps({"Make a file": replies}))
    assert run_alone(script, tmp_path / "first", *command, "Make a file") == "Made it."

    [transcript] = tmp_path.glob(transcripts)
    subprocess.run([ROOT / "build/tuiharness", "script", transcript, "-o", script], check=True)
    assert str(tmp_path) not in script.read_text()
    assert run_alone(script, tmp_path / "second", *command, "Make a file") == "Made it."
    assert (tmp_path / "second/copy.txt").read_text() == "made\n"


def test_claude_without_tools_gets_the_script(tui):
    claude = tui.launch_agent("claude", script={"hello": "Hi"}, args=["--tools="])
    assert claude.ask("hello").reply == "Hi"
    assert [request.tools for request in claude.requests()] == [[]]
