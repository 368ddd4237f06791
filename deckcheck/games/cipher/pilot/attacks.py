"""What an attack is worth: its chance of a hit, times the worth of that hit."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from deckcheck.games.cipher.battle import critical_cards
from deckcheck.games.cipher.board import BACK, FRONT, Battle, Board
from deckcheck.games.cipher.cards import Effect, PlayCard
from deckcheck.games.cipher.derived import (
    attack_of,
    can_evade,
    is_barred_from,
    orbs_broken_by,
    reaches,
    survives_the_hit,
)
from deckcheck.games.cipher.pilot.profiles import profile_of
from deckcheck.games.cipher.table import View

# What the opponent is taken to flip.
FOES_SUPPORTS = (10, 10, 20, 20, 30)
# An orb goes to its owner's hand, so the first ones are worth less than a unit. The dummy has no use for them.
WIN, _DUMMYS_ORB, _FIRST_ORB, _EACH_ORB_GONE = 1000, 100, 45, 25
_UNIT, _EACH_POINT_OF_COST = 20, 10
_CARD_FOR_A_CRITICAL = 40
# The share of hits that an opponent with cards in hand does not evade.
_PAST_A_MAIN_CHARACTER, _PAST_ANOTHER = 0.7, 0.9
# The worth of standing where it reaches the enemy's front, and of the back line against an opponent who attacks.
_IN_REACH, _OUT_OF_THE_WAY, _SHELTER = 25, 6, 60
# With so few orbs, the Main Character shelters behind so many allies.
_LAST_ORBS, _ALLIES_FOR_A_SHELTER = 1, 2


class Style(NamedTuple):
    """How the pilot picks its targets: by what it multiplies the worth of an orb, and that of a unit."""

    name: str
    orb: float
    unit: float


BALANCED = Style("balanced", 1, 1)
STYLES = (BALANCED, Style("race", 1.7, 0.5), Style("clear", 0.4, 1.3))


class HitChances:
    """By the supports of a deck's list."""

    def __init__(self, deck: Sequence[PlayCard]) -> None:
        self._supports = Counter((card.face.name, profile_of(card.face).support) for card in deck)
        self._known: dict[tuple[str, int, int], tuple[float, float]] = {}

    def of(self, name: str, attack: int, defence: int) -> tuple[float, float]:
        """For a unit of that name: without a critical hit, and with one."""
        if (chances := self._known.get((name, attack, defence))) is None:
            plain = critical = 0
            for (supporter, support), copies in self._supports.items():
                total = attack + (0 if supporter == name else support)
                plain += copies * sum(total >= defence + flip for flip in FOES_SUPPORTS)
                critical += copies * sum(2 * total >= defence + flip for flip in FOES_SUPPORTS)
            ways = max(self._supports.total() * len(FOES_SUPPORTS), 1)
            chances = self._known[name, attack, defence] = (plain / ways, critical / ways)
        return chances


def worth_of_a_unit(unit: PlayCard) -> int:
    return _UNIT + unit.face.attack + _EACH_POINT_OF_COST * min(unit.face.cost, 7)


def worth_of_an_orb(board: Board, player: int) -> int:
    """To the opponent, of the next one that this player loses."""
    field = board.fields[player]
    if field.is_dummy:
        return _DUMMYS_ORB
    return _FIRST_ORB + _EACH_ORB_GONE * max(5 - field.orb_count, 0) if field.orb_count else WIN


class Prospect(NamedTuple):
    """One attack that a unit could make. `can_critical` says that the hand has a card for that."""

    target: PlayCard
    attack: int
    defence: int
    hit: float
    can_critical: bool


