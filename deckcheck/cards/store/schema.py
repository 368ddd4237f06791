"""The shape of game.toml and cards.toml. Users' files are validated on loading, the shipped ones by the tests."""

import re
from collections.abc import Iterator
from contextlib import suppress
from math import prod
from string import Formatter
from typing import Annotated, Any, Literal, NotRequired

from pydantic import Field, TypeAdapter, with_config
from typing_extensions import TypedDict

from deckcheck.cards.game import Game
from deckcheck.files.toml import Key, TomlFile
from deckcheck.files.validation import STRICT, validated

Count = Annotated[int, Field(ge=0, le=10_000)]
Text = Annotated[str, Field(min_length=1)]
_CARD_KEYS = {
    "name": Text,
    "id": NotRequired[Annotated[str, Field(pattern=r"^[^?\n][^\n]*$")]],
    "aliases": NotRequired[list[Text]],
    "codes": NotRequired[list[Text]],
    "unknown": NotRequired[list[str]],
    "maybe_same_as": NotRequired[str],
    "note": NotRequired[str],
}
_MOST_REPEATS = 100_000
_RESERVED_FIELDS = {*_CARD_KEYS, "code", "numbers", "printings", "ids", "game", "also", "formats", "exact"}


@with_config(STRICT)
class FieldData(TypedDict):
    type: Literal["number", "text"]
    many: NotRequired[bool]
    column: NotRequired[bool]
    heading: NotRequired[bool]
    per_line: NotRequired[bool]
    short: NotRequired[Text]
    aliases: NotRequired[dict[str, str]]


@with_config(STRICT)
class LeaderData(TypedDict):
    word: Text
    candidates: Text
    implied: NotRequired[bool]


@with_config(STRICT)
class CodesData(TypedDict):
    pattern: Text
    number: Text
    set: NotRequired[Text]
    saved: NotRequired[bool]


@with_config(STRICT)
class SetupData(TypedDict, total=False):
    hand: Count
    mulligans: Count
    draws: Count
    first_player_skips_draw: bool
    new_hand_each_turn: bool
    set_aside: Count
    pilot: str
    set_aside_word: Text
    leader_starts: Text


@with_config(STRICT)
class UpstreamData(TypedDict):
    importer: str
    url: str
    sha256: str
    cards: int
    credit: str
    lacks: NotRequired[str]
    newer_fields: NotRequired[list[str]]


@with_config(STRICT)
class NameListData(TypedDict):
    id: Annotated[str, Field(pattern=r"^[a-z][a-z0-9-]*$")]
    holds: Text
    language: Text
    importer: str
    url: str
    sha256: str
    cards: int
    credit: str


@with_config(STRICT)
class WordsData(TypedDict, total=False):
    leader: list[Text]
    headings: list[Text]
    zones: list[Text]
    figures: list[Text]
    bracketed: Text


@with_config(STRICT)
class QuestionData(TypedDict):
    name: Text
    condition: Text
    turn: NotRequired[Count]
    each: NotRequired[Text]
    pinned: NotRequired[bool]
    unwanted: NotRequired[bool]


@with_config(STRICT)
class NeedsData(TypedDict):
    field: Text
    source: NotRequired[str]
    free: NotRequired[list[str]]


@with_config(STRICT)
class BattleData(TypedDict):
    power: Text
    support: Text
    name: Text
    excepted: NotRequired[str]


@with_config(STRICT)
class TuningData(TypedDict, total=False):
    shared: Text
    offered: Text
    note: Text


@with_config(STRICT)
class StatData(TypedDict):
    name: Text
    kind: Literal["chart", "count", "sum", "mean"]
    field: NotRequired[str]
    of: NotRequired[str]


@with_config(STRICT)
class GameData(TypedDict):
    name: Text
    default_format: Text
    formats: dict[str, dict[str, Any]]
    aliases: NotRequired[list[str]]
    unverified: NotRequired[list[str]]
    unit_field: NotRequired[str]
    usual_size: NotRequired[Count]
    shorthand: NotRequired[list[str]]
    lookup_shorthand: NotRequired[list[str]]
    group_by: NotRequired[str]
    sort_by: NotRequired[str]
    sample_field: NotRequired[str]
    card_marks: NotRequired[str]
    fields: NotRequired[dict[str, FieldData]]
    leader: NotRequired[LeaderData]
    codes: NotRequired[CodesData]
    words: NotRequired[WordsData]
    setup: NotRequired[SetupData]
    needs: NotRequired[NeedsData]
    battle: NotRequired[BattleData]
    tuning: NotRequired[TuningData]
    upstream: NotRequired[UpstreamData]
    name_lists: NotRequired[list[NameListData]]
    questions: NotRequired[list[QuestionData]]
    stats: NotRequired[list[StatData]]


def validate_game(file: TomlFile) -> GameData:
    data = validated(file, TypeAdapter(GameData))
    if data["default_format"] not in data["formats"]:
        raise file.unknown("format", data["default_format"], data["formats"], "default_format")
    _require_known_fields(file, data)
    _require_sound_patterns(file, data)
    return data


