"""How a deck's statistics look in the terminal."""

from __future__ import annotations

from collections.abc import Iterator

from deckcheck.analysis.stats import DeckStats, StatsComparison, figure_text
from deckcheck.cli.output import Line, bar, joined, styled, wrapped
from deckcheck.cli.tables import table
from deckcheck.cli.views.common import closing_lines, goal_status, legend, letters_for
from deckcheck.odds.assumptions import with_paths
from deckcheck.odds.stats import Chart
from deckcheck.phrases import percent


def stats_lines(stats: DeckStats, verbose: bool) -> Iterator[Line]:
    charts, figures, _ = stats.counted if verbose else stats.counted.without_repeats()
    # Charts of one field stand together.
    fields = [chart.field for chart in charts]
    sections = [list(_chart_lines(chart)) for chart in sorted(charts, key=lambda chart: fields.index(chart.field))]
    sections.append([*table((), ([figure.name, figure_text(figure, stats.pile.size)] for figure in figures))])
    sections += map(list, (_unit_lines(stats), _support_lines(stats), _goal_lines(stats)))
    for index, section in enumerate(filter(None, sections)):
        yield from ["", *section] if index else section
    yield from closing_lines(stats.assumed, verbose)


def stats_comparison_lines(compared: StatsComparison, verbose: bool) -> Iterator[Line]:
    paths, decks = compared.paths, compared.decks
    yield from legend(paths)
    sections = {**compared.figures_that_differ(), "Cards": compared.cards_that_differ()}
    rows: list[list[Line]] = []
    for title, section in sections.items():
        if title and section:
            rows.append([styled(title, "strong"), *("" for _ in paths)])
        rows += [[f"  {name}" if title else name, *cells] for name, cells in section]
    yield ""
    yield from table(("", *letters_for(paths)), rows, right=range(1, len(paths) + 1)) if rows else ["Nothing differs."]
    for warning in with_paths(paths, [deck.warnings for deck in decks]):
        yield from wrapped(styled(warning, "warning"))
    yield from closing_lines(compared.assumed, verbose)


def _unit_lines(stats: DeckStats) -> Iterator[Line]:
    promotion = stats.pile.catalog.game.promotion
    rows = []
    for line in stats.lines:
        if line.promotions:
            both = ["-", "-"] if line.chance is None else [str(line.turn), percent(line.chance)]
            rows.append([line.unit, str(line.bases), str(line.promotions), *both])
    if promotion and rows:
        yield styled("Lines", "strong")
        yield from table(("unit", "base", promotion.word, "by turn", "both seen"), rows, right=range(1, 5), indent=2)
    for warning in stats.warnings:
        yield from wrapped(styled(warning, "warning"), 2)


def _chart_lines(chart: Chart) -> Iterator[Line]:
    yield styled(chart.name, "strong")
    if not chart.counts:
        yield "  none"
        return
    most = max(chart.counts.values())
    rows = [(str(value), str(count), bar(count / most)) for value, count in chart.counts.items()]
    yield from table((), rows, right=[1], uncut=[2], indent=2)


def _support_lines(stats: DeckStats) -> Iterator[Line]:
    if not stats.supports:
        return
    rows = []
    for support in stats.supports:
        role = f" ({stats.pile.catalog.game.leader_word})" if support.unit is stats.pile.leader else ""
        rows.append([support.name + role, f"{float(support.effective):.1f}", percent(support.miss_rate)])
    yield styled("Support by unit", "strong")
    yield from table(("unit", "effective", "miss rate"), rows, right=[1, 2], indent=2)


def _goal_lines(stats: DeckStats) -> Iterator[Line]:
    if stats.goals:
        yield styled("Goals", "strong")
    for goal in stats.goals:
        yield from wrapped(goal.title, 19, joined(f"  {goal.figure:>7}", goal_status(goal), gap=" "))
