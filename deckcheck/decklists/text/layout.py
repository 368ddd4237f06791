"""What the lines of a list show together: running numbers, columns, and cards that take two lines."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from itertools import pairwise, takewhile
from typing import Literal, NamedTuple

from deckcheck.cards.catalog import Catalog
from deckcheck.cards.game import Game
from deckcheck.cards.names import name_key
from deckcheck.deck.leader import leader_role
from deckcheck.decklists.reading import Item
from deckcheck.decklists.text.lines import Line
from deckcheck.decklists.text.tokenizing import IDENTIFIER

# None where the lines do not tell.
ColumnUse = Literal["counts", "figures"] | None

# Six lines could be 1 King, 2 Soldiers and so on up to 6 Wizards, which is a legal army.
MOST_USUAL_COPIES = 4
_FEWEST_BARE_RUNNING_NUMBERS = 8
_LONGEST_SKIP = 3
_FEWEST_FIGURES, _FEWEST_FIGURES_IN_BRACKETS = 8, 5
_SHARE_THAT_SUGGESTS_FIGURES = 0.8

# No deck is smaller, so a lower figure such as `4枚` may be the count of each card below it.
SMALLEST_DECK = 10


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


class _CountLine(NamedTuple):
    """A line that is only a number, and the lines of cards without a count just above and below it."""

    line_index: int
    copies: int
    is_signed: bool
    is_bare: bool
    above: list[int]
    below: list[int]


class Neighbours:
    """`repeats` are lines that name a neighbour's card again. `counted` has the cards of each line that is a count."""

    def __init__(self, catalog: Catalog, lines: Sequence[Line]) -> None:
        self._role, self._lines = leader_role(catalog), lines
        self.repeats: set[int] = set()
        self._paired: set[int] = set()
        if any("repeat" in line.forms for line in lines):
            self._find_pairs()
        self.has_repeats_throughout = len(self.repeats) > max(1, sum("cards" in line.forms for line in lines) / 3)
        counts = [self._count_line(index) for index, line in enumerate(lines) if "count" in line.forms]
        self.counted = _counted_from_below(counts) or _counted_from_above(counts)

    def may_repeat(self, index: int) -> bool:
        """Where each card takes two lines, one that is left over may belong with a line that is not understood."""
        if index in self._paired:
            return index in self.repeats
        beside = self._lines[max(index - 1, 0) : index + 2]
        return self.has_repeats_throughout and any(line.candidates[0].form == "open" for line in beside)

    def _find_pairs(self) -> None:
        for (index, first), (_, second) in pairwise(enumerate(self._lines)):
            if _are_one_card_in_other_words(first, second):
                self._paired |= {index, index + 1}
                self.repeats.add(index + 1 if "repeat" in second.forms else index)

    def _count_line(self, index: int) -> _CountLine:
        line = self._lines[index]
        reading = line.reading_as("count")
        copies, is_bare = reading.stated.cards if reading and reading.stated else 0, line.words.has("numeral")
        # A leader needs no count, but in a list with one for each card it has its 1.
        takes_it = _has_no_count if is_bare and copies == 1 else self._needs_count
        first_below = index + 1
        if first_below < len(self._lines) and self._lines[first_below].is_blank:
            first_below += 1
        return _CountLine(
            index,
            copies,
            is_signed=line.words.has("count", "each", "played"),
            is_bare=is_bare,
            above=self._uncounted(range(index - 1, -1, -1), takes_it),
            below=self._uncounted(range(first_below, len(self._lines)), takes_it),
        )

    def _uncounted(self, indexes: range, takes_count: Callable[[Item], bool]) -> list[int]:
        """Of the run of card lines at these indexes, those that would take a count."""
        run = takewhile(lambda index: _names_cards(self._lines[index]), indexes)
        return [index for index in run if index not in self.repeats and all(map(takes_count, self._lines[index].items))]

    def _needs_count(self, item: Item) -> bool:
        return _has_no_count(item) and not self._role.can_only_lead(item.reference.card)


def _has_no_count(item: Item) -> bool:
    return not item.count_style and item.role != "named"


def _names_cards(line: Line) -> bool:
    if line.is_comment or not line.items or ("heading" in line.forms and line.style):
        return False
    return all(item.names_a_card or item.is_certain for item in line.items)


def _are_one_card_in_other_words(first: Line, second: Line) -> bool:
    if "repeat" not in first.forms | second.forms or len(first.items) != 1 or len(second.items) != 1:
        return False
    one, other = first.items[0].reference, second.items[0].reference
    is_one_card = one.card.is_known and one.card.identity == other.card.identity
    return is_one_card and name_key(one.text) != name_key(other.text) and not (one.code and other.code)


def _counted_from_below(counts: list[_CountLine]) -> dict[int, list[int]]:
    """If each count stands under one card, and no card is left for the last to stand over."""
    counts = [count for count in counts if count.above or count.below]
    if len(counts) < 2 or counts[-1].below or any(len(count.above) != 1 for count in counts) or _are_running(counts):
        return {}
    return {count.line_index: count.above for count in counts}


def _counted_from_above(counts: list[_CountLine]) -> dict[int, list[int]]:
    heading = [count for count in counts if count.below]
    if any(count.above and not count.below and count.copies < SMALLEST_DECK for count in counts) and len(heading) > 1:
        return {}  # The counts may stand below their cards.
    are_subtotals = all(count.copies == len(count.below) for count in heading)
    one_card_each = len(heading) > 1 and all(len(count.below) == 1 for count in heading) and not _are_running(heading)

    def is_a_count(count: _CountLine) -> bool:
        if count.is_signed or one_card_each:
            return True
        return not count.is_bare and count.copies < SMALLEST_DECK and not are_subtotals

    return {count.line_index: count.below for count in heading if is_a_count(count)}


def _are_running(counts: list[_CountLine]) -> bool:
    return all(count.is_bare and count.copies == number for number, count in enumerate(counts, 1))
