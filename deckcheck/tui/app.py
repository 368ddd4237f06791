"""The builder's screen and keys."""

from __future__ import annotations

import gc
from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import ClassVar

from rich.text import Text
from textual import on
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.events import Key
from textual.widgets import Input, Label, OptionList, Static

from deckcheck.app.dealing import pile_for
from deckcheck.app.workbench import Workbench
from deckcheck.cards.card import Card
from deckcheck.cards.names import key
from deckcheck.cards.search import search_as_typed, warm_up
from deckcheck.deck.references import Reference, reference_to
from deckcheck.files.saving import locked, save
from deckcheck.findings import DeckcheckError, RefusedEditError
from deckcheck.odds.deal import Settings, deal_for
from deckcheck.tui import panels
from deckcheck.tui.dialogs import Dialog, key_help

MOST_RESULTS = 40
_CARD_KEYS = {"Enter": "add", "^R": "remove", "^L": "set leader", "^F": "add anyway", "^Z": "undo", "^Y": "redo"}
_OTHER_KEYS = {
    "↑↓": "choose",
    "Tab": "next pane",
    "Esc": "search",
    "^O": "odds",
    "^T": "hand",
    "^S": "save",
    "^Q": "quit",
}


class SearchBox(Input):
    """Acts on its keys in the order typed. A binding would act only after the letters that a fast typist adds next."""

    ACTIONS: ClassVar = {"enter": "add", "up": "move(-1)", "down": "move(1)", "ctrl+r": "remove", "ctrl+l": "lead"}

    async def on_key(self, event: Key) -> None:
        if event.key in self.ACTIONS:
            event.stop()
            await self.app.run_action(self.ACTIONS[event.key])


