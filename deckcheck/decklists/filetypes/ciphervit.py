"""CipherVit's .fe0d: one id a line for each copy, and no Main Character."""

from __future__ import annotations

import re

from deckcheck.decklists.deck import Deck, Doubt, Entry
from deckcheck.decklists.filetypes.base import Reader
from deckcheck.decklists.filetypes.printings import printing_for, printings_by_id
from deckcheck.decklists.references import Reference, reference_to, unknown
from deckcheck.files.text import plain, split_lines
from deckcheck.findings import DeckcheckError, Finding, listing, quoted

GAME = "cipher"
_ID = re.compile(r"\d{1,9}\+?")


def recognises(text: str) -> bool:
    ids = text[:400].split()
    return len(ids) >= 10 and all(map(_ID.fullmatch, ids))


class CipherVitReader(Reader):
    game = GAME

    def __init__(self, text: str, path: str) -> None:
        super().__init__(text, path)
        self.lines = [plain(line).strip() for line in split_lines(text)]
        if not any(map(_ID.fullmatch, self.lines)):
            raise DeckcheckError("not a CipherVit deck, which has a card's number on each line", path, 1)

    def fill(self, deck: Deck) -> None:
        for number, line in enumerate(self.lines, 1):
            if line.startswith(("#", "//")):
                deck.other_lines[number] = "comment"
            elif _ID.fullmatch(line):
                deck.include(Entry(1, _reference(deck, line), number))
            elif line:
                deck.doubt(Doubt(number, line, len(line.split())))


def _reference(deck: Deck, card_id: str) -> Reference:
    text = f"CipherVit id {card_id}"
    found = printings_by_id(deck.catalog, "ciphervit").get(card_id, [])
    if len({card for card, _ in found}) != 1:
        return unknown(text)
    card, code = found[0]
    if len(found) == 1:
        return reference_to(deck.catalog, card, text, code)
    reference = reference_to(deck.catalog, card, text, deck.game.number_of(code))
    if len({code for _, code in found}) == len(found) and len(card.names) == 1:
        return reference
    codes = listing(dict.fromkeys(code for _, code in found), "or")
    message = f"{text} is ambiguous: it stands twice in the card list ({codes}), both times for {quoted(card.name)}"
    remedy = "That card is counted; check it against the real one."
    return reference.remarking(Finding("printing", "warning", message, (card.name,), remedy=remedy))


def write(deck: Deck) -> str:
    if deck.game.id != GAME or not deck.entries:
        raise DeckcheckError("a CipherVit file holds only a Fire Emblem Cipher deck, of one card or more")
    printings = ((e.copies, printing_for(deck.catalog, e.reference, "ciphervit", "CipherVit")) for e in deck.entries)
    return "".join(f"{printing.ids['ciphervit']}\n" * copies for copies, printing in printings)
