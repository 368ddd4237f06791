"""A form's answers: a row for each player, with the list in a cell."""

from __future__ import annotations

import csv
import io
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from string import ascii_uppercase
from typing import NamedTuple

from deckcheck.app.desk import Skipped
from deckcheck.app.event.arrivals import Arrival, Turn, Written, text_source
from deckcheck.app.event.words import kind_of_header
from deckcheck.cards.names import key, words
from deckcheck.decklists.document import Source
from deckcheck.decklists.filetypes import share_code
from deckcheck.decklists.text.vocabulary import columns as deck_columns
from deckcheck.files.archives import MAX_MEGABYTES
from deckcheck.files.spreadsheet import from_cell
from deckcheck.files.text import MEGABYTE
from deckcheck.files.workbooks import Worksheet
from deckcheck.findings import DeckcheckError, listing, quoted
from deckcheck.language import tr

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
    """By their places. A name may be in two parts."""

    names: list[int]
    lists: list[int]
    leaders: list[int]
    addresses: list[int]
    times: list[int]


def rows_of_csv(text: str) -> list[list[str]]:
    """No rows, if it is no sound CSV."""
    csv.field_size_limit(MAX_MEGABYTES * MEGABYTE)
    text = re.sub(r'\A"?sep=."?\r?\n', "", text)
    head = re.sub(r'"[^"]*"', "", text[:20_000]).splitlines()[:_MOST_ROWS_ABOVE_HEADER]
    delimiter = max(",;\t", key=lambda own: sum(line.count(own) for line in head))
    try:
        return list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter))
    except csv.Error:
        return []


def read_form(rows: Rows, path: str, named: Headers) -> list[Arrival | Skipped] | None:
    """None for a sheet that is no form, and so may be a deck."""
    # An answer may hold a header's words too, so a header stands above the first list.
    tops = range(min(len(rows), _MOST_ROWS_ABOVE_HEADER))
    tops = range(next((own for own in tops if any(map(_is_a_list, rows[own]))), len(tops)))
    top = max(tops, key=lambda own: _known_headers(rows[own], named), default=0)
    if not rows:
        return None
    header, body = rows[top], rows[top + 1 :]
    if not _known_headers(header, Headers()) and any(map(_is_a_list, header)):
        # With no header, columns go by their letters.
        top, header, body = -1, ascii_uppercase[: len(header)], rows
    kinds = [kind_of_header(cell) for cell in header]
    holds_lists = [place for place in range(min(len(header), _MOST_COLUMNS)) if _holds_lists(body, place)]
    is_of_cards = top >= 0 and any(deck_columns().get(key(cell)) in ("count", "code") for cell in header)
    is_asked_for = "list" in kinds or any(kinds[place] == "deck" for place in holds_lists) or "time" in kinds
    if is_of_cards and not (named.lists or (is_asked_for and holds_lists)):
        return list(_by_player(rows, top, kinds.index("player"), path)) if "player" in kinds else None
    is_named = any(_place_of(own, header) is not None for own in (named.name, *named.lists))
    if not (is_named or holds_lists or {"time", "address", "player", "list"} & set(kinds)) or len(header) < 2:
        return None
    columns = _columns(header, kinds, holds_lists, body, named, path)
    if not any(map(any, body)):
        return [Skipped(path, tr("the form has no answers"))]
    return [_arrival(row, number, columns, path) for number, row in enumerate(body, top + 2) if _is_an_answer(row)]


def _is_an_answer(row: Sequence[str]) -> bool:
    return "".join(row).strip() not in ("", "```")


def _known_headers(row: Sequence[str], named: Headers) -> int:
    wanted = {key(own) for own in (named.name, *named.lists) if own}
    short = (
        cell for cell in row[:_MOST_COLUMNS] if cell.count("\n") < _FEWEST_LINES_IN_A_LIST and not cell[:1].isdigit()
    )
    return sum(bool(kind_of_header(cell)) or key(cell) in wanted for cell in short)


def _cell(row: Sequence[str], place: int) -> str:
    return from_cell(row[place]).strip() if place < len(row) else ""


def _holds_lists(body: Rows, place: int) -> bool:
    cells = [cell for row in body[:200] if (cell := _cell(row, place))]
    return 2 * sum(map(_is_a_list, cells)) >= len(cells) > 0


def _is_a_list(cell: str) -> bool:
    return cell.count("\n") + 1 >= _FEWEST_LINES_IN_A_LIST or share_code.recognises(cell)


def _place_of(wanted: str, header: Sequence[str]) -> int | None:
    keys = list(map(key, header))
    if wanted and key(wanted) in keys:
        return keys.index(key(wanted))
    if re.fullmatch("[A-Z]", wanted):
        return place if (place := ord(wanted) - ord("A")) < len(header) else None
    starting = [place for place, own in enumerate(keys) if wanted and own.startswith(key(wanted))]
    return starting[0] if len(starting) == 1 else None


