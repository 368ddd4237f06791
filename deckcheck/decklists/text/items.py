"""What one piece of a line says: which card, how many, and with what marks. Every span of it must be claimed."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby, pairwise
from typing import NamedTuple

from deckcheck.cards.card import Card
from deckcheck.cards.catalog import Catalog
from deckcheck.cards.names import name_key
from deckcheck.deck.deck import MAX_IN_COLLECTION, Role
from deckcheck.deck.leader_role import leader_role
from deckcheck.deck.references import (
    Fit,
    Reference,
    described_reference,
    printing_of,
    reference_to,
    unknown_reference,
    with_codes,
)
from deckcheck.deck.remarks import Remark, RemarkKind
from deckcheck.decklists.reading import CharRange, CountStyle, Item, Trait
from deckcheck.decklists.text.cleaning import Cleaned
from deckcheck.decklists.text.leftovers import Leftover
from deckcheck.decklists.text.pieces import DIVIDERS, Piece
from deckcheck.decklists.text.spans import Lexicon, Span, TokenKind, of_kind, text_of
from deckcheck.decklists.text.vocabulary import Topic
from deckcheck.language import tr

_CLAIMED = (
    TokenKind.CARD,
    TokenKind.CODE,
    TokenKind.SET,
    TokenKind.ART,
    TokenKind.TRAIT,
    TokenKind.NUMBER,
    TokenKind.STAR,
    TokenKind.ORNAMENT,
    TokenKind.STRUCK,
    TokenKind.STAMP,
)
_SIGNS_OF_DOUBT = "?❌✗✘🚫⛔"
_MOST_OF_AN_UNKNOWN_CARD = 999


class BadCountError(Exception):
    """A known card has a count that cannot be."""


class Marks(NamedTuple):
    """What a piece says besides its card and its count."""

    role: Role = ""
    at: CharRange | None = None
    is_aside: bool = False
    is_inside: bool = False


class PieceReader:
    """`unit` is the unit that the line starts with, as in `Cain: B01-008 x2, Red Knight x2`."""

    def __init__(self, lexicon: Lexicon, line: Cleaned, piece: Piece, unit: str = "") -> None:
        self.lexicon, self.catalog, self.line, self.piece, self.unit = lexicon, lexicon.catalog, line, piece, unit
        self.segments = [list(run) for is_divider, run in groupby(piece, _is_divider) if not is_divider]
        self.mark_spans = [span for segment in self.segments for span in self._marks_in(segment)]
        self.loose = [segment for segment in self.segments if any(self._is_loose(own, segment) for own in segment)]
        self.claimed = [span for segment in self.segments if segment not in self.loose for span in segment]
        self.marks = self._marks()

    def items(self) -> list[Item]:
        """The ways to read it, the likeliest first. None, if it cannot be read at all."""
        if of_kind(self.claimed, TokenKind.CARD):
            return self._named()
        if of_kind(self.piece, TokenKind.CODE):
            return self._coded()
        if len(of_kind(self.piece, TokenKind.UNIT)) <= 1 and all(self._is_only_a_unit(own) for own in self.loose):
            return self._described()
        return self._unknown()

    # The four kinds of piece

    def _named(self) -> list[Item]:
        names, codes = of_kind(self.claimed, TokenKind.CARD), of_kind(self.claimed, TokenKind.CODE)
        card = names[0].cards[0]
        if any(name.cards[0].identity != card.identity for name in names):
            return []
        if self._may_be_another_card(names[0]):
            return self._unknown()
        name_spans = sorted([*names, *codes], key=lambda span: span.start)
        reference = reference_to(card, names[0].text)
        if codes:
            found = [span.code for span in codes if span.code]
            reference = with_codes(self.catalog, self._text(name_spans), found, names[0].text)
        return self._with_remarks(self._counted(self._under_unit(reference), name_spans, card), card, self.loose)

    def _may_be_another_card(self, name: Span) -> bool:
        """`Melee (upg)` is not Melee, and `Poison (upgrade)` is not a Poison that is no upgrade."""
        card = name.cards[0]
        has_more = bool(self.loose) or self.line.text.rstrip().endswith(f"{name.text}*")
        kinds = [segment[0].term.trait for segment in self.loose if len(segment) == 1 and segment[0].term.trait]
        is_of_another_kind = not fits(card, kinds)
        return is_of_another_kind or (has_more and card.name in _stems_of_longer_names(self.catalog))

    def _coded(self) -> list[Item]:
        codes = of_kind(self.piece, TokenKind.CODE)
        card = next(iter(codes[0].cards), None)
        if card and all(not of_kind(own, TokenKind.CODE) and self._is_a_remark(own, card) for own in self.loose):
            reference = with_codes(self.catalog, self._text(codes), [own.code for own in codes if own.code], "")
            return self._with_remarks(self._counted(self._under_unit(reference), codes, card), card, self.loose)
        return self._coded_with_words(codes, card)

    def _coded_with_words(self, codes: list[Span], card: Card | None) -> list[Item]:
        """The words are taken for a name, which may not be the code's."""
        count, name_spans = self._count_at_an_end()
        rest = [
            span
            for span in name_spans
            if span.kind not in (TokenKind.CODE, TokenKind.ORNAMENT, TokenKind.TRAIT, TokenKind.SET)
        ]
        other_words = self._text_without(name_spans, [span for span in name_spans if span not in rest])
        reference = with_codes(
            self.catalog, self._text(name_spans), [own.code for own in codes if own.code], other_words
        )
        leftover = self._leftover(rest)
        may_say_more = len(codes) > 1 or leftover.has_number or leftover.means("aside", "aside_if_alone", "negation")
        if of_kind(rest, TokenKind.STRAY) or (may_say_more and reference.fit < Fit.PART_OF_NAME):
            return [self._item(unknown_reference(reference.text), name_spans, count, is_certain=False)]
        item = self._item(self._under_unit(reference), name_spans, count)
        return [item] if reference.fit >= Fit.PART_OF_NAME or not card else list(self._hinted(item, leftover))

    def _described(self) -> list[Item]:
        units = of_kind(self.piece, TokenKind.UNIT)
        name_spans = [span for span in self.piece if span.kind in (TokenKind.UNIT, TokenKind.SET, TokenKind.TRAIT)]
        cards = units[0].cards if units else self.catalog.described_by(name_key(self.unit)) if name_spans else ()
        numbers = of_kind(self.piece, TokenKind.NUMBER)
        by_number = self._by_set_and_number(numbers)
        if by_number and (by_number[0].card in cards or (not cards and len(numbers) > 1)):
            as_code = self._one_count(by_number[0], name_spans, [own for own in numbers if own is not by_number[1]])
            if len(numbers) > 1 or int(by_number[1].text) > 9:
                return as_code
        else:
            as_code = []
        if not cards:
            return self._unknown()
        return self._one_count(self._fitting_one(cards, name_spans), name_spans, numbers) + as_code

    def _fitting_one(self, cards: Sequence[Card], name_spans: list[Span]) -> Reference:
        """Of a unit's cards, the one that has the piece's traits and is in its sets."""
        traits = [trait for span in self.piece for trait in _traits_of(span)]
        sets = of_kind(self.piece, TokenKind.SET)
        fitting = [card for card in cards if fits(card, traits) and all(_is_in_set(card, own.text) for own in sets)]
        unit_above = "" if of_kind(self.piece, TokenKind.UNIT) else self.unit
        text = " ".join(filter(None, [unit_above, *(span.text for span in name_spans)]))
        return described_reference(self.catalog, text, fitting) if fitting else unknown_reference(text)

    def _unknown(self) -> list[Item]:
        count, name_spans = self._count_at_an_end()
        if not of_kind(name_spans, TokenKind.WORD, TokenKind.TERM, TokenKind.UNIT, TokenKind.CARD):
            return []
        text = self._text(name_spans)
        if self.unit and (titled := self.catalog.named(f"{self.unit}, {text}")):
            return [self._item(reference_to(titled, text), name_spans, count)]
        leftover = self._leftover(name_spans)
        holds_more = (
            leftover.has_number
            or leftover.has_card
            or len(leftover.units) > 1
            or len(of_kind(name_spans, TokenKind.JOINT)) > bool(self.catalog.game.unit_field)
            or leftover.means("and")
            or self._has_tally(count)
        )
        is_one_card = (count or self.marks.role) and not holds_more
        return [self._item(unknown_reference(text), name_spans, count, is_certain=bool(is_one_card))]

    # Counts

    def _counted(self, reference: Reference, name_spans: Sequence[Span], card: Card) -> list[Item]:
        if not fits(card, [trait for span in of_kind(self.claimed, TokenKind.TRAIT) for trait in span.traits]):
            return []
        numbers = of_kind(self.claimed, TokenKind.NUMBER)
        if numbers and self._holds_a_broken_code(card, numbers):
            return []
        by_number = self._by_set_and_number(numbers)
        in_set = self._in_set(reference)
        if not by_number or by_number[0].card is not card:
            return self._one_count(in_set, name_spans, numbers)
        as_code = reference if reference.code else reference._replace(code=by_number[0].code)
        items = self._one_count(as_code, name_spans, [own for own in numbers if own is not by_number[1]])
        may_be_the_count = len(numbers) == 1 and 1 < int(by_number[1].text) < 10
        return items + (self._one_count(in_set, name_spans, numbers) if may_be_the_count else [])

    def _one_count(self, reference: Reference, name_spans: Sequence[Span], numbers: list[Span]) -> list[Item]:
        """Of several numbers, one is the count only if each of the others is something else."""
        if len(numbers) > 1 and self.line.text[numbers[0].end : numbers[0].end + 1] in (".", ")"):
            numbers = numbers[numbers[0] is self.segments[0][0] and self.piece[0].kind is not TokenKind.OPEN :]
        in_ranges = [number for pair in pairwise(numbers) if self._are_a_range(*pair) for number in pair]
        counts: list[Span | None] = [
            number
            for number in numbers
            if number not in in_ranges
            and all(own is number or self._is_a_figure(own, reference.card) for own in numbers)
        ]
        if not numbers:
            counts = [] if self._has_tally(None) else [None]
        # Figures follow a name, so a number before it is the count.
        counts = [own for own in counts if own and name_spans and own.start < name_spans[0].start] or counts
        return list({item.copies: item for item in (self._item(reference, name_spans, own) for own in counts)}.values())

    def _are_a_range(self, low: Span, high: Span) -> bool:
        """`1-2 Archer` has no count, even if 1 is one of the card's figures. In `1 - 2 - Archer` they are columns."""
        if not (low.text.isdecimal() and high.text.isdecimal()):
            return False
        text = self.line.text
        between, step = text[low.end : high.start], float(high.text) - float(low.text)
        if between in ("-", "/"):
            return step > 0
        parts_columns = text[: low.start].endswith(between) or text[high.end :].startswith(between)
        return between.strip() in ("-", "/", ",") and step == 1 and not parts_columns

    def _holds_a_broken_code(self, card: Card, numbers: list[Span]) -> bool:
        """In `Ember (Vulca = 16)` the number is the card's own, and no count."""
        words = [span for span in of_kind(self.piece, TokenKind.TERM, TokenKind.WORD) if span not in self.mark_spans]
        codes = (f"{word.text} {number.text}" for word in words for number in numbers if number.form == "bare")
        return any(self.catalog.numbered(code.number) is card for code in map(self.catalog.whole_code, codes) if code)

    def _is_a_figure(self, number: Span, card: Card) -> bool:
        """A cost or the like, in a cell or brackets of its own."""
        game = self.catalog.game
        values = [value for field in game.own_fields if game.is_number(field) for value in card.values(field) or ()]
        is_apart = any(all(span.kind is TokenKind.NUMBER for span in own) and number in own for own in self.segments)
        return number.form == "bare" and is_apart and number.text in map(str, values)

    def _count_at_an_end(self) -> tuple[Span | None, list[Span]]:
        """For words that are no known name: the count, and the spans that remain for the name."""
        spans = _trimmed(
            [span for span in self.piece if span not in self.mark_spans and span.kind is not TokenKind.STRUCK]
        )
        ends = [span for span in (spans[0], spans[-1]) if span.kind is TokenKind.NUMBER] if spans else []
        ends += [span for span in of_kind(spans, TokenKind.NUMBER) if span.form == "signed"]
        plausible = [own for own in ends if own.text.isdigit() and len(own.text) <= len(str(_MOST_OF_AN_UNKNOWN_CARD))]
        # `Vulka 00` is a misspelt code, and not none of a card.
        plausible = [own for own in plausible if own is spans[0] or own.form != "bare" or int(own.text)]
        count = min(plausible, key=lambda number: number.form == "bare", default=None)
        return count, _trimmed([span for span in spans if span is not count])

    def _has_tally(self, count: Span | None) -> bool:
        """`Wizard ||` has no number, but is not one Wizard. One sign before a card is a bullet."""
        signs = of_kind(self.piece, TokenKind.ORNAMENT) + [
            own for own in of_kind(self.piece, TokenKind.STAR) if len(own.text) > 1
        ]
        first_word = next((span.start for span in self.piece if span.kind not in (*DIVIDERS, TokenKind.ORNAMENT)), 0)
        sides = ([own for own in signs if own.start < first_word], [own for own in signs if own.start >= first_word])
        return not count and any(sum(len(own.text) for own in side) > 1 for side in sides)

    def _item(
        self, reference: Reference, name_spans: Sequence[Span], count: Span | None, is_certain: bool = True
    ) -> Item:
        place = self.line.raw_place
        role = self.marks.role
        leads_the_piece = self.mark_spans and name_spans and self.mark_spans[0].start < name_spans[0].start
        is_written = count and count.form != "word"
        return Item(
            reference,
            _copies(count.text) if count else 1,
            self._habit(count, name_spans) if count else "",
            "named" if role == "marked" and leads_the_piece and not count else role,
            self.marks.is_aside,
            is_certain,
            place(self.piece[0].start, self.piece[-1].end),
            place(*self._extent(name_spans)),
            place(count.digits_at, count.digits_at + len(count.text)) if count and is_written else None,
            self.marks.at,
        )

    def _habit(self, count: Span, name_spans: Sequence[Span]) -> CountStyle:
        if not name_spans or count.start < name_spans[0].start:
            return "before"
        before = self.piece[self.piece.index(count) - 1].kind
        if before in (TokenKind.OPEN, TokenKind.COLON):
            return "bracket" if before is TokenKind.OPEN else "colon"
        return "after, bare" if count.form == "bare" else "after"

    # Printings

    def _by_set_and_number(self, numbers: list[Span]) -> tuple[Reference, Span] | None:
        """`(B01) 10`: the card, and the number that is then no count."""
        spoken = [span for span in self.piece if span.kind not in (TokenKind.CLOSE, TokenKind.CELL)]
        for first, second in pairwise(spoken):
            if first.kind is TokenKind.SET and second in numbers and second.form == "bare" and second.text.isdigit():
                code = self.catalog.whole_code(f"{first.text}-{second.text}")
                card = self.catalog.numbered(code.number) if code else None
                return (printing_of(self.catalog, card, code, code.number), second) if code and card else None
        return None

    def _in_set(self, reference: Reference) -> Reference:
        """`Cain, Red Knight [B01]` is that set's number of the card."""
        sets, card = of_kind(self.claimed, TokenKind.SET), reference.card
        if not sets or reference.code or not card.is_known:
            return reference
        if not _is_in_set(card, sets[0].text):
            return reference.remarking(Remark(RemarkKind.NOT_IN_THAT_SET, sets[0].text, (card,)))
        numbers = [number for number in card.numbers if number.startswith(sets[0].text)]
        return reference._replace(code=numbers[0]) if len(numbers) == 1 else reference

    def _under_unit(self, reference: Reference) -> Reference:
        card, field = reference.card, self.catalog.game.unit_field
        if not self.unit or not card.is_known or reference.remarks:
            return reference
        if card in self.catalog.described_by(name_key(self.unit)) or card.has(field, self.unit):
            return reference
        return reference.remarking(Remark(RemarkKind.CODE_WINS, self.unit, (card,), reference.code))

    # Marks and remarks

    def _marks_in(self, segment: list[Span]) -> list[Span]:
        """A word such as Lord is a mark by itself or beside a known card, but not inside an unknown name."""
        stars = [span for span in segment if span.kind is TokenKind.STAR and len(span.text) == 1]
        names = of_kind(self.piece, TokenKind.CARD)
        # The King's own name is the game's word for its leader.
        if len(names) > 1 and segment == names[-1:] and segment[0].means("leader"):
            return segment
        return stars + (of_kind(segment, TokenKind.TERM) if self._has_only_marking_words(segment) else [])

    def _has_only_marking_words(self, segment: list[Span]) -> bool:
        terms = of_kind(segment, TokenKind.TERM)
        is_alone = not of_kind(segment, TokenKind.CARD, TokenKind.CODE, TokenKind.UNIT)
        has_known_card = bool(of_kind(self.piece, TokenKind.CARD, TokenKind.CODE))
        topics: list[Topic] = ["leader", "aside", "inside"]
        topics += ["aside_if_alone"] if is_alone else []
        topics += ["other_leader"] if is_alone and has_known_card else []
        marks = [span for span in terms if span.means(*topics)]
        others = [span for span in terms if span not in marks and not (is_alone and span.means("filler", "cards"))]
        may_be_a_title = not has_known_card and self.piece[self.piece.index(segment[0]) - 1].kind is TokenKind.JOINT
        return bool(marks) and not (others or may_be_a_title or of_kind(segment, TokenKind.WORD))

    def _is_loose(self, span: Span, segment: list[Span]) -> bool:
        if span.kind in _CLAIMED or span in self.mark_spans:
            return False
        names = of_kind(segment, TokenKind.CARD)
        if span.kind is not TokenKind.TERM or not names:
            return True
        is_article = span.means("article", "filler") and not span.means("aside_hint") and span.end <= names[0].start
        return not (is_article or (span.term.trait and fits(names[0].cards[0], [span.term.trait])))

    def _is_only_a_unit(self, segment: list[Span]) -> bool:
        return all(
            span.kind is TokenKind.UNIT or span.term.trait or not self._is_loose(span, segment) for span in segment
        )

    def _marks(self) -> Marks:
        spans = self.mark_spans
        words = [span for span in spans if span.means("leader", "other_leader")]
        stars = of_kind(spans, TokenKind.STAR)
        cards = [span.cards[0] for span in of_kind(self.claimed, TokenKind.CARD, TokenKind.CODE) if span.cards]
        role: Role = "marked" if words else "starred" if stars else ""
        if words and cards and (not words[0].means("leader") or _is_a_value_of(self.catalog, cards[0], words[0].text)):
            # (Lord) may be the card's class, and (Hero) is another game's word.
            role = "starred" if stars or leader_role(self.catalog).candidates.matches(cards[0]) else ""
        at = self.line.raw_place(*self._extent((words or stars)[:1], with_brackets=True)) if words or stars else None
        is_inside = any(span.means("inside") for span in spans)
        return Marks(
            role, at, not is_inside and any(span.means("aside", "aside_if_alone") for span in spans), is_inside
        )

    def _is_a_remark(self, segment: list[Span], card: Card) -> bool:
        """Whether words beside a code are a remark, and not a name that must agree with it."""
        if of_kind(segment, TokenKind.UNIT, TokenKind.NUMBER):
            return False
        leftover = self._remark(segment, card)
        has_signs_only = not leftover.words
        return has_signs_only or (
            self.catalog.could_know(leftover.text) and leftover.names_no_card and not self.catalog.named(leftover.text)
        )

    def _remark(self, segment: list[Span], card: Card) -> Leftover:
        if _is_a_value_of(self.catalog, card, self._text(segment)) and not of_kind(segment, TokenKind.NUMBER):
            return self._leftover([])
        return self._leftover([span for span in segment if not (span.kind is TokenKind.UNIT and card in span.cards)])

    def _with_remarks(self, items: list[Item], card: Card, segments: list[list[Span]]) -> list[Item]:
        for leftover in (self._remark(segment, card) for segment in segments):
            signs = {span.text for span in of_kind(leftover.spans, TokenKind.STRAY, TokenKind.TIMES)}
            is_ticked = signs <= {"x", "X"} and all(item.count_style for item in items)
            if not leftover.is_harmless or not (is_ticked or signs <= set(_SIGNS_OF_DOUBT)):
                return []
            items = [own for item in items for own in self._hinted(item, leftover)]
        if self.marks.at and not self.marks.role and any(span.means("leader") for span in self.mark_spans):
            items = [own for item in items for own in (item, item._replace(role="marked"))]
        remark = "; ".join(
            map(self._text, [*segments, *([own] for own in of_kind(self.piece, TokenKind.ART, TokenKind.STRUCK))])
        )
        return list(dict.fromkeys(item._replace(remark=remark) for item in items))

    def _hinted(self, item: Item, leftover: Leftover) -> Iterator[Item]:
        """The item, and what else it may be if its remark has a bearing on it."""
        yield item
        is_doubted = any(span.text in _SIGNS_OF_DOUBT for span in of_kind(leftover.spans, TokenKind.STRAY))
        is_doubted |= leftover.may_mean("aside", "aside_if_alone") or leftover.means("aside_hint", "negation")
        if is_doubted and not item.is_aside and not self.marks.is_inside:
            yield item._replace(is_aside=True)
        if not item.role and leader_role(self.catalog).needs_mark and leftover.may_mean("leader"):
            yield item._replace(role="marked")

    # Places

    def _leftover(self, spans: Sequence[Span]) -> Leftover:
        return Leftover(self.lexicon, self.line.text, spans)

    def _extent(self, spans: Sequence[Span], with_brackets: bool = False) -> tuple[int, int]:
        """From the first span to the last, and on to the other half of any bracket between them."""
        if not spans:
            return self.piece[0].start, self.piece[-1].end
        first, last = self.piece.index(spans[0]), self.piece.index(spans[-1])
        brackets = [span.kind for span in of_kind(self.piece[first : last + 1], TokenKind.OPEN, TokenKind.CLOSE)]
        if (
            (with_brackets or brackets[:1] == [TokenKind.CLOSE])
            and first
            and self.piece[first - 1].kind is TokenKind.OPEN
        ):
            first -= 1
        if (with_brackets or brackets[-1:] == [TokenKind.OPEN]) and self.piece[last + 1 :][:1] == of_kind(
            self.piece[last + 1 :], TokenKind.CLOSE
        )[:1]:
            last = min(last + 1, len(self.piece) - 1)
        return self.piece[first].start, self.piece[last].end

    def _text(self, spans: Sequence[Span]) -> str:
        start, end = self._extent(spans)
        return " ".join(self.line.text[start:end].split())

    def _text_without(self, spans: Sequence[Span], left_out: Sequence[Span]) -> str:
        runs = [list(run) for is_out, run in groupby(spans, lambda span: span in left_out) if not is_out]
        return " ".join(text_of(self.line.text, run) for run in runs).strip(" ,;:-()[]")


