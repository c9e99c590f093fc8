"""The hand-written methods of generated classes."""

from __future__ import annotations


class ScreenText:
    """Lets a screen be used as its text, as in `"Saved" in screen`."""

    lines: list[str]
    cols: int
    rows: int

    @property
    def text(self) -> str:
        """The lines joined, without the blank ones at the bottom."""
        return "\n".join(self.lines).rstrip("\n")

    def __contains__(self, text: str) -> bool:
        return text in self.text

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"<Screen {self.cols}x{self.rows} {self.text!r}>"


class OutputText:
    """Lets new output be used as its text, as in `"ready" in term.read_new()`."""

    text: str

    def __contains__(self, text: str) -> bool:
        return text in self.text

    def __bool__(self) -> bool:
        return bool(self.text)

    def __str__(self) -> str:
        return self.text


class TrueIfLoggedIn:
    logged_in: bool

    def __bool__(self) -> bool:
        return self.logged_in
