"""How the pilot plays. docs/goldfish.md states this policy in words."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from deckcheck.games.cipher.actions import PASS, Action, Attack, Bond, Deploy, LevelUp, Move, Pick, Redraw
from deckcheck.games.cipher.cards import NEVER, PlayCard
from deckcheck.games.cipher.pilot.planning import AWAITED, UPGRADE, Planner, Play, best_plays, worth_of_keeping
from deckcheck.games.cipher.state import View
from deckcheck.games.cipher.units import BACK, FRONT, Line, Unit

KeepsHand = Callable[[Sequence[PlayCard]], bool]
# A card that is worth less than this is given up for a small gain.
_LITTLE_LOSS = 20


class Strategy:
    """Chooses one player's actions in one game. It keeps a turn's plan, so it must be given that whole turn."""

    __slots__ = ("_keeps_hand", "_planner", "_plays", "foe", "hand", "own", "table")

    def __init__(self, view: View, planner: Planner, keeps_hand: KeepsHand) -> None:
        self.hand, self.own, self.foe, self.table = view
        self._planner, self._keeps_hand = planner, keeps_hand
        # What is left of the plan, the next play last. None while there is no plan.
        self._plays: list[Play] | None = None

    def choose(self) -> Action:
        table = self.table
        if table.question:
            return self._answer()
        if table.phase == "act":
            return self._act()
        if table.phase == "deploy":
            return self._deploy()
        if table.phase == "bond":
            plan = self._planner.plan(self.hand, self.own, self.foe)
            self._plays = _in_order(plan.plays)
            return Bond(plan.bond) if plan.bond else PASS
        return PASS if self._keeps_hand(self.hand) else Redraw()

    def _deploy(self) -> Action:
        own = self.own
        if self._plays is None:
            options = self._planner.options(self.hand, own, self.foe, own.unspent) if own.unspent else []
            self._plays = _in_order(
                best_plays([each for each in options if each.card.colors <= own.colors], own.unspent)[1]
            )
        if not self._plays:
            return PASS
        play = self._plays.pop()
        card = play.card
        if play.base and card.name not in own.by_name:
            self._plays.append(play)
            return Deploy(play.base, self._line_for(card))
        if play.unit or play.base or len(card.names) > 1:
            self._plays = None  # A card is drawn or a name is taken, so the rest is planned anew.
        if play.unit or play.base:
            return LevelUp(card, play.unit or own.by_name[card.name], bool(play.base) or play.cost == card.promote)
        return Deploy(card, self._line_for(card))

    def _line_for(self, card: PlayCard) -> Line:
        """The back line, unless it reaches only from the front, or has to hold the front for a Main Character's bow."""
        if not card.range:
            # It will fight as the class change that is in hand for it, if at all.
            card = next((each for each in self.hand if each.name == card.name and each.range), card)
        if 2 not in card.range and 1 in card.range:
            return FRONT
        main = self.own.main
        needs_relief = main.line == FRONT and _best_line(main) == BACK and not self.own.has_a_front_line(without=main)
        return FRONT if needs_relief and (1 in card.range or not card.range) else BACK

    def _act(self) -> Action:
        table, target = self.table, self.foe.main
        if table.winner:
            return PASS
        if not table.is_first_turn:
            for unit in self.own.units:
                if not unit.is_tapped and 1 + unit.line + target.line in unit.card.range:
                    return Attack(unit, target)
        for unit in self.own.units:
            if not unit.is_tapped and self._should_move(unit):
                return Move(unit)
        return PASS

    def _should_move(self, unit: Unit) -> bool:
        """Whether it reaches only from the other line. The last of the front line would march back."""
        return _best_line(unit) != unit.line and (unit.line == BACK or self.own.has_a_front_line(without=unit))

    def _answer(self) -> Action:
        options = self.table.options
        match self.table.question:
            case "critical":
                return self._critical()
            case "move an ally" | "move afterwards":
                moves = (each for each in options if isinstance(each, Move) and self._should_move(each.unit))
                return min(moves, key=lambda move: move.unit.is_tapped, default=PASS)
            case "draw and put back":
                return self._put_back()
            case "draw and discard" | "opponent discards":
                return self._least_loss(NEVER)
            case "bond" | "discard to deploy" if not any(isinstance(each, Deploy) for each in options):
                return self._least_loss(_LITTLE_LOSS)
        deploys = [each for each in options if isinstance(each, Deploy)]
        return min(deploys, key=lambda each: each.line != self._line_for(each.card), default=PASS)

    def _critical(self) -> Action:
        """Only where it turns a miss into a hit. It keeps the class change that it awaits, except to win."""
        battle = self.table.battle
        assert battle
        if not battle.attacker.total < battle.defender.total <= 2 * battle.attacker.total:
            return PASS
        wins = battle.defender.unit.is_main and not self.foe.orb_count
        return self._least_loss(NEVER if wins else AWAITED if self.foe.orb_count < 3 else UPGRADE)

    def _put_back(self) -> Action:
        """The card supports the next attack, if there is one; otherwise it is drawn again."""
        will_attack = any(not unit.is_tapped and unit.reaches(self.foe.main) for unit in self.own.units)
        keeps = self._keeps()
        spare = [card for keep, card in keeps if keep < UPGRADE]
        return Pick(max(spare, key=lambda card: card.support) if will_attack and spare else keeps[0][1])

    def _least_loss(self, below: int) -> Action:
        """The option for the card that is least worth keeping, if it is worth less than that."""
        by_card = {each.card: each for each in self.table.options if isinstance(each, Pick | Bond)}
        return next((by_card[card] for keep, card in self._keeps() if card in by_card and keep < below), PASS)

    def _keeps(self) -> list[tuple[int, PlayCard]]:
        return worth_of_keeping(self.hand, self.own, self.own.bond_count)


def _best_line(unit: Unit) -> Line:
    """The only line from which it reaches the enemy's front, or else the one that it is in."""
    reach = unit.card.range
    if (1 in reach) == (2 in reach):
        return unit.line
    return FRONT if 1 in reach else BACK


def _in_order(plays: Sequence[Play]) -> list[Play]:
    """The next play last: class changes come first, as their card may change the plan."""
    if len(plays) < 2:
        return list(plays)
    return sorted(plays, key=lambda play: (bool(play.unit or play.base), len(play.card.names), play.worth))
