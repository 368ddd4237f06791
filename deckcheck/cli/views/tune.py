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
from deckcheck.tuning.side_effects import SideEffect
from deckcheck.tuning.trial import Trial

# So that the answer fits on a screen.
_MOST_ALTERNATIVES, _MOST_LOSSES, _MOST_GAINS, _MOST_OTHER_PLANS = 2, 4, 1, 4


def advice_lines(advice: Advice, lang: str, verbose: bool) -> Iterator[Line]:
    """The plan to make comes first."""
    if advice.errors:
        more = " `deckcheck check` says more." if advice.errors[1:] else ""
        yield from (*wrapped(styled(f"The deck is not legal as it stands: {advice.errors[0]}.{more}", "illegal")), "")
    if advice.offered:
        *smaller, plan = advice.offered
        yield from _plan_lines(advice, plan, "Recommended, " if advice.trial else "", lang, verbose)
        if not (advice.trial and advice.met):
            yield from ("", *wrapped(styled(advice.conclusion, "strong")))
        yield from _other_plans(advice, smaller, lang, verbose)
    else:
        yield from _without_a_plan(advice, lang, verbose)
    yield from closing_lines(advice.assumed, verbose)


def _without_a_plan(advice: Advice, lang: str, verbose: bool) -> Iterator[Line]:
    yield from wrapped(styled(advice.conclusion, "strong"))
    for result in advice.shortlist.results(advice.outcome.before):
        yield from wrapped(joined(result.title, goal_status(result)), 11, f"  {result.figure:>7}")
    if (trial := advice.trial) and verbose:
        yield from ("", *_plan_lines(advice, trial.plan, "Not recommended, ", lang, verbose))
    elif trial:
        found = f"The best plan found ({_heading(advice, trial.plan)}) {_games_in_words(trial)}."
        yield from ("", *wrapped(found))


def _other_plans(advice: Advice, smaller: Sequence[Plan], lang: str, verbose: bool) -> Iterator[Line]:
    """A line for each, or with --verbose all of it."""
    others = [("", plan) for plan in reversed(smaller)]
    if advice.gentler:
        others.insert(0, ("With --gentle, which loses less elsewhere, ", advice.gentler))
    for words, plan in others if verbose else others[:_MOST_OTHER_PLANS]:
        if verbose:
            yield from ("", *_plan_lines(advice, plan, words, lang, verbose))
        else:
            yield from wrapped(words + _heading(advice, plan), 4, "")


def _heading(advice: Advice, plan: Plan) -> str:
    results = advice.shortlist.results
    changes = map(GoalResult.change_from, results(plan), results(advice.outcome.before))
    is_proven = plan.proven or advice.outcome.is_complete or advice.trial
    return f"{plural(plan.swaps, 'swap')}{'' if is_proven else ', not proven'}: {'; '.join(changes)}"


def _games_in_words(trial: Trial) -> str:
    rate = trial.win_rate
    interval = f"{percent(rate.low, 0)} to {percent(rate.high, 0)}"
    return f"wins {percent(rate.value, 0)} ({interval}) of {trial.score.games:,} games against the deck as it is"


def _plan_lines(advice: Advice, plan: Plan, before: str, lang: str, verbose: bool) -> Iterator[Line]:
    """The plan's odds, its steps and what else it changes."""
    catalog = advice.job.deck.catalog
    yield from wrapped(styled(before + _heading(advice, plan), "strong"))
    for result in advice.shortlist.results(plan):
        yield from wrapped(result.title, 9, margin_label("goal", "faint"))
    if advice.trial:
        yield from wrapped(_games_in_words(advice.trial), 9, margin_label("plays", "faint"))
    yield from _step_lines(catalog, plan.remove, margin_label("out", "illegal"), lang)
    yield from _step_lines(catalog, plan.add, margin_label("in", "legal"), lang)
    for caution in advice.cautions(plan):
        yield from wrapped(caution, 9, margin_label("note", "warning"))
    for text in advice.texts_lost(plan):
        yield from wrapped(text, 9, margin_label("loses", "warning"))
    yield from _effect_lines(advice.shortlist.side_effects(plan), verbose)


def _effect_lines(effects: Sequence[SideEffect], verbose: bool) -> Iterator[Line]:
    """The greatest losses, and then the greatest gains."""
    losses = [effect for effect in effects if effect.is_loss and (verbose or effect.matters)]
    gains = [effect for effect in reversed(effects) if not effect.is_loss and (verbose or effect.matters)]
    for effect in losses if verbose else losses[:_MOST_LOSSES]:
        yield from wrapped(effect.in_words, 9, margin_label("loses", "warning"))
    if not verbose and (more := len(losses[_MOST_LOSSES:])):
        yield from wrapped(plural(more, "smaller figure"), 9, margin_label("loses", "warning"))
    for effect in gains if verbose else gains[:_MOST_GAINS]:
        yield from wrapped(effect.in_words, 9, margin_label("gains", "faint"))


def _step_lines(catalog: Catalog, steps: Sequence[PlanStep], label: Line, lang: str) -> Iterator[Line]:
    for step, following in zip_longest(steps, steps[1:]):
        code = f" ({step.code})" if step.code else ""
        yield from wrapped(f"{step.copies} {catalog.name_in(step.card, lang)}{code}", 9, label)
        is_said_next = following and following.alternatives == step.alternatives
        if step.alternatives and not is_said_next:
            names = [catalog.name_in(card, lang) for card in step.alternatives[:_MOST_ALTERNATIVES]]
            if more := len(step.alternatives) - len(names):
                names.append(f"{more:,} more")
            yield from wrapped(styled(f"or {'; '.join(names)}", "faint"), 11)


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
