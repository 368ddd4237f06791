"""A game's description. These models are the shape of game.toml, which docs/adding-games.md explains."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import cache, cached_property, lru_cache
from typing import Annotated, Any, ClassVar, Literal, NamedTuple

from pydantic import Field, InstanceOf

from deckcheck.cards.names import name_key
from deckcheck.cards.patterns import Pattern, TimedPattern, whole_word
from deckcheck.files.toml import TomlFile
from deckcheck.files.validation import NonEmpty, TomlTable

CARD_LIST = "cards"
Count = Annotated[int, Field(ge=0, le=10_000)]


class Code(NamedTuple):
    """A code as found in text. The number alone identifies the card; the mark is its rarity or art."""

    number: str
    mark: str
    start: int
    end: int


class CardField(TomlTable):
    """A card that gives no value for a field `in_text` has those that this pattern's group finds in its text.

    One that is `of_skills` says what a card's skills do or name, and so is not a word that a list would call it by.
    With `whole`, even `:` in a filter matches only a whole value.
    """

    type: Literal["number", "text"]
    many: bool = False
    column: bool = False
    heading: bool = False
    per_line: bool = False
    in_text: str = ""
    of_skills: bool = False
    whole: bool = False
    short: NonEmpty = ""
    labels: list[NonEmpty] = Field(default_factory=list)
    aliases: dict[str, str] = Field(default_factory=dict)

    @property
    def describes_the_card(self) -> bool:
        return not (self.in_text or self.of_skills)


class Leader(TomlTable):
    """`candidates` is a filter. Where the leader is `implied`, those cards can do nothing but lead."""

    word: NonEmpty
    candidates: NonEmpty
    implied: bool = False


class Codes(TomlTable):
    """`number` is a template for the groups of `pattern`. Codes that are `saved` are written into new lines.

    A printing that has one of the facts in `last_choice` is written only if the card has no other.
    """

    pattern: NonEmpty
    number: NonEmpty
    set: NonEmpty = ""
    saved: bool = False
    last_choice: dict[str, str] = Field(default_factory=dict)


class Setup(TomlTable):
    hand: Count | None = None
    mulligans: Count = 0
    draws: Count | None = None
    first_player_skips_draw: bool = False
    new_hand_each_turn: bool = False
    set_aside: Count = 0
    pilot: str = ""
    set_aside_word: NonEmpty = "set aside"
    leader_starts: NonEmpty = "outside the pile"


class _Download(TomlTable):
    """A list to download. `cards` is the least that it must cover."""

    importer: str
    url: str
    sha256: str
    cards: int
    credit: str


class CardList(_Download):
    """The game's cards. `lacks` says which cards the list is known to leave out."""

    id: ClassVar[str] = CARD_LIST
    holds: ClassVar[str] = "cards"
    lacks: str = ""


class NameList(_Download):
    """Further names for the game's cards."""

    id: Annotated[str, Field(pattern=r"^[a-z][a-z0-9-]*$")]
    holds: NonEmpty
    language: NonEmpty


Upstream = CardList | NameList


class Words(TomlTable):
    """What this game's lists say that others do not. Players put the field `bracketed` in brackets after a name."""

    leader: list[NonEmpty] = Field(default_factory=list)
    headings: list[NonEmpty] = Field(default_factory=list)
    zones: list[NonEmpty] = Field(default_factory=list)
    figures: list[NonEmpty] = Field(default_factory=list)
    changes_rules: list[NonEmpty] = Field(default_factory=list)
    bracketed: NonEmpty = ""


class Skills(TomlTable):
    """How the cards' text is marked up. `marks` is a pattern with the groups `timing`, `kind` and `symbol`."""

    marks: NonEmpty = ""
    new_line: NonEmpty = ""


class UsualQuestion(TomlTable):
    """With `each`, a field, it is asked for each of the pile's values of that, which stands for `{}`.

    The `pinned` one is the game's goal. If it is `soonest`, that is at the first turn when a deck can meet it.
    """

    name: NonEmpty
    condition: NonEmpty
    turn: Count | None = None
    each: NonEmpty = ""
    pinned: bool = False
    soonest: bool = False
    unwanted: bool = False


class Needs(TomlTable):
    """To be played, a card needs each of its values of `field`, but the `free` ones, on another that is a `source`."""

    field: NonEmpty
    source: str = ""
    free: list[str] = Field(default_factory=list)


class Battle(TomlTable):
    """A flipped card adds its `support` to a unit's `power`, unless they share a `name`.

    Units that are `excepted` take any support. A card without a value of the field `reach` cannot attack.
    """

    power: NonEmpty
    support: NonEmpty
    name: NonEmpty
    excepted: str = ""
    reach: str = ""


