"""A question or a message over the builder, answered by one key."""

from __future__ import annotations

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.events import Key
from textual.screen import ModalScreen
from textual.widgets import Static


class Dialog(ModalScreen[str]):
    """Dismissed with the key that was pressed, or with nothing for Escape."""

    DEFAULT_CSS = """
    Dialog { align: center middle; }
    Dialog VerticalScroll { width: 72; max-width: 100%; height: auto; max-height: 90%; padding: 1 2; }
    Dialog VerticalScroll { border: round $accent; background: $surface; }
    Dialog #choices { margin-top: 1; }
    """

    def __init__(self, message: Text, choices: dict[str, str]) -> None:
        super().__init__()
        self.message, self.choices = message, choices

    def compose(self) -> ComposeResult:
        with VerticalScroll():
            yield Static(self.message, id="message")
            yield Static(key_help({**self.choices, "Esc": "back"}), id="choices")

    def on_key(self, event: Key) -> None:
        if event.key.lower() in self.choices or event.key == "escape":
            event.stop()
            self.dismiss("" if event.key == "escape" else event.key.lower())


def key_help(keys: dict[str, str]) -> Text:
    return Text("  ").join(Text.assemble((key, "bold yellow"), f" {action}") for key, action in keys.items())
