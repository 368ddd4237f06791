"""The pilot's choice of an action. It remembers nothing, and sees only its player's view."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from deckcheck.games.cipher.actions import PASS, Action, Attack, Bond, Deploy, LevelUp, Move, Pick, Use
from deckcheck.games.cipher.board import BACK, FRONT
from deckcheck.games.cipher.cards import NO_NAMES, PlayCard
from deckcheck.games.cipher.derived import has
from deckcheck.games.cipher.legality import activated_skills, why_not, why_not_use
from deckcheck.games.cipher.pilot.answers import ENOUGH_GAIN, answer
from deckcheck.games.cipher.pilot.attacks import HitChances, Outlook
from deckcheck.games.cipher.pilot.planning import Planner, Play
from deckcheck.games.cipher.pilot.profiles import Profile
from deckcheck.games.cipher.pilot.situation import Situation
from deckcheck.games.cipher.pilot.skill_worth import Weighing, spends_bonds_needed, worth_later
from deckcheck.games.cipher.table import View

KeepsHand = Callable[[Sequence[PlayCard]], bool]
# Free skills might otherwise be used for ever.
_MOST_USES_IN_A_TURN = 30


class Strategy:
    """Plays one deck. It knows that deck's list, but not where the cards are."""

    def __init__(self, deck: Sequence[PlayCard], keeps_hand: KeepsHand) -> None:
        self._chances = HitChances(deck)
        self._planner, self._keeps_hand = Planner(self._chances), keeps_hand

    def choose(self, view: View) -> Action:
        if view.question and view.question.topic == "redraw":
            return PASS if self._keeps_hand(view.hand) else Pick(0)
        if view.question:
            return answer(Situation(view, self._chances), view.question)
        if view.board.phase == "bond":
            bond = self._planner.bond(view)
            return Bond(_copy_in_hand(view, bond)) if bond else PASS
        return self._deploy(view) if view.board.phase == "deploy" else self._act(view)

    def _deploy(self, view: View) -> Action:
        own = view.board.fields[view.player]
        if not own.unspent and all(card.face.cost for card in view.hand):
            return PASS
        # The planner goes by printed costs, which a skill may have raised.
        actions = (self._action_for(view, play) for play in self._planner.plays(view))
        return next((action for action in actions if not why_not(view, action)), PASS)

    def _action_for(self, view: View, play: Play) -> Action:
        card = _copy_in_hand(view, play.card)
        if play.unit:
            return LevelUp(card, play.unit)
        line = Outlook(view, self._chances).line_for(card)
        return Deploy(_copy_in_hand(view, play.base) if play.base else card, line)

    def _act(self, view: View) -> Action:
        """Skills are weighed before the turn's first attack, and again after its last."""
        situation = Situation(view, self._chances)
        ready = situation.ready_units()
        if view.board.attacks:
            action = _next_attack(situation, ready) or _best_skill(situation)
        else:
            action = _best_skill(situation) or _next_attack(situation, ready)
        return action or next((Move(unit) for unit in ready if _should_move(situation, unit)), PASS)


def _copy_in_hand(view: View, profile: Profile) -> PlayCard:
    return next(card for card in view.hand if card.face is profile.face)


def _best_skill(situation: Situation) -> Use | None:
    view, best, most = situation.view, None, float(ENOUGH_GAIN)
    if view.board.uses >= _MOST_USES_IN_A_TURN:
        return None
    for use in activated_skills(view):
        card, skill = use.card, use.skill
        if not why_not_use(view, card, skill):
            worth = Weighing(situation, skill).whole(view.scope(card, NO_NAMES), skill.steps)
            if worth > most and not spends_bonds_needed(situation, card, skill, worth):
                best, most = use, worth
    return best


def _next_attack(situation: Situation, ready: Sequence[PlayCard]) -> Action | None:
    """The weakest go first, so that the strongest can take on what is left. The dummy is attacked even without hope."""
    outlook, foe = situation.outlook, situation.foe
    for unit in sorted(ready, key=lambda unit: unit.face.attack):
        if foe.is_dummy and "attack_fails" not in situation.board.in_force:
            if outlook.targets(unit):
                return Attack(unit, foe.main)
            continue
        worth, target = outlook.best_attack(unit)
        may_win = target is foe.main and worth > 0 and not foe.orb_count
        if not may_win and outlook.needs_shelter(unit) and _should_move(situation, unit):
            return Move(unit)
        if target and worth + foe.is_dummy + _risk_of_failing(situation, unit, target) > 0:
            return Attack(unit, target)
    return None


def _risk_of_failing(situation: Situation, unit: PlayCard, target: PlayCard) -> float:
    """What the unit's own skills would do after a miss, times the chance of one."""
    skills = [effect.skill for effect in situation.board.in_force.get("attack_fails", ()) if effect.card is unit]
    if not skills:
        return 0
    situation.resting = (unit,)
    worth = sum(worth_later(situation, unit, skill) for skill in skills)
    situation.resting = ()
    return (1 - situation.outlook.prospects(unit, target)[1]) * worth


def _should_move(situation: Situation, unit: PlayCard) -> bool:
    line, outlook = situation.board.line_of(unit), situation.outlook
    other = FRONT if line == BACK else BACK
    return outlook.standing(unit, other) > outlook.standing(unit, line) and not has(situation.board, "no_move", unit)
