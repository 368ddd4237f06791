"""One attack: each side flips the top card of its pile for support, and the attacker wins a tie."""

from __future__ import annotations

from collections import Counter
from fractions import Fraction
from typing import NamedTuple

from deckcheck.cards.card import Card
from deckcheck.cards.filter_parser import game_filter
from deckcheck.cards.game import Battle
from deckcheck.cards.names import key
from deckcheck.findings import DeckcheckError, quoted
from deckcheck.odds.pile import Pile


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
        return Fraction(sum(value * count for value, count in self.cards.items()), self.size)

    @property
    def miss_rate(self) -> Fraction:
        return Fraction(self.misses, self.size)


class Side(NamedTuple):
    support: Support
    power: int
    bonus: int = 0

    @property
    def totals(self) -> dict[int, Fraction]:
        cards, size = self.support.cards, self.support.size
        return {self.power + self.bonus + value: Fraction(cards[value], size) for value in sorted(cards)}


def battle_rules(pile: Pile) -> Battle:
    game = pile.catalog.game
    if not game.battle:
        raise DeckcheckError(f"{game.name} has no battles of this kind")
    return game.battle


def support_for(pile: Pile, unit: Card) -> Support:
    """The unit is in play, so unless it is the leader, one of its copies has left the pile."""
    rules = battle_rules(pile)
    is_excepted = game_filter(pile.catalog, rules.excepted, "battle", "excepted").matches if rules.excepted else None
    copies = Counter({row: row.copies for row in pile.rows})
    if not pile.leader or pile.leader.id != unit.id:
        if not (own := next((row for row in pile.rows if row.card.id == unit.id), None)):
            raise DeckcheckError(f"{quoted(unit.name)} is not in the deck")
        copies -= Counter([own])
    if not copies:
        raise DeckcheckError("the pile is empty, so there is no card to flip")
    cards = [unit, *(row.card for row in copies)]
    if unknown := [card for card in cards if card.values(rules.name) is None or card.values(rules.support) is None]:
        raise pile.lacking_facts(unknown, "the support")
    values: Counter[int] = Counter()
    misses = 0
    for row, count in copies.items():
        is_miss = bool(_names(row.card, rules) & _names(unit, rules)) and not (is_excepted and is_excepted(row.card))
        values[0 if is_miss else row.card.number(rules.support)] += count
        misses += count * is_miss
    return Support(unit, unit.shown(rules.name), values, misses)


def support_by_unit(pile: Pile) -> list[Support]:
    """One card stands for all with the same names. The leader is first, and then those that get the least."""
    rules = battle_rules(pile)
    units: dict[frozenset[str], Card] = {}
    for card in filter(None, (pile.leader, *(row.card for row in pile.rows))):
        units.setdefault(_names(card, rules), card)
    found = [support_for(pile, card) for card in units.values()]
    return sorted(found, key=lambda own: (own.unit is not pile.leader, own.effective))


def side_of(pile: Pile, unit: Card, bonus: int) -> Side:
    support, power = support_for(pile, unit), battle_rules(pile).power
    if unit.values(power) is None:
        raise pile.lacking_facts([unit], f"the {power}")
    return Side(support, unit.number(power), bonus)


def chance_to_win(attacker: Side, defender: Side, *, is_critical: bool = False) -> Fraction:
    """A critical hit doubles the attacker's whole total."""
    wins = (
        own * other
        for attack, own in attacker.totals.items()
        for defence, other in defender.totals.items()
        if attack * (2 if is_critical else 1) >= defence
    )
    return sum(wins, Fraction(0))


def _names(card: Card, rules: Battle) -> frozenset[str]:
    return frozenset(key(str(value)) for value in card.values(rules.name) or ())
