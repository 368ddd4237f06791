"""What a line's neighbours and the list's own habits say about it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from deckcheck.cards.card import Card, UnknownCard
from deckcheck.cards.catalog import Catalog
from deckcheck.deck.leader_role import leader_role
from deckcheck.decklists.reading import CountStyle, Item
from deckcheck.decklists.text.lines import Line
from deckcheck.decklists.text.readings import WrittenLine

_FURTHEST_LOOKED = 400
_FEWEST_FIGURES, _FEWEST_FIGURES_IN_BRACKETS = 8, 5


def names_a_card(item: Item) -> bool:
    """By its name, its code, or words that fit some cards."""
    card = item.reference.card
    return not isinstance(card, UnknownCard) or bool(card.written_number or card.candidates)


def _holds_cards(line: Line) -> bool:
    if line.is_plain or not isinstance(line, WrittenLine):
        return line.is_plain
    if line.is_comment or not line.items or line.heading.total:
        return False
    if not any(item.count_style for item in line.items) and line.style:
        return False
    if any(map(names_a_card, line.items)):
        return True
    return line.heading.is_own and any(
        item.count_style == "before" or item.count_style == "after" or item.role for item in line.items
    )


class ListContext:
    """A whole list, before any line of it is decided."""

    def __init__(self, catalog: Catalog, lines: Sequence[Line]) -> None:
        self.catalog, self.game, self.lines = catalog, catalog.game, lines

    @cached_property
    def holds_cards(self) -> list[bool]:
        return [_holds_cards(line) for line in self.lines]

    @cached_property
    def card_places(self) -> list[int]:
        return [place for place, holds in enumerate(self.holds_cards) if holds]

    @cached_property
    def items(self) -> list[Item]:
        return [item for place in self.card_places for item in self.lines[place].items]

    @cached_property
    def runs(self) -> dict[int, range]:
        """For the place of each line with cards: which of `items` stand from there to the next other line."""
        runs: dict[int, range] = {}
        start = len(self.items)
        for place in reversed(self.card_places):
            stop = runs[place + 1].stop if place + 1 in runs else start
            start -= len(self.lines[place].items)
            runs[place] = range(start, stop)
        return runs

    @cached_property
    def ordinary_items(self) -> list[Item]:
        """Leaders are left out, since they go without a count in any list."""
        return [
            item
            for item in self.items
            if not item.role and not leader_role(self.catalog).can_only_lead(item.reference.card)
        ]

    @cached_property
    def habits(self) -> Counter[CountStyle]:
        return Counter(item.count_style for item in self.ordinary_items)

    @cached_property
    def has_counts(self) -> bool:
        return 2 * self.habits[""] < len(self.ordinary_items)

    @property
    def counts_every_card(self) -> bool:
        return self.has_counts and not self.habits[""]

    @cached_property
    def copies(self) -> int:
        return sum(item.copies for item in self.items)

    def is_whole(self, less: int = 0) -> bool:
        """Whether it holds as many cards as a deck of its game does."""
        return self.game.usual_size is not None and self.copies - less >= self.game.usual_size

    @cached_property
    def last_named(self) -> int:
        """The place of the last line that names a card, or -1."""
        return next((own for own in reversed(self.card_places) if any(map(names_a_card, self.lines[own].items))), -1)

    @cached_property
    def lines_with(self) -> Counter[Card]:
        return Counter(item.reference.card for item in self.items)

    @cached_property
    def has_leader(self) -> bool:
        return len(self.items) > len(self.ordinary_items)

    @cached_property
    def bullets(self) -> Counter[str]:
        return Counter(self.lines[place].raw.lstrip()[:1] for place in self.card_places)

    @cached_property
    def first_said(self) -> int:
        """The place of the first line that is neither blank, a comment, a setting nor a chat's name and time."""
        said = (
            place
            for place, line in enumerate(self.lines)
            if not line.fixed and not line.is_comment and not (isinstance(line, WrittenLine) and line.time)
        )
        return next(said, 0)

    @cached_property
    def sign_off(self) -> int | None:
        for place in range(self.card_places[0] if self.card_places else len(self.lines), len(self.lines)):
            line = self.lines[place]
            if isinstance(line, WrittenLine) and not line.is_comment and not self.holds_cards[place]:
                words = line.leftover.words
                if words and words[0].means("sign_off") and not (line.leftover.has_card or line.leftover.has_number):
                    return place
        return None

    @cached_property
    def last_deck_heading(self) -> int:
        """The place of the last one, or -1."""
        headings = (
            place
            for place, line in reversed(list(enumerate(self.lines)))
            if isinstance(line, WrittenLine)
            and not self.holds_cards[place]
            and line.heading.subject in ("deck", "kind")
        )
        return next(headings, -1)

    @cached_property
    def numbers_are_figures(self) -> dict[CountStyle, bool]:
        """For each way of writing a number: whether each so written is one of its card's own figures.

        True if there are too many of them for chance, False if they are only a few. Absent if any is no such figure.
        """
        found: dict[CountStyle, bool] = {}
        numeric = [field for field in self.game.own_fields if self.game.is_number(field)]
        for count_style in ("before", "after, bare", "bracket", "colon"):
            items = [item for item in self.items if item.count_style == count_style and item.reference.card.is_known]
            fields = [
                f for f in numeric if items and all(item.reference.card.values(f) == (item.copies,) for item in items)
            ]
            enough = _FEWEST_FIGURES_IN_BRACKETS if count_style == "bracket" else _FEWEST_FIGURES
            if fields and len(items) >= enough and len({item.copies for item in items}) > 2:
                found[count_style] = True
            elif self.game.words.bracketed in fields and count_style == "bracket":
                found[count_style] = False
        return found


