"""What happened in one game, and the same in words."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from deckcheck.phrases import plural

# From a card's id to the name to show.
NameOf = Callable[[str], str]


class LogEntry(NamedTuple):
    """`card` is an id, and so is any card among the `facts`. The turn is 0 during set-up.

    One that `is_in_battle` comes before the attack to which it belongs.
    """

    turn: int
    action: str
    card: str | None = None
    facts: Mapping[str, Any] = {}
    player: int = 0
    is_in_battle: bool = False

    def to_json(self) -> dict[str, object]:
        return {"turn": self.turn, "action": self.action, "card": self.card, **self.facts}


# A gap is filled with that fact, or with the name of that card.
_WORDS = {
    "hand": "hand: {cards}",
    "mulligan": "after a mulligan: {cards}",
    "draw": "draws {card}",
    "bond": "bonds {card}",
    "deploy": "deploys {card} to the {line} line for {paid}",
    "class-change": "class-changes to {card} for {paid}",
    "level-up": "levels up to {card} for {paid}",
    "move": "moves {card} to the {line} line",
    "march": "the back line marches to the front",
    "win": "wins",
    "draw by hand": "by hand: draws {card}",
    "move by hand": "by hand: moves {card} from {source} to {destination}",
    "flip by hand": "by hand: turns the bond {card} face {way}",
    "tap by hand": "by hand: {verb} {card}",
    "boost by hand": "by hand: {card} has {amount:+} attack this turn",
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
_SKILL_WORDS = {
    "bonus": "+{amount} attack",
    "two orbs": "a hit breaks two orbs",
    "no critical": "no critical hit can be made",
    "no evade": "it cannot be evaded",
    "seal": "the other emblem is sealed",
    "look at an orb": "looks at an orb",
    "move an ally": "moves {target} to the {line} line",
    "move an enemy": "moves {target} to the {line} line",
    "move afterwards": "moves {target} to the {line} line",
    "draw and discard": "discards {target}",
    "draw and put back": "puts {target} on the pile",
    "bond": "bonds {target}",
    "opponent discards": "the opponent discards {target}",
    "thieve": "sends the opponent's {target} to the retreat",
    "discard to deploy": "discards {target}",
}
_CARDS = ("target", "support", "critical", "evade", "foes_support")


def as_told(events: Iterable[LogEntry]) -> Iterator[LogEntry]:
    """In the order for reading: an attack, which is logged at its end, stands above what happened within it."""
    before_the_attack: list[LogEntry] = []
    has_a_hand: set[int] = set()
    for event in events:
        if event.action == "hand":
            yield event._replace(action="mulligan") if event.player in has_a_hand else event
            has_a_hand.add(event.player)
        elif event.is_in_battle:
            before_the_attack.append(event)
        else:
            yield event
            yield from before_the_attack
            before_the_attack.clear()
    # Of a battle that is still being fought.
    yield from before_the_attack


def in_words(event: LogEntry, name_of: NameOf) -> str:
    facts = {key: name_of(value) if key in _CARDS and value else value for key, value in event.facts.items()}
    facts["card"] = name_of(event.card) if event.card else "a card"
    facts["cards"] = "; ".join(map(name_of, event.facts.get("cards", ()))) or "none"
    if event.action == "attack":
        return _attack_in_words(facts)
    if event.action == "skill":
        is_deployed = event.facts["target"] == event.card and "line" in facts and "deploy" in facts["effect"]
        words = "deploys {card} to the {line} line" if is_deployed else _SKILL_WORDS[facts["effect"]]
        return f"{facts['emblem']} Emblem: {words.format_map(facts)}"
    return _WORDS[event.action].format_map(facts)


def _attack_in_words(facts: Mapping[str, Any]) -> str:
    target = f" {facts['target']}" if facts.get("target") else ""
    support = f"supported by {facts['support']}" if facts["supported"] else "with no support"
    if facts["support"] and not facts["supported"]:
        support += f" ({facts['support']} has its name)"
    critical = f", and a critical hit with {facts['critical']}" if facts["critical"] else ""
    if facts.get("evade"):
        result = f"evaded with {facts['evade']}"
    elif not facts["hit"]:
        result = "a miss"
    else:
        result = f"a hit, {plural(facts['orbs'], 'orb')} left" if facts.get("is_main", True) else "it is beaten"
    return (
        f"{facts['card']} attacks{target}, {support}{critical}: {facts['total']} against {facts['against']}, {result}"
    )