def _columns(
    header: Sequence[str], kinds: list[str], holds_lists: list[int], body: Rows, named: Headers, path: str
) -> Columns:
    def refusal(cause: str) -> DeckcheckError:
        headers = listing(quoted(" ".join(cell.split())[:40]) for cell in header if cell)
        return DeckcheckError(cause + " " + tr("Its columns are {headers}.", headers=headers), path)

    def chosen(*wanted: str) -> list[int]:
        places = {own: _place_of(own, header) for own in wanted if own}
        for own in (own for own, place in places.items() if place is None):
            raise refusal(tr("the form has no column {header}.", header=quoted(own)))
        return [place for place in places.values() if place is not None]

    def of(*own: str) -> list[int]:
        return [place for place, kind in enumerate(kinds) if kind in own]

    def filled(places: list[int]) -> list[int]:
        return [place for place in places if any(_cell(row, place) for row in body)] or places

    headed = [place for place in holds_lists if kinds[place] in ("list", "deck")]
    unheaded = [place for place in holds_lists if kinds[place] != "other"]
    lists = chosen(*named.lists) or (sorted({*headed, *_numbered_like(headed, header)}) if headed else [])
    lists = lists or (unheaded if len(unheaded) == 1 else []) or of("list") or of("deck")
    if not lists:
        raise refusal(tr("cannot tell which column holds the lists; name it with --list-column."))
    names = chosen(named.name) or filled(of("player")) or filled(of("name"))
    if len(names) > 1 or not (names or of("given_name", "account", "address")):
        raise refusal(tr("cannot tell which column holds the players' names; name it with --name-column."))
    if not named.name and not of("player"):
        names = [*of("given_name"), *names] or of("account")[:1]
    leaders = chosen(*named.leaders) or [place for place in of("leader") if place not in lists]
    if leaders and len(leaders) != len(lists):
        raise refusal(tr("cannot tell which leader goes with which list; give --leader-column for each list."))
    return Columns(names, lists, leaders, of("address"), of("time"))


def _numbered_like(places: list[int], header: Sequence[str]) -> list[int]:
    """`Deck 3` is a list if `Deck 1` is, even where most have left it empty."""
    stems = [key(re.sub(r"\d", "", cell)) for cell in header]
    return [place for place, stem in enumerate(stems) if any(stem == stems[own] for own in places)]


def _arrival(row: Sequence[str], number: int, columns: Columns, path: str) -> Arrival:
    def joined(places: list[int]) -> str:
        return " ".join(" ".join(_cell(row, place) for place in places).split())

    where = tr("{path}, row {number}", path=path, number=number)
    lists = []
    for index, place in enumerate(columns.lists):
        if text := _cell(row, place):
            own = where if len(columns.lists) == 1 else tr("{path}, deck {number}", path=where, number=index + 1)
            leader = joined(columns.leaders[index : index + 1])
            lists.append(Written(own, _source(text, own), leader if words(leader) else ""))
    lists = lists or [Written(where, DeckcheckError(tr("the list's cell is empty"), where))]
    stamp = _YEAR_FIRST.fullmatch(joined(columns.times[:1]))
    turn = Turn(path, number, tuple(map(int, stamp.groups())) if stamp else ())
    address = joined(columns.addresses[:1]).casefold()
    sender = address.partition("@")[0] or tr("(no name, row {number})", number=number)
    return Arrival(where, "form", tuple(lists), turn, sender, joined(columns.names), address)


def _source(text: str, path: str) -> Source | DeckcheckError:
    if _LINK.fullmatch(text) and not share_code.recognises(text):
        return DeckcheckError(tr("the cell holds a link, which is not followed; paste the list in its place"), path)
    return text_source(text)


def _by_player(rows: Rows, top: int, place: int, path: str) -> Iterator[Arrival]:
    """A sheet with a row for each card, and a column that says whose it is. An empty cell is as the one above."""
    own_rows: dict[str, list[list[str]]] = defaultdict(list)
    name = ""
    for row in rows[top + 1 :]:
        name = _cell(row, place) or name
        if "".join(row).strip():
            own_rows[name].append([*row[:place], *row[place + 1 :]])
    header = [*rows[top][:place], *rows[top][place + 1 :]]
    for name, own in own_rows.items():
        where = f"{path} ({name})" if name else path
        written = Written(where, Source("csv", Worksheet("", [header, *own]).as_csv))
        yield Arrival(where, "form", (written,), Turn(path, None), tr("(no name, row {number})", number=top + 2), name)
