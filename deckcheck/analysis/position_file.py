"""Reading a Cipher position from its TOML file, and the answer to `playtest --position`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated, Literal, NamedTuple, get_args

from pydantic import Field

from deckcheck.building.card_line import items_in
from deckcheck.cards.card import Card
from deckcheck.cards.catalog import Catalog
from deckcheck.cards.lookup.matching import suggest
from deckcheck.cards.store.loading import store
from deckcheck.errors import DeckcheckError, UnknownFactsError
from deckcheck.files.toml import Key, TomlFile
from deckcheck.files.validation import TomlTable, validated
from deckcheck.games.cipher.board import LINE_NAMES
from deckcheck.games.cipher.cards import Face, PlayCard
from deckcheck.games.cipher.decks import NEEDED_FIELDS, face_of, require_scripts, with_skills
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

MOST_CARDS, MOST_MOVES = 500, 200
_Cards = Annotated[list[str], Field(default_factory=list, max_length=MOST_CARDS)]
_FromOne = Annotated[int, Field(ge=1)]


class _Move(TomlTable):
    bond: str | None = None
    deploy: str | None = None
    move: str | None = None
    attack: str | None = None
    use: str | None = None
    end: Literal[True] | None = None
    target: str | None = None
    line: Literal["front", "back"] | None = None
    skill: _FromOne | None = None
    option: _FromOne | None = None
    choose: _Cards
    yes: _Cards
    critical: str | None = None
    evade: str | None = None


class _Side(TomlTable):
    main: str | None = None
    front: _Cards
    back: _Cards
    tapped: _Cards
    hand: _Cards
    bonds: _Cards
    flipped: _Cards
    pile: _Cards
    orbs: _Cards
    open_orbs: _Cards
    retreat: _Cards
    boundless: _Cards


class _File(TomlTable):
    phase: Literal["bond", "deploy", "act"] = "act"
    moves: list[_Move] = Field(default_factory=list, max_length=MOST_MOVES)
    you: _Side
    foe: _Side


class Position(NamedTuple):
    """The table after the file's moves. `not_played` are the names of its cards that have a line without a script."""

    table: Table
    refused: Refusal | None
    refused_line: int
    not_played: list[str]

    def to_json(self) -> dict[str, object]:
        refused = self.refused and self.refused._asdict()
        return {**table_json(self.table), "refused": refused, "not_played": self.not_played}


def read_position(path: Path, seed: int) -> Position:
    file = TomlFile.read(path)
    written = validated(file, _File)
    reader = _Reader(file, store().catalog("cipher"))
    sides = [reader.side(getattr(written, name), owner) for owner, name in enumerate(PLAYERS)]
    moves = [reader.move(move, index) for index, move in enumerate(written.moves)]
    table, refused = after_moves(laid_out(sides, written.phase, seed), moves)
    not_played = [face.title for face in reader.faces.values() if NOT_PLAYED in face.script]
    return Position(table, refused, file.line_of("moves", refused.move - 1) if refused else 0, not_played)


class _Reader:
    def __init__(self, file: TomlFile, catalog: Catalog) -> None:
        self._file, self._catalog = file, catalog
        self.faces: dict[tuple[str, str], Face] = {}
        self._count = 0

    def side(self, side: _Side, owner: int) -> Side:
        player, self._count = PLAYERS[owner], 0
        units = [unit for line in (0, 1) for unit in self._units(side, owner, line)]
        if not units:
            raise self._file.error(f"{player} has no Main Character: put a unit in front or back", player)
        main = self._unit_named(side.main, units, (player, "main")) if side.main else units[0]
        for index, text in enumerate(side.tapped):
            for _ in self._cards(text, (player, "tapped", index)):
                unit = self._unit_named(text, [unit for unit in units if not unit.is_tapped], (player, "tapped", index))
                units[units.index(unit)] = unit._replace(is_tapped=True)
        zones = {
            zone: [
                card
                for index, text in enumerate(getattr(side, zone))
                for card in self._copies(text, (player, zone, index), owner)
            ]
            for zone in ZONES
        }
        if not (zones["pile"] or zones["retreat"]):
            raise self._file.error(f"{player} has no card in the pile or the retreat, and so has lost", player, "pile")
        self._require_different_names(units, side, player)
        return Side(main.top, units, zones)

    def _units(self, side: _Side, owner: int, line: int) -> Iterator[PlacedUnit]:
        for index, text in enumerate(getattr(side, LINE_NAMES[line])):
            key = (PLAYERS[owner], LINE_NAMES[line], index)
            cards = [card for part in text.split(">") for card in self._copies(part.strip(), key, owner)]
            yield from [PlacedUnit(cards, line)] if ">" in text else (PlacedUnit([card], line) for card in cards)

    def _unit_named(self, text: str, units: Sequence[PlacedUnit], key: Key) -> PlacedUnit:
        card_id = self._cards(text, key)[0][0].id
        if not (unit := next((unit for unit in units if unit.top.face.id == card_id), None)):
            raise self._file.error(f"{quoted(text)} is not the top card of a unit in front or back", *key)
        return unit

    def _require_different_names(self, units: Sequence[PlacedUnit], side: _Side, player: str) -> None:
        for index, unit in enumerate(units):
            group = [other.top for other in units if other.top.shares_a_name(unit.top)]
            is_second = any(other.top in group for other in units[:index])
            if is_second and not any(map(_allows_its_name_twice, group)):
                names = listing(quoted(card.face.title) for card in group)
                raise self._file.error(
                    f"no two units of one name may be in play: {names}", player, LINE_NAMES[unit.line]
                )

    def move(self, move: _Move, index: int) -> PositionMove:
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
            choose=[card.id for text in move.choose for card, _ in self._cards(text, key)],
            yes=[card.id for text in move.yes for card, _ in self._cards(text, key)],
            critical=self._one_id(move.critical, key),
            evade=self._one_id(move.evade, key),
        )

    def _one_id(self, text: str | None, key: Key) -> str:
        if text is None:
            return ""
        if len(cards := self._cards(text, key)) > 1:
            raise self._file.error(f"{quoted(text)} is several cards, and one must stand here", *key)
        return cards[0][0].id

    def _copies(self, text: str, key: Key, owner: int) -> list[PlayCard]:
        cards = self._cards(text, key)
        self._count += len(cards)
        if self._count > MOST_CARDS:
            raise self._too_many_error(key)
        return [PlayCard(self._face(card, code, key), owner) for card, code in cards]

    def _face(self, card: Card, code: str, key: Key) -> Face:
        if (card.id, code) not in self.faces:
            try:
                if lacking := [field for field in NEEDED_FIELDS if card.values(field) is None]:
                    raise UnknownFactsError(f"the {listing(lacking)} of {quoted(card.name)} must be known to play it")
                require_scripts([card])
                face = face_of(card, code)
            except DeckcheckError as error:
                raise error.at(self._file.path, self._file.line_of(*key)) from None
            self.faces[card.id, code] = with_skills(face)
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


def _allows_its_name_twice(card: PlayCard) -> bool:
    return any(grant.kind == "many_of_name" for skill in card.face.skills for grant in skill.grants)
