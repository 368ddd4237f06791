"""A turn's bond and plays, chosen together.

Every choice has a worth, in hundredths of a hit: what a play adds to the attacks to come, less what the bonded card
might have done later. The plan is the bond and the set of plays with the most.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from deckcheck.games.cipher.cards import NEVER, PlayCard
from deckcheck.games.cipher.state import Field
from deckcheck.games.cipher.units import Unit

# What the opponent is taken to flip, and to attack with once class-changed.
FOES_SUPPORTS, _LATER_FOE = (10, 10, 20, 20, 30), 70
# The worth of playing.
_FIRST_CLASS_CHANGE = 1000
_MAIN_CHARACTERS_GAIN = 70
_DRAW = 45
_BODY = 45
_BODY_WITHOUT_REACH = 15
_CARD = 25
_TURN_SPENT_MOVING = 40
# The worth of keeping a card for later turns.
AWAITED = 400  # the Main Character's first class change
_SECOND_STAGE = 70
UPGRADE = 34
_UNIT = 24
_MAIN_CHARACTERS_COPY = 24
_COPY = 10
_WITHOUT_RANGE = 6
_TURN_OF_WAITING = 5
# The worth of one more bond: while a card in hand needs it, and otherwise up to a number that is enough.
_NEEDED_BOND, _SPARE_BOND, _ENOUGH_BONDS = 80, 20, 6
# The worth of a new colour: for the cards to come, for each in hand that it frees, and for the awaited one.
_NEW_COLOR, _FREED_CARD, _AWAITED_COLOR = 12, 6, 30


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
        bonds = own.bond_count
        options = self.options(hand, own, foe, bonds + 1)
        keeps = worth_of_keeping(hand, own, bonds + 1)
        bond_worth = _worth_of_a_bond(keeps, bonds)
        best = Plan(-NEVER, None, ())
        for colors, group in _by_colors_after_bonding(keeps, own.colors).items():
            in_color = [play for play in options if play.card.colors <= colors]
            worth, bond, plays = _best_with_one_of(group, hand, in_color, bonds + 1)
            if colors != own.colors:
                worth += _worth_of_colors(keeps, bond, colors - own.colors)
            if worth + bond_worth > best.worth:
                best = Plan(worth + bond_worth, bond, plays)
        worth, plays = best_plays([play for play in options if play.card.colors <= own.colors], bonds)
        return Plan(worth, None, plays) if worth > best.worth else best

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
            # On the first turn there is nothing better to do with a bond.
            worth = strengths[card] + (_BODY if card.reaches_the_front or own.turn == 1 else _BODY_WITHOUT_REACH)
            if card.cost <= bonds:
                options.append(Play(card, card.cost, worth))
            if card.promote < bonds:
                options += _by_way_of_a_base(card, hand, worth, bonds)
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
        if not card.reaches_the_front:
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
            worth = _worth_as_a_play(card, unit, bonds)
        seen.add(card)
        keeps.append((worth, card))
    keeps.sort(key=_first)
    return keeps


def _worth_as_a_play(card: PlayCard, unit: Unit | None, bonds: int) -> int:
    """Less for each turn beyond the next that it has to wait."""
    if unit and card.promote != NEVER:
        worth, cost = UPGRADE, card.promote
    else:
        worth, cost = _UNIT if card.reaches_the_front else _WITHOUT_RANGE, card.cost
    return worth + card.attack // 10 - _TURN_OF_WAITING * min(max(cost - bonds - 1, 0), 5)


def is_an_upgrade(card: PlayCard, old: PlayCard) -> bool:
    """A dearer class change with the same attack has the better skills."""
    if card.promote == NEVER:
        return (card.reaches_the_front, card.attack) > (old.reaches_the_front, old.attack)
    return old.promote == NEVER or (card.attack, card.cost) > (old.attack, old.cost)


def _first(pair: tuple[int, PlayCard]) -> int:
    return pair[0]


def _awaited(hand: Sequence[PlayCard], main: Unit) -> PlayCard | None:
    """The cheapest class change in hand that the Main Character would take."""
    awaited, current = None, main.card
    for card in hand:
        is_cheaper = card.promote < (awaited.promote if awaited else NEVER)
        if (
            is_cheaper
            and not card.names.isdisjoint(current.names)
            and (not main.is_class_changed or is_an_upgrade(card, current))
        ):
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
    if 1 + unit.line not in card.range:
        gain -= _TURN_SPENT_MOVING
    as_class_change = gain + _DRAW
    if unit.is_main:
        as_class_change += _FIRST_CLASS_CHANGE if is_first else _MAIN_CHARACTERS_GAIN
    plays = [Play(card, card.promote, as_class_change, unit)]
    if card.cost < card.promote:
        plays.append(Play(card, card.cost, gain - _CARD, unit))
    return [play for play in plays if play.worth > 0 and play.cost <= bonds]


def _by_way_of_a_base(card: PlayCard, hand: Sequence[PlayCard], worth: int, bonds: int) -> list[Play]:
    """It trades the base card for a new one, so it is done only at no higher cost."""
    return [
        Play(card, base.cost + card.promote, worth + _DRAW - _CARD, base=base)
        for base in hand
        if base.names == card.names and base.cost + card.promote <= min(bonds, card.cost) and base.colors <= card.colors
        if base is not card
    ][:1]


def _worth_of_a_bond(keeps: Sequence[tuple[int, PlayCard]], bonds: int) -> int:
    """Three are needed in any case, for the class change that may yet come."""
    if bonds < 3 or any(keep > _COPY and min(card.cost, card.promote) > bonds for keep, card in keeps):
        return _NEEDED_BOND
    return _SPARE_BOND if bonds < _ENOUGH_BONDS else 0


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
    used = [card for play in plays for card in (play.card, play.base)]
    for keep, card in group:
        if card not in used or hand.count(card) > 1:
            return best if best and best[0] > worth - keep else (worth - keep, card, plays)
        less, others = best_plays([play for play in options if card is not play.card and card is not play.base], bonds)
        if not best or less - keep > best[0]:
            best = (less - keep, card, others)
    assert best
    return best


def _worth_of_colors(keeps: Sequence[tuple[int, PlayCard]], bond: PlayCard, new: frozenset[str]) -> int:
    freed = [keep for keep, card in keeps if card is not bond and keep > _COPY and not new.isdisjoint(card.colors)]
    return _NEW_COLOR + _FREED_CARD * min(len(freed), 2) + (_AWAITED_COLOR if freed and freed[-1] >= AWAITED else 0)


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
