"""Cards as the rules see them: a `Face` is what is printed, and a `PlayCard` is one copy on the table."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from deckcheck.games.cipher.script import Duration, Grant, Names, Skill, Trigger

# The cost of what cannot be paid for: a printed X that no skill sets, or a class change that the card does not have.
NEVER = 1000
COLORS = frozenset({"Red", "Blue", "White", "Black", "Green", "Purple", "Yellow", "Brown"})
NO_NAMES: Names = {}
ACTIVATED = "activated"
# The source of an effect that no card's skill gave.
NO_SKILL = Skill("activated")
_NO_GRANT, _NO_TRIGGER = Grant(""), Trigger("")


@dataclass(frozen=True, slots=True, eq=False)
class Face:
    """`code` is the printing that the list names. `names` are the keys of its unit's names, and `name` is the first.

    `script` has a line for each of its text, which is empty if that is not played. `skills` are that script, compiled.
    """

    id: str = ""
    code: str = ""
    title: str = ""
    name: str = ""
    names: frozenset[str] = frozenset()
    colors: frozenset[str] = frozenset()
    symbols: frozenset[str] = frozenset()
    cost: int = NEVER
    promote: int = NEVER
    attack: int = 0
    support: int = 0
    range: frozenset[int] = frozenset()
    can_be_bonded: bool = True
    takes_support_of_its_name: bool = False
    script: tuple[str, ...] = ()
    skills: tuple[Skill, ...] = ()

    def __repr__(self) -> str:
        return f"Face({self.title!r})"


class Term(NamedTuple):
    """How long an effect lasts that a skill gave. Unless it `outlives_its_card`, it ends when that changes zones."""

    until: Duration | Literal["lent"]
    last_turn: int = 0
    outlives_its_card: bool = False


@dataclass(slots=True, eq=False)
class Effect:
    """A modifier, trigger or given skill that is in force. `key` is the modifier's kind, the event, or `ACTIVATED`.

    It is never changed once made.
    """

    key: str
    card: PlayCard
    skill: Skill
    grant: Grant
    names: Names
    term: Term | None = None
    trigger: Trigger = _NO_TRIGGER

    @property
    def is_of_a_given_skill(self) -> bool:
        """If a timed effect is not, its `skill` is the one that gave it."""
        return self.grant is _NO_GRANT or self.grant in self.skill.grants


class PlayCard:
    """One copy of a card. A unit is known by its top card. `owner` is 0 or 1, whoever goes first.

    `standing` are the effects that it has in each open zone, `in_hand` its triggers there, and `innate` the modifiers
    that it has anywhere, by kind.
    """

    __slots__ = ("activated", "face", "in_hand", "innate", "owner", "standing", "support_skills")

    def __init__(self, face: Face, owner: int) -> None:
        self.face, self.owner = face, owner
        self.activated = tuple(skill for skill in face.skills if skill.kind == "activated")
        self.support_skills = tuple(skill for skill in face.skills if skill.kind == "support")
        self.standing: dict[str, tuple[Effect, ...]] = {}
        self.innate: dict[str, tuple[Effect, ...]] = {}
        for skill in face.skills:
            for effect in effects_of(self, skill):
                effects, key = (self.innate, effect.key) if skill.kind == "innate" else (self.standing, skill.zone)
                effects[key] = (*effects.get(key, ()), effect)
        self.in_hand = self.standing.pop("hand", ())

    def __repr__(self) -> str:
        return f"PlayCard({self.face.title!r})"

    def shares_a_name(self, other: PlayCard) -> bool:
        return not self.face.names.isdisjoint(other.face.names)


def effects_of(card: PlayCard, skill: Skill, names: Names = NO_NAMES, term: Term | None = None) -> Iterator[Effect]:
    """What is in force while the card has the skill. An activated skill of its own needs nothing."""
    if skill.kind == "activated" and term:
        yield Effect(ACTIVATED, card, skill, _NO_GRANT, names, term)
    for trigger in skill.triggers:
        yield Effect(trigger.event, card, skill, _NO_GRANT, names, term, trigger)
    for grant in skill.grants:
        yield Effect(grant.kind, card, skill, grant, names, term)


HIDDEN_ZONES = ("hand", "pile", "orbs")
UNSEEN = Face(title="a card")
# What stands for a card that a player may not look at, by its owner and zone.
CARD_BACKS = tuple({zone: PlayCard(UNSEEN, owner) for zone in HIDDEN_ZONES} for owner in (0, 1))
