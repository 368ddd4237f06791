"""The answer to `missing`: the cards that some decks need beyond a collection."""

from __future__ import annotations

from collections.abc import Sequence

from deckcheck.building.collection import Collection, Shortage, shortages
from deckcheck.cards.catalog import Catalog
from deckcheck.checking.wording.lines import readings_taken
from deckcheck.checking.wording.terms import line_numbers
from deckcheck.decklists.document import Document
from deckcheck.errors import DeckcheckError

RARITY = "rarity"


def one_game_of(documents: Sequence[Document]) -> Catalog:
    """The catalog that all the decks share."""
    first = documents[0]
    for other in documents:
        if other.catalog is not first.catalog:
            games = f"{first.game.name} and {other.game.name}"
            raise DeckcheckError(f"a collection is of one game, but the decks are of {games}")
    return first.catalog


class MissingCards:
    """`decks` are by their paths. Unless they are built `together`, they share cards."""

    def __init__(self, decks: Sequence[tuple[str, Document]], collection: Collection, *, together: bool) -> None:
        self.collection, self.together, self.deck_count = collection, together, len(decks)
        self.shortages = shortages([(path, document.deck) for path, document in decks], collection, together=together)
        self.doubts = [doubt for _, document in decks for doubt in lines_in_doubt(document)]

    @property
    def total(self) -> int:
        return sum(shortage.missing for shortage in self.shortages)

    def to_json(self) -> dict[str, object]:
        return {
            "missing": [self._shortage_json(shortage) for shortage in self.shortages],
            "total": self.total,
            "warnings": [*self.collection.warnings, *self.doubts],
        }

    def _shortage_json(self, shortage: Shortage) -> dict[str, object]:
        card = shortage.card
        return {
            "name": card.name,
            "names": self.collection.catalog.names_by_language(card),
            "id": card.id,
            "count": shortage.missing,
            "needed": shortage.needed,
            "owned": shortage.owned,
            "codes": shortage.codes,
            "rarities": list(card.values(RARITY) or ()),
            "decks": shortage.decks,
        }


def lines_in_doubt(document: Document) -> list[str]:
    """A warning of the lines whose cards are left out, and one for each line with several readings."""
    deck = document.deck
    numbers = {entry.line for entry in deck.entries if not (entry.card.is_known and entry.is_certain)}
    numbers |= {unread.line for unread in deck.unread}
    warnings = [f"{document.path}: {reading}" for reading in readings_taken(document)]
    if numbers:
        where = f"{document.path}, {line_numbers(sorted(numbers))}"
        warnings.insert(0, f"{where}: unknown or unclear, and left out; see `deckcheck check`")
    return warnings
