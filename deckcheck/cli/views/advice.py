"""How the tuner's advice looks in the terminal."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from deckcheck.analysis.advice import Advice, SideEffect
from deckcheck.analysis.goals import GoalResult, goal_result
from deckcheck.analysis.offers import OfferAdvice
from deckcheck.cards.catalog import Catalog
from deckcheck.cli.output import Line, joined, margin_label, styled, wrapped
from deckcheck.cli.tables import table
from deckcheck.cli.views.analysis import assumption_lines, goal_status
from deckcheck.phrases import listing, percent, plural
from deckcheck.tuning.offers import OfferChoice
from deckcheck.tuning.plans import Plan, PlanStep

_MOST_ALTERNATIVES = 3


def advice_lines(advice: Advice, lang: str) -> Iterator[Line]:
    yield styled("As it is", "strong")
    for result in advice.results(advice.outcome.before):
        yield from wrapped(joined(result.text, goal_status(result)), 11, f"  {result.figure:>7}")
    for plan in advice.outcome.plans:
        yield from ("", *_plan_lines(advice, plan, lang))
    yield from ("", *wrapped(styled(advice.conclusion, "strong")))
    yield from assumption_lines(advice.assumptions)


def _plan_lines(advice: Advice, plan: Plan, lang: str) -> Iterator[Line]:
    """The plan's odds, its steps and its losses. Only the last plan has its alternatives and gains too."""
    is_last, catalog = plan is advice.outcome.plans[-1], advice.job.deck.catalog
    changes = map(_change_text, advice.results(advice.outcome.before), advice.results(plan))
    size = plural(plan.swaps, "swap") + ("" if plan.proven else ", not proven")
    yield from wrapped(styled(f"{size}: {'; '.join(changes)}", "strong"))
    yield from _step_lines(catalog, plan.remove, margin_label("out", "illegal"), is_last, lang)
    yield from _step_lines(catalog, plan.add, margin_label("in", "legal"), is_last, lang)
    effects = [effect for effect in advice.side_effects(plan) if effect.matters]
    for effect in sorted(effects, key=lambda effect: not effect.is_loss):
        if effect.is_loss:
            yield from wrapped(_effect_text(effect), 9, margin_label("loses", "warning"))
        elif is_last:
            yield from wrapped(_effect_text(effect), 9, margin_label("gains", "faint"))


def _step_lines(
    catalog: Catalog, steps: Sequence[PlanStep], label: Line, with_alternatives: bool, lang: str
) -> Iterator[Line]:
    for step, following in zip_longest(steps, steps[1:]):
        code = f" ({step.code})" if step.code else ""
        yield from wrapped(f"{step.copies} {catalog.name_in(step.card, lang)}{code}", 7, label)
        is_said_next = following and following.alternatives == step.alternatives
        if with_alternatives and step.alternatives and not is_said_next:
            names = [catalog.name_in(card, lang) for card in step.alternatives[:_MOST_ALTERNATIVES]]
            if more := len(step.alternatives) - len(names):
                names.append(f"{more:,} more")
            yield from wrapped(styled(f"or {'; '.join(names)}", "faint"), 9)


def _change_text(before: GoalResult, after: GoalResult) -> str:
    return f"{before.figure} -> {after.figure} {after.status}".strip()


def _effect_text(effect: SideEffect) -> str:
    before, after = goal_result(effect.goal, effect.before), goal_result(effect.goal, effect.after)
    return f"{_change_text(before, after)}  {effect.goal.name}"


def offer_lines(offer: OfferAdvice, lang: str) -> Iterator[Line]:
    measure = offer.measure if offer.job.goals else f"the {offer.measure}"
    yield from wrapped(styled(f"Best first, by {measure}", "strong"))
    yield from table((), (_choice_cells(offer, choice, lang) for choice in offer.choices), right=[1, 2], indent=2)
    yield from assumption_lines(offer.assumptions)


def _choice_cells(offer: OfferAdvice, choice: OfferChoice, lang: str) -> list[str]:
    [as_it_is] = [offer.figure_of(other) for other in offer.choices if not other.card]
    figure = offer.figure_of(choice)
    if offer.job.goals:
        shown, change = percent(figure), f"{float(figure - as_it_is):+.2%}"
    else:
        shown, change = f"{float(figure):.2f}", f"{float(figure - as_it_is):+.2f}"
    if not choice.card:
        return ["neither", shown, "", _missed_goals(offer, choice)]
    name = offer.job.deck.catalog.name_in(choice.card, lang)
    return [f"{choice.action} {name}", shown, change, _missed_goals(offer, choice)]


def _missed_goals(offer: OfferAdvice, choice: OfferChoice) -> str:
    results = map(goal_result, offer.job.goals, choice.figures)
    missed = [str(number) for number, result in enumerate(results, 1) if result.is_met is False]
    if not missed:
        return ""
    return f"misses goal {listing(missed)}" if len(offer.job.goals) > 1 else "missed"
