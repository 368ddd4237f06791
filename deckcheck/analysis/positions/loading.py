"""Reading a Cipher position from its TOML file, and the answer to `playtest --position`."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple, get_args

from deckcheck.analysis.positions.keys import MOST_CARDS, WrittenMove, WrittenPosition, WrittenSide
from deckcheck.analysis.positions.memory import restore_memory
from deckcheck.building.card_line import items_in
from deckcheck.cards.card import Card
from deckcheck.cards.catalog import Catalog
from deckcheck.cards.lookup.matching import suggest
from deckcheck.cards.store.loading import store
from deckcheck.errors import DeckcheckError, UnknownFactsError
from deckcheck.files.text import normalized
from deckcheck.files.toml import Key, TomlFile
from deckcheck.files.validation import validated
from deckcheck.games.cipher.board import LINE_NAMES
from deckcheck.games.cipher.cards import Face, PlayCard
from deckcheck.games.cipher.decks import NEEDED_FIELDS, face_of, require_scripts, with_skills
from deckcheck.games.cipher.dummy import BLANK, dummy
from deckcheck.games.cipher.positions import (
    PLAYERS,
    ZONES,
    MoveKind,
    PlacedUnit,
    PositionMove,
    Refusal,
    Side,
    after_moves,
    laid_out,
    table_json,
)
from deckcheck.games.cipher.skills.library import NOT_PLAYED
from deckcheck.games.cipher.table import Table
from deckcheck.phrases import did_you_mean, listing, quoted, sentences

_OF_THE_DUMMY = re.compile(r"(?P<copies>\d{1,3} )?(?P<name>dummy|blank)")
_UNITS = "the top card of a unit in front or back"


class Position(NamedTuple):
    """The table after the file's moves. `not_played` are the names of its cards that have a line without a script."""

    table: Table
    refused: Refusal | None
    refused_line: int
    not_played: list[str]

    def to_json(self) -> dict[str, object]:
        refused = self.refused and self.refused._asdict()
        return {**table_json(self.table), "refused": refused, "not_played": self.not_played}


def read_position(path: Path, seed: int, *, by_hand: bool = False) -> Position:
    """With `by_hand`, `you` may have cards whose text has no script."""
    file = TomlFile.read(path)
    written = validated(file, WrittenPosition)
    reader = _Reader(file, store().catalog("cipher"), has_a_dummy=written.foe.dummy, by_hand=by_hand)
    sides = [reader.side(side, owner) for owner, side in enumerate((written.you, written.foe))]
    moves = [reader.move(move, index) for index, move in enumerate(written.moves)]
    table = laid_out(sides, written.phase, seed, written.turn, went_second=written.second)
    restore_memory(table, written, file, reader.copy_among)
    table, refused = after_moves(table, moves)
    not_played = [face.title for face in reader.faces.values() if NOT_PLAYED in face.script]
    return Position(table, refused, file.line_of("moves", refused.move - 1) if refused else 0, not_played)


