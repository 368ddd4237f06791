"""What a question's terms mean in its pile, in words, so that a filter that misses its mark shows."""

from __future__ import annotations

from deckcheck.cards.query.filters import IsCard
from deckcheck.odds.conditions import Term, terms_in
from deckcheck.odds.pile import Pile
from deckcheck.odds.question import Question
from deckcheck.phrases import listing, plural

_MOST_NAMES = 3


def terms_in_words(question: Question) -> list[str]:
    """A sentence for each term of the goal, and any that the terms need beside them."""
    terms = {str(term): term for term in terms_in(question.expanded_goal)}
    lines = [_term_in_words(question.pile, term) for term in terms.values()]
    needs = question.pile.catalog.game.needs
    if needs and question.expanded_goal != question.goal_condition:
        lines.append(
            f"A card is playable if each {needs.field} of it is on another card seen. Its cost counts only as far "
            "as the filter says, with a card to pay with on every turn."
        )
    return lines + leader_warnings(question)


def _term_in_words(pile: Pile, term: Term) -> str:
    cards = [row.card for row in pile.rows_matching(term.filter)]
    names = list(dict.fromkeys(card.name for card in cards))
    line = f"{term}: {plural(pile.count_matching(term.filter), 'card')} in the pile"
    if 0 < len(names) <= _MOST_NAMES and not isinstance(term.filter, IsCard):
        line += f" ({'; '.join(names)})"
    if term.field and (with_x := [card.name for card in cards if card.has(term.field, "X")]):
        line += f"; the X of {listing(dict.fromkeys(with_x))} counts as 0"
    return f"{line}."


def empty_terms_in_words(question: Question) -> list[str]:
    """A sentence for each term that no card of the pile matches."""
    terms = dict.fromkeys(terms_in(question.goal_condition))
    return [f"No card of the pile is {term}." for term in terms if not question.pile.rows_matching(term.filter)]


def leader_warnings(question: Question) -> list[str]:
    """A warning if some term matches only the leader, since its 0 would mislead."""
    pile, game = question.pile, question.pile.catalog.game
    if not pile.leader:
        return []
    for term in terms_in(question.goal_condition):
        names_the_leader = not term.filter.uses_leader and term.filter.matches(pile.leader)
        if names_the_leader and not pile.rows_matching(term.filter):
            where = f"it starts {game.setup.leader_starts} in every game"
            return [f"The {game.leader_word} is never dealt: {where}, and {term} counts only the pile."]
    return []
