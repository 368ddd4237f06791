"""A position: a table that is laid out card by card, and moves that are made on it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Literal, NamedTuple

from deckcheck.games.cipher.actions import PASS, Action, Attack, Bond, Deploy, LevelUp, Move, Pick, Use
from deckcheck.games.cipher.board import BACK, FRONT, Board, Field, Phase
from deckcheck.games.cipher.cards import PlayCard
from deckcheck.games.cipher.changes import lay_out, refill_pile
from deckcheck.games.cipher.derived import attack_of, belongs_on
from deckcheck.games.cipher.legality import activated_skills, why_not
from deckcheck.games.cipher.rules import IllegalActionError, apply, proceed
from deckcheck.games.cipher.script import Choose
from deckcheck.games.cipher.table import Dummy, Question, Table, View
from deckcheck.games.cipher.telling import ENDLESS
from deckcheck.phrases import sentence
from deckcheck.simulation.rng import Luck

PLAYERS = ("you", "foe")
ZONES = ("hand", "bonds", "flipped", "pile", "orbs", "open_orbs", "retreat", "boundless")
MoveKind = Literal["bond", "deploy", "move", "attack", "use", "end"]
_PHASES = ("bond", "deploy", "act")
_PHASE_OF = {"bond": "bond", "deploy": "deploy"}


class PlacedUnit(NamedTuple):
    """Its `stack` is from the bottom up."""

    stack: Sequence[PlayCard]
    line: int
    is_tapped: bool = False

    @property
    def top(self) -> PlayCard:
        return self.stack[-1]


class Side(NamedTuple):
    main: PlayCard
    units: Sequence[PlacedUnit]
    zones: Mapping[str, Sequence[PlayCard]]
    dummy: Dummy | None = None


@dataclass(frozen=True)
class PositionMove:
    """What the player whose turn it is does, and both players' answers to what is then asked. Cards are their ids."""

    kind: MoveKind
    card: str = ""
    target: str = ""
    line: int | None = None
    skill: int | None = None
    option: int | None = None
    choose: Sequence[str] = ()
    yes: Sequence[str] = ()
    critical: str = ""
    evade: str = ""


class Refusal(NamedTuple):
    """`move` counts from 1."""

    move: int
    reason: str


def laid_out(sides: Sequence[Side], phase: Phase, seed: int, turn: int = 2, *, went_second: bool = False) -> Table:
    """The table in that turn of the first side's."""
    turns = (turn, turn if went_second else turn - 1)
    fields = [Field(side.main, bool(side.dummy), turn=own) for side, own in zip(sides, turns, strict=True)]
    table = Table(fields, [Luck(Random(seed))] * 2, [])
    board, table.dummy = table.board, sides[1].dummy
    board.phase, board.turns, table.needs_check = phase, sum(turns), True
    for owner, side in enumerate(sides):
        for unit in side.units:
            lay_out(table, [unit.top], owner, "units")
            lay_out(table, unit.stack[:-1], owner, "stacked")
            board.under[unit.top] = tuple(unit.stack[:-1])
        board.back |= {unit.top for unit in side.units if unit.line == BACK}
        board.tapped |= {unit.top for unit in side.units if unit.is_tapped}
        for zone, cards in side.zones.items():
            lay_out(table, cards, owner, zone)
        if not (side.zones.get("pile") or side.dummy):
            refill_pile(table, owner)
    table.note_hand_triggers(table.zone_of)
    proceed(table)
    return table


def after_moves(table: Table, moves: Sequence[PositionMove]) -> tuple[Table, Refusal | None]:
    """A new table, as it is after all the moves, or before the first that is not legal."""
    for number, move in enumerate(moves, 1):
        trial = table.copy()
        trial.asks_the_obvious = True
        try:
            _Mover(trial, move).make()
        except IllegalActionError as error:
            return table, Refusal(number, error.cause)
        table, trial.asks_the_obvious = trial, False
    return table, None


