"""A game's description: its fields, its words, the form of its codes."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from deckcheck.cards.names import key
from deckcheck.files.toml import TomlFile

if TYPE_CHECKING:
    from deckcheck.cards.schema import FieldData, GameData, SetupData


class Code(NamedTuple):
    """A code as found in text. The number alone identifies the card; the mark is its rarity or art."""

    number: str
    mark: str
    start: int
    end: int


class Game:
    def __init__(self, game_id: str, data: GameData, file: TomlFile, *, built_in: bool) -> None:
        self.id = game_id
        self.data = data
        self.file = file
        self.built_in = built_in
        self.name = data["name"]
        self.setup: SetupData = data.get("setup", {})
        self.unit_field = data.get("unit_field", "")
        self.fields: dict[str, FieldData] = {"name": {"type": "text"}, "code": {"type": "text", "many": True}}
        self.fields.update(data.get("fields", {}))
        leader = data.get("leader")
        self.leader_word = leader["word"] if leader else "leader"
        self.leader_is_implied = bool(leader and leader.get("implied"))
        codes = data.get("codes")
        self.code_pattern = whole_word_pattern(codes["pattern"]) if codes else None
        self._number_template = codes["number"] if codes else ""
        self._number_and_mark = lru_cache(maxsize=1 << 13)(self._split_code)

    def is_called(self, word: str) -> bool:
        return key(word) in map(key, [self.id, self.name, *self.data.get("aliases", ())])

    def is_number(self, field: str) -> bool:
        return self.fields[field]["type"] == "number"

    def summable_fields(self) -> list[str]:
        return [name for name, field in self.fields.items() if field["type"] == "number" and not field.get("many")]

    def fields_with(self, flag: str) -> list[str]:
        return [name for name, field in self.fields.items() if field.get(flag)]

    def proper_value(self, field: str, text: str) -> str:
        """The value that `text` is a listed alias of, or else `text`."""
        aliases = self.fields[field].get("aliases", {})
        return next((value for alias, value in aliases.items() if key(alias) == key(text)), text)

    def code_from(self, found: re.Match[str]) -> Code:
        return Code(*self._number_and_mark(found[0]), *found.span())

    def number_of(self, code: str) -> str:
        return self._number_and_mark(code)[0]

    def _split_code(self, code: str) -> tuple[str, str]:
        found = self.code_pattern.fullmatch(code) if self.code_pattern else None
        if not found:
            return code.upper(), ""
        mark_group = found.re.groupindex.get("mark")
        parts = [part.lstrip("0") or part[:1] for n, part in enumerate(found.groups(""), 1) if n != mark_group]
        return self._number_template.format(*parts).upper(), (found["mark"] or "").strip() if mark_group else ""


def whole_word_pattern(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![A-Za-z0-9])(?:{pattern})(?![A-Za-z0-9])", re.IGNORECASE | re.ASCII)
