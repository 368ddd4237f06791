"""`deckcheck card` and `deckcheck search`."""

from __future__ import annotations

import sys
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby

import click

from deckcheck.cards.card import Card
from deckcheck.cards.catalog import Catalog
from deckcheck.cards.lookup import clear_winner, find, suggest
from deckcheck.cards.search import Hit, search_cards, sorted_hits
from deckcheck.cards.store import store
from deckcheck.cli import options
from deckcheck.cli.output import complain, joined, paint, say, say_json, table, wrapped
from deckcheck.cli.prompts import offer_update
from deckcheck.files.text import decode, split_lines
from deckcheck.findings import DeckcheckError, did_you_mean, plural, quoted
from deckcheck.rules.assembly import Format
from deckcheck.rules.formats import choose_format, formats_of, load_format

_USUAL_LIMIT = 10


@click.command()
@click.argument("words", metavar="QUERY...", nargs=-1, required=True, shell_complete=options.complete_card)
@options.game_option
@click.option("--limit", type=click.IntRange(1), help=f"Most cards to list. Default: {_USUAL_LIMIT}, or all of a tie.")
@options.json_option
def card(words: tuple[str, ...], game: str | None, limit: int | None, as_json: bool) -> None:
    """Find a card from a half-remembered name.

    Typos, any word order, word beginnings, a title alone, codes and shorthand (5/4 Chrom, 1c Marth) all work. With -,
    a query is read from each line of standard input. Exit 1 if nothing is found.

    \b
    Examples:
      deckcheck card marht savior
      deckcheck card b1-3
    """
    queries = _lines_of_input() if words == ("-",) else [" ".join(words)]
    all_found = True
    for query in queries:
        found = _answer(query, game, limit, as_json)
        if not found and not as_json and words != ("-",) and offer_update(store().catalogs(game), query):
            found = _answer(query, game, limit, as_json)
        all_found &= found or (words == ("-",) and not query)
    raise SystemExit(0 if all_found else 1)


def _lines_of_input() -> Iterator[str]:
    """A line at a time, so that a program can converse; UTF-16 cannot be split that way, and is read whole."""
    for data in sys.stdin.buffer:
        is_wide = b"\0" in data
        text = decode(data + sys.stdin.buffer.read() if is_wide else data, "-")[0]
        yield from (line.strip() for line in split_lines(text.removesuffix("\n").removesuffix("\r")))


def _answer(query: str, game: str | None, limit: int | None, as_json: bool) -> bool:
    catalogs = store().catalogs(game)
    matches = find(catalogs, query)
    tied = sum((match.rank, match.score.cost) == (matches[0].rank, matches[0].score.cost) for match in matches)
    shown = matches[: limit or max(_USUAL_LIMIT, tied)]
    winner = clear_winner(matches)
    advice = "".join(catalog.update_advice for catalog in ([winner.catalog] if winner else catalogs))
    if as_json:
        found = [{**_card_json(match.catalog, match.card), "exact": match.exact} for match in shown]
        say_json({"query": query, "matches": found})
    elif winner:
        say(
            *([] if winner.exact else wrapped(f"Not exact. The closest match for {quoted(query)}:")),
            *_card_lines(*winner[:2]),
        )
        if advice and not winner.exact:
            say(*wrapped(advice.strip(), 2))
    elif matches:
        say(*wrapped(f"No single exact match; {plural(len(matches), 'card')} fit {quoted(query)}."))
        say(*_table_lines([Hit(match.catalog, match.card) for match in shown], len(matches)))
    if not matches:
        complain(f"nothing is like {quoted(query)}.{advice}", "no match")
    return bool(matches)


