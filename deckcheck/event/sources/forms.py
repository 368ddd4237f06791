"""A form's answers as entries: a row for each, with the list in a cell."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import pairwise

from deckcheck.checking.folders import Skipped
from deckcheck.decklists.document import Source
from deckcheck.decklists.filetypes import share_code
from deckcheck.decklists.filetypes.base import NotADeckError
from deckcheck.errors import DeckcheckError
from deckcheck.event.entries import Attachment, Entry, EntryOrder, LinkError, Remark, require_few_enough, text_source
from deckcheck.event.senders import Sender, sender_in, with_handle
from deckcheck.event.sources.form_columns import Headers, Row, Rows, Sheet, cell_of, known_headers
from deckcheck.event.times import Stamp, stamps_in
from deckcheck.event.words import asks_for_a_change, is_no_answer
from deckcheck.files.tables import read_rows
from deckcheck.files.text import single_spaced
from deckcheck.files.workbooks import Worksheet
from deckcheck.language import tr

_LINK = re.compile(r"https?://\S+(?:[\s,;]+https?://\S+)*")
_LONGEST_ROUTINE_ANSWER = 20


def rows_of_csv(text: str, named: Headers) -> Rows:
    """The text's rows, or none if it is no sound CSV."""
    try:
        return [row.cells for row in read_rows(text, partial(known_headers, named=named))]
    except DeckcheckError:
        return []


def read_form(rows: Rows, path: str, named: Headers) -> list[Entry | Skipped] | None:
    """None for a sheet that is no form, and so may be a deck."""
    if not rows:
        return None
    sheet = Sheet(rows, path, named)
    if sheet.has_a_row_for_each_card:
        players = sheet.of("player") or sheet.of("handle")
        return list(_by_player(sheet, players[0], path)) if players else None
    if not sheet.is_a_form:
        return None
    return [*_Form(sheet, path).entries()] or [Skipped(path, tr("the form has no answers"))]


class _Form:
    def __init__(self, sheet: Sheet, path: str) -> None:
        self._path, self._header, self._columns = path, sheet.header, sheet.columns()
        numbered = enumerate(sheet.body, sheet.top + 2)
        self._rows = {number: row for number, row in numbered if "".join(row).strip() not in ("", "```")}
        require_few_enough(len(self._rows))
        self._answers = Counter(cell_of(row, index) for row in self._rows.values() for index in self._columns.others)

    def entries(self) -> Iterator[Entry]:
        stamps = self._stamps()
        direction = _direction(list(filter(None, stamps)))
        for (number, row), stamp in zip(self._rows.items(), stamps, strict=True):
            source = tr("{path}, row {number}", path=self._path, number=number)
            yield Entry(
                source,
                "form",
                self._sender(row),
                EntryOrder(self._path, direction * number if direction else None),
                stamp,
                attachments=tuple(self._lists(row, source)),
                remarks=tuple(self._remarks(row, source)),
                row=number,
            )

    def _stamps(self) -> list[Stamp | None]:
        """Of the first column that has times of day, or else of the first with dates."""
        columns = [stamps_in([cell_of(row, index) for row in self._rows.values()]) for index in self._columns.times]
        timed = [stamps for stamps in columns if any(stamp and stamp.clock is not None for stamp in stamps)]
        return next(iter(timed or columns), [None] * len(self._rows))

    def _sender(self, row: Row) -> Sender:
        columns = self._columns
        named = [sender_in(_joined(row, parts)) for parts in columns.names]
        handles = [sender_in(cell_of(row, index)) for index in columns.handles]
        others = [sender_in(cell_of(row, index)) for index in columns.addresses]
        sender = Sender(
            next((each.name for each in named if each.name), ""),
            frozenset(address for each in (*named, *handles, *others) for address in each.addresses),
        )
        for handle in handles:
            sender = with_handle(sender, handle.name)
        return sender

    def _lists(self, row: Row, source: str) -> Iterator[Attachment]:
        columns = self._columns
        if not any(cell_of(row, index) for index in columns.lists):
            yield Attachment(
                source, NotADeckError(tr("the list's cell is empty"), source), _joined(row, columns.leaders)
            )
        for number, index in enumerate(columns.lists):
            if text := cell_of(row, index):
                path = tr("{path}, deck {number}", path=source, number=number + 1) if columns.lists[1:] else source
                leader = _joined(row, columns.leaders[number : number + 1])
                is_a_link = _LINK.fullmatch(text) and not share_code.recognises(text)
                yield Attachment(path, LinkError(path) if is_a_link else text_source(text), leader, text)

    def _remarks(self, row: Row, source: str) -> Iterator[Remark]:
        """The row's other cells. An answer that is short, or that others gave too, is routine."""
        columns = self._columns
        # A deck may well be named after a card.
        labels = [index for index in columns.labels if asks_for_a_change(cell_of(row, index))]
        for index in (*columns.comments, *columns.others, *labels):
            text = cell_of(row, index)
            if not is_no_answer(text):
                is_usual = len(text) <= _LONGEST_ROUTINE_ANSWER or self._answers[text] > 1 or index in labels
                path = ", ".join(filter(None, (source, single_spaced(cell_of(self._header, index))[:30])))
                yield Remark(path, text, is_routine=is_usual and index not in columns.comments)


def _joined(row: Row, indexes: list[int]) -> str:
    cells = (cell_of(row, index) for index in indexes)
    return single_spaced(" ".join(cell for cell in cells if not is_no_answer(cell)))


def _direction(stamps: list[Stamp]) -> int:
    """1 if the rows may be oldest first, -1 if they are newest first, and 0 if they are sorted by something else."""
    rises = any(above.is_before(below, is_same_column=True) for above, below in pairwise(stamps))
    falls = any(below.is_before(above, is_same_column=True) for above, below in pairwise(stamps))
    if not falls:
        return 1
    return 0 if rises else -1


def _by_player(sheet: Sheet, index: int, path: str) -> Iterator[Entry]:
    """A sheet with a row for each card, and a column that says whose it is. An empty cell is as the one above."""
    rows_by_player: dict[str, list[list[str]]] = defaultdict(list)
    name = ""
    for row in sheet.body:
        name = cell_of(row, index) or name
        if "".join(row).strip():
            rows_by_player[name].append([*row[:index], *row[index + 1 :]])
    require_few_enough(len(rows_by_player))
    header = [*sheet.header[:index], *sheet.header[index + 1 :]]
    for name, rows in rows_by_player.items():
        source = f"{path} ({name})" if name else path
        cards = Attachment(source, Source("csv", Worksheet("", [header, *rows]).as_csv))
        yield Entry(source, "form", sender_in(name), EntryOrder(path), attachments=(cards,))
