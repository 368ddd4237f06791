"""The shape of a format. Which keys each kind of rule takes is checked after `extends` is applied.

Written for pydantic's core, without its Python layer: importing that would double the time that a check takes.
"""

from pydantic_core import core_schema

from deckcheck.files.toml import TomlFile
from deckcheck.files.validation import TEXT, require_shape, table_of

_BOUND = core_schema.int_schema(ge=0, le=1_000_000_000, strict=True)
_RULE = table_of(
    kind=TEXT,
    enabled=core_schema.bool_schema(strict=True),
    severity=core_schema.literal_schema(["error", "warning", "note"]),
    of=TEXT,
    allow=TEXT,
    field=TEXT,
    different=TEXT,
    min=_BOUND,
    max=_BOUND,
    what=TEXT,
    advice=TEXT,
)
_FORMAT = table_of(
    name=TEXT,
    description=TEXT,
    game=TEXT,
    extends=TEXT,
    banned=core_schema.list_schema(TEXT, strict=True),
    rules=core_schema.dict_schema(TEXT, _RULE),
    lineup=table_of(decks=core_schema.int_schema(ge=1, strict=True), different=TEXT),
)


def validate_format(file: TomlFile) -> None:
    require_shape(file, _FORMAT)


def validate_game_formats(file: TomlFile) -> None:
    formats = core_schema.typed_dict_field(core_schema.dict_schema(TEXT, _FORMAT))
    require_shape(file, core_schema.typed_dict_schema({"formats": formats}))
