"""CipherVit's .fe0d: one id a line for each copy, and no Main Character."""

from __future__ import annotations

import re

from deckcheck.cards.catalog import Catalog
from deckcheck.deck.deck import too_many_cards_error
from deckcheck.deck.references import Reference, reference_to, unknown_reference
from deckcheck.deck.remarks import Remark, RemarkKind
from deckcheck.decklists.document import Document
from deckcheck.decklists.filetypes.base import Reader, one_card, structured_line
from deckcheck.decklists.filetypes.printings import CIPHER, printing_for, printings_by_id
from deckcheck.decklists.reading import Reading, ReadLine
from deckcheck.errors import DeckcheckError
from deckcheck.files.text import normalized, split_lines
from deckcheck.language import tr
from deckcheck.phrases import listing

_ID = re.compile(r"\d{1,9}\+?")


def recognises(text: str) -> bool:
    ids = [line.strip() for line in split_lines(text[:400]) if line.strip()]
    return len(ids) >= 10 and all(map(_ID.fullmatch, ids))


class CipherVitReader(Reader):
    game = CIPHER

    def __init__(self, text: str, path: str, limit: int) -> None:
        super().__init__(text, path, limit)
        self.lines = [normalized(line).strip() for line in split_lines(text)]
        if not any(map(_ID.fullmatch, self.lines)):
            raise DeckcheckError(tr("not a CipherVit deck, which has a card's number on each line"), path, 1)
        if sum(map(bool, self.lines)) > 2 * self.limit:
            raise too_many_cards_error(self.limit)

    def read(self, catalog: Catalog) -> list[ReadLine]:
        return [structured_line(number, _reading(catalog, line)) for number, line in enumerate(self.lines, 1) if line]


def _reading(catalog: Catalog, line: str) -> Reading:
    if line.startswith(("#", "//")):
        return Reading("comment", comment=line.lstrip("#/ "))
    return one_card(_reference(catalog, line)) if _ID.fullmatch(line) else Reading("unread", line)


def _reference(catalog: Catalog, card_id: str) -> Reference:
    text = f"CipherVit id {card_id}"
    found = printings_by_id(catalog, "ciphervit").get(card_id, [])
    if len({card for card, _ in found}) != 1:
        return unknown_reference(text)
    card, code = found[0]
    if len(found) == 1:
        return reference_to(card, text, code)
    reference = reference_to(card, text, catalog.game.number_of(code))
    if len({code for _, code in found}) == len(found) and len(card.names) == 1:
        return reference
    codes = listing(dict.fromkeys(code for _, code in found), "or")
    return reference.remarking(Remark(RemarkKind.AMBIGUOUS_ID, text, (card,), codes))


def write(document: Document) -> str:
    deck = document.deck
    if deck.game.id != CIPHER or not deck.entries:
        raise DeckcheckError(tr("a CipherVit file holds only a Fire Emblem Cipher deck, of one card or more"))
    printings = ((entry.copies, printing_for(deck.catalog, entry, "ciphervit", "CipherVit")) for entry in deck.entries)
    return "".join(f"{printing.ids['ciphervit']}\n" * copies for copies, printing in printings)
