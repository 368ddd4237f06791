"""Decksteria's cardlist.json for Fire Emblem Cipher."""

from __future__ import annotations

import re
from typing import Annotated, Any, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from deckcheck.cards.card import Value
from deckcheck.cards.names import name_key
from deckcheck.cards.store.importers.json_lists import entries_of
from deckcheck.cards.store.records import CardData

NUMBER_LENGTH = len("B01-001")
NUMBER_PATTERN = r"^[BSP][0-9]{2}-[0-9]{3}"
Figure = Annotated[str, Field(pattern=r"^([0-9]{1,4}|X|-)$")]
Range = Annotated[int, Field(ge=0, le=9)]


class Art(TypedDict):
    ID: NotRequired[int]
    CardCode: Annotated[str, Field(pattern=NUMBER_PATTERN)]
    SetCode: str
    SeriesNo: int
    Rarity: str
    LackeyCCGID: NotRequired[str | None]
    LackeyCCGName: NotRequired[str | None]
    CipherVitId: NotRequired[str | None]


class CipherRecord(TypedDict):
    ID: NotRequired[int]
    Character: str
    Title: str
    Color: list[str]
    Cost: Figure
    ClassChangeCost: Figure
    Class: str
    Type: list[str]
    MinRange: Range
    MaxRange: Range
    Attack: Figure
    Support: Figure
    Skill: str
    SupportSkill: NotRequired[str | None]
    AlternateArts: Annotated[list[Art], Field(min_length=1)]


def read_list(text: str, corrections: dict[str, Any]) -> list[CardData]:
    entries = entries_of(text, list[CipherRecord], "the Cipher card list")
    series = {art["SetCode"]: art["SeriesNo"] for entry in entries for art in entry["AlternateArts"]}
    series.update(corrections.get("series", {}))
    return [_merged(group) for group in _same_cards([_card(entry, series, corrections) for entry in entries])]


def _card(entry: CipherRecord, series: dict[str, int], corrections: dict[str, Any]) -> CardData:
    """The entry with every field as a list of values, ready to be merged with others."""
    unit, titles, arts = entry["Character"].strip(), _titles(entry, corrections), entry["AlternateArts"]
    colors = corrections.get("colors", {}).get(arts[0]["CardCode"], entry["Color"])
    return {
        "names": [f"{unit}, {title}" for title in titles],
        "unit": [unit],
        "title": titles,
        "color": ["Colorless" if color == "None" else color for color in colors],
        "cost": _figure(entry["Cost"]),
        "promote": _figure(entry["ClassChangeCost"]),
        "class": [] if entry["Class"] == "-" else [entry["Class"].strip()],
        "type": [word.strip().capitalize() for word in entry["Type"]],
        "range": list(range(max(entry["MinRange"], 1), entry["MaxRange"] + 1)),
        "attack": _figure(entry["Attack"]),
        "support": _figure(entry["Support"]),
        "text": _texts(entry),
        "printings": [_printing(entry, art, series) for art in arts],
    }


def _titles(entry: CipherRecord, corrections: dict[str, Any]) -> list[str]:
    """The right title, and then the list's own."""
    listed = entry["Title"].strip()
    title = corrections.get("titles", {}).get(listed, listed)
    # The list cuts a title at its first comma, but its LackeyCCG name has all of it.
    start = re.escape(f"{entry['Character'].strip()}, {title}")
    rest = re.match(rf"{start}(, [^+]+?)\+?( \(P\d?\))?$", entry["AlternateArts"][0].get("LackeyCCGName") or "")
    return [title + rest[1] if rest else title, listed]


def _texts(entry: CipherRecord) -> list[str]:
    skills = (entry["Skill"], entry.get("SupportSkill"))
    text = "\n".join(skill.strip() for skill in skills if skill and skill != "-")
    return [text] if text else []


def _figure(text: str) -> list[Value]:
    if text == "-":
        return []
    return ["X"] if text == "X" else [int(text)]


def _printing(entry: CipherRecord, art: Art, series: dict[str, int]) -> dict[str, Any]:
    code, own_series = art["CardCode"], series[art["SetCode"]]
    ids = {
        "decksteria": f"{entry['ID']}/{art['ID']}" if "ID" in entry and "ID" in art else None,
        "ciphervit": art.get("CipherVitId"),
        "lackey": art.get("LackeyCCGID"),
        "lackey-name": art.get("LackeyCCGName"),
    }
    return {
        "code": code,
        "set": art["SetCode"],
        "series": own_series,
        "listed-series": series.get(code[:3], own_series),
        # A small letter in front tells arts apart, and is no rarity.
        "rarity": art["Rarity"].lstrip("abc"),
        "ids": {program: text for program, text in ids.items() if text},
    }


def _same_cards(entries: list[CardData]) -> list[list[CardData]]:
    """Entries joined by a shared name or number, directly or through a third."""
    parents = list(range(len(entries)))

    def root(index: int) -> int:
        while parents[index] != index:
            index = parents[index]
        return index

    first_with: dict[str, int] = {}
    for index, entry in enumerate(entries):
        for label in (
            name_key(entry["names"][0]),
            *(printing["code"][:NUMBER_LENGTH] for printing in entry["printings"]),
        ):
            earlier, later = sorted((root(first_with.setdefault(label, index)), root(index)))
            parents[later] = earlier
    groups: dict[int, list[CardData]] = {}
    for index, entry in enumerate(entries):
        groups.setdefault(root(index), []).append(entry)
    return list(groups.values())


def _merged(group: list[CardData]) -> CardData:
    def values_of(field: str) -> list[Any]:
        return list(dict.fromkeys(value for entry in group for value in entry[field]))

    name, *aliases = values_of("names")
    card: CardData = {"name": name, "aliases": aliases} if aliases else {"name": name}
    for field in group[0]:
        if field not in ("names", "printings") and (values := values_of(field)):
            card[field] = values[0] if len(values) == 1 else values
    return card | {"printings": _merged_printings(group, values_of("color"))}


def _merged_printings(group: list[CardData], all_colors: list[str]) -> list[CardData]:
    """The entries' printings. Where entries differ in colour, a printing has one or the other, not both."""
    if all(entry["color"] == all_colors for entry in group):
        return [printing for entry in group for printing in entry["printings"]]
    return [{**printing, "color": entry["color"]} for entry in group for printing in entry["printings"]]
