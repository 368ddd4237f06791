"""From a filter's text to a Filter, refusing fields and values that the game does not have."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain

from deckcheck.cards.card import SKILLS, TITLE, Card, Value
from deckcheck.cards.catalog import Catalog
from deckcheck.cards.lookup.matching import suggest
from deckcheck.cards.lookup.shorthand import parse_query
from deckcheck.cards.lookup.units import units_of
from deckcheck.cards.name_index import Spelling
from deckcheck.cards.names import has_words, is_japanese, kana_key, name_key, words
from deckcheck.cards.query.filters import EVERY_CARD, Compare, Filter, InOtherName, IsCard, Joined, Not
from deckcheck.cards.query.scanner import QueryScanner
from deckcheck.errors import QueryError
from deckcheck.files.text import normalized
from deckcheck.language import N_, tr
from deckcheck.phrases import closest, closest_hint, did_you_mean, quoted, sentence, sentences

_FIELD = re.compile(r"([A-Za-z][\w-]*)\s*(<=|>=|!=|==|[=:<>])\s*")
_WORD = re.compile(r"""[^\s()"\[\]<>=]+""")
# As rules text prints them: `[CP]`, `<Red>`.
_TAG = re.compile(r"\[\w[^\[\]]*\]|<\w[\w ]*>")
_QUOTED = re.compile(r""""((?:[^"\\]|\\.)*)"|'([^']*)'(?![^\s)])""")
# Names are compared without their signs, so a sign that could be meant as an operator would be lost without a word.
_OPERATOR_SIGN = re.compile(r"^[^\w\s\"'‘’「『«(]|[!¬~^&|+*/\\×∧∨∩∪%$?;]|(?<=\s)-(?=\w)")
_MISPLACED_STAR = re.compile(r"(?<!\*)\*(?=\w)|(?<=\w)\*(?!\**$)")
_TERM_IS_MISSING = N_("a word or a test such as cost=1 is missing here")


def parse_filter(text: str, catalog: Catalog, *, unknown_cards: Sequence[Card] = (), trusted: bool = False) -> Filter:
    """The filter. `unknown_cards` are cards outside the catalog that it may name. `trusted` skips checking values."""
    return _Parser(text, catalog, unknown_cards, trusted).whole()


@lru_cache(maxsize=64)
def game_filter(catalog: Catalog, text: str, *key: str | int) -> Filter:
    """The filter that stands at this key of the game's own file. An empty one is every card."""
    try:
        return parse_filter(text, catalog, trusted=True) if text else EVERY_CARD
    except QueryError as error:
        raise catalog.game.file.error(str(error), *key) from None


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
    card = catalog.exactly(text) or _called(text, unknown_cards)
    if not card:
        return IsCard(code.number, number=code.number) if code and catalog.partial else None
    if code:
        return IsCard(card.name, card.id, code.number)
    return None if _foreign_sign(text, _spellings(catalog, card)) else IsCard(card.name, card.id)


def _called(text: str, cards: Sequence[Card]) -> Card | None:
    return next((card for card in cards if name_key(card.name) == name_key(text)), None)


def _spellings(catalog: Catalog, card: Card) -> list[str]:
    return [*card.names, *(f"{unit} {title}".strip() for _, (_, unit, title) in catalog.other_names(card))]


def _foreign_sign(text: str, spellings: Iterable[str]) -> re.Match[str] | None:
    """The first sign in the text that none of these spellings has beside the same letter: the `!` of `!Marth`."""
    signs = list(_OPERATOR_SIGN.finditer(text))
    if not signs:
        return None
    known = [normalized(spelling).casefold() for spelling in spellings]
    for sign in signs:
        with_neighbour = text[sign.start() - 1 : sign.end()] if sign.start() else text[:2]
        if not any(with_neighbour.casefold() in spelling for spelling in known):
            return sign
    return None


@lru_cache(maxsize=64)
def _vocabulary(catalog: Catalog, field: str) -> set[str]:
    """A field's values; for rules text, its words."""
    values = {str(value) for card in catalog.cards for value in card.values(field) or ()}
    return {word for value in values for word in words(value)} if field == SKILLS else values


