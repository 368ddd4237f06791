"""Playing a game: set it up, and apply one legal action at a time until it is over."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from deckcheck.errors import DeckcheckError
from deckcheck.games.cipher import battle, changes, turns
from deckcheck.games.cipher.actions import Action, Attack, Bond, Deploy, LevelUp, Move, Pass, Pick, Use
from deckcheck.games.cipher.board import LINE_NAMES, Field
from deckcheck.games.cipher.cards import NEVER, NO_NAMES, PlayCard
from deckcheck.games.cipher.changes import BY_PLAY
from deckcheck.games.cipher.check import check, lend_skills
from deckcheck.games.cipher.derived import cost_of, promotion_cost_of
from deckcheck.games.cipher.legality import stacking_cost, why_not, why_not_an_answer
from deckcheck.games.cipher.script import Run
from deckcheck.games.cipher.skills.running import resolve
from deckcheck.games.cipher.table import Dummy, Table
from deckcheck.simulation.log import LogEntry
from deckcheck.simulation.rng import Luck


class IllegalActionError(DeckcheckError):
    """The rules refuse an action. The table is as it was."""


class Player(NamedTuple):
    """One player's cards. One of the two may be the `dummy`."""

    main: PlayCard
    deck: Sequence[PlayCard]
    dummy: Dummy | None = None


def new_game(
    players: Sequence[Player],
    luck: Sequence[Luck],
    first: int = 0,
    log: list[LogEntry] | None = None,
    hand: int = turns.HAND,
    mulligans: int = turns.MULLIGANS,
) -> Table:
    table = Table([Field(player.main, bool(player.dummy)) for player in players], luck, log)
    table.board.active = first
    table.agenda.append(turns.start_turn)
    for owner in (1 - first, first):
        player = players[owner]
        changes.lay_out(table, [player.main], owner, "units")
        table.agenda.append(partial(turns.deal, owner, player.deck, hand, mulligans))
        table.note_hand_triggers((player.main, *player.deck))
        table.dummy = table.dummy or player.dummy
    proceed(table)
    return table


def apply(table: Table, action: Action) -> None:
    """Take the action for the player who is to decide, and play on until somebody has to decide again."""
    question = table.question
    if table.is_over:
        raise IllegalActionError("The game is over.")
    if reason := why_not_an_answer(question, action) if question else why_not(table.view(table.board.active), action):
        raise IllegalActionError(reason)
    if question:
        table.answer(action.index if isinstance(action, Pick) else None)
    else:
        table.resolved = 0
        _TAKE[type(action)](table, action)
    proceed(table)


def proceed(table: Table) -> None:
    """Work through the checks and the agenda, until somebody has to decide or the game is over."""
    while not (table.question or table.is_over):
        if "lends" in table.board.in_force or table.board.lent:
            lend_skills(table.board)
        if table.needs_check:
            check(table)
        elif table.agenda:
            table.agenda.pop()(table)
        else:
            break


def _pass(table: Table, action: Pass) -> None:
    turns.AFTER[table.board.phase](table)


def _bond(table: Table, action: Bond) -> None:
    changes.move_card(table, action.card, "bonds", cause=BY_PLAY)
    table.report(action.card.owner, "bond", action.card)
    table.agenda.append(turns.AFTER["bond"])


def _deploy(table: Table, action: Deploy) -> None:
    card, paid = action.card, cost_of(table.board, action.card)
    table.board.fields[card.owner].spent += paid
    table.report(card.owner, "deploy", card, paid=paid, line=LINE_NAMES[action.line])
    changes.deploy(table, card, action.line, BY_PLAY)


def _level_up(table: Table, action: LevelUp) -> None:
    board, card = table.board, action.card
    paid, is_class_change = stacking_cost(board, card, action.unit), promotion_cost_of(board, card) != NEVER
    board.fields[card.owner].spent += paid
    table.report(card.owner, "class-change" if is_class_change else "level-up", card, paid=paid, on=action.unit.face.id)
    changes.level_up(table, card, action.unit, BY_PLAY, is_class_change=is_class_change)


def _attack(table: Table, action: Attack) -> None:
    battle.declare(table, action.unit, action.target)


def _move(table: Table, action: Move) -> None:
    changes.tap(table, action.unit, BY_PLAY)
    changes.change_line(table, action.unit, BY_PLAY)
    table.report(action.unit.owner, "move", action.unit, line=LINE_NAMES[table.board.line_of(action.unit)])


def _use(table: Table, action: Use) -> None:
    table.board.uses += 1
    resolve(table, Run(action.card, action.skill, NO_NAMES, action.skill.steps))


_TAKE: dict[type[Action], Callable[[Table, Any], None]] = {
    Pass: _pass,
    Bond: _bond,
    Deploy: _deploy,
    LevelUp: _level_up,
    Attack: _attack,
    Move: _move,
    Use: _use,
}
