"""What a skill is worth: the sum over its steps, with the best pick for each choice, less its cost."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import Any

from deckcheck.games.cipher.board import Scope
from deckcheck.games.cipher.cards import NO_NAMES, UNSEEN, PlayCard
from deckcheck.games.cipher.derived import grants_for, has, is_used_up
from deckcheck.games.cipher.pilot.planning import DRAW
from deckcheck.games.cipher.pilot.profiles import flips_for, profile_of
from deckcheck.games.cipher.pilot.situation import Situation
from deckcheck.games.cipher.pilot.verb_worth import FLIP, VERB_WORTH, worth_of_effects
from deckcheck.games.cipher.script import (
    Begin,
    Choose,
    Do,
    Draw,
    Each,
    Either,
    Flip,
    Give,
    If,
    Let,
    May,
    Names,
    Pay,
    Skill,
    Step,
    Steps,
)
from deckcheck.games.cipher.skills.costs import bonds_to_flip, can_pay, options_for
from deckcheck.games.cipher.skills.running import effects_given
from deckcheck.games.cipher.skills.verbs import VERBS

# How likely a trigger is to be set off: one that a skill gives, and one that a skill's use makes possible.
_LATER = 0.7
# A colour that the hand needs and no bond would give: the first, which next turn's bond can restore, and any other.
_FIRST_COLOR_LOST, _OTHER_COLOR_LOST, _COLOR_LOST_WHILE_DEPLOYING = 8, 40, 60
_FOES_DRAW = -35


class Weighing:
    """Weighs the steps of one skill. With `is_gross`, its cost is left out.

    One that `is_later` gains nothing for the skills that it would open in turn, since those may lead back to it.
    """

    __slots__ = ("_is_gross", "_is_later", "_situation", "_skill")

    def __init__(self, situation: Situation, skill: Skill, *, is_gross: bool = False, is_later: bool = False) -> None:
        self._situation, self._skill, self._is_gross, self._is_later = situation, skill, is_gross, is_later

    def whole(self, scope: Scope, steps: Steps) -> float:
        """The worth of these steps, after which nothing is left supposed."""
        ready = self._situation.ready
        worth = self._walk(scope, steps)[0]
        self._situation.ready = ready
        return worth

    def _walk(self, scope: Scope, steps: Steps) -> tuple[float, Scope]:
        total = 0.0
        for index, step in enumerate(steps):
            if isinstance(step, Choose):
                scope = scope.with_name(step.name, self._best_picks(scope, step, steps[index + 1 :]))
            else:
                worth, scope = _WEIGH[type(step)](self, scope, step)
                total += worth
        return total, scope

    def _best_picks(self, scope: Scope, step: Choose, later: Steps) -> list[PlayCard]:
        options, count = options_for(scope, step), step.count(scope)
        if step.is_exact and (len(options) <= count or step.chooser != "owner"):
            return list(options[:count])
        ranked = sorted(self.each_pick(scope, step, options, later), key=_best_first)
        picks: list[PlayCard] = []
        for worth, card in ranked:
            is_taken = step.is_of_different_names and any(map(card.shares_a_name, picks))
            if len(picks) < count and (step.is_exact or worth > 0) and not is_taken:
                picks.append(card)
        return picks

    def each_pick(
        self, scope: Scope, step: Choose, options: Sequence[PlayCard], later: Steps
    ) -> Iterator[tuple[float, PlayCard]]:
        """Each option, with the worth of the later steps that depend on it."""
        depending = _depending_on(step.name, later)
        for card in options:
            yield self.whole(scope.with_name(step.name, (card,)), depending), card

    def _begin(self, scope: Scope, step: Begin) -> tuple[float, Scope]:
        """To use a skill may be what another of the card's skills asks for."""
        card, tags = scope.card, self._skill.tags
        if self._is_later or card not in self._situation.ready or (card, self._skill) in scope.board.used:
            return 0, scope
        others = (skill for skill in card.face.skills if skill is not self._skill)
        waiting = [skill for skill in others if "used" in skill.words and tags & skill.words]
        chance = min(self._situation.attack_of(card) / 100, 1) if waiting else 0
        return _LATER * chance * sum(worth_later(self._situation, card, skill) for skill in waiting), scope

    def _pay(self, scope: Scope, step: Pay) -> tuple[float, Scope]:
        if self._is_gross or grants_for(scope.board, "free", scope.card, self._skill):
            return 0, scope
        worth, scope = self._walk(scope, step.cost)
        for each in step.cost:
            if isinstance(each, Do) and each.verb == "tap":
                self._situation.suppose_tapped(each.cards(scope))
        return worth, scope

    def _flip(self, scope: Scope, step: Flip) -> tuple[float, Scope]:
        count = bonds_to_flip(scope, self._skill, step)
        return -FLIP * count - _worth_of_lost_colors(self._situation, count), scope

    def _let(self, scope: Scope, step: Let) -> tuple[float, Scope]:
        return 0, scope.with_name(step.name, step.cards(scope))

    def _do(self, scope: Scope, step: Do) -> tuple[float, Scope]:
        can, worth_of = VERBS[step.verb].can, VERB_WORTH[step.verb]
        unit = next(iter(step.manner.unit(scope)), None) if step.manner.unit else None
        worth, cards = 0.0, []
        for card in step.cards(scope):
            if can(scope, card):
                worth += worth_of(self._situation, card, step.manner, unit)
                cards.append(card)
        return worth, scope.with_name(step.name, cards) if step.name else scope

    def _draw(self, scope: Scope, step: Draw) -> tuple[float, Scope]:
        player = 1 - scope.player if step.is_for_the_foe else scope.player
        can_draw = not has(scope.board, "no_draw", scope.board.fields[player].main)
        drawn = scope.hidden_cards(player, "pile")[: step.count(scope) if can_draw else 0]
        worth = len(drawn) * (DRAW if player == self._situation.player else _FOES_DRAW)
        return worth, scope.with_name(step.name, drawn) if step.name else scope

    def _give(self, scope: Scope, step: Give) -> tuple[float, Scope]:
        cards = [card for card in step.cards(scope) if card.face is not UNSEEN]
        effects = [each for card in cards for each in effects_given(scope, self._skill, step, card) if each.grant.kind]
        worth = worth_of_effects(self._situation, effects)
        for skill in step.skills:
            if skill.triggers:
                worth += _LATER * sum(worth_later(self._situation, card, skill, scope.names) for card in cards)
        return worth, scope

    def _if(self, scope: Scope, step: If) -> tuple[float, Scope]:
        return self.whole(scope, step.steps if step.test(scope) else step.otherwise), scope

    def _may(self, scope: Scope, step: May) -> tuple[float, Scope]:
        is_payable = self._is_gross or can_pay(scope, self._skill, step.cost)
        without, best = self.whole(scope, step.otherwise), min if step.is_the_foes_choice else max
        return best(self.whole(scope, step.steps), without) if is_payable else without, scope

    def _either(self, scope: Scope, step: Either) -> tuple[float, Scope]:
        best = min if step.is_the_foes_choice else max
        return best(self.whole(scope, branch) for branch in step.branches), scope

    def _each(self, scope: Scope, step: Each) -> tuple[float, Scope]:
        return sum(self.whole(scope.with_name(step.name, (card,)), step.steps) for card in step.cards(scope)), scope


