"""The rows of the builder's two lists, with the marks that say what the format would allow."""

from __future__ import annotations

from deckcheck.building.codes import usual_code
from deckcheck.building.guard import AddMode
from deckcheck.tui.card_list import ListedCard
from deckcheck.tui.session import Heading, Selection, Session

MARKS = {AddMode.ADD: " ", AddMode.ANY_SWAP: "↔", AddMode.SOME_SWAPS: "~", AddMode.NONE: "x"}


class ResultRows:
    def __init__(self, session: Session) -> None:
        self._session = session

    @property
    def cursor(self) -> int:
        return self._session.in_results

    def __len__(self) -> int:
        return len(self._session.results.cards)

    def row(self, place: int) -> ListedCard:
        card = self._session.results.cards[place]
        return _row(self._session, Selection(card), self._session.bench.deck.counts()[card.id])


class DeckRows:
    def __init__(self, session: Session) -> None:
        self._session = session

    @property
    def cursor(self) -> int:
        return self._session.in_deck

    def __len__(self) -> int:
        return len(self._session.deck_rows)

    def row(self, place: int) -> ListedCard:
        row = self._session.deck_rows[place]
        return ListedCard(row.title) if isinstance(row, Heading) else _row(self._session, row, row.copies)


def results_title(session: Session) -> str:
    results = session.results
    found = f"Found {len(results.cards):,}"
    found += f", and {results.hidden:,} outside {results.scope} (^G)" if results.hidden else ""
    direction = " downwards" * results.order.startswith("-")
    return f"{found}, by {results.order.lstrip('-')}{direction}" if results.order else found


def _row(session: Session, pick: Selection, copies: int) -> ListedCard:
    opening, card = session.opening(pick), pick.card
    mark = ">" if pick == session.swapping else MARKS[opening.mode] if opening else " " if card.is_known else "?"
    number = pick.code and pick.code[: len(session.catalog.game.number_of(pick.code))]
    code = number or usual_code(session.catalog, session.bench.format, card)
    return ListedCard(session.name_of(card), card, copies, code, mark, {"x": "dim", "?": "yellow"}.get(mark, ""))
