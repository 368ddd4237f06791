"""The rows of the builder's two lists, with the marks that say what the format would allow."""

from __future__ import annotations

from deckcheck.building.admission import AddMode
from deckcheck.building.codes import usual_code
from deckcheck.tui.builder.card_list import ListedCard
from deckcheck.tui.builder.session import Heading, Selection, Session

MARKS = {AddMode.ADD: " ", AddMode.ANY_SWAP: "↔", AddMode.SOME_SWAPS: "~", AddMode.NONE: "x"}


class ResultRows:
    def __init__(self, session: Session) -> None:
        self._session = session

    @property
    def cursor(self) -> int:
        return self._session.in_results

    def __len__(self) -> int:
        return len(self._session.results.cards)

    def row(self, index: int) -> ListedCard:
        card = self._session.results.cards[index]
        return _row(self._session, Selection(card), self._session.bench.deck.counts()[card.id])


class DeckRows:
    def __init__(self, session: Session) -> None:
        self._session = session

    @property
    def cursor(self) -> int:
        return self._session.in_deck

    def __len__(self) -> int:
        return len(self._session.deck_rows)

    def row(self, index: int) -> ListedCard:
        row = self._session.deck_rows[index]
        return ListedCard(row.title) if isinstance(row, Heading) else _row(self._session, row, row.copies)


def results_title(session: Session) -> str:
    results = session.results
    title = f"Found {len(results.cards):,}"
    if results.hidden:
        title += f", and {results.hidden:,} outside {results.scope} (^G)"
    if results.order.startswith("-"):
        title += f", by {results.order[1:]} downwards"
    elif results.order:
        title += f", by {results.order}"
    return title


def _row(session: Session, selection: Selection, copies: int) -> ListedCard:
    card, mark = selection.card, _mark(session, selection)
    number = selection.code and selection.code[: len(session.catalog.game.number_of(selection.code))]
    code = number or usual_code(session.catalog, session.bench.format, card)
    return ListedCard(session.name_of(card), card, copies, code, mark, {"x": "dim", "?": "yellow"}.get(mark, ""))


def _mark(session: Session, selection: Selection) -> str:
    if selection == session.swapping:
        return ">"
    if admission := session.admission(selection):
        return MARKS[admission.mode]
    return " " if selection.card.is_known else "?"