class Promotion(TomlTable):
    """A card with a value of `field` is played for that, and not for its `cost`, on another card of its `unit`."""

    word: NonEmpty
    field: NonEmpty
    cost: NonEmpty
    unit: NonEmpty


class Tuning(TomlTable):
    """New cards have only such values of `shared` as the deck has. `offered` is the filter of what play may offer.

    Of cards that do equally well, those with the most of the `strength` fields come in first, and the `avoided` last.
    """

    shared: NonEmpty = ""
    strength: list[str] = Field(default_factory=list)
    avoided: NonEmpty = ""
    avoided_note: NonEmpty = ""
    offered: NonEmpty = ""
    note: NonEmpty = ""


class Stat(TomlTable):
    """A `paid` chart is of a cost, with the lower one of the cards that can promote."""

    name: NonEmpty
    kind: Literal["chart", "paid", "count", "sum", "mean"]
    field: str = ""
    of: str = ""


class GameFile(TomlTable):
    """The whole file. The rules read its `formats` as they read a house format."""

    name: NonEmpty
    default_format: NonEmpty
    formats: dict[str, dict[str, Any]]
    aliases: list[str] = Field(default_factory=list)
    unverified: list[str] = Field(default_factory=list)
    unit_field: str = ""
    usual_size: Count | None = None
    shorthand: list[str] = Field(default_factory=list)
    lookup_shorthand: list[str] = Field(default_factory=list)
    group_by: str = ""
    sort_by: str = ""
    sample_field: str = ""
    card_marks: str = ""
    own_fields: dict[str, CardField] = Field(default_factory=dict, alias="fields")
    leader: Leader | None = None
    codes: Codes | None = None
    words: Words = Field(default_factory=Words)
    skills: Skills = Field(default_factory=Skills)
    setup: Setup = Field(default_factory=Setup)
    needs: Needs | None = None
    battle: Battle | None = None
    promotion: Promotion | None = None
    tuning: Tuning = Field(default_factory=Tuning)
    card_list: CardList | None = Field(default=None, alias="upstream")
    name_lists: list[NameList] = Field(default_factory=list)
    questions: list[UsualQuestion] = Field(default_factory=list)
    stats: list[Stat] = Field(default_factory=list)


class Game(GameFile):
    """A game that has been loaded: what its file says, and what follows from that."""

    id: str
    file: InstanceOf[TomlFile]
    built_in: bool

    def __hash__(self) -> int:
        return hash(self.id)

    def __eq__(self, other: object) -> bool:
        return self is other

    @cached_property
    def fields(self) -> dict[str, CardField]:
        """The game's own fields, after the two that every card has."""
        return {"name": CardField(type="text"), "code": CardField(type="text", many=True), **self.own_fields}

    @property
    def leader_word(self) -> str:
        return self.leader.word if self.leader else "leader"

    @property
    def leader_label(self) -> str:
        """What players write before a leader's name: the first of the game's words for it."""
        return self.words.leader[0] if self.words.leader else self.leader_word

    @property
    def lists(self) -> list[Upstream]:
        return [self.card_list, *self.name_lists] if self.card_list else [*self.name_lists]

    @property
    def saves_codes(self) -> bool:
        return bool(self.codes and self.codes.saved)

    @property
    def set_form(self) -> str:
        """A regular expression for the name of a set, or an empty text."""
        return self.codes.set if self.codes else ""

    @cached_property
    def code_pattern(self) -> Pattern | None:
        return self.compiled(whole_word(self.codes.pattern), "codes", "pattern") if self.codes else None

    @cached_property
    def compiled(self) -> Callable[..., Pattern]:
        """Compiles an expression that is built round the one at a key of the game's file: `compiled(source, *key)`."""

        @cache
        def compile_once(source: str, *key: str) -> Pattern:
            if self.built_in:
                return re.compile(source)
            return TimedPattern(source, lambda cause: self.file.error(cause, *key))

        return compile_once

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
        for alias, value in self.fields[field].aliases.items():
            if name_key(alias) == name_key(text):
                return value
        return text

    def code_from(self, found: re.Match[str]) -> Code:
        return Code(*_number_and_mark(self, found[0]), *found.span())

    def number_of(self, code: str) -> str:
        return _number_and_mark(self, code)[0]


@lru_cache(maxsize=1 << 13)
def _number_and_mark(game: Game, code: str) -> tuple[str, str]:
    found = game.code_pattern.fullmatch(code) if game.code_pattern else None
    if not found or not game.codes:
        return code.upper(), ""
    mark_group = found.re.groupindex.get("mark")
    groups = [group for index, group in enumerate(found.groups(""), 1) if index != mark_group]
    number = game.codes.number.format(*(group.lstrip("0") or group[:1] for group in groups))
    mark = (found["mark"] or "") if mark_group else ""
    return number.upper(), mark.strip()
