"""The scripted model by itself. tests/test_model_sdks.py has its wire formats."""

import asyncio
import json
import urllib.request

import pytest
from support import ROOT

import tuiharness

TRANSCRIPTS = ROOT / "core/agent/model/transcript/testdata"


def ask(model, prompt):
    body = json.dumps({"messages": [{"role": "user", "content": prompt}]}).encode()
    with urllib.request.urlopen(f"{model.url}/v1/messages", body) as response:
        return json.load(response)["content"][0]["text"]


def test_a_script_may_be_a_file_or_a_list_of_rules(tui):
    rules = tuiharness.script_from_transcript(TRANSCRIPTS / "copilot.jsonl")
    for script in [rules, TRANSCRIPTS / "copilot.script.json"]:
        assert ask(tui.start_model(script), "Look") == "Seen"
    with pytest.raises(tuiharness.FileError, match="read the script"):
        tui.start_model("none such.json")


def test_the_asyncio_model_ends_with_its_block():
    async def run():
        async with await tuiharness.aio.start_model({"hello": "Hi"}) as model:
            assert ask(model, "hello") == "Hi"
            with pytest.raises(OSError, match="400"):
                ask(model, "goodbye")
            answered, refused = await model.requests()
            assert not answered.unscripted
            assert 'no reply to the prompt "goodbye"' in refused.unscripted
        return model

    model = asyncio.run(run())
    with pytest.raises(OSError, match="refused"):
        ask(model, "hello")
