"""A question or a message over the builder, answered by one key."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import NamedTuple

from rich.text import Text

from deckcheck.tui.keys import key_help
from deckcheck.tui.panels import lines


class DialogChoice(NamedTuple):
    label: str
    action: Callable[[], object]


class Dialog(NamedTuple):
    """A message and its choices. It is no screen of its own, since keys typed ahead would arrive before that was up."""

    message: Text
    choices: Mapping[str, DialogChoice]

    @property
    def content(self) -> Text:
        labels = {key: choice.label for key, choice in self.choices.items() if choice.label}
        return lines([self.message, Text(), key_help({**labels, "Esc": "back"})])
