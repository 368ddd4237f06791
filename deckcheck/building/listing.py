"""A deck as `show` lists it: its sure cards in groups, and apart from them whatever is in doubt."""

from __future__ import annotations

from deckcheck.building.grouping import CardGroup, grouped
from deckcheck.checking.check import check_document
from deckcheck.checking.wording.lines import readings_taken
from deckcheck.checking.wording.tallies import tallies_in_words
from deckcheck.decklists.document import Document
from deckcheck.rules.format import Format


class DeckListing:
    def __init__(self, document: Document, format_: Format, field: str | None = None, order: str | None = None) -> None:
        self.document, self.format = document, format_
        certain = document.deck._replace(entries=tuple(document.deck.certain_entries))
        self.groups = grouped(certain, format_, field, order)
        self.doubts = readings_taken(document)

    @property
    def sums(self) -> list[str]:
        """Where the deck stands against its format's limits on sums, such as Blue Moon's moons."""
        if not any(rule.field and rule.kind.is_total(rule) for rule in self.format.rules):
            return []
        return tallies_in_words(check_document(self.document, self.format), only_sums=True)

    @property
    def unclear_lines(self) -> list[str]:
        """The lines that may be any number of cards, as they were written."""
        deck = self.document.deck
        written = {line.number: line.raw.strip() for line in self.document.lines}
        unsure = [(entry.line, entry.spelling) for entry in deck.entries if not entry.is_certain]
        by_number = {number: written.get(number) or text for number, text in sorted([*deck.unread, *unsure])}
        return list(by_number.values())

    def to_json(self) -> dict[str, object]:
        document = self.document
        return {
            "name": document.name or None,
            "game": document.game.id,
            "format": self.format.id,
            "goals": document.goals,
            "total": document.total,
            "hash": document.hash,
            "groups": [self._group_json(group) for group in self.groups],
            "unread": self.unclear_lines,
            "warnings": self.doubts,
        }

    def _group_json(self, group: CardGroup) -> dict[str, object]:
        cards = [
            {
                **self.document.catalog.to_json(entry.card),
                "count": entry.copies,
                "code": entry.code or None,
                "known": entry.card.is_known,
            }
            for entry in group.entries
        ]
        return {"name": group.title, "part": group.part, "count": group.total, "cards": cards}
