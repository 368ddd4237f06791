"""How simulated games look in the terminal."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from deckcheck.analysis.goldfish import GoldfishRun
from deckcheck.cli.output import Line, styled, wrapped
from deckcheck.cli.tables import table
from deckcheck.cli.views.analysis import assumption_lines, legend, letters_for
from deckcheck.cli.views.cards import columns_beside
from deckcheck.goldfish.estimates import Estimate, Measure, difference
from deckcheck.goldfish.sample import Sample
from deckcheck.phrases import percent, sentences

_ZONE_AND_NAME_WIDTH = 48


class _Columns(NamedTuple):
    header: list[str]
    right: list[int]


_ONE_DECK = _Columns([], [1])
_TWO_DECKS = _Columns(["", "A", "B", "B - A", "", "B is"], [1, 2, 3])
_MORE_DECKS = _Columns(["", "A", "", "", "less A", "", ""], [1, 3, 4])


def goldfish_lines(run: GoldfishRun) -> Iterator[Line]:
    games = "games of each" if len(run.paths) > 1 else "games"
    yield from wrapped(f"{run.games_played:,} {games}, seed {run.seed}; 95% intervals in brackets.")
    blocks = _rows_by_label(run)
    columns = {1: _ONE_DECK, 2: _TWO_DECKS}.get(len(run.paths), _MORE_DECKS)
    # One table for all the blocks, so that their columns align.
    lines = iter(
        table(columns.header, (row for rows in blocks.values() for row in rows), right=columns.right, indent=2)
    )
    if columns.header:
        yield from legend(run.paths)
        yield from ("", next(lines))
    for label, rows in blocks.items():
        yield from wrapped(styled(label, "strong"))
        yield from islice(lines, len(rows))
    yield from assumption_lines(run.assumptions)


def _rows_by_label(run: GoldfishRun) -> dict[str, list[list[str]]]:
    """For each thing measured, its rows: one for each turn, and with many decks for each of the later ones."""
    by_deck = [{estimate.measure: estimate for estimate in estimates} for estimates in run.results]
    blocks: dict[str, list[list[str]]] = {}
    for measure in dict.fromkeys(measure for estimates in by_deck for measure in estimates):
        rows = _rows(measure, [estimates.get(measure) for estimates in by_deck], letters_for(run.paths))
        blocks.setdefault(measure.label, []).extend(rows)
    return blocks


def _rows(measure: Measure, estimates: list[Estimate | None], letters: Sequence[str]) -> list[list[str]]:
    first, *others = estimates
    start = [f"turn {measure.turn}" if measure.turn else "", _value(first)]
    if first and not others:
        return [[*start, _interval(first, _number)]]
    if len(others) == 1:
        return [[*start, *_compared(first, others[0])]]
    rows = [["", "", letter, *_compared(first, other)] for letter, other in zip(letters[1:], others, strict=True)]
    rows[0][:2] = start
    return rows


def _compared(first: Estimate | None, other: Estimate | None) -> list[str]:
    if not first or not other:
        return [_value(other), "", "", ""]
    change = difference(first, other)
    return [_value(other), _signed(change.measure, change.value), _interval(change, _signed), _direction(change)]


def _direction(change: Estimate) -> str:
    if change.low > 0:
        return "higher"
    return "lower" if change.high < 0 else "unclear"


def _value(estimate: Estimate | None) -> str:
    return _number(estimate.measure, estimate.value) if estimate else "-"


def _interval(estimate: Estimate, write: Callable[[Measure, float], str]) -> str:
    return f"[{write(estimate.measure, estimate.low)}, {write(estimate.measure, estimate.high)}]"


def _number(measure: Measure, value: float) -> str:
    return percent(value) if measure.is_chance else f"{value:.2f}"


def _signed(measure: Measure, value: float) -> str:
    return f"{value:+.2%}" if measure.is_chance else f"{value:+.2f}"


def sample_lines(sample: Sample, lang: str) -> Iterator[Line]:
    catalog = sample.pile.catalog
    dealt = [(zone, card) for zone, cards in sample.by_zone() for card in cards]
    columns = columns_beside(catalog.game, [card for _, card in dealt], _ZONE_AND_NAME_WIDTH)
    rows = [
        [zone, catalog.name_in(card, lang), *(card.shown(column.field) for column in columns)] for zone, card in dealt
    ]
    yield from table(("", "name", *(column.header for column in columns)), rows)
    can_redraw = catalog.game.setup.mulligans > len(sample.thrown_back)
    redraw = ", and add --redraw for the mulligan" if can_redraw else ""
    yield from ("", *wrapped(sentences(*sample.pile.assumptions, f"Repeat it with --seed {sample.seed}{redraw}.")))
