"""What the pilot makes of a card, whatever the table is like."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import lru_cache

from deckcheck.games.cipher.board import Battle, Board, Field
from deckcheck.games.cipher.cards import NEVER, Face, PlayCard
from deckcheck.games.cipher.derived import attack_of, cost_of, promotion_cost_of, range_of
from deckcheck.games.cipher.script import Begin, Choose, Flip, Give, Pay, Skill

_ARRIVALS = {"deployed", "class_changed", "levelled"}
_COSTS = {"cost", "cost_is", "promote", "promote_is"}


@dataclass(frozen=True, slots=True, eq=False)
class Profile:
    """`attack` is what it has by itself against a Main Character, and `support` includes its emblem's bonus.

    It `greets` if another unit's arrival sets off a skill of its. `flips` is the most bonds that one of its skills
    flips.
    """

    face: Face
    name: str
    names: frozenset[str]
    colors: frozenset[str]
    cost: int
    promote: int
    attack: int
    support: int
    range: frozenset[int | str]
    reaches_the_front: bool
    skills: int
    acts: bool
    greets: bool
    flips: int
    counts_bonds: bool
    works_as_a_bond: bool

    def is_an_upgrade_of(self, old: Profile) -> bool:
        """It is no weaker and no cheaper. Of two with the same attack, the dearer has the better skills."""
        cost, old_cost = self.face.cost, old.face.cost
        if cost < old_cost or self.face.attack < old.face.attack:
            return False
        return (cost, self.reaches_the_front, self.attack) > (old_cost, old.reaches_the_front, old.attack)

    @property
    def is_a_class_change(self) -> bool:
        return self.promote != NEVER


@lru_cache(maxsize=4096)
def profile_of(face: Face) -> Profile:
    card, foe = PlayCard(face, 0), PlayCard(Face(), 1)
    board = Board((Field(card, units=[card]), Field(foe, units=[foe])), battle=Battle(card, foe))
    board.put_in_force(card.standing.get("units", ()))
    reach = range_of(board, card)
    in_play = [skill for skill in face.skills if skill.zone == "units" and skill.kind != "innate"]
    return Profile(
        face=face,
        name=face.name,
        names=face.names,
        colors=face.colors,
        cost=face.cost,
        promote=face.promote,
        attack=attack_of(board, card),
        support=face.support + sum(map(_attackers_bonus, card.support_skills)),
        range=reach,
        reaches_the_front=not reach.isdisjoint((1, 2)),
        skills=len(in_play),
        acts=any(skill.kind == "activated" for skill in in_play),
        greets=any(trigger.event in _ARRIVALS for skill in in_play for trigger in skill.triggers),
        flips=max(map(flips_for, in_play), default=0),
        counts_bonds=any("all_bonds" in skill.words for skill in in_play if skill.kind == "constant"),
        works_as_a_bond=any(skill.zone == "bonds" for skill in face.skills),
    )


def profile_in_hand(board: Board, card: PlayCard) -> Profile:
    """With its costs as skills have them now."""
    if not card.innate and _COSTS.isdisjoint(board.in_force):
        return profile_of(card.face)
    return _priced(card.face, cost_of(board, card), promotion_cost_of(board, card))


@lru_cache(maxsize=4096)
def _priced(face: Face, cost: int, promote: int) -> Profile:
    profile = profile_of(face)
    return profile if (cost, promote) == (face.cost, face.promote) else replace(profile, cost=cost, promote=promote)


@lru_cache(maxsize=4096)
def is_only_for_attacks(skill: Skill) -> bool:
    """Whether all that it does is over by the turn's end."""
    effects = [step for step in skill.steps if not isinstance(step, Begin | Pay | Choose)]
    return all(isinstance(step, Give) and step.until == "turn" for step in effects)


def flips_for(skill: Skill) -> int:
    return sum(step.count for step in skill.cost if isinstance(step, Flip))


def _attackers_bonus(skill: Skill) -> int:
    gifts = [step for step in skill.steps if isinstance(step, Give) and skill.role != "defending"]
    return sum(grant.amount for step in gifts for grant in step.grants if grant.kind == "attack")
