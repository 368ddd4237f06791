"""Joining each number with the signs and words that say what it is: a count, a card's number, a score or a date."""

from __future__ import annotations

import re
from collections.abc import Sequence

from deckcheck.cards.catalog import Catalog
from deckcheck.decklists.reading import Trait
from deckcheck.decklists.text.tokens import Kind, Token, kinds, of_kind
from deckcheck.decklists.text.vocabulary import vocabulary

_WORDS_FOR_A_ROW = ("no", "nr", "n")
_YEAR_OR_PHONE = re.compile(r"(?:19|20)\d\d|\d{7,}")
_BETWEEN_SET_AND_NUMBER = re.compile(r"[)\]]?[ \t]?[:#/]? ?")


def joined_numbers(catalog: Catalog, line: str, phrases: Sequence[Token]) -> list[Token]:
    """The tokens, with each number made one token with what belongs to it."""
    if not of_kind(phrases, "numeral", "number"):
        return list(phrases)
    tokens = _Joiner(catalog, line, phrases).tokens()
    return _with_card_numbers(catalog, line, tokens) if of_kind(tokens, "set") else tokens


class _Joiner:
    """Moves through the tokens: `_done` are those before the number, and `_rest` those after it, the next one last."""

    def __init__(self, catalog: Catalog, line: str, phrases: Sequence[Token]) -> None:
        self._catalog, self._line = catalog, line
        # `Fire 2 Earth 3` ends in a number, and `30 Atk 20 Sup` in a label.
        labels = [index for index, token in enumerate(phrases) if token.is_a("label")]
        self._labels_lead = bool(labels) and bool(of_kind(phrases[labels[-1] + 1 : labels[-1] + 2], "numeral"))
        self._done: list[Token] = []
        self._rest = list(reversed(phrases))

    def tokens(self) -> list[Token]:
        while self._rest:
            token = self._rest.pop()
            if token.is_a("numeral"):
                token = self._numeral(self._with_minus(token))
            elif token.is_a("term") and token.is_a("number") and self._is_a_count_in_words(token):
                token = self._with_count_words(token._replace(kinds=kinds("count")))
            self._done.append(token)
        return self._done

    def _numeral(self, number: Token) -> Token:
        if score := self._score(number):
            return score
        if fact := self._labelled_fact(number):
            return fact
        if self._last_is("times") or self._last_is("quantity"):
            number = self._widened(self._done.pop(), number, "count")
        elif self._next_is("times") and not self._is_sign_of_next_number(number):
            number = self._widened(number, self._rest.pop(), "count")
        number = self._with_count_words(number)
        if not number.is_a("numeral"):
            return number
        return self._measure(number) or self._with_place(number)

    def _labelled_fact(self, number: Token) -> Token | None:
        """`Atk 30`, `月2` or `30 ATK` as one token. At a line's start, `No. 3` and `Support: 4` are something else."""
        if not self._done or not number.text.isdecimal():
            return None
        label = self._done[-1] if self._labels_lead else self._rest[-1] if self._rest else number
        first, last = sorted((label, number), key=lambda token: token.start)
        between = self._line[first.end : last.start].strip()
        if label is self._done[0] and (between or label.text.lower() in _WORDS_FOR_A_ROW):
            return None
        is_a_count = self._last_is("times") or (
            self._next_is("cards", "copies") and self._is_close(number, self._rest[-1])
        )
        if not label.is_a("label") or label.cards or is_a_count or between not in ("", ".", ":", "=", "°"):
            return None
        (self._done if self._labels_lead else self._rest).pop()
        trait = Trait(vocabulary(self._catalog).field_labelled(label.text), number.text.lstrip("0") or "0")
        return Token(kinds("trait"), first.start, last.end, self._line[first.start : last.end], traits=(trait,))

    def _with_minus(self, number: Token) -> Token:
        """A dash that touches the digits, and no word before it, is a minus sign."""
        if not self._line.endswith("-", 0, number.start) or not re.search(r"(?:^|[\s(\[xX×])-$", self._before(number)):
            return number
        return number._replace(start=number.start - 1, digits=f"-{number.digits}")

    def _score(self, number: Token) -> Token | None:
        """`3-1` or `50/50` as one token. `1 - 2` is a range too, unless such dashes part the line's columns."""
        first = number
        while self._next_is("numeral") and self._are_a_pair(number, self._rest[-1]):
            number = self._rest.pop()
        if number is first:
            return None
        score = self._widened(first, number, "score")
        return score.also("fraction") if "/" in score.text else score

    def _are_a_pair(self, low: Token, high: Token) -> bool:
        between = self._line[low.end : high.start]
        if between in ("-", "/"):
            return True
        parts_columns = self._line.endswith(between, 0, low.start) or self._line.startswith(between, high.end)
        is_next = low.number is not None and high.number == low.number + 1
        return between.strip() in ("-", "/", ",") and is_next and not parts_columns

    def _is_sign_of_next_number(self, number: Token) -> bool:
        """As the x of `Melee 2 x3` is."""
        return len(self._rest) > 1 and self._rest[-2].is_a("numeral") and self._rest[-1].start > number.end

    def _with_count_words(self, number: Token) -> Token:
        """`4 copies of`, `4-mal`, `4 cards`."""
        if not self._next_is("copies", "cards") or not self._is_close(number, self._rest[-1]):
            return number
        word = self._rest.pop()
        is_amount = word.is_a("cards") and number.is_a("numeral")
        if self._next_is("of") and self._is_close(word, self._rest[-1]):
            word = self._rest.pop()
        return self._widened(number, word, "amount" if is_amount else "count")

    def _is_a_count_in_words(self, word: Token) -> bool:
        """Only beside a card or a word of counting, since `one`, `neuf` and `elf` are other words too."""
        following = next((token for token in reversed(self._rest[-3:]) if not token.is_a("of")), None)
        if following and following.is_a("card", "code", "copies", "each"):
            return True
        if self._next_is("of") and not following and self._line[word.end] == "-":
            return True  # Four-ofs
        if word.is_a("article"):
            return False
        if following and following.is_a("cards"):
            return True
        is_last = not self._rest or not self._is_close(word, self._rest[-1])
        return is_last and (not word.text.isascii() or self._last_is("card", "code", "each"))

    def _measure(self, number: Token) -> Token | None:
        """The number with the word that makes it no count of cards, if there is one."""
        if self._next_is("measure_after", "month") and self._is_close(number, self._rest[-1]):
            return self._widened(number, self._rest.pop(), "measure")
        if self._next_is("card", "code") and not self._last_is("word"):
            return None
        before = self._done[-1] if self._done else number
        ends_a_word = before.is_a("word") and before.end == number.start and before.text.isascii()
        is_ordinal = self._line.endswith("第", 0, number.start)
        follows_its_word = self._last_is("measure_before", "month") and self._is_close(before, number)
        if follows_its_word:
            return self._widened(self._done.pop(), number, "measure")
        if ends_a_word or is_ordinal or _YEAR_OR_PHONE.fullmatch(number.text):
            return number._replace(kinds=kinds("measure"))
        return None

    def _with_place(self, number: Token) -> Token:
        """The number with what its place on the line says. After a # it is never a count."""
        is_first = not self._done or (len(self._done) == 1 and self._done[0].text.lower() in _WORDS_FOR_A_ROW)
        has_hash = self._line.endswith("#", 0, number.start)
        if not is_first:
            return number._replace(kinds=kinds("sign")) if has_hash and not self._last_is("set") else number
        if self._done:
            has_hash = self._line[self._done[0].end : number.start].strip() in (".", "°")
            if not has_hash:
                return number
            number = self._widened(self._done.pop(), number, "numeral")
        if has_hash:
            return number._replace(kinds=kinds("row", "stopped"))
        has_stop = self._line[number.end : number.end + 1] in (".", ")") and "(" not in self._before(number)
        return number.also("row", "stopped") if has_stop else number.also("row")

    def _widened(self, first: Token, last: Token, kind: Kind) -> Token:
        """One token from the first to the last, with the digits of whichever is the number."""
        number = last if last.is_a("numeral") and not first.is_a("numeral") else first
        text = self._line[first.start : last.end]
        return Token(kinds(kind), first.start, last.end, text, digits=number.digits, digits_at=number.digits_at)

    def _before(self, token: Token) -> str:
        return self._line[max(token.start - 3, 0) : token.start]

    def _is_close(self, first: Token, second: Token) -> bool:
        return self._line[first.end : second.start].strip(" .") in ("", "-", "'", "’")

    def _last_is(self, *wanted: Kind) -> bool:
        return bool(self._done) and self._done[-1].is_a(*wanted)

    def _next_is(self, *wanted: Kind) -> bool:
        """A card or a unit is just that, though it may be called like a word of lists."""
        if not self._rest or not self._rest[-1].is_a(*wanted):
            return False
        return "card" in wanted or not self._rest[-1].cards


def _with_card_numbers(catalog: Catalog, line: str, tokens: list[Token]) -> list[Token]:
    """`(B01) 10` and `[B01:010]` as codes. A lone digit there stays a number, since it may be the count."""
    counts = [token for token in of_kind(tokens, "numeral", "count", "amount") if not token.is_a("stopped")]
    joined: list[Token] = []
    for token in tokens:
        before = joined[-1] if joined else token
        between = line[before.end : token.start]
        code = None
        if before.is_a("set") and token.is_a("numeral") and _BETWEEN_SET_AND_NUMBER.fullmatch(between):
            code = catalog.whole_code(f"{before.text}-{token.text}")
        card = catalog.numbered(code.number) if code else None
        if not code:
            joined.append(token)
        elif len(counts) == 1 and len(token.text) == 1 and between not in (":", "#", "/") and "#" not in between:
            joined.append(token._replace(code=code, cards=(card,) if card else ()))
        else:
            text = line[before.start : token.end]
            joined[-1] = Token(kinds("code"), before.start, token.end, text, (card,) if card else (), code=code)
    return joined
