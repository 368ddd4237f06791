"""The second half of step 1: single words joined into names, terms and counts."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from deckcheck.cards.card import Card
from deckcheck.cards.names import name_key
from deckcheck.decklists.text.spans import Form, Lexicon, Span, TokenKind
from deckcheck.decklists.text.vocabulary import NO_TERM

_SPOKEN = (TokenKind.WORD, TokenKind.NUMBER, TokenKind.TIMES)
_WITHIN_A_NAME = (TokenKind.JOINT, TokenKind.COLON, TokenKind.DASH, TokenKind.CELL, TokenKind.OPEN, TokenKind.CLOSE)
_MOST_SIGNS_IN_A_ROW = 3


def splittings(lexicon: Lexicon, text: str, atoms: Sequence[Span]) -> list[list[Span]]:
    """The line's spans. There is a second way if a name's digits could be a count: `Melee 3`."""
    joiner = _Joiner(lexicon, text, atoms)
    ways = [_with_counts(joiner.spans(digits_in_names=True))]
    if joiner.has_shorter_name:
        ways.append(_with_counts(joiner.spans(digits_in_names=False)))
    return ways


class _Joiner:
    def __init__(self, lexicon: Lexicon, text: str, atoms: Sequence[Span]) -> None:
        self.lexicon, self.catalog, self.text, self.atoms = lexicon, lexicon.catalog, text, atoms
        self.keys = [name_key(atom.text) if atom.kind in _SPOKEN and atom.text.isalnum() else "" for atom in atoms]
        self.keys = [
            name_key(atom.text) if atom.kind is TokenKind.WORD else own
            for atom, own in zip(atoms, self.keys, strict=True)
        ]
        self.has_shorter_name = False

    def spans(self, digits_in_names: bool) -> list[Span]:
        spans: list[Span] = []
        place = 0
        while place < len(self.atoms):
            span = self._phrase_at(place, digits_in_names) if self.keys[place] else self.atoms[place]
            if span.kind is TokenKind.CARD:
                span = self._with_its_signs(span, spans)
            spans.append(span)
            if span.kind is TokenKind.CARD and (mark := self.lexicon.card_marks.match(self.text, span.end)):
                spans.append(Span(TokenKind.ART, *mark.span(), mark[0]))
            place += 1
            while place < len(self.atoms) and self.atoms[place].start < spans[-1].end:
                place += 1
        return spans

    def _runs_from(self, first: int) -> Iterator[tuple[int, str]]:
        """Longer and longer runs of words: each one's last atom, and its key."""
        joined, signs = "", 0
        for place in range(first, len(self.atoms)):
            if own := self.keys[place]:
                joined += ("." if joined[-1:].isdigit() and own[0].isdigit() else "") + own
                signs = 0
                yield place, joined
                continue
            signs += 1
            atom = self.atoms[place]
            # Japanese titles hold signs of their own, such as ♪ and (?).
            may_be_in_a_name = atom.kind in _WITHIN_A_NAME or (not joined.isascii() and atom.text in "?♪×")
            if signs > _MOST_SIGNS_IN_A_ROW or not (may_be_in_a_name or atom.text == "?"):
                return

    def _phrase_at(self, first: int, digits_in_names: bool) -> Span:
        """The longest name, description or term that starts here, or else the atom itself."""
        catalog, words = self.catalog, self.lexicon.words
        start = self.atoms[first].start
        found = [self.atoms[first]]
        for last, joined in self._runs_from(first):
            end = self.atoms[last].end
            text = self.text[start:end]
            is_one_phrase = all(self.keys[first : last + 1]) and self.atoms[last].kind is not TokenKind.TIMES
            term = (words.term(joined) if is_one_phrase else None) or NO_TERM
            card = catalog.with_key(joined)
            if card and self._is_name(card, first, last, found[-1], digits_in_names):
                found.append(Span(TokenKind.CARD, start, end, text, (card,), term))
            elif fitting := catalog.described_by(joined):
                found.append(Span(TokenKind.UNIT, start, end, text, tuple(fitting), term))
            elif term is not NO_TERM:
                found.append(Span(TokenKind.TERM, start, end, text, term=term))
            indexes = catalog.indexes_for(joined)
            if not (words.has_phrase_starting(joined) or any(own.has_key_starting(joined) for own in indexes)):
                break
        return found[-1]

    def _is_name(self, card: Card, first: int, last: int, shorter: Span, digits_in_names: bool) -> bool:
        """Where a shorter name is a card too, a number belongs to the longer one only if it is written as in that."""
        atoms = self.atoms
        if atoms[first].kind is TokenKind.NUMBER and first < last:
            shorter_card = self.catalog.with_key("".join(self.keys[first + 1 : last + 1]))
        else:
            is_next_to_it = (
                shorter.kind is TokenKind.CARD and not name_key(self.text[shorter.end : atoms[last].start]).isalnum()
            )
            shorter_card = shorter.cards[0] if atoms[last].kind is TokenKind.NUMBER and is_next_to_it else None
        if not shorter_card:
            return True
        written = self.text[atoms[first].start : atoms[last].end].casefold()
        is_as_printed = any(name.casefold().startswith(written) for name in card.names)
        if not is_as_printed and not all(self.keys[first : last + 1]):
            return False
        self.has_shorter_name = True
        return digits_in_names

    def _with_its_signs(self, span: Span, earlier: list[Span]) -> Span:
        """A name's closing bracket, and the question marks of a card such as `???, Masked Swordsman`."""
        start, end, name = span.start, span.end, span.cards[0].name
        for opening, closing in ("()", "[]"):
            if span.text.count(opening) > span.text.count(closing) and self.text[end : end + 1] == closing:
                end += 1
        has_question_marks = "?" in name or (not span.text.isascii() and self.text[end : end + 1] == "?")
        if has_question_marks and "?" in self.text[end : end + 3]:
            end = len(self.text) - len(self.text[end:].lstrip(" ,").lstrip("?"))
        while name.startswith("?") and earlier and earlier[-1].text in ("?", ",", ":"):
            if "?" not in self.text[min(earlier[-1].start, max(start - 3, 0)) : start]:
                break
            start = earlier.pop().start
        return span._replace(start=start, end=end, text=self.text[start:end])


