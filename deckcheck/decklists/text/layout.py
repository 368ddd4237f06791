"""What the numbers of a list are, told from all its lines together: people write their card lines alike."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from deckcheck.cards.game import Game
from deckcheck.decklists.text.agreement import IDENTIFIER
from deckcheck.decklists.text.lines import Line

# None where the lines do not tell.
ColumnUse = Literal["counts", "figures"] | None

# Six lines could be 1 King, 2 Soldiers and so on up to 6 Wizards, which is a legal army.
_FEWEST_BARE_RUNNING_NUMBERS = 8
_LONGEST_SKIP = 3
_FEWEST_FIGURES, _FEWEST_FIGURES_IN_BRACKETS = 8, 5
_SHARE_THAT_SUGGESTS_FIGURES = 0.8


class _Row(NamedTuple):
    """A line that starts with a number."""

    line_index: int
    number: int
    has_stop: bool
    has_another_count: bool


class Numbering:
    """Which lines start with a running number, and for which it cannot be told."""

    def __init__(self, lines: Sequence[Line]) -> None:
        rows = [row for index, line in enumerate(lines) if (row := _row_of(index, line))]
        stopped = [row for row in rows if row.has_stop]
        self.numbered: set[int] = set()
        self.undecided: set[int] = set()
        if _is_numbering(rows):
            self.numbered = _in_sequence(rows)
        elif _is_numbering(stopped):
            self.numbered = _in_sequence(stopped)
        elif len(stopped) > 1 and all(later.number > earlier.number for earlier, later in pairwise(stopped)):
            self.undecided = {row.line_index for row in stopped}


def _row_of(index: int, line: Line) -> _Row | None:
    first = line.words.tokens[0] if line.words.tokens else None
    if not first or not first.is_a("row") or first.number is None or len(line.words.tokens) == 1:
        return None
    return _Row(index, first.number, first.is_a("stopped"), len(line.words.numbers) > first.is_a("numeral"))


def _is_numbering(rows: list[_Row]) -> bool:
    if len(rows) < 2:
        return False
    steps = list(pairwise(rows))
    exact = sum(_is_next(earlier, later) for earlier, later in steps)
    if len({row.number for row in rows}) >= _FEWEST_BARE_RUNNING_NUMBERS:
        # A long list stays a numbered one when lines have been taken out of it.
        onward = sum(later.number > earlier.number or _is_next(earlier, later) for earlier, later in steps)
        return onward >= 0.75 * len(steps) and exact >= len(steps) / 2
    if rows[0].number != 1 or exact < len(steps) or all(row.number == 1 for row in rows):
        return False
    has_counts = len(rows) > 2 and all(row.has_another_count for row in rows)
    return has_counts or all(row.has_stop for row in rows) or len(rows) > _FEWEST_BARE_RUNNING_NUMBERS


def _is_next(earlier: _Row, later: _Row) -> bool:
    """Numbering starts again only after a heading or a gap."""
    return later.number == earlier.number + 1 or (later.number == 1 and later.line_index > earlier.line_index + 1)


def _in_sequence(rows: list[_Row]) -> set[int]:
    """A line whose number is out of step with both its neighbours keeps it as a count."""
    indexes = {row.line_index for row in rows if row.number == 1}
    for earlier, later in pairwise(rows):
        if 0 < later.number - earlier.number <= _LONGEST_SKIP:
            indexes |= {earlier.line_index, later.line_index}
    return indexes


class Columns:
    """Whether the bare numbers in each place of the card lines are counts, or the cards' own figures."""

    def __init__(self, game: Game, lines: Sequence[Line], numbering: Numbering) -> None:
        self._game = game
        self._card_lines = sum(bool(line.items) for line in lines)
        self._cells: dict[str, list[frozenset[str]]] = defaultdict(list)
        self._counts: dict[str, set[int]] = defaultdict(set)
        for index, line in enumerate(lines):
            for column, fields in line.columns.items():
                if column != "first" or index not in numbering.numbered:
                    self._cells[column].append(fields)
            for candidate in line.candidates[:1]:
                self._counts[candidate.count_column].add(candidate.reading.copies)
        self.use: dict[str, ColumnUse] = {column: self._use_of(column) for column in self._cells}

    def _use_of(self, column: str) -> ColumnUse:
        cells, is_in_brackets = self._cells[column], column.startswith("brackets")
        matches = Counter(field for fields in cells for field in fields)
        best = max(matches.values(), default=0)
        if best < _SHARE_THAT_SUGGESTS_FIGURES * len(cells):
            return "counts"
        if matches[IDENTIFIER] == len(cells) > 2:
            return "figures"
        fewest = _FEWEST_FIGURES_IN_BRACKETS if is_in_brackets else _FEWEST_FIGURES
        if len(cells) >= fewest:
            return "figures" if best == len(cells) and len(self._counts[column]) != 2 else None
        if is_in_brackets and matches[self._game.words.bracketed] == len(cells):
            return None
        is_the_lists_way = 2 * len(cells) > self._card_lines
        return "counts" if column == "first" or is_the_lists_way else None
