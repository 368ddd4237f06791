"""One attack, step by step. The check runs between the steps."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from deckcheck.games.cipher.board import Battle, Board, Field
from deckcheck.games.cipher.cards import NO_NAMES, PlayCard
from deckcheck.games.cipher.changes import destroy, move_card, raise_event, tap
from deckcheck.games.cipher.derived import battle_total, can_evade, grants_on, has, orbs_broken_by, survives_the_hit
from deckcheck.games.cipher.fighting import evade, make_critical, try_support
from deckcheck.games.cipher.script import Cause, Run
from deckcheck.games.cipher.skills.running import resolve
from deckcheck.games.cipher.table import Question, Table


def declare(table: Table, unit: PlayCard, target: PlayCard) -> None:
    board = table.board
    board.battle = Battle(unit, target)
    board.attacked.add(unit)
    board.attacks += 1
    tap(table, unit, Cause(("attack",), unit))
    raise_event(table, "attacks", unit, target)
    raise_event(table, "attacked", target, unit)
    table.agenda += _STEPS_FROM_THE_LAST


def _ongoing(board: Board) -> Battle | None:
    battle = board.battle
    return None if not battle or battle.is_broken_off else battle


def _flip_supports(table: Table) -> None:
    if battle := _ongoing(table.board):
        battle.flips = (_flip(table, battle.attacker.owner), _flip(table, battle.defender.owner))


def _flip(table: Table, player: int) -> PlayCard | None:
    field, pile = table.board.fields[player], table.zones[player]["pile"]
    if table.dummy and field.is_dummy:
        # It has no pile: each flip is drawn afresh.
        cards = table.dummy.supports
        card = cards[int(table.luck[player].random.random() * len(cards))]
        field.support.append(card)
        table.zone_of[card] = "support"
        return card
    if not pile:
        return None
    move_card(table, card := pile[0], "support")
    return card


def _try_supports(table: Table) -> None:
    if battle := _ongoing(table.board):
        battle.are_supports_tried = True
        for unit in (battle.attacker, battle.defender):
            for card in table.board.fields[unit.owner].support.copy():
                try_support(table, card, unit)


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
                times = 2 if has(table.board, "emblem_twice", unit) else 1
                table.agenda += [partial(resolve, run=Run(card, skill, NO_NAMES, skill.steps))] * times


def _announce_the_critical_step(table: Table) -> None:
    """Skills that pay for a critical hit in another way have their turn. So it is for an evade."""
    battle = _ongoing(table.board)
    if battle and table.awaits("critical_step") and not has(table.board, "no_critical", battle.attacker):
        raise_event(table, "critical_step", battle.attacker, battle.defender)


def _offer_a_critical_hit(table: Table) -> None:
    battle = _ongoing(table.board)
    if not battle or battle.is_critical:
        return
    if cards := critical_cards(table.board, battle.attacker, table.zones[battle.attacker.owner]["hand"]):
        table.ask(Question(battle.attacker.owner, "critical", cards, may_pass=True), _discard_for_a_critical_hit)


def critical_cards(board: Board, unit: PlayCard, hand: Sequence[PlayCard]) -> list[PlayCard]:
    """Those that would pay for the unit's critical hit."""
    return [] if has(board, "no_critical", unit) else _payments(board, unit, hand, "critical_with")


def _payments(board: Board, unit: PlayCard, hand: Sequence[PlayCard], other_way: str) -> list[PlayCard]:
    if other_way in board.in_force:
        return [card for card in hand if card.shares_a_name(unit) or has(board, other_way, unit, card)]
    is_another = unit.face.names.isdisjoint
    return [card for card in hand if not is_another(card.face.names)]


def _discard_for_a_critical_hit(table: Table, card: PlayCard | None) -> None:
    if card and table.board.battle:
        move_card(table, card, "retreat")
        table.board.battle.critical = card
        make_critical(table)


def _announce_the_evade_step(table: Table) -> None:
    battle = _ongoing(table.board)
    if battle and table.awaits("evade_step") and can_evade(table.board, battle.defender, battle.attacker):
        raise_event(table, "evade_step", battle.defender, battle.attacker)