def _with_counts(spans: list[Span]) -> list[Span]:
    """Each number with the signs and words that make it a count: `4x`, `x4`, `4 copies of`, `Qty: 4`, `four`."""
    joined: list[Span] = []
    place = 0
    while place < len(spans):
        span = spans[place]
        place += 1
        if span.kind is TokenKind.NUMBER:
            span = _with_what_precedes(span._replace(digits_at=span.start), joined)
        elif span.kind is TokenKind.TERM and span.means("number") and _counts_a_card(spans, place - 1):
            span = span._replace(kind=TokenKind.NUMBER, text=str(span.term.number), form="word", term=NO_TERM)
        if span.kind is TokenKind.NUMBER:
            span, place = _with_what_follows(span, spans, place)
        joined.append(span)
    return joined


def _counts_a_card(spans: list[Span], place: int) -> bool:
    """A number in words is a count only right beside a card, since `one`, `neuf` and `elf` are other words too."""
    others = [span for span in spans[place + 1 : place + 4] if not span.means("copies", "cards", "of")]
    before = [span for span in spans[max(place - 2, 0) : place] if span.kind not in _WITHIN_A_NAME]
    neighbours = (
        others[:1]
        if spans[place].means("article") or (others and others[0].kind is not TokenKind.CLOSE)
        else before[-1:]
    )
    return any(span.kind in (TokenKind.CARD, TokenKind.CODE) for span in neighbours)


def _with_what_precedes(number: Span, earlier: list[Span]) -> Span:
    last = earlier[-1] if earlier else None
    if last and last.text == "-" and last.end == number.start:
        stands_free = (
            len(earlier) == 1 or earlier[-2].end < last.start or earlier[-2].kind in (TokenKind.TIMES, TokenKind.OPEN)
        )
        if stands_free:
            number = number._replace(start=earlier.pop().start, text=f"-{number.text}")
    if earlier and earlier[-1].kind is TokenKind.TIMES:
        return number._replace(start=earlier.pop().start, form="signed")
    labels = earlier[-2:-1] if earlier and earlier[-1].kind is TokenKind.COLON else earlier[-1:]
    if labels and labels[0].kind is TokenKind.TERM and labels[0].means("quantity"):
        del earlier[earlier.index(labels[0]) :]
        return number._replace(start=labels[0].start, form="signed")
    return number


def _with_what_follows(number: Span, spans: list[Span], place: int) -> tuple[Span, int]:
    following = [*spans[place : place + 3], *[Span(TokenKind.WORD, -1, -1)] * 3]
    first, second = following[:2]
    # In `Melee 2 x3` the sign belongs to the 3.
    is_the_next_numbers = second.kind is TokenKind.NUMBER and first.start > number.end
    if first.kind is TokenKind.TIMES and number.form == "bare" and not is_the_next_numbers:
        number, place = number._replace(end=first.end, form="signed"), place + 1
        first, second = following[1:3]
    if first.kind is TokenKind.TERM and first.means("copies", "cards"):
        form: Form = "cards" if first.means("cards") and number.form == "bare" else "signed"
        taken = [first, second] if second.kind is TokenKind.TERM and second.means("of") else [first]
        return number._replace(end=taken[-1].end, form="word" if number.form == "word" else form), place + len(taken)
    return number, place
