"""A cards.toml: its shape, and the step from it to card data with ids, families of cards, facts and additions."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product
from typing import Annotated, Any, Literal

from pydantic import Field, create_model

from deckcheck.cards.card import GIVEN, SCRIPT, SKILLS, as_tuple
from deckcheck.cards.catalog import Catalog
from deckcheck.cards.game import Game
from deckcheck.cards.names import name_key, words
from deckcheck.cards.store.records import CardData, frozen_cards
from deckcheck.files.toml import UNKNOWN_FIELD, TomlFile
from deckcheck.files.validation import NonEmpty, TomlTable, validated
from deckcheck.language import tr
from deckcheck.phrases import quoted

_Number = int | Literal["X"]
_Pair = Annotated[list[str], Field(min_length=2, max_length=2)]

_FAMILY_KEYS = ("variants", "numbers", "suffixes")


class _Printing(TomlTable):
    code: NonEmpty
    ids: dict[str, str] | None = None


class _Card(TomlTable):
    name: NonEmpty
    id: Annotated[str, Field(pattern=r"^[^?\n][^\n]*$")] | None = None
    aliases: list[NonEmpty] | None = None
    codes: list[NonEmpty] | None = None
    unknown: list[str] | None = None
    maybe_same_as: str = ""
    note: str = ""
    script: str = ""


class _Family(_Card):
    numbers: list[int] | None = None


class _Variant(TomlTable):
    suffixes: list[str] | None = None


class _Fact(TomlTable):
    ids: list[str]
    aliases: list[NonEmpty] | None = None
    maybe_same_as: str = ""


class _Correction(TomlTable):
    ids: list[str]


class _CardsFile(TomlTable):
    twins: list[_Pair] | None = None
    notes: dict[str, str] | None = None


_OTHER_KEYS = {"code", "numbers", "printings", "ids", "game", "also", "formats", "exact"}
# Only Cipher's cards have a script, so another game may have a field of that name.
RESERVED_FIELDS = (_Card.model_fields.keys() - {SCRIPT}) | _OTHER_KEYS


def validate_cards(file: TomlFile, game: Game) -> None:
    values = {name: _Number | list[_Number] if game.is_number(name) else str | list[str] for name in game.own_fields}
    printings = _list_of(_Printing, values)
    lists = {
        "cards": _list_of(_Card, {**values, "printings": printings}),
        "families": _list_of(_Family, {**values, "printings": printings, "variants": _list_of(_Variant, values)}),
        "facts": _list_of(_Fact, values),
        "corrections": _list_of(_Correction, values),
    }
    validated(file, _extended(_CardsFile, lists))
    for index, card in enumerate(file.data.get("cards", [])):
        for name in card.get("unknown", ()):
            if name not in values:
                raise file.unknown_error(UNKNOWN_FIELD, name, values, "cards", index, "unknown")


def _extended(base: type[TomlTable], optional_keys: dict[str, Any]) -> Any:
    # By alias, since a game's field may have a name that a model's attribute cannot.
    fields: dict[str, Any] = {
        f"key_{index}": (shape, Field(default=None, alias=key))
        for index, (key, shape) in enumerate(optional_keys.items())
    }
    return create_model(base.__name__, __base__=base, **fields)


def _list_of(base: type[TomlTable], optional_keys: dict[str, Any]) -> Any:
    return list.__class_getitem__(_extended(base, optional_keys))


def completed(data: CardData, game: Game) -> CardData:
    """The card with its `codes` as printings, their numbers, and its id: its lowest number, or else its name."""
    card = {name: value for name, value in data.items() if name != "codes"}
    card["printings"] = [*data.get("printings", ()), *({"code": code} for code in data.get("codes", ()))]
    card["numbers"] = list(dict.fromkeys(game.number_of(printing["code"]) for printing in card["printings"]))
    if "id" not in card:
        card["id"] = min(card["numbers"], default="-".join(words(card["name"])) or card["name"].encode().hex())
    return card


def cards_in(file: TomlFile, game: Game) -> list[CardData]:
    members = (card for family in file.data.get("families", ()) for card in _members(family))
    return [completed(data, game) for data in (*file.data.get("cards", ()), *members)]


def _members(family: dict[str, Any]) -> Iterator[CardData]:
    """A card for each variant and each number. The number replaces `{n}` in the names and is the card's `value`."""
    for variant, number in product(family.get("variants", [{}]), family.get("numbers", [None])):
        names = [
            f"{name.replace('{n}', str(number))} {suffix}".strip()
            for name in (family["name"], *family.get("aliases", ()))
            for suffix in variant.get("suffixes") or [""]
        ]
        card = {name: value for name, value in (family | variant).items() if name not in _FAMILY_KEYS}
        yield card | {"name": names[0], "aliases": names[1:]} | ({} if number is None else {"value": number})


