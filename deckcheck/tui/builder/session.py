"""What is chosen in the builder, and what its keys do to the deck. It knows nothing of the screen."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from deckcheck.analysis.advice import make_swaps
from deckcheck.building.admission import AddMode, Admission
from deckcheck.building.collection import Collection
from deckcheck.building.listing import DeckPart, grouped
from deckcheck.building.workbench import Workbench
from deckcheck.cards.card import Card
from deckcheck.cards.query.search import search_as_typed, sorted_by, warm_up
from deckcheck.deck.references import Reference, reference_to
from deckcheck.errors import DeckcheckError, RefusedEditError
from deckcheck.rules.rule import Violation
from deckcheck.tuning.plans import Plan

Pane = Literal["search", "deck", "charts", "odds"]
Tone = Literal["", "done", "hint", "refused"]


class Results:
    """`order` is a field, as in `search --sort`; without one, the best match is first."""

    def __init__(self, bench: Workbench, owned: Collection | None) -> None:
        self._bench, self._catalog = bench, bench.deck.catalog
        self._barred = {card for card in self._catalog.cards if not bench.format.admits(card)}
        self._barred |= {card for card in self._catalog.cards if owned and not owned.of(card)}
        self.scope = f"your {bench.format.name} cards" if owned else bench.format.name
        self.query, self.order, self.shows_all = "", "", False
        self.cards: list[Card] = []
        self.hidden = 0
        warm_up(self._catalog)

    def sort_by(self, field: str) -> None:
        """Sort by the field, or turn the order round if it is the one in use."""
        self.order = f"-{field}" if field and self.order == field else field

    def find(self) -> None:
        """Search again. A faulty filter raises, and leaves no cards."""
        self.cards, self.hidden = [], 0
        found = search_as_typed(self._catalog, self.query, self._bench.report.leader)
        shown = found if self.shows_all else [card for card in found if card not in self._barred]
        self.cards = sorted_by(shown, lambda card: card, self.order, self._catalog.game.fields)
        self.hidden = len(found) - len(shown)


class Selection(NamedTuple):
    """A row of the results, which has no `part`, or of the deck. `code` is the one written in the list, if any."""

    card: Card
    part: DeckPart | None = None
    copies: int = 0
    code: str = ""

    @property
    def reference(self) -> Reference:
        return reference_to(self.card, code=self.code)

    @property
    def is_in_deck(self) -> bool:
        return self.part not in (None, "aside")


class Heading(NamedTuple):
    title: str


class Session:
    """The builder's state. Each of its edits returns whether it was made.

    While `swapping` is set, that card waits for its partner, and Enter completes the swap.
    """

    def __init__(self, bench: Workbench, lang: str, owned: Collection | None = None) -> None:
        self.bench, self.lang, self.catalog = bench, lang, bench.deck.catalog
        self.owned, self.results = owned, Results(bench, owned)
        self.pane: Pane = "search"
        self.typed = ""
        self.deck_rows: Sequence[Selection | Heading] = ()
        self.in_results = self.in_deck = 0
        self.swapping: Selection | None = None
        self.message: tuple[str, Tone] = ("", "")
        self._swap_objections: dict[tuple[Card, Card], list[Violation]] = {}
        self._deck_changed()
        self.search_again()
        self.tell(next(iter(owned.warnings if owned else ()), self.catalog.update_advice))

    def tell(self, message: str, tone: Tone = "") -> None:
        self.message = message, tone

    def name_of(self, card: Card) -> str:
        return self.catalog.name_in(card, self.lang)

    @property
    def selected(self) -> Selection | None:
        self.search_if_typed()
        if self.pane == "deck":
            row = self.deck_rows[self.in_deck] if self.deck_rows else None
            return row if isinstance(row, Selection) else None
        return Selection(self.results.cards[self.in_results]) if self.results.cards else None

    def admission(self, selection: Selection) -> Admission | None:
        """How this card could come in, or make way for the one that waits. None if it is in the deck, or unknown."""
        if self.swapping and self.swapping.is_in_deck != selection.is_in_deck:
            out, into = (self.swapping, selection) if self.swapping.is_in_deck else (selection, self.swapping)
            objections = tuple(self._objections_to_swap(out, into.card))
            return Admission(AddMode.NONE if objections else AddMode.ADD, objections)
        return (
            None if selection.is_in_deck or not selection.card.is_known else self.bench.guard.for_card(selection.card)
        )

    def _objections_to_swap(self, out: Selection, into: Card) -> list[Violation]:
        if out.part == "leader":
            return self.bench.guard.objections_to_leader(into)
        if (out.card, into) not in self._swap_objections:
            self._swap_objections[out.card, into] = self.bench.guard.objections_to_swap(out.card, into)
        return self._swap_objections[out.card, into]

    def search_if_typed(self) -> None:
        """Search for what has been typed. It waits until now, so that a burst of keys costs one search."""
        if self.typed != self.results.query:
            self.results.query = self.typed
            self.tell("")
            self.search_again()

    def search_again(self, keeping: Card | None = None) -> None:
        results = self.results
        try:
            results.find()
        except DeckcheckError as error:
            self.tell(error.summary, "hint")
        if self.swapping and self.swapping.is_in_deck:
            out = self.swapping
            results.cards.sort(key=lambda card: card is out.card or bool(self._objections_to_swap(out, card)))
        self.in_results = results.cards.index(keeping) if keeping in results.cards and keeping else 0
        if not results.cards and not results.hidden and not self.message[0]:
            self.tell(self.catalog.advice_for_name(results.query).strip(), "hint")

    def move(self, step: int) -> None:
        """Move the cursor. A single step goes round the ends."""
        self.search_if_typed()
        if self.pane == "deck":
            indexes = [index for index, row in enumerate(self.deck_rows) if isinstance(row, Selection)]
            self.in_deck = indexes[_stepped(indexes.index(self.in_deck), step, len(indexes))] if indexes else 0
        elif self.results.cards:
            self.in_results = _stepped(self.in_results, step, len(self.results.cards))

    def point_at(self, pane: Pane, index: int | None) -> None:
        self.pane = pane
        if index is None:
            return
        if pane == "search" and index < len(self.results.cards):
            self.in_results = index
        elif pane == "deck" and index < len(self.deck_rows) and isinstance(self.deck_rows[index], Selection):
            self.in_deck = index

    def show_all(self) -> None:
        selection = self.selected
        self.results.shows_all = not self.results.shows_all
        self.search_again(selection and selection.card)
        self.tell("Showing all cards." if self.results.shows_all else f"Showing {self.results.scope} only.")

    def sort_by(self, field: str) -> None:
        self.search_if_typed()
        self.results.sort_by(field)
        self.search_again()

    def add(self, force: bool = False) -> bool:
        """Add a copy of the selected card, or finish the swap that waits."""
        if not (selection := self._selected_or_hint()):
            return False
        if self.swapping:
            return self._finish_swap(self.swapping, selection, force)
        admission = self.admission(selection) if not selection.part and not force else None
        if admission and admission.mode in (AddMode.ANY_SWAP, AddMode.SOME_SWAPS):
            # Not by itself, or one Enter too many would swap out a card that nobody chose.
            self.tell(f"Refused: there is no room for {self.name_of(selection.card)}; ^X swaps it in.", "refused")
            return False
        is_aside = selection.part == "aside"
        return self._edit(selection, "Added", lambda: self.bench.add(selection.reference, aside=is_aside, force=force))

    def remove(self) -> bool:
        selection = self._selected_or_hint()
        return selection is not None and self._edit(
            selection,
            "Removed",
            lambda: self.bench.remove(selection.card, 1, selection.code, aside=selection.part == "aside"),
        )

    def lead(self) -> bool:
        selection, word = self._selected_or_hint(), self.catalog.game.leader_word
        return selection is not None and self._edit(
            selection, f"{word}:", lambda: self.bench.set_leader(selection.reference)
        )

    def move_aside(self) -> bool:
        """Set a copy of the selected card aside, or take it back if it is aside."""
        if not (selection := self._selected_or_hint()):
            return False
        if selection.part != "aside":
            return self._edit(selection, "Set aside:", lambda: self.bench.set_aside(selection.reference))
        admission = self.admission(selection)
        if admission and admission.mode in (AddMode.ANY_SWAP, AddMode.SOME_SWAPS):
            return self.swap()
        return self._edit(selection, "Back in the deck:", lambda: self.bench.take_back(selection.reference))

    def swap(self) -> bool:
        """Start a swap with the selected card, or finish the one that waits."""
        if not (selection := self._selected_or_hint()):
            return False
        if self.swapping:
            return self._finish_swap(self.swapping, selection, force=False)
        if not self.bench.deck.entries:
            self.tell("The deck has no card to swap.", "hint")
            return False
        self.swapping = selection
        self.tell("")
        if selection.is_in_deck:
            self.pane = "search"
            self.search_again()
        else:
            self.pane = "deck"
            self._point_at_a_partner(selection)
        return False

    def cancel_swap(self) -> None:
        if self.swapping:
            self.swapping = None
            self.search_again(self._result_chosen())
            self.tell("No swap was made.")

    def undo(self) -> None:
        self._after_undo_or_redo("Undone." if self.bench.undo() else "Nothing to undo.")

    def redo(self) -> None:
        self._after_undo_or_redo("Redone." if self.bench.redo() else "Nothing to redo.")

    def _after_undo_or_redo(self, message: str) -> None:
        self._deck_changed()
        self.tell(message)

    def _point_at_a_partner(self, into: Selection) -> None:
        def can_go(index: int) -> bool:
            row = self.deck_rows[index]
            return isinstance(row, Selection) and row.is_in_deck and not self._objections_to_swap(row, into.card)

        in_pile_first = sorted(range(len(self.deck_rows)), key=lambda index: index < 2)
        self.in_deck = next(filter(can_go, in_pile_first), self.in_deck)

    def _finish_swap(self, first: Selection, second: Selection, force: bool) -> bool:
        out, into = (first, second) if first.is_in_deck else (second, first)
        if not out.is_in_deck or into.is_in_deck or into.card is out.card:
            self.tell("A swap takes one card of the deck, and another that is not in it or is set aside.", "hint")
            return False

        def change() -> None:
            if into.part == "aside":
                self.bench.take_back(into.reference, instead_of=out.reference, force=force)
            else:
                self.bench.swap(out.reference, into.reference, leads=out.part == "leader", force=force)

        is_done = self._edit(into, f"Swapped {self.name_of(out.card)} for", change)
        if is_done and not into.part:
            self.pane = "search"
        return is_done

    def _selected_or_hint(self) -> Selection | None:
        if not (selection := self.selected):
            self.tell("Select a card first.", "hint")
        return selection

    def _edit(self, selection: Selection, done: str, change: Callable[[], None]) -> bool:
        try:
            change()
        except DeckcheckError as error:
            is_refusal = isinstance(error, RefusedEditError)
            self.tell(f"Refused: {error.summary}" if is_refusal else error.summary, "refused")
            return False
        self._deck_changed(selection)
        self.tell(f"{done} {self.name_of(selection.card)}", "done")
        return True

    def _result_chosen(self) -> Card | None:
        return self.results.cards[self.in_results] if self.results.cards else None

    def _deck_changed(self, edited: Selection | None = None) -> None:
        # The results depend on the deck only through a swap that waits, and through the leader.
        are_results_stale = self.swapping or "@" in self.typed
        self.swapping = None
        self._swap_objections.clear()
        self.deck_rows = rows = _deck_rows(self.bench)
        selections = {index: row for index, row in enumerate(rows) if isinstance(row, Selection)}

        def distance(index: int) -> tuple[bool, int]:
            row = selections[index]
            is_edited = bool(edited and row.card is edited.card and edited.part in (None, row.part))
            return not is_edited, abs(index - self.in_deck)

        self.in_deck = min(selections, key=distance, default=0)
        if are_results_stale:
            self.search_again(self._result_chosen())

    def make_swap(self, plan: Plan) -> None:
        """Make the plan's one swap."""
        out, into = plan.remove[0].card, self.catalog.by_id(plan.add[0].card.id)
        self._edit(Selection(into), f"Swapped {self.name_of(out)} for", lambda: make_swaps(self.bench, plan))


def _deck_rows(bench: Workbench) -> list[Selection | Heading]:
    deck = bench.deck
    written = {(entry.card.id, entry.code) for entry in deck.entries + deck.aside}
    rows: list[Selection | Heading] = []
    for group in grouped(deck, bench.format):
        rows.append(Heading(group.title if group.part == "leader" else f"{group.title} ({group.total})"))
        for card, copies, _, code, *_ in group.entries:
            rows.append(Selection(card, group.part, copies, code if (card.id, code) in written else ""))
    return rows


def _stepped(index: int, step: int, count: int) -> int:
    return (index + step) % count if abs(step) == 1 else max(0, min(index + step, count - 1))
