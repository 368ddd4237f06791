"""The ways to read a line as cards: its label, if it has one, and then its pieces together."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice, pairwise, product

from deckcheck.decklists.reading import Item, Reading
from deckcheck.decklists.text.cleaning import Cleaned
from deckcheck.decklists.text.headings import Heading
from deckcheck.decklists.text.items import BadCountError, PieceReader
from deckcheck.decklists.text.pieces import DIVIDERS, pieces_of
from deckcheck.decklists.text.spans import Lexicon, Span, TokenKind, of_kind

_MOST_READINGS = 4
_MENTIONS = (TokenKind.CARD, TokenKind.CODE, TokenKind.UNIT, TokenKind.WORD, TokenKind.TERM, TokenKind.TRAIT)


def split_label(lexicon: Lexicon, line: Cleaned, spans: Sequence[Span]) -> tuple[Heading | None, Sequence[Span]]:
    """The words before the first colon, and what follows it."""
    colon = next((place for place, span in enumerate(spans) if span.kind is TokenKind.COLON), 0)
    return (Heading(lexicon, line, spans[:colon]), spans[colon + 1 :]) if colon else (None, spans)


def card_readings(lexicon: Lexicon, line: Cleaned, spans: Sequence[Span]) -> list[Reading]:
    label, rest = split_label(lexicon, line, spans)
    try:
        if label and _is_a_label(label, rest):
            return list(_labelled(lexicon, line, label, rest))
        return _readings(lexicon, line, spans, _unit_before_colon(lexicon, spans))
    except BadCountError as error:
        return [Reading("cards", fault=str(error))]


def _is_a_label(label: Heading, rest: Sequence[Span]) -> bool:
    """As against a card before its count (`Soldier: 4`), a count before its card, or half of an unknown name."""
    first_joint = next((place for place, span in enumerate(rest) if span.kind is TokenKind.JOINT), len(rest))
    said = [span for span in label.spans if span.kind not in (*DIVIDERS, TokenKind.ORNAMENT, TokenKind.STAR)]
    if not of_kind(rest[:first_joint], *_MENTIONS) or not of_kind(said, *_MENTIONS) or of_kind(said, TokenKind.CODE):
        return False
    if label.subject in ("leader", "aside", "deck", "inside", "other"):
        return (
            not label.leftover.numbers or bool(of_kind(rest, TokenKind.NUMBER)) or label.leftover.numbers[0].text == "1"
        )
    if of_kind(said, TokenKind.UNIT):
        return _unit_is_a_label(label, said, rest)
    if of_kind(said, TokenKind.CARD):
        return _card_is_a_label(said, rest)
    if label.subject == "kind":
        return not (said[0].kind is TokenKind.NUMBER and not of_kind(rest, TokenKind.NUMBER))
    return _own_words_are_a_label(label, said, rest)


def _is_plainly_cards(rest: Sequence[Span]) -> bool:
    return bool(of_kind(rest, TokenKind.CARD, TokenKind.CODE)) or rest[0].kind is TokenKind.NUMBER


def _unit_is_a_label(label: Heading, said: Sequence[Span], rest: Sequence[Span]) -> bool:
    """The unit stands alone, or with a subtotal, before cards of its own."""
    has_a_subtotal = bool(label.stated and said[0].kind is TokenKind.UNIT and of_kind(rest, TokenKind.NUMBER))
    return len(said) == 1 + has_a_subtotal and (
        _is_plainly_cards(rest) or bool(of_kind(rest, TokenKind.TRAIT, TokenKind.JOINT))
    )


def _card_is_a_label(said: Sequence[Span], rest: Sequence[Span]) -> bool:
    """Only before a count of that same card."""
    is_repeated = any(own.cards == said[0].cards for own in of_kind(rest, TokenKind.CARD))
    return len(said) == 1 and rest[0].kind is TokenKind.NUMBER and is_repeated


def _own_words_are_a_label(label: Heading, said: Sequence[Span], rest: Sequence[Span]) -> bool:
    has_a_subtotal = bool(label.stated and said[0].kind is not TokenKind.NUMBER and not _is_one_bare_card(rest))
    may_hold_a_count = len(label.leftover.numbers) > has_a_subtotal or label.leftover.has_count_word
    heads_cards = _is_plainly_cards(rest) or label.may_be_leader
    return not may_hold_a_count and heads_cards and not label.leftover.is_misspelt_name


def _is_one_bare_card(spans: Sequence[Span]) -> bool:
    return not of_kind(spans, TokenKind.NUMBER, TokenKind.JOINT)


def _unit_before_colon(lexicon: Lexicon, spans: Sequence[Span]) -> str:
    """In `Cain: Red Knight x2; Red Knight x2` the first name holds the label of the second."""
    unit, colon, _ = spans[0].text.partition(":") if spans and spans[0].kind is TokenKind.CARD else ("", "", "")
    return unit.strip() if colon and lexicon.catalog.unit_cards(unit) else ""


def _labelled(lexicon: Lexicon, line: Cleaned, label: Heading, rest: Sequence[Span]) -> Iterator[Reading]:
    units = of_kind(label.spans, TokenKind.UNIT) if label.subject == "kind" else []
    subject = "kind" if label.is_own and of_kind(label.spans, TokenKind.CARD) else label.subject
    for plain in _readings(lexicon, line, rest, units[0].text if units else ""):
        reading = plain._replace(subject=subject, label=label.text, traits=label.traits)
        if subject == "leader":
            yield as_leader(reading)
        elif subject == "aside":
            yield reading.with_items(is_aside=True)
        else:
            yield reading
            if label.may_be_aside:
                yield reading.with_items(is_aside=True)


def as_leader(reading: Reading) -> Reading:
    """One copy after a leader's label is the leader, on top of the other cards. Of several copies, one leads."""

    def leading(item: Item) -> Item:
        is_one_name = (
            not item.reference.card.is_known and not item.count_style and len(item.reference.text.split()) <= 10
        )
        return item._replace(role="named" if item.copies == 1 else "marked", is_certain=item.is_certain or is_one_name)

    first, *others = reading.items
    # `MC: Marth, 4 Cain, 4 Abel` is a whole list on one line.
    others = others if any(item.count_style for item in others) else [leading(item) for item in others]
    is_alone = not others
    return reading._replace(
        items=(leading(first) if is_alone or first.is_certain else first, *others), subject="leader"
    )


