"""What one copy of a card is worth to a deck, in points of its win rate.

The weights were fitted to the pilot's duels between changed copies of real decks. Skills are weighed as the pilot
weighs them in play, on tables from a few games of the deck against itself.
"""

from __future__ import annotations

from dataclasses import replace
from functools import cached_property
from statistics import fmean
from typing import NamedTuple

from deckcheck.cards.card import Card
from deckcheck.games.cipher.actions import Use
from deckcheck.games.cipher.board import Battle
from deckcheck.games.cipher.cards import NEVER, NO_NAMES, Face, PlayCard
from deckcheck.games.cipher.changes import NO_CAUSE, cover, lay_out, move_card
from deckcheck.games.cipher.decks import face_of, with_skills
from deckcheck.games.cipher.derived import attack_of
from deckcheck.games.cipher.legality import why_not
from deckcheck.games.cipher.pilot.army import Army
from deckcheck.games.cipher.pilot.attacks import BALANCED, HitChances
from deckcheck.games.cipher.pilot.profiles import profile_of
from deckcheck.games.cipher.pilot.situation import Situation
from deckcheck.games.cipher.pilot.skill_worth import Weighing, worth_later
from deckcheck.games.cipher.rules import apply, new_game
from deckcheck.games.cipher.script import Skill
from deckcheck.games.cipher.table import Table
from deckcheck.odds.pile import Pile
from deckcheck.simulation.rng import Shuffler

_SUPPORT, _EMBLEMS_BONUS, _ATTACK, _RANGE = 0.113, 0.056, 0.036, 0.42
# The usual attack of a card that costs 2 or less, of a dearer one, and of the Main Character's class change.
_CHEAP, _DEAR, _MAIN = 40, 60, 70
# A card of the Main Character's name never supports it, but pays for a critical hit or an evade.
_MAINS_COPY, _EACH_OTHER_COPY, _AS_A_CLASS_CHANGE = 4.5, -0.23, -0.85
# For each point of the pilot's worth: of a constant skill or a drawback, and of what a skill may do.
_ALWAYS, _SOMETIMES, _ON_THE_MAIN_CHARACTER = 0.016, 0.003, 5
_MOST_FOR_A_SKILL = 100
# The tables are of so many games, as the action phase of these turns begins. Both players' turns are counted.
_GAMES, _TURNS = 2, (5, 6, 7, 8)


class _Placed(NamedTuple):
    unit: PlayCard
    situation: Situation


class CardWorth:
    """It raises if the pilot cannot play the pile."""

    def __init__(self, pile: Pile) -> None:
        self._army = Army(pile, by_hand=True)
        self._main = self._army.deck.main
        self._mains_copies = sum(map(self._is_of_the_main_character, self._army.deck.cards))

    def as_printed(self, card: Card) -> float:
        """Without its skills. That is quick, since no script is compiled."""
        face = face_of(card, has_skills=False)
        if self._is_of_the_main_character(face):
            worth = _MAINS_COPY + _EACH_OTHER_COPY * self._mains_copies
            return worth if face.promote == NEVER else worth + _AS_A_CLASS_CHANGE + _ATTACK * (face.attack - _MAIN)
        ranges = len(face.range & {1, 2})
        attack = face.attack - (_CHEAP if face.cost <= 2 else _DEAR) if ranges else 0
        return _SUPPORT * face.support + _ATTACK * attack + _RANGE * ranges

    def of_skills(self, card: Card) -> float:
        face = with_skills(face_of(card))
        in_play = fmean([self._in_play(table, face) for table in self._tables] or [0])
        if self._is_of_the_main_character(face):
            return 0 if face.promote == NEVER else _ON_THE_MAIN_CHARACTER * in_play
        return in_play + _EMBLEMS_BONUS * (profile_of(face).support - face.support)

    def _is_of_the_main_character(self, face: Face) -> bool:
        return not face.names.isdisjoint(self._main.names)

    @cached_property
    def _chances(self) -> HitChances:
        return HitChances(self._army.deck.player(0).deck)

    @cached_property
    def _tables(self) -> list[Table]:
        players = [self._army.deck.player(owner) for owner in (0, 1)]
        pilots = [self._army.strategy(player) for player in players]
        lucks = [Shuffler(self._army.card_ids, owner).games(range(_GAMES)) for owner in (0, 1)]
        tables = {}
        for number, luck in enumerate(zip(*lucks, strict=True)):
            table = new_game(players, luck)
            while not table.is_over and table.board.turns <= max(_TURNS):
                turn = table.board.turns
                if (
                    turn in _TURNS
                    and table.board.phase == "act"
                    and not table.question
                    and (number, turn) not in tables
                ):
                    tables[number, turn] = table.copy()
                apply(table, pilots[table.to_decide].choose(table.view(table.to_decide)))
        return list(tables.values())

    def _in_play(self, table: Table, face: Face) -> float:
        skills = [skill for skill in face.skills if skill.zone == "units" and skill.kind != "innate"]
        if not skills:
            return 0
        placed = self._placed(table, face)
        worth = sum(_of_using(placed, skill) for skill in skills)
        if any(skill.kind == "constant" for skill in skills):
            gain = _standing(placed) - _standing(self._placed(table, replace(face, skills=())))
            worth += _ALWAYS * _bounded(gain)
        return worth

    def _placed(self, table: Table, face: Face) -> _Placed:
        """The card as an untapped unit of the player whose turn it is, on a copy of the table."""
        table, owner = table.copy(), table.board.active
        unit = PlayCard(face, owner)
        lay_out(table, [unit], owner, "hand")
        if namesakes := table.board.fields[owner].namesakes(unit):
            cover(table, unit, namesakes[0], NO_CAUSE)
        else:
            move_card(table, unit, "units")
            if 1 not in face.range:
                table.board.back.add(unit)
        table.board.tapped.discard(unit)
        return _Placed(unit, Situation(table.view(owner), self._chances, BALANCED))


def _standing(placed: _Placed) -> float:
    """The worth of the player's attacks, and the unit's attack when it defends."""
    unit, situation = placed
    defending = situation.board.sketch()
    defending.active, defending.battle = 1 - unit.owner, Battle(situation.foe.main, unit)
    return sum(map(situation.attack_of, situation.ready)) + attack_of(defending, unit)


def _of_using(placed: _Placed, skill: Skill) -> float:
    unit, situation = placed
    if skill.kind == "trigger":
        worth = _bounded(worth_later(situation, unit, skill))
        return worth * (_ALWAYS if worth < 0 else _SOMETIMES)
    if skill.kind == "activated" and not why_not(situation.view, Use(unit, skill)):
        worth = Weighing(situation, skill).whole(situation.view.scope(unit, NO_NAMES), skill.steps)
        return _SOMETIMES * max(_bounded(worth), 0)
    return 0


def _bounded(worth: float) -> float:
    return max(-_MOST_FOR_A_SKILL, min(worth, _MOST_FOR_A_SKILL))
