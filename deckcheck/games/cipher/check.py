"""The check, which runs after each action and between the steps of a turn or a battle."""

from __future__ import annotations

from functools import partial

from deckcheck.games.cipher.board import Board
from deckcheck.games.cipher.cards import PlayCard, Term, effects_of
from deckcheck.games.cipher.changes import break_orb, draw, move_card
from deckcheck.games.cipher.derived import grants_on, has
from deckcheck.games.cipher.script import Run, Skill
from deckcheck.games.cipher.skills.running import resolve
from deckcheck.games.cipher.table import Question, Table

_LENT = Term("lent")


def check(table: Table) -> None:
    """Do the first thing that is due. It is called again for as long as the table `needs_check`."""
    if table.draws_owed:
        draw_a_card(table, table.draws_owed.pop(0))
    elif table.waiting and (first := [run for _, run in table.waiting if run.skill.comes_first]):
        _resolve(table, first[0])
    elif table.has_namesakes and (doubles := _doubled_names(table)):
        _keep_one(table, doubles)
    elif table.doomed:
        _remove_destroyed(table)
    elif table.reshuffled and (loser := _without_cards(table)) is not None:
        table.end(1 - loser)
        table.report(loser, "out-of-cards")
    elif table.board.back.issuperset(table.board.fields[1 - table.board.active].units):
        _march(table, 1 - table.board.active)
    elif table.waiting:
        _resolve_a_trigger(table)
    else:
        table.needs_check = False


def lend_skills(board: Board) -> None:
    """Bring up to date the skills that cards have from constant ones. No card has one skill twice."""
    lent: dict[tuple[PlayCard, str], Skill] = {}
    for card in (card for field in board.fields for card in field.units + field.bonds):
        given = [each.skill for each in board.timed if each.card is card and each.term != _LENT]
        has_its_own = {skill.text for skill in (*card.face.skills, *given)}
        for skill in (skill for grant in grants_on(board, "lends", card) for skill in grant.values):
            if skill.text not in has_its_own and skill.zone == ("units" if board.is_in_play(card) else "bonds"):
                lent.setdefault((card, skill.text), skill)
    pairs = tuple((card, skill) for (card, _), skill in lent.items())
    in_force = {(each.card, each.skill) for each in board.timed if each.term == _LENT}
    if pairs != board.lent or len(in_force) != len(pairs):
        board.end_those_until("lent")
        board.put_in_force([effect for card, skill in pairs for effect in effects_of(card, skill, term=_LENT)])
        board.lent = pairs


def draw_a_card(table: Table, player: int) -> None:
    if (card := draw(table, player)) and table.log is not None:
        table.report(player, "draw", card)


def _doubled_names(table: Table) -> list[PlayCard]:
    """Units of one name, none of which allows it."""
    board = table.board
    for field in board.fields:
        for unit in field.units:
            group = [unit, *field.namesakes(unit)]
            if len(group) > 1 and not any(has(board, "many_of_name", each) for each in group):
                return group
    return []


def _keep_one(table: Table, doubles: list[PlayCard]) -> None:
    """The Main Character stays, or else the one that their owner picks."""
    may_stay = list(filter(table.board.is_main, doubles)) or doubles
    table.ask(Question(doubles[0].owner, "double", may_stay), partial(_retire_others, doubles))


def _retire_others(doubles: list[PlayCard], table: Table, kept: PlayCard) -> None:
    for unit in doubles:
        if unit is not kept:
            table.report(unit.owner, "double", unit)
            move_card(table, unit, "retreat")


def _remove_destroyed(table: Table) -> None:
    """A Main Character stays, and its player takes orbs instead. With none to take, they lose."""
    unit = next(iter(table.doomed))
    orbs = table.doomed.pop(unit)
    if not table.board.is_main(unit):
        move_card(table, unit, "retreat")
    elif table.board.fields[unit.owner].orb_count:
        _take_orbs(table, unit.owner, orbs)
    else:
        table.end(1 - unit.owner)
        table.report(1 - unit.owner, "win")


def _take_orbs(table: Table, player: int, count: int) -> None:
    zones = table.zones[player]
    if count and (orbs := zones["orbs"] + zones["open_orbs"]):
        table.ask(Question(player, "orb", orbs), partial(_take_orb, count))


def _take_orb(count: int, table: Table, orb: PlayCard) -> None:
    """It breaks for the same cause for which the Main Character was destroyed."""
    cause = next(each.cause for each in reversed(table.board.history) if each.event == "destroyed")
    break_orb(table, orb, cause)
    table.report(orb.owner, "orb" if table.zone_of[orb] == "hand" else "burnt-orb", orb)
    _take_orbs(table, orb.owner, count - 1)


def _without_cards(table: Table) -> int | None:
    """The player whose pile and retreat are both empty."""
    for player, field in enumerate(table.board.fields):
        if not (field.counts["pile"] or field.retreat or field.is_dummy):
            return player
    return None


def _march(table: Table, player: int) -> None:
    """When the front line of the player who is waiting is empty, their whole back line moves up."""
    table.board.back.difference_update(table.board.fields[player].units)
    table.report(player, "march")


def _resolve_a_trigger(table: Table) -> None:
    """The latest come first, and among those the turn player's, in the order that their player likes."""
    latest = table.waiting[-1][0]
    runs = [run for raised, run in table.waiting if raised == latest]
    runs = [run for run in runs if run.card.owner == table.board.active] or runs
    table.ask(Question(runs[0].card.owner, "order", runs), _resolve)


def _resolve(table: Table, run: Run) -> None:
    table.waiting = [pair for pair in table.waiting if pair[1] is not run]
    resolve(table, run)
