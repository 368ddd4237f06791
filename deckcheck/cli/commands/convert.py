"""`deckcheck convert`, `diff` and `sheet`."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from pathlib import Path

import click

from deckcheck.building.convert import converted
from deckcheck.cards.catalog import ENGLISH
from deckcheck.cli import options
from deckcheck.cli.console import is_terminal
from deckcheck.cli.output import joined, print_error, print_json, print_lines, styled, wrapped
from deckcheck.cli.wildcards import DECK
from deckcheck.deck.deck import Deck
from deckcheck.deck.diff import Change, card_changes, leaders_differ
from deckcheck.deck.leader import marked_leader
from deckcheck.decklists.filetypes import FILE_TYPES, type_by_extension
from deckcheck.errors import DeckcheckError
from deckcheck.files.saving import save
from deckcheck.language import use_language
from deckcheck.phrases import listing, plural

_TYPE_NAMES = {"txt": "text", **{name: name for name, own in FILE_TYPES.items() if own.write}}


@click.command()
@click.argument("path", metavar="IN", type=DECK)
@click.argument("out", type=options.FILE)
@click.option("--to", type=click.Choice(sorted(_TYPE_NAMES), case_sensitive=False), help="Default: by OUT's extension.")
@options.game_option
@options.overwrite_option
@options.json_option
def convert(path: str, out: str, to: str | None, game: str | None, force: bool, as_json: bool) -> None:
    """Write a deck as another type of file.

    The hash stays the same. If the new type cannot hold a card, nothing is written; of anything else that is left
    behind, such as a title, a heading or a sideboard, you get a warning. OUT may be - for standard output.
    `--to code` gives a share code, which any command takes as a deck.

    \b
    Examples:
      deckcheck convert starter-s01 s01.dek
      deckcheck convert starter-s01 - --to code
    """
    by_extension = type_by_extension(out)
    file_type = _TYPE_NAMES[to] if to else by_extension.name if by_extension else "text" if out == "-" else None
    if not file_type:
        raise DeckcheckError(
            f"its extension names no type of deck file; use --to {listing(sorted(set(_TYPE_NAMES.values())), 'or')}",
            out,
        )
    if out == "-" and as_json:
        raise DeckcheckError("standard output cannot hold both the deck and --json")
    deck, warnings = converted(options.open_deck(path, game), file_type, out)
    if by_extension and by_extension.name != "text" and by_extension.reader is not FILE_TYPES[file_type].reader:
        warnings.append(f"{out} holds {file_type}, but will be read as {by_extension.name} unless it is renamed")
    if out != "-":
        save(Path(out), deck.source.data, overwrite=force)
    elif is_terminal(sys.stdout):
        print_lines(*deck.source.text.expandtabs().splitlines())
    else:
        sys.stdout.buffer.write(deck.source.data)
        sys.stdout.buffer.flush()
    for warning in warnings:
        print_error(warning, "warning")
    if as_json:
        print_json({"path": out, "type": file_type, "total": deck.total, "hash": deck.hash, "warnings": warnings})
    elif out != "-":
        print_lines(
            f"Wrote {out}: {plural(deck.total, 'card')}, "
            + (f"hash {deck.hash}" if deck.hash else "some of them unknown")
        )


@click.command()
@click.argument("first", metavar="A", type=DECK)
@click.argument("second", metavar="B", type=DECK)
@options.game_option
@options.lang_option
@options.json_option
def diff(first: str, second: str, game: str | None, lang: str, as_json: bool) -> None:
    """Show the cards that differ between two decks.

    Spelling, printing, order and file type do not count. Exit 0 if they are the same, and 1 if not.

    \b
    Example:
      deckcheck diff box-vulca ten-moons
    """
    before, after = (options.open_deck(path, game).deck for path in (first, second))
    changes = card_changes(before, after, ENGLISH if as_json else lang)
    is_same = not changes and not leaders_differ(before, after) and before.game is after.game
    if as_json:
        print_json({"same": is_same, **_diff_json(before, after, changes)})
    else:
        print_lines(*_diff_lines(before, after, changes, lang), "The same deck." if is_same else _out_and_in(changes))
        if not (before.is_known and after.is_known):
            print_lines("Unknown cards were compared by what is written.")
    raise SystemExit(0 if is_same else 1)


def _leader_name(deck: Deck, lang: str) -> str | None:
    leader = marked_leader(deck)
    return deck.catalog.name_in(leader, lang) if leader else None


def _diff_json(before: Deck, after: Deck, changes: list[Change]) -> dict[str, object]:
    def row(change: Change) -> dict[str, object]:
        return {"name": change.name, "count": abs(change.difference), **change._asdict()}

    return {
        "added": [row(change) for change in changes if change.difference > 0],
        "removed": [row(change) for change in changes if change.difference < 0],
        "leaders": [_leader_name(before, ENGLISH), _leader_name(after, ENGLISH)],
        "hashes": [before.hash, after.hash],
    }


def _diff_lines(before: Deck, after: Deck, changes: list[Change], lang: str) -> Iterator[str]:
    if before.game is not after.game:
        yield f"Game: {before.game.name} -> {after.game.name}"
    if leaders_differ(before, after):
        yield from wrapped(f"{before.game.leader_word}: {_leader_name(before, lang)} -> {_leader_name(after, lang)}")
    for change in changes:
        parts = [styled(f"{change.difference:+}", "legal" if change.difference > 0 else "illegal"), change.name]
        if change.before and change.after:
            parts.append(f"({change.before} -> {change.after})")
        if not change.known:
            parts.append("(unknown)")
        yield joined(*parts, gap=" ")


def _out_and_in(changes: list[Change]) -> str:
    cards_in = sum(change.difference for change in changes if change.difference > 0)
    cards_out = -sum(change.difference for change in changes if change.difference < 0)
    return f"{cards_out} out, {cards_in} in."


@click.command()
@options.deck_argument
@click.option("-o", "--output", "out", required=True, metavar="FILE", type=options.FILE, help="The HTML file to write.")
@click.option("--player", default="", help="The player's name. Left out, it is a line to write on.")
@click.option("--event", default="", help="The event's name.")
@click.option("--date", default="", help="The event's date, as it should be printed.")
@options.game_option
@options.format_option
@options.leader_option("Which of the deck's cards leads.")
@options.overwrite_option
@options.lang_option
@options.json_option
def sheet(
    path: str,
    out: str,
    game: str | None,
    format_name: str | None,
    leader: str | None,
    force: bool,
    lang: str,
    as_json: bool,
    **details: str,
) -> None:
    """Write a registration sheet to print.

    It fits one A4 or Letter page. A deck that is not legal gets its sheet too, with its verdict on it.

    \b
    Example:
      deckcheck sheet starter-s07 -o sheet.html --player Roy --event "Club night"
    """
    from deckcheck.checking.check import check_document, format_for
    from deckcheck.cli.views.reports import verdict_word
    from deckcheck.pages.sheet import sheet_page

    deck = options.open_deck(path, game)
    format_ = format_for(deck, format_name)
    report = check_document(deck, format_, leader)
    with use_language(lang):
        translated = report if lang == ENGLISH else check_document(deck, format_, leader)
        page, fits = sheet_page(translated, deck, details)
    save(Path(out), page.encode("utf-8", "replace"), overwrite=force)
    if not fits:
        print_error("this many different cards may need more than one page", "warning")
    if as_json:
        print_json({"path": out, "deck": report.to_json()})
    else:
        print_lines(joined(f"Wrote {out}", verdict_word(report.verdict), report.hash or ""))
