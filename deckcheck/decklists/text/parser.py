"""Finding the cheapest parses of a line under a grammar. It knows nothing of lists.

Lines with the same kinds of token and gap have the same parses, so most lines of a list are answered from a cache.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Literal, NamedTuple, get_args

from deckcheck.decklists.text.tokens import Gap, Gaps, Kind

_MOST_PARSES = 16
# One more is kept, to show that some were dropped.
_KEPT = _MOST_PARSES + 1
_MOST_STEPS = 60_000
_RULE = re.compile(r"(?m)^ *(\w+)(?:\[(\d+)\])? *=")
_SYMBOL = re.compile(r"\w+|\{\d+\}|\S")


class Part(NamedTuple):
    """The tokens from `start` up to `end`, which a captured rule has matched."""

    rule: str
    start: int
    end: int


Parse = tuple[Part, ...]


class Shape(NamedTuple):
    """All that the grammar sees of a line."""

    tokens: tuple[frozenset[Kind], ...]
    gaps: tuple[Gaps, ...]


class _Node(NamedTuple):
    """A piece of a rule. `name` is that of a gap or a rule; a token is of any of the `kinds`;
    `least` and `most` bound a repeat."""

    form: Literal["token", "gap", "rule", "choice", "sequence", "repeat"]
    name: str = ""
    children: tuple[_Node, ...] = ()
    least: int = 1
    most: int | None = 1
    kinds: frozenset[str] = frozenset()


class _Match(NamedTuple):
    cost: int
    parses: tuple[Parse, ...]


# The cheapest matches from one place, by where they end.
_Matches = dict[int, _Match]
_NOTHING = _Match(0, ((),))


class TooManyParsesError(Exception):
    """The line can be parsed in too many ways to try them all, so no one of them can be trusted."""


class Grammar:
    def __init__(self, table: str, captured: str) -> None:
        _, *cells = _RULE.split(re.sub("#.*", "", table))
        rows = zip(cells[::3], cells[1::3], cells[2::3], strict=True)
        self.rules: dict[str, _Node] = {}
        self.costs: dict[str, int] = {}
        for name, cost, body in rows:
            self.rules[name] = _choice(_SYMBOL.findall(body)[::-1])
            self.costs[name] = int(cost or 0)
        self.captured = frozenset(captured.split())
        self._found_for: Callable[[Shape], dict[str, tuple[Parse, ...]]] = lru_cache(maxsize=4096)(lambda _: {})
        # The rules of one line share their parts, which are too large to keep for every line.
        self._search_for = lru_cache(maxsize=1)(lambda shape: _Search(self, shape))

    def parses(self, rule: str, shape: Shape) -> tuple[Parse, ...]:
        """The cheapest ways in which the rule matches the whole line. Raises if there are too many to try."""
        found = self._found_for(shape)
        if rule not in found:
            found[rule] = self._search_for(shape).parses(rule)
        return found[rule]


def _choice(symbols: list[str]) -> _Node:
    """Reads a rule's text. `symbols` are those left, the next one last."""
    sequences: list[list[_Node]] = [[]]
    while symbols and (symbol := symbols.pop()) != ")":
        if symbol == "|":
            sequences.append([])
        elif symbol in "?*+" or symbol.startswith("{"):
            most = {"?": 1, "*": None, "+": None}.get(symbol) if len(symbol) == 1 else int(symbol[1:-1])
            repeated = sequences[-1].pop()
            sequences[-1].append(_Node("repeat", children=(repeated,), least=0 if symbol in "?*" else 1, most=most))
        else:
            sequences[-1].append(_choice(symbols) if symbol == "(" else _named(symbol))
    options = [nodes[0] if len(nodes) == 1 else _Node("sequence", children=tuple(nodes)) for nodes in sequences]
    if all(option.form == "token" for option in options):
        return _Node("token", kinds=frozenset(kind for option in options for kind in option.kinds))
    return options[0] if len(options) == 1 else _Node("choice", children=tuple(options))


