"""What a supervisor of the real agents is told, and what is left of an agent after its host."""

LONG_COMMAND = "rm -rf precious\n" + "\n".join(f"echo {number}" for number in range(40))


def test_a_dialog_has_the_whole_call(tui, name):
    agent = tui.launch_agent(name, script={"go": [{"command": "touch short"}, {"command": LONG_COMMAND}]})
    short = agent.ask("go").dialog
    assert (short.truncated, short.text.count("touch short")) == (False, 1)
    long = agent.approve().dialog
    assert long.truncated
    assert LONG_COMMAND in long.text
    assert LONG_COMMAND in long.tool["input"].values()
