"""What a pilot provides."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import ClassVar, NamedTuple

from deckcheck.cards.card import Card
from deckcheck.errors import DeckcheckError
from deckcheck.odds.assumptions import Assumptions
from deckcheck.odds.deal import Settings, deal_assumptions, deal_for
from deckcheck.odds.pile import Pile, PileRow
from deckcheck.phrases import listing
from deckcheck.simulation.estimates import Measure
from deckcheck.simulation.log import LogEntry, LogLine, NameOf, told
from deckcheck.simulation.mulligan import KeepRule, mulligan_for
from deckcheck.simulation.rng import Luck

MAX_TURNS = 100


@dataclass(frozen=True)
class PilotOptions:
    """The flags that only some games have. What is empty was not given."""

    die: Sequence[int] = ()
    reach: Sequence[int] = ()
    dummy: Sequence[int] = ()
    dummy_support: Sequence[int] = ()
    skills: str = ""


class SkillsPlayed(NamedTuple):
    """Of the lines of text on a deck's different cards. `not_played` has the numbers of the others, by card.

    With `is_off`, the user asked for none to be played.
    """

    played: int
    lines: int
    not_played: dict[str, list[int]]
    is_off: bool = False

    @property
    def are_missing(self) -> bool:
        return bool(self.not_played) and not self.is_off

    def to_json(self) -> dict[str, object]:
        return {"played": self.played, "lines": self.lines, "not_played": list(self.not_played)}


class MeanHand(NamedTuple):
    """Exact means over all hands."""

    attack: Fraction
    defence: Fraction
    status_cards: Fraction

    @property
    def strength(self) -> Fraction:
        return self.attack + self.defence


class Pilot:
    """Plays one game at a time, and gives a value for each of its `measures`.

    It is sent to other processes, so it keeps only plain facts, and no catalog.
    """

    usual_turns: ClassVar[int] = 0
    usual_games: ClassVar[int] = 10_000
    # The `PilotOptions` that it takes, and the facts that it must know of every card.
    options: ClassVar[tuple[str, ...]] = ()
    fields: ClassVar[tuple[str, ...]] = ()
    # What the deck plays against, for the first line of the results.
    setting: ClassVar[str] = "played alone"

    measures: list[Measure]
    assumed: Assumptions
    # Where a game that is not won stops.
    last_turn = 0
    skills: SkillsPlayed | None = None

    def __init__(self, pile: Pile, settings: Settings, options: PilotOptions) -> None:
        settings = self._checked(pile, settings, options)
        self.deal = deal = deal_for(pile, settings)
        self.hand, self.turns, self.second = deal.hand, settings.turn or 0, settings.second
        require_facts(pile, [row.card for row in pile.rows], self.fields)
        mulligan = mulligan_for(pile, settings)
        self.keep_rule = KeepRule(pile, mulligan.keep)
        rows = [row for row in pile.rows for _ in range(row.copies)]
        self.card_ids = [row.card.id for row in rows]
        self.prepare(pile, rows, options)
        of_the_deal = deal_assumptions(pile, settings, deal).as_details() + pile.assumed
        if deal.mulligans:
            of_the_deal += Assumptions([mulligan.problem], [f"Policy: {mulligan.in_words}."])
        self.assumed = of_the_deal + self.assumed

    @staticmethod
    def mean_hand(pile: Pile, hand: int, die: Sequence[int]) -> MeanHand | None:
        """By which a game's offers are ranked, if it has such a measure."""
        return None

    @staticmethod
    def is_weighed(card: Card) -> bool:
        """Whether `mean_hand` knows what the card is good for."""
        return True

    def prepare(self, pile: Pile, rows: Sequence[PileRow], options: PilotOptions) -> None:
        """Set `measures` and `assumed`. `rows` holds the card at each position of the deck."""
        raise NotImplementedError

    def play(self, luck: Luck, log: list[LogEntry] | None = None) -> Sequence[float]:
        raise NotImplementedError

    @staticmethod
    def tell(log: Iterable[LogEntry], name_of: NameOf) -> Iterator[LogLine]:
        """The log of one of its games, in words."""
        return told(log, name_of)

    def kept_order(self, luck: Luck, log: list[LogEntry] | None) -> list[int]:
        """The deck's positions from the top down, once a hand is kept."""
        for _ in range(self.deal.mulligans + 1):
            order = luck.shuffled_deck(range(len(self.card_ids)))
            hand = [self.card_ids[position] for position in order[: self.hand]]
            if log is not None:
                log.append(LogEntry(0, "hand", None, {"cards": hand}))
            if self.keep_rule.keeps(hand):
                break
        return order

    def each_turn(self, *measures: Measure) -> list[Measure]:
        """The measures, once for each turn."""
        return [measure._replace(turn=turn) for turn in range(1, self.turns + 1) for measure in measures]

    def _checked(self, pile: Pile, settings: Settings, options: PilotOptions) -> Settings:
        """The settings, with the pilot's usual number of turns. Raises for flags that it cannot follow."""
        if self.usual_turns and settings.draws is not None:
            raise DeckcheckError("this game's pilot plays whole turns; use --turn, or --draws with --want")
        for name, value in vars(options).items():
            if value and name not in self.options:
                raise DeckcheckError(f"--{name.replace('_', '-')} has no meaning in {pile.catalog.game.name}")
        if (settings.turn or 0) > MAX_TURNS:
            raise DeckcheckError(f"--turn is over a pilot's limit of {MAX_TURNS}")
        return replace(settings, turn=self.usual_turns) if settings.turn is None and self.usual_turns else settings


def require_facts(pile: Pile, cards: Sequence[Card], fields: Sequence[str]) -> None:
    lacking = {card: [field for field in fields if card.values(field) is None] for card in cards}
    if unknown := [card for card in cards if lacking[card]]:
        wanted = dict.fromkeys(field for card in unknown if card.is_known for field in lacking[card])
        subject = f"the pilot needs each card's {listing(wanted)}, so its play" if wanted else "the pilot's play"
        raise pile.unknown_facts_error(unknown, subject)
