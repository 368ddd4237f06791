"""What the search box finds, in the order chosen."""

from __future__ import annotations

from deckcheck.building.collection import Collection
from deckcheck.building.workbench import Workbench
from deckcheck.cards.card import Card
from deckcheck.cards.query.search import search_as_typed, sorted_by, warm_up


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
