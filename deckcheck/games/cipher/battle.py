"""One attack, step by step."""

from __future__ import annotations

from collections.abc import Generator, Iterator

from deckcheck.games.cipher.actions import PASS, Action, Flow, Pick
from deckcheck.games.cipher.bonuses import Situation, attack_in
from deckcheck.games.cipher.cards import PlayCard
from deckcheck.games.cipher.emblems import AT_ONCE, AT_THE_END, Use, picks
from deckcheck.games.cipher.skills.kinds import Emblem
from deckcheck.games.cipher.state import Battle, Fighter, Question, Side, Table
from deckcheck.games.cipher.units import Unit


def fight(table: Table, own: Side, foe: Side, unit: Unit, target: Unit) -> Flow:
    unit.is_tapped = True
    attacker, defender = _with_support(own, unit), _with_support(foe, target)
    battle = table.battle = Battle(attacker, defender)
    flipped = (attacker.flipped, defender.flipped)

    # Emblems work, the attacker's first.
    if attacker.supports and attacker.supports.emblems:
        yield from _emblems(table, battle, own, attacker)
    if defender.supports and defender.supports.emblems and not battle.is_sealed:
        yield from _emblems(table, battle, foe, defender)
    attacker.total = total_of(attacker, defender, is_attacking=True)
    defender.total = total_of(defender, attacker, is_attacking=False)

    # The attacker may discard a card of its name to double its total. Then the defender may, to evade.
    critical = evade = None
    if battle.allows_critical and (namesakes := namesakes_in_hand(own, unit)):
        critical = yield from _may_discard(table, own, "critical", namesakes)
    if critical:
        attacker.total *= 2
    if battle.allows_evade and not foe.is_dummy and (namesakes := namesakes_in_hand(foe, target)):
        evade = yield from _may_discard(table, foe, "evade", namesakes)

    # The attacker wins a tie, and a failed attack costs nothing.
    battle.is_decided = True
    battle.is_hit = attacker.total >= defender.total and not evade
    has_won = battle.is_hit and _beat(foe, target, battle.orbs)
    if table.log is not None:
        _report(table, battle, flipped, critical, evade)
    if has_won:
        table.win(own, unit)

    # Support cards go to the retreat, unless an emblem deploys them.
    if (attacker.afterwards or defender.afterwards) and not has_won:
        yield from _emblems_at_the_end(table, battle)
    if attacker.flipped:
        own.retire(attacker.flipped)
    if defender.flipped:
        foe.retire(defender.flipped)
    table.battle = None
    if not target.is_main:
        table.march()


def gives_support(card: PlayCard, unit: Unit) -> bool:
    """A card of the unit's own name gives neither support nor emblem."""
    return card.names.isdisjoint(unit.card.names) or card.supports_its_name


def _with_support(side: Side, unit: Unit) -> Fighter:
    card = side.take_top()
    return Fighter(side, unit, card, card if card and gives_support(card, unit) else None)


def working_emblems(fighter: Fighter, *, is_attacking: bool) -> Iterator[Emblem]:
    """The emblems of its support that apply. Each is tested when it is reached, as the one before may move the unit."""
    if not fighter.supports:
        return
    other_role = "defending" if is_attacking else "attacking"
    for emblem in fighter.supports.emblems:
        if emblem.when != other_role and fighter.unit.fits(emblem.unit):
            yield emblem


def _emblems(table: Table, battle: Battle, side: Side, fighter: Fighter) -> Flow:
    for emblem in working_emblems(fighter, is_attacking=fighter is battle.attacker):
        choice = AT_ONCE[emblem.effect](Use(table, battle, side, fighter, emblem))
        if choice:
            yield from choice


def _emblems_at_the_end(table: Table, battle: Battle) -> Flow:
    for fighter in (battle.attacker, battle.defender):
        for emblem in fighter.afterwards:
            yield from AT_THE_END[emblem.effect](Use(table, battle, table.side_of(fighter.field), fighter, emblem))


def _may_discard(
    table: Table, side: Side, question: Question, cards: list[PlayCard]
) -> Generator[None, Action, PlayCard | None]:
    action = yield from table.ask(side, question, [PASS, *picks(cards)])
    if not isinstance(action, Pick):
        return None
    side.discard(action.card)
    return action.card


def total_of(fighter: Fighter, other: Fighter, *, is_attacking: bool) -> int:
    unit, supporter = fighter.unit, fighter.supports
    if unit.card.bonuses or fighter.field.auras:
        attack = attack_in(Situation(unit, fighter.field, other.field, is_attacking, other.unit, supporter))
    else:
        attack = unit.card.attack + unit.boost
    return attack + fighter.bonus + (supporter.support if supporter else 0)


def namesakes_in_hand(side: Side, unit: Unit) -> list[PlayCard]:
    is_another = unit.card.names.isdisjoint
    return [card for card in side.hand if not is_another(card.names)]


def _beat(side: Side, unit: Unit, orbs: int) -> bool:
    """Whether that ends the game. A Main Character stays, and its player takes an orb instead, while there is one."""
    if not unit.is_main:
        side.lose(unit)
    elif not side.orbs:
        return True
    else:
        for _ in range(min(orbs, len(side.orbs))):
            side.take_orb()
    return False


def _report(
    table: Table,
    battle: Battle,
    flipped: tuple[PlayCard | None, PlayCard | None],
    critical: PlayCard | None,
    evade: PlayCard | None,
) -> None:
    attacker, defender = battle.attacker, battle.defender
    facts = {
        "support": flipped[0] and flipped[0].id,
        "supported": bool(attacker.supports),
        "critical": critical and critical.id,
        "total": attacker.total,
        "against": defender.total,
        "hit": battle.is_hit,
        "orbs": defender.field.orb_count,
    }
    if not defender.field.is_dummy:
        facts |= {"target": defender.unit.card.id, "is_main": defender.unit.is_main, "evade": evade and evade.id}
        facts["foes_support"] = flipped[1] and flipped[1].id
    table.report(attacker.field, "attack", attacker.unit.card, **facts)
