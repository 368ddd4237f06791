"""How a deck's statistics look in the terminal."""

from __future__ import annotations

from collections.abc import Iterator

from deckcheck.analysis.stats import ABOUT_SUPPORT, DeckStats, figure_text
from deckcheck.cli.output import Line, bar, joined, styled, wrapped
from deckcheck.cli.tables import table
from deckcheck.cli.views.analysis import goal_status
from deckcheck.odds.stats import Chart
from deckcheck.phrases import percent


def stats_lines(stats: DeckStats) -> Iterator[Line]:
    for assumption in stats.pile.assumptions:
        yield from wrapped(assumption)
    for chart in stats.charts:
        yield from ("", *_chart_lines(chart))
    if stats.figures:
        yield ""
        yield from table((), ([figure.name, figure_text(figure, stats.pile.size)] for figure in stats.figures))
    if stats.supports:
        yield from ("", *_support_lines(stats))
    if stats.goals:
        yield from ("", *_goal_lines(stats))


def _chart_lines(chart: Chart) -> Iterator[Line]:
    yield styled(chart.name, "strong")
    if not chart.counts:
        yield "  none"
        return
    most = max(chart.counts.values())
    rows = [(str(value), str(count), bar(count / most)) for value, count in chart.counts.items()]
    yield from table((), rows, right=[1], uncut=[2], indent=2)


def _support_lines(stats: DeckStats) -> Iterator[Line]:
    rows = []
    for support in stats.supports:
        role = f" ({stats.pile.catalog.game.leader_word})" if support.unit is stats.pile.leader else ""
        rows.append([support.name + role, f"{float(support.effective):.1f}", percent(support.miss_rate)])
    yield styled("Support by unit", "strong")
    yield from table(("unit", "effective", "miss rate"), rows, right=[1, 2], indent=2)
    yield from wrapped(ABOUT_SUPPORT, 2)


def _goal_lines(stats: DeckStats) -> Iterator[Line]:
    yield styled("Goals", "strong")
    for goal in stats.goals:
        yield from wrapped(goal.text, 19, joined(f"  {goal.figure:>7}", goal_status(goal), gap=" "))
    for assumption in stats.goal_assumptions:
        yield from wrapped(assumption, 2)
