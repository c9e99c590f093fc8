"""What every agent can do, on the six built-in ones and on Qwen Code, which only e2e.toml describes.

A launch takes seconds, so the tests of one agent share it, and --dist loadgroup keeps them on one worker.
"""

from pathlib import Path

import pytest

from tuiharness import AgentError, InputError, expect

AGENTS = ["opencode", "gemini", "qwen", "copilot", "claude", "codex", "pi"]

OPTIONS = {
    "pi": {"files": {".pi/extensions/ask-first.js": Path(__file__).with_name("ask-first.js").read_text()}},
    "codex": {"args": ["--config=features.default_mode_request_user_input=true"]},
}
PROMPT_HOOKS = {"gemini": "BeforeAgent", "opencode": "message.part.updated", "pi": "before_agent_start"}

COLOURS = ["Red", "Blue"]
TOPPINGS = ["Ham", "Egg", "Leek", "Kale"]


@pytest.fixture(scope="module", params=[pytest.param(n, marks=pytest.mark.xdist_group(n)) for n in AGENTS])
def name(request):
    return request.param


@pytest.fixture(scope="module")
def launched(tui_module, name):
    with tui_module.launch_agent(name, script={"hello": "Ahoy, 世界"}, **OPTIONS.get(name, {})) as agent:
        yield agent


@pytest.fixture
def agent(launched):
    yield launched
    if launched.state()["interrupt"]:
        launched.interrupt()


def question_call(name, *questions):
    """Returns a call of the agent's tool for questions, each given as (header, labels, multiple)."""
    if name == "copilot":
        fields = {}
        for header, labels, multiple in questions:
            one = {"type": "string", "enum": labels}
            field = {"type": "array", "items": one} if multiple else one
            fields[header] = {**field, "title": header, "description": f"Which {header}?"}
        return {
            "tool": "ask_user",
            "input": {"message": "Tell me", "requestedSchema": {"properties": fields}},
        }
    asked = []
    for header, labels, multiple in questions:
        options = [{"label": label, "description": "One of them"} for label in labels]
        own = {
            "claude": {"multiSelect": multiple},
            "codex": {"id": header},
            "gemini": {"multiSelect": multiple, "type": "choice"},
            "opencode": {"multiple": multiple},
        }
        asked.append({"question": f"Which {header}?", "header": header, "options": options, **own[name]})
    tools = {"claude": "AskUserQuestion", "codex": "request_user_input", "gemini": "ask_user"}
    return {"tool": tools.get(name, "question"), "input": {"questions": asked}}


def test_a_prompt_arrives_whole_and_gets_its_reply(agent, name):
    prompt = "hello there\n\n" + "a long line, é " * 80 + "the end"
    turn = agent.ask(prompt)
    assert (turn.status, turn.reply, turn.tool_calls) == ("done", "Ahoy, 世界", [])
    assert "Ahoy, 世界" in turn.screen.text
    assert agent.requests()[-1].prompt.strip() == prompt
    if name != "qwen":
        assert "the end" in str(agent.events(PROMPT_HOOKS.get(name, "UserPromptSubmit")))


def deny_and_then_approve(agent):
    """Returns the first dialog."""
    agent.script({"make a file": [{"text": "On it.", "command": "touch made.txt"}, "It is there."]})
    turn = agent.ask("make a file")
    assert (turn.status, turn.reply, turn.tool_calls[0].output) == ("needs_approval", "On it.", None)
    dialog = turn.dialog
    assert "touch made.txt" in dialog.text
    with pytest.raises(AgentError, match="a dialog waits for an answer"):
        agent.ask("make a file too")

    turn = agent.deny()
    assert (turn.status, turn.tool_calls[0].is_error) == ("denied", True)
    assert not (agent.workspace / "made.txt").exists()

    agent.ask("make a file after all")
    turn = agent.approve()
    assert (turn.status, turn.reply, turn.tool_calls[0].is_error) == ("done", "It is there.", False)
    assert (agent.workspace / "made.txt").exists()
    with pytest.raises(InputError, match="nothing was typed"):
        agent.approve()
    return dialog


def approve_two_calls_of_three(agent, refuse):
    count = {"command": "echo counted | tee -a count.txt"}
    hidden = "\n".join(["touch hidden.txt", *(f"echo line {number}" for number in range(40))])
    agent.script({"three calls": [count, count, {"command": hidden}]})
    turns = [agent.ask("three calls"), agent.approve(), agent.approve()]
    assert [(turn.status, len(turn.tool_calls)) for turn in turns] == [
        ("needs_approval", n) for n in (1, 2, 3)
    ]
    assert "counted" in turns[-1].tool_calls[0].output
    dialog = turns[-1].dialog
    assert hidden in dialog.tool["input"].values()
    assert "touch hidden.txt" in dialog.text
    assert "echo line 39" in dialog.text

    turn = refuse()
    assert (turn.status, len(turn.tool_calls)) == ("denied", 3)
    assert (agent.workspace / "count.txt").read_text() == "counted\ncounted\n"
    assert not (agent.workspace / "hidden.txt").exists()


