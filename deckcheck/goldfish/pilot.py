"""What a pilot provides."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from typing import ClassVar

from deckcheck.errors import DeckcheckError
from deckcheck.goldfish.estimates import Measure
from deckcheck.odds.deal import Deal, Settings
from deckcheck.odds.pile import Pile, PileRow

MAX_TURNS = 100


class Pilot:
    """Plays the hand that was kept. The simulator does the dealing and the mulligans."""

    usual_turns: ClassVar[int] = 0
    uses_die: ClassVar[bool] = False
    strength_name: ClassVar[str] = ""
    # The facts that it must know of every card.
    fields: ClassVar[tuple[str, ...]] = ()

    measures: list[Measure]
    policy: list[str]

    def __init__(
        self, pile: Pile, rows_by_position: Sequence[PileRow], deal: Deal, settings: Settings, die: Sequence[int] = ()
    ) -> None:
        """`rows_by_position` holds the card at each position of the pile. `play` is given such positions."""
        self.hand, self.turns, self.second, self.die = deal.hand, settings.turn or 0, settings.second, die
        if self.turns > MAX_TURNS:
            raise DeckcheckError(f"--turn is over a pilot's limit of {MAX_TURNS}")
        self.cards_needed = deal.seen
        self.reshuffles = 0
        self.prepare(pile, rows_by_position)

    @staticmethod
    def usual_keep(pile: Pile) -> str:
        """The condition on which the pilot keeps a hand; empty if it keeps any."""
        return ""

    @staticmethod
    def mean_strength(pile: Pile, hand: int, die: Sequence[int]) -> Fraction:
        """The exact mean of `strength_name`, by which decks are compared when no goal is given."""
        raise NotImplementedError

    def prepare(self, pile: Pile, rows_by_position: Sequence[PileRow]) -> None:
        """Set `measures` and `policy`, and `cards_needed` and `reshuffles` if the usual will not do."""
        raise NotImplementedError

    def play(self, order: list[int], *reshuffles: list[int]) -> Sequence[float]:
        """One value for each measure. `order` runs from the top; each reshuffle is an order of the whole pile."""
        raise NotImplementedError

    def each_turn(self, *measures: Measure) -> list[Measure]:
        """The measures, once for each turn."""
        return [measure._replace(turn=turn) for turn in range(1, self.turns + 1) for measure in measures]
