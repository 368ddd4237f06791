"""The Cipher programs that save JSON: Decksteria, Multi-TCG-Deckbuilder and DragnCards. A file's shape tells which."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from itertools import repeat
from typing import Annotated, Any, NamedTuple, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from deckcheck.cards.catalog import Catalog
from deckcheck.deck.deck import Entry, too_many_cards_error
from deckcheck.deck.references import Reference, reference_to, resolve, unknown_reference
from deckcheck.decklists.document import Document
from deckcheck.decklists.filetypes.base import OtherKindOfFileError, Reader, entries_to_write, in_zone, structured_line
from deckcheck.decklists.filetypes.lackey import LackeyPrinting, reference_by_image
from deckcheck.decklists.filetypes.printings import CIPHER, printing_for, printings_by_id, require_cipher, require_ids
from deckcheck.decklists.reading import Reading, ReadLine
from deckcheck.errors import DeckcheckError
from deckcheck.files.text import normalized
from deckcheck.files.toml import Key
from deckcheck.files.validation import validated_json
from deckcheck.language import tr
from deckcheck.phrases import quoted, with_detail

Shape = TypeVar("Shape")
# Each program's own words for its zones.
_ZONES = {
    **dict.fromkeys(("mainchardeck", "maincharacter", "playerNStarting"), "Leader"),
    **dict.fromkeys(("main", "playerNDeck"), "Deck"),
}

_SURELY_JSON = re.compile(r'\s*(?:\[\s*)?\{\s*["“”]')
_CODES = re.compile(r'\s*\[\s*"[A-Za-z]+[- ]?\d[\w+-]*"')
_OF_A_DECK = re.compile(r'"(?:Decks|databaseId)"')


def _no_truth_value(value: object) -> object:
    return str(value) if isinstance(value, bool) else value


Whole = Annotated[int, BeforeValidator(_no_truth_value), Field(ge=0)]


class _ForeignModel(BaseModel):
    model_config = ConfigDict(defer_build=True)


class DecksteriaCard(_ForeignModel):
    CardId: Whole
    ArtId: Whole


class Decksteria(_ForeignModel):
    Game: str
    Format: str | None = None
    Decks: dict[str, list[DecksteriaCard]]


class MultiCard(_ForeignModel):
    ArtID: str


class MultiZone(_ForeignModel):
    DeckName: str
    Cards: list[MultiCard]


class Multi(_ForeignModel):
    Game: str
    Format: str | None = None
    Decks: list[MultiZone]


class DragnCard(_ForeignModel):
    id: str = Field(alias="databaseId")
    quantity: Whole
    group: str = Field(alias="loadGroupId")
    name: str | None = Field(default=None, alias="_name")


class SavedCard(NamedTuple):
    line: int
    zone: str
    id: str
    copies: int = 1
    name: str = ""


class SavedDeck(NamedTuple):
    program: str
    game: str
    format: str
    cards: list[SavedCard]


def saved_deck(data: Any, text: str, path: str) -> SavedDeck | None:
    """The deck of whichever program the JSON has the shape of, or None."""

    def checked(shape: type[Shape], program: str) -> Shape:
        def explain(fault: str, location: Key) -> DeckcheckError:
            cause = tr("not a sound {program} deck: {fault}", program=program, fault=fault)
            return DeckcheckError(cause, path, _line_at(data, location, text))

        return validated_json(data, shape, explain)

    if isinstance(data, list) and any(isinstance(card, dict) and "databaseId" in card for card in data):
        return _from_dragncards(checked(list[DragnCard], "DragnCards"), _lines_of("databaseId", text))
    zones = data.get("Decks") if isinstance(data, dict) else None
    if isinstance(zones, dict):
        return _from_decksteria(checked(Decksteria, "Decksteria"), _lines_of("CardId", text))
    if isinstance(zones, list):
        return _from_multi(checked(Multi, "Multi-TCG-Deckbuilder"), _lines_of("ArtID", text))
    return None


def _from_dragncards(deck: list[DragnCard], lines: Iterator[int]) -> SavedDeck:
    cards = [SavedCard(next(lines), _zone(card.group), card.id, card.quantity, card.name or "") for card in deck]
    return SavedDeck("dragncards", "", "", cards)


def _from_decksteria(deck: Decksteria, lines: Iterator[int]) -> SavedDeck:
    cards = [
        SavedCard(next(lines), _zone(zone), f"{card.CardId}/{card.ArtId}")
        for zone, held in deck.Decks.items()
        for card in held
    ]
    return SavedDeck("decksteria", deck.Game, deck.Format or "", cards)


def _from_multi(deck: Multi, lines: Iterator[int]) -> SavedDeck:
    cards = [SavedCard(next(lines), _zone(zone.DeckName), card.ArtID) for zone in deck.Decks for card in zone.Cards]
    return SavedDeck("mtdk", deck.Game, deck.Format or "", cards)


def _zone(name: str) -> str:
    name = re.sub(r"^player\d", "playerN", normalized(name).strip())
    return _ZONES.get(name) or _ZONES.get(name.lower()) or name.removeprefix("playerN") or "unnamed"


def _lines_of(key: str, text: str) -> Iterator[int]:
    """The line of each use of the key, and after those the last again, without end."""
    line, position = 1, 0
    for found in re.finditer(rf'"{key}"\s*:', text):
        line += text.count("\n", position, found.start())
        position = found.start()
        yield line
    yield from repeat(line)


def _line_at(data: Any, location: Key, text: str) -> int:
    """The line on which the object that holds the fault begins. Objects open in the order in which they are met."""
    holder = value = data
    for part in location:
        try:
            value = value[part]
        except (LookupError, TypeError):
            break
        if isinstance(value, dict):
            holder = value
    braces = (found.start() for found in re.finditer(r'"(?:[^"\\]|\\.)*+"|\{', text) if found[0] == "{")
    start = next((brace for met, brace in zip(_objects_in(data), braces, strict=False) if met is holder), 0)
    return text.count("\n", 0, start) + 1


def _objects_in(value: Any) -> Iterator[object]:
    if isinstance(value, dict):
        yield value
        value = list(value.values())
    if isinstance(value, list):
        for inner in value:
            yield from _objects_in(inner)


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
