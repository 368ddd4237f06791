"""The shape of a deck in TOML.

Written for pydantic's core, without its Python layer: importing that would double the time that a check takes.
"""

from pydantic_core import SchemaValidator, ValidationError, core_schema

from deckcheck.files.toml import TomlFile
from deckcheck.files.validation import explained

_TEXT = core_schema.str_schema(strict=True)
_KEYS: dict[str, core_schema.CoreSchema] = {
    "game": _TEXT,
    "name": _TEXT,
    "notes": _TEXT,
    "format": _TEXT,
    "leader": core_schema.str_schema(min_length=1, strict=True),
    "cards": core_schema.dict_schema(_TEXT, core_schema.int_schema(ge=0, strict=True)),
    "aside": core_schema.dict_schema(_TEXT, core_schema.int_schema(ge=0, strict=True)),
}
_FIELDS = {name: core_schema.typed_dict_field(schema, required=False) for name, schema in _KEYS.items()}
_DECK = SchemaValidator(core_schema.typed_dict_schema(_FIELDS, extra_behavior="forbid"))


def validate_deck(file: TomlFile) -> None:
    try:
        _DECK.validate_python(file.data)
    except ValidationError as failure:
        raise explained(file, failure, lambda _: _KEYS) from None
