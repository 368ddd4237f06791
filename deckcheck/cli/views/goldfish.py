"""How simulated games look in the terminal."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from deckcheck.analysis.goldfish import GoldfishRun
from deckcheck.cli.output import Line, bullet, styled, wrapped
from deckcheck.cli.tables import table
from deckcheck.cli.views.common import closing_lines, legend, letters_for
from deckcheck.odds.assumptions import with_paths
from deckcheck.phrases import listing, percent, plural, sentences
from deckcheck.simulation.estimates import Estimate
from deckcheck.simulation.pilot import SkillsPlayed

_TURNS_SIDE_BY_SIDE = 7
# One thing measured: its estimates by turn, or under None.
ByTurn = dict[int | None, Estimate]


class _Row(NamedTuple):
    """A label with each deck's figures, and each later deck's difference from the first."""

    label: str
    decks: list[ByTurn]
    differences: list[ByTurn]

    @property
    def estimates(self) -> list[Estimate]:
        return [estimate for deck in self.decks for estimate in deck.values()]

    @property
    def role(self) -> str:
        return self.estimates[0].measure.role

    @property
    def has_turns(self) -> bool:
        return self.estimates[0].measure.turn is not None


class _Figures(NamedTuple):
    """How figures are written: chances with so many `decimals`, and perhaps with their intervals."""

    decimals: int
    has_intervals: bool

    def value(self, estimate: Estimate | None) -> str:
        if not estimate:
            return "-"
        low, value, high = (self._number(estimate, each) for each in (estimate.low, estimate.value, estimate.high))
        return f"{value} [{low}, {high}]" if self.has_intervals else value

    def change(self, estimate: Estimate | None) -> str:
        """A star marks one that is clear."""
        if not estimate:
            return "-"
        scale, decimals = (100, self.decimals) if estimate.measure.is_chance else (1, 2)
        low, value, high = (f"{scale * each:+z.{decimals}f}" for each in (estimate.low, estimate.value, estimate.high))
        star = "*" if float(value) and (estimate.low > 0 or estimate.high < 0) else ""
        return f"{star}{value} [{low}, {high}]" if self.has_intervals else star + value

    def _number(self, estimate: Estimate, value: float) -> str:
        if estimate.measure.is_chance:
            return percent(value, self.decimals)
        return f"{value:.{2 if self.has_intervals else 1}f}"


def goldfish_lines(run: GoldfishRun, verbose: bool) -> Iterator[Line]:
    rows = _rows(run)
    chances = [each for row in rows for each in row.estimates if each.measure.is_chance]
    margin = 100 * max((max(each.high - each.value, each.value - each.low) for each in chances), default=0)
    figures = _Figures((0 if margin >= 0.5 else 1 if margin >= 0.05 else 2) + verbose, verbose)
    who = run.paths[0] if len(run.paths) == 1 else f"{len(run.paths)} decks"
    setting = f"{who} {run.pilots[0].setting}" if run.pilots else who
    precision = "95% intervals in brackets" if verbose else f"within {margin:.2g} points"
    yield from unplayed_warnings(run.paths, run.skills)
    yield from wrapped(f"{setting}. {run.games_played:,} games, seed {run.seed}, {precision}")
    if len(run.paths) > 1:
        yield from legend(run.paths)
    shown = rows if verbose or not run.pilots else _telling(rows)
    yield from _by_turn([row for row in shown if row.has_turns], run, figures)
    yield from _without_turns([row for row in shown if not row.has_turns], run, figures)
    if len(run.paths) > 1:
        yield from ["", *wrapped("A star marks a difference that is clear. Chances differ by points.")]
    if verbose:
        yield from (*closing_lines(run.assumed, verbose=True), *unplayed_lines(run.paths, run.skills))
    else:
        yield from ["", *wrapped(_footnote(run))]


def _rows(run: GoldfishRun) -> list[_Row]:
    """Winning comes first."""
    rows: dict[tuple[str, bool], _Row] = {}
    results, differences = run.results, run.differences
    for index, estimates in enumerate((*results, *differences)):
        for estimate in estimates:
            label, turn = estimate.measure.label, estimate.measure.turn
            new = _Row(label, [{} for _ in results], [{} for _ in differences])
            row = rows.setdefault((label, turn is None), new)
            [*row.decks, *row.differences][index][turn] = estimate
    return sorted(rows.values(), key=lambda row: row.role != "won")


def _telling(rows: Sequence[_Row]) -> list[_Row]:
    """Without the details, the rows that are always 0 or that repeat another, and those said in words."""
    telling: dict[object, _Row] = {}
    for row in rows:
        values = tuple(estimate.value for estimate in row.estimates)
        is_detail = all(estimate.measure.is_detail for estimate in row.estimates)
        is_in_words = row.role == "not won" or (row.role == "turns to win" and len(row.decks) == 1)
        if row.role == "won" or (any(values) and not is_detail and not is_in_words):
            # Two that are always certain do not repeat each other.
            telling.setdefault(row.label if set(values) <= {0, 1} else values, row)
    return list(telling.values())


def _by_turn(rows: Sequence[_Row], run: GoldfishRun, figures: _Figures) -> Iterator[Line]:
    turns = sorted({each.measure.turn or 0 for row in rows for each in row.estimates})
    step = 2 if figures.has_intervals else _TURNS_SIDE_BY_SIDE
    for start in range(0, len(turns), step):
        some = turns[start : start + step]
        cells = [line for row in rows for line in _cells(row, some, run, figures)]
        header = [*[""] * (len(cells[0]) - len(some)), *(f"T{turn}" for turn in some)]
        lines = table(header, cells, right=range(len(header) - len(some), len(header)), uncut=range(1, len(header)))
        if start == 0 and len(run.paths) == 1 and rows[0].role == "won" and (mean := _mean_turn(run.results[0])):
            lines[1].append(f"   {mean}")
        yield ""
        yield from lines


def _cells(row: _Row, turns: Sequence[int], run: GoldfishRun, figures: _Figures) -> list[list[str]]:
    """A line for each deck, and one for each difference."""
    values = [[figures.value(deck.get(turn)) for turn in turns] for deck in row.decks]
    if len(values) == 1:
        return [[row.label, *values[0]]]
    letters = letters_for(run.paths)
    lines = [[row.label, letters[0], *values[0]]]
    for letter, later_values, changes in zip(letters[1:], values[1:], row.differences, strict=True):
        lines.append(["", letter, *later_values])
        differences = [figures.change(changes.get(turn)) for turn in turns]
        if figures.has_intervals or "*" in "".join(differences):
            lines.append(["", f"{letter} - A", *differences])
    return lines


def _without_turns(rows: Sequence[_Row], run: GoldfishRun, figures: _Figures) -> Iterator[Line]:
    if not rows:
        return
    letters = letters_for(run.paths)
    header = ["", *letters, *(f"{letter} - A" for letter in letters[1:])]
    cells = [
        [
            row.label,
            *(figures.value(deck.get(None)) for deck in row.decks),
            *(figures.change(changes.get(None)) for changes in row.differences),
        ]
        for row in rows
    ]
    numbers = range(1, len(header))
    yield ""
    yield from table(header if len(letters) > 1 else (), cells, right=numbers, uncut=numbers)


def _mean_turn(estimates: Sequence[Estimate]) -> str:
    """Empty unless nearly all the games are won, as the others have no last turn."""
    by_role = {each.measure.role: each.value for each in estimates}
    return f"mean turn {by_role['turns to win']:.1f}" if by_role["not won"] < 0.01 else ""


def _footnote(run: GoldfishRun) -> str:
    if not run.pilots:
        return sentences(*run.assumed.main, "--verbose says more.")
    unwon = with_paths(run.paths, [list(_unwon_games(results, run.pilots[0].last_turn)) for results in run.results])
    return sentences(*unwon, *run.assumed.main, "--verbose says more, and --log 1 shows a game.")


def _unwon_games(estimates: Sequence[Estimate], last_turn: int) -> Iterator[str]:
    for share in (each.value for each in estimates if each.measure.role == "not won"):
        if share == 1:
            yield f"No game was won by turn {last_turn}, where play stops."
        elif share:
            yield f"{percent(share, 0)} of the games were not won by turn {last_turn}, where play stops."


def unplayed_lines(paths: Sequence[str], by_deck: Sequence[SkillsPlayed]) -> Iterator[Line]:
    for path, skills in zip(paths, by_deck, strict=False):
        if skills.are_missing:
            yield from ("", styled(f"Not played in {path}:", "strong"))
            for name, numbers in skills.not_played.items():
                yield from bullet(f"{name}: {'lines' if numbers[1:] else 'line'} {listing(map(str, numbers))}")


def unplayed_warnings(paths: Sequence[str], by_deck: Sequence[SkillsPlayed]) -> Iterator[Line]:
    """They come first, since every figure depends on them."""
    for path, skills in zip(paths, by_deck, strict=False):
        if skills.are_missing:
            share = f"{skills.lines - skills.played} of the {plural(skills.lines, 'line')} of text in {path}"
            yield from wrapped(f"Not played: {share}, so it may do otherwise at the table. --verbose names them.")
            yield ""


def log_lines(run: GoldfishRun) -> Iterator[Line]:
    def name_of(card_id: str) -> str:
        return run.catalog.by_id(card_id).name

    yield from unplayed_warnings(run.paths, run.skills)
    for path, pilot, log in zip(run.paths, run.pilots, run.logs, strict=True):
        yield styled(f"{path}, game {run.logged_game:,} of seed {run.seed}", "strong")
        for turn, lines in groupby(pilot.tell(log, name_of), key=lambda line: line.turn):
            yield from ("", styled(f"Turn {turn}" if turn else "Set-up", "strong"))
            for line in lines:
                yield from wrapped(line.words, 4 if line.is_set_in else 2)
        if path is not run.paths[-1]:
            yield ""
