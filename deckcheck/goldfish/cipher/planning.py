"""A turn's bond and plays, chosen together.

Every choice has a worth, in hundredths of a hit: what a play adds to the attacks to come, less what the bonded card
might have done later. The plan is the bond and the set of plays with the most.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from deckcheck.goldfish.cipher.cards import NEVER, PlayCard
from deckcheck.goldfish.cipher.state import Field
from deckcheck.goldfish.cipher.units import Unit

# What the opponent is taken to flip, and to attack with once class-changed.
FOES_SUPPORTS, _LATER_FOE = (10, 10, 20, 20, 30), 70
# The worth of playing.
_FIRST_CLASS_CHANGE, _MAIN_CHARACTERS_GAIN, _DRAW, _BODY, _CARD = 1000, 20, 45, 45, 25
# The worth of keeping a card for later turns.
AWAITED, _SECOND_STAGE, UPGRADE, _UNIT, _MAIN_CHARACTERS_COPY, _COPY, _TURN_OF_WAITING = 400, 70, 34, 24, 16, 10, 5
# The worth of one more bond while a card in hand needs it, and else; and of a new colour, for each card that it frees.
_NEEDED_BOND, _SPARE_BOND, _COLOR, _AWAITED_COLOR = 80, 20, 6, 30
_ENOUGH_BONDS = 6


class Play(NamedTuple):
    """Deploy the card, or put it on the `unit`. With a `base`, deploy that first, and class-change it."""

    card: PlayCard
    cost: int
    worth: int
    unit: Unit | None = None
    base: PlayCard | None = None


class Plan(NamedTuple):
    worth: int
    bond: PlayCard | None
    plays: tuple[Play, ...]


class Planner:
    """It knows its own deck's list, as any player does, but not its order."""

    def __init__(self, main_character: PlayCard, deck: Sequence[PlayCard]) -> None:
        self._cards = dict.fromkeys([main_character, *deck])
        self._supports = Counter(card.support + _emblems_bonus(card) for card in deck)
        self._strengths: dict[int, dict[PlayCard, int]] = {}

    def plan(self, hand: Sequence[PlayCard], own: Field, foe: Field) -> Plan:
        bonds = len(own.bonds) + len(own.face_down)
        options = self.options(hand, own, foe, bonds + 1)
        keeps = worth_of_keeping(hand, own, bonds + 1)
        needs_more = bonds < 3 or any([min(card.cost, card.promote) > bonds and keep > _COPY for keep, card in keeps])
        bond_worth = _NEEDED_BOND if needs_more else _SPARE_BOND if bonds < _ENOUGH_BONDS else 0
        best = Plan(-NEVER, None, ())
        for colors, group in _by_colors_after_bonding(keeps, own.colors).items():
            worth, bond, plays = _best_with_one_of(
                group, hand, [each for each in options if each.card.colors <= colors], bonds + 1
            )
            if colors != own.colors:
                worth += _worth_of_colors(keeps, bond, own.colors, colors)
            if worth + bond_worth > best.worth:
                best = Plan(worth + bond_worth, bond, plays)
        # A bond is always worth having while there is a card that is little loss.
        if not keeps or not best.bond or bond_worth < _NEEDED_BOND or len(hand) <= bonds + 1 or keeps[-1][0] >= AWAITED:
            worth, plays = best_plays([each for each in options if each.card.colors <= own.colors], bonds)
            if worth > best.worth:
                return Plan(worth, None, plays)
        return best

    def options(self, hand: Sequence[PlayCard], own: Field, foe: Field, bonds: int) -> list[Play]:
        """The plays that gain something and that so many bonds could pay for, whatever their colours."""
        strengths, by_name = self._strengths_against(foe.main.card.attack), own.by_name
        options = []
        for card in dict.fromkeys(hand):
            if card.cost > bonds and card.promote > bonds:
                continue
            unit = by_name.get(card.name) if len(card.names) == 1 else _unit_for(card, own)
            if unit:
                options += _stacking(card, unit, strengths, bonds, own)
                continue
            if card.cost <= bonds:
                options.append(Play(card, card.cost, strengths[card] + _BODY))
            if card.promote < bonds:
                options += _by_way_of_a_base(card, hand, strengths[card] + _BODY, bonds)
        return options

    def _strengths_against(self, foe: int) -> dict[PlayCard, int]:
        """For each card, its chance of a hit now and that of one later, in hundredths. A point or two breaks ties."""
        if foe not in self._strengths:
            self._strengths[foe] = {
                card: round(100 * (self._chance(card, foe) + self._chance(card, max(foe, _LATER_FOE))))
                + card.attack // 10
                for card in self._cards
            }
        return self._strengths[foe]

    def _chance(self, card: PlayCard, foe: int) -> float:
        if card.range.isdisjoint((1, 2)):
            return 0
        lead = _attack_on_its_turn(card) - foe
        hits = sum(
            count for support, count in self._supports.items() for flip in FOES_SUPPORTS if lead + support >= flip
        )
        return hits / max(self._supports.total() * len(FOES_SUPPORTS), 1)


