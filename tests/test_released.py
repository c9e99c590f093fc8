"""What was released keeps working. Nothing in released/ is changed or removed, only added."""

import json
import shutil
import subprocess

import pytest
import surface
from support import ROOT

import tuiharness
from tuiharness import expect

SAMPLES = surface.RECORD.parent
DRAWING = r"printf '\033[1;31mred\033[m 日本 \033[7m12:34\033[m\nsecond'"


@pytest.mark.skipif(
    not (ROOT / "build/libtuiharness.so").exists(), reason="exports are read from an ELF library"
)
def test_no_public_name_is_removed_and_each_new_one_is_recorded():
    now, recorded = surface.surface(), surface.recorded()
    assert sorted(recorded - now) == [], "released programs may use these"
    assert sorted(now - recorded) == [], "run make generate"


def test_a_snapshot_of_format_1_matches(spawn):
    term = spawn(["sh", "-c", DRAWING], cols=20, rows=3)
    tuiharness.call(
        "snapshot",
        {
            "session": term.session,
            "path": SAMPLES / "snapshot-1.txt",
            "styles": True,
            "mask": [r"\d+:\d+"],
            "update": "none",
        },
    )
    expect(term).to_have_exit_code(0)


def test_a_recording_replays():
    early, last = (tuiharness.replay(SAMPLES / "recording-2.cast", **at) for at in ({"marker": "typed"}, {}))
    assert (early.screen.text, early.screen.cols) == ("red 日本 12:34\nsecond!", 20)
    assert (last.screen.cols, last.cut_short) == (30, False)


def test_a_daemons_state_of_format_1_is_restored(tmp_path, monkeypatch):
    monkeypatch.setenv("TUIHARNESS_STATE_DIR", str(shutil.copytree(SAMPLES / "state-1", tmp_path / "state")))

    def cli(*args):
        return json.loads(subprocess.check_output([ROOT / "build/tuiharness", "--json", *args]))

    try:
        [session] = cli("list")["sessions"]
        assert (session["id"], session["name"], session["exit"]["code"]) == ("00000001", "kept", 3)
        assert cli("show")["lines"] == ["red 日本 12:34", "second", ""]
        assert cli("create", "true")["id"] == "00000003"
    finally:
        cli("daemon", "stop")


def test_an_e2e_toml_is_read(tui):
    shell = tui.launch_agent(config_file=SAMPLES / "e2e.toml")
    assert shell.ask('echo "$WORD $1"; cat "$MY_HOME/settings.json"').reply.split("\n")[:3] == [
        "hello one",
        "{",
        '  "theme": "dark"',
    ]
