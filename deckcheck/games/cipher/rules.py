"""A game of Cipher: its set-up and its turns, what may be done in them, and what follows."""

from __future__ import annotations

from collections.abc import Iterator

from deckcheck.games.cipher.actions import PASS, Action, Attack, Bond, Deploy, Flow, LevelUp, Move, Pass, Redraw
from deckcheck.games.cipher.battle import fight
from deckcheck.games.cipher.cards import NEVER, PlayCard
from deckcheck.games.cipher.state import Field, Side, Table, View
from deckcheck.games.cipher.units import LINE_NAMES, LINES, Unit
from deckcheck.simulation.log import LogEntry

HAND, MULLIGANS = 6, 1
_ACTIONS_OF_PHASE = {"mulligan": (Redraw,), "bond": (Bond,), "deploy": (Deploy, LevelUp), "act": (Attack, Move)}


class Game:
    """Ask who is `to_decide` and what is legal, and `apply` one action, until it `is_over`.

    After a win it can still be played on, as when practising.
    """

    def __init__(
        self, first: Side, second: Side, log: list[LogEntry] | None = None, hand: int = HAND, mulligans: int = MULLIGANS
    ) -> None:
        self.table = Table(first, second, log)
        flow = self._play(hand, mulligans)
        next(flow)
        # Applies an action, which must be legal.
        self.apply = flow.send

    @property
    def to_decide(self) -> Side:
        return self.table.to_decide

    @property
    def is_over(self) -> bool:
        return self.table.winner is not None

    def view_of(self, side: Side) -> View:
        return View(side.hand, side, self.table.opponent_of(side), self.table)

    def legal_actions(self) -> list[Action]:
        if self.table.question:
            return list(self.table.options)
        return [PASS, *(action for action in self._conceivable() if not self.why_not(action))]

    def why_not(self, action: Action) -> str:
        """The rule that forbids an action with the player's own cards, or an empty text."""
        table, side = self.table, self.table.to_decide
        if table.question:
            return "" if action in table.options else "The battle has to be finished first."
        if not isinstance(action, (Pass, *_ACTIONS_OF_PHASE[table.phase])):
            return f"That is not done in the {table.phase} phase. A turn goes: bond, deploy, act."
        match action:
            case Bond(card) if not card.can_be_bonded:
                return "This card cannot be bonded."
            case Deploy(card):
                return _why_not_of_its_name(side, card, None) or _why_not_paid(side, card, card.cost)
            case LevelUp(card, unit, is_class_change):
                return _why_not_stacked(side, card, unit, is_class_change)
            case Attack(unit) | Move(unit) if unit.is_tapped:
                return "This unit is tapped: a unit attacks or moves once a turn."
            case Attack() if table.is_first_turn:
                return "The first player does not attack on the game's first turn."
            case Attack(unit, target) if not unit.reaches(target):
                return _out_of_range(unit, target)
        return ""

    def _conceivable(self) -> Iterator[Action]:
        side = self.table.to_decide
        yield Redraw()
        for card in dict.fromkeys(side.hand):
            yield Bond(card)
            yield from (Deploy(card, line) for line in LINES)
            for unit in side.units:
                yield from (LevelUp(card, unit, is_class_change) for is_class_change in (True, False))
        for unit in side.units:
            yield from (Attack(unit, target) for target in self.table.opponent_of(side).units)
            yield Move(unit)

    def _play(self, hand: int, mulligans: int) -> Flow:
        table = self.table
        for side in table.sides:
            yield from self._set_up(side, hand, mulligans)
        side, foe = table.sides
        while True:
            table.active = table.to_decide = side
            side.start_turn()
            table.march()
            if not side.is_dummy:
                yield from self._turn(side, foe)
            while table.boosted:
                table.boosted.pop().boost = 0
            side, foe, table.is_first_turn = foe, side, False

    def _set_up(self, side: Side, hand: int, mulligans: int) -> Flow:
        """The whole hand may be shuffled back for a new one. Then five cards become orbs."""
        self.table.to_decide = side
        for left in range(mulligans, -1, -1):
            side.deal_hand(hand)
            if self.table.log is not None:
                self.table.report(side, "hand", None, cards=[card.id for card in side.hand])
            if not left or side.is_dummy or not isinstance((yield), Redraw):
                break
        side.deal_orbs()

    def _turn(self, side: Side, foe: Side) -> Flow:
        table = self.table
        if not table.is_first_turn:
            table.draw(side)

        table.phase = "bond"
        action = yield
        if isinstance(action, Bond):
            side.bond(action.card)
            table.report(side, "bond", action.card)

        table.phase = "deploy"
        side.unspent = side.bond_count
        while isinstance(action := (yield), Deploy | LevelUp):
            side.hand.remove(action.card)
            if isinstance(action, Deploy):
                self._deploy(side, action)
            else:
                self._level_up(side, action)

        table.phase = "act"
        while not isinstance(action := (yield), Pass):
            if isinstance(action, Attack):
                yield from fight(table, side, foe, action.unit, action.target)
            elif isinstance(action, Move):
                action.unit.is_tapped = True
                table.move(action.unit)
                table.report(side, "move", action.unit.card, line=LINE_NAMES[action.unit.line])

    def _deploy(self, side: Side, action: Deploy) -> None:
        side.unspent -= action.card.cost
        side.enter(action.card, action.line)
        if self.table.log is not None:
            self.table.report(side, "deploy", action.card, paid=action.card.cost, line=LINE_NAMES[action.line])

    def _level_up(self, side: Side, action: LevelUp) -> None:
        """Only a class change draws a card."""
        card, unit = action.card, action.unit
        paid = card.promote if action.is_class_change else card.cost
        side.unspent -= paid
        self.table.report(
            side, "class-change" if action.is_class_change else "level-up", card, paid=paid, on=unit.card.id
        )
        unit.below, unit.card = (*unit.below, unit.card), card
        side.index_units()
        if action.is_class_change:
            unit.is_class_changed = True
            self.table.draw(side)


def _why_not_stacked(side: Field, card: PlayCard, unit: Unit, is_class_change: bool) -> str:
    if card.names.isdisjoint(unit.card.names):
        return "A card goes only on a unit of its own name."
    if is_class_change and card.promote == NEVER:
        return "This card has no class-change cost."
    return _why_not_of_its_name(side, card, unit) or _why_not_paid(
        side, card, card.promote if is_class_change else card.cost
    )


def _why_not_of_its_name(side: Field, card: PlayCard, going_on: Unit | None) -> str:
    is_taken = any(side.by_name.get(name, going_on) is not going_on for name in card.names)
    return "No two units of one name may be in play." if is_taken else ""


def _why_not_paid(side: Field, card: PlayCard, cost: int) -> str:
    if cost == NEVER:
        return "A cost of X is set by a skill that is not played."
    if lacking := sorted(card.colors - side.colors):
        return f"It needs a face-up {' and a '.join(lacking)} bond."
    if cost > side.unspent:
        return f"It costs {cost}, and your bonds can pay {side.unspent} more this turn."
    return ""


def _out_of_range(unit: Unit, target: Unit) -> str:
    if not unit.card.range:
        return "A unit without a range cannot attack."
    reach = " or ".join(map(str, sorted(unit.card.range)))
    return f"The distance is {1 + unit.line + target.line}, and this unit's range is {reach}."
