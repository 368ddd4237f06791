"""A turn's bond and plays, chosen together.

A play is worth what it adds to the attacks to come. The plan is the bond and the set of plays with the most worth, less
what the bonded card might have done later.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from deckcheck.games.cipher.cards import NEVER, PlayCard
from deckcheck.games.cipher.derived import attack_of
from deckcheck.games.cipher.pilot.attacks import HitChances
from deckcheck.games.cipher.pilot.holding import AWAITED, COPY, WORTH_PLAYING, Holding
from deckcheck.games.cipher.pilot.profiles import Profile, profile_in_hand, profile_of
from deckcheck.games.cipher.table import View

# What the opponent is taken to attack with once class-changed.
_LATER_FOE = 70
# The worth of playing.
_FIRST_CLASS_CHANGE = 1000
_MAIN_CHARACTERS_GAIN = 70
DRAW = 45
_BODY = 45
_BODY_WITHOUT_REACH = 15
_SKILL, _SKILL_INSTEAD_OF_AN_ATTACK = 6, 25
CARD = 25
_TURN_SPENT_MOVING = 40
# The worth of one more bond: while a card in hand needs it; while several do, or a skill; and up to enough of them.
_NEEDED_BOND, _USEFUL_BOND, _SPARE_BOND, _ENOUGH_BONDS, _ENOUGH_TO_COUNT = 80, 35, 20, 6, 8
# The worth of a new colour: for the cards to come, for each in hand that it frees, and for the awaited one.
_NEW_COLOR, _FREED_CARD, _AWAITED_COLOR = 12, 6, 30
# Only the Main Character's first class change is worth more than its last evade.
_LAST_EVADE = 300

Worths = Sequence[tuple[int, Profile]]


@dataclass(slots=True, eq=False)
class Play:
    """Deploy the card, or put it on the `unit`. With a `base`, deploy that first, and class-change it."""

    card: Profile
    cost: int
    worth: int
    unit: PlayCard | None = None
    base: Profile | None = None


class Planner:
    """It knows its own deck's list, as any player does, but not its order."""

    def __init__(self, chances: HitChances) -> None:
        self._chances = chances
        self._strengths: dict[tuple[Profile, int], int] = {}

    def bond(self, view: View) -> Profile | None:
        own, holding = view.board.fields[view.player], Holding(view, more_bonds=1)
        options, worths = self._options(view, holding, holding.bonds), holding.worths()
        best, most = None, -NEVER
        for colors, group in _by_colors_after_bonding(_sparing_the_last_evade(worths, holding), own.colors).items():
            in_color = [play for play in options if play.card.colors <= colors]
            worth, bond = _best_with_one_of(group, holding, in_color)
            if colors != own.colors:
                worth += _worth_of_colors(worths, bond, colors - own.colors)
            if worth > most:
                best, most = bond, worth
        without_a_bond = best_plays([play for play in options if play.card.colors <= own.colors], own.bond_count)[0]
        return best if most + _worth_of_a_bond(view, holding, worths) >= without_a_bond else None

    def plays(self, view: View) -> Sequence[Play]:
        """The best that the unspent bonds pay for, in the order in which to make them."""
        own = view.board.fields[view.player]
        unspent = own.unspent
        hand = [profile_in_hand(view.board, card) for card in view.hand]
        if not [card for card in hand if card.cost <= unspent or card.promote <= unspent]:
            return ()
        options = self._options(view, Holding(view), unspent)
        plays = best_plays([play for play in options if play.card.colors <= own.colors], unspent)[1]
        return sorted(plays, key=_urgency, reverse=True)

    def _options(self, view: View, holding: Holding, bonds: int) -> list[Play]:
        """The plays that gain something and that so many bonds could pay for, whatever their colours."""
        board = view.board
        foe = attack_of(board, board.fields[1 - view.player].main)
        options = []
        for card in dict.fromkeys(holding.hand):
            if card.cost > bonds and card.promote > bonds:
                continue
            if unit := holding.unit_for(card):
                options += self._stacking(view, holding, card, unit, foe)
                continue
            # On the first turn there is nothing better to do with a bond.
            has_a_use = card.reaches_the_front or board.fields[view.player].turn == 1
            worth = self._strength(card, foe) + (_BODY if has_a_use else _BODY_WITHOUT_REACH)
            if card.cost <= bonds:
                options.append(Play(card, card.cost, worth))
            if card.promote < bonds:
                options += _by_way_of_a_base(card, holding.hand, worth, bonds)
        return options

    def _stacking(self, view: View, holding: Holding, card: Profile, unit: PlayCard, foe: int) -> list[Play]:
        old, is_main = profile_of(unit.face), unit is holding.main_unit
        if not (card.is_an_upgrade_of(old) or (is_main and holding.would_change_main(card))):
            return []
        if len(card.names) > 1 and any(holding.by_name.get(name, unit) is not unit for name in card.names):
            return []
        worth = self._strength(card, foe) - self._strength(old, foe)
        if card.reaches_the_front and 1 + view.board.line_of(unit) not in card.range:
            worth -= _TURN_SPENT_MOVING
        worth += DRAW if card.is_a_class_change else -CARD
        if is_main and card.is_a_class_change and not holding.is_main_changed:
            worth += _FIRST_CLASS_CHANGE
        elif is_main and card.is_a_class_change and card.attack >= old.attack:
            worth += _MAIN_CHARACTERS_GAIN
        return [Play(card, card.promote if card.is_a_class_change else card.cost, worth, unit)] if worth > 0 else []

    def _strength(self, card: Profile, foe: int) -> int:
        """Its chance of a hit now and that of one later, and a little for its skills. A point or two breaks ties."""
        if (strength := self._strengths.get((card, foe))) is None:
            strength = card.attack // 10 + _SKILL * card.skills
            if card.reaches_the_front:
                defences = (foe, max(foe, _LATER_FOE))
                strength += round(100 * sum(self._chances.of(card.name, card.attack, each)[0] for each in defences))
            elif card.acts:
                strength += _SKILL_INSTEAD_OF_AN_ATTACK
            self._strengths[card, foe] = strength
        return strength


