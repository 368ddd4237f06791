"""`playable([filter])` in plain terms, for the cards that a pile holds.

A card is playable if, for each of its colours, another card of that colour is there to be its source.
"""

from __future__ import annotations

from collections.abc import Iterable

from deckcheck.cards.card import Card, Value
from deckcheck.cards.game import Needs
from deckcheck.cards.query.filters import Compare, Filter, Joined, Not
from deckcheck.cards.query.parser import game_filter
from deckcheck.odds.conditions import Condition, Distinct, Logic, Playable, Term, Test
from deckcheck.odds.pile import Pile


def expand_playable(condition: Condition, pile: Pile) -> Condition:
    """The condition, with each `playable()` in it written out."""
    if isinstance(condition, Logic):
        return Logic(condition.word, tuple([expand_playable(member, pile) for member in condition.members]))
    needs = pile.catalog.game.needs
    if isinstance(condition, Playable) and needs:
        return _expanded(condition, pile, needs)
    return condition


def _expanded(condition: Playable, pile: Pile, needs: Needs) -> Condition:
    term = condition.term
    cards = [row.card for row in pile.rows if pile.matches(term.filter, row.card) is not False]
    if unknown := [card for card in cards if card.values(needs.field) is None]:
        raise pile.unknown_facts_error(unknown, str(condition))
    combinations = sorted({needed_by(card, needs) for card in cards}, key=str)
    if not combinations:
        return Test(term)
    if len(combinations) == 1:
        return _with_sources(pile, needs, term, combinations[0])
    all_values = set().union(*combinations)
    ways = [_with_sources(pile, needs, _narrowed(term, needs, values, all_values), values) for values in combinations]
    return Logic("or", tuple(ways))


def needed_by(card: Card, needs: Needs) -> tuple[Value, ...]:
    """The values, such as colours, for each of which the card needs a source."""
    return tuple(sorted((value for value in card.values(needs.field) or () if value not in needs.free), key=str))


def _with_sources(pile: Pile, needs: Needs, term: Term, values: tuple[Value, ...]) -> Condition:
    """The condition that a card of the term is seen, and for each of the values another card that is its source."""
    is_source = game_filter(pile.catalog, needs.source, "needs", "source")
    pairs = []
    for value in values:
        text = f"{_filter_text(needs, value)} {needs.source}".strip()
        source = Term(text, Joined((Compare(needs.field, "=", value), is_source)))
        pairs.append(Distinct((Test(term), Test(source))))
    if not pairs:
        return Test(term)
    return pairs[0] if len(pairs) == 1 else Logic("and", tuple(pairs))


def _narrowed(term: Term, needs: Needs, values: tuple[Value, ...], all_values: Iterable[Value]) -> Term:
    """The term, for only those of its cards that need just these values."""
    texts = [f"({term.text})"]
    tests: list[Filter] = [term.filter]
    for value in sorted(all_values, key=str):
        has_value, text = Compare(needs.field, "=", value), _filter_text(needs, value)
        texts.append(text if value in values else f"-{text}")
        tests.append(has_value if value in values else Not(has_value))
    return Term(" ".join(texts), Joined(tuple(tests)))


def _filter_text(needs: Needs, value: Value) -> str:
    return f'{needs.field}="{value}"' if " " in str(value) else f"{needs.field}={value}"
