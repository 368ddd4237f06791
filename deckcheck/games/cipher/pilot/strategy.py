"""The pilot's choice of an action. It remembers nothing, and sees only its player's view."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from operator import attrgetter

from deckcheck.games.cipher.actions import PASS, Action, Attack, Bond, Deploy, LevelUp, Move, Pick, Use
from deckcheck.games.cipher.cards import NO_NAMES, PlayCard
from deckcheck.games.cipher.derived import has, lines_open_to
from deckcheck.games.cipher.legality import activated_skills, why_not
from deckcheck.games.cipher.pilot.answers import ENOUGH_GAIN, answer
from deckcheck.games.cipher.pilot.attacks import BALANCED, HitChances, Outlook, Style
from deckcheck.games.cipher.pilot.planning import Planner, Play
from deckcheck.games.cipher.pilot.profiles import Profile, is_only_for_attacks
from deckcheck.games.cipher.pilot.situation import Situation
from deckcheck.games.cipher.pilot.skill_worth import Weighing, spends_bonds_needed, worth_later
from deckcheck.games.cipher.table import View

KeepsHand = Callable[[Sequence[PlayCard]], bool]
# Free skills might otherwise be used for ever.
_MOST_USES_IN_A_TURN = 30
_printed_attack = attrgetter("face.attack")


class Strategy:
    """Plays one deck. It knows that deck's list, but not where the cards are."""

    def __init__(self, deck: Sequence[PlayCard], keeps_hand: KeepsHand, style: Style = BALANCED) -> None:
        self._chances, self._style = HitChances(deck), style
        self._planner, self._keeps_hand = Planner(self._chances), keeps_hand

    def choose(self, view: View) -> Action:
        if view.question and view.question.topic == "redraw":
            return PASS if self._keeps_hand(view.hand) else Pick(0)
        if view.question:
            return answer(Situation(view, self._chances, self._style), view.question)
        if view.board.phase == "bond":
            bond = self._planner.bond(view)
            return Bond(_copy_in_hand(view, bond)) if bond else PASS
        return self._deploy(view) if view.board.phase == "deploy" else self._act(view)

    def _deploy(self, view: View) -> Action:
        for play in self._planner.plays(view):
            # The planner does not know what skills forbid.
            if not why_not(view, action := self._action_for(view, play)):
                return action
        return PASS

    def _action_for(self, view: View, play: Play) -> Action:
        card = _copy_in_hand(view, play.card)
        if play.unit:
            return LevelUp(card, play.unit)
        line = Outlook(view, self._chances, self._style).line_for(card)
        card = _copy_in_hand(view, play.base) if play.base else card
        return Deploy(card, line if line in lines_open_to(view.board, card) else 1 - line)

    def _act(self, view: View) -> Action:
        """Skills are weighed before the turn's first attack, and again after its last."""
        situation = Situation(view, self._chances, self._style)
        if view.board.attacks:
            return _next_attack(situation) or _best_skill(situation) or _next_move(situation) or PASS
        return _best_skill(situation) or _next_attack(situation) or _next_move(situation) or PASS


def _copy_in_hand(view: View, profile: Profile) -> PlayCard:
    return next(card for card in view.hand if card.face is profile.face)


def _best_skill(situation: Situation) -> Use | None:
    view = situation.view
    if view.board.uses >= _MOST_USES_IN_A_TURN:
        return None
    can_attack = view.board.turns > 1 and situation.ready
    gains = []
    for use in activated_skills(view):
        if (can_attack or not is_only_for_attacks(use.skill)) and not why_not(view, use):
            worth = Weighing(situation, use.skill).whole(view.scope(use.card, NO_NAMES), use.skill.steps)
            if worth > ENOUGH_GAIN:
                gains.append((worth, use))
    for worth, use in sorted(gains, key=lambda gain: -gain[0]):
        if not spends_bonds_needed(situation, use.card, use.skill, worth):
            return use
    return None


def _next_attack(situation: Situation) -> Action | None:
    """The weakest go first, so that the strongest can take on what is left. The dummy is attacked even without hope."""
    outlook, foe = situation.outlook, situation.foe
    for unit in sorted(situation.ready, key=_printed_attack):
        if foe.is_dummy and "attack_fails" not in situation.board.in_force:
            if outlook.can_attack(unit, foe.main):
                return Attack(unit, foe.main)
            continue
        worth, prospect = outlook.best_attack(unit)
        may_win = worth > 0 and prospect and prospect.target is foe.main and not foe.orb_count
        if not may_win and outlook.needs_shelter(unit) and _should_move(situation, unit):
            return Move(unit)
        if not prospect:
            continue
        worth += outlook.chance_of_a_miss(unit, prospect) * _after_a_miss(situation, unit)
        if worth > 0 or (foe.is_dummy and not worth):
            return Attack(unit, prospect.target)
    return None


def _after_a_miss(situation: Situation, unit: PlayCard) -> float:
    """The worth of what the unit's own skills would then do."""
    skills = [effect.skill for effect in situation.board.in_force.get("attack_fails", ()) if effect.card is unit]
    ready = situation.ready
    situation.suppose_tapped([unit])
    worth = sum(worth_later(situation, unit, skill) for skill in skills)
    situation.ready = ready
    return worth


def _next_move(situation: Situation) -> Move | None:
    return next((Move(unit) for unit in situation.ready if _should_move(situation, unit)), None)


def _should_move(situation: Situation, unit: PlayCard) -> bool:
    return situation.outlook.gain_from_moving(unit) > 0 and not has(situation.board, "no_move", unit)
