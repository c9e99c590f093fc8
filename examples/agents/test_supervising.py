"""What a supervisor of the real agents is told, and what is left of an agent after its host."""

import json
import os
import signal
import subprocess
from pathlib import Path

import pytest

import tuiharness
from tuiharness import AgentError

HERE = Path(__file__).parent
LONG_COMMAND = "rm -rf precious\n" + "\n".join(f"echo {number}" for number in range(40))


def hook_files(**commands):
    hooks = {event: [{"hooks": [{"type": "command", "command": line}]}] for event, line in commands.items()}
    return {".claude/settings.json": {"hooks": hooks}, ".codex/hooks.json": {"hooks": hooks}}


def test_a_dialog_has_the_whole_call(tui, name):
    agent = tui.launch_agent(name, script={"go": [{"command": "touch short"}, {"command": LONG_COMMAND}]})
    short = agent.ask("go").dialog
    assert (short.truncated, short.text.count("touch short")) == (False, 1)
    long = agent.approve().dialog
    assert long.truncated
    assert LONG_COMMAND in long.text
    assert LONG_COMMAND in long.tool["input"].values()


def test_a_shell_escape_compaction_and_an_overloaded_service(tui, name):
    agent = tui.launch_agent(name, script={"hello": "Hi", "busy": {"status": 429}})
    assert agent.ask("!echo '<out>'").reply == "<out>"
    assert agent.ask("hello").reply == "Hi"
    assert "TUIHARNESS" not in agent.ask("/compact").reply
    assert [len(agent.events(event, count=1)) for event in ["PreCompact", "PostCompact"]] == [1, 1]
    assert not {"MessageDisplay", "PreModelRequest"} & {event["hook_event_name"] for event in agent.events()}
    with pytest.raises(AgentError) as failure:
        agent.ask("busy")
    assert (failure.value.retryable, failure.value.context["status"]) == (True, 429)


def test_codex_is_ready_for_a_change_of_mode(tui):
    codex = tui.launch_agent("codex", script={"design": [{"plan": "Do it."}, "Building it."]})
    assert " | " in codex.screen().title  # The thread's id follows.
    codex.ask("/plan")
    turn = codex.ask("design")
    assert (turn.status, turn.reply, turn.dialog.truncated) == ("needs_approval", "Do it.", False)
    assert codex.deny().status == "denied"
    assert codex.ask("design").dialog.text == "Implement this plan?"
    assert codex.approve().reply == "Building it."


def test_slow_hooks_of_claudes_are_waited_for(tui):
    allow = {"hookSpecificOutput": {"hookEventName": "PermissionRequest", "decision": {"behavior": "allow"}}}
    files = hook_files(
        PermissionRequest=f"sleep 1; grep -q safe || exit 0; echo '{json.dumps(allow)}'",
        SessionEnd="sleep 1.2; touch ended",
    )
    script = {"go": [{"command": "touch safe"}, {"command": "touch other"}]}
    claude = tui.launch_agent("claude", files=files, script=script)
    assert "touch other" in claude.ask("go").dialog.text
    assert (claude.workspace / "safe").exists()
    claude.close()
    assert (claude.workspace / "ended").exists()


def test_codex_runs_its_last_hook_after_an_exit(tui):
    hook = {"type": "command", "command": "sleep 1.2; touch ended", "timeout": 3}
    files = {".codex/hooks.json": {"hooks": {"SessionEnd": [{"hooks": [hook]}]}}}
    codex = tui.launch_agent("codex", files=files, script={"hello": "Hi"})
    codex.ask("hello")
    codex.submit("/exit")
    codex.wait_for_exit(timeout=60)
    assert len(codex.events("SessionEnd")) == 1
    assert (codex.workspace / "ended").exists()


def test_a_reply_streams_and_an_agent_that_has_ended_is_resumed(tui, name):
    script = {"hello": "Hi", "story": {"text": "Once\nupon\n", "hold": True}}
    agent = tui.launch_agent(name, script=script, args=["hello"])
    agent.wait_for_idle()
    agent.ask("a story", wait=False)
    update = tuiharness.call("thread_state", {"session": agent.session})
    while "upon" not in json.dumps(update["state"]["messages"]):
        update = tuiharness.call("thread_state", {"session": agent.session, "after": update["revision"]})
    [part] = list(update["state"]["messages"].values())[-1]["parts"]
    assert (part["state"], part["text"].strip()) == ("streaming", "Once\nupon")

    with pytest.raises(tuiharness.InputError, match="still running"):
        agent.resume()
    agent.interrupt()
    os.kill(agent.pid, signal.SIGKILL)
    with pytest.raises(tuiharness.SessionError):
        agent.events("SessionEnd", count=1)
    with pytest.raises(tuiharness.LaunchError):
        agent.resume(args=["--no-such-flag"])
    agent.resume()
    assert agent.ask("hello again").reply == "Hi"
    [request] = agent.requests()
    assert "a story" in str(request.body)
    assert len(agent.state()["messages"]) == 6


@pytest.fixture
def cli(tmp_path):
    env = os.environ | {"TUIHARNESS_STATE_DIR": str(tmp_path / "state")}

    def run(*args, code=0):
        command = [HERE.parents[1] / "build/tuiharness", *args]
        done = subprocess.run(command, env=env, cwd=HERE, capture_output=True, text=True)
        assert done.returncode == code, done.stdout + done.stderr
        return done.stdout + done.stderr

    yield run
    run("daemon", "stop")


def test_a_thread_outlives_its_daemon(cli, name, tmp_path):
    script = tmp_path / "script.json"
    rules = {"hello": "Hi", "long": {"command": LONG_COMMAND}, "busy": {"status": 529}}
    script.write_text(json.dumps([{"prompt": prompt, "replies": [reply]} for prompt, reply in rules.items()]))
    launched = cli("agent", "launch", name, "--name=work", f"--script={script}", "--env=KEY=not-stored")
    workspace = Path(json.loads(launched)["workspace"])
    assert LONG_COMMAND in cli("agent", "ask", "--exit-code", "long", code=10)
    cli("agent", "deny", "--exit-code", code=12)
    cli("agent", "ask", "--exit-code", "busy", code=16)
    cli("agent", "ask", "hello")
    before = cli("thread", "show", "work")

    cli("daemon", "stop")
    assert cli("thread", "show", "work").startswith(before)
    assert "not-stored" not in (tmp_path / "state/thread-1.json").read_text()
    assert "thread resume" in cli("thread", "send", "work", "hello", code=4)
    assert "KEY" in cli("thread", "resume", "work", code=2)
    cli("thread", "resume", "work", "--env=KEY=again")
    assert cli("thread", "send", "work", "hello again") == "Hi\n"
    assert cli("thread", "show", "work") == before + "> hello again\nHi\n"
    [request] = cli("agent", "requests").splitlines()
    assert "rm -rf precious" in request

    cli("agent", "ask", "--exit-code", "long", code=10)
    cli("daemon", "stop")
    cli("thread", "resume", "work", "--env=KEY=again")
    assert cli("thread", "send", "work", "hello after a turn that was cut short") == "Hi\n"
    cli("close")
    assert not workspace.exists()