class LineContext(NamedTuple):
    """One line in its list."""

    listed: ListContext
    place: int

    @property
    def cards_before(self) -> bool:
        places = self.listed.card_places
        return bool(places) and places[0] < self.place

    @property
    def cards_after(self) -> bool:
        places = self.listed.card_places
        return bool(places) and places[-1] > self.place

    @property
    def is_whole(self) -> bool:
        return self.listed.is_whole()

    @property
    def is_first(self) -> bool:
        return self.place == self.listed.first_said

    @property
    def follows_blank(self) -> bool:
        return self.place == 0 or self.listed.lines[self.place - 1].is_blank

    @property
    def precedes_blank(self) -> bool:
        return self.place + 1 == len(self.listed.lines) or self.listed.lines[self.place + 1].is_blank

    @property
    def follows_cards(self) -> bool:
        return self.place > 0 and self.listed.holds_cards[self.place - 1]

    @property
    def touches_cards(self) -> bool:
        return self.follows_cards or any(self.listed.holds_cards[self.place + 1 : self.place + 2])

    @property
    def is_outside(self) -> bool:
        """Before the first card or after the last."""
        return not (self.cards_before and self.cards_after)

    @property
    def next_said(self) -> int | None:
        lines = self.listed.lines
        later = range(self.place + 1, min(self.place + _FURTHEST_LOOKED, len(lines)))
        return next((place for place in later if not lines[place].is_blank), None)

    @property
    def below(self) -> list[Item]:
        """The cards that it would head: from the next line that says anything, to a blank or other line."""
        run = self.listed.runs.get(self.next_said or -1)
        return self.listed.items[run.start : min(run.stop, run.start + _FURTHEST_LOOKED)] if run else []

    def heads(self, copies: int) -> bool:
        """Whether some of the lines below, from the first on, hold exactly so many."""
        held = 0
        return any((held := held + item.copies) == copies for item in self.below)

    def is_in_another_habit(self, item: Item) -> bool:
        """Whether the cards below write their counts another way."""
        below = self.below
        return (
            item.count_style in ("bracket", "colon", "after, bare")
            and bool(below)
            and below[0].count_style != item.count_style
        )
