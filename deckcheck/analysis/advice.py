"""The tuner's answer as advice: each plan with its odds, what else it changes, and what was assumed."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property

from deckcheck.analysis.tune_job import TuneOptions
from deckcheck.building.workbench import Workbench
from deckcheck.cards.card import Card
from deckcheck.checking.report import Report
from deckcheck.deck.references import Reference, reference_to
from deckcheck.odds.answers import chance_json
from deckcheck.odds.assumptions import Assumptions
from deckcheck.odds.conditions import terms_in
from deckcheck.odds.deal import condition_assumptions
from deckcheck.odds.goals import Goal
from deckcheck.odds.pile import Pile
from deckcheck.odds.terms import leader_warnings
from deckcheck.phrases import listing, plural, quoted
from deckcheck.tuning.job import TuneJob, raised_goal
from deckcheck.tuning.plans import Plan, PlanStep
from deckcheck.tuning.search import SearchResult
from deckcheck.tuning.shortlist import Shortlist
from deckcheck.tuning.trial import Trial, rivals_of, trial_of


class Advice:
    """A search's plans, in words and in JSON. `plans`, `met`, `assumptions` and `to_json` are public.

    `offered` are the plans to show, and the last of them is the one to make. A `trial` leaves one at most.
    """

    def __init__(self, job: TuneJob, options: TuneOptions, outcome: SearchResult, report: Report) -> None:
        self.job, self.outcome, self._options = job, outcome, options
        self.shortlist = Shortlist(job, outcome, gentle=options.gentle or job.is_for_the_game)
        self.offered = self.shortlist.plans
        if job.is_for_the_game and (plan := self.shortlist.most_promising):
            self.offered = [plan]
        self.trial: Trial | None = None
        self.errors = [finding.message for finding in report.findings if finding.severity == "error"]
        self._headline = raised_goal(job.goals) or 0

    @property
    def needs_a_trial(self) -> bool:
        return self.job.deck.game.setup.pilot == "cipher" and not self._options.goals

    def play(self, on_games: Callable[[int, int], None] = lambda *_: None, cores: int | None = None) -> None:
        """Play the last plan against the deck as it is, and withdraw it unless it holds its own."""
        if self.offered:
            plan = self.offered[-1]
            rivals = rivals_of(plan, self.job) if self.job.is_for_the_game else ()
            self.trial = trial_of([plan, *rivals], self.job.pile, on_games, cores)
            self.offered = [self.trial.plan] if self._holds_its_own(self.trial) else []

    def _holds_its_own(self, trial: Trial) -> bool:
        """A plan for the player's own goal must not lose. One that nobody asked for must be likely to win."""
        rate = trial.win_rate
        if not self.job.is_for_the_game:
            return rate.high >= 0.5
        return rate.low > 0.5 or (rate.value >= 0.5 and self.shortlist.is_promising(trial.plan))

    @property
    def leaves_the_deck_alone(self) -> bool:
        return not self.offered and bool(self.trial or self.job.is_for_the_game)

    @property
    def gentler(self) -> Plan | None:
        return None if self.trial else self.shortlist.gentler

    @property
    def met(self) -> bool:
        """Whether the floors and the requirements hold after the last plan, or as it is if there is none."""
        if self.trial and not self.offered:
            return self.outcome.to_beat is not None and self.outcome.to_beat >= 0
        return self.outcome.is_met

    @property
    def plans(self) -> list[dict[str, object]]:
        return [self._plan_json(plan) for plan in self.offered]

    @property
    def assumptions(self) -> list[str]:
        return self.assumed.all

    def texts_lost(self, plan: Plan) -> list[str]:
        """A sentence for each card that the plan takes out though its text is not weighed."""
        unknown = "its text, which is not installed"
        return [f"{card.name}: {' '.join(card.skills) or unknown}" for card in self.shortlist.texts_lost(plan)]

    def cautions(self, plan: Plan) -> list[str]:
        """A sentence for each card that the plan brings in though it can seldom be played."""
        note = self.job.deck.game.tuning.avoided_note or "seldom playable"
        return [f"{card.name} is {note}." for card in self.shortlist.seldom_playable(plan)]

    @property
    def conclusion(self) -> str:
        """One sentence on what the search found, and whether that is proven."""
        outcome, swaps = self.outcome, plural(self.job.swaps, "swap")
        if self.trial and not self.offered:
            return "Leave the deck as it is." + ("" if self.met else " To meet its goals anyway, give --goal.")
        if self.leaves_the_deck_alone:
            return f"Leave the deck as it is: none of the {len(self.job.pool):,} cards to choose from helps its goal."
        if self.trial and outcome.is_met:
            return "This plan is recommended."
        no_plan = f"No legal plan of up to {swaps}" + ("" if outcome.is_complete else " that was tried")
        if not outcome.meets_requirements:
            return f"{no_plan} meets --require."
        if not outcome.is_met:
            nearest = "this one comes nearest" if outcome.plans else "none even comes nearer"
            return f"{no_plan} meets the floors; {nearest}."
        if raised_goal(self.job.goals) is None:
            return self._conclusion_on_floors()
        if not self.shortlist.plans:
            return f"{no_plan} does better" + (" by enough to show." if outcome.plans else ".")
        last, best = self.shortlist.plans[-1], self.shortlist.best[-1]
        if last.score < best.score:
            figure = self.shortlist.results(best)[self._headline].figure
            return f"The gentlest plan found within half a point of the best, which is {figure}."
        if outcome.is_complete and best.score < outcome.plans[-1].score:
            return f"{no_plan} does better by enough to show."
        if outcome.is_complete:
            return f"Proven best within {swaps}."
        return "The best found, but not proven: the search is too large."

    def _conclusion_on_floors(self) -> str:
        if not self.outcome.plans:
            return "Every floor is met already."
        fewest = "the fewest" if self.outcome.is_complete else "the fewest found"
        return f"{plural(self.outcome.plans[-1].swaps, 'swap')}: {fewest} that meet every floor."

    @cached_property
    def assumed(self) -> Assumptions:
        job = self.job
        main = [] if job.appraisal.is_by_play else ["No card's text is weighed."]
        main += [f"A line of {quoted(card.name)} is not played." for card in self.not_played]
        for goal in job.goals:
            main += leader_warnings(goal.question(job.pile))
        main += [job.deck.game.tuning.note, job.deck.catalog.update_advice]
        details = [self._pool_in_words(), *self._terms_in_words()]
        if job.owned:
            details.append("The deck's cards are taken to be among those that you own.")
        if self._options.lock:
            details.append(f"Locked: {listing(self._options.lock)}.")
        details += [f"The whole pile must have {condition}." for condition in job.required]
        details += [
            f"No plan adds an error or a warning in {job.format.name}. Cards whose facts are unknown never come in.",
            "Each other figure has the mulligan that is best for it.",
        ]
        if job.appraisal.is_by_play:
            details.append("Cards go out and come in by their worth to the pilot, who plays by rules of thumb.")
        if self.trial:
            details.append(
                "In the games, the pilot plays both decks in its balanced style, and each goes first in half."
            )
        return goal_assumptions(job.goals, job.pile) + Assumptions(main, details)

    @property
    def not_played(self) -> list[Card]:
        """The cards of a deck that was played which have a line without a script."""
        return list(filter(self.job.appraisal.has_unweighed_text, self.job.pile.different_cards)) if self.trial else []

    def _terms_in_words(self) -> Iterator[str]:
        job = self.job
        for term in dict.fromkeys(term for goal in job.goals for term in terms_in(goal.condition)):
            in_pile = plural(job.pile.count_matching(term.filter), "card")
            in_pool = [row for row in job.pool if job.pile.matches(term.filter, row.card)]
            yield f"{term}: {in_pile} in the pile, and {len(in_pool):,} to choose from in the pool."

    def to_json(self) -> dict[str, object]:
        gentler, trial = self.gentler, self.trial
        return {
            "errors": self.errors,
            "before": self._odds_json(self.outcome.before),
            "plans": self.plans,
            "gentle": gentler and self._plan_json(gentler),
            "trial": trial and {"plan": self._plan_json(trial.plan), **trial.to_json(), "passed": bool(self.offered)},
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
        return f"New cards come from the {len(job.pool):,} of {job.format.name}{' and'.join(clauses)}."

    def _odds_json(self, plan: Plan) -> dict[str, object]:
        goals = [result.to_json() for result in self.shortlist.results(plan)]
        return {**chance_json(plan.chances[self._headline]), "goals": goals}

    def apply_to(self, bench: Workbench) -> None:
        """Make the last plan's swaps."""
        if self.offered:
            make_swaps(bench, self.offered[-1])

    def _plan_json(self, plan: Plan) -> dict[str, object]:
        steps = {"remove": list(map(_step_json, plan.remove)), "add": list(map(_step_json, plan.add))}
        others = [effect.to_json() for effect in self.shortlist.side_effects(plan)]
        about = {"proven": plan.proven, "others": others, "cautions": self.cautions(plan)}
        about["texts_lost"] = self.texts_lost(plan)
        return {"swaps": plan.swaps, **steps, **self._odds_json(plan), **about}


def goal_assumptions(goals: Sequence[Goal], pile: Pile) -> Assumptions:
    """The deals and the mulligan policies of the goals. The deal of the one that is raised is the main one."""
    headline = goals[raised_goal(goals) or 0]
    assumed = condition_assumptions(pile, headline.settings, headline.deal(pile))
    for goal in goals:
        deal = goal.deal(pile)
        assumed += condition_assumptions(pile, goal.settings, deal).as_details()
        if deal.mulligans:
            assumed += Assumptions(details=[_policy_in_words(goal, len(goals))])
    return assumed


def _policy_in_words(goal: Goal, goal_count: int) -> str:
    if goal.keep:
        return f"Policy: keep a hand exactly when {goal.keep}."
    if goal_count == 1:
        return "Policy: the best mulligan is found again after each plan."
    return "Policy: each goal has its own best mulligan, before and after; a real hand cannot be kept for all at once."


def make_swaps(bench: Workbench, plan: Plan) -> None:
    bench.exchange(_references(bench, plan.remove), _references(bench, plan.add))


def _references(bench: Workbench, steps: Sequence[PlanStep]) -> list[tuple[Reference, int]]:
    catalog = bench.deck.catalog
    return [(reference_to(catalog.by_id(step.card.id), code=step.code), step.copies) for step in steps]


def _step_json(step: PlanStep) -> dict[str, object]:
    card = {"name": step.card.name, "id": step.card.id, "code": step.code or None}
    return {**card, "count": step.copies, "alternatives": [other.name for other in step.alternatives]}
