"""The shape of a cards.toml. Cards, printings, variants and facts take their game's fields besides these keys."""

from typing import Annotated, Any, Literal

from pydantic import Field, create_model

from deckcheck.cards.game import Game
from deckcheck.files.toml import UNKNOWN_FIELD, TomlFile
from deckcheck.files.validation import NonEmpty, TomlTable, validated

_Number = int | Literal["X"]
_Pair = Annotated[list[str], Field(min_length=2, max_length=2)]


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


class _Family(_Card):
    numbers: list[int] | None = None


class _Variant(TomlTable):
    suffixes: list[str] | None = None


class _Fact(TomlTable):
    ids: list[str]
    aliases: list[NonEmpty] | None = None
    maybe_same_as: str = ""


class _CardsFile(TomlTable):
    twins: list[_Pair] | None = None


RESERVED_FIELDS = {*_Card.model_fields, "code", "numbers", "printings", "ids", "game", "also", "formats", "exact"}


def validate_cards(file: TomlFile, game: Game) -> None:
    values = {name: _Number | list[_Number] if game.is_number(name) else str | list[str] for name in game.own_fields}
    printings = _list_of(_Printing, values)
    lists = {
        "cards": _list_of(_Card, {**values, "printings": printings}),
        "families": _list_of(_Family, {**values, "printings": printings, "variants": _list_of(_Variant, values)}),
        "facts": _list_of(_Fact, values),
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
