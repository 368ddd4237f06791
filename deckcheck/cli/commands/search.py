"""`deckcheck search`."""

from __future__ import annotations

import click

from deckcheck.building.card_search import matching_skills, search_scope
from deckcheck.cards.query.search import Hit
from deckcheck.cli import options
from deckcheck.cli.output import print_error, print_json, print_lines, wrapped
from deckcheck.cli.views.cards import card_json, hit_lines, usable_formats
from deckcheck.phrases import plural, sentences


@click.command(context_settings={"ignore_unknown_options": True, "help_option_names": ["--help"]})
@click.argument("terms", metavar="FILTER", nargs=-1, required=True)
@options.game_option
@options.format_option
@options.leader_option("The card that @leader stands for.")
@options.sort_option
@click.option("--limit", type=click.IntRange(1), help="Most cards to list. Default: all.")
@options.owned_option("Only the cards of this collection.")
@options.skills_option
@options.encoding_option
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
    scope = search_scope(game, format_name, usable_formats)
    if collection := options.open_collection(owned, scope.only_game):
        scope = scope.within(collection, format_name)
    text = " ".join(terms)
    hits = scope.search(text, leader, order or "")
    advice = scope.update_advice(hits)
    if as_json:
        print_json({"matches": [_hit_json(hit) for hit in hits[:limit]], "total": len(hits)})
    elif hits:
        skills = _all_skills if with_skills else matching_skills(text, hits)
        print_lines(*hit_lines(hits[:limit], len(hits), lang, skills))
        print_lines(*wrapped(sentences(f"{plural(len(hits), 'card')}.", advice)))
    if not hits:
        cause = "no card that you own fits that filter." if owned else "no card fits that filter."
        print_error(sentences(cause, advice), "no match")
        raise SystemExit(1)


def _refuse_options_among(terms: tuple[str, ...]) -> None:
    """Deal with the flags that click has passed on as terms, as it must since a filter may start with a dash."""
    ctx = click.get_current_context()
    if terms == ("-h",):
        print_lines(*ctx.get_help().split("\n"))
        ctx.exit()
    for term in terms:
        if term.startswith("--"):
            raise click.NoSuchOption(term, ctx=ctx)


def _hit_json(hit: Hit) -> dict[str, object]:
    data = card_json(hit.catalog, hit.card)
    return {**data, "owned": hit.owned} if hit.owned else data


def _all_skills(hit: Hit) -> list[str]:
    return hit.card.skills
