"""How the games, their rules and their lists look in the terminal."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from pathlib import Path

from deckcheck.cards.store.status import GameStatus
from deckcheck.checking.overview import GameOverview, RulesOverview
from deckcheck.checking.wording.formats import lineup_in_words, rule_in_words
from deckcheck.cli.output import Line, bullet, joined, styled, wrapped
from deckcheck.cli.tables import table
from deckcheck.deck.leader import leader_role
from deckcheck.phrases import listing
from deckcheck.rules.format import Format


def game_lines(overview: GameOverview) -> Iterator[Line]:
    catalog, game = overview.catalog, overview.catalog.game
    partial = " (partial)" if catalog.partial else ""
    yield joined(styled(game.id, "strong"), f"{game.name}, {len(catalog.cards):,} cards{partial}")
    for format_ in overview.formats:
        name = f"{format_.id} (default)" if format_.id == game.default_format else format_.id
        yield from wrapped(f"{name}: {format_.description}" if format_.description else name, 11, "  format")
    yield from wrapped(", ".join(game.fields), 11, "  fields")
    yield from wrapped(", ".join(overview.samples) or "none", 11, "  samples")
    yield ""


def rules_lines(overview: RulesOverview) -> Iterator[Line]:
    for format_ in overview.formats:
        yield from _format_lines(format_)
    if overview.game.unverified:
        yield styled("Unverified", "strong")
    for point in overview.game.unverified:
        yield from bullet(point)


def _format_lines(format_: Format) -> Iterator[Line]:
    game = format_.game
    yield joined(styled(f"{game.name}: {format_.name}", "strong"), _how_to_choose(format_))
    if format_.description:
        yield from wrapped(format_.description, 2)
    for rule in format_.rules:
        yield from bullet(f"{rule_in_words(rule, format_)} [{rule.id}]")
    if lineup := lineup_in_words(format_):
        yield from bullet(f"{lineup} [lineup]")
    if game.leader and not leader_role(format_.catalog).is_counted_apart:
        yield from wrapped(f"The {game.leader_word} counts as one of the deck's cards.", 2)
    yield ""


def _how_to_choose(format_: Format) -> str:
    if format_.path:
        return ""
    return "(the default)" if format_.id == format_.game.default_format else f"(--format {format_.id})"


def status_lines(games: Sequence[GameStatus], folder: Path) -> Iterator[Line]:
    rows = []
    for game in games:
        parts = [(game.game_id, game.cards), *((f"  {name_list.holds}", status) for name_list, status in game.names)]
        rows += [(name, f"{status.cards:,}", status.state, status.source) for name, status in parts]
    yield from table(("game", "cards", "state", "source"), rows, right=[1], optional=[3])
    yield ""
    if lacking := [what for game in games for what in game.lacking]:
        yield from wrapped(f"`deckcheck catalog update` would add {listing(lacking)}.")
    yield f"Data folder: {folder}"
    yield from wrapped("Cards of your own go in its catalogs/GAME/cards.toml.")
