"""The things that can happen within a battle, by its rules or by a skill."""

from __future__ import annotations

from deckcheck.games.cipher.cards import PlayCard
from deckcheck.games.cipher.changes import move_card, raise_event
from deckcheck.games.cipher.derived import battle_total, has, highest
from deckcheck.games.cipher.table import Table


def try_support(table: Table, card: PlayCard, unit: PlayCard) -> None:
    """A card of the unit's own name fails."""
    board = table.board
    is_refused = card.shares_a_name(unit) and not (
        unit.face.takes_support_of_its_name or has(board, "accepts_support", unit, card)
    )
    if is_refused or has(board, "refuses_support", unit, card):
        fail_support(table, card, unit)
    else:
        raise_event(table, "supported", unit, card)


def fail_support(table: Table, card: PlayCard, unit: PlayCard) -> None:
    """It goes to the retreat at once."""
    assert table.board.battle
    table.board.battle.unsupported += (unit,)
    raise_event(table, "support_fails", unit, card)
    move_card(table, card, "retreat")


def make_critical(table: Table) -> None:
    """It adds the total of this moment again."""
    board, battle = table.board, table.board.battle
    assert battle
    times = highest(board, "critical_times", battle.attacker, usual=2)
    battle.is_critical, battle.extra = True, (times - 1) * battle_total(board, battle.attacker)
    raise_event(table, "makes_critical", battle.attacker, battle.defender)


def evade(table: Table) -> None:
    battle = table.board.battle
    assert battle
    battle.is_evaded = True
    raise_event(table, "evades", battle.defender, battle.attacker)
    raise_event(table, "is_evaded", battle.attacker, battle.defender)
