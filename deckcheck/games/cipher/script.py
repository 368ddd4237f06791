"""A skill once it is compiled: when it works, and its steps. None of this changes during a game."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

if TYPE_CHECKING:
    from deckcheck.games.cipher.board import Scope
    from deckcheck.games.cipher.cards import PlayCard

Cards = Callable[["Scope"], Sequence["PlayCard"]]
Number = Callable[["Scope"], int]
Test = Callable[["Scope"], object]
Filter = Callable[["Scope", "PlayCard"], object]
# The cards that each name of a script stands for.
Names = Mapping[str, Sequence["PlayCard"]]
Duration = Literal["battle", "turn", "next_turn", "own_next_turn", "leaving", "game"]
Kind = Literal["activated", "trigger", "constant", "innate", "support"]


@dataclass(slots=True, eq=False)
class Grant:
    """One modifier, such as +10 attack. It is for the `targets`, or else for the card that has it.

    The `amount` counts once for each of `per`, and `values_from` finds the `values` if they depend on the table. It
    applies while its `test` holds, and `only` against such cards. The values of one that `lends` are skills.
    """

    kind: str
    amount: int = 0
    values: Collection[Any] = ()
    only: Filter | None = None
    only_as_written: str = ""
    per: Number | None = None
    test: Test | None = None
    targets: Cards | None = None
    values_from: Callable[[Scope], Collection[Any]] | None = None

    def counted(self, scope: Scope) -> Grant:
        """The same, with its amount and values as they are now."""
        if not (self.per or self.values_from):
            return self
        amount = self.amount * self.per(scope) if self.per else self.amount
        values = self.values_from(scope) if self.values_from else self.values
        return Grant(self.kind, amount, values, self.only, self.only_as_written)


class Pattern(NamedTuple):
    """The cards that may have a part in an event, and the name for the one that had it."""

    cards: Cards
    name: str


class Trigger(NamedTuple):
    """An event whose parts fit the `patterns`. Its cause has all the `causes` and none that is `ruled_out`."""

    event: str
    patterns: tuple[Pattern, ...] = ()
    causes: frozenset[str] = frozenset()
    ruled_out: frozenset[str] = frozenset()
    source: Cards | None = None


class Cause(NamedTuple):
    """Why something happened, in the words that a trigger may ask for, and by which card's attack or skill."""

    words: Collection[str] = ()
    source: PlayCard | None = None


@dataclass(frozen=True, slots=True, eq=False)
class Step:
    """`reads` are the names that it uses, and `name` is the one that it binds."""

    reads: frozenset[str] = frozenset()
    name: str = ""


Steps = tuple[Step, ...]


@dataclass(frozen=True, slots=True, eq=False)
class Begin(Step):
    """From here on, the skill counts as used."""


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Pay(Step):
    cost: Steps


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Flip(Step):
    """Turn so many bonds face down, as a cost."""

    count: int


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Let(Step):
    cards: Cards


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Choose(Step):
    """Pick `count` of the cards, or fewer unless it `is_exact`. `verb` is what is then done with them, if known."""

    cards: Cards
    count: Number
    is_exact: bool = True
    chooser: Literal["owner", "foe", "chance"] = "owner"
    is_of_different_names: bool = False
    is_ordered: bool = False
    verb: str = ""


class Manner(NamedTuple):
    """How a verb is carried out. `unit` is the one that a card goes beside, onto or under."""

    is_tapped: bool = False
    is_face_down: bool = False
    line: int | None = None
    unit: Cards | None = None


PLAINLY = Manner()


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Do(Step):
    """A verb, for each of the cards. Its name is bound to those for which it worked."""

    verb: str
    cards: Cards
    manner: Manner = PLAINLY
    is_cost: bool = False


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Draw(Step):
    count: Number
    is_for_the_foe: bool = False


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Give(Step):
    """What `is_for_the_player` lasts whatever becomes of the card."""

    cards: Cards
    grants: tuple[Grant, ...]
    skills: tuple[Skill, ...]
    until: Duration
    is_for_the_player: bool = False


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class If(Step):
    test: Test
    steps: Steps
    otherwise: Steps


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class May(Step):
    """It is offered if the `cost` can be paid. The `steps` include the paying."""

    cost: Steps
    steps: Steps
    otherwise: Steps = ()
    is_repeated: bool = False
    is_the_foes_choice: bool = False


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Either(Step):
    branches: tuple[Steps, ...]
    is_the_foes_choice: bool = False


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Each(Step):
    cards: Cards
    steps: Steps


@dataclass(frozen=True, slots=True, eq=False)
class Skill:
    """It works while its card is in the `zone` and its `test` holds. `line` is its line of the card's text, from 1.

    `text` is its script. What it does is caused by its `origin`: its tags, those of the skill that gave it, and `unit`
    if that is a unit's.
    A trigger that `comes_first` is resolved before destroyed units leave. A support skill works for a unit in its
    `role`. `words` are all that it uses of the script language, with the tags that it asks about.
    """

    kind: Kind = "constant"
    line: int = 0
    text: str = ""
    emblem: str = ""
    tags: frozenset[str] = frozenset()
    origin: frozenset[str] = frozenset()
    zone: str = "units"
    is_once: bool = False
    comes_first: bool = False
    test: Test | None = None
    triggers: tuple[Trigger, ...] = ()
    role: str = ""
    cost: Steps = ()
    steps: Steps = ()
    grants: tuple[Grant, ...] = ()
    words: frozenset[str] = frozenset()


@dataclass(slots=True, eq=False)
class Run:
    """A skill that is being resolved: what its names stand for, and the steps that are left. It is never changed."""

    card: PlayCard
    skill: Skill
    names: Names
    steps: Steps