def best_plays(options: Sequence[Play], bonds: int) -> tuple[int, tuple[Play, ...]]:
    """The plays with the most worth that the bonds pay for, one at most for each name."""
    by_name: dict[str, list[Play]] = {}
    for play in options:
        if play.cost <= bonds:
            by_name.setdefault(play.card.name, []).append(play)
    # For each number of bonds, the best of the names so far.
    best: list[tuple[int, tuple[Play, ...]]] = [(0, ())] * (bonds + 1)
    for plays in by_name.values():
        before = best[:]
        for play in plays:
            cost, gain = play.cost, play.worth
            for spent in range(cost, bonds + 1):
                worth, chosen = before[spent - cost]
                if worth + gain > best[spent][0]:
                    best[spent] = (worth + gain, (*chosen, play))
    return best[bonds]


def worth_of_keeping(hand: Sequence[PlayCard], own: Field, bonds: int) -> list[tuple[int, PlayCard]]:
    """Each card of the hand with what it may do on later turns, the least first."""
    main, by_name = own.main, own.by_name
    awaited = _awaited(hand, main)
    keeps = []
    seen: set[PlayCard] = set()
    for card in hand:
        unit = by_name.get(card.name)
        if card is awaited and card not in seen:
            worth = _SECOND_STAGE if main.is_class_changed else AWAITED
        elif card in seen or (unit and not is_an_upgrade(card, unit.card)):
            worth = _MAIN_CHARACTERS_COPY if unit is main else _COPY + card.attack // 30
        elif unit is main and card.promote != NEVER:
            worth = _SECOND_STAGE if awaited and is_an_upgrade(card, awaited) else _MAIN_CHARACTERS_COPY
        else:
            wait = (min(card.cost, card.promote) if unit else card.cost) - bonds - 1
            worth = (
                UPGRADE if unit and card.promote != NEVER else _UNIT if card.range else _COPY - 4
            ) + card.attack // 10
            if wait > 0:
                worth -= _TURN_OF_WAITING * min(wait, 5)
        seen.add(card)
        keeps.append((worth, card))
    keeps.sort(key=_first)
    return keeps


def is_an_upgrade(card: PlayCard, old: PlayCard) -> bool:
    """A dearer class change with the same attack has the better skills."""
    if card.promote == NEVER:
        return card.attack > old.attack
    return old.promote == NEVER or (card.attack, card.cost) > (old.attack, old.cost)


def _first(pair: tuple[int, PlayCard]) -> int:
    return pair[0]


def _awaited(hand: Sequence[PlayCard], main: Unit) -> PlayCard | None:
    """The cheapest class change in hand that the Main Character would take."""
    awaited, current = None, main.card
    for card in hand:
        is_cheaper = card.promote < (awaited.promote if awaited else NEVER)
        if is_cheaper and not card.names.isdisjoint(current.names) and (not main.below or is_an_upgrade(card, current)):
            awaited = card
    return awaited


