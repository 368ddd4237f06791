"""A form's answers: a row for each player, with the list in a cell."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from string import ascii_uppercase
from typing import NamedTuple

from deckcheck.cards.names import name_key, words
from deckcheck.checking.folders import Skipped
from deckcheck.decklists.document import Source
from deckcheck.decklists.filetypes import share_code
from deckcheck.decklists.text.vocabulary import columns as deck_columns
from deckcheck.errors import DeckcheckError
from deckcheck.event.arrivals import Arrival, RawList, SubmissionOrder, require_few_enough, text_source
from deckcheck.event.words import kind_of_header
from deckcheck.files.tables import from_cell, read_rows
from deckcheck.files.workbooks import Worksheet
from deckcheck.language import tr
from deckcheck.phrases import listing, quoted

Rows = Sequence[Sequence[str]]
_MOST_ROWS_ABOVE_HEADER, _MOST_COLUMNS = 5, 200
_FEWEST_LINES_IN_A_LIST = 4
_LINK = re.compile(r"https?://\S+(?:[\s,;]+https?://\S+)*")
_YEAR_FIRST = re.compile(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)[ T](\d\d?):(\d\d):(\d\d)(?:\.\d+)?")


class Headers(NamedTuple):
    """The columns that the organiser has named, each by its header or its letter."""

    name: str = ""
    lists: tuple[str, ...] = ()
    leaders: tuple[str, ...] = ()


class Columns(NamedTuple):
    """A form's columns, by their indexes. A name may be in two parts."""

    names: list[int]
    lists: list[int]
    leaders: list[int]
    addresses: list[int]
    times: list[int]


def rows_of_csv(text: str, named: Headers) -> Rows:
    """The text's rows, or none if it is no sound CSV."""
    try:
        return [row.cells for row in read_rows(text, partial(_known_headers, named=named))]
    except DeckcheckError:
        return []


def read_form(rows: Rows, path: str, named: Headers) -> list[Arrival | Skipped] | None:
    """None for a sheet that is no form, and so may be a deck."""
    if not rows:
        return None
    sheet = _Sheet(rows, path, named)
    if sheet.has_a_row_for_each_card:
        return list(_by_player(rows, sheet.top, sheet.kinds.index("player"), path)) if sheet.of("player") else None
    if not sheet.is_a_form:
        return None
    columns = sheet.columns()
    if not any(map(any, sheet.body)):
        return [Skipped(path, tr("the form has no answers"))]
    answers = [(number, row) for number, row in enumerate(sheet.body, sheet.top + 2) if _is_an_answer(row)]
    require_few_enough(len(answers))
    return [_arrival(row, number, columns, path) for number, row in answers]


class _Sheet:
    """`top` is the header's index; with no header it is -1, and columns go by their letters."""

    def __init__(self, rows: Rows, path: str, named: Headers) -> None:
        self._path, self._named = path, named
        self.top = _header_index(rows, named)
        self.header = rows[self.top] if self.top >= 0 else ascii_uppercase[: len(rows[0])]
        self.body = rows[self.top + 1 :]
        self.kinds = [kind_of_header(cell) for cell in self.header]
        indexes = range(min(len(self.header), _MOST_COLUMNS))
        self._holding_lists = [index for index in indexes if _holds_lists(self.body, index)]

    def of(self, *kinds: str) -> list[int]:
        return [index for index, kind in enumerate(self.kinds) if kind in kinds]

    @property
    def has_a_row_for_each_card(self) -> bool:
        counts_cards = self.top >= 0 and any(
            deck_columns().get(name_key(cell)) in ("count", "code") for cell in self.header
        )
        asks_for_lists = self.of("list", "time") or set(self.of("deck")) & set(self._holding_lists)
        return counts_cards and not (self._named.lists or (asks_for_lists and self._holding_lists))

    @property
    def is_a_form(self) -> bool:
        is_named = any(_column_called(name, self.header) is not None for name in (self._named.name, *self._named.lists))
        is_like_one = self._holding_lists or self.of("time", "address", "player", "list")
        return len(self.header) > 1 and bool(is_named or is_like_one)

    def columns(self) -> Columns:
        lists, names = self._lists(), self._names()
        leaders = self._chosen(*self._named.leaders) or [index for index in self.of("leader") if index not in lists]
        if leaders and len(leaders) != len(lists):
            raise self._refusal(
                tr("cannot tell which leader goes with which list; give --leader-column for each list.")
            )
        return Columns(names, lists, leaders, self.of("address"), self.of("time"))

    def _lists(self) -> list[int]:
        headed = [index for index in self._holding_lists if self.kinds[index] in ("list", "deck")]
        unheaded = [index for index in self._holding_lists if self.kinds[index] != "other"]
        lists = self._chosen(*self._named.lists) or _numbered_like(headed, self.header)
        lists = lists or (unheaded if len(unheaded) == 1 else []) or self.of("list") or self.of("deck")
        if not lists:
            raise self._refusal(tr("cannot tell which column holds the lists; name it with --list-column."))
        return lists

    def _names(self) -> list[int]:
        names = self._chosen(self._named.name) or self._filled(self.of("player")) or self._filled(self.of("name"))
        if len(names) > 1 or not (names or self.of("given_name", "account", "address")):
            raise self._refusal(tr("cannot tell which column holds the players' names; name it with --name-column."))
        if self._named.name or self.of("player"):
            return names
        return [*self.of("given_name"), *names] or self.of("account")[:1]

    def _chosen(self, *names: str) -> list[int]:
        indexes = []
        for name in dict.fromkeys(filter(None, names)):
            index = _column_called(name, self.header)
            if index is None:
                raise self._refusal(tr("the form has no column {header}.", header=quoted(name)))
            indexes.append(index)
        return indexes

    def _filled(self, indexes: list[int]) -> list[int]:
        return [index for index in indexes if any(_cell(row, index) for row in self.body)] or indexes

    def _refusal(self, cause: str) -> DeckcheckError:
        headers = listing(quoted(" ".join(cell.split())[:40]) for cell in self.header if cell)
        return DeckcheckError(cause + " " + tr("Its columns are {headers}.", headers=headers), self._path)


