"""pydantic's verdict on a TOML file, in the project's words."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, TypeVar

from pydantic_core import SchemaValidator, ValidationError, core_schema

from deckcheck.files.toml import Key, TomlFile
from deckcheck.findings import DeckcheckError

if TYPE_CHECKING:
    from pydantic import ConfigDict, TypeAdapter

STRICT: ConfigDict = {"extra": "forbid", "strict": True}
TEXT = core_schema.str_schema(strict=True)
Shape = TypeVar("Shape")


def table_of(**keys: core_schema.CoreSchema) -> core_schema.CoreSchema:
    """A table that may have any of these keys, and no other."""
    fields = {name: core_schema.typed_dict_field(schema, required=False) for name, schema in keys.items()}
    return core_schema.typed_dict_schema(fields, extra_behavior="forbid")


def require_shape(file: TomlFile, schema: core_schema.CoreSchema) -> None:
    def keys_beside(key: Key) -> Iterable[str]:
        table: Any = schema
        for part in key[:-1]:
            table = table["fields"][part]["schema"] if "fields" in table else table["values_schema"]
        return list(table["fields"])

    try:
        SchemaValidator(schema).validate_python(file.data)
    except ValidationError as failure:
        raise _explained(file, failure, keys_beside) from None


def validated(file: TomlFile, adapter: TypeAdapter[Shape]) -> Shape:
    try:
        return adapter.validate_python(file.data)
    except ValidationError as failure:
        raise _explained(file, failure, lambda key: _keys_beside(adapter, key)) from None


def _explained(file: TomlFile, failure: ValidationError, keys_beside: Callable[[Key], Iterable[str]]) -> DeckcheckError:
    # A misspelt key is also a missing one, and the misspelling is the better news.
    error = min(failure.errors(), key=lambda error: error["type"] != "extra_forbidden")
    key, value = _locate(file.data, error["loc"])
    name = ".".join(part for part in key if isinstance(part, str))
    if error["type"] == "extra_forbidden":
        return file.unknown("key", str(key[-1]), keys_beside(key), *key)
    if error["type"] == "missing":
        return file.error(f'the key "{error["loc"][-1]}" is missing' + (f" in {name}" if name else ""), *key)
    wanted = error["msg"].replace("Input should", "should").replace("a valid dictionary", "a table")
    wanted = wanted.replace("a valid integer", "a whole number").replace("a valid string", "text in quotes")
    return file.error(
        f"{name} is {repr(value)[:40]}, but {wanted[0].lower()}{wanted[1:]}",
        *key,
    )


def _locate(data: Any, location: Key) -> tuple[Key, Any]:
    """The part of pydantic's location that is in the file; the rest names a union's branch or a missing key."""
    for depth, part in enumerate(location):
        if not (part in data if isinstance(data, dict) else isinstance(data, list) and isinstance(part, int)):
            return location[:depth], data
        data = data[part]
    return location, data


def _keys_beside(adapter: TypeAdapter[Any], key: Key) -> list[str]:
    root = adapter.json_schema()

    def resolved(schema: Any) -> Any:
        return root["$defs"][schema["$ref"].rpartition("/")[2]] if "$ref" in schema else schema

    schema = resolved(root)
    for part in key[:-1]:
        inner = schema.get("properties", {}).get(part) or schema.get("items") or schema.get("additionalProperties")
        schema = resolved(inner or {})
    return list(schema.get("properties", ()))
