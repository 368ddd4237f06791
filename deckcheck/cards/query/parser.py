"""From a filter's text to a Filter, refusing fields and values that the game does not have."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import TYPE_CHECKING

from deckcheck.cards.card import Card, Value
from deckcheck.cards.catalog import Catalog
from deckcheck.cards.names import name_key, words
from deckcheck.cards.query.filters import EVERY_CARD, Compare, Filter, InOtherName, IsCard, Joined, Not
from deckcheck.cards.query.other_names import cards_also_called
from deckcheck.files.text import MAX_LINE, normalized
from deckcheck.findings import MAX_NESTING, QueryError, closest, closest_hint, did_you_mean, quoted

if TYPE_CHECKING:
    from deckcheck.cards.lookup.units import Units

_FIELD = re.compile(r"([A-Za-z][\w-]*)\s*(<=|>=|!=|==|[=:<>])\s*")
_WORD = re.compile(r"""[^\s()"\[\]<>=]+""")
_QUOTED = re.compile(r""""((?:[^"\\]|\\.)*)"|'([^']*)'(?![^\s)])""")
_SPACE = re.compile(r"\s*")
# Names are compared without their signs, so a sign that could be meant as an operator would be lost without a word.
_OPERATOR_SIGN = re.compile(r"^[^\w\s\"'‘’「『«(]|[!¬~^&|+*/\\×∧∨∩∪%$?;]|(?<=\s)-(?=\w)")
_STRAIGHT = str.maketrans({"“": '"', "”": '"', "„": '"', "≥": ">=", "≤": "<=", "≠": "!="})


class Scanner:
    """A place in a filter or a condition, with the steps that both parsers take."""

    def __init__(self, text: str) -> None:
        self.text = normalized(text).translate(_STRAIGHT)
        self.position = 0
        self._depth = 0
        if len(text) > MAX_LINE:
            raise self.error(f"this is over the limit of {MAX_LINE:,} characters", MAX_LINE)

    def error(self, problem: str, position: int | None = None, *, suggests: bool = False) -> QueryError:
        return QueryError(problem, self.text, self.position if position is None else position, suggests=suggests)

    def next_char(self) -> str:
        """The next character that is no space, or nothing at the end."""
        self.take(_SPACE)
        return self.text[self.position : self.position + 1]

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self.text, self.position):
            self.position = found.end()
        return found

    def take_sign(self, sign: str) -> bool:
        found = self.next_char() == sign
        self.position += found
        return found

    def at_keyword(self, keyword: str) -> bool:
        self.next_char()
        ahead = self.text[self.position : self.position + len(keyword) + 1].lower()
        return ahead.rstrip(' \t\n([-"') == keyword and ahead != keyword + "-"

    def take_keyword(self, keyword: str) -> bool:
        found = self.at_keyword(keyword)
        self.position += found * len(keyword)
        return found

    @contextmanager
    def nested(self) -> Iterator[None]:
        self._depth += 1
        if self._depth > MAX_NESTING:
            raise self.error(f"nested deeper than the limit of {MAX_NESTING}")
        yield
        self._depth -= 1


def parse_filter(text: str, catalog: Catalog, *, unknown_cards: Sequence[Card] = (), trusted: bool = False) -> Filter:
    """`unknown_cards` are cards outside the catalog that may be named too. `trusted` skips the check of values."""
    return _Parser(text, catalog, unknown_cards, trusted).whole()


@lru_cache(maxsize=64)
def game_filter(catalog: Catalog, text: str, *name_key: str | int) -> Filter:
    """One that stands at this key of the game's own file. An empty one is every card."""
    try:
        return parse_filter(text, catalog, trusted=True) if text else EVERY_CARD
    except QueryError as error:
        raise catalog.game.file.error(str(error), *name_key) from None


def parse_card_or_filter(
    text: str, catalog: Catalog, *, unknown_cards: Sequence[Card] = (), trusted: bool = False
) -> Filter:
    """As `parse_filter`, but a card's exact name or code means that card alone."""
    return card_filter(text, catalog, unknown_cards) or parse_filter(
        text, catalog, unknown_cards=unknown_cards, trusted=trusted
    )


