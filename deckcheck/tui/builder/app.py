"""The builder's screen, and the one place where its keys are taken."""

from __future__ import annotations

import gc
from functools import partial
from pathlib import Path
from typing import cast

from rich.text import Text
from textual import on
from textual.app import App, ComposeResult
from textual.binding import Binding
from textual.containers import Container, Horizontal, Vertical, VerticalScroll
from textual.events import Click, Event, Key, Paste, Resize
from textual.widgets import Input, Label, Static

from deckcheck.analysis.tune_job import GoalNeededError
from deckcheck.building.collection import Collection
from deckcheck.building.workbench import Workbench, save_copy
from deckcheck.cards.catalog import ENGLISH
from deckcheck.errors import DeckcheckError
from deckcheck.files.locking import locked
from deckcheck.odds.deal import Settings
from deckcheck.tui.builder import keys, odds_panels, panels, rows
from deckcheck.tui.builder.card_list import CardListView
from deckcheck.tui.builder.keys import Dialog, DialogChoice
from deckcheck.tui.builder.layout import Layout
from deckcheck.tui.builder.panels import charts_panel
from deckcheck.tui.builder.session import Pane, Session
from deckcheck.tui.text import key_list, lines, text

_TAB_ORDER: tuple[Pane, ...] = ("search", "deck", "charts")
_BOX_ACTIONS = {binding.key: binding.action for binding in Binding.make_bindings(Input.BINDINGS)}
_SORT_KEYS = "0123456789abcdefghijklmnopqrstuvwxyz"


