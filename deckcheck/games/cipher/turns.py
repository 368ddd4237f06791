"""The set-up and a turn, step by step. The check runs between the steps."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from deckcheck.games.cipher.board import Board, Field, Phase
from deckcheck.games.cipher.cards import NO_NAMES, NO_SKILL, Effect, PlayCard, Term
from deckcheck.games.cipher.changes import NO_CAUSE, lay_out, raise_event, untap
from deckcheck.games.cipher.check import draw_a_card
from deckcheck.games.cipher.derived import has
from deckcheck.games.cipher.script import Grant
from deckcheck.games.cipher.table import YES, Question, Table, Task

HAND, MULLIGANS, ORBS = 6, 1, 5


def deal(player: int, deck: Sequence[PlayCard], hand: int, mulligans: int, table: Table) -> None:
    """The whole hand may be shuffled back for a new one. Then five cards become orbs."""
    table.zones[player]["hand"].clear()
    table.board.fields[player].counts["hand"] = 0
    is_dummy = table.board.fields[player].is_dummy
    cards = deck if is_dummy else table.luck[player].shuffled_deck(deck)
    lay_out(table, cards[:hand], player, "hand")
    if table.log is not None:
        table.report(player, "hand", cards=[card.face.id for card in cards[:hand]])

    def keep_or_redraw(table: Table, answer: str | None) -> None:
        if answer:
            deal(player, deck, hand, mulligans - 1, table)
        else:
            lay_out(table, cards[hand : hand + ORBS], player, "orbs")
            lay_out(table, cards[hand + ORBS :], player, "pile")

    if mulligans and not is_dummy:
        table.ask(Question(player, "redraw", [YES], may_pass=True), keep_or_redraw)
    else:
        keep_or_redraw(table, None)


def start_turn(table: Table) -> None:
    """The start's triggers come before the untap and the draw."""
    board = table.board
    field = board.fields[board.active]
    board.phase = "start"
    board.turns += 1
    field.turn += 1
    field.spent = board.attacks = board.uses = 0
    board.attacked.clear()
    board.moved.clear()
    board.used.clear()
    board.history = ()
    # The player who now waits may have to march.
    table.needs_check = bool(board.back)
    if table.dummy and field.is_dummy:
        _let_the_dummy_grow(board, field, table.dummy.attacks)
        table.agenda += (end_turn, _untap)
    else:
        table.agenda += (_draw_and_begin, _untap)
    raise_event(table, "turn_starts")


def _let_the_dummy_grow(board: Board, field: Field, attacks: Sequence[int]) -> None:
    if 1 < field.turn <= len(attacks) and (gain := attacks[field.turn - 1] - attacks[field.turn - 2]):
        board.put_in_force([Effect("attack", field.main, NO_SKILL, Grant("attack", gain), NO_NAMES, Term("game"))])


def _untap(table: Table) -> None:
    board = table.board
    for unit in board.fields[board.active].units:
        if unit in board.tapped and not has(board, "no_untap", unit):
            untap(table, unit, NO_CAUSE)


def _draw_and_begin(table: Table) -> None:
    """The first player does not draw on the game's first turn."""
    if table.board.turns > 1:
        draw_a_card(table, table.board.active)
    table.agenda.append(BEGIN["bond"])


def _begin_phase(phase: Phase, event: str, table: Table) -> None:
    table.board.phase = phase
    raise_event(table, event)


def end_turn(table: Table) -> None:
    """The end's triggers come before effects expire."""
    _begin_phase("end", "turn_ends", table)
    table.agenda.append(_hand_over)


def _hand_over(table: Table) -> None:
    board = table.board
    if board.timed:
        board.end([effect for effect in board.timed if effect.term and effect.term.last_turn == board.turns])
    board.active = 1 - board.active
    start_turn(table)


BEGIN: dict[str, Task] = {
    "bond": partial(_begin_phase, "bond", "bond_phase"),
    "deploy": partial(_begin_phase, "deploy", "deploy_phase"),
    "act": partial(_begin_phase, "act", "action_phase"),
}


def _end_phase(event: str, following: Task, table: Table) -> None:
    table.agenda.append(following)
    raise_event(table, event)


# What follows when a player is done with each phase.
AFTER: dict[str, Task] = {
    "bond": partial(_end_phase, "bond_phase_ends", BEGIN["deploy"]),
    "deploy": partial(_end_phase, "deploy_phase_ends", BEGIN["act"]),
    "act": end_turn,
}
