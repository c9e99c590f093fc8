"""A Textual form whose text area starts with the argument as its text. Ctrl+S prints its values."""

import json
import sys

from textual.app import App, ComposeResult
from textual.events import Key
from textual.suggester import SuggestFromList
from textual.widgets import Input, Label, TextArea


class Note(App[list[str]]):
    AUTO_FOCUS = "TextArea"
    CSS = "Input { width: 30; } TextArea { height: 8; }"

    def compose(self) -> ComposeResult:
        yield Label("Title")
        yield Input("Groceries", suggester=SuggestFromList(["Travel plans"]))
        yield Label("Body")
        yield TextArea(sys.argv[1])

    def on_key(self, event: Key) -> None:
        if event.key == "ctrl+s":
            self.exit([self.query_one(Input).value, self.query_one(TextArea).text])


if __name__ == "__main__":
    print("answers:", json.dumps(Note().run()))
