"""Which column of a sheet holds the count, where no header says so. It is told by what the columns hold."""

from __future__ import annotations

from itertools import pairwise

from deckcheck.cards.card import Card
from deckcheck.cards.catalog import Catalog
from deckcheck.cards.names import name_key
from deckcheck.deck.references import resolve
from deckcheck.decklists.filetypes.columns import FIGURE, DeckTable
from deckcheck.decklists.text.lines import read_line
from deckcheck.decklists.text.vocabulary import is_ticked
from deckcheck.errors import DeckcheckError
from deckcheck.files.text import normalized
from deckcheck.language import tr
from deckcheck.phrases import quoted

_FEWEST_ROWS_OF_A_PATTERN = 8
_SMALLEST_ID = 1000
_MOST_ROWS_LOOKED_AT = 200


def settle_count_column(sheet: DeckTable, catalog: Catalog, *, is_collection: bool) -> None:
    """Make the one column that can be the count the count. Raises if that cannot be told."""
    columns = sheet.columns
    owned = columns.index("owned") if "owned" in columns else None
    if owned is not None:
        columns[:] = [
            "" if column == "owned" or (is_collection and column == "count") else column for column in columns
        ]
        if is_collection:
            columns[owned] = "count"
    if "count" in columns:
        return
    possible = [index for index in range(len(columns)) if _could_be_the_count(sheet, catalog, index, is_collection)]
    if not possible:
        return
    index, header = possible[0], sheet.header.cells[possible[0]]
    says_so = read_line(catalog, header).words.has("quantity", "copies")
    # A sheet with a row for each card of a deck needs no counts, so its figures may be anything.
    needs_counts = is_collection or len(sheet.body) < 0.75 * (catalog.game.usual_size or len(sheet.body) * 2)
    says_otherwise = columns[index] == "number" or index == owned
    if len(possible) > 1 or says_otherwise or not (says_so or needs_counts):
        cause = tr("is the column {header} the count? Head the count's column Qty", header=quoted(header))
        raise DeckcheckError(cause, sheet.path, sheet.header.number)
    columns[index], sheet.guessed_count = "count", header or str(index + 1)


def _could_be_the_count(sheet: DeckTable, catalog: Catalog, index: int, is_collection: bool) -> bool:
    """Whether it holds figures that are no running numbers, no ids and no facts of the cards."""
    column, cells = sheet.columns[index], sheet.cells_of(index)
    if column and (column != "number" or "set" in sheet.columns):
        return False
    if not sheet.holds_figures(index):
        return is_collection and bool(cells) and all(is_ticked(cell) is not None or cell.isdecimal() for cell in cells)
    numbers = [float(found["digits"]) for cell in cells if (found := FIGURE.fullmatch(cell))]
    rises = all(later > earlier for earlier, later in pairwise(numbers))
    if min(numbers) >= _SMALLEST_ID or (rises and len(numbers) >= _FEWEST_ROWS_OF_A_PATTERN):
        return False
    if column == "number" and numbers == list(range(1, len(numbers) + 1)):
        return False
    return not _is_of_a_fact(sheet, catalog, index)


def _is_of_a_fact(sheet: DeckTable, catalog: Catalog, index: int) -> bool:
    header = sheet.header.cells[index]
    if read_line(catalog, header).words.has("figure") or name_key(header) in catalog.game.own_fields:
        return True
    pairs: list[tuple[Card, str]] = []
    for row in sheet.body[:_MOST_ROWS_LOOKED_AT]:
        card = resolve(catalog, normalized(" ".join(sheet.name_cells(row, catalog)))).card
        if card.is_known and row.text(index):
            pairs.append((card, row.text(index)))
    fields = [field for field in catalog.game.own_fields if catalog.game.is_number(field)]
    is_varied = len(pairs) >= _FEWEST_ROWS_OF_A_PATTERN and len({cell for _, cell in pairs}) > 1
    return is_varied and any(all(card.has(field, cell) for card, cell in pairs) for field in fields)