def card_filter(text: str, catalog: Catalog, unknown_cards: Sequence[Card] = ()) -> IsCard | None:
    """The filter for the card that `text` names exactly; a well-formed number will do in a partial catalog."""
    text = text.strip()
    # Names ignore punctuation, so `-Soldier` or `[Melee]>=2` would otherwise pass for a card.
    if re.search(r"^[-(\[]|[<>=]|\s-\w", normalized(text)):
        return None
    code = catalog.whole_code(text)
    number = code.number if code else ""
    card = catalog.exactly(text) or next(
        (card for card in unknown_cards if name_key(card.name) == name_key(text)), None
    )
    if card and not code and _foreign_sign(text, _spellings(catalog, card)):
        return None
    if card:
        return IsCard(card.name, card.id, number)
    return IsCard(number, number=number) if number and catalog.partial else None


def _spellings(catalog: Catalog, card: Card) -> list[str]:
    return [*card.names, *(f"{unit} {title}".strip() for _, (_, unit, title) in catalog.other_names(card))]


def _foreign_sign(text: str, spellings: Iterable[str]) -> re.Match[str] | None:
    """The first sign in the text that none of these spellings has in that place: the `!` of `!Marth`."""
    signs = list(_OPERATOR_SIGN.finditer(text))
    own = [normalized(spelling).casefold() for spelling in spellings] if signs else []

    def is_own(sign: re.Match[str]) -> bool:
        with_neighbours = text[max(sign.start() - 1, 0) : sign.end() + (sign.start() == 0)].casefold()
        return any(with_neighbours in spelling for spelling in own)

    return next((sign for sign in signs if not is_own(sign)), None)


@lru_cache(maxsize=64)
def _vocabulary(catalog: Catalog, field: str) -> set[str]:
    """A field's values; for rules text, its words."""
    values = {str(value) for card in catalog.cards for value in card.values(field) or ()}
    return {word for value in values for word in words(value)} if field == "text" else values


