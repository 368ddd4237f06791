"""An attack's exact chance, from the cards that the attacking player has not seen.

Each card that either side may flip is played through the battle on a copy of the table, with all that is optional
declined.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from deckcheck.games.cipher import battle
from deckcheck.games.cipher.cards import Face, PlayCard
from deckcheck.games.cipher.changes import lay_out, move_card
from deckcheck.games.cipher.derived import has, highest
from deckcheck.games.cipher.rules import proceed
from deckcheck.games.cipher.table import Table

_BLANKS = [PlayCard(Face(), owner) for owner in (0, 1)]


class AttackChance(NamedTuple):
    """The chance of a hit, without a critical hit and with one. An evade is left out."""

    plain: Fraction
    critical: Fraction


class _Outcome(NamedTuple):
    """A battle just before its critical hit, which would multiply the `total` so many `times`."""

    total: int
    against: int
    times: int
    is_sealed: bool
    can_hit: bool


def attack_chance(table: Table, unit: PlayCard, target: PlayCard) -> AttackChance:
    """Each side's flips are tried against a blank. What one flip adds is taken to be the same against any other."""
    own, foe = unit.owner, target.owner
    base = _outcome(table, unit, target, _BLANKS[own], _BLANKS[foe])
    flips = _different(_next_flips(table, own)) or {_BLANKS[own]: 1}
    foes_flips = _different(_hidden_from_the_other(table, foe)) or {_BLANKS[foe]: 1}
    attacks = {card: _outcome(table, unit, target, card, _BLANKS[foe]) for card in flips}
    # A flip that seals the other's support skill does change what that one adds.
    sealers = {outcome.is_sealed and not base.is_sealed: card for card, outcome in attacks.items()}
    plain = critical = 0
    for foes_card, foes_copies in foes_flips.items():
        usual = _outcome(table, unit, target, _BLANKS[own], foes_card)
        sealed = _outcome(table, unit, target, sealers[True], foes_card) if True in sealers else usual
        for card, attack in attacks.items():
            defence, without = (sealed, attacks[sealers[True]]) if attack.is_sealed > base.is_sealed else (usual, base)
            total = attack.total + defence.total - without.total
            against = attack.against + defence.against - without.against
            ways = flips[card] * foes_copies * (attack.can_hit and defence.can_hit)
            plain += ways * (total >= against)
            critical += ways * (total * min(attack.times, defence.times) >= against)
    ways = sum(flips.values()) * sum(foes_flips.values())
    return AttackChance(Fraction(plain, ways), Fraction(critical, ways))


def _different(cards: Sequence[PlayCard]) -> dict[PlayCard, int]:
    """One copy of each card, with the number of its copies."""
    copies = Counter(card.face for card in cards)
    return {card: copies[face] for face, card in {card.face: card for card in cards}.items()}


def _next_flips(table: Table, player: int) -> Sequence[PlayCard]:
    """The cards that are equally likely to be on top of the pile, for all that its owner has seen."""
    zones, seen = table.zones[player], table.seen[player]
    if zones["pile"] and zones["pile"][0] in seen:
        return zones["pile"][:1]
    cards = zones["pile"] if player in table.reshuffled else zones["pile"] + zones["orbs"]
    return [card for card in cards if card not in seen]


def _hidden_from_the_other(table: Table, player: int) -> Sequence[PlayCard]:
    if table.dummy:
        return table.dummy.supports
    zones, seen = table.zones[player], table.seen[1 - player]
    if zones["pile"] and zones["pile"][0] in seen:
        return zones["pile"][:1]
    return [card for zone in ("pile", "hand", "orbs") for card in zones[zone] if card not in seen]


def _outcome(table: Table, unit: PlayCard, target: PlayCard, *flips: PlayCard) -> _Outcome:
    trial = table.copy(with_log=False)
    for card in flips:
        _put_on_top(trial, card)
    battle.declare(trial, unit, target)
    del trial.agenda[: -battle.STEPS.index(battle.announce_the_critical_step)]
    proceed(trial)
    while trial.question and not trial.is_over:
        trial.answer(None if trial.question.may_pass else 0)
        proceed(trial)
    board, fought = trial.board, trial.board.battle
    assert fought
    unit, target = fought.attacker, fought.defender
    times = 1 if has(board, "no_critical", unit) else highest(board, "critical_times", unit, usual=2)
    can_hit = not fought.is_broken_off and not has(board, "survives_attack", target, unit)
    return _Outcome(*battle.totals(board, fought), times, has(board, "no_emblem", target), can_hit)


def _put_on_top(table: Table, card: PlayCard) -> None:
    """It changes places with the top card, so that no zone changes its size."""
    if table.dummy and table.board.fields[card.owner].is_dummy:
        table.dummy = table.dummy._replace(supports=[card])
        return
    pile = table.zones[card.owner]["pile"]
    if card not in table.zone_of:
        lay_out(table, [card], card.owner, "pile")
    top, zone = pile[0], table.zone_of[card]
    move_card(table, card, "pile", on_top=True)
    if zone != "pile":
        move_card(table, top, zone)
