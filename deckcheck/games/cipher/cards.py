"""A card as the rules see it: its figures, and the skills that are played."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from deckcheck.cards.card import Card
from deckcheck.cards.names import name_key
from deckcheck.games.cipher.skills.kinds import ANY_COLOR, COLORLESS, Bonus, Description, Emblem, Skill

# The cost of what cannot be paid for: a printed X, or a class change that the card does not have.
NEVER = 1000
NEEDED_FIELDS = ("unit", "cost", "promote", "color", "attack", "support", "range")


@dataclass(frozen=True, slots=True, eq=False)
class PlayCard:
    """All copies of a card are one object. `names` are the keys of its unit's names, of which `name` is the first.

    `bonuses` are for its own unit, and `auras` for allies.
    """

    id: str = ""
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
    reaches_the_front: bool = False
    can_be_bonded: bool = True
    supports_its_name: bool = False
    bonuses: tuple[Bonus, ...] = ()
    auras: tuple[Bonus, ...] = ()
    emblems: tuple[Emblem, ...] = ()

    def __repr__(self) -> str:
        return f"PlayCard({self.title!r})"

    def fits(self, wanted: Description) -> bool:
        if wanted.names and wanted.names.isdisjoint(self.names):
            return False
        if wanted.symbols and wanted.symbols.isdisjoint(self.symbols):
            return False
        if wanted.costs and not wanted.costs[0] <= self.cost <= min(wanted.costs[1], NEVER - 1):
            return False
        return wanted.without.isdisjoint(self.symbols)


def play_card(card: Card, code: str, skills: Sequence[Skill]) -> PlayCard:
    """`code` is the printing that the list names: a few cards were printed in two colours, one to a printing."""
    printed = [printing for printing in card.printings if "color" in printing.facts and printing.code.startswith(code)]
    colors = frozenset(map(str, printed[0].values("color") if printed else card.values("color") or ())) - {COLORLESS}
    names = [name_key(str(name)) for name in card.values("unit") or ()] or [card.id]
    types = {str(symbol).title() for symbol in card.values("type") or ()}
    distances = frozenset(distance for distance in card.values("range") or () if isinstance(distance, int))
    bonuses = [skill for skill in skills if isinstance(skill, Bonus)]
    return PlayCard(
        id=card.id,
        title=card.name,
        name=names[0],
        names=frozenset(names),
        colors=colors,
        symbols=colors | types | {ANY_COLOR if colors else COLORLESS},
        cost=_cost(card, "cost"),
        promote=_cost(card, "promote"),
        attack=card.number("attack"),
        support=card.number("support"),
        range=distances,
        reaches_the_front=not distances.isdisjoint((1, 2)),
        can_be_bonded=not card.has("trait", "unbondable"),
        supports_its_name=card.has("trait", "self-support"),
        bonuses=tuple(bonus for bonus in bonuses if not bonus.to),
        auras=tuple(bonus for bonus in bonuses if bonus.to),
        emblems=tuple(skill for skill in skills if isinstance(skill, Emblem)),
    )


def _cost(card: Card, field: str) -> int:
    return next((value for value in card.values(field) or () if isinstance(value, int)), NEVER)