class _Mover:
    """Makes one move, and answers every question from its keys."""

    def __init__(self, table: Table, move: PositionMove) -> None:
        self._table, self._move = table, move
        self._unpicked = list(move.choose)
        self._discards = {"critical": move.critical, "evade": move.evade}

    def make(self) -> None:
        table, move, board = self._table, self._move, self._table.board
        if table.is_over:
            raise IllegalActionError("The game is over.")
        phase, turn = _PHASE_OF.get(move.kind, "act"), board.turns
        while _PHASES.index(board.phase) < _PHASES.index(phase):
            self._take(PASS)
            if table.is_over or board.turns != turn:
                return
        self._take(PASS if move.kind == "end" else _likeliest(table.view(board.active), move))
        if self._discards["critical"]:
            raise IllegalActionError("No critical hit can be made here with that card.")
        if self._discards["evade"]:
            raise IllegalActionError("No attack can be evaded here with that card.")

    def _take(self, action: Action) -> None:
        apply(self._table, action)
        while (question := self._table.question) and not self._table.is_over:
            apply(self._table, self._answer(question))

    def _answer(self, question: Question) -> Action:
        move, options = self._move, question.options
        match question.topic:
            case "may":
                return Pick(0) if question.run and question.run.card.face.id in move.yes else PASS
            case "critical" | "evade" if question.may_pass:
                index = _index_of(self._discards[question.topic], question)
                if index is None:
                    return PASS
                self._discards[question.topic] = ""
                return Pick(index)
            case "branch" | "line":
                wanted = move.option if question.topic == "branch" else move.line
                return Pick(options.index(wanted) if wanted in options else 0)
            case "card" | "orb" | "double" | "evade":
                return self._pick(question)
        return Pick(0)

    def _pick(self, question: Question) -> Action:
        for card_id in self._unpicked:
            if (index := _index_of(card_id, question)) is not None:
                self._unpicked.remove(card_id)
                if isinstance(question.step, Choose) and question.step.verb == "flip":
                    # The bond may be a mere copy of the card that was meant, so that stays, as the last choice.
                    self._unpicked.append(card_id)
                return Pick(index)
        return PASS if question.may_pass else Pick(0)


def _index_of(card_id: str, question: Question) -> int | None:
    options = enumerate(question.options)
    return next((index for index, each in options if isinstance(each, PlayCard) and each.face.id == card_id), None)


def _likeliest(view: View, move: PositionMove) -> Action:
    """Of the actions that the move may mean, the first that is legal, or else the first."""
    actions = list(_meanings(view, move))
    return next((action for action in actions if not why_not(view, action)), actions[0])


def _meanings(view: View, move: PositionMove) -> Iterator[Action]:
    own, foe = view.board.fields[view.player], view.board.fields[1 - view.player]
    if move.kind == "use":
        yield from _uses(view, move)
    elif move.kind == "move":
        yield from map(Move, _copies(move.card, own.units, "That card is not one of the player's units."))
    elif move.kind == "attack":
        targets = _copies(move.target, foe.units, "The target is not one of the other player's units.")
        units = _copies(move.card, own.units, "That card is not one of the player's units.")
        yield from (Attack(unit, target) for unit in units for target in targets)
    else:
        card = _copies(move.card, view.hand, "That card is not in the player's hand.")[0]
        if move.kind == "bond":
            yield Bond(card)
        elif move.line is None and (units := [unit for unit in own.units if belongs_on(view.board, card, unit)]):
            yield from (LevelUp(card, unit) for unit in units)
        else:
            yield Deploy(card, move.line or FRONT)


def _copies(card_id: str, cards: Sequence[PlayCard], otherwise: str) -> list[PlayCard]:
    if not (copies := [card for card in cards if card.face.id == card_id]):
        raise IllegalActionError(otherwise)
    return copies


def _uses(view: View, move: PositionMove) -> list[Use]:
    uses = [use for use in activated_skills(view) if use.card.face.id == move.card]
    line = move.skill or min((use.skill.line for use in uses), default=0)
    if not (meant := [use for use in uses if use.skill.line == line]):
        which = f"on line {move.skill} " if move.skill else ""
        raise IllegalActionError(f"That card has no activated skill {which}that works where it is.")
    return meant


def table_json(table: Table) -> dict[str, object]:
    sides = {name: _side_json(table, owner) for owner, name in enumerate(PLAYERS)}
    winner = None if table.winner is None else PLAYERS[table.winner]
    return {**sides, "winner": winner, "ended": sentence(ENDLESS) if table.is_endless else None}


def _side_json(table: Table, owner: int) -> dict[str, object]:
    board, zones = table.board, table.zones[owner]
    lines = {
        name: [_unit_json(board, unit) for unit in zones["units"] if board.line_of(unit) == line]
        for name, line in (("front", FRONT), ("back", BACK))
    }
    ids = {zone: [card.face.id for card in zones[zone]] for zone in ZONES}
    return {"main": board.fields[owner].main.face.id, **lines, **ids, "orbs": ids["orbs"] + ids["open_orbs"]}


def _unit_json(board: Board, unit: PlayCard) -> dict[str, object]:
    stack = 1 + len(board.under.get(unit, ()))
    return {"id": unit.face.id, "attack": attack_of(board, unit), "tapped": unit in board.tapped, "stack": stack}
