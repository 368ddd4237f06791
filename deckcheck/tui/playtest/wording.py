"""A match in words: its cards, what the player is asked, what they can do, and what has happened."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterator
from typing import NamedTuple

from deckcheck.cards.names import is_japanese
from deckcheck.cards.store.loading import store
from deckcheck.games.cipher.actions import Action, Attack, Bond, Deploy, LevelUp, Move, Pick, Use
from deckcheck.games.cipher.battle import critical_cards, totals
from deckcheck.games.cipher.board import LINE_NAMES, Battle
from deckcheck.games.cipher.cards import NEVER, NO_SKILL, Face, PlayCard, Term
from deckcheck.games.cipher.chances import Totals, attack_chance, outcome_as_it_stands
from deckcheck.games.cipher.derived import attack_of, support_of
from deckcheck.games.cipher.dummy import DUMMY_ID
from deckcheck.games.cipher.legality import stacking_cost
from deckcheck.games.cipher.match import YOU, Match
from deckcheck.games.cipher.script import Either, May, Run
from deckcheck.games.cipher.skills.gist import gist, purpose
from deckcheck.games.cipher.skills.library import NOT_PLAYED, text_of
from deckcheck.games.cipher.skills.modifiers import in_words
from deckcheck.games.cipher.skills.reporting import skill_in_words
from deckcheck.games.cipher.skills.running import DEPLOYED
from deckcheck.games.cipher.table import Option, Question
from deckcheck.games.cipher.telling import DURATIONS, ENDLESS, told
from deckcheck.phrases import percent

# For each phase, what is asked and what it is to pass.
_PHASES = {
    "bond": ("Bond phase: you may bond one card", "no bond"),
    "deploy": ("Deploy phase: your bonds can pay {unspent} more", "go on to act"),
    "act": ("Action phase: attack, move or use a skill", "end the turn"),
}
# For each question that is no skill's, what is asked and what it is to pick an option.
_QUESTIONS = {
    "redraw": ("Redraw this hand? You may do so once", ""),
    "critical": ("", "discard "),
    "evade": ("Evade?", "discard "),
    "orb": ("Which orb do you take?", "take "),
    "double": ("Two units have one name. Which stays?", "keep "),
    "order": ("Which skill comes first?", ""),
}


class SkillLine(NamedTuple):
    text: str
    is_played: bool


class MatchWording:
    def __init__(self, match: Match, lang: str) -> None:
        self._match, self._lang, self._catalog = match, lang, store().catalog("cipher")
        self._labels: dict[str, str] = {}
        self._chances: dict[tuple[int, PlayCard, PlayCard], str] = {}

    def name(self, face: Face) -> str:
        is_a_card = face.id and face.id != DUMMY_ID
        return self._catalog.name_in(self._catalog.by_id(face.id), self._lang) if is_a_card else face.title

    def short_name(self, face: Face) -> str:
        """The unit's name, without the title."""
        return _unit_in(self.name(face))

    def label(self, face: Face) -> str:
        """The unit's name and costs, and its id too if another card in the match has the same."""
        return self._label_of(face.id) if face.id and face.id != DUMMY_ID else face.title

    def _label_of(self, card_id: str) -> str:
        if card_id not in self._labels:
            faces = {card.face.id: card.face for card in self._match.cards}
            plain = {key: f"{self.short_name(face)} {costs_of(face)}" for key, face in faces.items()}
            counts = Counter(plain.values())
            self._labels = {key: f"{label} {key}" if counts[label] > 1 else label for key, label in plain.items()}
        return self._labels[card_id]

    def skills(self, face: Face) -> list[SkillLine]:
        """Its text if that is installed, and else its script."""
        if not face.id or face.id == DUMMY_ID:
            return []
        unknown = f"Its text is not known, so see the card. {self._catalog.update_advice}".strip()
        lines = text_of(self._catalog.by_id(face.id), face.code) or [line or unknown for line in face.script]
        not_played = {number for number, line in enumerate(face.script) if line == NOT_PLAYED}
        return [SkillLine(line, number not in not_played) for number, line in enumerate(lines)]

    def prompt(self) -> str:
        """What the player is asked, or how the game ended."""
        table, question = self._match.table, self._match.view.question
        board = table.board
        if table.is_endless:
            return ENDLESS
        if table.is_over:
            return f"You {'win' if table.winner == YOU else 'lose'} on turn {board.fields[board.active].turn}"
        if not question:
            return _PHASES[board.phase][0].format(unspent=self._match.own.unspent)
        if question.run:
            return f"{self._skill_name(question.run)}: {self._asked_by_a_skill(question, question.run)}"
        if question.topic == "critical":
            total, against, _ = outcome = outcome_as_it_stands(table).critical
            return f"A critical hit? That makes it {total} against {against}: {_result(outcome)}"
        return _QUESTIONS[question.topic][0]

    def battle(self) -> list[str]:
        """Both sides of the battle that is being fought, with their supports and totals."""
        table = self._match.table
        fought = table.board.battle
        if not fought or fought.is_decided or fought.is_broken_off:
            return []
        lines = [self._fighter(fought, unit) for unit in (fought.attacker, fought.defender)]
        if fought.is_evaded:
            lines[0] += ": evaded"
        elif fought.flips:
            lines[0] += f": {_result(outcome_as_it_stands(table).plain)}"
        return lines

    def _fighter(self, fought: Battle, unit: PlayCard) -> str:
        board, is_attacking = self._match.table.board, unit is fought.attacker
        words = f"{self._whose_unit(unit)} {'attacks' if is_attacking else 'defends'} with {attack_of(board, unit)}"
        if not fought.flips:
            return f"{words}, before its support"
        side = 0 if is_attacking else 1  # a battle lists the attacker first
        for card in board.fields[unit.owner].support:
            words += f" + {support_of(board, card)}" + (f" ({self.label(card.face)})" if card.face.id else "")
        if not board.fields[unit.owner].support and (flip := fought.flips[side]):
            words += f" + 0 ({self.label(flip.face)} fails)"
        if is_attacking and fought.is_critical:
            words += f" + {fought.extra} (critical)"
        return f"{words} = {totals(board, fought)[side]}"

    def bonuses(self, of: PlayCard | None = None) -> list[str]:
        """What skills have given to that card or to any, and for how long."""
        given: dict[tuple[str, str], list[str]] = {}
        for effect in self._match.table.board.gifts():
            is_the_dummys_growth = effect.card.face.id == DUMMY_ID and effect.skill is NO_SKILL
            if effect.term and of in (None, effect.card) and not (is_the_dummys_growth and not effect.term.last_turn):
                gets = skill_in_words(effect.skill) if effect.is_of_a_given_skill else in_words(effect.grant)
                given.setdefault((self._whose_unit(effect.card), self._how_long(effect.term)), []).append(gets)
        return [f"{unit}: {', '.join(gifts)} {how_long}" for (unit, how_long), gifts in given.items()]

    def _how_long(self, term: Term) -> str:
        board = self._match.table.board
        if not term.last_turn:
            return DURATIONS[term.until]
        if term.last_turn == board.turns:
            return "this turn"
        is_yours = (board.active + term.last_turn - board.turns) % 2 == YOU
        return "through your next turn" if is_yours else "through the foe's next turn"

    def _skill_name(self, run: Run) -> str:
        owner = "" if run.card.owner == YOU else "the foe's "
        skill = f"{run.skill.emblem} Emblem" if run.skill.emblem else f"skill {run.skill.line}"
        return f"{owner}{self.short_name(run.card.face)}, {skill}"

    def _asked_by_a_skill(self, question: Question, run: Run) -> str:
        if isinstance(question.step, May):
            return f"{gist(question.step.steps)}?"
        if question.topic == "line":
            return f"deploy {self.label(run.names[DEPLOYED][0].face)} to which line?"
        if question.topic == "branch" or not question.step:
            return "which of these?"
        return f"choose a card ({purpose(question.step.name, run.steps)})"

    def _whose_unit(self, unit: PlayCard) -> str:
        return f"{'Your' if unit.owner == YOU else 'Their'} {self.short_name(unit.face)}"

    def action(self, action: Action) -> str:
        board, question = self._match.table.board, self._match.view.question
        match action:
            case Bond(card):
                return f"bond {self.label(card.face)}"
            case Deploy(card, line):
                return f"deploy {self.label(card.face)} to the {LINE_NAMES[line]}"
            case LevelUp(card, unit):
                how = "level up" if card.face.promote == NEVER else "class-change"
                return f"{how} {self._which(unit)}to {self.label(card.face)} for {stacking_cost(board, card, unit)}"
            case Attack():
                return self._attack(action)
            case Move(unit):
                return f"move {self.short_name(unit.face)} to the {LINE_NAMES[1 - board.line_of(unit)]}"
            case Use(card, skill):
                where = "" if skill.zone == "units" else f" in the {skill.zone}"
                return f"{self.short_name(card.face)}{where}, skill {skill.line}: {gist(skill.steps)}"
            case Pick(index) if question:
                return self._option(question, question.options[index])
        if question:
            return {"redraw": "keep", "card": "no more"}.get(question.topic, "no")
        return _PHASES[board.phase][1]

    def _option(self, question: Question, option: Option) -> str:
        if isinstance(option, PlayCard):
            whose = "" if option.owner == YOU else "the foe's "
            return f"{_QUESTIONS.get(question.topic, ('', ''))[1]}{whose}{self._which(option)}{self.label(option.face)}"
        if isinstance(option, Run):
            return f"{self._skill_name(option)}: {gist(option.steps)}"
        if isinstance(option, int):
            return gist(question.step.branches[option - 1]) if isinstance(question.step, Either) else LINE_NAMES[option]
        return "redraw" if question.topic == "redraw" else "yes"

    def _which(self, card: PlayCard) -> str:
        """What tells it from other copies: its place among units of its name, or that it is a face-down bond."""
        field = self._match.table.board.fields[card.owner]
        if card in field.units and field.namesakes(card):
            return f"(unit {field.units.index(card) + 1}) "
        return "face-down " if card in field.flipped else ""

    def _attack(self, attack: Attack) -> str:
        table, unit, target = self._match.table, attack.unit, attack.target
        key = (self._match.changes, unit, target)
        if key not in self._chances:
            chance = attack_chance(table, unit, target)
            text = percent(chance.plain, 1)
            if chance.critical > chance.plain and critical_cards(table.board, unit, self._match.view.hand):
                text += f", critical {percent(chance.critical, 1)}"
            self._chances = {each: known for each, known in self._chances.items() if each[0] == key[0]} | {key: text}
        names = [f"{self._which(each)}{self.short_name(each.face)}" for each in (unit, target)]
        return f"{names[0]} attacks {names[1]}: {self._chances[key]}"

    def events(self, most: int | None = None) -> Iterator[str]:
        """A line for each of the last events, without what the player may not see."""
        log, question = self._match.table.log or (), self._match.table.question
        lines = list(told(log, self._label_of, YOU, is_within_a_skill=bool(question and question.run)))
        for line in lines[-most:] if most else lines:
            who = "Player" if line.player == YOU else "Foe"
            yield f"T{line.turn} {who:<{8 if line.is_set_in else 6}} {line.words}"


def _result(totals_now: Totals) -> str:
    return "a hit" if totals_now.is_a_hit else "a miss" if totals_now.can_hit else "a skill saves the defender"


def costs_of(face: Face) -> str:
    """The cost, and in brackets the class-change cost, as players write them."""
    cost = "X" if face.cost == NEVER else str(face.cost)
    return cost if face.promote == NEVER else f"{cost}({face.promote})"


def range_in_words(distances: Collection[int | str]) -> str:
    numbers = sorted(map(str, distances))
    return f"{numbers[0]}-{numbers[-1]}" if len(numbers) > 1 else "".join(numbers) or "-"


def _unit_in(name: str) -> str:
    """A Japanese name has the unit last."""
    return name.split()[-1] if is_japanese(name) and ", " not in name else name.partition(", ")[0]
