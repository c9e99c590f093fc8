"""Prints, for each real agent, how long after the model's last byte a turn's end is noticed."""

import json
import os
import sys
import time
from pathlib import Path

import tuiharness
from tuiharness.agent_options import Script

EXAMPLES = Path(__file__).parents[1] / "examples/agents"
TURNS = 100

if "TUIHARNESS_OFFLINE" not in os.environ:
    sys.exit("run this through examples/agents/offline")

started = time.time()
script: Script = {"Question": {"text": "One\nTwo\nThree", "delay": 0.03}}
with tuiharness.launch_agent(
    sys.argv[1], script=script, search_from=EXAMPLES, profile={"sources": [sys.argv[2]]}
) as agent:
    launch = time.time() - started
    noticed = []
    for number in range(TURNS):
        if agent.ask(f"Question {number}").reply != "One\nTwo\nThree":
            sys.exit(f"turn {number} ended early")
        noticed.append(time.time())
    lags = [1000 * (at - request.answered_at) for at, request in zip(noticed, agent.requests(), strict=True)]
print(json.dumps({"launch": launch * 1000, "lags": lags}))