def _header_index(rows: Rows, named: Headers) -> int:
    # An answer may hold a header's words too, so a header stands above the first list.
    tops = range(min(len(rows), _MOST_ROWS_ABOVE_HEADER))
    first_list = next((index for index in tops if any(map(_is_a_list, rows[index]))), len(tops))
    top = max(range(first_list), key=lambda index: _known_headers(rows[index], named), default=0)
    return -1 if not _known_headers(rows[top], Headers()) and any(map(_is_a_list, rows[top])) else top


def _is_an_answer(row: Sequence[str]) -> bool:
    return "".join(row).strip() not in ("", "```")


def _known_headers(row: Sequence[str], named: Headers) -> int:
    wanted = {name_key(name) for name in (named.name, *named.lists) if name}
    short = (
        cell for cell in row[:_MOST_COLUMNS] if cell.count("\n") < _FEWEST_LINES_IN_A_LIST and not cell[:1].isdigit()
    )
    return sum(bool(kind_of_header(cell)) or name_key(cell) in wanted for cell in short)


def _cell(row: Sequence[str], index: int) -> str:
    return from_cell(row[index]).strip() if index < len(row) else ""


def _holds_lists(body: Rows, index: int) -> bool:
    cells = [cell for row in body[:200] if (cell := _cell(row, index))]
    return 2 * sum(map(_is_a_list, cells)) >= len(cells) > 0


def _is_a_list(cell: str) -> bool:
    return cell.count("\n") + 1 >= _FEWEST_LINES_IN_A_LIST or share_code.recognises(cell)


def _column_called(wanted: str, header: Sequence[str]) -> int | None:
    keys = list(map(name_key, header))
    if wanted and name_key(wanted) in keys:
        return keys.index(name_key(wanted))
    if re.fullmatch("[A-Z]", wanted):
        return index if (index := ord(wanted) - ord("A")) < len(header) else None
    starting = [index for index, key in enumerate(keys) if wanted and key.startswith(name_key(wanted))]
    return starting[0] if len(starting) == 1 else None


def _numbered_like(indexes: list[int], header: Sequence[str]) -> list[int]:
    """`Deck 3` is a list if `Deck 1` is, even where most have left it empty."""
    stems = [name_key(re.sub(r"\d", "", cell)) for cell in header]
    wanted = {stems[index] for index in indexes}
    return [index for index, stem in enumerate(stems) if stem in wanted]


def _arrival(row: Sequence[str], number: int, columns: Columns, path: str) -> Arrival:
    def joined(indexes: list[int]) -> str:
        return " ".join(" ".join(_cell(row, index) for index in indexes).split())

    where = tr("{path}, row {number}", path=path, number=number)
    lists = []
    for index, column in enumerate(columns.lists):
        if text := _cell(row, column):
            list_path = where if len(columns.lists) == 1 else tr("{path}, deck {number}", path=where, number=index + 1)
            leader = joined(columns.leaders[index : index + 1])
            lists.append(RawList(list_path, _source(text, list_path), leader if words(leader) else ""))
    lists = lists or [RawList(where, DeckcheckError(tr("the list's cell is empty"), where))]
    stamp = _YEAR_FIRST.fullmatch(joined(columns.times[:1]))
    turn = SubmissionOrder(path, number, tuple(map(int, stamp.groups())) if stamp else ())
    address = joined(columns.addresses[:1]).casefold()
    sender = address.partition("@")[0] or tr("(no name, row {number})", number=number)
    return Arrival(where, "form", tuple(lists), turn, sender, joined(columns.names), address)


def _source(text: str, path: str) -> Source | DeckcheckError:
    if _LINK.fullmatch(text) and not share_code.recognises(text):
        return DeckcheckError(tr("the cell holds a link, which is not followed; paste the list in its place"), path)
    return text_source(text)


def _by_player(rows: Rows, top: int, index: int, path: str) -> Iterator[Arrival]:
    """A sheet with a row for each card, and a column that says whose it is. An empty cell is as the one above."""
    rows_by_player: dict[str, list[list[str]]] = defaultdict(list)
    name = ""
    for row in rows[top + 1 :]:
        name = _cell(row, index) or name
        if "".join(row).strip():
            rows_by_player[name].append([*row[:index], *row[index + 1 :]])
    require_few_enough(len(rows_by_player))
    header = [*rows[top][:index], *rows[top][index + 1 :]]
    for name, player_rows in rows_by_player.items():
        where = f"{path} ({name})" if name else path
        written = RawList(where, Source("csv", Worksheet("", [header, *player_rows]).as_csv))
        yield Arrival(
            where, "form", (written,), SubmissionOrder(path, None), tr("(no name, row {number})", number=top + 2), name
        )
