"""What each card is worth to the deck, as far as that can be known."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from functools import cache

from deckcheck.cards.card import Card
from deckcheck.errors import DeckcheckError
from deckcheck.games.cipher.decks import is_playable
from deckcheck.games.cipher.pilot.card_worth import CardWorth
from deckcheck.odds.pile import Pile

# Of the cards that do the same for the goals, so many have their skills weighed: the best by their printed values.
_MOST_WEIGHED = 24
# A card whose skills are not weighed may have a drawback.
_DOUBT = 1


class Appraisal:
    """By printed strength. That only breaks ties, and says nothing of a card's text."""

    # Whether `worth` is in points of the deck's win rate, and what it is to lose one of those, as a chance.
    is_by_play, harm_per_worth = False, 0.0

    def __init__(self, pile: Pile) -> None:
        self._fields = pile.catalog.game.tuning.strength

    def worth(self, card: Card) -> float:
        return sum(map(card.number, self._fields))

    def has_unweighed_text(self, card: Card) -> bool:
        """One without any figures must have a text, even if that is not installed."""
        return bool(card.skills) or (bool(self._fields) and not any(map(card.values, self._fields)))

    def consider(self, rivals: Iterable[Card]) -> None:
        """Take note that these cards do the same for the goals, and that any of them may come in."""


class PilotsAppraisal(Appraisal):
    """By the Cipher pilot. To weigh a card's skills takes some milliseconds, so a large pool is sifted first."""

    is_by_play, harm_per_worth = True, 0.05

    def __init__(self, pile: Pile) -> None:
        pilot = CardWorth(pile)
        self._weighed = {row.card.id for row in pile.rows}
        self._as_printed, self._of_skills = cache(pilot.as_printed), cache(pilot.of_skills)
        self._is_playable = cache(is_playable)

    def worth(self, card: Card) -> float:
        return self._as_printed(card) + (self._of_skills(card) if card.id in self._weighed else -_DOUBT)

    def has_unweighed_text(self, card: Card) -> bool:
        return not self._is_playable(card)

    def consider(self, rivals: Iterable[Card]) -> None:
        best = sorted(rivals, key=self._as_printed, reverse=True)[:_MOST_WEIGHED]
        self._weighed.update(card.id for card in best if self._is_playable(card))


def appraisal_for(pile: Pile) -> Appraisal:
    if pile.catalog.game.setup.pilot == "cipher":
        # A goal can be served even in a deck that the pilot cannot play.
        with suppress(DeckcheckError):
            return PilotsAppraisal(pile)
    return Appraisal(pile)