def _urgency(play: Play) -> tuple[bool, bool, int, int]:
    """First come cards that greet later ones, and then class changes, as their card may change the plan."""
    return play.card.greets, bool(play.unit or play.base), len(play.card.names), play.worth


def best_plays(options: Sequence[Play], bonds: int) -> tuple[int, tuple[Play, ...]]:
    """The plays with the most worth that the bonds pay for, one at most for each name."""
    options = [play for play in options if play.cost <= bonds]
    if len(options) < 2:
        return (options[0].worth, (options[0],)) if options else (0, ())
    by_name: dict[str, list[Play]] = {}
    for play in options:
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


def _by_way_of_a_base(card: Profile, hand: Sequence[Profile], worth: int, bonds: int) -> list[Play]:
    """It trades the base card for a new one, so it is done only at no higher cost."""
    for base in hand:
        is_its_base = base is not card and base.names == card.names and base.colors <= card.colors
        if is_its_base and base.cost + card.promote <= min(bonds, card.cost) and card.is_an_upgrade_of(base):
            return [Play(card, base.cost + card.promote, worth + DRAW - CARD, base=base)]
    return []


def _worth_of_a_bond(view: View, holding: Holding, worths: Worths) -> int:
    """Three are needed in any case, for the class change that may yet come."""
    own = view.board.fields[view.player]
    bonds = own.bond_count
    if bonds < 3:
        return _NEEDED_BOND
    costs = [holding.cost_of(card) for worth, card in worths if worth >= WORTH_PLAYING]
    if max(costs, default=0) > bonds:
        return _NEEDED_BOND
    if sum(costs) > bonds and bonds < _ENOUGH_BONDS:
        return _USEFUL_BOND
    for unit in own.units:
        card = profile_of(unit.face)
        if card.flips > len(own.bonds) or (card.counts_bonds and bonds < _ENOUGH_TO_COUNT):
            return _USEFUL_BOND
    return _SPARE_BOND if bonds < _ENOUGH_BONDS or not own.bonds else 0


def _sparing_the_last_evade(worths: Worths, holding: Holding) -> Worths:
    evades = holding.evades()
    if len(evades) != 1:
        return worths
    index = next(index for index, (_, card) in enumerate(worths) if card is evades[0])
    return sorted([*worths[:index], (_LAST_EVADE, evades[0]), *worths[index + 1 :]], key=lambda pair: pair[0])


def _by_colors_after_bonding(worths: Worths, colors: frozenset[str]) -> dict[frozenset[str], list[tuple[int, Profile]]]:
    groups: dict[frozenset[str], list[tuple[int, Profile]]] = {}
    for pair in worths:
        card = pair[1]
        if card.face.can_be_bonded:
            groups.setdefault(colors if card.colors <= colors else colors | card.colors, []).append(pair)
    return groups


def _best_with_one_of(group: Worths, holding: Holding, options: Sequence[Play]) -> tuple[int, Profile]:
    """Bond the least loss among the cards that the best plays leave, or a lesser loss and play without it."""
    worth, plays = best_plays(options, holding.bonds)
    best = None
    used = [card for play in plays for card in (play.card, play.base)]
    for loss, card in group:
        if card not in used or holding.hand.count(card) > 1:
            return best if best and best[0] > worth - loss else (worth - loss, card)
        others = [play for play in options if card is not play.card and card is not play.base]
        less = best_plays(others, holding.bonds)[0]
        if not best or less - loss > best[0]:
            best = (less - loss, card)
    assert best
    return best


def _worth_of_colors(worths: Worths, bond: Profile, new: frozenset[str]) -> int:
    freed = [worth for worth, card in worths if card is not bond and worth > COPY and not new.isdisjoint(card.colors)]
    return _NEW_COLOR + _FREED_CARD * min(len(freed), 2) + (_AWAITED_COLOR if freed and freed[-1] >= AWAITED else 0)
