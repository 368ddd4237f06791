"""What happened in one game, and the same in words."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

# From a card's id to the name to show.
NameOf = Callable[[str], str]


class LogEntry(NamedTuple):
    """`card` is an id, and so is any card among the `facts`. The turn is 0 during set-up.

    One that `is_in_battle` comes before the attack to which it belongs. `active` is the player whose turn it is.
    """

    turn: int
    action: str
    card: str | None = None
    facts: Mapping[str, Any] = {}
    player: int = 0
    is_in_battle: bool = False
    active: int = 0

    def to_json(self) -> dict[str, object]:
        return {"turn": self.turn, "action": self.action, "card": self.card, **self.facts}


# A gap is filled with that fact, or with the name of that card.
WORDS = {
    "hand": "hand: {cards}",
    "mulligan": "after a mulligan: {cards}",
    "draw": "draws {card}",
    "place": "places {card} at the {zone}",
    "kingdom": "puts {card} in the Kingdom, as type {types}",
    "retrieve": "takes {card} back",
    "answer": "answers {against} in {element} with {cards}, for {total}",
    "shield": "answers {against} in {element} with {cards}, behind a shield",
    "retreat": "cannot answer {against} in {element}, and retreats",
    "fight": "a fight in {element}, from the opening hand",
    "new-hand": "a new hand: {cards}",
    "strength": "best attack {attack}, best defence {defence}",
}


class LogLine(NamedTuple):
    """One line of a game as it is told. One that `is_set_in` belongs to the line above."""

    turn: int
    player: int
    words: str
    is_set_in: bool = False
    active: int = 0


def told(events: Iterable[LogEntry], name_of: NameOf) -> Iterator[LogLine]:
    for event in with_mulligans(events):
        yield LogLine(event.turn, event.player, in_words(event, name_of))


def with_mulligans(events: Iterable[LogEntry]) -> Iterator[LogEntry]:
    """A player's second hand, and any later one, is a mulligan."""
    has_a_hand: set[int] = set()
    for event in events:
        is_again = event.action == "hand" and event.player in has_a_hand
        yield event._replace(action="mulligan") if is_again else event
        if event.action == "hand":
            has_a_hand.add(event.player)


def in_words(event: LogEntry, name_of: NameOf, words: Mapping[str, str] = WORDS) -> str:
    card = name_of(event.card) if event.card else "a card"
    cards = "; ".join(map(name_of, event.facts.get("cards", ()))) or "none"
    return words[event.action].format_map({**event.facts, "card": card, "cards": cards})
