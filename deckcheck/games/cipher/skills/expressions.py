"""Compiling the parts of a script that only look: its cards, numbers, tests and filters."""

from __future__ import annotations

import operator
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import reduce
from typing import Any, NamedTuple, TypeVar

from lark import Tree

from deckcheck.cards.names import name_key
from deckcheck.errors import DeckcheckError
from deckcheck.games.cipher.board import Scope
from deckcheck.games.cipher.cards import UNSEEN, PlayCard
from deckcheck.games.cipher.changes import REMEMBERED
from deckcheck.games.cipher.derived import symbols_of
from deckcheck.games.cipher.script import Cards, Filter, Number, Test
from deckcheck.games.cipher.skills.events import CAUSES
from deckcheck.games.cipher.skills.qualities import FIGURES, QUALITIES
from deckcheck.games.cipher.skills.selectors import SYMBOLS, WORDS, Sort, Word
from deckcheck.phrases import quoted, with_hint

Node = Tree[Any]
# The names that are bound at a place in a script.
Bound = Collection[str]
Meaning = TypeVar("Meaning")
_COMPARISONS = {
    "=": operator.eq, "!=": operator.ne, "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge,
}  # fmt: skip
_SORT_NAMES = {"cards": "cards", "number": "a number", "test": "a test", "symbol": "a symbol", "tag": "a tag"}


class Value(NamedTuple):
    sort: Sort
    read: Callable[[Scope], Any]


def parts(node: Node) -> list[Any]:
    return node.children


def word_of(node: Node) -> str:
    """The word of a `word` or of a `call`."""
    return str(node.children[0]).removesuffix("(")


def looked_up(word: str, known: Mapping[str, Meaning], what: str, also: Collection[str] = ()) -> Meaning:
    if word not in known:
        raise DeckcheckError(with_hint(f"unknown {what} {quoted(word)}", word, [*known, *also]))
    return known[word]


def one_of(word: str, known: Collection[str], what: str) -> str:
    return looked_up(word, {each: each for each in known}, what)


def cards(node: Node, bound: Bound) -> Cards:
    return _of_sort(value(node, bound), "cards")


def number(node: Node, bound: Bound) -> Number:
    """Cards stand for how many they are."""
    return _of_sort(value(node, bound), "number")


def _of_sort(found: Value, wanted: Sort) -> Callable[[Scope], Any]:
    read = found.read
    if (found.sort, wanted) == ("cards", "number"):
        return lambda scope: len(read(scope))
    if found.sort != wanted:
        needed, given = (_SORT_NAMES.get(sort, "a name in quotes") for sort in (wanted, found.sort))
        raise DeckcheckError(f"{needed} must stand here, and this is {given}")
    return read


def test(node: Node, bound: Bound) -> Test:
    """Cards hold if there are any."""
    match node.data, parts(node):
        case "any_of", [left, right]:
            first, second = test(left, bound), test(right, bound)
            return lambda scope: first(scope) or second(scope)
        case "all_of", [left, right]:
            first, second = test(left, bound), test(right, bound)
            return lambda scope: first(scope) and second(scope)
        case "negation", [inner]:
            holds = test(inner, bound)
            return lambda scope: not holds(scope)
        case "comparison", [left, sign, right]:
            one, compare, other = number(left, bound), _COMPARISONS[sign], number(right, bound)
            return lambda scope: compare(one(scope), other(scope))
    return value(node, bound).read


def value(node: Node, bound: Bound) -> Value:
    match node.data, parts(node):
        case "word", [name] if name in bound:
            key = str(name)
            return Value("cards", lambda scope: scope.names[key])
        case "word" | "call", _:
            word = looked_up(word_of(node), WORDS, "word or unbound name", also=bound)
            return Value(word.gives, with_arguments(word, node, bound))
        case "filtered", [inner, demands]:
            return Value("cards", _filtered(cards(inner, bound), card_filter(demands, bound)))
        case "sum", [left, sign, right]:
            return _sum(value(left, bound), sign, value(right, bound))
    sort, constant = literal(node)
    return Value(sort, lambda _: constant)


