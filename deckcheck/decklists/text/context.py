"""What a list says of its lines before any of them is decided. The filters see nothing else."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise

from deckcheck.cards.card import Card
from deckcheck.cards.catalog import Catalog
from deckcheck.deck.leader import leader_role
from deckcheck.decklists.reading import CountStyle, Item, has_traits
from deckcheck.decklists.text.card_lines import could_lead
from deckcheck.decklists.text.layout import SMALLEST_DECK, Columns, Neighbours, Numbering
from deckcheck.decklists.text.lines import Line
from deckcheck.decklists.text.tokenizing import figures_of

_FURTHEST_LOOKED = 400


class ListContext:
    def __init__(self, catalog: Catalog, lines: Sequence[Line]) -> None:
        self.catalog, self.game, self.lines = catalog, catalog.game, lines
        self.role = leader_role(catalog)
        self.numbering = Numbering(lines)
        self.columns = Columns(self.game, lines, self.numbering)
        self.neighbours = Neighbours(catalog, lines)

    @cached_property
    def cards_at(self) -> dict[int, tuple[Item, ...]]:
        """By their indexes, the lines that seem to hold cards, as the list's layout would have them."""
        cards = {index: items for index in range(len(self.lines)) if (items := self._seeming_items(index))}
        for count_index, indexes in self.neighbours.counted.items():
            count = self.lines[count_index].reading_as("count")
            for index in filter(cards.__contains__, indexes):
                copies = count.stated.cards if count and count.stated else 1
                cards[index] = tuple(item._replace(copies=copies, count_style="elsewhere") for item in cards[index])
        return cards

    def _seeming_items(self, index: int) -> tuple[Item, ...]:
        line = self.lines[index]
        if line.is_comment or not line.forms.isdisjoint(("total", "count")):
            return ()
        if self.neighbours.has_repeats_throughout and index in self.neighbours.repeats:
            return ()
        as_cards = [candidate for candidate in line.candidates if candidate.reading.items]
        fitting = (
            candidate
            for candidate in as_cards
            if candidate.is_numbered == (index in self.numbering.numbered)
            and self.columns.use.get(candidate.count_column) != "figures"
        )
        likeliest = next(fitting, as_cards[0] if as_cards else None)
        items = likeliest.reading.items if likeliest else ()
        return items if _seem_to_be_cards(line, items) else ()

    @cached_property
    def card_indexes(self) -> list[int]:
        return list(self.cards_at)

    @cached_property
    def items(self) -> list[Item]:
        return [item for items in self.cards_at.values() for item in items]

    def is_ordinary(self, item: Item) -> bool:
        """Whether it is no leader, which goes without a count in any list."""
        return not item.role and not self.role.can_only_lead(item.reference.card)

    @cached_property
    def count_styles(self) -> Counter[CountStyle]:
        return Counter(item.count_style for item in self.items if self.is_ordinary(item))

    @cached_property
    def styles_of_counts(self) -> set[CountStyle]:
        """The places where a bare number is surely a count, since some card's number there is none of its figures.

        After the name, every card must have one: else those that have may be showing a figure.
        """
        shown = {
            item.count_style for item in self.items if item.copies not in figures_of(self.catalog, item.reference.card)
        }
        return {style for style in shown if style == "before" or self.count_styles[style] == self.count_styles.total()}

    @cached_property
    def has_rising_counts(self) -> bool:
        """Whether it has about a line for each card of a deck, and their first numbers mostly go up."""
        counts = [item.copies for item in self.items if item.count_style == "before"]
        rises = sum(later > earlier for earlier, later in pairwise(counts))
        return rises >= max(0.6 * (self.game.usual_size or 0), SMALLEST_DECK)

    @property
    def has_counts(self) -> bool:
        return 2 * self.count_styles[""] < self.count_styles.total()

    @property
    def counts_every_card(self) -> bool:
        return self.has_counts and not self.count_styles[""] and not self.count_styles["elsewhere"]

    @property
    def has_a_line_for_each_copy(self) -> bool:
        """Whether it has no use for counts: it is about as long as a deck, without any."""
        return not self.has_counts and len(self.items) >= 0.75 * (self.game.usual_size or 0)

    @property
    def has_leader(self) -> bool:
        return len(self.items) > self.count_styles.total()

    @cached_property
    def copies(self) -> int:
        return sum(item.copies for item in self.items if not item.is_aside)

    @cached_property
    def lines_with(self) -> Counter[Card]:
        return Counter(item.reference.card for item in self.items)

    @cached_property
    def dashed_lines(self) -> int:
        return sum(self.lines[index].raw.lstrip().startswith("-") for index in self.cards_at)

    @cached_property
    def first_said(self) -> int:
        """The index of the line that may be the title: the first that is no comment, setting or chat header."""
        for index, line in enumerate(self.lines):
            is_said = line.forms.isdisjoint(("fixed", "comment")) and not line.words.has("time")
            if is_said or line.candidates[0].reading.kind == "name":
                return index
        return 0

    @cached_property
    def last_named(self) -> int:
        """The index of the last line that names a card, or -1."""
        named = (index for index, items in self.cards_at.items() if any(item.names_a_card for item in items))
        return max(named, default=-1)

    @cached_property
    def sign_off(self) -> int | None:
        for index in range(min(self.cards_at, default=len(self.lines)), len(self.lines)):
            words = self.lines[index].words
            is_one = words.spoken and words.spoken[0].is_a("sign_off") and not (words.has_card or words.has_number)
            if is_one and not self.lines[index].is_comment:
                return index
        return None

    @cached_property
    def last_deck_heading(self) -> int:
        """The index of the last heading over cards of the deck, or -1."""
        headings = ((index, line.reading_as("heading")) for index, line in enumerate(self.lines))
        return max(
            (index for index, heading in headings if heading and heading.subject in ("deck", "kind")), default=-1
        )

    @cached_property
    def next_said(self) -> list[int | None]:
        """For each line, the index of the next that is not blank."""
        following: list[int | None] = [None] * len(self.lines)
        for index in range(len(self.lines) - 2, -1, -1):
            following[index] = following[index + 1] if self.lines[index + 1].is_blank else index + 1
        return following