class _Parser(Scanner):
    def __init__(self, text: str, catalog: Catalog, unknown_cards: Sequence[Card], trusted: bool) -> None:
        super().__init__(text)
        self.catalog, self.game, self.unknown_cards, self.trusted = catalog, catalog.game, unknown_cards, trusted
        self._name_words: dict[Filter, str] = {}

    def whole(self) -> Filter:
        result = self._either()
        if self.next_char():
            raise self.error('this ")" closes nothing')
        return result

    def _either(self) -> Filter:
        members = [self._all()]
        while self.take_keyword("or"):
            members.append(self._all())
        return members[0] if len(members) == 1 else Joined(tuple(members), any_one=True)

    def _all(self) -> Filter:
        self.next_char()
        start = self.position
        members = [self._term()]
        while self.next_char() not in ("", ")") and not self.at_keyword("or"):
            self.take_keyword("and")
            members.append(self._term())
        name_words = [m for m in members if m in self._name_words]
        if len(name_words) > 1 and not self._matches_some_card(Joined(tuple(name_words))):
            # Each word is in some name, but only an older or a foreign one can have them all.
            text = " ".join(self._name_words[word] for word in name_words)
            if not (together := self._in_other_names("name", text)):
                raise self._no_such_name(text, start)
            members = [together, *(member for member in members if member not in name_words)]
        return members[0] if len(members) == 1 else Joined(tuple(members))

    def _term(self) -> Filter:
        if self.take_sign("-") or self.take_keyword("not"):
            with self.nested():
                return Not(self._term())
        start = self.position
        if self.take_sign("("):
            with self.nested():
                inner = self._either()
            if not self.take_sign(")"):
                raise self.error('this "(" is never closed', start)
            return inner
        if self.at_keyword("or") or self.at_keyword("and"):
            raise self.error("a word or a test such as cost=1 is missing here")
        if found := self.take(_FIELD):
            return self._comparison(found[1].lower(), found[2].replace("==", "="), start)
        text = self._value("a word or a test such as cost=1")
        if self.catalog.whole_code(text):
            return self._text_test("code", "=", text, start)
        return self._text_test("name", ":", text, start)

    def _value(self, wanted: str) -> str:
        start = self.position
        if found := self.take(_QUOTED):
            text = found[2] or re.sub(r"\\(.)", r"\1", found[1] or "")
            if text.strip():
                return text
        elif found := self.take(_WORD):
            return found[0]
        elif self.next_char() == '"':
            raise self.error("this quote is never closed")
        raise self.error(f"{wanted} is missing here", start)

    def _comparison(self, field: str, op: str, start: int) -> Filter:
        if field not in self.game.fields:
            problem = f"{self.game.name} has no field {quoted(field)}.{closest_hint(field, self.game.fields)}"
            raise self.error(problem, start, suggests=bool(closest(field, self.game.fields)))
        place = self.position
        text = self._value("a value")
        if self.game.is_number(field):
            return Compare(field, op, self._number(field, op, text, place))
        if op not in ("=", ":", "!="):
            raise self.error(f"{field} is text, so it takes = or : but not {op}", start + len(field))
        test = self._text_test(field, ":" if op == ":" else "=", text, place)
        return Not(test) if op == "!=" else test

    def _number(self, field: str, op: str, text: str, place: int) -> Value | None:
        if text.lower() == "@leader":
            return None
        if re.fullmatch(r"-?[0-9]{1,9}", text):
            return int(text)
        if text.upper() == "X" and op in ("=", ":", "!="):
            return "X"
        raise self.error(f"{field} takes a whole number, or =X, not {quoted(text)}", place)

    def _text_test(self, field: str, op: str, text: str, place: int) -> Filter:
        if text.lower() == "@leader":
            return Compare(field, "=", None)
        if field == "code" and (code := self.catalog.whole_code(text)):
            card = self.catalog.numbered(code.number)
            if not card and not self.catalog.partial and not self.trusted:
                raise self.error(f"no {self.game.name} card has the number {code.number}", place)
            return IsCard(card.name if card else code.number, card.id if card else "", code.number)
        self._refuse_foreign_signs(field, text, place)
        if field == "name" and op == "=" and (card := self.catalog.named(text)):
            return IsCard(card.name, card.id)
        test: Filter = Compare(field, op, self.game.proper_value(field, text))
        is_in_catalog = self.trusted or any(map(test.matches, self.catalog.cards))
        if not is_in_catalog and (by_another_name := self._by_another_name(field, op, text)):
            test = by_another_name
        elif not is_in_catalog and not any(map(test.matches, self.unknown_cards)):
            raise self._no_such_name(text, place) if field == "name" else self._no_such_value(field, text, place)
        if (field, op) == ("name", ":"):
            self._name_words[test] = text
        return test

    def _by_another_name(self, field: str, op: str, text: str) -> Filter | None:
        """For words that no card has as they stand: `unit=Corrin`, `unit=マルス`, `英雄`, `Feuerwall`."""
        if field == self.game.unit_field and (units := self._units().called(text)):
            tests = tuple(Compare(field, "=", unit) for unit in units)
            return Joined(tests, any_one=True) if len(tests) > 1 else tests[0]
        return self._in_other_names(field, text, whole=op == "=")

    def _units(self) -> Units:
        from deckcheck.cards.lookup.units import units_of

        return units_of(self.catalog)

    def _in_other_names(self, field: str, text: str, *, whole: bool = False) -> Filter | None:
        cards = cards_also_called(self.catalog, field, text, whole=whole)
        return InOtherName(field, text, frozenset(card.id for card in cards)) if cards else None

    def _no_such_value(self, field: str, text: str, place: int) -> QueryError:
        choices = _vocabulary(self.catalog, field)
        is_unit = field == self.game.unit_field
        best = self._units().surely_meant_by(text) if is_unit else []
        problem = f"no {self.game.name} card has the {field} {quoted(text)}."
        problem += did_you_mean(best) if best else closest_hint(text, choices)
        problem += self.catalog.advice_for_name(text) if is_unit else self.catalog.advice_for_field(field)
        has_advice = best or closest(text, choices) or field in self.catalog.lacking_fields
        return self.error(problem, place, suggests=bool(has_advice))

    def _refuse_foreign_signs(self, field: str, text: str, place: int) -> None:
        cards = (*self.unknown_cards, *self.catalog.cards)
        values = (
            str(value) for card in cards for value in ([card.name] if not card.is_known else card.values(field) or ())
        )
        sign = None if self.trusted or field == "text" else _foreign_sign(text, values)
        if sign:
            advice = "write not, and, or. In a condition, `not [X]` is no such card, and `[-X]` any other card"
            raise self.error(f'the sign "{sign[0]}" means nothing here; {advice}', self.text.find(sign[0], place))

    def _no_such_name(self, text: str, place: int) -> QueryError:
        from deckcheck.cards.lookup.matching import suggest

        names = [card.name for card in suggest(self.catalog, self.text if ":" not in self.text else text, 3)]
        names = names or [card.name for card in suggest(self.catalog, text, 3)]
        problem = f"no {self.game.name} card has {quoted(text)} in its name.{did_you_mean(names)}"
        return self.error(problem + self.catalog.advice_for_name(text), place, suggests=bool(names))

    def _matches_some_card(self, test: Filter) -> bool:
        return self.trusted or any(test.matches(card) for card in (*self.unknown_cards, *self.catalog.cards))