class Builder(App[str]):
    CSS_PATH = "builder.tcss"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "go('#search')"),
        Binding("plus", "add"),
        Binding("minus,delete,backspace,ctrl+r", "remove"),
        Binding("ctrl+f", "add(True)", priority=True),
        Binding("ctrl+l", "lead"),
        Binding("ctrl+z", "undo", priority=True),
        Binding("ctrl+y", "redo", priority=True),
        Binding("ctrl+o", "go('#question')"),
        Binding("ctrl+t", "hand"),
        Binding("ctrl+s", "save"),
        Binding("ctrl+q,ctrl+c", "quit", priority=True),
    ]

    def __init__(self, bench: Workbench, question: str | None = None, settings: Settings | None = None) -> None:
        super().__init__()
        self.bench, self.catalog, self.settings = bench, bench.deck.catalog, settings or Settings()
        usual = [own.condition for own in self.catalog.game.questions]
        self.question = question or next(iter(usual), "")
        self.results: list[Card] = []
        self.held: list[Card] = []
        self._query = ""

    def compose(self) -> ComposeResult:
        yield Static(id="status")
        with Horizontal(classes="entry"):
            yield Label("Find")
            yield SearchBox(placeholder="a name, however spelt, or a filter", id="search", compact=True)
        with Horizontal(id="lists"):
            yield OptionList(id="results")
            yield OptionList(id="deck")
        with Horizontal(id="panels"):
            for name in ("card", "findings", "curve"):
                with VerticalScroll(id=f"{name}-panel", classes="panel") as panel:
                    panel.border_title = name.capitalize()
                    yield Static(id=name)
        with Horizontal(classes="entry"):
            yield Label("Odds")
            yield Input(self.question, id="question", compact=True)
        yield Static(id="answer")
        yield Static(id="message-line")
        yield Static(panels.lines(map(key_help, (_CARD_KEYS, _OTHER_KEYS))), id="keys")

    def on_mount(self) -> None:
        self.result_list, self.deck_list = self.query_one("#results", OptionList), self.query_one("#deck", OptionList)
        self.result_list.can_focus = False  # The search box drives it, so Tab goes straight to the deck.
        warm_up(self.catalog)
        gc.freeze()  # Or a collection would walk the whole catalog between two keystrokes.
        self.refresh_deck()
        self._tell(self.catalog.update_advice.strip(), "dim")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """While a dialog is open, the builder's keys rest."""
        return not isinstance(self.screen, Dialog)

    def _show(self, name: str, content: Text) -> None:
        self.screen_stack[0].query_one(f"#{name}", Static).update(content, layout=name in ("card", "findings", "curve"))

    def _tell(self, message: str, style: str = "") -> None:
        self._show("message-line", panels.text(message, style))

    @property
    def selected(self) -> Card | None:
        cards, chosen = (self.held, self.deck_list) if self.deck_list.has_focus else (self.results, self.result_list)
        return cards[chosen.highlighted] if chosen.highlighted is not None and cards else None

    def refresh_deck(self) -> None:
        bench, counts = self.bench, self.bench.deck.counts()
        leader = bench.report.leader
        was_at = self.deck_list.highlighted or 0
        was = self.held[was_at].id if was_at < len(self.held) else None
        self.held = sorted(bench.deck.cards().values(), key=lambda card: (card is not leader, key(card.name)))
        marks = ["*" if card is leader else " " if card.is_known else "?" for card in self.held]
        self.deck_list.set_options(panels.card_row(c, counts[c.id], m) for c, m in zip(self.held, marks, strict=True))
        self.deck_list.highlighted = next((n for n, card in enumerate(self.held) if card.id == was), was_at)
        self.deck_list.border_title = f"Deck: {bench.deck.total}"
        self.deck_list.border_subtitle = panels.text(f"* {bench.deck.game.leader_word}")
        title, curve = panels.curve_panel(bench)
        self.screen_stack[0].query_one("#curve-panel").border_title = panels.text(title)
        self._show("curve", curve)
        self._show("status", panels.status(bench))
        self._show("findings", panels.findings_panel(bench))
        self._show("answer", panels.odds_line(bench, self.question, self.settings))
        self.search(self._query, self.result_list.highlighted or 0)

    def search(self, query: str, highlighted: int = 0) -> None:
        self._query, counts = query, self.bench.deck.counts()
        try:
            found = search_as_typed(self.catalog, query, self.bench.report.leader)
        except DeckcheckError as error:
            found = []
            self._tell(panels.first_line(error), "yellow")
        self.results = found[:MOST_RESULTS]
        rows = (panels.card_row(card, counts[card.id], "x" if self._objection(card) else " ") for card in self.results)
        self.result_list.set_options(rows)
        self.result_list.highlighted = highlighted
        more = f", the first {MOST_RESULTS} shown" if len(found) > MOST_RESULTS else ""
        self.result_list.border_title = f"Found: {len(found):,}{more}"
        self.result_list.border_subtitle = "x cannot be added"
        self.show_selected()

    def _objection(self, card: Card | None) -> str:
        findings = self.bench.objections_to_adding(card) if card and card.is_known else []
        return f"One more: {findings[0].message}." if findings else ""

    @on(OptionList.OptionHighlighted)
    def show_selected(self) -> None:
        self._show("card", panels.card_panel(self.catalog, self.selected, self._objection(self.selected)))

    def on_descendant_focus(self) -> None:
        if hasattr(self, "deck_list"):
            self.show_selected()

    @on(Input.Changed, "#search")
    def _catch_up(self) -> None:
        """Search for what the box holds now. A fast typist's Enter can arrive before the news of the last letter."""
        typed = self.query_one("#search", Input).value
        if typed != self._query:
            self._tell("")
            self.search(typed)
            if not self.results and self.catalog.partial:
                self._tell(f"The catalog is partial: run `deckcheck catalog update {self.catalog.game.id}`.", "yellow")

    @on(Input.Changed, "#question")
    def _question_changed(self, event: Input.Changed) -> None:
        self.question = event.value
        self._show("answer", panels.odds_line(self.bench, self.question, self.settings))

    @on(OptionList.OptionSelected, "#deck")
    def _submitted(self) -> None:
        self.action_add()

    def action_move(self, step: int) -> None:
        self._catch_up()
        if self.results:
            self.result_list.highlighted = ((self.result_list.highlighted or 0) + step) % len(self.results)

    def action_go(self, selector: str) -> None:
        box = self.query_one(selector, Input)
        box.focus()
        box.select_all()

    def _edit(self, done: str, change: Callable[[Reference], None]) -> None:
        self._catch_up()
        if not (card := self.selected):
            self._tell("Select a card first.", "yellow")
            return
        try:
            change(reference_to(card))
        except DeckcheckError as error:
            self._tell(f"{'Refused: ' * isinstance(error, RefusedEditError)}{panels.first_line(error)}", "red")
            return
        self.refresh_deck()
        self._tell(f"{done} {card.name}", "green")
        # So that typing starts the next search, while Enter adds another copy.
        self.query_one("#search", Input).select_all()

    def action_add(self, force: bool = False) -> None:
        self._edit("Added", lambda reference: self.bench.add(reference, force=force))

    def action_remove(self) -> None:
        self._edit("Removed", lambda reference: self.bench.remove(reference.card))

    def action_lead(self) -> None:
        self._edit(f"{self.catalog.game.leader_word}:", self.bench.set_leader)

    def action_undo(self) -> None:
        self._tell("Undone." if self.bench.undo() else "Nothing to undo.")
        self.refresh_deck()

    def action_redo(self) -> None:
        self._tell("Redone." if self.bench.redo() else "Nothing to redo.")
        self.refresh_deck()

    def action_hand(self) -> None:
        from deckcheck.odds.dealer import new_seed
        from deckcheck.odds.simulation import sample_deal

        try:
            pile = pile_for(self.bench.document, format_=self.bench.format)
            cards = sample_deal(pile, deal_for(pile, self.settings).hand, new_seed())
        except DeckcheckError as error:
            self._tell(panels.first_line(error), "yellow")
            return
        hand = panels.lines([panels.text("A sample hand", "bold"), *(panels.text(card.name) for card in cards)])
        self.push_screen(Dialog(hand, {"n": "new hand"}), lambda choice: self.action_hand() if choice else None)

    def action_save(self, then_quit: bool = False, overwrite: bool = False) -> None:
        try:
            with locked(Path(self.bench.document.path)):
                self.bench.save(overwrite=overwrite)
        except DeckcheckError as error:

            def answered(choice: str | None) -> None:
                if choice == "o":
                    self.action_save(then_quit, overwrite=True)
                elif choice == "c":
                    self._save_copy(then_quit)

            self.push_screen(Dialog(panels.text(str(error), "red"), {"c": "save a copy", "o": "overwrite"}), answered)
            return
        self._show("status", panels.status(self.bench))
        self._tell(f"Saved {self.bench.document.path}", "green")
        if then_quit:
            self.exit()

    def _save_copy(self, then_quit: bool) -> None:
        """Beside the deck, or in the home folder if that is where the trouble lies."""
        path = Path(self.bench.document.path)
        for folder in (path.parent, Path.home()):
            copy = next(own for n in count(1) if not (own := folder / f"{path.stem}-copy{n}{path.suffix}").exists())
            try:
                save(copy, self.bench.document.source.data)
            except DeckcheckError as error:
                self._tell(str(error), "red")
                continue
            self._tell(f"Saved a copy as {copy}", "green")
            if then_quit:
                self.exit(f"Saved a copy as {copy}")
            return

    async def action_quit(self) -> None:
        def answered(choice: str | None) -> None:
            if choice == "s":
                self.action_save(then_quit=True)
            elif choice == "d":
                self.exit()

        if self.bench.is_saved:
            self.exit()
        else:
            self.push_screen(
                Dialog(panels.text("The deck has unsaved changes."), {"s": "save", "d": "discard"}), answered
            )
