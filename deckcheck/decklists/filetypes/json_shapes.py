"""The shapes of other programs' JSON, and the one form that they are all brought to."""

import re
from collections.abc import Iterator
from typing import Annotated, Any, NamedTuple, NotRequired, TypeVar

from pydantic import BeforeValidator, Field, TypeAdapter, ValidationError
from typing_extensions import TypedDict

from deckcheck.errors import DeckcheckError
from deckcheck.files.text import normalized

Shape = TypeVar("Shape")
# Each program's own words for its zones.
_ZONES = {
    **dict.fromkeys(("mainchardeck", "maincharacter", "playerNStarting"), "Leader"),
    **dict.fromkeys(("main", "playerNDeck"), "Deck"),
}


def _no_truth_value(value: object) -> object:
    return str(value) if isinstance(value, bool) else value


Whole = Annotated[int, BeforeValidator(_no_truth_value), Field(ge=0)]


class DecksteriaCard(TypedDict):
    CardId: Whole
    ArtId: Whole


class Decksteria(TypedDict):
    Game: str
    Format: NotRequired[str | None]
    Decks: dict[str, list[DecksteriaCard]]


class MultiCard(TypedDict):
    ArtID: str


class MultiZone(TypedDict):
    DeckName: str
    Cards: list[MultiCard]


class Multi(TypedDict):
    Game: str
    Format: NotRequired[str | None]
    Decks: list[MultiZone]


class DragnCard(TypedDict):
    databaseId: str
    quantity: Whole
    loadGroupId: str
    _name: NotRequired[str | None]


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
    """None for JSON of any other shape."""
    if isinstance(data, list) and any(isinstance(own, dict) and "databaseId" in own for own in data):
        lines = _lines_of("databaseId", text)
        cards = [
            SavedCard(
                next(lines),
                _zone(own["loadGroupId"]),
                own["databaseId"],
                own["quantity"],
                own.get("_name") or "",
            )
            for own in _checked(data, TypeAdapter(list[DragnCard]), "DragnCards", text, path)
        ]
        return SavedDeck("dragncards", "", "", cards)
    zones = data.get("Decks") if isinstance(data, dict) else None
    if isinstance(zones, dict):
        deck, lines = _checked(data, TypeAdapter(Decksteria), "Decksteria", text, path), _lines_of("CardId", text)
        cards = [
            SavedCard(next(lines), _zone(zone), f"{own['CardId']}/{own['ArtId']}")
            for zone, held in deck["Decks"].items()
            for own in held
        ]
        return SavedDeck("decksteria", deck["Game"], deck.get("Format") or "", cards)
    if isinstance(zones, list):
        multi, lines = _checked(data, TypeAdapter(Multi), "Multi-TCG-Deckbuilder", text, path), _lines_of("ArtID", text)
        cards = [
            SavedCard(next(lines), _zone(zone["DeckName"]), own["ArtID"])
            for zone in multi["Decks"]
            for own in zone["Cards"]
        ]
        return SavedDeck("mtdk", multi["Game"], multi.get("Format") or "", cards)
    return None


def _zone(name: str) -> str:
    name = re.sub(r"^player\d", "playerN", normalized(name).strip())
    return _ZONES.get(name) or _ZONES.get(name.lower()) or name.removeprefix("playerN") or "unnamed"


def _lines_of(key: str, text: str) -> Iterator[int]:
    """Of each time that the key stands, and after those the last again."""
    line, place = 1, 0
    for found in re.finditer(rf'"{key}"\s*:', text):
        line, place = line + text.count("\n", place, found.start()), found.start()
        yield line
    while True:
        yield line


def _checked(data: Any, shape: TypeAdapter[Shape], program: str, text: str, path: str) -> Shape:
    try:
        return shape.validate_python(data)
    except ValidationError as failure:
        fault = failure.errors()[0]
        place = " ".join(f"entry {part + 1}" if isinstance(part, int) else part for part in fault["loc"])
        cause = f"not a sound {program} deck: {place}: {fault['msg'].lower()}"
        raise DeckcheckError(cause, path, _line_at(data, fault["loc"], text)) from None


def _line_at(data: Any, location: tuple[int | str, ...], text: str) -> int:
    """Where the object that holds the fault begins: objects open in the text in the order in which they are met."""

    def objects(value: Any) -> Iterator[Any]:
        yield from [value] * isinstance(value, dict)
        for own in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
            yield from objects(own)

    holder = value = data
    for part in location:
        try:
            value = value[part]
        except (LookupError, TypeError):
            break
        holder = value if isinstance(value, dict) else holder
    braces = (found.start() for found in re.finditer(r'"(?:[^"\\]|\\.)*+"|\{', text) if found[0] == "{")
    start = next((place for own, place in zip(objects(data), braces, strict=False) if own is holder), 0)
    return text.count("\n", 0, start) + 1