def literal(node: Node) -> tuple[Sort, int | str]:
    if node.data in ("number", "signed"):
        return "number", int("".join(parts(node)))
    if node.data != "literal":
        raise DeckcheckError("only a plain number, symbol or tag may stand here")
    [token] = parts(node)
    if token.type == "SYMBOL":
        return "symbol", one_of(str(token), SYMBOLS, "symbol")
    return ("tag", str(token)) if token.type == "TAG" else ("text", token.strip('"'))


def _arguments(word: Word, node: Node, bound: Bound) -> list[Callable[[Scope], Any]]:
    given = parts(node)[1:]
    if len(given) != len(word.takes):
        raise DeckcheckError(f"{quoted(word_of(node))} takes {len(word.takes)} in brackets, and has {len(given)}")
    return [_argument(each, sort, bound) for each, sort in zip(given, word.takes, strict=True)]


def _argument(node: Node, sort: Sort, bound: Bound) -> Callable[[Scope], Any]:
    if sort not in ("event", "cause"):
        return _of_sort(value(node, bound), sort)
    name = word_of(node) if node.data in ("word", "literal") else ""
    if sort == "event" or not name.startswith("#"):
        one_of(name, *((REMEMBERED, "event that is remembered:") if sort == "event" else (CAUSES, "cause")))
    return lambda _: name


def with_arguments(word: Word, node: Node, bound: Bound) -> Callable[[Scope], Any]:
    read, arguments = word.read, _arguments(word, node, bound)
    if not arguments:
        return read
    if len(arguments) == 1:
        [argument] = arguments
        return lambda scope: read(scope, argument(scope))
    return lambda scope: read(scope, *[argument(scope) for argument in arguments])


def _filtered(source: Cards, fits: Filter) -> Cards:
    """A card that cannot be seen might fit. The rules see all cards, so only a player's guesses keep such a one."""

    def read(scope: Scope) -> Sequence[PlayCard]:
        found = source(scope)
        return found and [card for card in found if fits(scope, card) or card.face is UNSEEN]

    return read


def _sum(left: Value, sign: str, right: Value) -> Value:
    if "number" in (left.sort, right.sort):
        one, other, factor = _of_sort(left, "number"), _of_sort(right, "number"), -1 if sign == "-" else 1
        return Value("number", lambda scope: one(scope) + factor * other(scope))
    one, other = _of_sort(left, "cards"), _of_sort(right, "cards")
    if sign == "+":
        return Value("cards", lambda scope: list(dict.fromkeys([*one(scope), *other(scope)])))
    return Value("cards", lambda scope: [card for card in one(scope) if card not in other(scope)])


def card_filter(node: Node, bound: Bound) -> Filter:
    """A card must meet every demand, by any one of its qualities."""
    demands = [reduce(_either, [_quality(each, bound) for each in parts(demand)]) for demand in parts(node)]
    return reduce(_both, demands)


def _either(first: Filter, second: Filter) -> Filter:
    return lambda scope, card: first(scope, card) or second(scope, card)


def _both(first: Filter, second: Filter) -> Filter:
    return lambda scope, card: first(scope, card) and second(scope, card)


def _quality(node: Node, bound: Bound) -> Filter:
    match node.data, parts(node):
        case "lacking", [inner]:
            fits = _quality(inner, bound)
            return lambda scope, card: not fits(scope, card)
        case "code", [code]:
            return lambda _, card: card.face.id == code
        case "figure", [name, sign, right]:
            return _comparing(looked_up(str(name), FIGURES, "figure"), _COMPARISONS[sign], number(right, bound))
        case "literal", _:
            return _having(*literal(node))
    word = looked_up(word_of(node), QUALITIES, "quality")
    read, arguments = word.read, _arguments(word, node, bound)
    return (lambda scope, card: read(scope, card, arguments[0](scope))) if arguments else read


def _comparing(
    figure_of: Callable[[Scope, PlayCard], int | None], compare: Callable[[int, int], bool], other: Number
) -> Filter:
    def fits(scope: Scope, card: PlayCard) -> bool:
        figure = figure_of(scope, card)
        return figure is not None and compare(figure, other(scope))

    return fits


def _having(sort: Sort, word: int | str) -> Filter:
    if sort == "symbol":
        return lambda scope, card: word in symbols_of(scope.board, card, scope)
    if sort == "tag":
        return lambda _, card: any(word in skill.tags for skill in card.face.skills)
    key = name_key(str(word))
    return lambda _, card: key in card.face.names
