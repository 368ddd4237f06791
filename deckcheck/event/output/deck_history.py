"""What a player's new list changed: against the entry that it replaced, or else against the last run."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from deckcheck.cards.catalog import Catalog
from deckcheck.checking.report import Report
from deckcheck.checking.wording.terms import name_of
from deckcheck.deck.diff import changes_between
from deckcheck.event.players.player import Player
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
    """Each change as a text such as `-2 Cain, Red Knight`. Empty for a first entry."""
    if history.before is None:
        return []
    catalog = next((report.document.catalog for report in player.decks if report.document), None)
    changes = changes_between(history.before, history.now)
    return [f"{change.difference:+} {_shown(catalog, change.name)}" for change in changes] or [tr("the same cards")]


def _shown(catalog: Catalog | None, name: str) -> str:
    """A stored name in the report's language, with the leader's sign if it has that."""
    card = catalog and catalog.named(name)
    if not (catalog and card):
        return name
    return _LEADS + name_of(catalog, card) if name.startswith(_LEADS) else name_of(catalog, card)


def _before(player: Player) -> list[Report]:
    """The player's decks before the last change. In a lineup, a replaced deck stands in for the one most like it."""
    decks = list(player.decks)
    free = set(range(len(decks)))
    for old in reversed([sent.report for sent in player.replaced[-len(decks) :]]):
        cards = Counter(_cards([old]))
        index = max(free, key=lambda candidate: (cards & Counter(_cards([decks[candidate]]))).total())
        decks[index] = old
        free.remove(index)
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
