"""The tuner's answer as advice: each plan with its odds, what else it changes, and what was assumed."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cached_property

from deckcheck.analysis.goals import GoalResult, goal_result
from deckcheck.analysis.side_effects import SideEffect, SideEffects, harm_of
from deckcheck.analysis.tune_job import TuneOptions, seldom_playable
from deckcheck.building.workbench import Workbench
from deckcheck.deck.references import Reference, reference_to
from deckcheck.odds.answers import chance_json
from deckcheck.odds.conditions import terms_in
from deckcheck.odds.counting import TooLargeError
from deckcheck.odds.deal import deal_in_short, deal_in_words
from deckcheck.odds.goals import Goal
from deckcheck.odds.pile import Pile
from deckcheck.odds.terms import leader_warnings
from deckcheck.phrases import listing, plural, quoted, sentences
from deckcheck.tuning.gentle import GENTLE_SLACK, GentleSearch
from deckcheck.tuning.job import TuneJob, raised_goal
from deckcheck.tuning.plans import Plan, PlanStep
from deckcheck.tuning.search import SearchResult

# What a gentler plan must save for it to be recommended.
_WORTH_RECOMMENDING = 0.01


class Advice:
    """The plans that a search found. `plans`, `met` and `to_json` are public.

    With `for_reading`, a plan is left out if its figures look the same as those before it.
    """

    def __init__(self, job: TuneJob, options: TuneOptions, outcome: SearchResult, *, for_reading: bool = False) -> None:
        self.job, self.outcome, self._options = job, outcome, options
        self._headline = raised_goal(job.goals) or 0
        self._side_effects = SideEffects(job)
        best = self._that_show(outcome.plans) if for_reading else outcome.plans
        self._best = [self._gentlest(plan, slack=Fraction(0)) for plan in best]
        self.advised = self._best
        if options.gentle:
            gentle = _each_better_than_the_last([self._gentlest(plan, GENTLE_SLACK) for plan in self._best])
            self.advised = self._that_show(gentle) if for_reading else gentle

    @property
    def met(self) -> bool:
        """Whether the floors and the requirements hold after the last plan, or as it is if there is none."""
        return self.outcome.is_met

    @property
    def plans(self) -> list[dict[str, object]]:
        return [self._plan_json(plan) for plan in self.advised]

    def side_effects(self, plan: Plan) -> list[SideEffect]:
        """The other figures that the plan changes, losses first."""
        return self._side_effects.of(plan.pile)

    def cautions(self, plan: Plan) -> list[str]:
        """A sentence for each card that the plan brings in though it can seldom be played."""
        note = self.job.deck.game.tuning.avoided_note or "seldom playable"
        return [f"{card.name} is {note}." for card in seldom_playable(self.job.pile, [step.card for step in plan.add])]

    @cached_property
    def gentler(self) -> Plan | None:
        """The plan that --gentle would end on, if it loses clearly less than the last one here."""
        if self._options.gentle or not self.advised:
            return None
        best = self.advised[-1]
        gentle = self._gentlest(best, GENTLE_SLACK)
        saved = harm_of(self.side_effects(best)) - harm_of(self.side_effects(gentle))
        is_gentler = saved >= _WORTH_RECOMMENDING or len(self.cautions(gentle)) < len(self.cautions(best))
        return gentle if is_gentler and self._that_show([gentle]) else None

    def _gentlest(self, plan: Plan, slack: Fraction) -> Plan:
        try:
            return self._gentle_search.gentlest(plan, slack)
        except TooLargeError:
            return plan

    @cached_property
    def _gentle_search(self) -> GentleSearch:
        return GentleSearch(self.job, self.outcome.to_beat)

    def _that_show(self, plans: Sequence[Plan]) -> list[Plan]:
        """The plans whose figures, as they are printed, differ from the last. One that --require needs stays too."""
        shown: list[Plan] = []
        for plan in plans:
            last = shown[-1] if shown else self.outcome.before
            is_needed = bool(self.job.required) and not shown
            if is_needed or self._as_printed(plan) != self._as_printed(last):
                shown.append(plan)
        return shown

    def _as_printed(self, plan: Plan) -> list[tuple[str, str]]:
        return [(result.figure, result.status) for result in self.results(plan)]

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
        if not self.advised:
            return f"{no_plan} does better" + (" by enough to show." if outcome.plans else ".")
        if self.advised[-1].score < self._best[-1].score:
            best = self.results(self._best[-1])[self._headline].figure
            return f"The gentlest plan found within half a point of the best, which is {best}."
        if outcome.is_complete and self._best[-1].score < outcome.plans[-1].score:
            return f"{no_plan} does better by enough to show."
        if outcome.is_complete:
            return f"Proven best within {swaps}."
        return "The best found, but not proven: the search is too large."

    def _conclusion_on_floors(self) -> str:
        if not self.outcome.plans:
            return "Every floor is met already."
        fewest = "the fewest" if self.outcome.is_complete else "the fewest found"
        return f"{plural(self.outcome.plans[-1].swaps, 'swap')}: {fewest} that meet every floor."

    @property
    def summary(self) -> list[str]:
        """The assumptions that must not be overlooked."""
        job, goal = self.job, self.job.goals[self._headline]
        lines = [deal_in_short(job.pile, goal.settings, goal.deal(job.pile)), "Skills are not weighed."]
        for each in job.goals:
            lines += leader_warnings(each.question(job.pile))
        return [
            *lines,
            *self._guards_in_words(),
            *job.pile.caveats,
            job.deck.game.tuning.note,
            job.deck.catalog.update_advice,
        ]

    @cached_property
    def assumptions(self) -> list[str]:
        job = self.job
        lines = [*goal_assumptions(job.stated_goals, job.pile), self._pool_in_words(), *self._terms_in_words()]
        lines += self._guards_in_words()
        if job.owned:
            lines.append("The deck's cards are taken to be among those that you own.")
        if self._options.lock:
            lines.append(f"Locked: {listing(self._options.lock)}.")
        lines += [f"The whole pile must have {condition}." for condition in job.required]
        lines += [
            f"No plan adds an error or a warning in {job.format.name}. Cards whose facts are unknown never come in.",
            "Each other figure has the mulligan that is best for it.",
            "Skills are not weighed, so choose among the cards that would do equally well.",
        ]
        if job.deck.game.tuning.note:
            lines.append(job.deck.game.tuning.note)
        return list(dict.fromkeys(lines))

    def _guards_in_words(self) -> list[str]:
        guards = self.job.goals[len(self.job.stated_goals) :]
        return [f"No plan makes {listing((quoted(goal.name) for goal in guards), 'or')} likelier."] if guards else []

    def _terms_in_words(self) -> Iterator[str]:
        job = self.job
        for term in dict.fromkeys(term for goal in job.stated_goals for term in terms_in(goal.condition)):
            in_pile = plural(job.pile.count_matching(term.filter), "card")
            in_pool = [row for row in job.pool if job.pile.matches(term.filter, row.card)]
            yield f"{term}: {in_pile} in the pile, and {len(in_pool):,} to choose from in the pool."
        for goal in job.goals:
            yield from leader_warnings(goal.question(job.pile))

    def to_json(self) -> dict[str, object]:
        return {
            "before": self._odds_json(self.outcome.before),
            "plans": self.plans,
            "gentle": self.gentler and self._plan_json(self.gentler),
            "met": self.met,
            "proven": self.outcome.is_complete,
            "conclusion": self.conclusion,
            "assumptions": self.assumptions,
        }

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
        if self.advised:
            plan = self.advised[-1]
            bench.exchange(_references(bench, plan.remove), _references(bench, plan.add))

    def _plan_json(self, plan: Plan) -> dict[str, object]:
        steps = {"remove": list(map(_step_json, plan.remove)), "add": list(map(_step_json, plan.add))}
        others = [effect.to_json() for effect in self.side_effects(plan)]
        about = {"proven": plan.proven, "others": others, "cautions": self.cautions(plan)}
        return {"swaps": plan.swaps, **steps, **self._odds_json(plan), **about}

    def results(self, plan: Plan) -> list[GoalResult]:
        """The result of each of the job's goals after the plan, but for its guards."""
        return list(map(goal_result, self.job.stated_goals, plan.chances))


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


def _each_better_than_the_last(plans: Sequence[Plan]) -> list[Plan]:
    """The last plan, after those that have fewer swaps and a lower score."""
    kept: list[Plan] = []
    for plan in reversed(plans):
        if not kept or (plan.swaps < kept[0].swaps and plan.score < kept[0].score):
            kept.insert(0, plan)
    return kept


def _step_json(step: PlanStep) -> dict[str, object]:
    card = {"name": step.card.name, "id": step.card.id, "code": step.code or None}
    return {**card, "count": step.copies, "alternatives": [other.name for other in step.alternatives]}
