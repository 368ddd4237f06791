"""What Tab completes: games, formats and cards."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from glob import escape, glob
from typing import Any

import click
from rapidfuzz import fuzz, process

from deckcheck.cards.catalog import Catalog
from deckcheck.cards.lookup.matching import find
from deckcheck.cards.names import name_key
from deckcheck.cards.store.loading import store
from deckcheck.errors import DeckcheckError
from deckcheck.rules.loading import house_formats

Completer = Callable[[click.Context, click.Parameter, str], list[str]]
Parameters = dict[str, Any]
_MOST_COMPLETIONS = 40


def _completer(complete: Callable[[Parameters, str], list[str]]) -> Completer:
    """The function as click calls it. An error gives no completions, since a shell could not show it."""

    def completer(ctx: click.Context, _: click.Parameter, typed: str) -> list[str]:
        try:
            return [text for text in complete(ctx.params, typed) if text.isprintable()][:_MOST_COMPLETIONS]
        except DeckcheckError:
            return []

    return completer


@_completer
def complete_game(_: Parameters, typed: str) -> list[str]:
    return _closest(typed, store().game_ids)


@_completer
def complete_format(params: Parameters, typed: str) -> list[str]:
    names = [name for game in store().games(params.get("game")) for name in game.formats]
    return [*_closest(typed, [*names, *house_formats()]), *sorted(glob(escape(typed) + "*.toml"))]


@_completer
def complete_card(params: Parameters, typed: str) -> list[str]:
    earlier_words = params.get("words") or ()
    matches = find(_catalogs_meant(params), " ".join([*earlier_words, typed]))
    names = list(dict.fromkeys(match.card.name for match in matches))
    if not earlier_words:
        return _starting_with(typed, names) or names
    # A shell replaces only the word under the cursor, so an unquoted name is completed a word at a time.
    return _starting_with(typed, dict.fromkeys(word.strip(",") for name in names for word in name.split()))


def _catalogs_meant(params: Parameters) -> list[Catalog]:
    path = params.get("path")
    if path and path != "-":
        from deckcheck.decklists.samples import load_file_or_sample

        return [load_file_or_sample(path, None).catalog]
    return store().catalogs(params.get("game"))


def _starting_with(typed: str, texts: Iterable[str]) -> list[str]:
    return [text for text in texts if name_key(text).startswith(name_key(typed))]


def _closest(typed: str, names: list[str]) -> list[str]:
    starting = [name for name in dict.fromkeys(names) if name.startswith(typed.lower())]
    return starting or [
        name for name, _, _ in process.extract(typed, sorted(set(names)), scorer=fuzz.WRatio, score_cutoff=75)
    ]
