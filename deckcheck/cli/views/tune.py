"""How the tuner's advice looks in the terminal."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from deckcheck.analysis.advice import Advice
from deckcheck.analysis.offers import OfferAdvice, RankedChoice
from deckcheck.cards.catalog import Catalog
from deckcheck.cli.output import Line, joined, margin_label, styled, wrapped
from deckcheck.cli.tables import table
from deckcheck.cli.views.common import closing_lines, goal_status
from deckcheck.odds.goals import GoalResult, goal_result
from deckcheck.phrases import listing, percent, plural
from deckcheck.tuning.plans import Plan, PlanStep

_MOST_ALTERNATIVES = 3


def advice_lines(advice: Advice, lang: str, verbose: bool) -> Iterator[Line]:
    yield styled("As it is", "strong")
    for result in advice.shortlist.results(advice.outcome.before):
        yield from wrapped(joined(result.title, goal_status(result)), 11, f"  {result.figure:>7}")
    for plan in advice.shortlist.plans:
        size = plural(plan.swaps, "swap")
        heading = size if plan.proven or advice.outcome.is_complete else f"{size}, not proven"
        yield from ("", *_plan_lines(advice, plan, heading, lang, verbose))
    yield from ("", *wrapped(styled(advice.conclusion, "strong")))
    if gentler := advice.shortlist.gentler:
        heading = f"Recommended (--gentle), as it loses less elsewhere. {plural(gentler.swaps, 'swap')}"
        yield from ("", *_plan_lines(advice, gentler, heading, lang, verbose))
    yield from closing_lines(advice.assumed, verbose)


def _plan_lines(advice: Advice, plan: Plan, heading: str, lang: str, verbose: bool) -> Iterator[Line]:
    """The plan's odds, its steps and what else it changes. Only a plan to end on has its alternatives too."""
    is_final, catalog = plan is advice.shortlist.plans[-1] or plan is advice.shortlist.gentler, advice.job.deck.catalog
    changes = map(
        GoalResult.change_from, advice.shortlist.results(plan), advice.shortlist.results(advice.outcome.before)
    )
    yield from wrapped(styled(f"{heading}: {'; '.join(changes)}", "strong"))
    yield from _step_lines(catalog, plan.remove, margin_label("out", "illegal"), is_final, lang)
    yield from _step_lines(catalog, plan.add, margin_label("in", "legal"), is_final, lang)
    for caution in advice.cautions(plan):
        yield from wrapped(caution, 9, margin_label("note", "warning"))
    for effect in advice.shortlist.side_effects(plan):
        if verbose or effect.matters:
            label = margin_label("loses", "warning") if effect.is_loss else margin_label("gains", "faint")
            yield from wrapped(effect.in_words, 9, label)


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


def offer_lines(offer: OfferAdvice, lang: str, verbose: bool) -> Iterator[Line]:
    yield from wrapped(styled(f"Best first, by {offer.title}", "strong"))
    header = ["", "chance", "change", "goals"] if offer.job.goals else ["", "attack", "defence", "together", "change"]
    rows = [_choice_cells(offer, ranked, lang) for ranked in offer.ranked]
    if not any(row[-1] for row in rows) and offer.job.goals:
        header, rows = header[:-1], [row[:-1] for row in rows]
    yield from table(header, rows, right=[1, 2] if offer.job.goals else [1, 2, 3, 4], indent=2)
    yield from closing_lines(offer.assumed, verbose)


def _choice_cells(offer: OfferAdvice, ranked: RankedChoice, lang: str) -> list[str]:
    action, card, _ = ranked.choice
    name = f"{action} {offer.job.deck.catalog.name_in(card, lang)}" if card else "neither"
    if offer.job.goals:
        change = float(offer.chance_of(ranked) - offer.chance_of(offer.as_it_is))
        return [
            name,
            percent(offer.chance_of(ranked)),
            f"{change:+.2%}" if change else "",
            _missed_goals(offer, ranked),
        ]
    assert ranked.hand and offer.as_it_is.hand
    hand, change = ranked.hand, float(ranked.hand.strength - offer.as_it_is.hand.strength)
    means = (f"{float(mean):.2f}" for mean in (hand.attack, hand.defence, hand.strength))
    return [name, *means, f"{change:+.2f}" if change else ""]


def _missed_goals(offer: OfferAdvice, ranked: RankedChoice) -> str:
    results = map(goal_result, offer.job.goals, ranked.chances)
    missed = [str(number) for number, result in enumerate(results, 1) if result.is_met is False]
    if not missed:
        return ""
    return f"misses goal {listing(missed)}" if len(offer.job.goals) > 1 else "missed"
