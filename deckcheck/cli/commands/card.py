"""`deckcheck card`."""

from __future__ import annotations

import sys
from collections.abc import Iterator, Sequence
from functools import partial

import click

from deckcheck.cards.catalog import Catalog
from deckcheck.cards.lookup.matching import Match, clear_winner, find, unknown_numbers
from deckcheck.cards.names import is_japanese
from deckcheck.cards.query.search import Hit
from deckcheck.cards.store.loading import store
from deckcheck.cli import options
from deckcheck.cli.output import print_error, print_json, print_lines, wrapped
from deckcheck.cli.prompts import offer_update
from deckcheck.cli.views.cards import card_json, card_lines, table_lines
from deckcheck.files.encodings import decode
from deckcheck.files.text import split_lines
from deckcheck.phrases import listing, plural, quoted, sentences

_USUAL_LIMIT = 10


@click.command()
@click.argument("words", metavar="QUERY...", nargs=-1, required=True, shell_complete=options.complete_card)
@options.game_option
@click.option("--limit", type=click.IntRange(1), help=f"Most cards to list. Default: {_USUAL_LIMIT}, or all of a tie.")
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
    is_alone = words != ("-",)
    all_found = True
    for query in [" ".join(words)] if is_alone else _lines_of_input():
        found = _answer(query, game, limit, lang, as_json, is_alone)
        if not found and not as_json and is_alone and offer_update(store().catalogs(game), query):
            found = _answer(query, game, limit, lang, as_json, is_alone)
        all_found &= found or not (is_alone or query)
    raise SystemExit(0 if all_found else 1)


def _lines_of_input() -> Iterator[str]:
    """A line at a time, so that a program can converse; UTF-16 cannot be split that way, and is read whole."""
    for data in sys.stdin.buffer:
        is_wide = b"\0" in data
        text = decode(data + sys.stdin.buffer.read() if is_wide else data, "-")[0]
        yield from (line.strip() for line in split_lines(text.removesuffix("\n").removesuffix("\r")))


def _answer(query: str, game: str | None, limit: int | None, lang: str, as_json: bool, is_alone: bool) -> bool:
    catalogs = store().catalogs(game)
    matches = find(catalogs, query)
    if not matches and is_alone:
        store().require_every_game()
    usual = max(_USUAL_LIMIT, _tied(matches))
    # A last card takes no more room than saying that there is one.
    shown = matches[: limit or usual + (len(matches) == usual + 1)]
    if as_json:
        found = [{**card_json(match.catalog, match.card), "exact": match.exact} for match in shown]
        print_json({"query": query, "matches": found})
    elif matches:
        print_lines(*_lines(query, matches, shown, lang))
    missing = [
        number for own in store().for_each_working(catalogs, partial(unknown_numbers, query=query)) for number in own
    ]
    if missing or not matches:
        cause = f"no card has the number {listing(missing, 'or')}" if missing else f"nothing is like {quoted(query)}"
        print_error(f"{cause}.{_advice(catalogs, query)}", "no match")
    return bool(matches) and not missing


def _tied(matches: Sequence[Match]) -> int:
    def kind(match: Match) -> object:
        return match.is_by_unit_alone or (match.rank, match.score.cost)

    return sum(kind(match) == kind(matches[0]) for match in matches)


def _advice(catalogs: Sequence[Catalog], query: str) -> str:
    return sentences(*(own.advice_for_name(query) if is_japanese(query) else own.update_advice for own in catalogs))


def _lines(query: str, matches: Sequence[Match], shown: Sequence[Match], lang: str) -> Iterator[str]:
    if exact := [match for match in shown if match.exact]:
        for match in exact:
            yield from [""] * (match is not exact[0])
            yield from card_lines(match.catalog, match.card, lang)
    elif winner := clear_winner(matches):
        yield from wrapped(f"Not exact. The closest match for {quoted(query)}:")
        yield from card_lines(winner.catalog, winner.card, lang)
        yield from wrapped(winner.catalog.update_advice, 2) if winner.catalog.partial else ()
    else:
        if matches[0].is_by_unit_alone:
            yield from wrapped(f"No title fits {quoted(query)}, so here are the unit's cards.")
        else:
            yield from wrapped(f"No single exact match; {plural(len(matches), 'card')} fit {quoted(query)}.")
        yield from table_lines([Hit(match.catalog, match.card, match.code) for match in shown], len(matches), lang)
