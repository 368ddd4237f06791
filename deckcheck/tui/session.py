"""What is chosen in the builder, and what its keys do to the deck. It knows nothing of the screen."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from deckcheck.analysis.tuning import follow
from deckcheck.building.collection import Collection
from deckcheck.building.grouping import DeckPart, grouped
from deckcheck.building.guard import AddMode, Admission
from deckcheck.building.workbench import Workbench
from deckcheck.cards.card import Card
from deckcheck.deck.references import Reference, reference_to
from deckcheck.errors import DeckcheckError, RefusedEditError
from deckcheck.rules.rule import Violation
from deckcheck.tui.results import Results
from deckcheck.tuning.plans import Plan

Pane = Literal["search", "deck", "charts", "odds"]
Tone = Literal["", "done", "hint", "refused"]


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
    """While `swapping` is set, that card waits for its partner, and Enter completes the swap."""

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
        self.catch_up()
        if self.pane == "deck":
            row = self.deck_rows[self.in_deck] if self.deck_rows else None
            return row if isinstance(row, Selection) else None
        return Selection(self.results.cards[self.in_results]) if self.results.cards else None

    def opening(self, pick: Selection) -> Admission | None:
        """How this card could come in, or make way for the one that waits. None where that is no question."""
        if self.swapping and self.swapping.is_in_deck != pick.is_in_deck:
            out, into = (self.swapping, pick) if self.swapping.is_in_deck else (pick, self.swapping)
            objections = tuple(self._objections_to_swap(out, into.card))
            return Admission(AddMode.NONE if objections else AddMode.ADD, objections)
        return None if pick.is_in_deck or not pick.card.is_known else self.bench.guard.for_card(pick.card)

    def _objections_to_swap(self, out: Selection, into: Card) -> list[Violation]:
        if out.part == "leader":
            return self.bench.guard.objections_to_leader(into)
        if (out.card, into) not in self._swap_objections:
            self._swap_objections[out.card, into] = self.bench.guard.objections_to_swap(out.card, into)
        return self._swap_objections[out.card, into]

    def catch_up(self) -> None:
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
            self.tell(first_line(error), "hint")
        if self.swapping and self.swapping.is_in_deck:
            out = self.swapping
            results.cards.sort(key=lambda card: card is out.card or bool(self._objections_to_swap(out, card)))
        self.in_results = results.cards.index(keeping) if keeping in results.cards and keeping else 0
        if not results.cards and not results.hidden and not self.message[0]:
            self.tell(self.catalog.advice_for_name(results.query).strip(), "hint")

    def move(self, step: int) -> None:
        """A single step goes round the ends."""
        self.catch_up()
        if self.pane == "deck":
            places = [place for place, row in enumerate(self.deck_rows) if isinstance(row, Selection)]
            self.in_deck = places[_stepped(places.index(self.in_deck), step, len(places))] if places else 0
        elif self.results.cards:
            self.in_results = _stepped(self.in_results, step, len(self.results.cards))

    def point_at(self, pane: Pane, place: int | None) -> None:
        self.pane = pane
        if place is None:
            return
        if pane == "search" and place < len(self.results.cards):
            self.in_results = place
        elif pane == "deck" and place < len(self.deck_rows) and isinstance(self.deck_rows[place], Selection):
            self.in_deck = place

    def show_all(self) -> None:
        pick = self.selected
        self.results.shows_all = not self.results.shows_all
        self.search_again(pick and pick.card)
        self.tell("Showing all cards." if self.results.shows_all else f"Showing {self.results.scope} only.")

    def sort_by(self, field: str) -> None:
        self.catch_up()
        self.results.sort_by(field)
        self.search_again()

    def add(self, force: bool = False) -> bool:
        """Each edit says whether it was made."""
        if not (pick := self._required()):
            return False
        if self.swapping:
            return self._finish_swap(self.swapping, pick, force)
        opening = self.opening(pick) if not pick.part and not force else None
        if opening and opening.mode in (AddMode.ANY_SWAP, AddMode.SOME_SWAPS):
            # Not by itself, or one Enter too many would swap out a card that nobody chose.
            self.tell(f"Refused: there is no room for {self.name_of(pick.card)}; ^X swaps it in.", "refused")
            return False
        is_aside = pick.part == "aside"
        return self._edit(pick, "Added", lambda: self.bench.add(pick.reference, aside=is_aside, force=force))

    def remove(self) -> bool:
        pick = self._required()
        return pick is not None and self._edit(
            pick, "Removed", lambda: self.bench.remove(pick.card, 1, pick.code, aside=pick.part == "aside")
        )

    def lead(self) -> bool:
        pick, word = self._required(), self.catalog.game.leader_word
        return pick is not None and self._edit(pick, f"{word}:", lambda: self.bench.set_leader(pick.reference))

    def move_aside(self) -> bool:
        """Or back, if it is aside."""
        if not (pick := self._required()):
            return False
        if pick.part != "aside":
            return self._edit(pick, "Set aside:", lambda: self.bench.set_aside(pick.reference))
        opening = self.opening(pick)
        if opening and opening.mode in (AddMode.ANY_SWAP, AddMode.SOME_SWAPS):
            return self.swap()
        return self._edit(pick, "Back in the deck:", lambda: self.bench.take_back(pick.reference))

    def swap(self) -> bool:
        if not (pick := self._required()):
            return False
        if self.swapping:
            return self._finish_swap(self.swapping, pick, force=False)
        if not self.bench.deck.entries:
            self.tell("The deck has no card to swap.", "hint")
            return False
        self.swapping = pick
        self.tell("")
        if pick.is_in_deck:
            self.pane = "search"
            self.search_again()
        else:
            self.pane = "deck"
            self._point_at_a_partner(pick)
        return False

    def follow(self, plan: Plan) -> None:
        out, into = plan.remove[0].card, self.catalog.by_id(plan.add[0].card.id)
        self._edit(Selection(into), f"Swapped {self.name_of(out)} for", lambda: follow(self.bench, plan))

    def cancel_swap(self) -> None:
        if self.swapping:
            self.swapping = None
            self.search_again(self._result_chosen())
            self.tell("No swap was made.")

    def undo(self) -> None:
        self._stepped_back_or_on("Undone." if self.bench.undo() else "Nothing to undo.")

    def redo(self) -> None:
        self._stepped_back_or_on("Redone." if self.bench.redo() else "Nothing to redo.")

    def _stepped_back_or_on(self, message: str) -> None:
        self._deck_changed()
        self.tell(message)

    def _point_at_a_partner(self, into: Selection) -> None:
        def can_go(place: int) -> bool:
            row = self.deck_rows[place]
            return isinstance(row, Selection) and row.is_in_deck and not self._objections_to_swap(row, into.card)

        in_pile_first = sorted(range(len(self.deck_rows)), key=lambda place: place < 2)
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

    def _required(self) -> Selection | None:
        if not (pick := self.selected):
            self.tell("Select a card first.", "hint")
        return pick

    def _edit(self, pick: Selection, done: str, change: Callable[[], None]) -> bool:
        try:
            change()
        except DeckcheckError as error:
            self.tell(f"{'Refused: ' * isinstance(error, RefusedEditError)}{first_line(error)}", "refused")
            return False
        self._deck_changed(pick)
        self.tell(f"{done} {self.name_of(pick.card)}", "done")
        return True

    def _result_chosen(self) -> Card | None:
        return self.results.cards[self.in_results] if self.results.cards else None

    def _deck_changed(self, edited: Selection | None = None) -> None:
        # The results depend on the deck only through a swap that waits, and through the leader.
        are_results_stale = self.swapping or "@" in self.typed
        self.swapping = None
        self._swap_objections.clear()
        self.deck_rows = rows = _deck_rows(self.bench)
        picks = {place: row for place, row in enumerate(rows) if isinstance(row, Selection)}

        def distance(place: int) -> tuple[bool, int]:
            row = picks[place]
            is_edited = bool(edited and row.card is edited.card and edited.part in (None, row.part))
            return not is_edited, abs(place - self.in_deck)

        self.in_deck = min(picks, key=distance, default=0)
        if are_results_stale:
            self.search_again(self._result_chosen())


def _deck_rows(bench: Workbench) -> list[Selection | Heading]:
    deck = bench.deck
    written = {(entry.card.id, entry.code) for entry in deck.entries + deck.aside}
    rows: list[Selection | Heading] = []
    for group in grouped(deck, bench.format):
        rows.append(Heading(group.title if group.part == "leader" else f"{group.title} ({group.total})"))
        for card, copies, _, code, *_ in group.entries:
            rows.append(Selection(card, group.part, copies, code if (card.id, code) in written else ""))
    return rows


def _stepped(place: int, step: int, count: int) -> int:
    return (place + step) % count if abs(step) == 1 else max(0, min(place + step, count - 1))


def first_line(error: DeckcheckError) -> str:
    return error.cause.partition("\n")[0]