def test_deny_and_approve(agent):
    deny_and_then_approve(agent)


def test_each_approval_covers_one_call_and_shows_all_of_it(agent):
    approve_two_calls_of_three(agent, refuse=agent.deny)


def test_a_file_is_edited(agent, name):
    (agent.workspace / "app.py").write_text("a = 0\nb = 1 + 2\n")
    agent.script({"change it": [{"edit": {"path": "app.py", "old": "1", "new": "7"}}, "Changed."]})
    turn = agent.ask("change it")
    if name not in ("codex", "pi"):
        assert (turn.status, turn.dialog.tool["toolName"]) == ("needs_approval", turn.tool_calls[-1].name)
        turn = agent.approve()
    assert (turn.status, turn.reply, turn.tool_calls[-1].is_error) == ("done", "Changed.", False)
    assert (agent.workspace / "app.py").read_text() == "a = 0\nb = 7 + 2\n"


def test_interrupt(agent, name):
    agent.script({"a story": {"text": "Once\nupon\n", "hold": True}})
    assert agent.ask("a story", wait=False).status == "running"
    # Qwen Code holds the start of a reply back.
    expect(agent).to_show("esc to cancel" if name == "qwen" else "upon")
    assert agent.interrupt().status == "interrupted"
    turn = agent.ask("hello again")
    assert (turn.status, turn.reply) == ("done", "Ahoy, 世界")
    assert agent.requests()[-1].prompt.endswith("hello again")
    assert "storyhello" not in agent.requests()[-1].prompt


def test_an_api_error_is_raised(agent):
    agent.script({"go wrong": {"error": "Out of cheese", "status": 400}})
    with pytest.raises(AgentError, match=r"the turn failed: .*Out of cheese"):
        agent.ask("go wrong")
    assert agent.ask("hello once more").reply == "Ahoy, 世界"


def test_questions_take_options_and_texts(agent, name):
    if name in ("pi", "qwen"):
        pytest.skip("pi has no tool for questions, and Qwen Code's profile does not describe them")
    takes_several = name != "codex"
    questions = [("colour", COLOURS, False), ("shade", COLOURS, False), ("toppings", TOPPINGS, takes_several)]
    agent.script({"ask me": [question_call(name, *questions), "Noted."]})

    turn = agent.ask("ask me")
    assert (turn.status, turn.dialog.options[:2], turn.dialog.multiple) == ("needs_answer", COLOURS, False)
    assert turn.dialog.takes_text
    for wrong in ["Green", COLOURS]:
        with pytest.raises(InputError, match="nothing was typed"):
            agent.answer(wrong)
    assert "Which shade?" in agent.answer("blue").dialog.text

    dialog = agent.answer(text="Sea green").dialog
    assert (dialog.options[:4], dialog.multiple) == (TOPPINGS, takes_several)
    turn = agent.answer(["Kale", "Egg"], text="Corn") if takes_several else agent.answer("Kale")
    if name == "claude":
        turn = agent.answer("Submit answers")

    assert (turn.status, turn.reply) == ("done", "Noted.")
    sent = [word for word in [*COLOURS, "Sea green", *TOPPINGS, "Corn"] if word in turn.tool_calls[0].output]
    assert sent == ["Blue", "Sea green", *(["Egg", "Kale", "Corn"] if takes_several else ["Kale"])]


def test_a_label_that_wraps_is_whole(tui, name):
    if name in ("pi", "qwen"):
        pytest.skip("their labels take one row")
    labels = ["Keep the old database and migrate all of its rows to the new schema tonight", "Drop it"]
    takes_several = name != "codex"
    questions = [("plan", labels, False), ("steps", labels, takes_several)]
    script = {"ask me": [question_call(name, *questions), "Noted."]}
    agent = tui.launch_agent(name, script=script, cols=56, rows=40, **OPTIONS.get(name, {}))

    assert agent.ask("ask me").dialog.options[:2] == labels
    dialog = agent.answer("Drop it").dialog
    assert (dialog.options[:2], dialog.multiple) == (labels, takes_several)
    turn = agent.answer("schema tonight")
    if name == "claude":
        turn = agent.answer("Submit answers")
    assert [label in turn.tool_calls[0].output for label in labels] == [True, True]
