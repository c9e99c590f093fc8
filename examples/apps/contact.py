"""A Textual form whose labels stand beside its controls. Its last line says what the controls hold."""

from textual.app import App, ComposeResult
from textual.containers import Horizontal
from textual.widgets import Button, Checkbox, Input, Label, Select, Switch


class Contact(App[None]):
    CSS = """
    Horizontal { height: auto; }
    Horizontal Label { width: 14; padding-top: 1; }
    Input, Select { width: 40; }
    """

    def compose(self) -> ComposeResult:
        yield Horizontal(Label("Name"), Input())
        yield Horizontal(Label("Group"), Select.from_values(["Family", "Work"]))
        yield Checkbox("Favourite", id="favourite")
        yield Button("Save", variant="primary")
        yield Horizontal(Label("Auto sync"), Switch(id="sync"))
        yield Horizontal(Switch(True, id="mail"), Label("Mail"), Switch(id="calls"), Label("Calls"))
        yield Label(id="answers")

    def on_button_pressed(self) -> None:
        boxes = [*self.query(Checkbox), *self.query(Switch)]
        checked = " ".join(str(box.id) for box in boxes if box.value)
        name, group = self.query_one(Input).value, self.query_one(Select).selection
        self.query_one("#answers", Label).update(f"answers: {name}, {group}, {checked}.")


if __name__ == "__main__":
    Contact().run()
