"""Text lists, as people type them."""

from __future__ import annotations

import re
from collections.abc import Iterable

from deckcheck.cards.catalog import Catalog
from deckcheck.cards.names import name_key
from deckcheck.deck.deck import Entry
from deckcheck.decklists.document import Document
from deckcheck.decklists.filetypes.base import Reader, entries_to_write
from deckcheck.decklists.filetypes.printings import printings_by_id
from deckcheck.decklists.reading import ReadLine
from deckcheck.decklists.text.lines import setting_in
from deckcheck.decklists.text.reader import read_text
from deckcheck.errors import DeckcheckError
from deckcheck.files.text import LINE_END, split_lines
from deckcheck.language import tr

ASIDE_HEADING = "Sideboard:"
_MAY_BE_A_SETTING = re.compile(r"\W*\w{3,}\W*[:=：＝]")


class TextReader(Reader):
    def __init__(self, text: str, path: str, limit: int) -> None:
        super().__init__(text, path, limit)
        self.lines = split_lines(text)
        for number, line in enumerate(self.lines, 1):
            setting = setting_in(line) if _MAY_BE_A_SETTING.match(line) else None
            if setting and setting.kind == "game":
                if self.game and name_key(self.game) != name_key(setting.text):
                    raise DeckcheckError(
                        tr("a second game; line {game_line} names another", game_line=self.game_line), self.path, number
                    )
                self.game, self.game_line = setting.text, number

    def samples(self) -> Iterable[str]:
        return self.lines

    def read(self, catalog: Catalog) -> list[ReadLine]:
        coded = [_with_printing_coded(catalog, raw) if "\t" in raw else raw for raw in self.lines]
        lines = read_text(catalog, coded, self.limit)
        return [
            line if line.raw == (raw := self.lines[line.number - 1]) else _with_raw_text(line, raw) for line in lines
        ]


def _with_printing_coded(catalog: Catalog, raw: str) -> str:
    """The line with a code in place of LackeyCCG's name for a printing, if it has one."""
    count, _, name = raw.rstrip().partition("\t")
    named = printings_by_id(catalog, "lackey-name").get(name) if count.isdigit() else None
    if not named or len({card for card, _ in named}) > 1:
        return raw
    card, code = named[0]
    is_usual = code == card.codes[0] if name == card.name else len(named) == len(card.printings)
    return raw if is_usual and catalog.exactly(name) == card else f"{count}\t{code}"


def _with_raw_text(line: ReadLine, raw: str) -> ReadLine:
    """The line with the text that the file has in place of the code, so that edits find the name."""
    start, end = raw.index("\t") + 1, len(raw.rstrip())
    readings = tuple(reading.with_items(at=(0, end), name_at=(start, end)) for reading in line.readings)
    return line._replace(readings=readings, raw=raw)


def comment_lines(comments: Iterable[str]) -> list[str]:
    return [f"# {line}".rstrip() for comment in comments for line in LINE_END.split(comment)[::2]]


def goal_lines(document: Document) -> list[str]:
    return [f"Goal: {' '.join(goal.split())}" for goal in document.goals if goal.strip()]


def write(document: Document) -> str:
    leader, cards, aside = entries_to_write(document.deck)
    lines = _settings_lines(document)
    if leader:
        lines.append(f"{document.game.leader_word}: {leader.spelling}")
    if cards:
        lines += ["", *map(_card_line, cards)]
    if aside:
        lines += ["", ASIDE_HEADING, *map(_card_line, aside)]
    return "\n".join(lines) + "\n"


def _settings_lines(document: Document) -> list[str]:
    lines = []
    if document.name:
        lines.append(f"# Name: {' '.join(document.name.splitlines())}")
    if document.notes:
        lines += [f"# Note: {line}" if line else "# Note:" for line in LINE_END.split(document.notes)[::2]]
    lines += [*comment_lines(document.comments), f"Game: {document.game.id}"]
    if document.format:
        lines.append(f"Format: {document.format}")
    return lines + goal_lines(document)


def _card_line(entry: Entry) -> str:
    return f"{entry.copies} {entry.spelling}"
