"""The ids by which other programs know a printing."""

from __future__ import annotations

from collections import defaultdict
from functools import lru_cache

from deckcheck.cards.card import Card, Printing
from deckcheck.cards.catalog import Catalog
from deckcheck.deck.deck import Entry
from deckcheck.findings import DeckcheckError, quoted


@lru_cache(maxsize=8)
def printings_by_id(catalog: Catalog, program: str) -> dict[str, list[tuple[Card, str]]]:
    """Each id's cards, with their codes."""
    found = defaultdict(list)
    for card in catalog.cards:
        for printing in card.printings:
            if program in printing.ids:
                found[printing.ids[program]].append((card, printing.code))
    return dict(found)


def printing_for(catalog: Catalog, entry: Entry, program: str, title: str) -> Printing:
    """The printing nearest to the one listed that has an id in that program."""
    printings = [printing for printing in entry.card.printings if program in printing.ids]
    if not printings:
        why = f"has no {title} id" if entry.card.is_known else "is an unknown card"
        advice = "" if entry.card.is_known else catalog.update_advice
        raise DeckcheckError(f"a {title} file cannot hold {quoted(entry.card.name)}, which {why}.{advice}")
    by_id = printings_by_id(catalog, program)

    def distance(printing: Printing) -> tuple[bool, ...]:
        is_shared = len({code for _, code in by_id[printing.ids[program]]}) > 1
        return not printing.code.startswith(entry.code), is_shared, printing.code != entry.code

    return min(printings, key=distance)
