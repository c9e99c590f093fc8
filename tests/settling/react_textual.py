"""A search field that shows "done N." as many seconds after its Nth change as the argument says."""

import sys

from textual.app import App, ComposeResult
from textual.widgets import Input, Label

DELAY = float(sys.argv[1])


class Search(App[None]):
    def compose(self) -> ComposeResult:
        yield Input()
        yield Label("ready")

    def on_input_changed(self, change: Input.Changed) -> None:
        def show() -> None:
            self.query_one(Label).update(f"ready, done {len(change.value)}.")

        if DELAY:
            self.set_timer(DELAY, show)
        else:
            show()


Search().run()
