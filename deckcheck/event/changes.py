"""What a player's new list changed: against the entry that it replaced, or else against the last run."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from deckcheck.cards.names import name_key
from deckcheck.checking.check import Report
from deckcheck.checking.wording.terms import name_of
from deckcheck.event.players import Player
from deckcheck.language import tr

# Copies by English name, or by what is written for an unknown card. A leader has a mark before its name.
Cards = dict[str, int]
_LEADS = "★"


class History(NamedTuple):
    """A player's cards as last seen, and as they were before they last changed."""

    now: Cards
    before: Cards | None = None


def history_of(player: Player, last_run: History | None) -> History:
    now = _cards(player.decks)
    if last_run and last_run.now != now and not player.replaced:
        return History(now, last_run.now)
    if player.replaced:
        return History(now, _cards(_before(player)))
    return History(now, last_run and last_run.before)


def changes_in_words(player: Player, history: History) -> list[str]:
    """Such as `-2 Cain, Red Knight`. Empty for a first entry."""
    if history.before is None:
        return []
    steps = Counter(history.now)
    steps.subtract(history.before)
    catalog = next((report.document.catalog for report in player.decks if report.document), None)

    def shown(name: str) -> str:
        card = catalog and catalog.named(name)
        return _LEADS * name.startswith(_LEADS) + name_of(catalog, card) if catalog and card else name

    changed = sorted((name for name in steps if steps[name]), key=lambda name: (steps[name] > 0, name_key(name)))
    return [f"{steps[name]:+} {shown(name)}" for name in changed] or [tr("the same cards")]


def _before(player: Player) -> list[Report]:
    """In a lineup, each replaced deck takes the place of the new one that is most like it."""
    decks = list(player.decks)
    free = set(range(len(decks)))
    for old in reversed(player.replaced[-len(decks) :]):
        cards = Counter(_cards([old]))
        place = max(free, key=lambda own: (cards & Counter(_cards([decks[own]]))).total())
        decks[place] = old
        free.remove(place)
    return decks


def _cards(decks: Iterable[Report]) -> Cards:
    cards: Counter[str] = Counter()
    for report in decks:
        if report.document:
            for entry in report.document.deck.entries:
                cards[entry.card.name] += entry.copies
            cards.update(text for _, text in report.document.deck.unread)
        if report.leader:
            cards[report.leader.name] -= 1
            cards[_LEADS + report.leader.name] += 1
    return {name: copies for name, copies in cards.items() if copies}
