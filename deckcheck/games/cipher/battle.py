"""One attack, step by step. The check runs between the steps."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from deckcheck.games.cipher.board import Battle, Board
from deckcheck.games.cipher.cards import NO_NAMES, PlayCard
from deckcheck.games.cipher.changes import BY_ATTACK, destroy, move_card, raise_event, tap
from deckcheck.games.cipher.derived import battle_total, can_evade, has, highest
from deckcheck.games.cipher.script import Run
from deckcheck.games.cipher.skills.running import resolve
from deckcheck.games.cipher.table import Question, Table


def declare(table: Table, unit: PlayCard, target: PlayCard) -> None:
    board = table.board
    board.battle = Battle(unit, target)
    board.attacked.add(unit)
    board.attacks += 1
    tap(table, unit, BY_ATTACK)
    raise_event(table, "attacks", unit, target)
    raise_event(table, "attacked", target, unit)
    table.agenda += _STEPS_FROM_THE_LAST


def _ongoing(board: Board) -> Battle | None:
    battle = board.battle
    return None if not battle or battle.is_broken_off else battle


def _flip_supports(table: Table) -> None:
    """A card that fails to support goes to the retreat at once."""
    if not (battle := _ongoing(table.board)):
        return
    first, second = battle.flips = (_flip(table, battle.attacker.owner), _flip(table, battle.defender.owner))
    for unit, card in ((battle.attacker, first), (battle.defender, second)):
        if not card or table.board.fields[unit.owner].is_dummy:
            continue
        if _gives_support(table.board, card, unit):
            raise_event(table, "supported", unit, card)
        else:
            raise_event(table, "support_fails", unit, card)
            move_card(table, card, "retreat")


def _flip(table: Table, player: int) -> PlayCard | None:
    field, pile = table.board.fields[player], table.zones[player]["pile"]
    if table.dummy and field.is_dummy:
        # It has no pile: each flip is drawn afresh.
        cards = table.dummy.supports
        field.support.append(cards[int(table.luck[player].random.random() * len(cards))])
    elif pile:
        move_card(table, pile[0], "support")
    return field.support[-1] if field.support else None


def _gives_support(board: Board, card: PlayCard, unit: PlayCard) -> bool:
    if card.shares_a_name(unit) and not unit.face.takes_support_of_its_name:
        return False
    return not has(board, "refuses_support", unit, card)


def _attackers_emblem(table: Table) -> None:
    if battle := _ongoing(table.board):
        _support_skills(table, battle.attacker, "defending")


def _defenders_emblem(table: Table) -> None:
    if battle := _ongoing(table.board):
        _support_skills(table, battle.defender, "attacking")


def _support_skills(table: Table, unit: PlayCard, other_role: str) -> None:
    for card in table.board.fields[unit.owner].support:
        for skill in reversed(card.support_skills):
            if skill.role != other_role and not has(table.board, "no_emblem", unit):
                table.agenda.append(partial(resolve, run=Run(card, skill, NO_NAMES, skill.steps)))


def offer_a_critical_hit(table: Table) -> None:
    battle = _ongoing(table.board)
    if battle and (cards := critical_cards(table.board, battle.attacker, table.zones[battle.attacker.owner]["hand"])):
        table.ask(Question(battle.attacker.owner, "critical", cards, may_pass=True), _make_critical)


def critical_cards(board: Board, unit: PlayCard, hand: Sequence[PlayCard]) -> list[PlayCard]:
    """Those that would pay for the unit's critical hit."""
    return [] if has(board, "no_critical", unit) else _payments(board, unit, hand, "critical_with")


def _payments(board: Board, unit: PlayCard, hand: Sequence[PlayCard], other_way: str) -> list[PlayCard]:
    if other_way in board.in_force:
        return [card for card in hand if card.shares_a_name(unit) or has(board, other_way, unit, card)]
    is_another = unit.face.names.isdisjoint
    return [card for card in hand if not is_another(card.face.names)]


