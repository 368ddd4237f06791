"""The builder's keys, the help on them, and the dialogs that one key answers."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import NamedTuple

from rich.text import Text

from deckcheck.tui.text import key_help, key_list, lines

# The key as Textual names it, and the builder's action.
_EVERYWHERE = {
    "enter": "add",
    "ctrl+f": "add(True)",
    "ctrl+r": "remove",
    "ctrl+x": "swap",
    "ctrl+d": "aside",
    "ctrl+l": "lead",
    "ctrl+z": "undo",
    "ctrl+y": "redo",
    "ctrl+n": "sort",
    "ctrl+g": "show_all",
    "ctrl+o": "go('odds')",
    "ctrl+p": "read_on",
    "ctrl+k": "best_swap",
    "ctrl+t": "hand",
    "ctrl+s": "save",
    "ctrl+q": "quit",
    "ctrl+c": "quit",
    "f1": "help",
    "escape": "cancel",
    "tab": "next_pane(1)",
    "shift+tab": "next_pane(-1)",
    "up": "move(-1)",
    "down": "move(1)",
    "pageup": "page(-1)",
    "pagedown": "page(1)",
}
_IN_THE_DECK = {
    "plus": "add",
    "minus": "remove",
    "delete": "remove",
    "backspace": "remove",
    "home": "move(-10000)",
    "end": "move(10000)",
}
_BY_PANE = {"deck": _IN_THE_DECK, "odds": {"enter": "cancel"}}
_FOOTER = (
    {"Enter": "add", "^R": "remove", "^X": "swap", "^D": "aside", "^L": "leader", "^Z": "undo", "Tab": "deck, charts"},
    {"^N": "sort", "^G": "all", "^O": "odds", "^K": "tune", "^T": "hand", "^S": "save", "^Q": "quit", "F1": "more"},
)
_HELP = {
    "Enter ^R": "add a copy, remove a copy; in the deck also + and -",
    "^F": "add or swap although that breaks a maximum",
    "^X": "swap this card; then choose its partner and press Enter",
    "^D": "set a copy aside, or bring it back",
    "^L": "make it the leader",
    "^Z ^Y": "undo, redo",
    "^N ^G": "sort the results; show the cards outside the format too",
    "^K": "the best swap for the deck's goals, or else for the pinned question",
    "Tab Esc ^O": "go to the next pane, the search box, the odds question",
    "↔": "the deck is full, and a swap with any card lets this one in",
    "~": "only a swap with certain cards lets it in",
    "x": "the format does not let it in",
}


def footer(height: int) -> Text:
    return Text("  " if height == 1 else "\n").join(map(key_help, _FOOTER))


def full_help() -> Text:
    return key_list(_HELP)


def action_for(key: str, pane: str) -> str | None:
    """The builder's action for the key in this pane, if it has one."""
    return _BY_PANE.get(pane, {}).get(key) or _EVERYWHERE.get(key)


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
