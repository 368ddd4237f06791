"""`deckcheck stats`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress

import click

from deckcheck.app.goals import GoalState, goal_states
from deckcheck.app.wording.stats import figure_text
from deckcheck.cli import dealing, options
from deckcheck.cli.output import bar, complain, joined, paint, say, say_json, table, wrapped
from deckcheck.findings import DeckcheckError, UnknownFactsError, percent
from deckcheck.odds.battle import Support, support_by_unit
from deckcheck.odds.deal import Settings
from deckcheck.odds.pile import Pile
from deckcheck.odds.stats import UNKNOWN, Chart, deck_stats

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
    charts, figures = deck_stats(pile)
    supports, goals = _supports(pile), list(goal_states(document, pile, Settings()))
    assumptions = [*pile.assumptions, *[_ABOUT_SUPPORT] * bool(supports), *_about_goals(pile, goals)]
    if as_json:
        counted = [
            {"name": c.name, "field": c.field, "counts": {str(v): n for v, n in c.counts.items()}} for c in charts
        ]
        listed = [figure._asdict() for figure in figures]
        more = {"support": list(map(_support_json, supports)), "goals": [goal.to_json() for goal in goals]}
        say_json({"pile": pile.size, "charts": counted, "figures": listed, **more, "assumptions": assumptions})
    else:
        say(*(line for assumption in pile.assumptions for line in wrapped(assumption)))
        for chart in charts:
            say(*_chart_lines(chart))
        if figures:
            say("", *table((), ([figure.name, figure_text(figure, pile.size)] for figure in figures)))
        for lines in filter(None, (_support_lines(pile, supports), _goal_lines(pile, goals))):
            say("", *lines)
    errors = [goal.error for goal in goals if goal.error]
    for error in errors:
        complain(str(error))
    if not all(isinstance(error, UnknownFactsError) for error in errors):
        raise SystemExit(2)
    if errors or pile.strangers or any(UNKNOWN in chart.counts for chart in charts):
        complain(f"unknown cards leave these figures incomplete.{pile.catalog.update_advice}", "unverified")
        raise SystemExit(3)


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
    return [paint("Support by unit", "strong"), *lines, *wrapped(_ABOUT_SUPPORT, 2)] if rows else []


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
    return [paint("Goals", "strong"), *lines, *notes] if goals else []


def _chart_lines(chart: Chart) -> Iterator[str]:
    most = max(chart.counts.values(), default=0)
    rows = [[str(value), str(count), bar(count / most)] for value, count in chart.counts.items()]
    yield from ("", paint(chart.name, "strong"), *(table((), rows, right=[1], indent=2) or ["  none"]))
