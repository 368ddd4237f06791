"""How a battle's odds look in the terminal."""

from __future__ import annotations

from collections.abc import Iterator

from deckcheck.analysis.battle_odds import BattleOdds, BattleSide, BattleTable
from deckcheck.cli.output import Line, joined, styled, wrapped
from deckcheck.cli.tables import table
from deckcheck.cli.views.common import closing_lines, exactly
from deckcheck.phrases import percent


def battle_lines(odds: BattleOdds, lang: str, verbose: bool) -> Iterator[Line]:
    for label, side in (("Attacks", odds.attacker), ("Defends", odds.defender)):
        fighter = side.combatant.fighter
        bonus = f" {fighter.bonus:+}" if fighter.bonus else ""
        skills = f" {side.from_skills:+} by skills" if side.from_skills else ""
        yield from wrapped(f"{_name(side, lang)}: {fighter.unit.attack}{bonus}{skills}", 9, label)
        yield from wrapped(", ".join(f"{total} at {percent(share, 0)}" for total, share in side.totals.items()), 9)
    yield ""
    for chance, when in ((odds.chance, "to win"), (odds.critical_chance, "with a critical hit")):
        yield joined(styled(percent(chance).rjust(7), "strong"), when, exactly(chance, verbose))
    yield from closing_lines(odds.assumed, verbose)


def battle_table_lines(odds: BattleTable, lang: str, verbose: bool) -> Iterator[Line]:
    decimals = 2 if verbose else 0
    rows = []
    for side in odds.attackers:
        attack = f"{side.combatant.fighter.unit.attack}" + (f"{side.from_skills:+}" if side.from_skills else "")
        chances = [percent(side.chance_to_reach(total), decimals) for total in odds.totals]
        rows.append([_name(side, lang), attack, *chances])
    yield styled("The chance to beat a defender's total", "strong")
    yield from table(("", "attack", *map(str, odds.totals)), rows, right=range(1, len(odds.totals) + 2))
    yield from closing_lines(odds.assumed, verbose)


def _name(side: BattleSide, lang: str) -> str:
    return side.combatant.deck.pile.catalog.name_in(side.combatant.card, lang)
