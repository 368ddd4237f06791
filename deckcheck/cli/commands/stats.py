"""`deckcheck stats`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

import click

from deckcheck.analysis.goals import GoalState, goal_states
from deckcheck.analysis.stats import figure_text
from deckcheck.cli import dealing, options
from deckcheck.cli.output import bar, joined, print_error, print_json, print_lines, styled, table, wrapped
from deckcheck.errors import DeckcheckError, UnknownFactsError
from deckcheck.odds.battle import Support, support_by_unit
from deckcheck.odds.deal import Settings
from deckcheck.odds.pile import Pile
from deckcheck.odds.stats import UNKNOWN, Chart, Figure, deck_stats
from deckcheck.phrases import percent, sentences

_ABOUT_SUPPORT = "Effective support is the mean of what a unit in play gets, with a miss or a printed X as 0."


@click.command()
@options.deck_argument
@dealing.pile_options
def stats(path: str, leader: str | None, game: str | None, format_name: str | None, as_json: bool) -> None:
    """Show a deck's curves, counts and goals.

    They are of the pile, that is, without the leader. Exit 3 if unknown cards leave them incomplete.

    \b
    Example:
      deckcheck stats starter-s01
    """
    document = options.open_deck(path, game)
    pile = dealing.open_pile(document, leader, format_name, as_json, needs_leader=bool(document.goals))
    found = _Stats(pile, *deck_stats(pile), _supports(pile), list(goal_states(document, pile, Settings())))
    if as_json:
        print_json(found.to_json())
    else:
        print_lines(*found.lines())
    errors = [goal.error for goal in found.goals if goal.error]
    for error in errors:
        print_error(str(error))
    if not all(isinstance(error, UnknownFactsError) for error in errors):
        raise SystemExit(2)
    if errors or pile.unknown_cards or any(UNKNOWN in chart.counts for chart in found.charts):
        print_error(
            sentences("unknown cards leave these figures incomplete.", pile.catalog.update_advice), "unverified"
        )
        raise SystemExit(3)


class _Stats(NamedTuple):
    pile: Pile
    charts: list[Chart]
    figures: list[Figure]
    supports: list[Support]
    goals: list[GoalState]

    def to_json(self) -> dict[str, object]:
        about_support = [_ABOUT_SUPPORT] if self.supports else []
        return {
            "pile": self.pile.size,
            "charts": list(map(_chart_json, self.charts)),
            "figures": [figure._asdict() for figure in self.figures],
            "support": list(map(_support_json, self.supports)),
            "goals": [goal.to_json() for goal in self.goals],
            "assumptions": [*self.pile.assumptions, *about_support, *_about_goals(self.pile, self.goals)],
        }

    def lines(self) -> Iterator[str]:
        pile = self.pile
        for assumption in pile.assumptions:
            yield from wrapped(assumption)
        for chart in self.charts:
            yield from _chart_lines(chart)
        figures = table((), ([figure.name, figure_text(figure, pile.size)] for figure in self.figures))
        for block in filter(None, (figures, _support_lines(pile, self.supports), _goal_lines(pile, self.goals))):
            yield from ("", *block)


def _chart_json(chart: Chart) -> dict[str, object]:
    return {"name": chart.name, "field": chart.field, "counts": {str(value): n for value, n in chart.counts.items()}}


def _supports(pile: Pile) -> list[Support]:
    """None without the leader, who would be counted among the cards to flip, or with unknown cards."""
    if pile.catalog.game.battle and (pile.leader or not pile.catalog.game.leader):
        with suppress(DeckcheckError):
            return support_by_unit(pile)
    return []


def _support_json(support: Support) -> dict[str, object]:
    return {"unit": support.name, "effective": float(support.effective), "miss_rate": float(support.miss_rate)}


def _support_lines(pile: Pile, supports: Sequence[Support]) -> list[str]:
    word = pile.catalog.game.leader_word
    rows = [
        [own.name + f" ({word})" * (own.unit is pile.leader), f"{float(own.effective):.1f}", percent(own.miss_rate)]
        for own in supports
    ]
    lines = table(("unit", "effective", "miss rate"), rows, right=[1, 2], indent=2)
    return [styled("Support by unit", "strong"), *lines, *wrapped(_ABOUT_SUPPORT, 2)] if rows else []


def _about_goals(pile: Pile, goals: Sequence[GoalState]) -> list[str]:
    setup = pile.catalog.game.setup
    notes = ["Each goal has the mulligan that is best for it."] * bool(setup.mulligans)
    notes += ["Turns are counted going first."] * setup.first_player_skips_draw
    notes += ["A goal by a later round covers all the cards seen, not one hand."] * setup.new_hand_each_turn
    return notes if goals else []


def _goal_lines(pile: Pile, goals: Sequence[GoalState]) -> list[str]:
    starts = [joined(" ", f"{goal.figure:>7}", dealing.goal_word(goal), gap=" ") for goal in goals]
    lines = [line for goal, start in zip(goals, starts, strict=True) for line in wrapped(goal.text, 19, start)]
    notes = [line for note in _about_goals(pile, goals) for line in wrapped(note, 2)]
    return [styled("Goals", "strong"), *lines, *notes] if goals else []


def _chart_lines(chart: Chart) -> Iterator[str]:
    most = max(chart.counts.values(), default=0)
    rows = [[str(value), str(count), bar(count / most)] for value, count in chart.counts.items()]
    yield from ("", styled(chart.name, "strong"), *(table((), rows, right=[1], indent=2) or ["  none"]))