class _Parser(QueryScanner):
    def __init__(self, text: str, catalog: Catalog, unknown_cards: Sequence[Card], trusted: bool) -> None:
        super().__init__(text)
        self.catalog, self.game, self.unknown_cards, self.trusted = catalog, catalog.game, unknown_cards, trusted
        self._name_words: dict[Filter, str] = {}

    def whole(self) -> Filter:
        result = self._either()
        if self.next_char():
            raise self.error(tr('this ")" closes nothing'))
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
        members = self._with_name_words_together(members, start)
        return members[0] if len(members) == 1 else Joined(tuple(members))

    def _with_name_words_together(self, members: list[Filter], start: int) -> list[Filter]:
        """The members, with bare words joined into one test where only an older or a foreign name has them all."""
        name_words = [member for member in members if member in self._name_words]
        if len(name_words) < 2 or self._matches_some_card(Joined(tuple(name_words))):
            return members
        text = " ".join(self._name_words[word] for word in name_words)
        together = self._in_other_names("name", text)
        if not together:
            raise self._no_such_name(text, start)
        return [together, *(member for member in members if member not in name_words)]

    def _term(self) -> Filter:
        if self.take_sign("-") or self.take_keyword("not"):
            with self.nested():
                return Not(self._term())
        start = self.position
        if self.take_sign("("):
            with self.nested():
                inner = self._either()
            if not self.take_sign(")"):
                raise self.error(tr('this "(" is never closed'), start)
            return inner
        if self.at_keyword("or") or self.at_keyword("and"):
            raise self.error(tr(_TERM_IS_MISSING))
        if found := self.take(_FIELD):
            return self._comparison(found[1].lower(), found[2].replace("==", "="), start)
        text = self._value(_TERM_IS_MISSING)
        if self.catalog.whole_code(text):
            return self._text_test("code", "=", text, start)
        return self._shorthand(text, start) or self._text_test("name", ":", text, start)

    def _shorthand(self, text: str, start: int) -> Filter | None:
        """The test for a word such as `4c` or `5/4`, unless some card's name has that word."""
        rest, wanted = parse_query(text, self.game)
        if not wanted or self._matches_some_name(text):
            return None
        tests: list[Filter] = [
            Compare(field, "=", self._number(field, "=", value, start) if self.game.is_number(field) else value)
            for field, value in wanted.items()
        ]
        if rest:
            tests.append(self._text_test("name", ":", rest, start))
        return Joined(tuple(tests))

    def _matches_some_name(self, text: str) -> bool:
        return any(map(Compare("name", ":", text).matches, (*self.unknown_cards, *self.catalog.cards)))

    def _value(self, if_missing: str) -> str:
        start = self.position
        if found := self.take(_QUOTED):
            text = found[2] or re.sub(r"\\(.)", r"\1", found[1] or "")
            if text.strip():
                return text
        elif found := self.take(_WORD):
            return found[0]
        elif self.next_char() == '"':
            raise self.error(tr("this quote is never closed"))
        raise self.error(tr(if_missing), start)

    def _comparison(self, field: str, op: str, start: int) -> Filter:
        if field not in self.game.fields:
            cause = tr("{game} has no field {field}", game=self.game.name, field=quoted(field))
            meant = self._fields_begun_by(field)
            problem = sentences(sentence(cause), did_you_mean(meant) or closest_hint(field, self.game.fields))
            raise self.error(problem, start, has_suggestion=bool(meant or closest(field, self.game.fields)))
        position = self.position
        tag = self.take(_TAG) if field == SKILLS else None
        text = tag[0] if tag else self._value(N_("a value is missing here"))
        if self.game.is_number(field):
            return Compare(field, op, self._number(field, op, text, position))
        if op not in ("=", ":", "!="):
            raise self.error(
                tr("{field} is text, so it takes = or : but not {op}", field=field, op=op), start + len(field)
            )
        is_by_words = op == ":" and not self.game.fields[field].whole
        test = self._text_test(field, ":" if is_by_words else "=", text, position)
        return Not(test) if op == "!=" else test

    def _fields_begun_by(self, letters: str) -> list[str]:
        """The fields that begin with the letters; only those that can have the value which follows, if any can."""
        begun = [field for field in self.game.fields if field.startswith(letters)]
        value = found[0] if (found := _WORD.match(self.text, self.position)) else ""

        def can_have_it(field: str) -> bool:
            if self.game.is_number(field):
                return value.isdecimal()
            return any(map(Compare(field, ":", self.game.proper_value(field, value)).matches, self.catalog.cards))

        return [field for field in begun if value and can_have_it(field)] or begun

    def _number(self, field: str, op: str, text: str, position: int) -> Value | None:
        if text.lower() == "@leader":
            return None
        if re.fullmatch(r"-?[0-9]{1,9}", text):
            return int(text)
        if text.upper() == "X" and op in ("=", ":", "!="):
            return "X"
        raise self.error(
            tr("{field} takes a whole number, or =X, not {value}", field=field, value=quoted(text)), position
        )

    def _text_test(self, field: str, op: str, text: str, position: int) -> Filter:
        if text.lower() == "@leader":
            return Compare(field, "=", None)
        if field == "code" and (code := self.catalog.whole_code(text)):
            return self._number_test(code.number, position)
        self._refuse_foreign_signs(field, text, position)
        if (field, op) == ("name", "=") and (card := self.catalog.named(text)):
            return IsCard(card.name, card.id)
        test = self._value_test(field, op, text, position)
        if (field, op) == ("name", ":"):
            self._name_words[test] = text
        return test

    def _number_test(self, number: str, position: int) -> Filter:
        if card := self.catalog.numbered(number):
            return IsCard(card.name, card.id, number)
        if self.catalog.partial or self.trusted:
            return IsCard(number, number=number)
        raise self.error(tr("no {game} card has the number {number}", game=self.game.name, number=number), position)

    def _value_test(self, field: str, op: str, text: str, position: int) -> Filter:
        """The test for a value that some card has. One that no card has is an error, since it is most likely a typo."""
        test = Compare(field, op, self.game.proper_value(field, text))
        if self.trusted or any(map(test.matches, self.catalog.cards)):
            return test
        if by_another_name := self._by_another_name(field, op, text):
            return by_another_name
        if any(map(test.matches, self.unknown_cards)):
            return test
        raise self._no_such_name(text, position) if field == "name" else self._no_such_value(field, text, position)

    def _by_another_name(self, field: str, op: str, text: str) -> Filter | None:
        """The test for words that only another name has: `unit=Corrin`, `unit=マルス`, `英雄`, `Feuerwall`."""
        if field == self.game.unit_field and (units := units_of(self.catalog).called(text)):
            tests = tuple(Compare(field, "=", unit) for unit in units)
            return Joined(tests, any_one=True) if len(tests) > 1 else tests[0]
        return self._in_other_names(field, text, whole=op == "=")

    def _in_other_names(self, field: str, text: str, *, whole: bool = False) -> Filter | None:
        cards = cards_also_called(self.catalog, field, text, whole=whole)
        return InOtherName(field, text, frozenset(card.id for card in cards)) if cards else None

    def _no_such_value(self, field: str, text: str, position: int) -> QueryError:
        choices = _vocabulary(self.catalog, field)
        is_unit = field == self.game.unit_field
        by_sound = units_of(self.catalog).surely_meant_by(text) if is_unit else []
        problem = sentences(
            tr("no {game} card has the {field} {value}.", game=self.game.name, field=field, value=quoted(text)),
            did_you_mean(by_sound) or closest_hint(text, choices),
            self.catalog.advice_for_name(text) if is_unit else self.catalog.advice_for_field(field),
        )
        has_suggestion = bool(by_sound or closest(text, choices) or field in self.catalog.lacks)
        return self.error(problem, position, has_suggestion=has_suggestion)

    def _refuse_foreign_signs(self, field: str, text: str, position: int) -> None:
        if self.trusted:
            return
        if field == SKILLS:
            if star := _MISPLACED_STAR.search(text):
                problem = tr("a * can stand only at the very end, for the rest of the last word")
                raise self.error(problem, self.text.find(star[0], position))
            return
        values = (str(value) for card in self.catalog.cards for value in card.values(field) or ())
        if sign := _foreign_sign(text, chain((card.name for card in self.unknown_cards), values)):
            problem = tr(
                "the sign {sign} means nothing here; write not, and, or. "
                "In a condition, `not [X]` is no such card, and `[-X]` any other card",
                sign=quoted(sign[0]),
            )
            raise self.error(problem, self.text.find(sign[0], position))

    def _no_such_name(self, text: str, position: int) -> QueryError:
        cards = suggest(self.catalog, text if ":" in self.text else self.text, 3) or suggest(self.catalog, text, 3)
        problem = sentences(
            tr("no {game} card has {words} in its name.", game=self.game.name, words=quoted(text)),
            did_you_mean([card.name for card in cards]),
            self.catalog.advice_for_name(text),
        )
        return self.error(problem, position, has_suggestion=bool(cards))

    def _matches_some_card(self, test: Filter) -> bool:
        return self.trusted or any(test.matches(card) for card in (*self.unknown_cards, *self.catalog.cards))


