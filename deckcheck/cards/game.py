"""A game's description: its fields, its set-up, its lists, the form of its codes."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from types import MappingProxyType
from typing import TYPE_CHECKING, Literal, NamedTuple

from deckcheck.cards.names import name_key
from deckcheck.files.toml import TomlFile

if TYPE_CHECKING:
    from deckcheck.cards.patterns import Pattern
    from deckcheck.cards.store.schema import GameData

CARD_LIST = "cards"


class Code(NamedTuple):
    """A code as found in text. The number alone identifies the card; the mark is its rarity or art."""

    number: str
    mark: str
    start: int
    end: int


class Field(NamedTuple):
    type: Literal["number", "text"]
    many: bool = False
    column: bool = False
    heading: bool = False
    per_line: bool = False
    short: str = ""
    aliases: Mapping[str, str] = MappingProxyType({})


class Leader(NamedTuple):
    """`candidates` is a filter. Where the leader is `implied`, those cards can do nothing but lead."""

    word: str
    candidates: str
    implied: bool = False


class Setup(NamedTuple):
    hand: int | None = None
    mulligans: int = 0
    draws: int | None = None
    first_player_skips_draw: bool = False
    new_hand_each_turn: bool = False
    set_aside: int = 0
    pilot: str = ""
    set_aside_word: str = "set aside"
    leader_starts: str = "outside the pile"


class Upstream(NamedTuple):
    """A list to download: the game's cards, or further names for them. `cards` is the least that it must cover.

    `newer_fields` are those that a copy installed by an earlier release may lack.
    """

    importer: str
    url: str
    sha256: str
    cards: int
    credit: str
    lacks: str = ""
    id: str = CARD_LIST
    holds: str = "cards"
    language: str = ""
    newer_fields: Sequence[str] = ()


class Words(NamedTuple):
    """What this game's lists say that others do not. Players put the field `bracketed` in brackets after a name."""

    leader: Sequence[str] = ()
    headings: Sequence[str] = ()
    zones: Sequence[str] = ()
    figures: Sequence[str] = ()
    bracketed: str = ""


class UsualQuestion(NamedTuple):
    """With `each`, a field, it is asked for each of the pile's values of that, which stands for `{}`."""

    name: str
    condition: str
    turn: int | None = None
    each: str = ""
    pinned: bool = False
    unwanted: bool = False


class Needs(NamedTuple):
    """To be played, a card needs each of its values of `field`, but the `free` ones, on another that is a `source`."""

    field: str
    source: str = ""
    free: Sequence[str] = ()


class Battle(NamedTuple):
    """A flipped card adds its `support` to a unit's `power`, unless they share a `name` and it is not `excepted`."""

    power: str
    support: str
    name: str
    excepted: str = ""


class Tuning(NamedTuple):
    """New cards have only such values of `shared` as the deck has. `offered` is the filter of what play may offer."""

    shared: str = ""
    offered: str = ""
    note: str = ""


class Stat(NamedTuple):
    name: str
    kind: Literal["chart", "count", "sum", "mean"]
    field: str = ""
    of: str = ""


class Game:
    """Read-only. Its formats stay in `file`, which the rules read as they read a house format."""

    def __init__(self, game_id: str, data: GameData, file: TomlFile, *, built_in: bool) -> None:
        self.id = game_id
        self.file = file
        self.built_in = built_in
        self.name = data["name"]
        self.aliases = tuple(data.get("aliases", ()))
        self.unverified = tuple(data.get("unverified", ()))
        self.default_format = data["default_format"]
        self.format_ids = tuple(data["formats"])
        self.usual_size = data.get("usual_size")
        self.unit_field = data.get("unit_field", "")
        self.shorthand = tuple(data.get("shorthand", ()))
        self.lookup_shorthand = tuple(data.get("lookup_shorthand", ()))
        self.group_by = data.get("group_by", "")
        self.sort_by = data.get("sort_by", "")
        self.sample_field = data.get("sample_field", "")
        self.card_marks = data.get("card_marks", "")
        self.words = Words(**data.get("words", {}))
        self.setup = Setup(**data.get("setup", {}))
        self.needs = Needs(**data["needs"]) if "needs" in data else None
        self.battle = Battle(**data["battle"]) if "battle" in data else None
        self.tuning = Tuning(**data.get("tuning", {}))
        self.questions = tuple(UsualQuestion(**question) for question in data.get("questions", ()))
        self.stats = tuple(Stat(**stat) for stat in data.get("stats", ()))
        self.own_fields = MappingProxyType({name: Field(**own) for name, own in data.get("fields", {}).items()})
        self.fields = MappingProxyType({"name": Field("text"), "code": Field("text", many=True), **self.own_fields})
        self.leader = Leader(**data["leader"]) if "leader" in data else None
        self.leader_word = self.leader.word if self.leader else "leader"
        self.leader_is_implied = bool(self.leader and self.leader.implied)
        self.card_list = Upstream(**data["upstream"]) if "upstream" in data else None
        self.name_lists = tuple(Upstream(**own) for own in data.get("name_lists", ()))
        codes = data.get("codes")
        self.code_form = codes["pattern"] if codes else ""
        self.set_form = codes.get("set", "") if codes else ""
        self.saves_codes = bool(codes and codes.get("saved"))
        self._patterns: dict[str, Pattern] = {}
        self.code_pattern = self.compiled(whole_word(self.code_form), "codes", "pattern") if codes else None
        self._number_template = codes["number"] if codes else ""
        self._number_and_mark = lru_cache(maxsize=1 << 13)(self._split_code)

    @property
    def lists(self) -> tuple[Upstream, ...]:
        return (self.card_list, *self.name_lists) if self.card_list else self.name_lists

    def compiled(self, source: str, *place: str) -> Pattern:
        """An expression that is built round the one at this place of the game's file."""
        if source not in self._patterns:
            self._patterns[source] = re.compile(source) if self.built_in else self._timed(source, place)
        return self._patterns[source]

    def _timed(self, source: str, place: Sequence[str]) -> Pattern:
        from deckcheck.cards.patterns import TimedPattern

        return TimedPattern(source, lambda cause: self.file.error(cause, *place))

    def is_called(self, word: str) -> bool:
        return name_key(word) in map(name_key, [self.id, self.name, *self.aliases])

    def is_number(self, field: str) -> bool:
        return self.fields[field].type == "number"

    def summable_fields(self) -> list[str]:
        return [name for name, field in self.fields.items() if field.type == "number" and not field.many]

    def fields_with(self, flag: Literal["column", "heading", "per_line"]) -> list[str]:
        return [name for name, field in self.fields.items() if getattr(field, flag)]

    def proper_value(self, field: str, text: str) -> str:
        """The value that `text` is a listed alias of, or else `text`."""
        return next(
            (value for alias, value in self.fields[field].aliases.items() if name_key(alias) == name_key(text)), text
        )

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


def whole_word(pattern: str) -> str:
    return rf"(?ai)(?<![A-Za-z0-9])(?:{pattern})(?![A-Za-z0-9])"