_WEIGH: dict[type[Step], Callable[[Weighing, Scope, Any], tuple[float, Scope]]] = {
    Begin: Weighing._begin,
    Pay: Weighing._pay,
    Flip: Weighing._flip,
    Let: Weighing._let,
    Do: Weighing._do,
    Draw: Weighing._draw,
    Give: Weighing._give,
    If: Weighing._if,
    May: Weighing._may,
    Either: Weighing._either,
    Each: Weighing._each,
}


def _best_first(pick: tuple[float, PlayCard]) -> tuple[float, str]:
    """The id settles a tie, so that the order of a searched pile does not."""
    return -pick[0], pick[1].face.id


def best_pick(picks: Iterator[tuple[float, PlayCard]]) -> tuple[float, PlayCard]:
    return min(picks, key=_best_first)


@lru_cache(maxsize=4096)
def _depending_on(name: str, steps: Steps) -> Steps:
    """The steps that use the name, or what came of it, with those that bind any other name that they use."""
    names, depending = {name}, set()
    for step in steps:
        if step.reads & names:
            depending.add(step)
            names.add(step.name)
    needed: set[str] = set()
    for step in reversed(steps):
        if step in depending or step.name in needed or (isinstance(step, Pay) and needed):
            depending.add(step)
            needed |= step.reads - names
    return tuple(step for step in steps if step in depending)


