"""`deckcheck card`."""

from __future__ import annotations

import sys
from collections.abc import Iterator

import click

from deckcheck.cards.lookup.answers import USUAL_LIMIT, Lookup
from deckcheck.cards.store.loading import store
from deckcheck.cli import options
from deckcheck.cli.completing import complete_card
from deckcheck.cli.downloads import offer_update
from deckcheck.cli.output import print_error, print_json, print_lines
from deckcheck.cli.views.cards import card_json, lookup_lines
from deckcheck.files.encodings import decode
from deckcheck.files.text import split_lines


@click.command()
@click.argument("words", metavar="QUERY...", nargs=-1, required=True, shell_complete=complete_card)
@options.game_option
@click.option("--limit", type=click.IntRange(1), help=f"Most cards to list. Default: {USUAL_LIMIT}, or all of a tie.")
@options.encoding_option
@options.lang_option
@options.json_option
def card(words: tuple[str, ...], game: str | None, limit: int | None, lang: str, as_json: bool) -> None:
    """Find a card from a half-remembered name.

    Typos, any word order, word beginnings, a title alone, Japanese in kana or in Latin letters, older titles, codes and
    shorthand (5/4 Chrom, B18 Dimitri) all work. With -, a query is read from each line of standard input. Exit 1 if
    nothing is found.

    \b
    Examples:
      deckcheck card marht savior
      deckcheck card b1-3 b1-8
    """

    def look_up(query: str) -> bool:
        lookup = Lookup(store().catalogs(game), query, limit)
        if not lookup.matches and words != ("-",):
            store().require_every_game()
        _show(lookup, lang, as_json)
        return lookup.is_found

    if words == ("-",):
        missed = [query for query in _lines_of_input() if not look_up(query) and query]
        raise SystemExit(1 if missed else 0)
    query = " ".join(words)
    is_found = look_up(query)
    if not is_found and not as_json and offer_update(store().catalogs(game), query):
        is_found = look_up(query)
    raise SystemExit(0 if is_found else 1)


def _lines_of_input() -> Iterator[str]:
    """Standard input's lines as they come, so that a program can converse. UTF-16 has to be read whole."""
    for data in sys.stdin.buffer:
        if b"\0" in data:
            data += sys.stdin.buffer.read()
        text, _ = decode(data, "-")
        yield from (line.strip() for line in split_lines(text.removesuffix("\n").removesuffix("\r")))


def _show(lookup: Lookup, lang: str, as_json: bool) -> None:
    if as_json:
        matches = [{**card_json(match.catalog, match.card), "exact": match.exact} for match in lookup.shown]
        print_json({"query": lookup.query, "matches": matches})
    elif lookup.matches:
        print_lines(*lookup_lines(lookup, lang))
    if not lookup.is_found:
        print_error(lookup.failure, "no match")
