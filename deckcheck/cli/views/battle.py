"""How a battle's odds look in the terminal."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction

from deckcheck.analysis.battle_odds import BattleOdds, BattleTable
from deckcheck.cli.output import Line, joined, styled, wrapped
from deckcheck.cli.tables import table
from deckcheck.cli.views.common import closing_lines, exactly
from deckcheck.phrases import percent


def battle_lines(odds: BattleOdds, lang: str, verbose: bool) -> Iterator[Line]:
    for label, (pile, combatant) in (("Attacks", odds.attacker), ("Defends", odds.defender)):
        name = pile.catalog.name_in(combatant.support.unit, lang)
        bonus = f" {combatant.bonus:+}" if combatant.bonus else ""
        yield from wrapped(f"{name}: {combatant.power}{bonus}", 9, label)
        yield from wrapped(", ".join(f"{total} at {_whole(share)}" for total, share in combatant.totals.items()), 9)
    yield ""
    for chance, when in ((odds.chance, "to win"), (odds.critical_chance, "with a critical hit")):
        yield joined(styled(percent(chance).rjust(7), "strong"), when, exactly(chance, verbose))
    yield from closing_lines(odds.summary, odds.assumptions, verbose)


def battle_table_lines(odds: BattleTable, lang: str, verbose: bool) -> Iterator[Line]:
    shown = percent if verbose else _whole
    rows = []
    for attacker in odds.attackers:
        chances = [shown(attacker.chance_to_reach(total)) for total in odds.totals]
        rows.append([odds.pile.catalog.name_in(attacker.support.unit, lang), str(attacker.power), *chances])
    yield styled("The chance to beat a defender's total", "strong")
    yield from table(("", "attack", *map(str, odds.totals)), rows, right=range(1, len(odds.totals) + 2))
    yield from closing_lines(odds.summary, odds.assumptions, verbose)


def _whole(chance: Fraction) -> str:
    """The chance in whole percent. Only a sure thing is 100%, and only an impossible one 0%."""
    if 0 < chance < 1:
        return f"{min(max(round(chance * 100), 1), 99)}%"
    return f"{chance * 100}%"
