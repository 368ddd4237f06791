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
    if isinstance(condition, Logic):
        return Logic(condition.word, tuple([expand_playable(member, pile) for member in condition.members]))
    needs = pile.catalog.game.needs
    if not isinstance(condition, Playable) or not needs:
        return condition
    term = condition.term
    cards = [row.card for row in pile.rows if pile.matches(term.filter, row.card) is not False]
    if unknown := [card for card in cards if card.values(needs.field) is None]:
        raise pile.lacking_facts(unknown, str(condition))
    wants = sorted({needed_by(card, needs) for card in cards}, key=str)
    everything = {value for values in wants for value in values}
    ways = [_way(pile, needs, _narrowed(term, needs, own, everything) if wants[1:] else term, own) for own in wants]
    return _joined("or", ways) if ways else Test(term)


def needed_by(card: Card, needs: Needs) -> tuple[Value, ...]:
    return tuple(sorted((value for value in card.values(needs.field) or () if value not in needs.free), key=str))


def _way(pile: Pile, needs: Needs, term: Term, values: tuple[Value, ...]) -> Condition:
    is_source = game_filter(pile.catalog, needs.source, "needs", "source")
    sources = [
        Term(f"{_test(needs, value)} {needs.source}".strip(), Joined((Compare(needs.field, "=", value), is_source)))
        for value in values
    ]
    return _joined("and", [Distinct((Test(term), Test(source))) for source in sources]) if sources else Test(term)


def _narrowed(term: Term, needs: Needs, values: tuple[Value, ...], everything: Iterable[Value]) -> Term:
    """To the cards that need just these values."""
    texts = [f"({term.text})"]
    tests: list[Filter] = [term.filter]
    for value in sorted(everything, key=str):
        has_it = Compare(needs.field, "=", value)
        texts.append("-" * (value not in values) + _test(needs, value))
        tests.append(has_it if value in values else Not(has_it))
    return Term(" ".join(texts), Joined(tuple(tests)))


def _test(needs: Needs, value: Value) -> str:
    return f'{needs.field}="{value}"' if " " in str(value) else f"{needs.field}={value}"


def _joined(word: str, members: list[Condition]) -> Condition:
    return Logic(word, tuple(members)) if len(members) > 1 else members[0]
