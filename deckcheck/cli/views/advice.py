"""How the tuner's advice looks in the terminal."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from deckcheck.analysis.advice import Advice, SideEffect
from deckcheck.analysis.goals import GoalState, state_of
from deckcheck.analysis.offers import Offer
from deckcheck.cards.catalog import Catalog
from deckcheck.cli.dealing import assumption_lines, goal_word
from deckcheck.cli.output import joined, styled, table, wrapped
from deckcheck.phrases import listing, percent, plural
from deckcheck.tuning.plans import Plan, PlanStep

_MOST_ALTERNATIVES = 3


def advice_lines(advice: Advice, lang: str) -> Iterator[str]:
    outcome = advice.outcome
    before = advice.states(outcome.before)
    yield styled("As it is", "strong")
    for state in before:
        yield from wrapped(joined(state.text, goal_word(state)), 11, f"  {state.figure:>7}")
    for plan in outcome.plans:
        yield from ("", *_plan_lines(advice, plan, before, lang))
    yield from ("", *(styled(line, "strong") for line in wrapped(advice.conclusion)))
    yield from assumption_lines(advice.assumptions)


def _plan_lines(advice: Advice, plan: Plan, before: Sequence[GoalState], lang: str) -> Iterator[str]:
    """The last is given in full."""
    is_last, catalog = plan is advice.outcome.plans[-1], advice.job.deck.catalog
    changes = [
        f"{old.figure} -> {new.figure} {new.word}".strip() for old, new in zip(before, advice.states(plan), strict=True)
    ]
    head = plural(plan.swaps, "swap") + ("" if plan.proven else ", not proven")
    yield from (styled(line, "strong") for line in wrapped(f"{head}: {'; '.join(changes)}"))
    for label, style, steps in (("out", "illegal", plan.remove), ("in", "legal", plan.add)):
        for step, following in zip_longest(steps, steps[1:]):
            yield from wrapped(_step_text(catalog, step, lang), 7, joined("  ", styled(label, style), gap=""))
            if is_last and step.alternatives and not (following and following.alternatives == step.alternatives):
                names = [catalog.name_in(card, lang) for card in step.alternatives]
                rest = [f"{len(names) - _MOST_ALTERNATIVES:,} more"] * (len(names) > _MOST_ALTERNATIVES)
                yield from (
                    styled(line, "faint") for line in wrapped(f"or {'; '.join(names[:_MOST_ALTERNATIVES] + rest)}", 9)
                )
    effects = advice.side_effects(plan)
    for label, is_loss in (("loses", True), ("gains", False))[: 1 + is_last]:
        for effect in (own for own in effects if own.is_loss == is_loss and own.matters):
            yield from wrapped(
                _effect_text(effect), 9, joined("  ", styled(label, "warning" if is_loss else "faint"), gap="")
            )


def _step_text(catalog: Catalog, step: PlanStep, lang: str) -> str:
    return f"{step.copies} {catalog.name_in(step.card, lang)}" + (f" ({step.code})" if step.code else "")


def _effect_text(effect: SideEffect) -> str:
    after = state_of(effect.goal, effect.after)
    return f"{percent(effect.before)} -> {after.figure} {after.word}".strip() + f"  {effect.goal.name}"


def offer_lines(offer: Offer, lang: str) -> Iterator[str]:
    catalog, goals = offer.job.deck.catalog, offer.job.goals
    [as_it_is] = [offer.figure_of(choice) for choice in offer.choices if not choice.card]
    rows = []
    for choice in offer.choices:
        figure = offer.figure_of(choice)
        what = f"{choice.action} {catalog.name_in(choice.card, lang)}" if choice.card else "neither"
        change = f"{float(figure - as_it_is):+.2%}" if goals else f"{float(figure - as_it_is):+.2f}"
        missed = [
            str(place) for place, state in enumerate(map(state_of, goals, choice.figures), 1) if state.is_met is False
        ]
        note = "" if not missed else f"misses goal {listing(missed)}" if len(goals) > 1 else "missed"
        rows.append([what, percent(figure) if goals else f"{float(figure):.2f}", change * bool(choice.card), note])
    yield from (styled(line, "strong") for line in wrapped(f"Best first, by {'the ' * (not goals)}{offer.measure}"))
    yield from table((), rows, right=[1, 2], indent=2)
    yield from assumption_lines(offer.assumptions)
