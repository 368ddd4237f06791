"""How `show` prints a deck. That is a list too: pasted back, it is read as the same deck."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from rich.cells import cell_len

from deckcheck.building.listing import CardGroup, DeckListing
from deckcheck.cards.columns import Column
from deckcheck.cli.output import Line, styled, wrapped
from deckcheck.cli.tables import table
from deckcheck.cli.views.cards import columns_beside
from deckcheck.deck.deck import Entry
from deckcheck.decklists.document import Document
from deckcheck.decklists.filetypes.text import ASIDE_HEADING, goal_lines
from deckcheck.decklists.text.lines import QUOTATION
from deckcheck.phrases import plural
from deckcheck.rules.format import Format

# The count, the sign that starts the figures, and the gaps between the first columns.
_BESIDES_NAME_AND_CODE = 9


def listing_lines(listing: DeckListing, lang: str, with_skills: bool) -> Iterator[Line]:
    yield from _head(listing.document, listing.format)
    if any(group.entries for group in listing.groups):
        yield from _body(listing, lang, with_skills)
    yield ""
    if unclear := listing.unclear_lines:
        yield styled("Deck:" if listing.document.deck.aside else "# Not clear", "strong")
        yield from unclear
    else:
        yield f"Total: {plural(listing.document.total, 'card')}"
    yield from (f"# ({figure})" for figure in listing.sums)
    yield from (f"# (In doubt: {doubt})" for doubt in listing.doubts)


def _head(document: Document, format_: Format) -> Iterator[Line]:
    if document.name:
        yield styled(f"# Name: {' '.join(document.name.split())}", "strong")
    yield f"Game: {document.game.name if document.game.built_in else document.game.id}"
    # A house format's file is not at hand where the list is pasted.
    if format_.path:
        yield f"# (Format: {format_.name})"
    elif len(document.game.formats) > 1:
        yield f"Format: {format_.id}"
    yield from goal_lines(document)


def _body(listing: DeckListing, lang: str, with_skills: bool) -> Iterator[Line]:
    rows = iter(_table(listing.document, [entry for group in listing.groups for entry in group.entries], lang))
    header = next(rows)
    for index, group in enumerate(listing.groups):
        yield ""
        if header and not index:
            yield header
        yield styled(_heading(group), "strong")
        for entry in group.entries:
            yield next(rows)
            if with_skills:
                yield from _skill_lines(entry)


def _table(document: Document, entries: Sequence[Entry], lang: str) -> Sequence[Line]:
    """The header and the entries' rows. The figures stand in a comment, and no name is ever cut."""
    names = [document.catalog.name_in(entry.card, lang) for entry in entries]
    columns = _figure_columns(document, entries, max(map(cell_len, names)))
    rows = [
        [f"{entry.copies} {name}", entry.code, *_figures(entry, columns)]
        for entry, name in zip(entries, names, strict=True)
    ]
    header = ["", "", *_as_comment([column.header for column in columns])]
    return table(header, rows, uncut=range(len(header)))


def _figure_columns(document: Document, entries: Sequence[Entry], name_width: int) -> list[Column]:
    taken = name_width + max(cell_len(entry.code) for entry in entries) + _BESIDES_NAME_AND_CODE
    cards = [entry.card for entry in entries if entry.card.is_known]
    columns = columns_beside(document.game, cards, taken)
    return [column for column in columns if any(card.shown(column.field) for card in cards)]


def _figures(entry: Entry, columns: Sequence[Column]) -> list[str]:
    if not entry.card.is_known:
        return ["" for _ in columns]
    return _as_comment([entry.card.shown(column.field) or "-" for column in columns])


def _as_comment(cells: list[str]) -> list[str]:
    return [f"# {cells[0]}", *cells[1:]] if cells else []


def _heading(group: CardGroup) -> str:
    if group.part == "leader":
        return f"{group.title}:"
    if group.part == "aside":
        return ASIDE_HEADING
    size = plural(group.total, "card")
    # Brackets keep words that lists do not use as headings from being taken for a card or a sideboard.
    return f"# {group.title} ({size})" if group.is_a_kind else f"# ({group.title}: {size})"


def _skill_lines(entry: Entry) -> Iterator[Line]:
    for skill in entry.card.skills:
        for line in wrapped(skill, 2 + len(QUOTATION)):
            yield styled(f"  {QUOTATION}{str(line).lstrip()}", "faint")
