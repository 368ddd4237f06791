"""What words say if they head a section, label a line or state a total."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property

from deckcheck.decklists.reading import Reading, StatedTotal, Subject, Trait, Zone
from deckcheck.decklists.text.cleaning import Cleaned
from deckcheck.decklists.text.leftovers import Leftover
from deckcheck.decklists.text.spans import Lexicon, Span, TokenKind, of_kind, text_of
from deckcheck.decklists.text.vocabulary import Topic

_ASIDE: tuple[Topic, ...] = ("aside", "aside_if_alone")
_IDLE: tuple[Topic, ...] = ("filler", "cards", "of", "and", "article", "total", "quantity")
_ZONES: dict[Subject, Zone] = {
    "aside": "aside",
    "deck": "deck",
    "inside": "deck",
    "leader": "deck",
    "own": "deck",
    "mixed": "deck",
}


class Heading:
    def __init__(self, lexicon: Lexicon, line: Cleaned, spans: Sequence[Span]) -> None:
        self.line, self.spans = line, spans
        self.leftover = Leftover(lexicon, line.text, spans)
        self.text = text_of(
            line.text,
            of_kind(
                spans, TokenKind.WORD, TokenKind.TERM, TokenKind.UNIT, TokenKind.CARD, TokenKind.TRAIT, TokenKind.SET
            ),
        )

    @cached_property
    def subject(self) -> Subject:
        """What it says for certain."""
        means = self.leftover.means
        if means("inside"):
            return "inside"
        if self._ends_in_aside_mark or (self._has_sure_aside_word and not self._states_none):
            return "aside"
        if means("leader") and self._says_only("leader", "deck"):
            return "leader"
        if self._is_about_kinds:
            return "kind"
        if means("deck") and self._says_only("deck", "title"):
            return "deck"
        if means("other") and self._says_only("other", "kind"):
            return "other"
        holds_a_list_word = self.leftover.may_mean("deck", "kind", "title", "greeting", "leader", "total")
        return "mixed" if holds_a_list_word or self.leftover.is_long or self._kinds else "own"

    @property
    def _has_sure_aside_word(self) -> bool:
        means = self.leftover.means
        if means("aside"):
            is_unhedged = not means("negation", "deck") and not self.leftover.is_long
            return is_unhedged or self._says_only("aside", "aside_if_alone", "aside_hint")
        return means("aside_if_alone") and self._says_only("aside_if_alone", "aside_hint")

    @property
    def is_own(self) -> bool:
        return self.subject in ("own", "mixed")

    @property
    def may_be_aside(self) -> bool:
        return self.is_own and (self.says_aside or self.leftover.means("aside_hint"))

    @property
    def says_aside(self) -> bool:
        """In so many words, though perhaps misspelt or among others."""
        return self.leftover.may_mean(*_ASIDE)

    @property
    def may_be_leader(self) -> bool:
        return self.is_own and (self.leftover.may_mean("leader") or self.leftover.means("other_leader"))

    @cached_property
    def stated(self) -> StatedTotal | None:
        """Its one number, unless that belongs to a range such as `Cost 1 and 2`."""
        numbers = self.leftover.numbers
        if len(numbers) != 1 or not numbers[0].text.isdigit() or len(numbers[0].text) > 5:
            return None
        return (
            None if self.has_bare_number and (self._is_a_range or numbers[0].is_padded) else self.stated_by(numbers[0])
        )

    @property
    def has_bare_number(self) -> bool:
        """Whether its first has no brackets, colon or word to say that it counts cards."""
        places = (self.spans.index(number) for number in self.leftover.numbers[:1] if number.form == "bare")
        return any(not place or self.spans[place - 1].text not in ("(", "[", ":", "【") for place in places)

    @cached_property
    def total(self) -> StatedTotal | None:
        """`Total: 50`, `50 cards`, `計50枚`. A remark in brackets may follow, if it names no card."""
        first_number = next((place for place, span in enumerate(self.spans) if span.kind is TokenKind.NUMBER), None)
        if first_number is None:
            return None
        number = self.spans[first_number]
        end = next(
            (n for n, own in enumerate(self.spans) if n > first_number and own.kind is TokenKind.OPEN), len(self.spans)
        )
        statement = self.spans[:end]
        words = of_kind(
            statement, TokenKind.WORD, TokenKind.TERM, TokenKind.UNIT, TokenKind.CARD, TokenKind.CODE, TokenKind.TRAIT
        )
        if len(of_kind(statement, TokenKind.NUMBER)) > 1 or not number.text.isdigit() or len(number.text) > 5:
            return None
        is_total = any(span.means("total", "cards") for span in words) or (number.form == "cards" and not words)
        says_no_more = all(span.kind is TokenKind.TERM and span.means(*_IDLE, "deck", "inside") for span in words)
        remark = self.spans[end:]
        names_a_card = any(
            not span.means("leader") for span in of_kind(remark, TokenKind.CARD, TokenKind.CODE, TokenKind.UNIT)
        )
        return self.stated_by(number) if is_total and says_no_more and not names_a_card else None

    @cached_property
    def traits(self) -> tuple[Trait, ...]:
        """What it asks of every card below it; nothing, if it is a range or a choice such as `Red and Blue`."""
        traits = [trait for span in self.spans for trait in (span.traits or filter(None, [span.term.trait]))]
        is_one_of_each = len({trait.field for trait in traits}) == len(traits)
        has_spare_number = len(self.leftover.numbers) > bool(self.stated)
        is_exact = is_one_of_each and not has_spare_number and not self._is_a_range
        return tuple(traits) if self.subject == "kind" and is_exact else ()

    def reading(self, subject: Subject | None = None) -> Reading:
        subject = subject or self.subject
        return Reading("heading", self.text, (), _ZONES.get(subject), subject, self.traits, self.stated)

    @cached_property
    def _kinds(self) -> list[Span]:
        return [
            span
            for span in self.spans
            if span.kind in (TokenKind.TRAIT, TokenKind.SET, TokenKind.UNIT) or span.means("kind")
        ]

    @property
    def _is_about_kinds(self) -> bool:
        rest = [span for span in self.leftover.words if span not in self._kinds]
        is_idle = all(span.kind is TokenKind.TERM and span.means(*_IDLE, "deck") for span in rest)
        return (
            bool(self._kinds or (rest and self.leftover.means("cards")))
            and is_idle
            and not self.leftover.means("aside_hint")
        )

    @property
    def _is_a_range(self) -> bool:
        ranging = any(span.kind is TokenKind.JOINT or span.means("and", "negation") for span in self.spans)
        after_a_trait = [
            later for own, later in zip(self.spans, self.spans[1:], strict=False) if own.kind is TokenKind.TRAIT
        ]
        return ranging or any(
            span.kind is TokenKind.STRAY or (span.means("kind") and not span.term.trait) for span in after_a_trait
        )

    @property
    def _ends_in_aside_mark(self) -> bool:
        """As in `Ideas (not in deck)`."""
        spans = [span for span in self.spans if span.kind is not TokenKind.COLON][-3:]
        return [span.kind for span in spans] == [TokenKind.OPEN, TokenKind.TERM, TokenKind.CLOSE] and spans[1].means(
            "aside"
        )

    @property
    def _states_none(self) -> bool:
        return bool(self.stated and not self.stated.cards)

    def _says_only(self, *topics: Topic) -> bool:
        return all(span.means(*topics, *_IDLE) for span in self.leftover.words) and not of_kind(
            self.spans, TokenKind.CODE
        )

    def stated_by(self, number: Span) -> StatedTotal:
        start = number.digits_at if number.form != "word" else number.start
        end = start + len(number.text) if number.form != "word" else number.end
        return StatedTotal(int(number.text), self.line.raw_place(start, end))
