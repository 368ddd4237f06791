"""The shape of a deck in TOML.

Written for pydantic's core, without its Python layer: importing that would double the time that a check takes.
"""

from pydantic_core import core_schema

from deckcheck.files.toml import TomlFile
from deckcheck.files.validation import TEXT, require_shape, table_of

_COUNTS = core_schema.dict_schema(TEXT, core_schema.int_schema(ge=0, strict=True))
_LEADER = core_schema.str_schema(min_length=1, strict=True)
_GOALS = core_schema.list_schema(TEXT, strict=True)
_DECK = table_of(
    game=TEXT, name=TEXT, notes=TEXT, format=TEXT, goals=_GOALS, leader=_LEADER, cards=_COUNTS, aside=_COUNTS
)


def validate_deck(file: TomlFile) -> None:
    require_shape(file, _DECK)
