"""A form's answers as entries: a row for each, with the list in a cell."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial

from deckcheck.checking.folders import Skipped
from deckcheck.decklists.document import Source
from deckcheck.decklists.filetypes import share_code
from deckcheck.decklists.filetypes.base import NotADeckError
from deckcheck.errors import DeckcheckError
from deckcheck.event.sources.entries import Attachment, Entry, LinkError, SideText, require_few_enough, text_source
from deckcheck.event.sources.form_columns import FormSheet, Headers, Row, Rows, cell_of, known_headers
from deckcheck.event.sources.senders import Sender, sender_in, with_handle
from deckcheck.event.sources.timestamps import Stamp, stamps_in
from deckcheck.event.sources.vocabulary import is_no_answer, is_yes_or_no
from deckcheck.files.tables import read_rows
from deckcheck.files.text import single_spaced
from deckcheck.files.workbooks import Worksheet
from deckcheck.language import tr

_LINK = re.compile(r"https?://\S+(?:[\s,;]+https?://\S+)*")
_LONGEST_TOPIC = 80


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
    sheet = FormSheet(rows, path, named)
    if sheet.has_a_row_for_each_card:
        players = sheet.of("player") or sheet.of("handle")
        return list(_by_player(sheet, players[0], path)) if players else None
    if not sheet.is_a_form:
        return None
    return [*_Form(sheet, path).entries()] or [Skipped(path, tr("the form has no answers"))]


class _Form:
    def __init__(self, sheet: FormSheet, path: str) -> None:
        self._path, self._header, self._columns = path, sheet.header, sheet.columns()
        numbered = enumerate(sheet.body, sheet.top + 2)
        self._rows = {number: row for number, row in numbered if "".join(row).strip() not in ("", "```")}
        require_few_enough(len(self._rows))

    def entries(self) -> Iterator[Entry]:
        consent = self._columns.consent
        edits = stamps_in([_joined(row, self._columns.edited[:1]) for row in self._rows.values()])
        for (number, row), stamp, edited in zip(self._rows.items(), self._stamps(), edits, strict=True):
            source = tr("{path}, row {number}", path=self._path, number=number)
            sender = self._sender(row)
            yield Entry(
                source,
                "form",
                sender,
                self._path,
                number,
                stamp,
                attachments=tuple(self._lists(row, source)),
                remarks=tuple(self._remarks(row, sender.name)),
                consent=None if consent is None else cell_of(row, consent),
                edited=edited if edited.written else None,
            )

    def _stamps(self) -> Sequence[Stamp | None]:
        """Those of the first column that has times of day, or else of the first that is headed as a time."""
        first = None
        for index in self._columns.times:
            stamps = stamps_in([cell_of(row, index) for row in self._rows.values()])
            if any(stamp.clock is not None for stamp in stamps):
                return stamps
            first = first or stamps
        return first or [None] * len(self._rows)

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

    def _remarks(self, row: Row, name: str) -> Iterator[SideText]:
        """The row's other cells, without the number that the form itself gives a row."""
        columns = self._columns
        for index in (*columns.comments, *columns.others, *columns.labels, *columns.addresses, *columns.handles):
            topic, text = single_spaced(cell_of(self._header, index))[:_LONGEST_TOPIC], cell_of(row, index)
            if index in columns.labels:
                if text and not text.isdigit():
                    yield SideText(topic, text, "label")
            elif index in (*columns.addresses, *columns.handles):
                if sender_in(text).name not in ("", name):
                    yield SideText(topic, text, "label")
            elif text:
                yield SideText(
                    topic, text, "words" if index in columns.comments and not is_yes_or_no(text) else "routine"
                )


def _joined(row: Row, indexes: list[int]) -> str:
    cells = (cell_of(row, index) for index in indexes)
    return single_spaced(" ".join(cell for cell in cells if not is_no_answer(cell)))


def _by_player(sheet: FormSheet, index: int, path: str) -> Iterator[Entry]:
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
        yield Entry(source, "form", sender_in(name), path, attachments=(cards,))
