"""The tuner's answer as advice: each plan with its odds, what else it changes, and what was assumed."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from deckcheck.analysis.goals import GoalState, state_of
from deckcheck.analysis.tuning import TuneOptions
from deckcheck.errors import DeckcheckError
from deckcheck.odds.answers import chance_json
from deckcheck.odds.conditions import terms_in
from deckcheck.odds.counting import Budget
from deckcheck.odds.deal import deal_in_words
from deckcheck.odds.goals import Goal
from deckcheck.odds.pile import Pile
from deckcheck.phrases import listing, plural
from deckcheck.tuning.job import TuneJob, raised_goal
from deckcheck.tuning.plans import Plan, PlanStep
from deckcheck.tuning.search import SearchResult

_STEPS_FOR_AN_ASIDE = 300_000
_WORTH_SAYING = Fraction(1, 1000)


class SideEffect(NamedTuple):
    """On a goal or a usual question that the tuner was not working for."""

    goal: Goal
    before: Fraction
    after: Fraction

    @property
    def is_loss(self) -> bool:
        return self.after > self.before if self.goal.is_unwanted else self.after < self.before

    @property
    def matters(self) -> bool:
        crosses_floor = self.goal.is_met_by(self.before) != self.goal.is_met_by(self.after)
        return crosses_floor or abs(self.after - self.before) >= _WORTH_SAYING

    def to_json(self) -> dict[str, object]:
        figures = {"before": chance_json(self.before), "after": chance_json(self.after)}
        return {"name": self.goal.name, **figures, "worse": self.is_loss, "met": self.goal.is_met_by(self.after)}


class Advice:
    def __init__(self, job: TuneJob, wishes: TuneOptions, outcome: SearchResult) -> None:
        self.job, self.outcome, self._wishes = job, outcome, wishes
        self._headline = raised_goal(job.goals) or 0

    @property
    def met(self) -> bool:
        """Whether the floors and the requirements hold after the last plan, or as it is if there is none."""
        return self.outcome.is_met

    @property
    def plans(self) -> list[dict[str, object]]:
        return [self._plan_json(plan) for plan in self.outcome.plans]

    def states(self, plan: Plan) -> list[GoalState]:
        return list(map(state_of, self.job.goals, plan.chances))

    def side_effects(self, plan: Plan) -> list[SideEffect]:
        """Those that change."""
        after = dict(_chances(list(self._others_before), plan.pile))
        effects = (SideEffect(goal, self._others_before[goal], chance) for goal, chance in after.items())
        return [effect for effect in effects if effect.before != effect.after]

    @property
    def conclusion(self) -> str:
        outcome, swaps = self.outcome, plural(self.job.swaps, "swap")
        found = "" if outcome.is_complete else " that was tried"
        if not outcome.meets_requirements:
            return f"No legal plan of up to {swaps}{found} meets --require."
        if not outcome.is_met:
            nearest = "the last is the nearest" if outcome.plans else "none even comes nearer"
            return f"No legal plan of up to {swaps}{found} meets the floors; {nearest}."
        if raised_goal(self.job.goals) is None:
            fewest = "the fewest that meet" if outcome.is_complete else "the fewest found that meet"
            return (
                f"{plural(outcome.plans[-1].swaps, 'swap')}: {fewest} every floor."
                if outcome.plans
                else "Every floor is met already."
            )
        if not outcome.plans:
            return f"No legal plan of up to {swaps}{found} does better."
        return (
            f"Proven best within {swaps}."
            if outcome.is_complete
            else "The best found, but not proven: the search is too large."
        )

    @cached_property
    def assumptions(self) -> list[str]:
        job, game = self.job, self.job.deck.game
        lines = [*goal_assumptions(job.goals, job.pile), self._pool_in_words()]
        for term in dict.fromkeys(term for goal in job.goals for term in terms_in(goal.condition)):
            in_pile = sum(row.copies for row in job.pile.rows if job.pile.matches(term.filter, row.card))
            in_pool = sum(bool(job.pile.matches(term.filter, row.card)) for row in job.pool)
            lines.append(f"{term}: {plural(in_pile, 'card')} in the pile, and {in_pool:,} to choose from in the pool.")
        lines += [line for goal in job.goals for line in goal.question(job.pile).about_the_leader()]
        lines += ["The deck's cards are taken to be among those that you own."] * bool(job.owned)
        lines += [f"Locked: {listing(self._wishes.lock)}."] * bool(self._wishes.lock)
        lines += [f"The whole pile must have {condition}." for condition in job.required]
        lines.append(
            f"No plan adds an error or a warning in {job.format.name}. Cards whose facts are unknown never come in."
        )
        lines.append("Skills are not weighed, so choose among the cards that would do equally well.")
        return list(dict.fromkeys([*lines, *filter(None, [game.tuning.note])]))

    def to_json(self) -> dict[str, object]:
        return {
            "before": self._odds_json(self.outcome.before),
            "plans": self.plans,
            "met": self.met,
            "proven": self.outcome.is_complete,
            "conclusion": self.conclusion,
            "assumptions": self.assumptions,
        }

    @cached_property
    def _others_before(self) -> dict[Goal, Fraction]:
        return dict(_chances(self.job.others, self.job.pile))

    def _pool_in_words(self) -> str:
        job, shared = self.job, self.job.deck.game.tuning.shared
        which = (
            f"match {self._wishes.pool}"
            if self._wishes.pool
            else f"have only a {shared} that the deck has"
            if shared
            else ""
        )
        if job.owned:
            which = f"{which} and that you have to spare".removeprefix(" and that ")
        return (
            f"New cards come from the {len(job.pool):,} of {job.format.name}{' that ' * bool(which)}{which}."
            + " "
            + job.deck.catalog.update_advice
        )

    def _odds_json(self, plan: Plan) -> dict[str, object]:
        return {**chance_json(plan.chances[self._headline]), "goals": [own.to_json() for own in self.states(plan)]}

    def _plan_json(self, plan: Plan) -> dict[str, object]:
        steps = {"remove": list(map(_step_json, plan.remove)), "add": list(map(_step_json, plan.add))}
        others = [effect.to_json() for effect in self.side_effects(plan)]
        return {"swaps": plan.swaps, **steps, **self._odds_json(plan), "proven": plan.proven, "others": others}


def goal_assumptions(goals: Sequence[Goal], pile: Pile) -> list[str]:
    lines = [line for goal in goals for line in deal_in_words(pile, goal.settings, goal.deal(pile))]
    for goal in goals:
        if goal.deal(pile).mulligans:
            best = "each goal has its own best mulligan, before and after; a real hand cannot be kept for all at once"
            best = best if len(goals) > 1 else "the mulligan that is best for the goal, before and after"
            lines.append(f"Policy: {f'keep a hand exactly when {goal.keep}' if goal.keep else best}.")
    return list(dict.fromkeys(lines))


def _chances(goals: Sequence[Goal], pile: Pile) -> Iterator[tuple[Goal, Fraction]]:
    """Of those that can be answered."""
    for goal in goals:
        with suppress(DeckcheckError):
            yield goal, goal.chance(pile, Budget(_STEPS_FOR_AN_ASIDE))


def _step_json(step: PlanStep) -> dict[str, object]:
    card = {"name": step.card.name, "id": step.card.id, "code": step.code or None}
    return {**card, "count": step.copies, "alternatives": [own.name for own in step.alternatives]}