def _readings(lexicon: Lexicon, line: Cleaned, spans: Sequence[Span], unit: str) -> list[Reading]:
    pieces = pieces_of(lexicon.catalog, spans, after_a_unit=bool(unit))
    if not pieces or (len(pieces) > 1 and any(map(_is_a_sum, pieces))):
        return []
    ways = [PieceReader(lexicon, line, piece, unit).items() for piece in pieces]
    combinations = list(islice(product(*ways), _MOST_READINGS + 1))
    if not 0 < len(combinations) <= _MOST_READINGS:
        return []
    has_slashes = all(span.text == "/" for span in _joints_between(spans, pieces))
    combinations[:1] = _with_one_count(combinations[0], has_slashes)
    readings = [Reading("cards", items=items) for items in combinations]
    is_in_brackets = (
        spans[0].text == "("
        and [span.kind for span in of_kind(spans, TokenKind.OPEN, TokenKind.CLOSE)] == [TokenKind.OPEN, TokenKind.CLOSE]
        and spans[-1].text == ")"
    )
    return [*readings, readings[0].with_items(is_aside=True)] if is_in_brackets else readings


def _is_a_sum(piece: Sequence[Span]) -> bool:
    """As the halves of `20 units + 1 King` and `Total: 20 + King` are."""
    words = of_kind(piece, *_MENTIONS)
    return bool(words) and all(span.kind is TokenKind.TERM and span.means("kind", "total", "cards") for span in words)


def _joints_between(spans: Sequence[Span], pieces: list[list[Span]]) -> list[Span]:
    ends = {piece[-1] for piece in pieces[:-1]}
    return [later for span, later in pairwise(spans) if span in ends]


def _with_one_count(items: tuple[Item, ...], has_slashes: bool) -> list[tuple[Item, ...]]:
    """`4 Priest, Wizard` may be four of each, `4 Priest / Wizard` four of either, `4 Soldier / Soldat` is one card."""
    counted = [item for item in items if item.count_style]
    if len(counted) != 1 or len(items) < 2:
        return [items]
    [model] = counted
    if len({item.reference.card.identity for item in items}) == 1:
        is_translated = has_slashes and len({item.reference.text for item in items}) == len(items)
        return [(model,)] if is_translated else [items, (model,)]
    if model is not (items[0] if model.count_style == "before" else items[-1]):
        return [items]
    each = [tuple(item if item.role else item._replace(copies=model.copies) for item in items)] * (model.copies > 1)
    return [items, *each, *([(model,)] if has_slashes else [])]