def _named(symbol: str) -> _Node:
    if symbol.islower():
        return _Node("rule", symbol)
    name = symbol.lower()
    return _Node("gap", name) if name in get_args(Gap) else _Node("token", kinds=frozenset([name]))


class _Search:
    """The parses of one shape of line."""

    def __init__(self, grammar: Grammar, shape: Shape) -> None:
        self._grammar, self._shape = grammar, shape
        self._by_rule: dict[tuple[str, int], _Matches] = {}
        self._steps = 0

    def parses(self, rule: str) -> tuple[Parse, ...]:
        self._steps = 0
        match = self._rule(rule, 0).get(len(self._shape.tokens))
        if match and len(match.parses) > _MOST_PARSES:
            raise TooManyParsesError
        return match.parses if match else ()

    def _matches(self, node: _Node, start: int) -> _Matches:
        tokens = self._shape.tokens
        if node.form == "token":
            return {start + 1: _NOTHING} if start < len(tokens) and not node.kinds.isdisjoint(tokens[start]) else {}
        if node.form == "gap":
            return {start: _NOTHING} if node.name in self._shape.gaps[start] else {}
        if node.form == "rule":
            return self._rule(node.name, start)
        if node.form == "choice":
            return _cheapest(pair for child in node.children for pair in self._matches(child, start).items())
        if node.form == "repeat":
            return self._repeat(node, start)
        reached = {start: _NOTHING}
        for child in node.children:
            if not (reached := self._extended(reached, child)):
                break
        return reached

    def _rule(self, name: str, start: int) -> _Matches:
        if (name, start) not in self._by_rule:
            cost, is_captured = self._grammar.costs[name], name in self._grammar.captured
            matches = {}
            for end, match in self._matches(self._grammar.rules[name], start).items():
                head = (Part(name, start, end),) if is_captured else ()
                matches[end] = _Match(match.cost + cost, tuple(head + parse for parse in match.parses))
            self._by_rule[name, start] = matches
        return self._by_rule[name, start]

    def _repeat(self, node: _Node, start: int) -> _Matches:
        [child] = node.children
        if node.most is None:
            return self._any_number(child, self._matches(child, start) if node.least else {start: _NOTHING})
        rounds = [{start: _NOTHING}]
        while rounds[-1] and len(rounds) <= node.most:
            rounds.append(self._extended(rounds[-1], child))
        return _cheapest(pair for reached in rounds[node.least :] for pair in reached.items())

    def _any_number(self, child: _Node, first: _Matches) -> _Matches:
        """Goes on from each place in turn, by when every way to reach it is known."""
        reached = dict(first)
        place = min(reached, default=0)
        while reached and place <= max(reached):
            if place in reached:
                for end, match in self._extended({place: reached[place]}, child).items():
                    if end > place:
                        _keep_if_cheapest(reached, end, match)
            place += 1
        return reached

    def _extended(self, reached: _Matches, node: _Node) -> _Matches:
        extended: _Matches = {}
        for place, before in reached.items():
            for end, after in self._matches(node, place).items():
                self._steps += 1
                parses = tuple(first + second for first in before.parses for second in after.parses)
                _keep_if_cheapest(extended, end, _Match(before.cost + after.cost, parses[:_KEPT]))
        if self._steps > _MOST_STEPS:
            raise TooManyParsesError
        return extended


def _cheapest(matches: Iterable[tuple[int, _Match]]) -> _Matches:
    kept: _Matches = {}
    for end, match in matches:
        _keep_if_cheapest(kept, end, match)
    return kept


def _keep_if_cheapest(kept: _Matches, end: int, match: _Match) -> None:
    other = kept.get(end)
    if not other or match.cost < other.cost:
        kept[end] = match
    elif match.cost == other.cost:
        kept[end] = _Match(match.cost, tuple(dict.fromkeys(other.parses + match.parses))[:_KEPT])
