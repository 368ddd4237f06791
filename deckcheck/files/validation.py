"""Checking data against a pydantic model, with pydantic's errors in the project's words."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from deckcheck.errors import DeckcheckError
from deckcheck.files.toml import UNKNOWN_KEY, Key, TomlFile
from deckcheck.language import N_, tr
from deckcheck.phrases import listing, quoted

if TYPE_CHECKING:
    from pydantic_core import ErrorDetails

Shape = TypeVar("Shape")
NonEmpty = Annotated[str, Field(min_length=1)]
JsonSchema = dict[str, Any]

# What a value should be, by pydantic's code for the fault. The gaps are those of its context.
_EXPECTED = {
    "string_type": N_("text in quotes"),
    "int_type": N_("a whole number"),
    "int_parsing": N_("a whole number"),
    "int_from_float": N_("a whole number"),
    "bool_type": N_("true or false"),
    "list_type": N_("a list"),
    "dict_type": N_("a table"),
    "model_type": N_("a table"),
    "greater_than_equal": N_("greater than or equal to {ge}"),
    "less_than_equal": N_("less than or equal to {le}"),
    "string_too_short": N_("text that is not empty"),
    "string_pattern_mismatch": N_("text of the form {pattern}"),
    "too_short": N_("a list of {min_length} or more"),
    "too_long": N_("a list of {max_length} or fewer"),
}
_LONGEST_VALUE_SHOWN = 40


class TomlTable(BaseModel):
    """The shape of a table that users write. It takes no other keys, and converts no values."""

    model_config = ConfigDict(extra="forbid", strict=True, frozen=True, defer_build=True)


def validated(file: TomlFile, shape: type[Shape], *prefix: str) -> Shape:
    """The file's data, or its table at the key `prefix`, as that shape. A fault is an error with its line."""
    data = file.data
    for part in prefix:
        data = data[part]
    adapter = TypeAdapter(shape)
    try:
        return adapter.validate_python(data)
    except ValidationError as failure:
        # A misspelt key is also a missing one, and the misspelling is the better news.
        fault = min(failure.errors(), key=lambda fault: fault["type"] != "extra_forbidden")
        raise _explained(file, prefix, fault, adapter.json_schema()) from None


def _expectation(fault: ErrorDetails) -> str:
    """What the value should be, such as `a whole number`."""
    return tr(_EXPECTED.get(fault["type"], N_("something else")), **fault.get("ctx", {}))


def _explained(file: TomlFile, prefix: Key, fault: ErrorDetails, schema: JsonSchema) -> DeckcheckError:
    key, value = _locate(file.data, (*prefix, *fault["loc"]))
    name = ".".join(part for part in key if isinstance(part, str))
    if fault["type"] == "extra_forbidden":
        siblings = _schema_at(schema, fault["loc"][:-1]).get("properties", ())
        return file.unknown_error(UNKNOWN_KEY, str(key[-1]), siblings, *key)
    if fault["type"] == "missing":
        missing = quoted(str(fault["loc"][-1]))
        if name:
            return file.error(tr("the key {key} is missing in {table}", key=missing, table=name), *key)
        return file.error(tr("the key {key} is missing", key=missing))
    choices = _schema_at(schema, fault["loc"]).get("enum")
    expected = listing(map(repr, choices), "or") if choices else _expectation(fault)
    shown = repr(value)[:_LONGEST_VALUE_SHOWN]
    return file.error(tr("{key} is {value}, but should be {expected}", key=name, value=shown, expected=expected), *key)


def _locate(data: Any, location: Key) -> tuple[Key, Any]:
    """The part of pydantic's location that is in the file, and its value. The rest is a missing key, or a type."""
    for depth, part in enumerate(location):
        is_there = part in data if isinstance(data, dict) else isinstance(data, list) and isinstance(part, int)
        if not is_there:
            return location[:depth], data
        data = data[part]
    return location, data


def _schema_at(root: JsonSchema, key: Key) -> JsonSchema:
    """The JSON schema of the value at this key."""

    def resolved(schema: JsonSchema) -> JsonSchema:
        schema = schema.get("anyOf", [schema])[0]
        definitions: dict[str, JsonSchema] = root.get("$defs", {})
        return definitions[schema["$ref"].rpartition("/")[2]] if "$ref" in schema else schema

    schema = resolved(root)
    for part in key:
        inner = schema.get("properties", {}).get(part) or schema.get("items") or schema.get("additionalProperties")
        schema = resolved(inner or {})
    return schema


def validated_json(data: Any, shape: type[Shape], explain: Callable[[str, Key], DeckcheckError]) -> Shape:
    """Another program's JSON as that shape. `explain` makes the error from the fault in words and its location."""
    try:
        return TypeAdapter(shape).validate_python(data)
    except ValidationError as failure:
        fault = failure.errors()[0]
        steps = [tr("entry {number}", number=part + 1) if isinstance(part, int) else part for part in fault["loc"]]
        key = " ".join(steps) or tr("the file")
        if fault["type"] == "missing":
            raise explain(tr("{key} is missing", key=key), fault["loc"]) from None
        raise explain(tr("{key} should be {expected}", key=key, expected=_expectation(fault)), fault["loc"]) from None
