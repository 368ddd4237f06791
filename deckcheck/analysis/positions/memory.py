"""Putting back what a position's cards do not show: effects in force, and what this turn has seen.

A card is named there by its place, as in `foe.retreat: B01-007`. Without one, it is a unit of yours.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence

from deckcheck.analysis.positions.keys import WrittenEffect, WrittenPosition, WrittenTurn, WrittenUse
from deckcheck.errors import DeckcheckError
from deckcheck.files.toml import Key, TomlFile
from deckcheck.games.cipher.board import Happening
from deckcheck.games.cipher.cards import HIDDEN_ZONES, NO_SKILL, PlayCard
from deckcheck.games.cipher.changes import REMEMBERED
from deckcheck.games.cipher.positions import PLAYERS
from deckcheck.games.cipher.rules import proceed
from deckcheck.games.cipher.script import Cause
from deckcheck.games.cipher.skills.compiler import compiled_gift
from deckcheck.games.cipher.skills.running import effects_given
from deckcheck.games.cipher.table import Table
from deckcheck.phrases import listing, quoted

# Finds the copy that a text names among some cards, which the second argument describes.
CopyAmong = Callable[[Sequence[PlayCard], str, str, Key], PlayCard]
_PLACED = re.compile(r"(?P<foe>foe\.)?(?P<zone>[a-z_]+): *(?P<card>.*)", re.DOTALL)


def restore_memory(table: Table, written: WrittenPosition, file: TomlFile, copy_among: CopyAmong) -> None:
    memory = _Memory(table, file, copy_among)
    for index, effect in enumerate(written.effects):
        memory.put_in_force(effect, ("effects", index))
    proceed(table)
    memory.restore_the_turn(written.this_turn)
    for player, side in enumerate((written.you, written.foe)):
        if side.reshuffled:
            table.reshuffled |= {player}
        for card in memory.cards(side.seen, (PLAYERS[player], "seen")):
            if table.zone_of[card] in HIDDEN_ZONES:
                table.seen[player][card] = table.zone_of[card]


class _Memory:
    def __init__(self, table: Table, file: TomlFile, copy_among: CopyAmong) -> None:
        self._table, self._file, self._copy_among = table, file, copy_among

    def cards(self, texts: Sequence[str], key: Key) -> list[PlayCard]:
        return [self._card(text, (*key, index)) for index, text in enumerate(texts)]

    def _card(self, text: str, key: Key) -> PlayCard:
        placed = _PLACED.fullmatch(text)
        owner, zone, card = (int(bool(placed["foe"])), placed["zone"], placed["card"]) if placed else (0, "units", text)
        zones = self._table.zones[owner]
        if zone not in zones:
            raise self._file.error(f"unknown place {quoted(zone)}; there are {listing(zones)}", *key)
        whose = "the foe's" if owner else "your"
        return self._copy_among(zones[zone], f"among {whose} {zone}", card, key)

    def put_in_force(self, effect: WrittenEffect, key: Key) -> None:
        card = self._card(effect.on, (*key, "on"))
        names = {name: self.cards(texts, (*key, "names", name)) for name, texts in effect.names.items()}
        text = f"{'you' if effect.for_the_player else 'self'} get {effect.get} until {effect.until}"
        try:
            gift = compiled_gift(text, effect.skill, frozenset(effect.origin), tuple(names))
        except DeckcheckError as error:
            raise self._file.error(error.cause, *key, "get") from None
        scope = self._table.scope(self._table.board.fields[0].main, names)
        self._table.board.put_in_force(effects_given(scope, NO_SKILL, gift, card))

    def restore_the_turn(self, turn: WrittenTurn) -> None:
        board = self._table.board
        board.fields[0].spent, board.attacks = turn.spent, turn.attacks
        board.attacked.update(self.cards(turn.attacked, ("this_turn", "attacked")))
        board.moved.update(self.cards(turn.moved, ("this_turn", "moved")))
        for index, use in enumerate(turn.used):
            self._mark_as_used(use, ("this_turn", "used", index))
        for index, happening in enumerate(turn.happened):
            key = ("this_turn", "happened", index)
            if happening.event not in REMEMBERED:
                raise self._file.error(f"the event must be {listing(sorted(REMEMBERED), 'or')}", *key)
            board.history += (Happening(happening.event, self._card(happening.card, key), Cause(happening.by)),)

    def _mark_as_used(self, use: WrittenUse, key: Key) -> None:
        board, card = self._table.board, self._card(use.card, key)
        scripts = [skill.text for skill in card.face.skills if skill.line == use.skill] or [str(use.skill)]
        skills = [skill for skill in board.skills_of(card) if skill.text in scripts]
        if not skills:
            raise self._file.error(f"{quoted(use.card)} has no skill {quoted(str(use.skill))}", *key)
        board.used.update((card, skill) for skill in skills)
