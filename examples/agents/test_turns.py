"""Turns on the real agents."""

import json
import os
import re
import signal

import pytest
from test_every_agent import approve_two_calls_of_three, deny_and_then_approve
from test_hook import GUARD, HOOKS

import tuiharness
from tuiharness import AgentError, Todo, expect

TOUCH = {"make a file": [{"text": "On it.", "command": "touch made.txt"}, "It is there."]}
STORY = {"story": {"text": "Once\nupon\n", "hold": True}, "hello": "Hi"}
PROJECT_HOOKS = {"claude": ".claude/settings.json", "codex": ".codex/hooks.json"}

each_source = pytest.mark.parametrize("source", ["status", "hooks", "screen"])


def hook(event, command):
    return {"hooks": {event: [{"hooks": [{"type": "command", "command": command}]}]}}


def test_launch_idle_close(name, request):
    with tuiharness.launch_agent(name, script={}, search_from=request.path.parent) as agent:
        assert agent.wait_for_idle().status == "done"
        assert (agent.workspace / ".git").is_dir()
        assert agent.requests() == []
    assert not agent.workspace.parent.exists()


def test_a_reply_and_what_was_sent(tui, name):
    notes = dict.fromkeys(["CLAUDE.md", "AGENTS.md"], "Answer like a pirate.")
    agent = tui.launch_agent(name, files=notes, script={"hello": "Ahoy, 世界"})
    turn = agent.ask("hello there")
    assert (turn.status, turn.reply, turn.tool_calls) == ("done", "Ahoy, 世界", [])
    assert "Ahoy, 世界" in turn.screen.text
    [request] = agent.requests()
    assert request.prompt == "hello there"
    assert "Answer like a pirate." in str(request.body)
    assert [event["prompt"] for event in agent.events("UserPromptSubmit")] == ["hello there"]
    assert agent.events("Stop", count=1)[0]["last_assistant_message"] == "Ahoy, 世界"


def test_long_and_awkward_prompts_arrive_whole(tui, name):
    agent = tui.launch_agent(name, script={"start": "Got it"}, files={"notes.txt": "x"})
    lines = "\n".join(f"line {number} of a long prompt, é" for number in range(1700))
    for prompt in [
        "start\n" + lines,
        "start " + "x" * 5000,
        "start\n\nend",
        "start C:\\",
        "start @notes",
        "start :smile",
    ]:
        assert agent.ask(prompt).reply == "Got it"
        assert agent.requests()[-1].prompt.strip() == prompt
    assert len(agent.requests()) == 6


@each_source
def test_approvals_with_one_source(tui, name, source):
    agent = tui.launch_agent(name, script={}, profile={"sources": [source]})
    assert deny_and_then_approve(agent).options[-1].startswith("No")
    approve_two_calls_of_three(agent, refuse=lambda: agent.answer("No"))


@each_source
def test_interrupt(tui, name, source):
    agent = tui.launch_agent(name, script=STORY, profile={"sources": [source]})
    assert agent.ask("a story", wait=False).status == "running"
    expect(agent).to_show("upon")
    assert agent.interrupt().status == "interrupted"
    turn = agent.ask("hello")
    assert (turn.status, turn.reply) == ("done", "Hi")


def test_an_interrupt_before_any_reply_leaves_no_draft(tui, name):
    agent = tui.launch_agent(name, script={"think": {"hold": True}, "hello": "Hi"})
    agent.ask("think\nabout\nit", wait=False)
    assert agent.interrupt().status == "interrupted"
    assert agent.ask("hello").reply == "Hi"
    assert agent.requests()[-1].prompt == "hello"


@each_source
def test_a_slow_reply_is_awaited_and_an_api_error_is_raised(tui, name, source):
    slow = {"text": "one\ntwo\nthree", "delay": 0.7}
    script = {"slowly": slow, "fail": {"error": "Out of cheese", "status": 400}, "hello": "Hi"}
    agent = tui.launch_agent(name, script=script, profile={"sources": [source]})
    assert agent.ask("slowly").reply == slow["text"]
    with pytest.raises(AgentError, match=r"the turn failed: .*Out of cheese") as failure:
        agent.ask("fail")
    assert "cheese" in failure.value.screen.text
    assert agent.ask("hello").reply == "Hi"


