"""From parsed lines to a deck: the decisions that depend on a line's neighbours. No line is left without one."""

from __future__ import annotations

import re
from collections.abc import Iterable

from deckcheck.decklists.deck import MAX_CARDS, Deck, Doubt, Entry, too_many_cards
from deckcheck.decklists.line_parser import Item, Line, line_parser
from deckcheck.decklists.references import Fit
from deckcheck.findings import DeckcheckError, Finding, quoted

NumberedLine = tuple[int, Line]
# Beyond this many, stray lines are reported as unreadable without the cost of looking for a near match.
_MOST_NEAR_MATCHES = 100
_UNIT_AND_TITLE = re.compile(r"(?!.*(?i:deck|name:|title:))[A-Z][^\s,:]*(?: [A-Z(][^\s,:]*){0,2}[,:] [A-Z][^\d]*")
_BRACKETED = re.compile(r"([^(]+)\((\d{1,4})\)")
_TITLE_LABEL = re.compile(r"^(?:deck(?: name)?|name|title) ?: ?", re.IGNORECASE)


def fill_deck(deck: Deck, lines: Iterable[NumberedLine]) -> None:
    kept = []
    cards = headings = 0
    for number, line in lines:
        kept.append((number, line))
        cards += len(line.items) or line.kind == "unreadable"
        headings += line.kind == "heading"
        # Refused before the rest is parsed; `Deck.include` has the exact limit.
        if max(cards, headings) > MAX_CARDS + 100:
            raise too_many_cards()
    _Listing(deck, kept).fill()


class _Listing:
    def __init__(self, deck: Deck, lines: list[NumberedLine]) -> None:
        self.deck, self.lines = deck, lines
        self.items = [item for _, line in lines if line.kind == "cards" for item in line.items]
        self.is_first = True
        self.in_sideboard = False
        self.leader_is_next = False
        self.near_matches_tried = 0
        self.notes: list[str] = []
        forms = [bool(item.form) for item in self.items if item.role != "named" and (item.form or item.reference.known)]
        self.has_bracket_counts = any(item.form == "bracket" and item.reference.known for item in self.items)
        self.has_counts = bool(forms) and 2 * sum(forms) >= len(forms) and 4 * sum(forms) >= len(self.items)

    def fill(self) -> None:
        deck = self.deck
        for index, (number, line) in enumerate(self.lines):
            if line.comment:
                deck.comments.append(line.comment)
            if line.kind == "cards" and not self.in_sideboard:
                self._cards(index, number, line)
                self.is_first = self.leader_is_next = False
            elif line.kind != "blank" or line.text:
                self._other(index, number, line)
        deck.notes = deck.notes or "\n".join(self.notes)

    def _cards(self, index: int, number: int, line: Line) -> None:
        first = line.items[0]
        if self.leader_is_next and len(line.items) == 1 and first.copies == 1:
            self.deck.include(Entry(1, first.reference, number, "named"))
        elif first.reference.fit != Fit.NONE or len(line.items) > 1 or first.role or self._is_card(index, number, line):
            for item in line.items:
                self.deck.include(Entry(item.copies, item.reference, number, item.role))
            if line.text.endswith(")") and first.reference.known:
                self._warn_if_like_a_heading(index, number, line)

    def _is_card(self, index: int, number: int, line: Line) -> bool:
        """Whether a line that names no known card is an unknown card. If not, it is filed as what it is."""
        deck, item = self.deck, line.items[0]
        if item.form == "bracket" and self._heads_its_cards(index, item):
            deck.other_lines[number] = "heading"
            return False
        if item.form or deck.catalog.codes_in(line.text) or not (self.is_first or self.has_counts):
            return True
        self.near_matches_tried += 1
        if self.near_matches_tried <= _MOST_NEAR_MATCHES:
            from deckcheck.cards.lookup import has_near_match

            if has_near_match(deck.catalog, line.text):
                return True
        following = self.lines[index + 1 : index + 2]
        # What a partial catalog lacks has no near match, so there the form `Unit, Title` must do.
        may_be_missing = deck.catalog.partial and deck.game.unit_field and _UNIT_AND_TITLE.fullmatch(line.text)
        if (
            self.is_first
            and not may_be_missing
            and len(self.items) > 1
            and (self.has_counts or following[0][1].kind == "blank")
        ):
            if deck.name:
                deck.comments.append(line.text)
            deck.name = deck.name or _TITLE_LABEL.sub("", line.text)
            deck.title_line = number
            deck.other_lines[number] = "title"
        else:
            deck.doubt(Doubt(number, line.text, max(map(int, ["1", *re.findall(r"\b\d\d?\b", line.text)]))))
        return False

    def _heads_its_cards(self, index: int, item: Item) -> bool:
        """`Removal (4)` is a heading if the next lines hold four cards, and the list writes its counts otherwise."""
        return self._held_below(index) == item.copies and not self.has_bracket_counts

    def _held_below(self, index: int) -> int:
        held = 0
        for _, line in self.lines[index + 1 : index + 200]:
            ends_section = line.kind not in ("cards", "comment") or (line.items and line.items[0].form == "bracket")
            if ends_section and (held or line.kind != "blank"):
                break
            held += sum(own.copies for own in line.items if own.form or own.reference.known)
        return held

    def _warn_if_like_a_heading(self, index: int, number: int, line: Line) -> None:
        """`Melee (3)` is three cards; above three more, it may have been meant as their heading."""
        found = _BRACKETED.fullmatch(line.text)
        if found and line_parser(self.deck.catalog).is_category(found[1]) and self._held_below(index) == int(found[2]):
            message = f"{quoted(line.text)} is counted, but could be a heading"
            remedy = "If it is one, start the line with #."
            self.deck.findings.append(Finding("two-readings", "warning", message, lines=(number,), remedy=remedy))

    def _other(self, index: int, number: int, line: Line) -> None:
        deck = self.deck
        if line.kind in ("cards", "sideboard cards"):
            deck.doubt(Doubt(number, line.text, sum(item.copies for item in line.items), sideboard=True))
        elif line.kind == "unreadable" or (line.items and not self._repeats_next_card(index, line)):
            deck.doubt(Doubt(number, line.text, line.number or 1))
        else:
            deck.other_lines[number] = "separator" if line.kind == "blank" else line.kind
        if line.kind == "sideboard heading":
            self.in_sideboard = True
            deck.doubt(Doubt(number, line.text, 0, sideboard=True))
        elif line.kind in ("main heading", "leader heading"):
            self.in_sideboard = False
        elif line.kind == "total" and not self.in_sideboard:
            deck.stated_totals[number] = line.number
        elif line.kind == "name":
            deck.name = line.text
        elif line.kind == "note":
            self.notes.append(line.text)
        elif line.kind == "format":
            if deck.format and deck.format.lower() != line.text.lower():
                raise DeckcheckError(f"a second format; line {deck.format_line} names another", deck.path, number)
            deck.format, deck.format_line = line.text, number
        if line.kind.endswith("heading") or line.kind == "unreadable":
            self.is_first, self.leader_is_next = False, line.kind == "leader heading"

    def _repeats_next_card(self, index: int, line: Line) -> bool:
        """`Archers:` above `4 Archer` is a heading. Above anything else, it may be a card."""
        following = next((later for _, later in self.lines[index + 1 : index + 9] if later.items), None)
        return bool(following and following.items[0].reference.card is line.items[0].reference.card)