def _make_critical(table: Table, card: PlayCard | None) -> None:
    """It adds the total of this moment again."""
    board, battle = table.board, table.board.battle
    if card and battle:
        move_card(table, card, "retreat")
        times = highest(board, "critical_times", battle.attacker, usual=2)
        battle.critical, battle.extra = card, (times - 1) * battle_total(board, battle.attacker)
        raise_event(table, "makes_critical", battle.attacker, card)


def _offer_an_evade(table: Table) -> None:
    board, battle = table.board, _ongoing(table.board)
    if not battle or board.fields[battle.defender.owner].is_dummy:
        return
    cards = _payments(board, battle.defender, table.zones[battle.defender.owner]["hand"], "evade_with")
    if cards and can_evade(board, battle.defender, battle.attacker):
        table.ask(Question(battle.defender.owner, "evade", cards, may_pass=True), _evade)


def _evade(table: Table, card: PlayCard | None) -> None:
    battle = table.board.battle
    if card and battle:
        move_card(table, card, "retreat")
        battle.evade = card
        raise_event(table, "evades", battle.defender, battle.attacker)
        raise_event(table, "is_evaded", battle.attacker, battle.defender)


def totals(board: Board, battle: Battle) -> tuple[int, int]:
    """The attacker's and the defender's, as they stand."""
    return battle_total(board, battle.attacker) + battle.extra, battle_total(board, battle.defender)


def _compare(table: Table) -> None:
    """The attacker wins a tie, and a failed attack costs nothing."""
    board, battle = table.board, table.board.battle
    assert battle
    attacker, defender = battle.attacker, battle.defender
    total, against = totals(board, battle)
    is_fought = not battle.is_broken_off
    reaches_the_total = is_fought and total >= against and not battle.evade
    battle.is_hit = reaches_the_total and not has(board, "survives_attack", defender, attacker)
    battle.is_decided = True
    orbs = highest(board, "orbs", attacker, usual=1)
    if table.log is not None:
        _report(table, battle, total, against, orbs)
    if battle.is_hit:
        destroy(table, defender, attacker, BY_ATTACK, orbs)
    elif is_fought:
        raise_event(table, "attack_fails", attacker, defender)
        raise_event(table, "withstands", defender, attacker)


def _announce_the_end(table: Table) -> None:
    """Skills that keep a support card out of the retreat have their turn."""
    raise_event(table, "support_leaves")


def _retire_supports(table: Table) -> None:
    for field in table.board.fields:
        if field.is_dummy:
            field.support.clear()
        while field.support:
            move_card(table, field.support[0], "retreat")
    battle = table.board.battle
    assert battle
    raise_event(table, "attack_ends", battle.attacker, battle.defender)


def _end(table: Table) -> None:
    board = table.board
    board.battle = None
    if board.timed:
        board.end([effect for effect in board.timed if effect.until == "battle"])


STEPS = (
    _flip_supports,
    _attackers_emblem,
    _defenders_emblem,
    offer_a_critical_hit,
    _offer_an_evade,
    _compare,
    _announce_the_end,
    _retire_supports,
    _end,
)
_STEPS_FROM_THE_LAST = STEPS[::-1]


def _report(table: Table, battle: Battle, total: int, against: int, orbs: int) -> None:
    board, defender = table.board, battle.defender
    foe = board.fields[defender.owner]
    support, foes_support = (card and card.face.id for card in battle.flips or (None, None))
    orbs_broken = orbs if battle.is_hit and board.is_main(defender) else 0
    facts = {
        "support": support,
        "supported": bool(board.fields[battle.attacker.owner].support),
        "critical": battle.critical and battle.critical.face.id,
        "total": total,
        "against": against,
        "hit": battle.is_hit,
        "orbs": max(foe.orb_count - orbs_broken, 0),
    }
    if not foe.is_dummy:
        facts |= {"target": defender.face.id, "is_main": board.is_main(defender), "foes_support": foes_support}
        facts["evade"] = battle.evade and battle.evade.face.id
    if battle.is_broken_off:
        facts["broken_off"] = True
    table.report(battle.attacker.owner, "attack", battle.attacker, **facts)
