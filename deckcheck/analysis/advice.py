"""The tuner's answer as advice: each plan with its odds, what else it changes, and what was assumed."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from deckcheck.analysis.goals import GoalResult, goal_result
from deckcheck.analysis.tuning import TuneOptions
from deckcheck.building.workbench import Workbench
from deckcheck.deck.references import Reference, reference_to
from deckcheck.errors import DeckcheckError
from deckcheck.odds.answers import chance_json
from deckcheck.odds.conditions import terms_in
from deckcheck.odds.counting import Budget
from deckcheck.odds.deal import deal_in_words
from deckcheck.odds.goals import Goal
from deckcheck.odds.pile import Pile
from deckcheck.odds.terms import leader_warnings
from deckcheck.phrases import listing, plural, sentences
from deckcheck.tuning.job import TuneJob, raised_goal
from deckcheck.tuning.plans import Plan, PlanStep
from deckcheck.tuning.search import SearchResult

_STEPS_FOR_A_SIDE_EFFECT = 300_000
_WORTH_SAYING = Fraction(1, 1000)


class SideEffect(NamedTuple):
    """A plan's effect on a goal or a usual question that the tuner was not working for."""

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
    """The plans that a search found. `plans`, `met` and `to_json` are public."""

    def __init__(self, job: TuneJob, options: TuneOptions, outcome: SearchResult) -> None:
        self.job, self.outcome, self._options = job, outcome, options
        self._headline = raised_goal(job.goals) or 0

    @property
    def met(self) -> bool:
        """Whether the floors and the requirements hold after the last plan, or as it is if there is none."""
        return self.outcome.is_met

    @property
    def plans(self) -> list[dict[str, object]]:
        return [self._plan_json(plan) for plan in self.outcome.plans]

    def side_effects(self, plan: Plan) -> list[SideEffect]:
        """The other figures that the plan changes."""
        after = dict(_chances(list(self._others_before), plan.pile))
        effects = (SideEffect(goal, self._others_before[goal], chance) for goal, chance in after.items())
        return [effect for effect in effects if effect.before != effect.after]

    @property
    def conclusion(self) -> str:
        """One sentence on what the search found, and whether that is proven."""
        outcome, swaps = self.outcome, plural(self.job.swaps, "swap")
        no_plan = f"No legal plan of up to {swaps}" + ("" if outcome.is_complete else " that was tried")
        if not outcome.meets_requirements:
            return f"{no_plan} meets --require."
        if not outcome.is_met:
            nearest = "the last is the nearest" if outcome.plans else "none even comes nearer"
            return f"{no_plan} meets the floors; {nearest}."
        if raised_goal(self.job.goals) is None:
            return self._conclusion_on_floors()
        if not outcome.plans:
            return f"{no_plan} does better."
        if outcome.is_complete:
            return f"Proven best within {swaps}."
        return "The best found, but not proven: the search is too large."

    def _conclusion_on_floors(self) -> str:
        if not self.outcome.plans:
            return "Every floor is met already."
        fewest = "the fewest" if self.outcome.is_complete else "the fewest found"
        return f"{plural(self.outcome.plans[-1].swaps, 'swap')}: {fewest} that meet every floor."

    @cached_property
    def assumptions(self) -> list[str]:
        job = self.job
        lines = [*goal_assumptions(job.goals, job.pile), self._pool_in_words(), *self._terms_in_words()]
        if job.owned:
            lines.append("The deck's cards are taken to be among those that you own.")
        if self._options.lock:
            lines.append(f"Locked: {listing(self._options.lock)}.")
        lines += [f"The whole pile must have {condition}." for condition in job.required]
        lines += [
            f"No plan adds an error or a warning in {job.format.name}. Cards whose facts are unknown never come in.",
            "Skills are not weighed, so choose among the cards that would do equally well.",
        ]
        if job.deck.game.tuning.note:
            lines.append(job.deck.game.tuning.note)
        return list(dict.fromkeys(lines))

    def _terms_in_words(self) -> Iterator[str]:
        job = self.job
        for term in dict.fromkeys(term for goal in job.goals for term in terms_in(goal.condition)):
            in_pile = plural(job.pile.count_matching(term.filter), "card")
            in_pool = [row for row in job.pool if job.pile.matches(term.filter, row.card)]
            yield f"{term}: {in_pile} in the pile, and {len(in_pool):,} to choose from in the pool."
        for goal in job.goals:
            yield from leader_warnings(goal.question(job.pile))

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
        clauses = []
        if self._options.pool:
            clauses.append(f" that match {self._options.pool}")
        elif shared:
            clauses.append(f" that have only a {shared} that the deck has")
        if job.owned:
            clauses.append(" that you have to spare")
        pool = f"New cards come from the {len(job.pool):,} of {job.format.name}{' and'.join(clauses)}."
        return sentences(pool, job.deck.catalog.update_advice)

    def _odds_json(self, plan: Plan) -> dict[str, object]:
        goals = [result.to_json() for result in self.results(plan)]
        return {**chance_json(plan.chances[self._headline]), "goals": goals}

    def apply_to(self, bench: Workbench) -> None:
        """Make the last plan's swaps."""
        if self.outcome.plans:
            plan = self.outcome.plans[-1]
            bench.exchange(_references(bench, plan.remove), _references(bench, plan.add))

    def _plan_json(self, plan: Plan) -> dict[str, object]:
        steps = {"remove": list(map(_step_json, plan.remove)), "add": list(map(_step_json, plan.add))}
        others = [effect.to_json() for effect in self.side_effects(plan)]
        return {"swaps": plan.swaps, **steps, **self._odds_json(plan), "proven": plan.proven, "others": others}

    def results(self, plan: Plan) -> list[GoalResult]:
        """The result of each of the job's goals after the plan."""
        return list(map(goal_result, self.job.goals, plan.chances))


def goal_assumptions(goals: Sequence[Goal], pile: Pile) -> list[str]:
    """The deals and the mulligan policies of the goals, each said once."""
    lines = [line for goal in goals for line in deal_in_words(pile, goal.settings, goal.deal(pile))]
    lines += [_policy_in_words(goal, len(goals)) for goal in goals if goal.deal(pile).mulligans]
    return list(dict.fromkeys(lines))


def _policy_in_words(goal: Goal, goal_count: int) -> str:
    if goal.keep:
        return f"Policy: keep a hand exactly when {goal.keep}."
    if goal_count == 1:
        return "Policy: the mulligan that is best for the goal, before and after."
    return "Policy: each goal has its own best mulligan, before and after; a real hand cannot be kept for all at once."


def _references(bench: Workbench, steps: Sequence[PlanStep]) -> list[tuple[Reference, int]]:
    catalog = bench.deck.catalog
    return [(reference_to(catalog.by_id(step.card.id), code=step.code), step.copies) for step in steps]


def _chances(goals: Sequence[Goal], pile: Pile) -> Iterator[tuple[Goal, Fraction]]:
    """Each goal that can be answered quickly, with its chance."""
    for goal in goals:
        with suppress(DeckcheckError):
            yield goal, goal.chance(pile, Budget(_STEPS_FOR_A_SIDE_EFFECT))


def _step_json(step: PlanStep) -> dict[str, object]:
    card = {"name": step.card.name, "id": step.card.id, "code": step.code or None}
    return {**card, "count": step.copies, "alternatives": [other.name for other in step.alternatives]}
