"""Writing a table as a position. It must be the first player's turn, with nothing asked."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import count
from os.path import lexists
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.items import Array

from deckcheck.files.saving import save
from deckcheck.games.cipher.board import LINE_NAMES
from deckcheck.games.cipher.cards import Effect, Face, PlayCard
from deckcheck.games.cipher.dummy import BLANK, DUMMY_ID
from deckcheck.games.cipher.positions import PLAYERS, ZONES
from deckcheck.games.cipher.script import Skill
from deckcheck.games.cipher.skills.modifiers import MODIFIERS, as_script
from deckcheck.games.cipher.table import Table

_BY_TURNS_TO_GO = ("turn", "next_turn", "own_next_turn")


def save_position(table: Table, folder: Path) -> Path:
    """Under the first name that is free."""
    path = next(path for number in count(1) if not lexists(path := folder / f"position-{number}.toml"))
    save(path, position_text(table).encode())
    return path


def position_text(table: Table) -> str:
    board, writer = table.board, _Writer(table)
    own, foe = board.fields
    written = {
        "version": 1,
        "turn": own.turn,
        "second": foe.turn == own.turn,
        "phase": board.phase,
        **{player: writer.side(owner) for owner, player in enumerate(PLAYERS)},
        "this_turn": writer.this_turn(),
        "effects": [writer.effect(effect) for effect in board.gifts() if not _gives_nothing(effect)],
    }
    return tomlkit.dumps(_without_blanks(written))


class _Writer:
    def __init__(self, table: Table) -> None:
        self._table, self._board = table, table.board
        # The cards of each zone, in the order in which they will be read back.
        self._zones = [dict(zones) for zones in table.zones]
        for zones in self._zones:
            zones["units"] = sorted(zones["units"], key=table.board.line_of)
            zones["stacked"] = [card for unit in zones["units"] for card in table.board.under.get(unit, ())]

    def side(self, owner: int) -> dict[str, Any]:
        board, zones, field = self._board, self._zones[owner], self._board.fields[owner]
        lines = {
            name: _listed([*board.under.get(unit, ()), unit] for unit in zones["units"] if board.line_of(unit) == line)
            for line, name in enumerate(LINE_NAMES)
        }
        side = {
            "dummy": field.is_dummy,
            "main": self._copy(field.main),
            **lines,
            "tapped": [self._copy(unit) for unit in zones["units"] if unit in board.tapped],
            **{zone: _listed([card] for card in zones[zone]) for zone in ZONES},
            "reshuffled": owner in self._table.reshuffled,
            "seen": self._placed_cards(self._table.seen[owner]),
        }
        return _without_blanks(side)

    def this_turn(self) -> dict[str, Any]:
        board = self._board
        used = {(self._placed(card), _skill(card, each)) for card, each in board.used if each in board.skills_of(card)}
        happened = [
            {"event": each.event, "card": self._placed(each.card), "by": sorted(each.cause.words)}
            for each in board.history
        ]
        turn = {
            "spent": board.fields[0].spent,
            "attacks": board.attacks,
            "attacked": sorted(self._placed_cards(board.attacked)),
            "moved": sorted(self._placed_cards(board.moved)),
            "used": _rows({"card": card, "skill": skill} for card, skill in sorted(used, key=str)),
            "happened": _rows(happened),
        }
        return _without_blanks(turn)

    def effect(self, effect: Effect) -> dict[str, Any]:
        term = effect.term
        assert term
        gets = f"{{{effect.skill.text}}}" if effect.is_of_a_given_skill else as_script(effect.grant)
        words = re.findall(r"\w+", gets)
        written = {
            "on": self._placed(effect.card),
            "get": gets,
            "until": _BY_TURNS_TO_GO[term.last_turn - self._board.turns] if term.last_turn else term.until,
            "for_the_player": term.outlives_its_card,
            "names": {name: self._placed_cards(cards) for name, cards in effect.names.items() if name in words},
        }
        if effect.is_of_a_given_skill:
            written |= {"skill": effect.skill.line, "origin": sorted(effect.skill.origin)}
        return _without_blanks(written)

    def _placed_cards(self, cards: Iterable[PlayCard]) -> list[str]:
        """The dummy's support is in no zone once its battle is over."""
        return [self._placed(card) for card in cards if card in self._table.zone_of]

    def _placed(self, card: PlayCard) -> str:
        place = ("foe." if card.owner else "") + self._table.zone_of[card]
        return self._copy(card) if place == "units" else f"{place}: {self._copy(card)}"

    def _copy(self, card: PlayCard) -> str:
        """With its number, if its zone has several."""
        copies = [each for each in self._zones[card.owner][self._table.zone_of[card]] if each.face.id == card.face.id]
        return _word_for(card.face) + (f" #{copies.index(card) + 1}" if len(copies) > 1 else "")


def _gives_nothing(effect: Effect) -> bool:
    """As the colours of a card that has none."""
    if effect.is_of_a_given_skill:
        return False
    return MODIFIERS[effect.key].takes in ("numbers", "symbols") and not effect.grant.values


def _skill(card: PlayCard, skill: Skill) -> int | str:
    """Its line, if it is the whole of one, and else its script."""
    is_a_whole_line = [each.text for each in card.face.skills if each.line == skill.line] == [skill.text]
    return skill.line if is_a_whole_line else skill.text


def _word_for(face: Face) -> str:
    if face is BLANK or face.id == DUMMY_ID:
        return face.id or "blank"
    return face.code or face.title


def _listed(stacks: Iterable[Sequence[PlayCard]]) -> Array:
    """One to a line, with its top card's name."""
    array = tomlkit.array()
    for stack in stacks:
        top = stack[-1].face
        array.add_line(" > ".join(_word_for(card.face) for card in stack), comment=top.title if top.code else None)
    array.add_line(indent="")
    return array


def _rows(rows: Iterable[Mapping[str, Any]]) -> Array:
    array = tomlkit.array().multiline(multiline=True)
    for row in rows:
        array.append(table := tomlkit.inline_table())
        table.update(row)
    return array


def _without_blanks(table: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in table.items() if value}
