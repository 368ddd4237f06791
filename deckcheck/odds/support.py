"""The printed support that a unit gets when it flips a card of its pile."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from deckcheck.cards.card import Card
from deckcheck.cards.game import Battle
from deckcheck.cards.names import name_key
from deckcheck.cards.query.parser import game_filter
from deckcheck.errors import DeckcheckError
from deckcheck.odds.pile import Pile, PileRow
from deckcheck.phrases import quoted


class Support(NamedTuple):
    """What a unit gets from its pile: the number of cards for each value, with misses among the 0s."""

    unit: Card
    name: str
    cards: Counter[int]
    misses: int

    @property
    def size(self) -> int:
        return self.cards.total()

    @property
    def effective(self) -> Fraction:
        """The mean support."""
        return Fraction(sum(value * count for value, count in self.cards.items()), self.size)

    @property
    def miss_rate(self) -> Fraction:
        return Fraction(self.misses, self.size)


def battle_rules(pile: Pile) -> Battle:
    """The fields by which the pile's game fights. Raises if it has no such battles."""
    game = pile.catalog.game
    if not game.battle:
        raise DeckcheckError(f"{game.name} has no battles of this kind")
    return game.battle


class _SupportCards:
    """A pile's cards as support, sorted once for all the units that are asked about."""

    def __init__(self, pile: Pile) -> None:
        self._pile = pile
        self._rules = rules = battle_rules(pile)
        self._first_rows = {row.card.id: row for row in reversed(pile.rows)}
        self._unknown = [row.card for row in pile.rows if self._lacks_facts(row.card)]
        self._values: Counter[int] = Counter()
        self._rows_that_miss: dict[str, set[PileRow]] = defaultdict(set)
        for row in pile.rows:
            self._values[row.card.number(rules.support)] += row.copies
            for name in names_of(row.card, rules):
                self._rows_that_miss[name].add(row)

    def support_for(self, unit: Card) -> Support:
        rules, in_play = self._rules, self._row_in_play(unit)
        values = self._values.copy()
        if in_play:
            values[in_play.card.number(rules.support)] -= 1
        if not values.total():
            raise DeckcheckError("the pile is empty, so there is no card to flip")
        if unknown := [card for card in (unit, *self._unknown) if self._lacks_facts(card)]:
            raise self._pile.unknown_facts_error(unknown, "the support")
        misses = 0
        for row in {row for name in _names_that_miss(self._pile, unit) for row in self._rows_that_miss[name]}:
            copies = row.copies - 1 if row is in_play else row.copies
            values[row.card.number(rules.support)] -= copies
            values[0] += copies
            misses += copies
        return Support(unit, unit.shown(rules.name), +values, misses)

    def _row_in_play(self, unit: Card) -> PileRow | None:
        """The row that the unit's copy has left, or None for the leader, who was never in the pile."""
        if self._pile.leader and self._pile.leader.id == unit.id:
            return None
        if unit.id not in self._first_rows:
            raise DeckcheckError(f"{quoted(unit.name)} is not in the deck")
        return self._first_rows[unit.id]

    def _lacks_facts(self, card: Card) -> bool:
        return card.values(self._rules.name) is None or card.values(self._rules.support) is None


def misses_for(pile: Pile, unit: Card) -> Callable[[Card], bool]:
    """A test of whether a card, flipped for this unit, gives no support."""
    rules, names = battle_rules(pile), _names_that_miss(pile, unit)
    return lambda card: not names.isdisjoint(names_of(card, rules))


def _names_that_miss(pile: Pile, unit: Card) -> frozenset[str]:
    return frozenset() if takes_any_support(pile, unit) else names_of(unit, battle_rules(pile))


def takes_any_support(pile: Pile, unit: Card) -> bool:
    excepted = battle_rules(pile).excepted
    return bool(excepted and game_filter(pile.catalog, excepted, "battle", "excepted").matches(unit))


def support_for(pile: Pile, unit: Card) -> Support:
    return _SupportCards(pile).support_for(unit)


def support_by_unit(pile: Pile) -> list[Support]:
    """The support of each unit in the deck: the leader's first, and then those that get the least.

    One card stands for all with the same names.
    """
    rules = battle_rules(pile)
    units: dict[frozenset[str], Card] = {}
    for card in filter(None, (pile.leader, *(row.card for row in pile.rows))):
        units.setdefault(names_of(card, rules), card)
    found = map(_SupportCards(pile).support_for, units.values())
    return sorted(found, key=lambda support: (support.unit is not pile.leader, support.effective))


def names_of(card: Card, rules: Battle) -> frozenset[str]:
    return frozenset(name_key(str(value)) for value in card.values(rules.name) or ())
