"""The pilot's answer to each kind of question."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import cast

from deckcheck.games.cipher.actions import PASS, Action, Pick
from deckcheck.games.cipher.battle import totals
from deckcheck.games.cipher.board import Battle
from deckcheck.games.cipher.cards import NEVER, UNSEEN, PlayCard
from deckcheck.games.cipher.derived import battle_total, highest, is_class_changed, orbs_broken_by, survives_the_hit
from deckcheck.games.cipher.pilot.attacks import worth_of_a_unit
from deckcheck.games.cipher.pilot.holding import AWAITED, UPGRADE
from deckcheck.games.cipher.pilot.profiles import profile_in_hand, profile_of
from deckcheck.games.cipher.pilot.situation import Situation
from deckcheck.games.cipher.pilot.skill_worth import Weighing, best_pick, spends_bonds_needed
from deckcheck.games.cipher.pilot.verb_worth import worth_of_flipping
from deckcheck.games.cipher.script import Begin, Choose, Either, Give, May, Run
from deckcheck.games.cipher.skills.running import DEPLOYED
from deckcheck.games.cipher.table import Question, Topic

# A skill is used if it gains more than this.
ENOUGH_GAIN = 3
# With so few orbs, the Main Character evades whenever it can, and an awaited class change may pay for a critical hit.
_FEW_ORBS = 2
_COPIES_KEPT_TO_EVADE = 2


def answer(situation: Situation, question: Question) -> Action:
    return _ANSWERS[question.topic](situation, question)


def _cards(question: Question) -> Sequence[PlayCard]:
    return cast(Sequence[PlayCard], question.options)


def _run_and_weighing(situation: Situation, question: Question) -> tuple[Run, Weighing]:
    assert question.run
    return question.run, Weighing(situation, question.run.skill)


def _may(situation: Situation, question: Question) -> Action:
    (run, weighing), step = _run_and_weighing(situation, question), cast(May, question.step)
    scope = situation.view.scope(run.card, run.names)
    worth = weighing.whole(scope, step.steps) - weighing.whole(scope, step.otherwise)
    if not step.cost or step.is_the_foes_choice:
        return Pick(0) if worth > 0 else PASS
    return Pick(0) if worth > ENOUGH_GAIN and not spends_bonds_needed(situation, run.card, run.skill, worth) else PASS


def _card(situation: Situation, question: Question) -> Action:
    (run, weighing), step = _run_and_weighing(situation, question), cast(Choose, question.step)
    scope, options = situation.view.scope(run.card, run.names), _cards(question)
    if step.verb == "flip" and not question.may_pass:
        return Pick(options.index(max(options, key=partial(worth_of_flipping, situation))))
    # Copies that are not in play are all alike.
    different = {card if situation.board.is_in_play(card) else card.face: card for card in reversed(options)}
    if len(different) == 1 and not question.may_pass:
        return Pick(0)
    worth, card = best_pick(weighing.each_pick(scope, step, list(different.values()), run.steps))
    return PASS if question.may_pass and worth <= 0 else Pick(options.index(card))


def _branch(situation: Situation, question: Question) -> Action:
    (run, weighing), step = _run_and_weighing(situation, question), cast(Either, question.step)
    scope = situation.view.scope(run.card, run.names)
    worths = [weighing.whole(scope, step.branches[number - 1]) for number in cast(Sequence[int], question.options)]
    return Pick(worths.index(max(worths)))


def _line(situation: Situation, question: Question) -> Action:
    assert question.run
    line = situation.outlook.line_for(question.run.names[DEPLOYED][0])
    return Pick(question.options.index(line) if line in question.options else 0)


def _order(situation: Situation, question: Question) -> Action:
    """Skills that only give modifiers come first, since the others may depend on them."""
    runs = cast(Sequence[Run], question.options)
    return Pick(next((index for index, run in enumerate(runs) if only_gives(run)), 0))


def only_gives(run: Run) -> bool:
    return all(isinstance(step, Begin | Give) for step in run.steps)


def _orb(situation: Situation, question: Question) -> Action:
    """A known card if it is worth keeping, and else one that is not known."""

    def gain(card: PlayCard) -> int:
        return UPGRADE - 1 if card.face is UNSEEN else situation.holding.gain_from(profile_of(card.face))

    return Pick(question.options.index(max(_cards(question), key=gain)))


def _double(situation: Situation, question: Question) -> Action:
    return Pick(question.options.index(max(_cards(question), key=worth_of_a_unit)))


def _battle(situation: Situation) -> Battle:
    assert situation.board.battle
    return situation.board.battle


def _critical(situation: Situation, question: Question) -> Action:
    """Only where it turns a miss into a hit. The Main Character's last copies are kept to evade, except to win."""
    board, battle, foe = situation.board, _battle(situation), situation.foe
    unit, (total, against) = battle.attacker, totals(board, battle)
    with_it = battle_total(board, unit) * highest(board, "critical_times", unit, usual=2)
    if not total < against <= with_it or survives_the_hit(board, battle.defender, unit, is_critical=True):
        return PASS
    if battle.defender is foe.main and not foe.orb_count:
        return _least_loss(situation, question, NEVER)
    if foe.is_dummy:
        return _least_loss(situation, question, AWAITED if foe.orb_count <= _FEW_ORBS else UPGRADE)
    keeps_them = board.is_main(unit) and len(question.options) <= _COPIES_KEPT_TO_EVADE
    return PASS if keeps_them else _least_loss(situation, question, UPGRADE)


def _evade(situation: Situation, question: Question) -> Action:
    board, battle, orbs = situation.board, _battle(situation), situation.own.orb_count
    unit, (total, against) = battle.defender, totals(board, battle)
    if not question.may_pass:
        return _least_loss(situation, question, NEVER)
    if total < against or survives_the_hit(board, unit, battle.attacker, is_critical=battle.is_critical):
        return PASS
    if not board.is_main(unit):
        return _least_loss(situation, question, AWAITED if is_class_changed(board, unit) else UPGRADE)
    if not orbs:
        return _least_loss(situation, question, NEVER)
    is_dear = orbs <= _FEW_ORBS or orbs_broken_by(board, battle.attacker) > 1
    can_spare_one = len(question.options) > _COPIES_KEPT_TO_EVADE
    return _least_loss(situation, question, AWAITED) if is_dear or can_spare_one else PASS


def _least_loss(situation: Situation, question: Question, below: int) -> Action:
    """The card that is least worth keeping, if it is worth less than that."""
    losses = [situation.holding.loss_of(profile_in_hand(situation.board, card)) for card in _cards(question)]
    return Pick(losses.index(min(losses))) if min(losses) < below else PASS


_ANSWERS: dict[Topic, Callable[[Situation, Question], Action]] = {
    "may": _may,
    "card": _card,
    "branch": _branch,
    "line": _line,
    "order": _order,
    "orb": _orb,
    "double": _double,
    "critical": _critical,
    "evade": _evade,
}