class _Reader:
    def __init__(self, file: TomlFile, catalog: Catalog, *, has_a_dummy: bool, by_hand: bool) -> None:
        self._file, self._catalog, self._by_hand = file, catalog, by_hand
        self._dummy = dummy(0) if has_a_dummy else None
        self.faces: dict[tuple[str, str], Face] = {}
        self._count = 0

    def side(self, side: WrittenSide, owner: int) -> Side:
        player, self._count = PLAYERS[owner], 0
        units = [unit for line in (0, 1) for unit in self._units(side, owner, line)]
        if not units:
            raise self._file.error(f"{player} has no Main Character: put a unit in front or back", player)
        tops = [unit.top for unit in units]
        main = self.copy_among(tops, _UNITS, side.main, (player, "main")) if side.main else tops[0]
        tapped = self._tapped(side, tops, player)
        zones = {
            zone: [
                card
                for index, text in enumerate(getattr(side, zone))
                for card in self._copies(text, (player, zone, index), owner)
            ]
            for zone in ZONES
        }
        the_dummy = self._dummy.dummy if self._dummy and owner else None
        if not (zones["pile"] or zones["retreat"] or the_dummy):
            raise self._file.error(f"{player} has no card in the pile or the retreat, and so has lost", player, "pile")
        self._require_different_names(units, side, player)
        return Side(main, [unit._replace(is_tapped=unit.top in tapped) for unit in units], zones, the_dummy)

    def _tapped(self, side: WrittenSide, units: Sequence[PlayCard], player: str) -> list[PlayCard]:
        """Without a number, each copy that is named is one more."""
        tapped: list[PlayCard] = []
        for index, text in enumerate(side.tapped):
            key, (card, number) = (player, "tapped", index), _split(text)
            for _ in self._ids(card, key):
                among = units if number else [unit for unit in units if unit not in tapped]
                tapped.append(self.copy_among(among, _UNITS, text, key))
        return tapped

    def copy_among(self, cards: Sequence[PlayCard], what: str, text: str, key: Key) -> PlayCard:
        """The first copy of the card that the text names; with `#2` after it, the second."""
        card, number = _split(text)
        card_id = self._ids(card, key)[0]
        copies = [each for each in cards if each.face.id == card_id]
        wanted = max(number, 1)
        if len(copies) < wanted:
            raise self._file.error(f"{quoted(text)} is not {what}", *key)
        return copies[wanted - 1]

    def _units(self, side: WrittenSide, owner: int, line: int) -> Iterator[PlacedUnit]:
        for index, text in enumerate(getattr(side, LINE_NAMES[line])):
            key = (PLAYERS[owner], LINE_NAMES[line], index)
            cards = [card for part in text.split(">") for card in self._copies(part.strip(), key, owner)]
            yield from [PlacedUnit(cards, line)] if ">" in text else (PlacedUnit([card], line) for card in cards)

    def _require_different_names(self, units: Sequence[PlacedUnit], side: WrittenSide, player: str) -> None:
        for index, unit in enumerate(units):
            group = [other.top for other in units if other.top.shares_a_name(unit.top)]
            is_second = any(other.top in group for other in units[:index])
            if is_second and not any(map(_allows_its_name_twice, group)):
                names = listing(quoted(card.face.title) for card in group)
                raise self._file.error(
                    f"no two units of one name may be in play: {names}", player, LINE_NAMES[unit.line]
                )

    def move(self, move: WrittenMove, index: int) -> PositionMove:
        key = ("moves", index)
        kinds: list[MoveKind] = [kind for kind in get_args(MoveKind) if getattr(move, kind) is not None]
        if len(kinds) != 1:
            raise self._file.error(f"a move needs exactly one of {listing(get_args(MoveKind), 'or')}", *key)
        if (move.attack is None) != (move.target is None):
            raise self._file.error("attack and target go together", *key)
        if move.skill and not move.use:
            raise self._file.error("skill goes with use", *key)
        return PositionMove(
            kind=kinds[0],
            card="" if move.end else self._one_id(getattr(move, kinds[0]), key),
            target=self._one_id(move.target, key),
            line=None if move.line is None else LINE_NAMES.index(move.line),
            skill=move.skill,
            option=move.option,
            choose=[card_id for text in move.choose for card_id in self._ids(text, key)],
            yes=[card_id for text in move.yes for card_id in self._ids(text, key)],
            critical=self._one_id(move.critical, key),
            evade=self._one_id(move.evade, key),
        )

    def _one_id(self, text: str | None, key: Key) -> str:
        if text is None:
            return ""
        if len(ids := self._ids(text, key)) > 1:
            raise self._file.error(f"{quoted(text)} is several cards, and one must stand here", *key)
        return ids[0]

    def _ids(self, text: str, key: Key) -> list[str]:
        return [face.id for face in self._dummys_faces(text)] or [card.id for card, _ in self._cards(text, key)]

    def _dummys_faces(self, text: str) -> list[Face]:
        if not self._dummy or not (found := _OF_THE_DUMMY.fullmatch(normalized(text).strip().lower())):
            return []
        return [self._dummy.main.face if found["name"] == "dummy" else BLANK] * int(found["copies"] or 1)

    def _copies(self, text: str, key: Key, owner: int) -> list[PlayCard]:
        if not (owner and self._dummy):
            faces = [self._face(card, code, key, owner) for card, code in self._cards(text, key)]
        elif not (faces := self._dummys_faces(text)):
            raise self._file.error('the dummy\'s unit is "dummy", and its other cards are "blank"', *key)
        self._count += len(faces)
        if self._count > MOST_CARDS:
            raise self._too_many_error(key)
        return [PlayCard(face, owner) for face in faces]

    def _face(self, card: Card, code: str, key: Key, owner: int) -> Face:
        try:
            if owner or not self._by_hand:
                require_scripts([card])
            if (card.id, code) not in self.faces:
                if lacking := [field for field in NEEDED_FIELDS if card.values(field) is None]:
                    raise UnknownFactsError(f"the {listing(lacking)} of {quoted(card.name)} must be known to play it")
                self.faces[card.id, code] = with_skills(face_of(card, code))
        except DeckcheckError as error:
            raise error.at(self._file.path, self._file.line_of(*key)) from None
        return self.faces[card.id, code]

    def _cards(self, text: str, key: Key) -> list[tuple[Card, str]]:
        """Each copy that the text names, with its printing's code."""
        try:
            items = items_in(self._catalog, text, names_first=True)
        except DeckcheckError as error:
            raise self._file.error(error.cause, *key) from None
        if sum(item.copies for item in items) > MOST_CARDS:
            raise self._too_many_error(key)
        for item in items:
            if not item.reference.card.is_known:
                raise self._file.error(self._unknown(item.reference.text), *key)
        if not (cards := [(item.reference.card, item.reference.code) for item in items for _ in range(item.copies)]):
            raise self._file.error(f"{quoted(text)} is no card at all", *key)
        return cards

    def _unknown(self, text: str) -> str:
        close = [card.name for card in suggest(self._catalog, text, 1)]
        return sentences(f"unknown card {quoted(text)}.", did_you_mean(close), self._catalog.update_advice)

    def _too_many_error(self, key: Key) -> DeckcheckError:
        return self._file.error(f"a player's cards are over the limit of {MOST_CARDS}", *key)


def _split(text: str) -> tuple[str, int]:
    """The card, and the number of its copy or else 0."""
    card, sign, number = text.rpartition(" #")
    return (card, int(number)) if sign and number.isdecimal() and len(number) < 4 else (text, 0)


def _allows_its_name_twice(card: PlayCard) -> bool:
    return any(grant.kind == "many_of_name" for skill in card.face.skills for grant in skill.grants)
