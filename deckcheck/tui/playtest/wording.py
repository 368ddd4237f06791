"""A match in words: its cards, what the player is asked, what they can do, and what has happened."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from deckcheck.cards.card import SKILLS
from deckcheck.cards.names import is_japanese
from deckcheck.games.cipher.actions import Action, Attack, Bond, Deploy, LevelUp, Move, Pick, Redraw
from deckcheck.games.cipher.battle import namesakes_in_hand
from deckcheck.games.cipher.cards import NEVER, PlayCard
from deckcheck.games.cipher.chances import attack_chance
from deckcheck.games.cipher.match import Match
from deckcheck.games.cipher.skills.coded import lines_of
from deckcheck.games.cipher.state import Fighter
from deckcheck.games.cipher.units import LINE_NAMES
from deckcheck.phrases import percent
from deckcheck.simulation.log import LogEntry, as_told, in_words

# For each phase, what is asked and what it is to pass.
_PHASES = {
    "mulligan": ("Keep this hand, or redraw it once?", "keep"),
    "bond": ("Bond phase: you may bond one card", "no bond"),
    "deploy": ("Deploy phase: your bonds can pay {unspent} more", "go on to act"),
    "act": ("Action phase: each untapped unit may attack or move", "end the turn"),
}
# For each question in a battle, what is asked and what it is to pick a card.
_QUESTIONS = {
    "critical": ("A critical hit?", "discard"),
    "evade": ("Evade?", "discard"),
    "move an ally": ("Emblem: move an ally?", ""),
    "move an enemy": ("Emblem: move an enemy?", ""),
    "move afterwards": ("Emblem: move the attacker?", ""),
    "draw and discard": ("Emblem: you drew a card, so discard one", "discard"),
    "draw and put back": ("Emblem: you drew a card, so put one on the pile", "put back"),
    "bond": ("Emblem: bond a card?", ""),
    "opponent discards": ("The opponent's emblem makes you discard a card", "discard"),
    "thieve": ("Emblem: send the opponent's top card to the retreat?", "send away"),
    "discard to deploy": ("Emblem: discard a card to deploy the support?", "discard"),
}
_DEPLOY_THE_SUPPORT = ("Emblem: deploy the support card?", "")


class SkillLine(NamedTuple):
    text: str
    is_played: bool


class MatchWording:
    def __init__(self, match: Match, lang: str) -> None:
        self._match, self._lang, self._catalog = match, lang, match.army.pile.catalog
        armies = [army for army in (match.army, match.against) if army]
        self._cards = {card.id: card for army in armies for card in army.pile.different_cards}
        self._not_played = {name: lines for army in armies for name, lines in army.deck.skills.not_played.items()}

    def name(self, card: PlayCard) -> str:
        known = self._cards.get(card.id)
        return self._catalog.name_in(known, self._lang) if known else card.title or "a card"

    def short_name(self, card: PlayCard) -> str:
        """The unit's name, without the title."""
        return _unit_in(self.name(card))

    def name_with_cost(self, card: PlayCard) -> str:
        return f"{self.short_name(card)} {costs_of(card)}" if card.id else self.name(card)

    def has_skills_by_hand(self, card: PlayCard) -> bool:
        return card.title in self._not_played

    def skills(self, card: PlayCard) -> list[SkillLine]:
        known = self._cards.get(card.id)
        if not known:
            return []
        if lines := lines_of(known):
            return [SkillLine(line, line not in self._not_played.get(card.title, ())) for line in lines]
        if known.values(SKILLS) is None or self.has_skills_by_hand(card):
            text = f"Its text is not known, so see the card. {self._catalog.update_advice}".strip()
            return [SkillLine(text, not self.has_skills_by_hand(card))]
        return [SkillLine(f"{emblem.name} Emblem", True) for emblem in card.emblems]

    def prompt(self) -> str:
        """What the player is asked, or how the game ended."""
        match, table = self._match, self._match.table
        if table.winner:
            return f"You {'win' if table.winner is match.own else 'lose'} on turn {table.active.turn}"
        if not table.question:
            return _PHASES[table.phase][0].format(unspent=match.own.unspent)
        asked = _QUESTIONS.get(table.question, _DEPLOY_THE_SUPPORT)[0]
        if table.question not in ("critical", "evade") or not table.battle:
            return asked
        attacker, defender = table.battle.attacker, table.battle.defender
        outcome = "a hit" if attacker.total >= defender.total else "a miss"
        return f"{self._fighter(attacker)} attacks {self._fighter(defender)}: {outcome}. {asked}"

    def _fighter(self, fighter: Fighter) -> str:
        owner = "your " if fighter.field is self._match.own else ""
        return f"{owner}{self.short_name(fighter.unit.card)} ({fighter.total})"

    def action(self, action: Action) -> str:
        table = self._match.table
        match action:
            case Redraw():
                return "redraw"
            case Bond(card):
                return f"bond {self.name_with_cost(card)}"
            case Deploy(card, line):
                return f"deploy {self.name_with_cost(card)} to the {LINE_NAMES[line]}"
            case LevelUp(card, _, is_class_change):
                how, cost = ("class-change", card.promote) if is_class_change else ("level up", card.cost)
                return f"{how} to {self.name_with_cost(card)} for {cost}"
            case Attack():
                return self._attack(action)
            case Move(unit):
                return f"move {self.short_name(unit.card)} to the {LINE_NAMES[1 - unit.line]}"
            case Pick(card):
                return f"{_QUESTIONS[table.question or 'critical'][1]} {self.name_with_cost(card)}"
        return "no" if table.question else _PHASES[table.phase][1]

    def _attack(self, attack: Attack) -> str:
        match = self._match
        chance = attack_chance(match.table, match.own, attack.unit, attack.target)
        attacker, target = self.short_name(attack.unit.card), self.short_name(attack.target.card)
        text = f"{attacker} attacks {target}: {percent(chance.plain, 1)}"
        if chance.critical > chance.plain and namesakes_in_hand(match.own, attack.unit):
            text += f", critical {percent(chance.critical, 1)}"
        return text

    def events(self, most: int | None = None) -> Iterator[str]:
        """A line for each of the last events, without what the player may not see."""
        told = list(as_told(self._match.log))
        for event in told[-most:] if most else told:
            is_own = event.player == self._match.player
            words = in_words(event, self._short_name_of) if is_own else self._foes_event(event)
            yield f"T{event.turn} {'Player' if is_own else 'Foe':<6} {words}"

    def _foes_event(self, event: LogEntry) -> str:
        if event.action in ("hand", "mulligan"):
            return "is dealt a hand" if event.action == "hand" else "redraws"
        if event.action == "draw":
            return "draws a card"
        if event.facts.get("effect") == "draw and put back":
            return f"{event.facts['emblem']} Emblem: puts a card on the pile"
        return in_words(event, self._short_name_of)

    def _short_name_of(self, card_id: str) -> str:
        return _unit_in(self._catalog.name_in(self._cards[card_id], self._lang))


def costs_of(card: PlayCard) -> str:
    """The cost, and in brackets the class-change cost, as players write them."""
    cost = "X" if card.cost == NEVER else str(card.cost)
    return cost if card.promote == NEVER else f"{cost}({card.promote})"


def range_of(card: PlayCard) -> str:
    distances = sorted(card.range)
    return f"{distances[0]}-{distances[-1]}" if len(distances) > 1 else "".join(map(str, distances)) or "-"


def _unit_in(name: str) -> str:
    """A Japanese name has the unit last."""
    return name.split()[-1] if is_japanese(name) and ", " not in name else name.partition(", ")[0]
