"""`deckcheck search`."""

from __future__ import annotations

from collections.abc import Sequence

import click

from deckcheck.cards.card import Card
from deckcheck.cards.catalog import Catalog
from deckcheck.cards.filters import has_words
from deckcheck.cards.lookup import suggest
from deckcheck.cards.search import Hit, search_cards, skill_words, sorted_by
from deckcheck.cards.store import store
from deckcheck.cli import options
from deckcheck.cli.card_views import card_json, table_lines, usable_formats
from deckcheck.cli.output import complain, say, say_json, wrapped
from deckcheck.findings import DeckcheckError, did_you_mean, plural, quoted
from deckcheck.rules.assembly import Format
from deckcheck.rules.formats import choose_format, load_format


@click.command(context_settings={"ignore_unknown_options": True, "help_option_names": ["--help"]})
@click.argument("terms", metavar="FILTER", nargs=-1, required=True)
@options.game_option
@options.format_option
@options.leader_option("The card that @leader stands for.")
@click.option("--sort", "order", metavar="FIELD,...", help="Fields to sort by; -cost runs downwards.")
@click.option("--limit", type=click.IntRange(1), help="Most cards to list. Default: all.")
@options.owned_option("Only the cards of this collection.")
@options.skills_option
@options.lang_option
@options.json_option
def search(
    terms: tuple[str, ...],
    game: str | None,
    format_name: str | None,
    leader: str | None,
    order: str | None,
    limit: int | None,
    owned: str | None,
    with_skills: bool,
    lang: str,
    as_json: bool,
) -> None:
    """List the cards that match a filter.

    A space means and; there are also or, - and parentheses. field=value is the whole value, field:value words within
    it, and numbers take < <= > >= != too. `deckcheck games` lists the fields. --format keeps the cards legal there.
    A search in the text shows the lines that match.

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
    collection = options.open_collection(owned, catalogs[0].game.id if len(catalogs) == 1 else None) if owned else None
    catalogs = [collection.catalog] if collection else catalogs
    if formats and catalogs[0] not in formats:
        raise DeckcheckError(f"{catalogs[0].game.name} has no format {quoted(format_name or '')}")
    text = " ".join(terms)
    hits = search_cards(catalogs, text, _leader(catalogs, leader) if leader else None)
    hits = [hit for hit in hits if not formats or formats[hit.catalog].admits(hit.card)]
    if collection:
        hits = [hit._replace(owned=collection.of(hit.card)) for hit in hits if collection.of(hit.card)]
    fields = {field for catalog in catalogs for field in catalog.game.fields}
    hits = sorted_by(hits, lambda hit: hit.card, order or "", fields)
    advice = "".join(catalog.update_advice for catalog in dict.fromkeys([hit.catalog for hit in hits] or catalogs))
    if as_json:
        say_json(
            {
                "matches": [
                    card_json(hit.catalog, hit.card) | ({"owned": hit.owned} if owned else {}) for hit in hits[:limit]
                ],
                "total": len(hits),
            }
        )
    elif hits:
        phrases = {catalog: skill_words(catalog, text) for catalog in {hit.catalog for hit in hits}}

        def skills(hit: Hit) -> list[str]:
            lines = hit.card.skills
            return lines if with_skills else _lines_with(phrases[hit.catalog], lines)

        say(*table_lines(hits[:limit], len(hits), lang, skills), *wrapped(f"{plural(len(hits), 'card')}.{advice}"))
    if not hits:
        complain(f"no card {'that you own ' * bool(owned)}fits that filter.{advice}", "no match")
        raise SystemExit(1)


def _lines_with(phrases: Sequence[str], lines: list[str]) -> list[str]:
    """All of them, if a phrase runs from one line into the next."""
    found = [line for line in lines if any(has_words(line, phrase) for phrase in phrases)]
    return found or (lines if any(has_words(" ".join(lines), phrase) for phrase in phrases) else [])


def _formats_called(word: str, game: str | None) -> dict[Catalog, Format]:
    if only := choose_format(word, game).game:
        return {store().catalog(only): load_format(store().catalog(only), word)}
    return {c: own for c in store().catalogs() for own in usable_formats(c) if own.id.lower() == word.lower()}


def _leader(catalogs: Sequence[Catalog], text: str) -> Card:
    for catalog in catalogs:
        if found := catalog.exactly(text):
            return found
    names = [found.name for catalog in catalogs for found in suggest(catalog, text, 3)]
    raise DeckcheckError(f"--leader: no card is called {quoted(text)}.{did_you_mean(names)}")