def add_facts(cards: dict[str, CardData], file: TomlFile) -> None:
    """Add the file's facts and notes to the cards, and put its corrections in place of theirs.

    Those for cards that are not installed are passed over.
    """
    for correction in file.data.get("corrections", ()):
        for card_id in cards.keys() & correction["ids"]:
            cards[card_id] |= {name: value for name, value in correction.items() if name != "ids"}
    for card_id, note in file.data.get("notes", {}).items():
        if card_id in cards:
            cards[card_id]["note"] = note
    for fact in file.data.get("facts", ()):
        for card in (cards[card_id] for card_id in fact["ids"] if card_id in cards):
            for name, value in fact.items():
                if name == "maybe_same_as":
                    card[name] = value
                elif name != "ids":
                    card[name] = list(dict.fromkeys((*as_tuple(card.get(name)), *as_tuple(value))))


def add_facts_in_text(cards: dict[str, CardData], game: Game) -> None:
    """Fill the fields that are read from a card's text. Done on loading, it serves lists installed earlier too."""
    for name, field in game.own_fields.items():
        if field.in_text:
            pattern = game.compiled(field.in_text, "fields", name, "in_text")
            for card in cards.values():
                if name not in card and SKILLS in card:
                    text = "\n".join(map(str, as_tuple(card[SKILLS])))
                    card[name] = list(dict.fromkeys(found[1] for found in pattern.finditer(text)))
                    if "unknown" in card:
                        card["unknown"] = [other for other in card["unknown"] if other != name]


def add_own_cards(cards: dict[str, CardData], file: TomlFile, game: Game) -> None:
    """Add the user's cards. One with the name or the number of a known card amends it."""
    known = Catalog(game, frozen_cards(cards.values()))
    seen: dict[str, int] = {}
    for index, card in enumerate(cards_in(file, game)):
        names = [card["name"], *card.get("aliases", ())]
        numbers = card["numbers"]
        for label in {*map(name_key, names), *numbers, f"id {card['id']}"}:
            if seen.setdefault(label, index) != index:
                raise file.error(
                    tr("{card} shares a name or code with an earlier card", card=quoted(card["name"])), "cards", index
                )
        same = {old.id for old in (*map(known.named, names), *map(known.numbered, numbers)) if old}
        same |= cards.keys() & {card["id"]}
        if len(same) > 1:
            raise file.error(
                tr("the names and codes of {card} are different cards", card=quoted(card["name"])), "cards", index
            )
        if same:
            _amend(cards[same.pop()], card)
        else:
            cards[card["id"]] = _new(card, game)


def _new(card: CardData, game: Game) -> CardData:
    if game.unit_field:
        card.setdefault(game.unit_field, card["name"].partition(", ")[0])
    if game.built_in:
        # A fact left out of an added card must not pass a rule as "has none".
        given = {*card, *(name for printing in card["printings"] for name in printing)}
        card["unknown"] = [name for name in game.own_fields if name not in given]
        card[GIVEN] = sorted(given)
    return card


def _amend(old: CardData, new: CardData) -> None:
    names = dict.fromkeys([*old.get("aliases", ()), new["name"], *new.get("aliases", ())])
    printings = {printing["code"]: printing for printing in old["printings"]}
    for printing in new["printings"]:
        printings[printing["code"]] = {**printings.get(printing["code"], {}), **printing}
    kept = {
        "id": old["id"],
        "name": old["name"],
        "aliases": [name for name in names if name != old["name"]],
        "printings": list(printings.values()),
        "numbers": list(dict.fromkeys(old["numbers"] + new["numbers"])),
        "unknown": [name for name in (*old.get("unknown", ()), *new.get("unknown", ())) if name not in new],
    }
    old.update(new | kept)