class Builder(App[str]):
    CSS_PATH = "builder.tcss"
    ENABLE_COMMAND_PALETTE = False

    def __init__(
        self,
        bench: Workbench,
        question: str | None = None,
        settings: Settings | None = None,
        lang: str = ENGLISH,
        owned: Collection | None = None,
    ) -> None:
        super().__init__()
        self.bench, self.settings = bench, settings or Settings()
        self.session = Session(bench, lang, owned)
        self.dialog: Dialog | None = None
        self._first_question = question or ""
        self._drawn: dict[str, object] = {}
        self._is_drawing_due = self._is_leaving = False
        self._chart_lines = self._card_page = 0

    def compose(self) -> ComposeResult:
        catalog = self.session.catalog
        self.search_box = _box("", id="search", placeholder="a name, however spelt, or a filter")
        self.question_box = _box(self._first_question, id="question")
        self.result_list = CardListView(catalog, rows.ResultRows(self.session), id="results")
        self.deck_list = CardListView(catalog, rows.DeckRows(self.session), id="deck")
        self.charts_pane = VerticalScroll(Static(id="charts"), id="charts-pane", can_focus=False)
        with Vertical(id="page"):
            yield Static(id="status")
            yield Horizontal(Label("Find"), self.search_box, classes="entry")
            yield Container(self.result_list, self.deck_list, Static(id="card"), self.charts_pane, id="panes")
            yield Horizontal(Label("Odds"), self.question_box, classes="entry")
            yield Static(id="answer")
            yield Horizontal(Label("Goals"), Static(id="goals"), id="goals-row", classes="entry")
            yield from (Static(id=name) for name in ("message-line", "keys"))
        yield Static(id="dialog")

    def on_mount(self) -> None:
        gc.freeze()  # Or a collection would walk the whole catalog between two keystrokes.
        self.charts_pane.border_title = "Findings and charts"
        self.draw()

    async def on_event(self, event: Event) -> None:
        """Take every key here. Textual would hand some to a widget and others to bindings, in no fixed order."""
        if isinstance(event, Key):
            await self._press(event.key, event.character if event.is_printable else None)
        elif isinstance(event, Paste):
            await self._press("paste", " ".join(event.text.split()))
        else:
            await super().on_event(event)
        if isinstance(event, Key | Paste | Resize):
            self._draw_soon()

    async def _press(self, key: str, typed: str | None) -> None:
        if self._is_leaving:
            return
        if key.startswith("alt+") and len(key) == len("alt+a"):
            # That is how Escape reads when a letter follows it at once.
            await self._press("escape", None)
            await self._press(key[-1], key[-1])
        elif self.dialog:
            self._answer(self.dialog, key.lower())
        elif action := keys.action_for(key, self.session.pane):
            await self.run_action(action)
        else:
            await self._type(key, typed)
        self.session.typed = self.search_box.value

    async def _type(self, key: str, typed: str | None) -> None:
        """Hand the key to a text box. A letter typed in a list goes to the search box."""
        is_in_box = self.session.pane in ("search", "odds")
        if typed:
            if not is_in_box:
                self.action_go("search")
            self._box.replace(typed, *self._box.selection)
        elif is_in_box and key in _BOX_ACTIONS:
            await self._box.run_action(_BOX_ACTIONS[key])

    def _answer(self, dialog: Dialog, key: str) -> None:
        if key in dialog.choices or key == "escape":
            self.dialog = None
        if key in dialog.choices:
            dialog.choices[key].action()

    @property
    def _box(self) -> Input:
        return self.question_box if self.session.pane == "odds" else self.search_box

    def _draw_soon(self) -> None:
        """Draw once, after the keys that are already waiting."""
        if not self._is_drawing_due:
            self._is_drawing_due = True
            self.call_later(self.draw)

    def draw(self) -> None:
        self._is_drawing_due = False
        if self._is_leaving or not self.screen_stack or not self.query("#dialog"):
            return
        session, bench = self.session, self.bench
        session.search_if_typed()
        self.result_list.refresh()
        self.result_list.border_title = text(rows.results_title(session))
        self.deck_list.refresh()
        self.deck_list.border_title = f"Deck: {bench.deck.total}"
        selection = session.selected
        self._static("card").border_title = panels.card_title(session, selection)
        self._lay_out(panels.card_panel(session, selection))
        self._static("status").update(panels.status(bench), layout=False)
        self._static("message-line").update(panels.message_line(session), layout=False)
        self._static("dialog").display = bool(self.dialog)
        if self.dialog:
            self._static("dialog").update(self.dialog.content)
        if self._has_changed("answer", bench.report, self.question_box.value):
            answer = odds_panels.odds_line(bench, self.question_box.value, self.settings)
            self._static("answer").update(answer, layout=False)
            if not self.question_box.value:
                self.question_box.placeholder = odds_panels.default_title(bench, self.settings)

    def _lay_out(self, card: Text) -> None:
        layout = Layout(*self.size, self.session.pane, len(self.bench.document.goals))
        if layout.goals and self._has_changed("goals", self.bench.report, layout.goal_lines):
            self._static("goals").update(
                odds_panels.goal_lines(self.bench, self.settings, layout.goal_lines), layout=False
            )
        if layout.shows_charts and self._has_changed("charts", self.bench.report, layout.width):
            # One cell is the scrollbar's.
            charts = charts_panel(self.bench, layout.width - 1).wrap(self.console, layout.width - 1)
            self._chart_lines = len(charts)
            self._static("charts").update(lines(charts))
        if self._has_changed("card", card.plain):
            self._card_page = 0
        card_lines = list(card.wrap(self.console, layout.card_width))
        card_lines = panels.page_of(card_lines, layout.most_card_lines(self._chart_lines), self._card_page)
        self._static("card").update(lines(card_lines), layout=False)
        sizes = layout.columns, layout.rows(len(card_lines), self._chart_lines)
        if self._has_changed("sizes", sizes):
            self.query_one("#panes").set_styles(f"grid-columns: {sizes[0]}; grid-rows: {sizes[1]};")
            self._static("card").refresh(layout=True)  # A grid is arranged anew only if a child asks.
        if self._has_changed("layout", layout):
            self._mark_panes(layout)

    def _mark_panes(self, layout: Layout) -> None:
        pane = layout.pane
        self.screen.set_class(layout.is_wide, "-wide").set_class(layout.is_tall, "-tall")
        self.screen.set_class(layout.shows_charts and not layout.is_tall, "-charts-alone")
        for name, widget in zip(_TAB_ORDER, (self.result_list, self.deck_list, self.charts_pane), strict=True):
            widget.set_class(pane == name, "-active")
        self.screen.set_focus(self._box if pane in ("search", "odds") else None)
        self.query_one("#goals-row").set_styles(height=layout.goal_lines)
        self._static("keys").update(keys.footer(layout.key_lines))

    def _has_changed(self, part: str, *facts: object) -> bool:
        """Whether what this part of the screen is drawn from differs from the last time that it was asked."""
        before, self._drawn[part] = self._drawn.get(part), facts
        return before != facts

    def _static(self, name: str) -> Static:
        return self.query_one(f"#{name}", Static)

    @on(CardListView.Pointed)
    def _pointed(self, event: CardListView.Pointed) -> None:
        self.session.point_at("deck" if event.widget is self.deck_list else "search", event.index)
        self.session.move(event.step)
        self._draw_soon()

    @on(Click, "Input")
    def _box_clicked(self, event: Click) -> None:
        self.session.pane = "odds" if event.widget is self.question_box else "search"
        self._draw_soon()

    def action_go(self, pane: str) -> None:
        self.session.pane = cast("Pane", pane)
        self._box.select_all()

    def action_cancel(self) -> None:
        self.session.cancel_swap()
        self.action_go("search")

    def action_next_pane(self, step: int) -> None:
        pane = self.session.pane
        self.action_go(_TAB_ORDER[(_TAB_ORDER.index(pane) + step) % len(_TAB_ORDER)] if pane != "odds" else "search")

    def action_move(self, step: int) -> None:
        if self.session.pane == "charts":
            self.charts_pane.scroll_relative(y=step, animate=False)
        else:
            self.session.move(step)

    def action_page(self, direction: int) -> None:
        self.action_move(direction * max(self.result_list.page, 2))

    def action_read_on(self) -> None:
        self._card_page += 1

    def _select_query_if(self, is_edited: bool) -> None:
        if is_edited:
            # So that typing starts the next search, while Enter adds another copy.
            self.search_box.select_all()

    def action_add(self, force: bool = False) -> None:
        self._select_query_if(self._sees_a_card() and self.session.add(force))

    def action_remove(self) -> None:
        self._select_query_if(self._sees_a_card() and self.session.remove())

    def action_lead(self) -> None:
        self._select_query_if(self._sees_a_card() and self.session.lead())

    def action_aside(self) -> None:
        self._select_query_if(self._sees_a_card() and self.session.move_aside())

    def action_swap(self) -> None:
        self._select_query_if(self._sees_a_card() and (self.session.swap() or bool(self.session.swapping)))

    def _sees_a_card(self) -> bool:
        if self.session.pane == "charts":
            self.session.tell("Select a card first: Tab goes back to the lists.", "hint")
        return self.session.pane != "charts"

    def action_undo(self) -> None:
        self.session.undo()

    def action_redo(self) -> None:
        self.session.redo()

    def action_show_all(self) -> None:
        self.session.show_all()

    def action_sort(self) -> None:
        fields = dict(zip(_SORT_KEYS, ["", "name", "code", *self.bench.deck.game.fields_with("column")], strict=False))
        menu = key_list({key: field or "best match" for key, field in fields.items()})
        title = text("Sort the results. The same key again turns the order round.", "bold")
        choices = {key: DialogChoice("", partial(self.session.sort_by, field)) for key, field in fields.items()}
        self.dialog = Dialog(lines([title, menu]), choices)

    def action_help(self) -> None:
        self.dialog = Dialog(keys.full_help(), {})

    def action_hand(self) -> None:
        try:
            hand = odds_panels.sample_hand(self.session, self.settings)
        except DeckcheckError as error:
            self.session.tell(error.summary, "hint")
        else:
            self.dialog = Dialog(hand, {"n": DialogChoice("new hand", self.action_hand)})

    def action_best_swap(self) -> None:
        try:
            advice = odds_panels.best_swap(self.session, self.question_box.value, self.settings)
        except GoalNeededError:
            self.session.tell("Give a goal first: press Ctrl-O, and type a condition.", "hint")
            return
        except DeckcheckError as error:
            self.session.tell(error.summary, "hint")
            return
        if not (plan := odds_panels.swap_to_offer(advice)):
            is_content = advice.met and all(goal.floor is not None for goal in advice.job.goals)
            self.session.tell(
                "Every goal is met." if is_content else "No single swap helps; try `deckcheck tune`.", "hint"
            )
            return
        take = DialogChoice("make it", partial(self.session.make_swap, plan))
        self.dialog = Dialog(lines(odds_panels.swap_lines(self.session, advice, plan)), {"y": take})

    def action_save(self, then_quit: bool = False, overwrite: bool = False) -> None:
        try:
            with locked(Path(self.bench.document.path)):
                self.bench.save(overwrite=overwrite)
        except DeckcheckError as error:
            choices = {
                "c": DialogChoice("save a copy", partial(self._save_copy, then_quit)),
                "o": DialogChoice("overwrite", partial(self.action_save, then_quit, overwrite=True)),
            }
            self.dialog = Dialog(text(str(error), "red"), choices)
            return
        self.session.tell("; ".join([f"Saved {self.bench.document.path}", *self.bench.warnings]), "done")
        if then_quit:
            self._leave()

    def _save_copy(self, then_quit: bool) -> None:
        try:
            message = f"Saved a copy as {save_copy(self.bench.document)}"
        except DeckcheckError as error:
            self.session.tell(str(error), "refused")
            return
        self.session.tell(message, "done")
        if then_quit:
            self._leave(message)

    async def action_quit(self) -> None:
        if self.bench.is_saved:
            self._leave()
        else:
            choices = {
                "s": DialogChoice("save", partial(self.action_save, True)),
                "d": DialogChoice("discard", self._leave),
            }
            self.dialog = Dialog(text("The deck has unsaved changes."), choices)

    def _leave(self, message: str | None = None) -> None:
        self._is_leaving = True
        self.exit(message)


def _box(value: str, *, id: str, placeholder: str = "") -> Input:
    return Input(value, placeholder, id=id, compact=True, select_on_focus=False)
