"""An attack's exact chance, from the cards that the attacking player has not seen."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from deckcheck.games.cipher.battle import gives_support, total_of, working_emblems
from deckcheck.games.cipher.cards import PlayCard
from deckcheck.games.cipher.state import Field, Fighter, Table
from deckcheck.games.cipher.units import Unit


class AttackChance(NamedTuple):
    """The chance to reach the defender's total, without a critical hit and with one. An evade is left out."""

    plain: Fraction
    critical: Fraction


def attack_chance(table: Table, own: Field, unit: Unit, target: Unit) -> AttackChance:
    foe = table.opponent_of(own)
    attacker, defender = Fighter(own, unit), Fighter(foe, target)
    attacks = _totals(attacker, defender, table.side_of(own).next_flips(), is_attacking=True)
    defences = _totals(defender, attacker, foe.hidden_cards(), is_attacking=False)
    plain = critical = 0
    for attack, attack_ways in attacks.items():
        for defence, defence_ways in defences.items():
            against = defence.without_emblems if attack.seals else defence.total
            is_barred = attack.bars_critical or (defence.bars_critical and not attack.seals)
            if attack.total >= against:
                plain += attack_ways * defence_ways
            if attack.total * (1 if is_barred else 2) >= against:
                critical += attack_ways * defence_ways
    ways = attacks.total() * defences.total()
    return AttackChance(Fraction(plain, ways), Fraction(critical, ways))


class _Outcome(NamedTuple):
    """What one flip does for a fighter."""

    total: int
    without_emblems: int
    seals: bool
    bars_critical: bool


def _totals(fighter: Fighter, other: Fighter, flips: Sequence[PlayCard], *, is_attacking: bool) -> Counter[_Outcome]:
    """The number of flips that give each outcome. With no card to flip, there is one, without support."""
    outcomes: Counter[_Outcome] = Counter()
    for card, copies in (Counter(flips) or {None: 1}).items():
        fighter.supports = card if card and gives_support(card, fighter.unit) else None
        emblems = list(working_emblems(fighter, is_attacking=is_attacking))
        base = total_of(fighter, other, is_attacking=is_attacking)
        bonus = sum(emblem.amount for emblem in emblems if emblem.effect == "bonus")
        effects = [emblem.effect for emblem in emblems]
        outcomes[_Outcome(base + bonus, base, "seal" in effects, "no critical" in effects)] += copies
    return outcomes