@pytest.mark.parametrize("status", [401, 429, 500])
def test_other_api_errors_do_not_hang(tui, name, status):
    agent = tui.launch_agent(name, script={"fail": {"status": status}, "hello": "Hi"})
    with pytest.raises(AgentError, match="the turn failed"):
        agent.ask("fail")
    assert agent.ask("hello").reply == "Hi"


def test_an_unscripted_prompt_is_a_clear_failure(tui, name):
    agent = tui.launch_agent(name, script={"hello": "Hi"})
    with pytest.raises(AgentError, match=r'(?s)no reply to the prompt "goodbye".*\["hello"\]'):
        agent.ask("goodbye")
    agent.script({re.compile("good(bye|night)"): "Bye"})
    assert agent.ask("goodbye").reply == "Bye"


def test_a_users_own_hook_blocks_a_command(tui, name):
    files = {"guard": GUARD, PROJECT_HOOKS[name]: {"hooks": HOOKS}, "src/app.py": ""}
    agent = tui.launch_agent(name, files=files, script={"Clean up": {"command": "rm -rf src"}})
    [call] = agent.ask("Clean up").tool_calls
    assert call.is_error
    assert "No recursive deletes" in agent.requests()[-1].tool_results[0]
    assert (agent.workspace / "src/app.py").exists()
    assert agent.events("PreToolUse")[0]["tool_input"]["command"] == "rm -rf src"


@pytest.mark.parametrize("source", ["status", "hooks"])
def test_hooks_that_refuse_a_prompt_or_a_stop(tui, name, source):
    refuse = hook("UserPromptSubmit", "grep -q secret && { echo 'Not that' >&2; exit 2; } || exit 0")
    go_on = hook("Stop", "[ -e again ] || { touch again; echo 'Run the tests' >&2; exit 2; }")
    agent = tui.launch_agent(
        name,
        files={PROJECT_HOOKS[name]: {"hooks": refuse["hooks"] | go_on["hooks"]}},
        script={"hello": "Hi", "Run the tests": "They pass"},
        profile={"sources": [source]},
    )
    refused = agent.ask("a secret")
    assert refused.status == "blocked"
    assert "Not that" in refused.screen.text
    assert agent.requests() == []
    assert agent.ask("hello").reply == "They pass"


def test_todos(tui, name):
    plan = [{"content": "Read", "status": "completed"}, "Write"]
    agent = tui.launch_agent(name, script={"plan": {"todos": plan}})
    assert agent.ask("plan").todos == [Todo("Read", "completed"), Todo("Write", "pending")]


def test_claudes_tasks_are_todos_too(tui):
    create = [{"tool": "TaskCreate", "input": {"subject": text, "description": text}} for text in "AB"]
    update = {"tool": "TaskUpdate", "input": {"taskId": "2", "status": "in_progress"}}
    claude = tui.launch_agent(
        "claude", script={"plan": [*create, update]}, env={"CLAUDE_CODE_ENABLE_TASKS": None}
    )
    assert claude.ask("plan").todos == [Todo("A", "pending"), Todo("B", "in_progress")]


def test_a_subagent_that_needs_approval(tui, name):
    agent = tui.launch_agent(name, script={"delegate": [{"subagent": "make a file"}, "It says so."]} | TOUCH)
    assert agent.ask("delegate").status == "needs_approval"
    turn = agent.approve()
    assert turn.reply == "It says so."
    child = turn.tool_calls[0].subagent
    assert (child.prompt, child.reply, len(child.tool_calls)) == ("make a file", "It is there.", 1)
    assert [request.subagent for request in agent.requests()].count(True) == 2


def test_claudes_background_subagent_is_part_of_the_turn(tui):
    script = {"delegate": {"subagent": "count"}, "count": {"text": "1\n2\n3", "delay": 0.3}}
    claude = tui.launch_agent("claude", script=script, env={"CLAUDE_CODE_DISABLE_BACKGROUND_TASKS": None})
    assert claude.ask("delegate").tool_calls[0].subagent.reply == "1\n2\n3"


