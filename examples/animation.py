"""Drives apps/todo.py, and draws its recording to the file that is named. The README shows the result."""

import sys
import tempfile
from pathlib import Path

import tuiharness

TODO = Path(__file__).parent / "apps" / "todo.py"

with tempfile.TemporaryDirectory() as scratch:
    recording = Path(scratch, "todo.cast")
    with tuiharness.spawn([sys.executable, TODO], cols=72, rows=11, record=recording) as term:
        term.wait_for("0 left")
        for task in ["Write a test", "Delete the sleeps", "Ship it 🚀"]:
            term.type(task, delay=0.02)
            term.press("Enter")
        term.get_by_text("Write a test").click()
        term.get_by_text("Delete the sleeps").click()
        term.wait_for("1 left")
        term.stop_recording()
    print(tuiharness.animate(recording, sys.argv[1], speed=0.4))
