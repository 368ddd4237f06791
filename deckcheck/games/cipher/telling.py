"""A game's log in words. A skill is one line, with its cost and all that it did."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any

from deckcheck.games.cipher.dummy import DUMMY_ID
from deckcheck.games.cipher.skills.running import MOST_SKILLS_IN_A_ROW
from deckcheck.games.cipher.skills.verbs import VERBS
from deckcheck.phrases import plural
from deckcheck.simulation.log import WORDS, LogEntry, LogLine, NameOf, in_words, with_mulligans

ENDLESS = f"skills set each other off {MOST_SKILLS_IN_A_ROW} times in a row, so the game ends without a winner"
DURATIONS = {
    "battle": "for the battle",
    "turn": "for the turn",
    "next_turn": "through the opponent's next turn",
    "own_next_turn": "through its player's next turn",
    "leaving": "while it is in play",
    "game": "for the game",
}
_WORDS = WORDS | {
    "bond": "bonds {card}",
    "deploy": "deploys {card} to the {line} line for {paid}",
    "class-change": "class-changes to {card} for {paid}",
    "level-up": "levels up to {card} for {paid}",
    "move": "moves {card} to the {line} line",
    "march": "the back line marches to the front",
    "double": "{card} shares its name with another unit, and goes to the retreat",
    "orb": "takes an orb: {card}",
    "burnt-orb": "loses an orb to the retreat: {card}",
    "win": "wins",
    "out-of-cards": "has no card left in the pile or the retreat, and loses",
    "endless": ENDLESS,
    "draw by hand": "by hand: draws {card}",
    "move by hand": "by hand: moves {card} from {source} to {destination}",
    "flip by hand": "by hand: turns the bond {card} face {way}",
    "tap by hand": "by hand: {verb} {card}",
    "boost by hand": "by hand: {card} has {amount:+} attack {duration}",
}
_KEPT_FROM_THE_OTHER = {"hand": "is dealt a hand", "mulligan": "redraws", "draw": "draws a card", "orb": "takes an orb"}
_EFFECT_WORDS = {verb: each.words for verb, each in VERBS.items()} | {"draw": "draws {cards}", "get": "gives {cards}"}


def told(
    events: Iterable[LogEntry], name_of: NameOf, viewer: int | None = 0, *, is_within_a_skill: bool = False
) -> Iterator[LogLine]:
    """Without what the viewer may not see, if there is one. The last skill may be still under way.

    An attack is logged at its end, and stands above what happened within it.
    """

    def name(card_id: str) -> str:
        return "the dummy" if card_id == DUMMY_ID else name_of(card_id)

    within_the_attack: list[LogLine] = []
    grouped = _with_their_effects(with_mulligans(events))
    for event, effects in grouped:
        if event.action == "skill":
            if_none = "..." if is_within_a_skill and event is grouped[-1][0] else "no effect"
            words = _skill_in_words(event, effects, name, viewer, if_none)
        elif event.action == "attack":
            words = _attack_in_words(event, name)
        elif viewer not in (None, event.player) and event.action in _KEPT_FROM_THE_OTHER:
            words = _KEPT_FROM_THE_OTHER[event.action]
        else:
            words = in_words(event, name, _WORDS)
        line = LogLine(event.turn, event.player, words, event.is_in_battle, event.active)
        if event.is_in_battle:
            within_the_attack.append(line)
        else:
            yield from (line, *within_the_attack)
            within_the_attack.clear()
    # Of a battle that is still being fought.
    yield from within_the_attack


def _with_their_effects(events: Iterable[LogEntry]) -> list[tuple[LogEntry, list[LogEntry]]]:
    grouped: list[tuple[LogEntry, list[LogEntry]]] = []
    for event in events:
        if event.action == "effect":
            next(effects for skill, effects in reversed(grouped) if skill.action == "skill").append(event)
        else:
            grouped.append((event, []))
    return grouped


def _skill_in_words(
    skill: LogEntry, effects: Sequence[LogEntry], name: NameOf, viewer: int | None, if_none: str
) -> str:
    def in_turn(some: Iterable[LogEntry]) -> str:
        alike = groupby(some, key=lambda effect: dict(effect.facts) | {"is_self": None})
        return ", ".join(_effects_in_words(list(group), name, viewer) for _, group in alike)

    emblem, card = skill.facts["emblem"], name(skill.card) if skill.card else "a card"
    title = f"{emblem} Emblem of {card}" if emblem else f"skill {skill.facts['number']} of {card}"
    cost = in_turn(effect for effect in effects if effect.facts["is_cost"])
    done = in_turn(effect for effect in effects if not effect.facts["is_cost"]) or if_none
    return f"{title} [{cost}]: {done}" if cost else f"{title}: {done}"


def _effects_in_words(effects: Sequence[LogEntry], name: NameOf, viewer: int | None) -> str:
    """They differ only in their cards."""
    facts = effects[0].facts
    if facts["verb"] == "flip":
        return f"flips {plural(len(effects), 'bond')}"
    ids = [effect.card for effect in effects if effect.card]
    is_foes = facts["is_foes"] and DUMMY_ID not in ids
    if viewer not in (None, *facts.get("seen_by", (viewer,))) or not ids:
        cards = "a card" if len(effects) == 1 else plural(len(effects), "card")
        cards += " of the opponent's" if is_foes else ""
    else:
        cards = "the opponent's " if is_foes else ""
        cards += " and ".join("itself" if each.facts.get("is_self") else name(each.card or "") for each in effects)
    words = _EFFECT_WORDS[facts["verb"]].format(cards=cards, unit=name(facts["unit"]) if "unit" in facts else "")
    if "gains" in facts:
        words += f" {' and '.join(facts['gains'])} {DURATIONS[facts['until']]}"
    if "line" in facts:
        words += f" to the {facts['line']} line"
    return f"{words}, {facts['manner']}" if "manner" in facts else words


def _attack_in_words(event: LogEntry, name: NameOf) -> str:
    facts: Mapping[str, Any] = event.facts
    opening = f"{name(event.card or '')} attacks" + (f" {name(facts['target'])}" if "target" in facts else "")
    if facts.get("broken_off"):
        return f"{opening}, but one of the two has left play"
    parts = [opening, _support_in_words(facts["support"], facts["supported"], name)]
    if facts["critical"]:
        parts.append(f"and a critical hit with {name(facts['critical'])}")
    against = str(facts["against"])
    if "foes_support" in facts:
        against += f" ({_support_in_words(facts['foes_support'], facts['foe_supported'], name)})"
    return f"{', '.join(parts)}: {facts['total']} against {against}, {_result_in_words(facts, name)}"


def _support_in_words(card: str | None, is_successful: bool, name: NameOf) -> str:
    if card and is_successful:
        return f"supported by {name(card)}"
    return f"with no support, as {name(card)} fails" if card else "with no support"


def _result_in_words(facts: Mapping[str, Any], name: NameOf) -> str:
    if facts.get("evaded"):
        return f"evaded with {name(facts['evade'])}" if facts["evade"] else "evaded"
    if not facts["hit"]:
        return "a miss" if facts["total"] < facts["against"] else "a skill saves it"
    if not facts.get("is_main", True):
        return "it is beaten"
    if not facts["broken"]:
        return "a hit with no orb to take it: the winning blow"
    return f"a hit, {plural(facts['orbs'], 'orb')} left" if facts["orbs"] else "a hit, which breaks the last orb"
