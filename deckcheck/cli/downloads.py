"""Downloading a game's lists, with a progress bar and a word on how it went."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

import click

from deckcheck.cards.catalog import Catalog
from deckcheck.cards.game import CARD_LIST, Game, Upstream
from deckcheck.cards.store.loading import store
from deckcheck.cli import console
from deckcheck.cli.output import print_failure, print_lines, print_warnings, wrapped
from deckcheck.cli.progress import progress
from deckcheck.errors import DeckcheckError
from deckcheck.phrases import listing

if TYPE_CHECKING:
    from deckcheck.cards.store.install import Installed

USUAL_TIMEOUT = 120


def fetch(
    game: Game, wanted: tuple[Upstream, ...], url: str, timeout: float = USUAL_TIMEOUT, as_json: bool = False
) -> Installed | None:
    """Download and install one of the wanted lists. If that fails, print why and return None."""
    # Every lookup may offer a download, and few make one.
    from deckcheck.cards.store.install import update_list

    try:
        with progress(f"{game.name}, {wanted[0].holds}", None, is_long=True) as bar:
            installed = update_list(game, wanted, url, timeout, bar.move_to)
    except DeckcheckError as error:
        print_failure(error)
        return None
    announce(game, installed, as_json)
    return installed


def announce(game: Game, installed: Installed, as_json: bool) -> None:
    upstream = installed.upstream
    if not installed.is_pinned:
        print_warnings("this file differs from the pinned list, so verdicts may differ from other people's")
    if as_json:
        return
    what = upstream.holds
    if upstream.id == CARD_LIST:
        what = f"{installed.size:,} cards"
        total = len(store().catalog(game.id).cards)
        if total != installed.size:
            what += f" ({total:,} with the built-in and your own ones)"
    print_lines(*wrapped(f"{game.name}: {what} installed. List by {upstream.credit}."))


def offer_update(catalogs: Iterable[Catalog], text: str = "") -> bool:
    """On a terminal, offer the lists that might hold a name like `text`. Returns whether one was installed."""
    if not console.is_interactive():
        return False
    installed = []
    for catalog in dict.fromkeys(catalogs):
        lacking = _lists_lacking(catalog, text)
        what = "complete lists" if catalog.partial else listing(upstream.holds for upstream in lacking)
        if lacking and click.confirm(f"Download the {what} for {catalog.game.name} now?"):
            installed += [fetch(catalog.game, (upstream,), upstream.url) for upstream in lacking]
    return any(installed)


def _lists_lacking(catalog: Catalog, text: str) -> Sequence[Upstream]:
    if catalog.partial:
        return catalog.game.lists
    return [] if catalog.could_know(text) else catalog.lists_lacking_for(text)
