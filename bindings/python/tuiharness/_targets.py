"""What the blocking and the asyncio classes share: all that makes no call."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from ._calls import text_or_regex
from .options import Filter, Text
from .values import Exit

if TYPE_CHECKING:
    from typing_extensions import Self, Unpack


class Target:
    """Something that calls are made on. `_params` goes into each."""

    def __init__(self, params: dict[str, Any]) -> None:
        self._params = params


class BaseLocator(Target):
    def filter(self, **where: Unpack[Filter]) -> Self:
        """Returns a locator that is narrowed by a style or a region."""
        return self._with(dict(where))

    def nth(self, index: int) -> Self:
        """Returns a locator for one match, counted from 0, or back from -1."""
        return self._with({"nth": index})

    @property
    def first(self) -> Self:
        return self.nth(0)

    @property
    def last(self) -> Self:
        return self.nth(-1)

    def _with(self, fields: dict[str, Any]) -> Self:
        return type(self)(self._params | {"locator": {"of": self._params["locator"], **fields}})

    def __repr__(self) -> str:
        return f"<Locator {self._params['locator']}>"


def keeps_workspace(error: object, workspace: Path) -> bool:
    """Whether a block has failed, and was not interrupted or skipped. Its error then names the path."""
    if isinstance(error, Exception) and sys.version_info >= (3, 11):
        error.add_note(f"The agent's workspace is kept: {workspace}")
    return isinstance(error, Exception)


L = TypeVar("L", bound=BaseLocator)


class BaseTerminal(Target, Generic[L]):
    _locator_class: type[L]

    def __init__(self, spawned: dict[str, Any]) -> None:
        super().__init__({"session": spawned["session"]})
        self.session: int = spawned["session"]
        self.pid: int = spawned["pid"]
        self._exit: Exit | None = None

    def get_by_text(self, text: Text, **where: Unpack[Filter]) -> L:
        """Returns a locator for a text or a compiled pattern. Nothing is looked up until it is used."""
        return self._locator_class(
            self._params | {"locator": {**text_or_regex(text, "text", "regex"), **where}}
        )

    def get_by_style(self, **where: Unpack[Filter]) -> L:
        """Returns a locator for each stretch of a row that has a style, such as a menu's selection."""
        return self._locator_class(self._params | {"locator": dict(where)})

    def get_by_role(
        self,
        role: str,
        label: Text | None = None,
        *,
        focused: bool | None = None,
        checked: bool | None = None,
    ) -> L:
        """Returns a locator for detected elements whose label contains a text or a compiled pattern."""
        element = {
            "role": role,
            "focused": focused,
            "checked": checked,
            **text_or_regex(label, "label", "label_regex"),
        }
        return self._locator_class(self._params | {"locator": {"element": element}})

    def __repr__(self) -> str:
        return f"<Terminal session={self.session} pid={self.pid}>"
