"""`deckcheck search`."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

import click

from deckcheck.cards.card import Card
from deckcheck.cards.catalog import Catalog
from deckcheck.cards.lookup.matching import suggest
from deckcheck.cards.query.filters import has_words
from deckcheck.cards.query.search import Hit, search_cards, skill_words, sorted_by
from deckcheck.cards.store.loading import store
from deckcheck.cli import options
from deckcheck.cli.output import print_error, print_json, print_lines, wrapped
from deckcheck.cli.views.cards import card_json, table_lines, usable_formats
from deckcheck.errors import DeckcheckError
from deckcheck.phrases import did_you_mean, plural, quoted, sentences
from deckcheck.rules.format import Format
from deckcheck.rules.loading import choose_format, load_format

if TYPE_CHECKING:
    from deckcheck.building.collection import Collection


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
    _refuse_options_among(terms)
    scope = _scope(game, format_name, owned)
    text = " ".join(terms)
    hits = scope.narrowed(search_cards(scope.catalogs, text, _leader(scope.catalogs, leader) if leader else None))
    hits = sorted_by(hits, lambda hit: hit.card, order or "", scope.fields)
    advice = scope.advice_for(hits)
    if as_json:
        print_json({"matches": [_hit_json(hit, bool(owned)) for hit in hits[:limit]], "total": len(hits)})
    elif hits:
        lines = table_lines(hits[:limit], len(hits), lang, _skills_shown(hits, text, with_skills))
        print_lines(*lines, *wrapped(sentences(f"{plural(len(hits), 'card')}.", advice)))
    if not hits:
        print_error(sentences(f"no card {'that you own ' * bool(owned)}fits that filter.", advice), "no match")
        raise SystemExit(1)


def _refuse_options_among(terms: tuple[str, ...]) -> None:
    """A filter may start with a dash, so click passes on what it does not know."""
    ctx = click.get_current_context()
    if terms == ("-h",):
        print_lines(*ctx.get_help().split("\n"))
        ctx.exit()
    for term in terms:
        if term.startswith("--"):
            raise click.NoSuchOption(term, ctx=ctx)


class _Scope(NamedTuple):
    """The cards that are searched."""

    catalogs: list[Catalog]
    formats: dict[Catalog, Format]
    collection: Collection | None

    @property
    def fields(self) -> set[str]:
        return {field for catalog in self.catalogs for field in catalog.game.fields}

    def narrowed(self, hits: list[Hit]) -> list[Hit]:
        if self.formats:
            hits = [hit for hit in hits if self.formats[hit.catalog].admits(hit.card)]
        if self.collection:
            hits = [hit._replace(owned=copies) for hit in hits if (copies := self.collection.of(hit.card))]
        return hits

    def advice_for(self, hits: list[Hit]) -> str:
        catalogs = dict.fromkeys(hit.catalog for hit in hits) or self.catalogs
        return sentences(*(catalog.update_advice for catalog in catalogs))


def _scope(game: str | None, format_name: str | None, owned: str | None) -> _Scope:
    catalogs = store().catalogs(game)
    formats = _formats_called(format_name, game) if format_name else {}
    catalogs = list(formats) or catalogs
    if not owned:
        return _Scope(catalogs, formats, None)
    collection = options.open_collection(owned, catalogs[0].game.id if len(catalogs) == 1 else None)
    if formats and collection.catalog not in formats:
        raise DeckcheckError(f"{collection.catalog.game.name} has no format {quoted(format_name or '')}")
    return _Scope([collection.catalog], formats, collection)


def _hit_json(hit: Hit, with_owned: bool) -> dict[str, object]:
    return card_json(hit.catalog, hit.card) | ({"owned": hit.owned} if with_owned else {})


def _skills_shown(hits: list[Hit], text: str, shows_all: bool) -> Callable[[Hit], list[str]]:
    phrases = {catalog: skill_words(catalog, text) for catalog in {hit.catalog for hit in hits}}
    return lambda hit: hit.card.skills if shows_all else _lines_with(phrases[hit.catalog], hit.card.skills)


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
    raise DeckcheckError(sentences(f"--leader: no card is called {quoted(text)}.", did_you_mean(names)))
