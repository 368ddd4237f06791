"""Text lists, as people type them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from deckcheck.cards.names import key
from deckcheck.decklists.counts import readings
from deckcheck.decklists.deck import Deck
from deckcheck.decklists.filetypes.base import Reader, rows_to_write
from deckcheck.decklists.line_parser import SETTING, line_parser, tidy
from deckcheck.decklists.listing import NumberedLine, fill_deck
from deckcheck.files.text import LINE_END, plain, split_lines
from deckcheck.findings import DeckcheckError

ORDINAL = re.compile(r"^[ \t]*(\d{1,4})[.)][ \t]+(?=\S)", re.MULTILINE)


class TextReader(Reader):
    def __init__(self, text: str, path: str) -> None:
        super().__init__(text, path)
        self.lines = split_lines(text)
        plain_text = plain(text)
        if ORDINAL.search(plain_text):
            self.lines = _without_ordinals(self.lines)
        if "game" in plain_text.lower():
            self._find_game()

    def _find_game(self) -> None:
        for number, line in enumerate(self.lines, 1):
            setting = SETTING.fullmatch(tidy(plain(line))) if len(line) > 4 else None
            if setting and setting[1].lower() == "game":
                if self.game and key(self.game) != key(setting[2]):
                    raise DeckcheckError(f"a second game; line {self.game_line} names another", self.path, number)
                self.game, self.game_line = setting[2], number

    def samples(self) -> Iterable[str]:
        return self.lines

    def fill(self, deck: Deck) -> None:
        fill_deck(deck, self._parsed(deck))

    def _parsed(self, deck: Deck) -> Iterator[NumberedLine]:
        parse = line_parser(deck.catalog).parse
        previous = None
        for number, line in enumerate(self.lines, 1):
            try:
                if line or previous:
                    yield number, parse(line)
            except DeckcheckError as error:
                raise error.at(self.path, number) from None
            previous = line


def _without_ordinals(lines: list[str]) -> list[str]:
    """`1.`, `2.`, `3.` number a list; `4. Soldier`, `4. Archer` are counts."""
    found = {index: ordinal for index, line in enumerate(lines) if (ordinal := ORDINAL.match(plain(line)))}
    numbers = [int(ordinal[1]) for ordinal in found.values()]
    # A long list stays a numbered one when lines have been taken out of it.
    widest_gap = len(numbers) if len(numbers) > 6 else 1
    rises = all(0 < b - a <= widest_gap or b == 1 for a, b in pairwise(numbers))
    is_numbered = rises and (numbers[:1] == [1] or len(numbers) > 6)
    lines = list(lines)
    for index, ordinal in found.items():
        rest = ordinal.string[ordinal.end() :]
        has_count = any(reading.form != "glued" for reading in readings(rest))
        lines[index] = rest if is_numbered or has_count else f"{ordinal[1]} {rest}"
    return lines


def comment_lines(comments: Iterable[str]) -> list[str]:
    return [f"# {line}".rstrip() for comment in comments for line in LINE_END.split(comment)[::2]]


def write(deck: Deck) -> str:
    leader, rows = rows_to_write(deck)
    head = [f"# Name: {' '.join(deck.name.splitlines())}"] if deck.name else []
    head += [f"# Note: {line}" if line else "# Note:" for line in LINE_END.split(deck.notes)[::2] if deck.notes]
    head += [*comment_lines(deck.comments), f"Game: {deck.game.id}"]
    head += [f"Format: {deck.format}"] if deck.format else []
    head += [f"{deck.game.leader_word}: {leader.spelling}"] if leader else []
    cards = [f"{copies} {reference.spelling}" for copies, reference in rows]
    return "\n".join([*head, *([""] if cards else []), *cards]) + "\n"
