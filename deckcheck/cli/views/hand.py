"""How a sample hand looks in the terminal."""

from __future__ import annotations

from collections.abc import Iterator

from deckcheck.cli.output import Line, wrapped
from deckcheck.cli.tables import table
from deckcheck.cli.views.cards import columns_beside
from deckcheck.phrases import sentences
from deckcheck.simulation.sample_hand import Sample

_ZONE_AND_NAME_WIDTH = 48


def sample_lines(sample: Sample, lang: str) -> Iterator[Line]:
    catalog = sample.pile.catalog
    dealt = [(zone, card) for zone, cards in sample.by_zone() for card in cards]
    columns = columns_beside(catalog.game, [card for _, card in dealt], _ZONE_AND_NAME_WIDTH)
    rows = [
        [zone, catalog.name_in(card, lang), *(card.shown(column.field) for column in columns)] for zone, card in dealt
    ]
    yield from table(("", "name", *(column.header for column in columns)), rows)
    can_redraw = catalog.game.setup.mulligans > len(sample.thrown_back)
    redraw = ", and add --redraw for the mulligan" if can_redraw else ""
    yield from ("", *wrapped(sentences(*sample.pile.assumed.all, f"Repeat it with --seed {sample.seed}{redraw}.")))
