"""Playing a game: set it up, and apply one legal action at a time until it is over."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from deckcheck.errors import DeckcheckError
from deckcheck.games.cipher import battle, changes, turns
from deckcheck.games.cipher.actions import Action, Attack, Bond, Deploy, LevelUp, Move, Pass, Pick, Use
from deckcheck.games.cipher.board import LINE_NAMES, Field
from deckcheck.games.cipher.cards import NEVER, NO_NAMES, PlayCard
from deckcheck.games.cipher.changes import BY_PLAY
from deckcheck.games.cipher.check import check
from deckcheck.games.cipher.derived import cost_of, promotion_cost_of
from deckcheck.games.cipher.legality import stacking_cost, why_not
from deckcheck.games.cipher.script import Run
from deckcheck.games.cipher.skills.running import resolve
from deckcheck.games.cipher.table import Table
from deckcheck.simulation.log import LogEntry
from deckcheck.simulation.rng import Luck


class IllegalActionError(DeckcheckError):
    """The rules refuse an action. The table is as it was."""


class Player(NamedTuple):
    """One player's cards. The dummy is the one who has `dummy_supports` to flip."""

    main: PlayCard
    deck: Sequence[PlayCard]
    dummy_supports: Sequence[PlayCard] = ()


def new_game(
    players: Sequence[Player],
    luck: Sequence[Luck],
    first: int = 0,
    log: list[LogEntry] | None = None,
    hand: int = turns.HAND,
    mulligans: int = turns.MULLIGANS,
) -> Table:
    table = Table([Field(player.main, bool(player.dummy_supports)) for player in players], luck, log)
    table.board.active = first
    table.agenda.append(turns.start_turn)
    for owner in (1 - first, first):
        player = players[owner]
        changes.lay_out(table, [player.main], owner, "units")
        table.agenda.append(partial(turns.deal, owner, player.deck, hand, mulligans))
        table.dummy_supports = table.dummy_supports or player.dummy_supports
    proceed(table)
    return table


def apply(table: Table, action: Action) -> None:
    """Take the action for the player who is to decide, and play on until somebody has to decide again."""
    if table.is_over:
        raise IllegalActionError("The game is over.")
    if reason := why_not(table.view(table.to_decide), action):
        raise IllegalActionError(reason)
    if table.question:
        table.answer(action.index if isinstance(action, Pick) else None)
    else:
        table.resolved = 0
        _take(table, action)
    proceed(table)


def proceed(table: Table) -> None:
    """Work through the checks and the agenda, until somebody has to decide or the game is over."""
    while not table.question and table.winner is None and not table.is_endless:
        if table.needs_check:
            check(table)
        elif table.agenda:
            table.agenda.pop()(table)
        else:
            break


def _take(table: Table, action: Action) -> None:
    board = table.board
    match action:
        case Pass():
            table.agenda.append(turns.AFTER[board.phase])
        case Attack(unit, target):
            battle.declare(table, unit, target)
        case Bond(card):
            changes.move_card(table, card, "bonds", cause=BY_PLAY)
            table.report(card.owner, "bond", card)
            table.agenda.append(turns.AFTER["bond"])
        case Deploy(card, line):
            paid = cost_of(board, card)
            board.fields[card.owner].spent += paid
            table.report(card.owner, "deploy", card, paid=paid, line=LINE_NAMES[line])
            changes.deploy(table, card, line, BY_PLAY)
        case LevelUp(card, unit):
            paid, is_class_change = stacking_cost(board, card), promotion_cost_of(board, card) != NEVER
            board.fields[card.owner].spent += paid
            kind = "class-change" if is_class_change else "level-up"
            table.report(card.owner, kind, card, paid=paid, on=unit.face.id)
            changes.level_up(table, card, unit, BY_PLAY, is_class_change=is_class_change)
        case Move(unit):
            changes.tap(table, unit, BY_PLAY)
            changes.change_line(table, unit, BY_PLAY)
            table.report(unit.owner, "move", unit, line=LINE_NAMES[board.line_of(unit)])
        case Use(card, skill):
            board.uses += 1
            resolve(table, Run(card, skill, NO_NAMES, skill.steps))