def _offer_an_evade(table: Table) -> None:
    board, battle = table.board, _ongoing(table.board)
    if not battle or battle.is_evaded or board.fields[battle.defender.owner].is_dummy:
        return
    cards = _payments(board, battle.defender, table.zones[battle.defender.owner]["hand"], "evade_with")
    needed = max([grant.amount for grant in grants_on(board, "evade_needs", battle.attacker)], default=1)
    if len(cards) >= needed and can_evade(board, battle.defender, battle.attacker):
        then = partial(_discard_for_an_evade, cards, needed)
        table.ask(Question(battle.defender.owner, "evade", cards, may_pass=True), then)


def _discard_for_an_evade(cards: Sequence[PlayCard], needed: int, table: Table, card: PlayCard | None) -> None:
    if not card or not table.board.battle:
        return
    move_card(table, card, "retreat")
    table.board.battle.evade = card
    if needed > 1:
        others = [other for other in cards if other is not card]
        table.ask(Question(card.owner, "evade", others), partial(_discard_for_an_evade, others, needed - 1))
    else:
        evade(table)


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
    reaches_the_total = is_fought and total >= against and not battle.is_evaded
    battle.is_hit = reaches_the_total and not survives_the_hit(
        board, defender, attacker, is_critical=battle.is_critical
    )
    battle.is_decided = True
    orbs = orbs_broken_by(board, attacker)
    if table.log is not None:
        _report(table, battle, total, against, orbs)
    if battle.is_hit:
        destroy(table, defender, Cause(("attack", "critical") if battle.is_critical else ("attack",), attacker), orbs)
    elif is_fought:
        raise_event(table, "attack_fails", attacker, defender)
        raise_event(table, "withstands", defender, attacker)


def _announce_the_end(table: Table) -> None:
    """Skills that keep a support card out of the retreat have their turn."""
    raise_event(table, "support_leaves")


def _retire_supports(table: Table) -> None:
    battle = table.board.battle
    assert battle
    for field in table.board.fields:
        if field.is_dummy:
            _take_back_the_dummys_flip(table, field, battle)
        while field.support:
            move_card(table, field.support[0], "retreat")
    raise_event(table, "attack_ends", battle.attacker, battle.defender)


def _take_back_the_dummys_flip(table: Table, field: Field, battle: Battle) -> None:
    if card := battle.flips[1] if battle.flips else None:
        if table.zone_of[card] != "support":
            move_card(table, card, "support")
        field.support.remove(card)
        del table.zone_of[card]


def _end(table: Table) -> None:
    board = table.board
    board.battle = None
    board.end_those_until("battle")


STEPS_BEFORE_A_CRITICAL_HIT = (_flip_supports, _try_supports, _attackers_emblem, _defenders_emblem)
_STEPS = (
    *STEPS_BEFORE_A_CRITICAL_HIT,
    _announce_the_critical_step,
    _offer_a_critical_hit,
    _announce_the_evade_step,
    _offer_an_evade,
    _compare,
    _announce_the_end,
    _retire_supports,
    _end,
)
_STEPS_FROM_THE_LAST = _STEPS[::-1]


def _support_to_report(board: Board, battle: Battle, unit: PlayCard) -> str | None:
    """A skill may have put another card in place of the one that was flipped."""
    cards = board.fields[unit.owner].support or [card for card in battle.flips if card and card.owner == unit.owner]
    return cards[0].face.id if cards else None


def _report(table: Table, battle: Battle, total: int, against: int, orbs: int) -> None:
    board, defender = table.board, battle.defender
    foe = board.fields[defender.owner]
    support, foes_support = (_support_to_report(board, battle, unit) for unit in (battle.attacker, defender))
    orbs_broken = min(orbs, foe.orb_count) if battle.is_hit and board.is_main(defender) else 0
    facts = {
        "support": support,
        "supported": bool(board.fields[battle.attacker.owner].support),
        "critical": battle.critical and battle.critical.face.id,
        "total": total,
        "against": against,
        "hit": battle.is_hit,
        "broken": orbs_broken,
        "orbs": foe.orb_count - orbs_broken,
    }
    if not foe.is_dummy:
        facts |= {"target": defender.face.id, "is_main": board.is_main(defender)}
        facts |= {"foes_support": foes_support, "foe_supported": bool(foe.support)}
        facts |= {"evade": battle.evade and battle.evade.face.id, "evaded": battle.is_evaded}
    if battle.is_broken_off:
        facts["broken_off"] = True
    table.report(battle.attacker.owner, "attack", battle.attacker, **facts)