def _seem_to_be_cards(line: Line, items: tuple[Item, ...]) -> bool:
    has_count = any(item.count_style for item in items)
    if "cards" in line.forms:
        return has_count or not line.style
    if "heading" in line.forms and (line.style or not line.words.has("unit")):
        return False
    if line.words.is_sentence and not has_count:
        return False
    if all(item.names_a_card for item in items) or (has_count and any(item.names_a_card for item in items)):
        return True
    return not line.words.is_sentence and any(item.count_style in ("before", "after") or item.role for item in items)


@dataclass(slots=True)
class LineContext:
    """One line in its list."""

    whole: ListContext
    index: int
    line: Line

    @property
    def has_cards_above(self) -> bool:
        indexes = self.whole.card_indexes
        return bool(indexes) and indexes[0] < self.index

    @property
    def has_cards_below(self) -> bool:
        indexes = self.whole.card_indexes
        return bool(indexes) and indexes[-1] > self.index

    @property
    def is_outside(self) -> bool:
        """Whether it is before the first card or after the last."""
        return not (self.has_cards_above and self.has_cards_below)

    @property
    def is_first(self) -> bool:
        return self.index == self.whole.first_said

    @property
    def follows_blank(self) -> bool:
        return self.index == 0 or self.whole.lines[self.index - 1].is_blank

    @property
    def precedes_blank(self) -> bool:
        return self.whole.next_said[self.index] != self.index + 1

    @property
    def follows_cards(self) -> bool:
        return self.index - 1 in self.whole.cards_at

    @property
    def touches_cards(self) -> bool:
        return self.follows_cards or self.index + 1 in self.whole.cards_at

    @property
    def own_items(self) -> tuple[Item, ...]:
        return self.whole.cards_at.get(self.index, ())

    @property
    def copies_elsewhere(self) -> int:
        return self.whole.copies - sum(item.copies for item in self.own_items if not item.is_aside)

    @property
    def is_needless(self) -> bool:
        """Whether the other lines hold as many cards as a deck of the game does."""
        size = self.whole.game.usual_size
        return size is not None and self.copies_elsewhere >= size

    @property
    def below(self) -> Sequence[Item]:
        """The cards that it would head: from the next line that says anything, up to a line without cards."""
        items: list[Item] = []
        index = self.whole.next_said[self.index]
        while index is not None and index in self.whole.cards_at and len(items) < _FURTHEST_LOOKED:
            items += self.whole.cards_at[index]
            index += 1
        return items

    @property
    def next_line(self) -> Line | None:
        index = self.whole.next_said[self.index]
        return None if index is None else self.whole.lines[index]

    def heads(self, copies: int) -> bool:
        """Whether some of the lines below, from the first on, hold exactly so many."""
        return copies in accumulate(item.copies for item in self.below)

    def is_held_elsewhere(self, card: Card) -> bool:
        return self.whole.lines_with[card] > sum(item.reference.card is card for item in self.own_items)

    @property
    def stated_leader(self) -> Card | None:
        """For a sentence, or a label beside a complete list: the one listed card that it fits, if no other leads."""
        statement, listed = self.line.reading_as("statement"), self.whole
        if not statement or not (statement.subject == "leader" or (self.is_needless and self.is_outside)):
            return None
        fitting = [
            card for card in statement.mentions if self.is_held_elsewhere(card) and has_traits(card, statement.traits)
        ]
        if len(fitting) > 1:
            fitting = [card for card in fitting if could_lead(listed.catalog, card)]
        others = (items for index, items in listed.cards_at.items() if index != self.index)
        leaders = {item.reference.card for items in others for item in items if item.role in ("named", "marked")}
        return fitting[0] if len(fitting) == 1 and leaders <= {fitting[0]} else None
