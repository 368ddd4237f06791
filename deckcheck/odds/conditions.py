"""Conditions on the cards dealt, and their parser."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from deckcheck.cards.query.filters import EVERY_CARD, Filter
from deckcheck.cards.query.parser import card_filter, parse_card_or_filter
from deckcheck.cards.query.scanner import QueryScanner
from deckcheck.errors import QueryError
from deckcheck.language import tr
from deckcheck.odds.pile import Pile
from deckcheck.phrases import closest_hint, quoted, sentences

_OPERATOR = r"(<=|>=|!=|==|[=:<>])"
_COMPARISON = re.compile(rf"\s*{_OPERATOR}\s*")
_NUMBER = re.compile(r"-?[0-9]{1,9}(?![\w.])")
_CALL = re.compile(r"(sum|distinct|playable)\s*\(", re.IGNORECASE)
_FIELD = re.compile(r"\s*([\w-]+)\s*")
_STRUCTURE = re.compile(r"\[|(?<![\w-])(?:and|not)(?![\w-])|\b(?:sum|distinct|playable)\s*\(", re.IGNORECASE)
_PIECE = re.compile(r'"(?:[^"\\]|\\.)*+"|:\[\w[^\[\]]*+\]|[\[\](),]|(?<=[\s)])(?:and|or)(?![\w-])', re.IGNORECASE)
_ROUND_DEPTH, _SQUARE_DEPTH = {"(": 1, ")": -1}, {"[": 1, "]": -1}
_TURN = re.compile(r"@turn\b", re.IGNORECASE)
_MOST_ENDS_TRIED, _LONGEST_COUNTED_NAME = 6, 300
_COUNTED_NAME = re.compile(rf"(.*?[^\s<>=!])\s*{_OPERATOR}\s*[0-9]+\s*")


@dataclass(frozen=True)
class Term:
    """The number of cards that match, or with `field`, that field added over them."""

    text: str
    filter: Filter
    field: str = ""

    def __hash__(self) -> int:
        # Far quicker than by its filter, which the text decides.
        return hash(self.text)

    def __str__(self) -> str:
        return (f"sum({self.field})" if self.field else "") + (f"[{self.text}]" if self.text else "")


@dataclass(frozen=True)
class Test:
    """A comparison of a term with a number."""

    term: Term
    op: str = ">="
    number: int = 1

    def __str__(self) -> str:
        is_default = (self.op, self.number, self.term.field) == (">=", 1, "")
        return str(self.term) if is_default else f"{self.term}{self.op}{self.number}"


@dataclass(frozen=True)
class Distinct:
    """Each need (`term >= number`) is met by cards of its own."""

    needs: tuple[Test, ...]

    def __str__(self) -> str:
        return f"distinct({', '.join(map(str, self.needs))})"


@dataclass(frozen=True)
class Logic:
    """`and`, `or` or `not` of its members."""

    word: str
    members: tuple[Condition, ...]

    def __str__(self) -> str:
        texts = [f"({m})" if isinstance(m, Logic) and m.word != "not" else str(m) for m in self.members]
        return f"not {texts[0]}" if self.word == "not" else f" {self.word} ".join(texts)


@dataclass(frozen=True)
class Playable:
    """A card that matches, with what the game says that it needs, such as its colours, on other cards."""

    term: Term

    def __str__(self) -> str:
        return f"playable({self.term})"


Condition = Test | Distinct | Playable | Logic


def terms_in(condition: Condition) -> Iterator[Term]:
    if isinstance(condition, Test | Playable):
        yield condition.term
        return
    members = condition.needs if isinstance(condition, Distinct) else condition.members
    for member in members:
        yield from terms_in(member)


def depends_on_turn(text: str) -> bool:
    return bool(_TURN.search(text))


def parse_condition(text: str, pile: Pile, *, trusted: bool = False, turn: int | None = None) -> Condition:
    """The condition that the text states. `turn` is what @turn stands for."""
    if turn is None and (found := _TURN.search(text)):
        raise QueryError(tr("@turn needs a turn; give one with --turn, or add `by turn 3`"), text, found.start())
    return _ConditionParser(_TURN.sub(str(turn), text), pile, trusted).whole()


class _ConditionParser(QueryScanner):
    def __init__(self, text: str, pile: Pile, trusted: bool) -> None:
        super().__init__(text)
        self.pile, self.catalog, self.trusted = pile, pile.catalog, trusted

    def whole(self) -> Condition:
        is_one_filter = not _STRUCTURE.search(self.text) and not self._end_of_counted_name(self._possible_ends()[0])
        if self.text.strip() and (is_one_filter or self._is_card(self.text)):
            return Test(self._term(0, len(self.text)))
        condition = self._joined("or")
        char = self.next_char()
        if char in (")", "]"):
            raise self.error(tr('this "{char}" closes nothing', char=char))
        if char:
            raise self.error(tr('"and" or "or" is missing here'))
        return condition

    def _joined(self, word: str) -> Condition:
        members: list[Condition] = []
        while not members or self.take_keyword(word):
            members.append(self._joined("and") if word == "or" else self._unary())
        return members[0] if len(members) == 1 else Logic(word, tuple(members))

    def _unary(self) -> Condition:
        if self.take_keyword("not"):
            with self.nested():
                return Logic("not", (self._unary(),))
        start = self.position
        if self.take_sign("("):
            with self.nested():
                inner = self._joined("or")
            self._close(start)
            return inner
        if call := self.take(_CALL):
            functions: dict[str, Callable[[int], Condition]] = {
                "sum": self._sum,
                "distinct": self._distinct,
                "playable": self._playable,
            }
            return functions[call[1].lower()](start)
        return self._count()

    def _close(self, start: int) -> None:
        if self.take_sign(")"):
            return
        if self.next_char():
            raise self.error(tr('a ")" is missing here'))
        raise self.error(tr('this "(" is never closed'), start)

    def _count(self) -> Test:
        """A card or a filter, and perhaps a comparison."""
        if self.next_char() == "[":
            return self._compared(self._bracketed())
        start, ends = self.position, self._possible_ends()
        if not self.text[start : ends[0]].strip() or self.at_keyword("and") or self.at_keyword("or"):
            raise self.error(tr("a card or a [filter] is missing here"))
        # A name may hold "and" or a comma, so the longest stretch that is a card wins.
        for end in reversed(ends[:_MOST_ENDS_TRIED]):
            if name_end := self._end_of_name(end):
                self.position = name_end
                return self._compared(self._term(start, name_end))
        self.position = ends[0]
        return Test(self._term(start, ends[0]))

    def _end_of_name(self, end: int) -> int | None:
        """Where a card's name ends, if the text up to `end` is one, with or without a comparison."""
        text = self.text[self.position : end]
        if text.rstrip().endswith(","):
            return None
        return end if self._is_card(text) else self._end_of_counted_name(end)

    def _end_of_counted_name(self, end: int) -> int | None:
        """Where the name ends, if the text up to `end` is like `Soldier>=2`."""
        if end - self.position >= _LONGEST_COUNTED_NAME:
            return None
        found = _COUNTED_NAME.fullmatch(self.text, self.position, end)
        if found and found[1].strip().lower() not in self.catalog.game.fields and self._is_card(found[1]):
            return found.end(1)
        return None

    def _possible_ends(self) -> list[int]:
        """The positions at which a card or a filter without brackets could end."""
        ends: list[int] = []
        depth = 0
        for piece in _PIECE.finditer(self.text, self.position):
            depth += _ROUND_DEPTH.get(piece[0], 0)
            if depth < 0 or piece[0] in ("[", "]"):
                return [*ends, piece.start()]
            is_separator = piece[0].lower() in ("and", "or") or (piece[0] == "," and self._depth > 0)
            if depth == 0 and is_separator:
                ends.append(piece.start())
        return [*ends, len(self.text)]

    def _is_card(self, text: str) -> bool:
        return bool(text.strip() and card_filter(text, self.catalog, self.pile.unknown_cards))

    def _bracketed(self, field: str = "") -> Term:
        start, depth = self.position, 0
        for piece in _PIECE.finditer(self.text, start):
            depth += _SQUARE_DEPTH.get(piece[0], 0)
            if depth == 0:
                self.position = piece.end()
                return self._term(start + 1, piece.start(), field)
        raise self.error(tr('this "[" is never closed'), start)

    def _term(self, start: int, end: int, field: str = "") -> Term:
        text = self.text[start:end]
        try:
            wanted = parse_card_or_filter(
                text, self.catalog, unknown_cards=self.pile.unknown_cards, trusted=self.trusted
            )
        except QueryError as error:
            raise self.error(error.problem, start + error.position) from None
        if wanted.uses_leader and not self.pile.leader:
            position = start + max(text.lower().find("@leader"), 0)
            raise self.error(
                tr(
                    "the deck has no single {leader_word}; name one with --leader",
                    leader_word=self.catalog.game.leader_word,
                ),
                position,
            )
        return Term(text.strip(), wanted, field)

    def _compared(self, term: Term) -> Test:
        comparison = self.take(_COMPARISON)
        if not comparison and term.field:
            raise self.error(tr("a sum needs a comparison, such as >=10"))
        if not comparison:
            return Test(term)
        if not (number := self.take(_NUMBER)) or (int(number[0]) < 0 and not term.field):
            raise self.error(tr("a whole number, 0 or more, is missing here"), comparison.end())
        return Test(term, "=" if comparison[1] in (":", "==") else comparison[1], int(number[0]))

    def _sum(self, start: int) -> Test:
        game, position = self.catalog.game, self.position
        field = found[1].lower() if (found := self.take(_FIELD)) else ""
        if field not in game.summable_fields():
            raise self.error(
                sentences(
                    tr("cannot add up {field}.", field=quoted(field)), closest_hint(field, game.summable_fields())
                ),
                position,
            )
        self._close(start)
        return self._compared(self._bracketed(field) if self.next_char() == "[" else Term("", EVERY_CARD, field))

    def _playable(self, start: int) -> Playable:
        if not self.catalog.game.needs:
            raise self.error(
                tr("in {game} no card needs another, so playable() has no meaning", game=self.catalog.game.name), start
            )
        with self.nested():
            test = self._count()
        if test != Test(test.term):
            raise self.error(tr("playable() is about one card, so it takes no number"), start)
        self._close(start)
        return Playable(test.term)

    def _distinct(self, start: int) -> Distinct:
        needs: list[Test] = []
        with self.nested():
            while not needs or self.take_sign(","):
                self.next_char()
                position, need = self.position, self._count()
                if need.op not in (">=", ">"):
                    raise self.error(tr("a need in distinct() is a least number of cards: write >="), position)
                needs.append(Test(need.term, ">=", need.number + 1 if need.op == ">" else need.number))
        self._close(start)
        return Distinct(tuple(needs))
