"""Prints how long after the model's last byte the end of each turn of a real agent is noticed.

Its arguments are the agent, and the one source from which its state is read.
"""

import json
import os
import sys
import time
from pathlib import Path

import tuiharness
from tuiharness.agent_options import Script

EXAMPLES = Path(__file__).parents[1] / "examples/agents"
TURNS = 100
REPLY = "One\nTwo\nThree"
SCRIPT: Script = {"Question": {"text": REPLY, "delay": 0.03}}


def main() -> None:
    if "TUIHARNESS_OFFLINE" not in os.environ:
        sys.exit("run this through examples/agents/offline")
    name, source = sys.argv[1:]

    # The scripted model notes its times by the wall clock, so these are too.
    started = time.time()
    with tuiharness.launch_agent(
        name, script=SCRIPT, search_from=EXAMPLES, profile={"sources": [source]}
    ) as agent:
        launch_ms = (time.time() - started) * 1000
        turn_ends = []
        for number in range(TURNS):
            turn = agent.ask(f"Question {number}")
            if turn.reply != REPLY:
                sys.exit(f"turn {number} ended early")
            turn_ends.append(time.time())
        requests = agent.requests()
    lags_ms = [(end - request.answered_at) * 1000 for end, request in zip(turn_ends, requests, strict=True)]
    print(json.dumps({"launch": launch_ms, "lags": lags_ms}))


if __name__ == "__main__":
    main()