def test_claude_asks_a_question_and_writes_a_file(tui):
    options = [{"label": colour, "description": "A colour"} for colour in ("Red", "Blue")]
    question = {"question": "Which?", "header": "Colour", "multiSelect": False, "options": options}
    write = {"tool": "Write", "input": {"file_path": "list.txt", "content": "1. a\n2. b\n"}}
    claude = tui.launch_agent(
        "claude", script={"go": [{"tool": "AskUserQuestion", "input": {"questions": [question]}}, write]}
    )
    turn = claude.ask("go")
    assert (turn.status, turn.dialog.options[:2]) == ("needs_answer", ["Red", "Blue"])
    with pytest.raises(tuiharness.InputError, match="nothing was typed"):
        claude.approve()
    turn = claude.answer("blue")
    assert '"Blue"' in turn.tool_calls[0].output
    assert (turn.status, claude.approve().status) == ("needs_approval", "done")
    assert claude.state()["files"]["list.txt"]["size"] == 10


def test_skipping_permissions(tui, name):
    options = {"permission_mode": "skip"}
    if name == "claude" and os.geteuid() == 0:
        with pytest.raises(tuiharness.ValidationError, match=r'(?s)as root.*allow = \["Bash"'):
            tui.launch_agent(name, script={}, **options)
        options = {"allow": ["Bash"]}
    agent = tui.launch_agent(name, script=TOUCH, **options)
    assert agent.ask("make a file").status == "done"
    assert (agent.workspace / "made.txt").exists()


def test_a_command_does_not_repeat_an_earlier_reply(tui):
    codex = tui.launch_agent("codex", script={"hello": "Hi"})
    assert [codex.ask(prompt).reply for prompt in ["hello", "/clear", "/compact"]] == ["Hi", "", ""]


def test_the_past_of_a_resumed_session_is_in_no_turn(tui, name, tmp_path):
    resume = {"claude": ["--continue"], "codex": ["resume", "--last"]}[name]
    fork = {"claude": ["--continue", "--fork-session"], "codex": ["fork", "--last"]}[name]
    (tmp_path / "work").mkdir()
    same = {"script": TOUCH | {"hello": "Hi"}, "cwd": tmp_path / "work", "config_dir": tmp_path / "config"}
    with tui.launch_agent(name, **same) as agent:
        agent.ask("make a file")
        assert len(agent.approve().tool_calls) == 1
    for args in [resume, fork, [*resume, "hello again"]]:
        with tui.launch_agent(name, args=args, **same) as agent:
            turn = agent.wait_for_idle() if "hello again" in args else agent.ask("hello")
            assert (turn.reply, turn.tool_calls) == ("Hi", [])
            assert "made.txt" in str(agent.requests()[-1].body)


def test_slash_commands(tui, name):
    agent = tui.launch_agent(name, script={"hello": "Hi"})
    for command in ["/compact", "/clear"]:
        assert agent.ask("hello").reply == "Hi"
        assert agent.ask(command).status == "done"
    assert agent.ask("hello again").reply == "Hi"
    with pytest.raises(AgentError, match="has no command /nosuch"):
        agent.ask("/nosuch")
    agent.ask("hello")
    assert agent.requests()[-1].prompt == "hello"
    agent.ask("/status")
    with pytest.raises(AgentError, match="shows a dialog"):
        agent.ask("hello")
    agent.interrupt()
    assert agent.ask("hello").reply == "Hi"


def test_an_exit_in_mid_turn_is_an_error_with_the_screen(tui, name):
    agent = tui.launch_agent(name, script=STORY)
    agent.ask("a story", wait=False)
    expect(agent).to_show("upon")
    os.kill(agent.pid, signal.SIGKILL)
    with pytest.raises(tuiharness.SessionError, match=r"(?s)ended by SIGKILL.*upon"):
        agent.wait_for_idle()


def test_a_dialog_at_launch_is_an_error_or_can_be_answered(tui, name):
    distrust = {".claude.json": {"projects": {"{workspace}": {"hasTrustDialogAccepted": False}}}}
    untrusted = {"config": distrust} if name == "claude" else {"base_args": []}
    with pytest.raises(AgentError, match="shows a dialog while starting") as failure:
        tui.launch_agent(name, script={}, profile=untrusted)
    assert "trust" in failure.value.screen.text.lower()
    agent = tui.launch_agent(name, script={"hello": "Hi"}, profile=untrusted, allow_dialog=True)
    assert agent.wait_for_idle().dialog.kind == "startup"
    agent.answer({"claude": "Yes", "codex": "Trust all"}[name])
    assert agent.ask("hello").reply == "Hi"


