"""What the opening hand can put into a fight, and how long it keeps up."""

from __future__ import annotations

from collections.abc import Sequence

from deckcheck.games.blue_moon.fight import Fight
from deckcheck.games.blue_moon.plays import ELEMENTS, FightCard, best_power, character_plays, fighter_of, helper_plays
from deckcheck.odds.assumptions import Assumptions
from deckcheck.odds.pile import Pile, PileRow
from deckcheck.phrases import listing
from deckcheck.simulation.estimates import Measure
from deckcheck.simulation.log import LogEntry
from deckcheck.simulation.pilot import Pilot, PilotOptions
from deckcheck.simulation.rng import Luck

_MOST_DISCARDS = 3
_USUAL_REACH = (4, 5, 6)
_EACH_ELEMENT = range(len(ELEMENTS))


class BlueMoonPilot(Pilot):
    usual_games = 4_000
    options = ("reach",)
    fields = ("type", "people", "fire", "earth", "icon")
    setting = "by printed values"

    def prepare(self, pile: Pile, rows: Sequence[PileRow], options: PilotOptions) -> None:
        self._fighters = [fighter_of(row.card) for row in rows]
        self._announcements = list(options.reach or _USUAL_REACH)
        self.turns = len(self._announcements)
        best = [f"Best {element} to {move}" for move in ("start", "answer") for element in ELEMENTS]
        declined = [
            Measure("After declining: no character"),
            Measure("After declining: no character that can open"),
            *(Measure(f"After declining: best {element} to answer", is_chance=False) for element in ELEMENTS),
        ]
        self.measures = [
            Measure("No character"),
            Measure("No character that can open"),
            *(Measure(name, is_chance=False) for name in best),
            Measure("A pair in hand"),
            Measure("Two or more of a gang in hand"),
            Measure("A fire shield that can be played"),
            Measure("An earth shield that can be played"),
            *(measure._replace(is_detail=True) for measure in declined),
            *self.each_turn(*(Measure(f"Keeps up in {element}") for element in ELEMENTS)),
        ]
        policy = [
            "To start, it plays one character, a pair or a gang. To answer, it may add one booster or support, or a "
            "pair of them. FREE cards come on top in both cases, and nothing follows a STOP card.",
            "In a fight it answers with the cheapest cards that will do, plays supports as soon as it can, takes "
            "strong RETRIEVE cards back, and refills its hand. A gang stays active while it adds another member. "
            "Keeping up on a turn includes the turns before.",
            "Mutants that need something of the opponent, or whose text is unknown, are never played. A hand that "
            "cannot open counts as 0.",
            "A shield counts if it is on a character that can open, or on a booster or support beside one.",
            f"Declining to start, it discards the {_MOST_DISCARDS} weakest cards, but never its last character that "
            "can open, and refills. Those figures are of every hand, as if it always declined.",
        ]
        limits = [f"The opponent announces {listing(map(str, self._announcements))}. No card's text is played."]
        self.assumed = Assumptions(main=limits, details=policy)

    def play(self, luck: Luck, log: list[LogEntry] | None = None) -> Sequence[float]:
        cards = [self._fighters[position] for position in self.kept_order(luck, log)]
        held = self.deal.seen
        hand, declined = cards[:held], _after_declining(cards[:held], cards[held : held + _MOST_DISCARDS])
        lacks_a_character, cannot_open, *to_answer = _to_answer(hand)
        characters, free_helpers = character_plays(hand), helper_plays(hand, only_free=True)
        kept_up = [
            Fight(cards, held, self.hand, element, log).turns_kept_up(self._announcements) for element in _EACH_ELEMENT
        ]
        return (
            lacks_a_character,
            cannot_open,
            *(best_power(characters, free_helpers, element) for element in _EACH_ELEMENT),
            *to_answer,
            _has_two_alike([card.pair for card in hand if card.pair]),
            _has_two_alike([card.gang for card in hand if card.gang]),
            *(not cannot_open and _has_shield(hand, element) for element in _EACH_ELEMENT),
            *_to_answer(declined),
            *(turns >= turn for turn in range(1, self.turns + 1) for turns in kept_up),
        )


def _to_answer(hand: list[FightCard]) -> list[int]:
    """Whether it has no character, whether it has none that can open, and its best power in each element."""
    characters, helpers = character_plays(hand), helper_plays(hand)
    powers = [best_power(characters, helpers, element) for element in _EACH_ELEMENT]
    return [not any(card.kind == "character" for card in hand), not characters, *powers]


def _has_two_alike(names: list[str]) -> bool:
    return len(set(names)) < len(names)


def _has_shield(hand: list[FightCard], element: int) -> bool:
    return any(card.is_playable and card.shields[element] for card in hand)


def _after_declining(hand: list[FightCard], refill: list[FightCard]) -> list[FightCard]:
    """The hand once its weakest cards, but never its last opener, are traded for the refill."""
    strongest_first = sorted(hand, key=lambda card: (not card.is_playable, -max(card.power)))
    opener = next((card for card in strongest_first if card.is_playable and card.kind == "character"), None)
    if opener:
        strongest_first.remove(opener)
    discards = min(len(refill), len(strongest_first))
    return [*filter(None, [opener]), *strongest_first[: len(strongest_first) - discards], *refill[:discards]]