@click.command(context_settings={"ignore_unknown_options": True, "help_option_names": ["--help"]})
@click.argument("terms", metavar="FILTER", nargs=-1, required=True)
@options.game_option
@options.format_option
@options.leader_option("The card that @leader stands for.")
@click.option("--sort", "order", metavar="FIELD,...", help="Fields to sort by; -cost runs downwards.")
@click.option("--limit", type=click.IntRange(1), help="Most cards to list. Default: all.")
@options.json_option
def search(
    terms: tuple[str, ...],
    game: str | None,
    format_name: str | None,
    leader: str | None,
    order: str | None,
    limit: int | None,
    as_json: bool,
) -> None:
    """List the cards that match a filter.

    A space means and; there are also or, - and parentheses. field=value is the whole value, field:value words within
    it, and numbers take < <= > >= != too. `deckcheck games` lists the fields. --format keeps the cards legal there.

    \b
    Examples:
      deckcheck search "cost<=2 color:red -unit=Marth" --sort attack
      deckcheck search "(type:booster or type:support) fire>=2" --game blue-moon
    """
    ctx = click.get_current_context()
    if terms == ("-h",):
        say(*ctx.get_help().split("\n"))
        return
    for term in terms:
        if term.startswith("--"):
            raise click.NoSuchOption(term, ctx=ctx)
    catalogs = store().catalogs(game)
    formats = _formats_called(format_name, game) if format_name else {}
    catalogs = list(formats) or catalogs
    hits = search_cards(catalogs, " ".join(terms), _leader(catalogs, leader) if leader else None)
    hits = [hit for hit in hits if not formats or formats[hit.catalog].admits(hit.card)]
    hits = sorted_hits(hits, order, catalogs) if order else hits
    advice = "".join(catalog.update_advice for catalog in dict.fromkeys([hit.catalog for hit in hits] or catalogs))
    if as_json:
        say_json({"matches": [_card_json(*hit) for hit in hits[:limit]], "total": len(hits)})
    elif hits:
        say(*_table_lines(hits[:limit], len(hits)), *wrapped(f"{plural(len(hits), 'card')}.{advice}"))
    if not hits:
        complain(f"no card fits that filter.{advice}", "no match")
        raise SystemExit(1)


def _formats_called(word: str, game: str | None) -> dict[Catalog, Format]:
    if only := choose_format(word, game).game:
        return {store().catalog(only): load_format(store().catalog(only), word)}
    return {c: own for c in store().catalogs() for own in _formats(c) if own.id.lower() == word.lower()}


def _leader(catalogs: Sequence[Catalog], text: str) -> Card:
    for catalog in catalogs:
        if found := catalog.exactly(text):
            return found
    names = [found.name for catalog in catalogs for found in suggest(catalog, text, 3)]
    raise DeckcheckError(f"--leader: no card is called {quoted(text)}.{did_you_mean(names)}")


@lru_cache(maxsize=16)
def _formats(catalog: Catalog) -> list[Format]:
    return formats_of(catalog, on_fault=lambda error: complain(str(error), "warning"))


def _legal_in(catalog: Catalog, found: Card) -> list[str]:
    return [own.id for own in _formats(catalog) if own.admits(found)]


def _card_json(catalog: Catalog, found: Card) -> dict[str, object]:
    return {**catalog.to_json(found), "formats": _legal_in(catalog, found)}


def _card_lines(catalog: Catalog, found: Card) -> Iterator[str]:
    yield joined(paint(found.name, "strong"), catalog.game.name)
    facts = [(field, text) for field in catalog.fields_to_show() for text in found.shown(field).split("\n")]
    facts += [("printings", ", ".join(found.codes)), ("also called", "; ".join(found.names[1:]))]
    facts += [("legal in", ", ".join(_legal_in(catalog, found)) or "no format"), ("note", found.note)]
    indent = max(len(label) for label, _ in facts) + 4
    for label, lines in groupby((fact for fact in facts if fact[1]), key=lambda fact: fact[0]):
        for index, (_, text) in enumerate(lines):
            yield from wrapped(text, indent, "" if index else joined("  ", paint(label, "faint"), gap=""))


def _table_lines(hits: Sequence[Hit], total: int) -> Iterator[str]:
    catalogs = list(dict.fromkeys(hit.catalog for hit in hits))
    for catalog in catalogs:
        fields = catalog.game.fields_with("column")
        cards = [hit.card for hit in hits if hit.catalog is catalog]
        rows = ([found.name, *(found.shown(field) for field in fields), "".join(found.codes[:1])] for found in cards)
        header = ["name", *fields, "code" if any(found.codes for found in cards) else ""]
        yield from [paint(catalog.game.name, "strong")] if len(catalogs) > 1 else []
        yield from table(header, rows, optional=range(len(fields), 2, -1))
    if total > len(hits):
        yield f"... and {total - len(hits)} more; see --limit."