def fits(card: Card, traits: Sequence[Trait]) -> bool:
    return all(card.has(field, str(value)) for field, value in traits)


def _is_divider(span: Span) -> bool:
    return span.kind in DIVIDERS


def _trimmed(spans: list[Span]) -> list[Span]:
    places = [place for place, span in enumerate(spans) if span.kind not in (*DIVIDERS, TokenKind.ORNAMENT)]
    return spans[places[0] : places[-1] + 1] if places else []


def _traits_of(span: Span) -> tuple[Trait, ...]:
    return (span.term.trait,) if span.kind is TokenKind.TERM and span.term.trait else span.traits


def _is_in_set(card: Card, name: str) -> bool:
    return any(code.upper().startswith(name) for code in card.codes) or card.has("set", name)


def _is_a_value_of(catalog: Catalog, card: Card, text: str) -> bool:
    return any(card.has(field, text) for field in catalog.game.own_fields if field != "text")


@lru_cache(maxsize=16)
def _stems_of_longer_names(catalog: Catalog) -> frozenset[str]:
    return frozenset(card.name.rpartition(" (")[0] for card in catalog.cards if card.name.endswith(")"))


def _copies(digits: str) -> int:
    whole, _, fraction = digits.partition(".")
    # 1.000 is a thousand in half the world, so only a spreadsheet's 4.0 or 4.00 passes.
    if len(fraction) > 2 or any(map(int, fraction)):
        raise BadCountError(tr("the count {digits} is not a whole number", digits=digits[:20]))
    if whole.startswith("-"):
        raise BadCountError(
            tr(
                "a count cannot be negative, as {digits} is; for a bullet, put a space after the dash",
                digits=digits[:20],
            )
        )
    return int(whole) if len(whole) < 10 else MAX_IN_COLLECTION + 1
