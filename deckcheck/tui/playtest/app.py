"""The playtest's window, and the one place where its keys and clicks are taken."""

from __future__ import annotations

import gc

from textual.app import App, ComposeResult
from textual.events import Click, Event, Key, Resize
from textual.widgets import Static

from deckcheck.games.cipher.match import Match
from deckcheck.tui.playtest.controls import Controls
from deckcheck.tui.playtest.frame import Frame
from deckcheck.tui.playtest.screen import drawn
from deckcheck.tui.text import lines


class Playtest(App[None]):
    CSS = "#table { height: 100%; text-wrap: nowrap; text-overflow: clip; }"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False

    def __init__(self, match: Match, lang: str) -> None:
        super().__init__()
        self.controls = Controls(match, lang)
        self.frame = Frame(0)
        self._table = Static(id="table")

    def compose(self) -> ComposeResult:
        yield self._table

    def on_mount(self) -> None:
        gc.freeze()  # Or a collection would walk the whole catalog between two keystrokes.
        self.draw()

    async def on_event(self, event: Event) -> None:
        if isinstance(event, Key):
            self._press(event.character if event.is_printable and event.key != "space" else None, event.key)
        else:
            await super().on_event(event)
        if isinstance(event, Key | Resize):
            self.draw()

    def _press(self, typed: str | None, key: str) -> None:
        if key in ("ctrl+c", "ctrl+q"):
            self.controls.leave()
        elif key.startswith("alt+") and len(key) == len("alt+a"):
            # That is how Escape reads when a letter follows it at once.
            self.controls.press("escape")
            self.controls.press(key[-1])
        elif typed in self.frame.numbered:
            self.frame.numbered[typed]()
        else:
            self.controls.press(typed.lower() if typed else key)

    def on_click(self, event: Click) -> None:
        if action := self.frame.action_at(event.screen_x, event.screen_y):
            action()
            self.draw()

    def draw(self) -> None:
        if self.controls.is_leaving:
            self.exit()
            return
        self.frame = drawn(self.controls, *self.size)
        self._table.update(lines(self.frame.lines), layout=False)
