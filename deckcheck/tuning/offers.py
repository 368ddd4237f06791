"""One change between rounds: taking a card that is offered, removing one, or neither."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from deckcheck.cards.card import Card
from deckcheck.cards.catalog import Catalog
from deckcheck.cards.query.filters import Compare
from deckcheck.cards.query.parser import game_filter
from deckcheck.errors import DeckcheckError
from deckcheck.odds.pile import Pile, PileRow
from deckcheck.phrases import quoted
from deckcheck.tuning.job import TuneJob
from deckcheck.tuning.limits import Limits

Action = Literal["neither", "take", "remove"]


class OfferChoice(NamedTuple):
    """`pile` is the one after it."""

    action: Action
    card: Card | None
    pile: Pile


def as_offered(catalog: Catalog, card: Card) -> Card:
    """The card as an upgrade, whether or not the player says so: `Melee 3` is `Melee 3 (upgrade)`."""
    offered = game_filter(catalog, catalog.game.tuning.offered, "tuning", "offered")
    fields = catalog.game.own_fields.keys() - {part.field for part in offered.parts() if isinstance(part, Compare)}
    alike = (
        other for other in (card, *catalog.cards) if all(other.values(field) == card.values(field) for field in fields)
    )
    if found := next(filter(offered.matches, alike), None):
        return found
    raise DeckcheckError(f"--offer: {quoted(card.name)} is no card that can be offered ({offered.describe()})")


def legal_choices(job: TuneJob, offered: Sequence[Card]) -> tuple[list[OfferChoice], list[OfferChoice]]:
    """The legal choices, with doing neither first; and those that would break a rule."""
    limits = Limits(job.deck, job.format, job.pile.leader)
    allowed: list[OfferChoice] = []
    barred: list[OfferChoice] = []
    for choice in _choices(job, offered):
        change = job.deck.plus if choice.action == "take" else job.deck.minus
        if choice.card and not limits.allows(change(choice.card)):
            barred.append(choice)
        else:
            allowed.append(choice)
    return allowed, barred


def _choices(job: TuneJob, offered: Sequence[Card]) -> Iterator[OfferChoice]:
    pile = job.pile
    yield OfferChoice("neither", None, pile)
    for card in dict.fromkeys(offered):
        yield OfferChoice("take", card, replace(pile, rows=(*pile.rows, PileRow(card, 1))))
    if pile.size > 1:
        for row in {row.card.id: row for row in pile.rows if row not in job.locked}.values():
            yield OfferChoice("remove", row.card, _without_one(pile, row))


def _without_one(pile: Pile, removed: PileRow) -> Pile:
    rows = [row._replace(copies=row.copies - 1) if row is removed else row for row in pile.rows]
    return replace(pile, rows=tuple(row for row in rows if row.copies))