def _require_known_fields(file: TomlFile, data: GameData) -> None:
    fields = data.get("fields", {})
    for name in fields:
        if name in _RESERVED_FIELDS or not re.fullmatch(r"[a-z][a-z0-9_-]*", name):
            raise file.error(f'"{name}" cannot name a field: it is reserved, or not a lower-case word', "fields", name)
    for place, name in _fields_named(data):
        if name not in fields:
            raise file.unknown("field", name, fields, *place)
    for name in data.get("sort_by", "").replace(",", " ").split():
        if name.removeprefix("-") not in [*fields, "name", "code"]:
            raise file.unknown("field", name, fields, "sort_by")
    for index, stat in enumerate(data.get("stats", [])):
        if stat["kind"] != "count" and stat.get("field") not in [*fields, "name"]:
            raise file.unknown("field", stat.get("field", ""), fields, "stats", index, "field")


def _require_sound_patterns(file: TomlFile, data: GameData) -> None:
    fields = data.get("fields", {})
    for key in ("shorthand", "lookup_shorthand"):
        for pattern in file.data.get(key, []):
            for name in _compiled(file, pattern, key).groupindex.keys() - fields.keys():
                raise file.unknown("field", name, fields, key)
    _compiled(file, data.get("card_marks", ""), "card_marks")
    if codes := data.get("codes"):
        _compiled(file, codes.get("set", ""), "codes", "set")
        pattern = _compiled(file, codes["pattern"], "codes", "pattern")
        _require_template(file, codes["number"], pattern.groups - ("mark" in pattern.groupindex))


def _require_template(file: TomlFile, template: str, parts: int) -> None:
    try:
        if any(re.search(r"\d{4}|\{", width or "") for _, _, width, _ in Formatter().parse(template)):
            raise ValueError("a width must be a number below 1,000")
        template.format(*["1"] * parts)
    except (IndexError, KeyError, ValueError, AttributeError, TypeError) as error:
        raise file.error(f"number does not fit the pattern's groups: {error}", "codes", "number") from None


def _fields_named(data: GameData) -> Iterator[tuple[Key, str]]:
    """Each key whose value must be one of the game's own fields."""
    places: list[Key] = [("unit_field",), ("group_by",), ("sample_field",), ("words", "bracketed"), ("needs", "field")]
    places += [("battle", "power"), ("battle", "support"), ("battle", "name"), ("tuning", "shared")]
    places += [("questions", index, "each") for index in range(len(data.get("questions", ())))]
    for place in places:
        value: Any = data
        with suppress(KeyError):
            for part in place:
                value = value[part]
            yield place, value


def _compiled(file: TomlFile, pattern: str, *key: str) -> re.Pattern[str]:
    # Compiling writes each counted repeat out, and those of groups may lie within each other.
    of_groups, of_signs = (
        [max(int(own[:9]), 1) for own in re.findall(rf"{before}\{{(\d+)", pattern)] for before in (r"\)", "[^)]")
    )
    if prod(of_groups) * max(of_signs, default=1) > _MOST_REPEATS:
        raise file.error(f"its counted repeats multiply to over the limit of {_MOST_REPEATS:,}", *key)
    try:
        return re.compile(f"(?:{pattern})")
    except (re.error, OverflowError, RecursionError) as error:
        raise file.error(f"not a regular expression: {error}", *key) from None


def validate_cards(file: TomlFile, game: Game) -> None:
    """Check a cards.toml against the fields that its game declares."""
    number = int | Literal["X"]
    values: dict[str, Any] = {
        name: NotRequired[number | list[number] if field.type == "number" else str | list[str]]
        for name, field in game.own_fields.items()
    }
    printing = _table("Printing", {"code": Text, "ids": NotRequired[dict[str, str]], **values})
    card = {**_CARD_KEYS, "printings": _list_of(printing), **values}
    variant = _table("Variant", {"suffixes": NotRequired[list[str]], **values})
    family = {**card, "numbers": NotRequired[list[int]], "variants": _list_of(variant)}
    fact = {**values, "ids": list[str], "aliases": _CARD_KEYS["aliases"], "maybe_same_as": _CARD_KEYS["maybe_same_as"]}
    lists = {"cards": card, "families": family, "facts": fact}
    tables = {name: _list_of(_table(name, keys)) for name, keys in lists.items()}
    twins = _list_of(Annotated[list[str], Field(min_length=2, max_length=2)])
    validated(file, TypeAdapter(_table("Cards", {**tables, "twins": twins})))
    for index, data in enumerate(file.data.get("cards", [])):
        for name in set(data.get("unknown", ())) - values.keys():
            raise file.unknown("field", name, values, "cards", index, "unknown")


def _table(name: str, keys: dict[str, Any]) -> Any:
    make: Any = TypedDict
    return with_config(STRICT)(make(name, keys))


def _list_of(item: Any) -> Any:
    return NotRequired[list[item]]
