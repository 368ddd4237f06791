"""cards.txt of Keldon Jones's Blue Moon AI: a letter, a colon and a value on each line."""

from __future__ import annotations

import re
from typing import Any

from deckcheck.cards.store.records import CardData
from deckcheck.errors import DeckcheckError
from deckcheck.files.text import normalized, split_lines
from deckcheck.phrases import quoted

_TYPES = {"0": "leader", "1": "character", "2": "booster", "4": "support", "8": "leadership", "16": "influence"}
_PEOPLES = ("Hoax", "Vulca", "Mimix", "Flit", "Khind", "Terrah", "Pillar", "Aqua", "Buka", "Mutant")


def read_list(text: str, corrections: dict[str, Any]) -> list[CardData]:
    cards = _cards_by_line(text)
    codes = set()
    for number, card in cards.items():
        if "type" not in card or "people" not in card:
            raise DeckcheckError(f"{quoted(card['name'])} lacks its T: or M: line", line=number)
        if card["codes"][0] in codes:
            raise DeckcheckError(f"{card['codes'][0]} stands twice", line=number)
        codes.add(card["codes"][0])
        card.update(corrections.get("cards", {}).get(card["name"], {}))
    return list(cards.values())


def _cards_by_line(text: str) -> dict[int, CardData]:
    """Each card, by the line of its name. `P:` starts a box, `N:` a card, and `E:` lines are the program's own."""
    cards: dict[int, CardData] = {}
    card: CardData | None = None
    box: CardData = {}
    for number, line in enumerate(map(str.strip, split_lines(normalized(text))), 1):
        letter, _, value = line.partition(":")
        value = value.strip()
        if line[:1] in ("", "#") or letter == "E":
            continue
        if letter == "P" and value:
            box = {"box": value}
        elif letter == "N" and value:
            card = cards[number] = {"name": value, **box}
        elif card and (fields := _fields(f"{letter}:{value}")):
            card.update(fields)
        else:
            raise DeckcheckError(f"not the Blue Moon card list: cannot read {quoted(line)}", line=number)
    return cards


def _fields(line: str) -> CardData | None:
    """The facts that one line gives its card, or None if it cannot be read."""
    letter, _, value = line.partition(":")
    if letter == "T" and value in _TYPES:
        return {"type": _TYPES[value]}
    if found := re.fullmatch(r"V:(\d{1,3}):(\d{1,3})", line):
        return {"fire": int(found[1]), "earth": int(found[2])}
    if found := re.fullmatch(r"M:(\d):(\d{1,3}):(\d)", line):
        people, number = _PEOPLES[int(found[1])], int(found[2])
        return {"people": people, "number": number, "moons": int(found[3]), "codes": [f"{people} {number:02}"]}
    if re.fullmatch(r"C:\d{1,3}", line):
        return {"capacity": int(value)}
    if letter == "F":
        return {"icon": [icon.strip().lower().replace("_", " ") for icon in value.split("|")]}
    return {"text": value} if letter == "S" else None