def worth_later(
    situation: Situation, card: PlayCard, skill: Skill, names: Names = NO_NAMES, *, is_gross: bool = False
) -> float:
    """Of a skill that is not being used now, if it were. The cards of its event are not known, and count as none."""
    unknown = {pattern.name: () for trigger in skill.triggers for pattern in trigger.patterns}
    bound_by_cost = {step.name: () for step in skill.cost} if is_gross else {}
    scope = situation.view.scope(card, {**names, **unknown, **bound_by_cost})
    weighing = Weighing(situation, skill, is_gross=is_gross, is_later=True)
    worth = weighing.whole(scope, skill.steps)
    if "untap" in skill.words:
        # It is of use only once the units have attacked.
        scope.board = scope.board.sketch()
        scope.board.tapped = scope.board.attacked = set(situation.own.units)
        worth = max(worth, weighing.whole(scope, skill.steps))
    return worth


def _worth_of_lost_colors(situation: Situation, flips: int) -> int:
    own = situation.own
    left = len(own.bonds) - flips
    if left >= len(own.colors):
        return 0
    needed = {color for card in situation.view.hand for color in card.face.colors}
    lacking, lost = len(needed - own.colors), len(needed & own.colors) - left
    if lost <= 0:
        return 0
    if situation.is_time_to_attack and situation.board.phase != "act" and own.unspent:
        return _COLOR_LOST_WHILE_DEPLOYING * lost
    return _OTHER_COLOR_LOST * lost if lacking else _FIRST_COLOR_LOST + _OTHER_COLOR_LOST * (lost - 1)


def spends_bonds_needed(situation: Situation, card: PlayCard, skill: Skill, worth: float) -> bool:
    """Whether the bonds that it flips would do more for another skill, of a unit or of the awaited class change.

    That one may come this turn with the bonds that are left, or next turn with one more.
    """
    flips, own = flips_for(skill), situation.own
    if not flips or grants_for(situation.board, "free", card, skill):
        return False
    left, gain_per_bond = max(len(own.bonds) - flips, 0), worth / flips + FLIP
    awaited = [each for each in situation.view.hand if each.face.promote <= own.bond_count + 1]
    for other in own.units + [each for each in awaited if each.shares_a_name(own.main)]:
        in_time = 0 if other in own.units and other not in situation.board.tapped else 1
        if profile_of(other.face).flips <= left + in_time:
            continue
        for rival in other.face.skills:
            needs = flips_for(rival)
            is_crowded_out = left + in_time < needs <= len(own.bonds) + in_time
            if (
                rival is not skill
                and rival.zone == "units"
                and is_crowded_out
                and not is_used_up(situation.board, other, rival)
            ):
                likelihood = _LATER if rival.triggers or in_time else 1
                if likelihood * worth_later(situation, other, rival, is_gross=True) / needs > gain_per_bond:
                    return True
    return False
