"""A Textual form for the tests. It prints its values when it is saved."""

from textual.app import App, ComposeResult
from textual.containers import Horizontal
from textual.widgets import Button, Checkbox, Input, Label, RadioButton, RadioSet


class Settings(App[str]):
    CSS = "Horizontal { height: auto; }"

    def compose(self) -> ComposeResult:
        yield Label("Host")
        yield Input("localhost", max_length=16, id="host")
        yield Input(placeholder="User name", id="user")
        yield Label("Password")
        yield Input(password=True, id="password")
        with Horizontal():
            yield Checkbox("Compress", id="compress")
            yield Checkbox("Verify", value=True, id="verify")
        yield RadioSet(RadioButton("Fast", value=True), RadioButton("Safe"))
        with Horizontal():
            yield Button("Don't save")
            yield Button("Save", variant="primary")

    def on_button_pressed(self, event: Button.Pressed) -> None:
        texts = [field.value for field in self.query(Input)]
        boxes = [str(box.label) for box in self.query(Checkbox) if box.value]
        mode = [str(radio.label) for radio in self.query(RadioButton) if radio.value]
        self.exit(" ".join([str(event.button.label), *texts, *boxes, *mode]))


if __name__ == "__main__":
    print("answers:", Settings().run())
