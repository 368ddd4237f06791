"""The ids by which other programs know a printing."""

from __future__ import annotations

from collections import defaultdict
from functools import lru_cache

from deckcheck.cards.card import Card, Printing
from deckcheck.cards.catalog import Catalog
from deckcheck.deck.deck import Entry
from deckcheck.decklists.document import Document
from deckcheck.errors import DeckcheckError, UnknownFactsError
from deckcheck.phrases import quoted, sentences

CIPHER = "cipher"
_FOIL = "+"


@lru_cache(maxsize=8)
def printings_by_id(catalog: Catalog, program: str) -> dict[str, list[tuple[Card, str]]]:
    """Each id's cards, with their codes."""
    found = defaultdict(list)
    for card in catalog.cards:
        for printing in card.printings:
            if program in printing.ids:
                found[printing.ids[program].strip()].append((card, printing.code))
    return dict(found)


def require_ids(catalog: Catalog, program: str, title: str) -> None:
    """A list installed by an earlier release may lack a program's ids."""
    if catalog.game.card_list and not printings_by_id(catalog, program):
        raise UnknownFactsError(
            f"the installed list lacks {title}'s ids; run `deckcheck catalog update {catalog.game.id}`"
        )


def printing_for(catalog: Catalog, entry: Entry, program: str, title: str) -> Printing:
    """The printing that is listed, if it has an id in that program; or else the first plain one with its number."""
    printings = [printing for printing in entry.card.printings if program in printing.ids]
    if not printings:
        why = f"has no {title} id" if entry.card.is_known else "is an unknown card"
        advice = "" if entry.card.is_known else catalog.update_advice
        raise DeckcheckError(sentences(f"a {title} file cannot hold {quoted(entry.card.name)}, which {why}.", advice))
    by_id = printings_by_id(catalog, program)

    def distance(printing: Printing) -> tuple[bool, ...]:
        own_id = printing.ids[program]
        is_foil = _FOIL in printing.code or own_id.endswith(_FOIL)
        is_of_two_cards = len({card for card, _ in by_id[own_id.strip()]}) > 1
        return is_of_two_cards, printing.code != entry.code, is_foil, not printing.code.startswith(entry.code)

    return min(printings, key=distance)


def require_cipher(document: Document, title: str) -> None:
    if document.game.id != CIPHER:
        raise DeckcheckError(f"a {title} file holds only a Fire Emblem Cipher deck")