def _unit_for(card: PlayCard, own: Field) -> Unit | None:
    return next((own.by_name[name] for name in sorted(card.names) if name in own.by_name), None)


def _stacking(card: PlayCard, unit: Unit, strengths: dict[PlayCard, int], bonds: int, own: Field) -> list[Play]:
    is_first = unit.is_main and not unit.is_class_changed and card.promote != NEVER
    if not is_first and not is_an_upgrade(card, unit.card):
        return []
    if len(card.names) > 1 and any(own.by_name.get(name, unit) is not unit for name in card.names):
        return []
    gain = strengths[card] - strengths[unit.card]
    if unit.is_main:
        gain += _FIRST_CLASS_CHANGE if is_first else _MAIN_CHARACTERS_GAIN
    cost, worth = (card.promote, gain + _DRAW) if card.promote != NEVER else (card.cost, gain - _CARD)
    return [Play(card, cost, worth, unit)] if worth > 0 and cost <= bonds else []


def _by_way_of_a_base(card: PlayCard, hand: Sequence[PlayCard], worth: int, bonds: int) -> list[Play]:
    """It trades the base card for a new one, so it is done only at no higher cost."""
    return [
        Play(card, base.cost + card.promote, worth + _DRAW - _CARD, base=base)
        for base in hand
        if base.names == card.names and base.cost + card.promote <= min(bonds, card.cost) and base.colors <= card.colors
        if base is not card
    ][:1]


def _by_colors_after_bonding(
    keeps: Sequence[tuple[int, PlayCard]], colors: frozenset[str]
) -> dict[frozenset[str], list[tuple[int, PlayCard]]]:
    groups: dict[frozenset[str], list[tuple[int, PlayCard]]] = {}
    for pair in keeps:
        card = pair[1]
        if card.can_be_bonded:
            groups.setdefault(colors if card.colors <= colors else colors | card.colors, []).append(pair)
    return groups


def _best_with_one_of(
    group: Sequence[tuple[int, PlayCard]], hand: Sequence[PlayCard], options: Sequence[Play], bonds: int
) -> tuple[int, PlayCard, tuple[Play, ...]]:
    """Bond the least loss among the cards that the best plays leave, or a lesser loss and play without it."""
    worth, plays = best_plays(options, bonds)
    best = None
    for keep, card in group:
        is_played = any([card is play.card or card is play.base for play in plays]) and hand.count(card) == 1
        if not is_played:
            return best if best and best[0] > worth - keep else (worth - keep, card, plays)
        less, others = best_plays([play for play in options if card is not play.card and card is not play.base], bonds)
        if not best or less - keep > best[0]:
            best = (less - keep, card, others)
    assert best
    return best


def _worth_of_colors(
    keeps: Sequence[tuple[int, PlayCard]], bond: PlayCard, before: frozenset[str], after: frozenset[str]
) -> int:
    """For the cards to come, and for each in hand that it helps."""
    new = after - before
    helped = [keep for keep, card in keeps if card is not bond and keep > _COPY and not new.isdisjoint(card.colors)]
    return _COLOR * (2 + min(len(helped), 2)) + (_AWAITED_COLOR if helped and helped[-1] >= AWAITED else 0)


def _attack_on_its_turn(card: PlayCard) -> int:
    """With the bonuses that it always has against a Main Character."""
    sure = (
        bonus.attack
        for bonus in card.bonuses
        if not bonus.per
        and all(
            (each.counts == "own turn" and each.least) or (each.counts == "target" and each.of.role == "main")
            for each in bonus.conditions
        )
    )
    return card.attack + sum(sure)


def _emblems_bonus(card: PlayCard) -> int:
    return sum(emblem.amount for emblem in card.emblems if emblem.effect == "bonus" and emblem.when != "defending")
