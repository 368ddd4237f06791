"""The shapes of other programs' JSON, and the one form that they are all brought to."""

import re
from collections.abc import Iterator
from itertools import repeat
from typing import Annotated, Any, NamedTuple, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from deckcheck.errors import DeckcheckError
from deckcheck.files.text import normalized
from deckcheck.files.toml import Key
from deckcheck.files.validation import validated_json
from deckcheck.language import tr

Shape = TypeVar("Shape")
# Each program's own words for its zones.
_ZONES = {
    **dict.fromkeys(("mainchardeck", "maincharacter", "playerNStarting"), "Leader"),
    **dict.fromkeys(("main", "playerNDeck"), "Deck"),
}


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
