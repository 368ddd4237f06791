"""The Cipher programs that save JSON: Decksteria, Multi-TCG-Deckbuilder and DragnCards. A file's shape tells which."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from typing import Any

from deckcheck.cards.catalog import Catalog
from deckcheck.deck.deck import Entry, too_many_cards_error
from deckcheck.deck.references import Reference, reference_to, resolve, unknown_reference
from deckcheck.decklists.document import Document
from deckcheck.decklists.filetypes.base import OtherKindOfFileError, Reader, entries_to_write, in_zone, structured_line
from deckcheck.decklists.filetypes.json_shapes import SavedCard, SavedDeck, saved_deck
from deckcheck.decklists.filetypes.lackey import LackeyPrinting, reference_by_image
from deckcheck.decklists.filetypes.printings import CIPHER, printing_for, printings_by_id, require_cipher, require_ids
from deckcheck.decklists.reading import Reading, ReadLine
from deckcheck.errors import DeckcheckError
from deckcheck.files.text import normalized
from deckcheck.language import tr
from deckcheck.phrases import quoted, with_detail

_SURELY_JSON = re.compile(r'\s*(?:\[\s*)?\{\s*["“”]')
_CODES = re.compile(r'\s*\[\s*"[A-Za-z]+[- ]?\d[\w+-]*"')
_OF_A_DECK = re.compile(r'"(?:Decks|databaseId)"')


def recognises(text: str) -> bool:
    """Whether the text is JSON. A list may start with a bracket too, and an array of codes is a list."""
    if text[:200].lstrip()[:1] not in ("[", "{") or _CODES.match(text):
        return False
    try:
        return bool(_SURELY_JSON.match(text)) or json.loads(text) is not None
    except (ValueError, RecursionError):
        return False


class JsonReader(Reader):
    def __init__(self, text: str, path: str, limit: int) -> None:
        super().__init__(text, path, limit)
        saved = saved_deck(_parsed(text, path), text, path)
        if not saved:
            cause = tr("this is JSON, but no deck of Decksteria, Multi-TCG-Deckbuilder or DragnCards")
            raise OtherKindOfFileError(cause, path, 1)
        if sum(card.copies for card in saved.cards) > limit:
            raise too_many_cards_error(limit)
        self._saved: SavedDeck = saved
        self.game, self.game_line = saved.game or CIPHER, 1

    def read(self, catalog: Catalog) -> list[ReadLine]:
        if self._saved.program == "decksteria":
            require_ids(catalog, "decksteria", "Decksteria")
        setting = [structured_line(1, Reading("format", self._saved.format.lower()))] if self._saved.format else []
        return setting + [
            in_zone(card.line, self._reference(catalog, card), card.zone, card.copies) for card in self._saved.cards
        ]

    def _reference(self, catalog: Catalog, card: SavedCard) -> Reference:
        if self._saved.program == "decksteria":
            text = f"Decksteria id {card.id}"
            found = printings_by_id(catalog, "decksteria").get(card.id)
            return reference_to(found[0][0], text, found[0][1]) if found else unknown_reference(text)
        if self._saved.program == "dragncards":
            return reference_by_image(
                catalog, " ".join(normalized(card.name).split()), normalized(card.id).partition("_")[2] or card.id
            )
        return resolve(catalog, normalized(card.id).strip())


def _parsed(text: str, path: str) -> Any:
    def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        table = dict(pairs)
        if len(table) < len(pairs) and _OF_A_DECK.search(text):
            names = [name for name, _ in pairs]
            twice = next(name for name in table if names.count(name) > 1)
            raise DeckcheckError(
                tr("the key {twice} stands twice, so one of them would be lost", twice=quoted(twice)), path
            )
        return table

    failure = DeckcheckError if _OF_A_DECK.search(text) else OtherKindOfFileError
    try:
        return json.loads(re.sub("[\xa0\u3000]", " ", text), object_pairs_hook=without_repeats)
    except json.JSONDecodeError as error:
        raise failure(with_detail(tr("not valid JSON, or cut off"), error.msg), path, error.lineno) from None
    except (ValueError, RecursionError):
        raise failure(tr("its JSON is nested too deeply, or holds too large a number"), path, 1) from None


def write_decksteria(document: Document) -> str:
    require_cipher(document, "Decksteria")
    require_ids(document.catalog, "decksteria", "Decksteria")
    leader, rows, _ = entries_to_write(document.deck)

    def copies_of(entries: list[Entry]) -> Iterator[dict[str, int]]:
        for entry in entries:
            card, art = printing_for(document.catalog, entry, "decksteria", "Decksteria").ids["decksteria"].split("/")
            yield from [{"CardId": int(card), "ArtId": int(art)}] * entry.copies

    decks = {"mainchardeck": list(copies_of([leader] if leader else [])), "main": list(copies_of(rows))}
    format_name = "Standard" if document.format.lower() == "standard" else "Unlimited"
    return json.dumps({"Game": "FECipher", "Format": format_name, "IsValid": True, "Decks": decks}, indent=2) + "\n"


def write_dragncards(document: Document) -> str:
    require_cipher(document, "DragnCards")
    leader, rows, _ = entries_to_write(document.deck)
    cards = []
    for group, entries in (("playerNStarting", [leader] if leader else []), ("playerNDeck", rows)):
        for entry in entries:
            printing = LackeyPrinting.of(document.catalog, entry, "DragnCards")
            card_id = f"{printing.set}_{printing.image.removesuffix('.png')}"
            cards.append(
                {"databaseId": card_id, "quantity": entry.copies, "loadGroupId": group, "_name": printing.name}
            )
    if not cards:
        raise DeckcheckError(tr("a DragnCards file needs one card or more"))
    return json.dumps(cards, indent=2) + "\n"