def cards_also_called(catalog: Catalog, field: str, text: str, *, whole: bool) -> set[Card]:
    """The cards with the text in another name of that field. In Japanese, any run of characters will do."""
    parts = [kana_key(word) for word in words(text)]
    in_japanese = is_japanese(text)

    def fits(value: str) -> bool:
        if whole:
            return kana_key(value) == "".join(parts)
        if in_japanese:
            return all(part in kana_key(value) for part in parts)
        return all(has_words(value, part) for part in parts)

    return {card for card, value in _other_values(catalog, field, in_japanese) if parts and fits(value)}


def _other_values(catalog: Catalog, field: str, in_japanese: bool) -> Iterator[tuple[Card, str]]:
    if field not in ("name", TITLE, catalog.game.unit_field):
        return
    for card, unit, title in _other_spellings(catalog, in_japanese):
        if field == "name":
            yield from ((card, f"{title} {unit}"), (card, f"{unit} {title}"))
        else:
            yield card, title if field == TITLE else unit
    if field == "name" and not in_japanese:
        yield from ((card, name) for card in catalog.cards for _, name in catalog.translations.of(card))


def _other_spellings(catalog: Catalog, in_japanese: bool) -> list[Spelling]:
    if in_japanese:
        return catalog.japanese_spellings()
    return [spelling for index in catalog.latin_indexes[1:] for spelling in index.spellings]
