"""Telling a list's game from its cards."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice

from deckcheck.cards.catalog import Catalog
from deckcheck.cards.store import store
from deckcheck.decklists.counts import readings
from deckcheck.decklists.line_parser import USUAL_LINE, tidy
from deckcheck.files.text import plain
from deckcheck.findings import DeckcheckError, listing

_DECISIVE_LEAD = 3
_MOST_SAMPLES = 500
_AROUND_A_CARD = re.compile(r"[:,;\t|★]|^\d+[.)] ")


def detect_catalog(samples: Iterable[str]) -> Catalog | None:
    """The catalog that knows the most of these lines. A catalog that will not load matters only if none does."""
    catalogs, failures = [], []
    for game_id in store().game_ids:
        try:
            catalogs.append(store().catalog(game_id))
        except DeckcheckError as error:
            failures.append(error)
    votes: Counter[Catalog] = Counter()
    for sample in islice((text for text in samples if text.strip() and text[0] != "#"), _MOST_SAMPLES):
        for catalog in _knowing(tuple(catalogs), sample[:300]):
            votes[catalog] += 1
        first, second, *_ = (*sorted(votes.values(), reverse=True), 0, 0)
        if first - second >= _DECISIVE_LEAD:
            break
    winners = [catalog for catalog, count in votes.items() if count == max(votes.values())]
    if len(winners) > 1:
        games = listing((catalog.game.id for catalog in winners), "or")
        raise DeckcheckError(f"its cards could be of {games}; say which with --game or a `Game:` line")
    if failures and not winners:
        raise failures[0]
    return next(iter(winners), None)


@lru_cache(maxsize=1 << 15)
def _knowing(catalogs: tuple[Catalog, ...], sample: str) -> list[Catalog]:
    usual = USUAL_LINE.fullmatch(sample)
    if usual and (knowing := [catalog for catalog in catalogs if catalog.exactly(usual[3])]):
        return knowing
    text = plain(sample).strip()
    if text.startswith(("#", "//")) or text.endswith(":"):
        return []
    for name in _possible_names(tidy(text), text):
        if knowing := [catalog for catalog in catalogs if catalog.named(name)]:
            return knowing
    units = [name.partition(",")[0] for name in _possible_names(tidy(text), "") if "," in name]
    return [catalog for catalog in catalogs if catalog.codes_in(text) or any(map(catalog.unit_cards, units))]


def _possible_names(text: str, untidied: str) -> Iterator[str]:
    yield text
    yield from (reading.rest for reading in readings(text))
    pieces = _AROUND_A_CARD.split(untidied)
    if len(pieces) > 1:
        for piece in (untidied.partition(":")[2], *pieces[1:]):
            yield from _possible_names(tidy(piece), "")
