"""`deckcheck games` and `deckcheck rules`."""

from __future__ import annotations

from collections.abc import Iterator

import click

from deckcheck.cards.game import Game
from deckcheck.cards.store.loading import store
from deckcheck.checking.wording.formats import lineup_in_words, rule_in_words
from deckcheck.cli import options
from deckcheck.cli.output import joined, print_error, print_json, print_lines, styled, wrapped
from deckcheck.deck.leader_role import leader_role
from deckcheck.decklists.samples import sample_names
from deckcheck.errors import DeckcheckError
from deckcheck.rules.format import Format
from deckcheck.rules.loading import choose_format, formats_of, load_format


@click.command()
@options.json_option
def games(as_json: bool) -> None:
    """List the games, formats and sample decks.

    \b
    Example:
      deckcheck games
    """
    listed = []
    for game_id in store().game_ids:
        try:
            catalog = store().catalog(game_id)
            formats = formats_of(catalog, on_fault=lambda error: print_error(str(error), "warning"))
        except DeckcheckError as error:
            print_error(str(error), "warning")
            continue
        game = catalog.game
        samples = sample_names(catalog)
        facts = {"formats": [own.id for own in formats], "fields": list(game.fields), "samples": samples}
        listed.append({"id": game_id, "name": game.name, "default_format": game.default_format, **facts})
        if not as_json:
            cards = f"{len(catalog.cards):,} cards" + " (partial)" * catalog.partial
            print_lines(joined(styled(game_id, "strong"), f"{game.name}, {cards}"))
            for own in formats:
                default = " (default)" * (own.id == game.default_format)
                print_lines(*wrapped(f"{own.id}{default}: {own.description}".rstrip(": "), 11, "  format"))
            print_lines(
                *wrapped(", ".join(game.fields), 11, "  fields"),
                *wrapped(", ".join(samples) or "none", 11, "  samples"),
                "",
            )
    if as_json:
        print_json({"games": listed})


@click.command()
@click.argument("game", required=False, shell_complete=options.complete_game)
@options.format_option
@options.json_option
def rules(game: str | None, format_name: str | None, as_json: bool) -> None:
    """Print a format's rules in plain words.

    Without --format, all of the game's own formats. A house format's file names its game itself.

    \b
    Examples:
      deckcheck rules blue-moon
      deckcheck rules cipher --format standard
    """
    game = game and store().game(game).id
    if format_name:
        game = choose_format(format_name, game).game
    if not game:
        raise DeckcheckError(f"name a game: {', '.join(store().game_ids)}")
    catalog = store().catalog(game)
    formats = [load_format(catalog, name) for name in ([format_name] if format_name else catalog.game.formats)]
    if as_json:
        unverified = catalog.game.unverified
        print_json({"game": game, "formats": [_as_json(own) for own in formats], "unverified": unverified})
    else:
        print_lines(*(line for own in formats for line in _format_lines(own)), *_unverified_lines(catalog.game))


def _as_json(format_: Format) -> dict[str, object]:
    described = [
        {
            "id": r.id,
            "kind": r.kind.name,
            "severity": r.severity,
            "min": r.min,
            "max": r.max,
            "text": rule_in_words(r, format_),
        }
        for r in format_.rules
    ]
    lineup = {"decks": format_.lineup_decks, "different": format_.lineup_different or None}
    return {
        "id": format_.id,
        "name": format_.name,
        "description": format_.description,
        "rules": described,
        "lineup": lineup,
    }


def _format_lines(format_: Format) -> Iterator[str]:
    game = format_.game
    is_default = not format_.path and format_.id == game.default_format
    flag = "" if format_.path else "the default" if is_default else f"--format {format_.id}"
    yield joined(styled(f"{game.name}: {format_.name}", "strong"), flag and f"({flag})")
    yield from wrapped(format_.description, 2) if format_.description else ()
    for rule in format_.rules:
        yield from wrapped(f"{rule_in_words(rule, format_)} [{rule.id}]", 4, "  -")
    if lineup := lineup_in_words(format_):
        yield from wrapped(f"{lineup} [lineup]", 4, "  -")
    if game.leader and not leader_role(format_.catalog).is_counted_apart:
        yield from wrapped(f"The {game.leader_word} counts as one of the deck's cards.", 2)
    yield ""


def _unverified_lines(game: Game) -> Iterator[str]:
    if points := game.unverified:
        yield styled("Unverified", "strong")
        yield from (line for point in points for line in wrapped(point, 4, "  -"))
