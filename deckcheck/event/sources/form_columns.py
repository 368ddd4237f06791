"""Whether a sheet is a form, and what each of its columns holds."""

from __future__ import annotations

import re
from collections.abc import Sequence
from string import ascii_uppercase
from typing import NamedTuple

from deckcheck.cards.names import name_key
from deckcheck.decklists.filetypes import share_code
from deckcheck.decklists.text.vocabulary import columns as deck_columns
from deckcheck.errors import DeckcheckError
from deckcheck.event.sources.vocabulary import is_yes_or_no, kind_of_header
from deckcheck.files.tables import from_cell
from deckcheck.files.text import single_spaced
from deckcheck.language import tr
from deckcheck.phrases import listing, quoted

Row = Sequence[str]
Rows = Sequence[Row]
_MOST_ROWS_ABOVE_HEADER, _MOST_COLUMNS, _ROWS_SAMPLED = 5, 200, 200
_FEWEST_LINES_IN_A_LIST = 4


class Headers(NamedTuple):
    """The columns that the organiser has named, each by its header or its letter."""

    name: str = ""
    lists: tuple[str, ...] = ()
    leaders: tuple[str, ...] = ()
    consent: str = ""


class FormColumns(NamedTuple):
    """A form's columns, by their indexes. `names` are tried in turn, and each may be in two parts.

    `labels` are such as the deck's name or the team, and `others` are all the rest.
    """

    names: list[list[int]]
    handles: list[int]
    addresses: list[int]
    times: list[int]
    edited: list[int]
    lists: list[int]
    leaders: list[int]
    comments: list[int]
    others: list[int]
    labels: list[int]
    consent: int | None


class FormSheet:
    """`top` is the header's index; with no header it is -1, and columns go by their letters."""

    def __init__(self, rows: Rows, path: str, named: Headers) -> None:
        self._path, self._named = path, named
        self.top = _header_index(rows, named)
        self.header = rows[self.top] if self.top >= 0 else ascii_uppercase[: len(rows[0])]
        self.body = rows[self.top + 1 :]
        self.kinds = [kind_of_header(cell) for cell in self.header[:_MOST_COLUMNS]]
        self._holding_lists = [index for index in range(len(self.kinds)) if _holds_lists(self.body, index)]
        self._consent = _column_called(named.consent, self.header)
        # "May we publish your name and list?" is neither the name nor the list.
        self.kinds = ["" if index == self._consent else kind for index, kind in enumerate(self.kinds)]

    def of(self, *kinds: str) -> list[int]:
        return [index for index, kind in enumerate(self.kinds) if kind in kinds]

    @property
    def has_a_row_for_each_card(self) -> bool:
        counts_cards = self.top >= 0 and any(
            deck_columns().get(name_key(cell)) in ("count", "code") for cell in self.header
        )
        asks_for_lists = self.of("list", "time", "sent") or set(self.of("deck")) & set(self._holding_lists)
        return counts_cards and not (self._named.lists or (asks_for_lists and self._holding_lists))

    @property
    def is_a_form(self) -> bool:
        is_named = any(_column_called(name, self.header) is not None for name in (self._named.name, *self._named.lists))
        is_like_one = self._holding_lists or self.of("time", "sent", "address", "player", "handle", "list")
        return len(self.header) > 1 and bool(is_named or is_like_one)

    def columns(self) -> FormColumns:
        lists, names = self._lists(), self._names()
        leaders = self._chosen(*self._named.leaders) or [index for index in self.of("leader") if index not in lists]
        if leaders and len(leaders) != len(lists):
            raise self._refusal(
                tr("cannot tell which leader goes with which list; give --leader-column for each list.")
            )
        taken = {*lists, *leaders, *(index for parts in names for index in parts)}
        widest = min(max(map(len, self.body), default=0), _MOST_COLUMNS)
        handles, addresses, times = self.of("handle", "member"), self.of("address"), self.of("sent") + self.of("time")
        comments = [index for index in self.of("comment") if index not in taken]
        labels = [index for index in self.of("other", "edited") if index not in taken]
        taken.update(handles, addresses, times, comments, labels)
        others = [index for index in range(widest) if index not in taken]
        return FormColumns(
            names, handles, addresses, times, self.of("edited"), lists, leaders, comments, others, labels, self._consent
        )

    def _lists(self) -> list[int]:
        headed = [index for index in self._holding_lists if self.kinds[index] in ("list", "deck")]
        unheaded = [index for index in self._holding_lists if self.kinds[index] not in ("other", "member", "comment")]
        lists = self._chosen(*self._named.lists) or _numbered_like(headed, self.header)
        lists = lists or (unheaded if len(unheaded) == 1 else []) or self.of("list") or self.of("deck")
        if not lists:
            raise self._refusal(tr("cannot tell which column holds the lists; name it with --list-column."))
        return lists

    def _names(self) -> list[list[int]]:
        if chosen := self._chosen(self._named.name):
            return [chosen]
        players, names, accounts = self._filled("player"), self._filled("name"), []
        if len(names) > 1 and self.of("sent") and self.kinds[names[0] - 1] == "address":
            accounts = [names.pop(0)]  # Microsoft Forms adds the account's name after its address.
        if len(players or names) > 1 or not self.of("player", "name", "given_name", "handle", "address"):
            raise self._refusal(tr("cannot tell which column holds the players' names; name it with --name-column."))
        in_two_parts = [*self.of("given_name")[:1], *names[:1]]
        return [players, in_two_parts, accounts, *([index] for index in self.of("handle"))]

    def _chosen(self, *names: str) -> list[int]:
        indexes = []
        for name in dict.fromkeys(filter(None, names)):
            index = _column_called(name, self.header)
            if index is None:
                raise self._refusal(tr("the form has no column {header}.", header=quoted(name)))
            indexes.append(index)
        return indexes

    def _filled(self, kind: str) -> list[int]:
        """The columns of this kind that hold more than yes and no, as "May we publish your name?" does."""
        return [index for index in self.of(kind) if not all(is_yes_or_no(cell_of(row, index)) for row in self.body)]

    def _refusal(self, cause: str) -> DeckcheckError:
        headers = listing(quoted(single_spaced(cell)[:40]) for cell in self.header if cell)
        return DeckcheckError(cause + " " + tr("Its columns are {headers}.", headers=headers), self._path)


