"""FECardSercher's CardList.json. It states no licence, so only names and numbers are kept."""

from __future__ import annotations

from typing import Annotated, Any

from pydantic import Field
from typing_extensions import TypedDict

from deckcheck.cards.catalog import OtherNames
from deckcheck.cards.store.importers.cipher import NUMBER_LENGTH, NUMBER_PATTERN
from deckcheck.cards.store.importers.json_lists import entries_of

_FULL_WIDTH_BRACKETS = str.maketrans("()", "（）")


class JapaneseRecord(TypedDict):
    _image: Annotated[str, Field(pattern=NUMBER_PATTERN)]
    _title: Annotated[str, Field(min_length=1)]
    _name: Annotated[str, Field(min_length=1)]


def recognises(text: str) -> bool:
    return '"_image"' in text[:2000]


def read_names(text: str, corrections: dict[str, Any]) -> OtherNames:
    names: dict[str, list[tuple[str, str]]] = {}
    for entry in entries_of(text, list[JapaneseRecord], "the list of Japanese names"):
        names.setdefault(entry["_image"][:NUMBER_LENGTH], [(_unit(entry["_name"]), entry["_title"].strip())])
    for number, (title, unit) in corrections.get("japanese", {}).items():
        names.setdefault(number, [(unit, title)])
    return names


def _unit(name: str) -> str:
    """The unit's name, in which the list repeats some given names, as in 蒼井 樹 樹."""
    return " ".join(dict.fromkeys(name.split())).translate(_FULL_WIDTH_BRACKETS)