def test_a_persons_prompt_is_followed_too(tui, name):
    agent = tui.launch_agent(name, script=TOUCH)
    agent.submit("make a file")
    agent.events("PermissionRequest", count=1)
    assert agent.approve().reply == "It is there."


def test_a_plain_submit_arrives_whole(tui, name):
    agent = tui.launch_agent(name, script={"start": "Got it"})
    prompts = ["? start 👩‍💻", "start" + " word" * 100, "start " + "x" * 5000, ":start\n\tend"]
    for count, prompt in enumerate(prompts, start=1):
        agent.submit(prompt)
        agent.events("Stop", count=count)
        agent.wait_for_idle()
        assert agent.requests()[-1].prompt.split() == prompt.split()


def test_claude_without_hooks_still_has_a_transcript(tui):
    profile = {"config": {"settings.json": {"disableAllHooks": True}}}
    claude = tui.launch_agent("claude", script={"hello": "Hi"}, profile=profile)
    assert (claude.ask("hello").reply, claude.events()) == ("Hi", [])


def test_a_config_directory_is_reused_and_keeps_the_users_hooks(tui, name, tmp_path):
    settings = tmp_path / {"claude": "settings.json", "codex": "hooks.json"}[name]
    settings.write_text(json.dumps(hook("UserPromptSubmit", "touch mine")))
    for _ in range(2):
        agent = tui.launch_agent(name, script={"hello": "Hi"}, config_dir=tmp_path)
        assert agent.ask("hello").reply == "Hi"
        assert (agent.workspace / "mine").exists()
        assert len(agent.events("UserPromptSubmit")) == 1
        agent.close()


@pytest.mark.timeout(600)
def test_100_turns_lose_no_prompt_and_end_none_early(tui, name):
    prompts = [f"Question {number}." for number in range(100)]
    agent = tui.launch_agent(name, script={prompt: f"First line\nAnswer to {prompt}" for prompt in prompts})
    for prompt in prompts:
        turn = agent.ask(prompt)
        assert (turn.status, turn.reply) == ("done", f"First line\nAnswer to {prompt}")
        assert f"Answer to {prompt}" in turn.screen.text
    assert [request.prompt for request in agent.requests()] == prompts


def test_the_sample_in_the_docs(tui, request):
    page = (request.path.parents[2] / "docs/guides/agents.md").read_text()
    samples = {}
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], samples)
    samples["test_it_asks_first"](tui)


@pytest.mark.parametrize("source", ["status", "hooks"])
def test_a_prompt_among_the_arguments_is_the_first_turn(tui, name, source):
    script = {"quick": "Done.", **TOUCH}
    quick = tui.launch_agent(name, script=script, args=["quick"], profile={"sources": [source]})
    assert quick.wait_for_idle().reply == "Done."
    asking = tui.launch_agent(name, script=script, args=["make a file"], profile={"sources": [source]})
    assert asking.wait_for_idle().status == "needs_approval"
    assert asking.approve().reply == "It is there."
    assert [message["role"] for message in asking.state()["messages"].values()] == ["user", "assistant"]


@pytest.mark.parametrize(("name", "command"), [("claude", "/config"), ("codex", "/resume")])
def test_a_prompt_is_not_typed_into_a_panel(tui, name, command):
    agent = tui.launch_agent(name, script=STORY)
    agent.ask(command)
    with pytest.raises(AgentError, match="shows a dialog"):
        agent.ask("hello")
    agent.interrupt()
    assert agent.ask("hello").reply == "Hi"


def test_a_dialog_about_imports_at_the_start(tui):
    options = {"script": STORY, "files": {"CLAUDE.md": f"@{__file__}"}}
    with pytest.raises(AgentError, match="shows a dialog while starting"):
        tui.launch_agent("claude", **options)
    claude = tui.launch_agent("claude", allow_dialog=True, **options)
    claude.answer("No, disable")
    assert claude.ask("hello").reply == "Hi"


def test_a_prompt_that_is_too_long_for_codex_is_refused_at_once(tui):
    with pytest.raises(tuiharness.LimitError):
        tui.launch_agent("codex", script={}).ask("é" * 1_048_577)