def cell_of(row: Row, index: int) -> str:
    return from_cell(row[index]).strip() if index < len(row) else ""


def known_headers(row: Row, named: Headers) -> int:
    wanted = {name_key(name) for name in (named.name, *named.lists) if name}
    short = (
        cell for cell in row[:_MOST_COLUMNS] if cell.count("\n") < _FEWEST_LINES_IN_A_LIST and not cell[:1].isdigit()
    )
    return sum(bool(kind_of_header(cell)) or name_key(cell) in wanted for cell in short)


def _header_index(rows: Rows, named: Headers) -> int:
    # An answer may hold a header's words too, so a header stands above the first list.
    tops = range(min(len(rows), _MOST_ROWS_ABOVE_HEADER))
    first_list = next((index for index in tops if any(map(_is_a_list, rows[index]))), len(tops))
    top = max(range(first_list), key=lambda index: known_headers(rows[index], named), default=0)
    return -1 if not known_headers(rows[top], Headers()) and any(map(_is_a_list, rows[top])) else top


def _holds_lists(body: Rows, index: int) -> bool:
    cells = [cell for row in body[:_ROWS_SAMPLED] if (cell := cell_of(row, index))]
    return 2 * sum(map(_is_a_list, cells)) >= len(cells) > 0


def _is_a_list(cell: str) -> bool:
    return cell.count("\n") + 1 >= _FEWEST_LINES_IN_A_LIST or share_code.recognises(cell)


def _column_called(wanted: str, header: Row) -> int | None:
    keys = list(map(name_key, header))
    if wanted and name_key(wanted) in keys:
        return keys.index(name_key(wanted))
    if re.fullmatch("[A-Z]", wanted):
        return index if (index := ord(wanted) - ord("A")) < len(header) else None
    starting = [index for index, key in enumerate(keys) if wanted and key.startswith(name_key(wanted))]
    return starting[0] if len(starting) == 1 else None


def _numbered_like(indexes: list[int], header: Row) -> list[int]:
    """`Deck 3` is a list if `Deck 1` is, even where most have left it empty."""
    stems = [name_key(re.sub(r"\d", "", cell)) for cell in header]
    wanted = {stems[index] for index in indexes}
    return [index for index, stem in enumerate(stems) if stem in wanted]
