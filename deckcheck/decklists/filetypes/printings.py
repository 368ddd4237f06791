"""The ids by which other programs know a printing."""

from __future__ import annotations

from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

from deckcheck.cards.card import Card, Printing
from deckcheck.cards.catalog import Catalog
from deckcheck.deck.deck import Entry
from deckcheck.decklists.document import Document
from deckcheck.errors import DeckcheckError, UnknownFactsError
from deckcheck.language import tr
from deckcheck.phrases import quoted, sentences

CIPHER = "cipher"
_FOIL = "+"


class PrintedCard(NamedTuple):
    card: Card
    code: str


@lru_cache(maxsize=8)
def printings_by_id(catalog: Catalog, program: str) -> dict[str, list[PrintedCard]]:
    """The cards that each of the program's ids stands for."""
    found = defaultdict(list)
    for card in catalog.cards:
        for printing in card.printings:
            if program in printing.ids:
                found[printing.ids[program].strip()].append(PrintedCard(card, printing.code))
    return dict(found)


def require_ids(catalog: Catalog, program: str, title: str) -> None:
    """Refuse a list that an earlier release installed without this program's ids."""
    if catalog.game.card_list and not printings_by_id(catalog, program):
        raise UnknownFactsError(
            tr(
                "the installed list lacks {title}'s ids; run `deckcheck catalog update {game}`",
                title=title,
                game=catalog.game.id,
            )
        )


def printing_for(catalog: Catalog, entry: Entry, program: str, title: str) -> Printing:
    """The printing that is listed, if it has an id in that program; or else the first plain one with its number."""
    printings = [printing for printing in entry.card.printings if program in printing.ids]
    if not printings:
        raise _unwritable_error(catalog, entry.card, title)
    by_id = printings_by_id(catalog, program)

    def distance(printing: Printing) -> tuple[bool, ...]:
        program_id = printing.ids[program]
        is_foil = _FOIL in printing.code or program_id.endswith(_FOIL)
        is_of_two_cards = len({card for card, _ in by_id[program_id.strip()]}) > 1
        return is_of_two_cards, printing.code != entry.code, is_foil, not printing.code.startswith(entry.code)

    return min(printings, key=distance)


def require_cipher(document: Document, title: str) -> None:
    if document.game.id != CIPHER:
        raise DeckcheckError(tr("a {title} file holds only a Fire Emblem Cipher deck", title=title))


def _unwritable_error(catalog: Catalog, card: Card, title: str) -> DeckcheckError:
    if card.is_known:
        return DeckcheckError(
            tr("a {title} file cannot hold {card}, which has no {title} id.", title=title, card=quoted(card.name))
        )
    cause = tr("a {title} file cannot hold {card}, which is an unknown card.", title=title, card=quoted(card.name))
    return DeckcheckError(sentences(cause, catalog.update_advice))