class Outlook:
    """One player's attacks, on the board or on a sketch of it where something is supposed."""

    __slots__ = ("_chances", "_fights", "_prospects", "_style", "_view", "board")

    def __init__(self, view: View, chances: HitChances, style: Style, board: Board | None = None) -> None:
        self._view, self._chances, self._style, self.board = view, chances, style, board or view.board
        self._prospects: dict[PlayCard, list[Prospect]] = {}
        self._fights: dict[tuple[PlayCard, PlayCard], Prospect] = {}

    def with_effects(self, effects: Iterable[Effect]) -> Outlook:
        board = self.board.sketch()
        board.in_force = board.in_force.copy()
        board.put_in_force(effects)
        return Outlook(self._view, self._chances, self._style, board)

    def with_back(self, back: set[PlayCard]) -> Outlook:
        """The lines are taken to change who reaches whom, and not how a battle goes."""
        board = self.board.sketch()
        board.back = back
        outlook = Outlook(self._view, self._chances, self._style, board)
        outlook._fights = self._fights
        return outlook

    def can_attack(self, unit: PlayCard, target: PlayCard) -> bool:
        board = self.board
        return board.turns > 1 and reaches(board, unit, target) and not is_barred_from(board, unit, target)

    def best_attack(self, unit: PlayCard, bonus: int = 0) -> tuple[float, Prospect | None]:
        """The most that the unit could do if it were untapped and had this bonus, and by which attack."""
        if (prospects := self._prospects.get(unit)) is None:
            enemies = self.board.fields[1 - unit.owner].units
            prospects = self._prospects[unit] = [
                self.prospect(unit, each) for each in enemies if self.can_attack(unit, each)
            ]
        most, best = 0.0, None
        for prospect in prospects:
            worth = self.worth(unit, prospect, bonus)
            if worth > most or not best:
                most, best = worth, prospect
        return most, best

    def worth_of_a_hit(self, board: Board, unit: PlayCard, target: PlayCard) -> float:
        foe = board.fields[target.owner]
        if survives_the_hit(board, target, unit, is_critical=False):
            return 0
        if target is not foe.main:
            worth, past_an_evade = self._style.unit * worth_of_a_unit(target), _PAST_ANOTHER
        elif foe.orb_count:
            orbs = min(orbs_broken_by(board, unit), foe.orb_count)
            worth, past_an_evade = self._style.orb * orbs * worth_of_an_orb(board, target.owner), _PAST_A_MAIN_CHARACTER
        else:
            worth, past_an_evade = worth_of_an_orb(board, target.owner), _PAST_A_MAIN_CHARACTER
        may_evade = foe.counts["hand"] and not foe.is_dummy and can_evade(board, target, unit)
        return worth * past_an_evade if may_evade else worth

    def prospect(self, unit: PlayCard, target: PlayCard) -> Prospect:
        if not (prospect := self._fights.get((unit, target))):
            board = self.board.sketch()
            board.battle = Battle(unit, target)
            can_critical = bool(critical_cards(board, unit, self._view.hand))
            hit = self.worth_of_a_hit(board, unit, target)
            prospect = Prospect(target, attack_of(board, unit), attack_of(board, target), hit, can_critical)
            self._fights[unit, target] = prospect
        return prospect

    def worth(self, unit: PlayCard, prospect: Prospect, bonus: int = 0) -> float:
        _, attack, defence, hit, can_critical = prospect
        plain, critical = self._chances.of(unit.face.name, attack + bonus, defence)
        if can_critical and hit > _CARD_FOR_A_CRITICAL:
            return plain * hit + (critical - plain) * (hit - _CARD_FOR_A_CRITICAL)
        return plain * hit

    def chance_of_a_miss(self, unit: PlayCard, prospect: Prospect) -> float:
        plain, critical = self._chances.of(unit.face.name, prospect.attack, prospect.defence)
        return 1 - (critical if prospect.can_critical else plain)

    def standing(self, unit: PlayCard, line: int) -> int:
        """The worth of that line to the unit, for the turns to come. The last of the front line would march back."""
        board = self.board
        if line == BACK and not board.has_a_front_line(unit.owner, without=unit):
            line = FRONT
        worth = _IN_REACH if 1 + line in self._range_to_come(unit) else 0
        if line == BACK and not board.fields[1 - unit.owner].is_dummy:
            worth += _SHELTER if self.needs_shelter(unit) else _OUT_OF_THE_WAY
        return worth

    def _range_to_come(self, card: PlayCard) -> frozenset[int | str]:
        """One without a range will fight as the class change that is in hand for it, if at all."""
        if reach := profile_of(card.face).range:
            return reach
        return next(
            (each.face.range for each in self._view.hand if each.face.range and each.shares_a_name(card)), reach
        )

    def gain_from_moving(self, unit: PlayCard) -> int:
        line = self.board.line_of(unit)
        return self.standing(unit, 1 - line) - self.standing(unit, line)

    def needs_shelter(self, unit: PlayCard) -> bool:
        own = self.board.fields[unit.owner]
        if unit is not own.main or own.orb_count > _LAST_ORBS or self.board.fields[1 - unit.owner].is_dummy:
            return False
        return sum(each is not unit and each not in self.board.back for each in own.units) >= _ALLIES_FOR_A_SHELTER

    def line_for(self, card: PlayCard) -> int:
        """The back line, unless it reaches only from the front, or has to hold the front for a Main Character's bow."""
        reach, board = self._range_to_come(card), self.board
        if 1 in reach and 2 not in reach:
            return FRONT
        main = board.fields[card.owner].main
        is_a_bow = self._range_to_come(main) & {1, 2} == {2}
        needs_relief = is_a_bow and main not in board.back and not board.has_a_front_line(card.owner, without=main)
        return FRONT if needs_relief and (1 in reach or not reach) else BACK
