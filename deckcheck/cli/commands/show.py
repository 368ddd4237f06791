"""`deckcheck show`. What it prints is a list too: pasted back, it is read as the same deck."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import click
from rich.cells import cell_len

from deckcheck.building.grouping import NO_GROUPS, CardGroup, grouped
from deckcheck.checking.check import format_for, format_or_usual
from deckcheck.checking.wording.lines import taken_as
from deckcheck.cli import options
from deckcheck.cli.output import print_error, print_json, print_lines, styled, table, wrapped
from deckcheck.cli.views.cards import columns_beside
from deckcheck.deck.deck import Entry
from deckcheck.decklists.assembly import ambiguous_indexes
from deckcheck.decklists.document import Document
from deckcheck.decklists.filetypes.text import ASIDE_HEADING, goal_lines
from deckcheck.decklists.text.lines import QUOTATION
from deckcheck.phrases import plural, sentences
from deckcheck.rules.format import Format

# The count, the sign that starts the figures, and the gaps between the first columns.
_BESIDES_NAME_AND_CODE = 9


@click.command()
@options.deck_argument
@click.option("--group", "field", metavar="FIELD", help=f"The field to group by, or {NO_GROUPS}. Default: the game's.")
@click.option("--sort", "order", metavar="FIELD,...", help="Fields to sort by; -cost runs downwards.")
@options.skills_option
@options.game_option
@options.format_option
@options.lang_option
@options.json_option
def show(
    path: str,
    field: str | None,
    order: str | None,
    with_skills: bool,
    game: str | None,
    format_name: str | None,
    lang: str,
    as_json: bool,
) -> None:
    """Print a deck to read or to post.

    The cards are grouped and sorted, with their codes and figures. Pasted into a file, it is read as the same deck.

    \b
    Examples:
      deckcheck show starter-s07
      deckcheck show ten-moons --group people --sort -fire --text
    """
    document = options.open_deck(path, game)
    format_ = format_for(document, format_name) if format_name else format_or_usual(document)
    deck = document.deck
    certain = deck._replace(entries=tuple(entry for entry in deck.entries if entry.is_certain))
    groups = grouped(certain, format_, field, order)
    doubts = [taken_as(document, document.lines[place]) for place in ambiguous_indexes(document.lines)]
    if as_json:
        about = {"name": document.name or None, "game": deck.game.id, "format": format_.id, "goals": document.goals}
        figures = {"total": deck.total, "hash": deck.hash}
        listed = [_group_json(document, group) for group in groups]
        print_json({**about, **figures, "groups": listed, "unread": _unclear(document), "warnings": doubts})
    else:
        print_lines(*_head(document, format_), *_body(document, groups, lang, with_skills), *_tail(document, doubts))
    if doubts or not deck.is_known:
        print_error(
            sentences("some lines are in doubt; see `deckcheck check`.", document.catalog.update_advice), "warning"
        )


def _group_json(document: Document, group: CardGroup) -> dict[str, object]:
    cards = [
        {**document.catalog.to_json(entry.card), "count": entry.copies, "code": entry.code or None}
        | {"known": entry.card.is_known}
        for entry in group.entries
    ]
    return {"name": group.title, "part": group.part, "count": group.total, "cards": cards}


def _unclear(document: Document) -> list[str]:
    """The lines that may be any number of cards, as they were written."""
    deck, raw = document.deck, {line.number: line.raw.strip() for line in document.lines}
    unsure = [(entry.line, entry.spelling) for entry in deck.entries if not entry.is_certain]
    return list({number: raw.get(number) or text for number, text in sorted([*deck.unread, *unsure])}.values())


def _head(document: Document, format_: Format) -> Iterator[str]:
    if document.name:
        yield styled(f"# Name: {' '.join(document.name.split())}", "strong")
    yield f"Game: {document.game.name if document.game.built_in else document.game.id}"
    # A house format's file is not at hand where the list is pasted.
    if format_.path:
        yield f"# (Format: {format_.name})"
    elif len(document.game.formats) > 1:
        yield f"Format: {format_.id}"
    yield from goal_lines(document)


def _body(document: Document, groups: Sequence[CardGroup], lang: str, with_skills: bool) -> Iterator[str]:
    entries = [entry for group in groups for entry in group.entries]
    if not entries:
        return
    header, *lines = _rows(document, entries, lang)
    rows = iter(lines)
    for group in groups:
        yield from ["", header] if group is groups[0] and header.strip() else [""]
        yield styled(_heading(group), "strong")
        for entry in group.entries:
            yield next(rows)
            yield from _skill_lines(entry) if with_skills else ()


def _rows(document: Document, entries: Sequence[Entry], lang: str) -> list[str]:
    """The figures stand in a comment, and no name is ever cut."""
    names = [document.catalog.name_in(entry.card, lang) for entry in entries]
    taken = max(map(cell_len, names)) + max(cell_len(entry.code) for entry in entries) + _BESIDES_NAME_AND_CODE
    known = [entry.card for entry in entries if entry.card.is_known]
    columns = [own for own in columns_beside(document.game, known, taken) if any(c.shown(own.field) for c in known)]

    def comment(texts: list[str]) -> list[str]:
        return [f"# {texts[0]}", *texts[1:]] if texts else []

    def row(entry: Entry, name: str) -> list[str]:
        figures = [entry.card.shown(column.field) or "-" for column in columns] if entry.card.is_known else []
        return [f"{entry.copies} {name}", entry.code, *comment(figures), *[""] * (len(columns) - len(figures))]

    header = ["", "", *comment([column.header for column in columns])]
    return table(header, map(row, entries, names), may_cut=False)


def _heading(group: CardGroup) -> str:
    if group.part in ("leader", "aside"):
        return f"{group.title}:" if group.part == "leader" else ASIDE_HEADING
    size = plural(group.total, "card")
    # Brackets keep words that lists do not use as headings from being taken for a card or a sideboard.
    return f"# {group.title} ({size})" if group.is_a_kind else f"# ({group.title}: {size})"


def _skill_lines(entry: Entry) -> Iterator[str]:
    for skill in entry.card.skills:
        yield from (styled(f"  {QUOTATION}{line.lstrip()}", "faint") for line in wrapped(skill, 2 + len(QUOTATION)))


def _tail(document: Document, doubts: Sequence[str]) -> Iterator[str]:
    if unclear := _unclear(document):
        yield from ("", styled("Deck:" if document.deck.aside else "# Not clear", "strong"), *unclear)
    else:
        yield from ("", f"Total: {plural(document.total, 'card')}")
    yield from (f"# (In doubt: {doubt})" for doubt in doubts)
