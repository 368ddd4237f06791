"""The table of `odds --vary`: the chance with each number of one card, or of the cards that match a filter."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from deckcheck.cards.card import Card
from deckcheck.cards.query.filters import Filter
from deckcheck.cards.query.parser import card_filter, parse_filter
from deckcheck.deck.deck import Deck
from deckcheck.deck.leader import leader_role
from deckcheck.deck.references import Fit, named_card, resolve
from deckcheck.errors import DeckcheckError
from deckcheck.odds.answers import OddsRow, OddsTable
from deckcheck.odds.conditions import terms_in
from deckcheck.odds.counting import MAX_STEPS, Budget
from deckcheck.odds.deal import Deal
from deckcheck.odds.exact import solve
from deckcheck.odds.pile import Pile, PileRow
from deckcheck.odds.playable import expand_playable
from deckcheck.odds.question import BLANK, Question, weight_of
from deckcheck.phrases import quoted, sentences
from deckcheck.rules.format import Format

# How far the table goes for a card that no rule limits, and for a filter.
_COPIES_BEYOND, _MOST_MATCHES = 4, 200

_STEPS_A_ROW = 200


def variation_table(deck: Deck, format_: Format, question: Question, deal: Deal, text: str) -> OddsTable:
    """The table for the card or the filter that the text names."""
    pile = question.pile
    if card_filter(text, pile.catalog, pile.unknown_cards) or resolve(pile.catalog, text.strip()).fit > Fit.NONE:
        return _for_card(deck, format_, question, deal, named_card(deck, text))
    return _for_filter(format_, question, deal, text)


def _for_card(deck: Deck, format_: Format, question: Question, deal: Deal, card: Card) -> OddsTable:
    if question.pile.never_holds(card):
        raise DeckcheckError(f"--vary: the {deck.game.leader_word} is never in the pile")
    current = question.pile.count_of(card)
    set_aside = deck.counts()[card.id] - current
    limit = _copy_limit(format_, card) or current + _COPIES_BEYOND
    rows = by_copies(question, deal, card, most=max(current, limit - set_aside))
    note = "Copies are those in the pile. They are traded against cards that match none of the terms."
    return OddsTable("copies", rows, current, [note])


def _for_filter(format_: Format, question: Question, deal: Deal, text: str) -> OddsTable:
    pile, catalog = question.pile, question.pile.catalog
    wanted = parse_filter(text, catalog, unknown_cards=pile.unknown_cards)
    role = leader_role(catalog)
    cards = [card for card in catalog.cards if wanted.matches(card, pile.leader) and not role.can_only_lead(card)]
    current = pile.count_matching(wanted)
    if not cards and not current:
        cause = f"--vary: no card that can be in the pile matches {quoted(text)}."
        raise DeckcheckError(sentences(cause, catalog.update_advice))
    most = max(current, min(_most_allowed(format_, pile, cards), _MOST_MATCHES))
    rows, example = by_matches(question, deal, wanted, cards, most)
    note = (
        f"Copies are the pile's cards that match {text}, and more of them are like {example.name}. They are traded "
        "against the other cards that count for the fewest terms. Whether such a deck is legal is not checked."
    )
    return OddsTable("copies", rows, current, [note])


def _most_allowed(format_: Format, pile: Pile, cards: list[Card]) -> int:
    """How many of these cards a deck may hold. Where the game has more cards than are known, any number."""
    if pile.catalog.partial:
        return pile.size
    return sum(_copy_limit(format_, card) or pile.size for card in cards if format_.admits(card))


def _copy_limit(format_: Format, card: Card) -> int | None:
    limits = (rule.kind.copy_limit(rule) for rule in format_.rules if rule.is_about(card))
    return min(filter(None, limits), default=None)


def by_copies(question: Question, deal: Deal, card: Card, most: int) -> list[OddsRow]:
    """The chance with 0 to `most` copies, traded against cards that match no term, for as long as there are any."""
    pile = question.pile
    in_pile = next((row.card for row in pile.rows if row.card.id == card.id), card)
    rows = [(row, question.groups[group]) for row, group in zip(pile.rows, question.group_of_row, strict=True)]
    others = [row for row, group in rows if row.card.id != card.id and any(group.weights)]
    room = pile.size - sum(row.copies for row in others)
    piles = (
        [*others, PileRow(in_pile, copies), PileRow(BLANK, room - copies)] for copies in range(min(most, room) + 1)
    )
    return _chances(question, deal, piles)


def by_matches(
    question: Question, deal: Deal, wanted: Filter, matching: Sequence[Card], most: int
) -> tuple[list[OddsRow], Card]:
    """The chance with 0 to `most` cards that match, and the card that any more of them are like.

    `matching` are the game's cards that match. Those that come are of the pile's commonest kind. Otherwise the cards
    that come and go, on either side, are those that count for the fewest terms.
    """
    pile = question.pile
    if unknown := [row.card for row in pile.rows if pile.matches(wanted, row.card) is None]:
        raise pile.unknown_facts_error(unknown, "--vary")
    rows = sorted(pile.rows, key=lambda row: sum(map(bool, _weights(question, row))))
    inside = [row for row in rows if pile.matches(wanted, row.card)]
    outside = [row for row in rows if not pile.matches(wanted, row.card)]
    more_inside = _of_the_commonest_kind(question, inside or [PileRow(card, 1) for card in matching])
    piles = _trades(inside, more_inside, outside, pile.size, most)
    return _chances(question, deal, piles), more_inside.card


def _weights(question: Question, row: PileRow) -> tuple[int | None, ...]:
    """What the row's card adds to each term of the goal and of the keep rule."""
    terms = list(terms_in(question.expanded_goal))
    if question.keep_condition:
        terms += terms_in(expand_playable(question.keep_condition, question.pile))
    return tuple(weight_of(question.pile, term, row.card) for term in terms)


def _of_the_commonest_kind(question: Question, rows: list[PileRow]) -> PileRow:
    """A row of the kind that has the most copies, among those whose facts are known."""
    kinds = {row: _weights(question, row) for row in rows}
    copies: Counter[tuple[int | None, ...]] = Counter()
    for row in rows:
        copies[kinds[row]] += row.copies
    return max(rows, key=lambda row: (None not in kinds[row], copies[kinds[row]]))


def _trades(
    inside: list[PileRow], more_inside: PileRow, outside: list[PileRow], size: int, most: int
) -> Iterator[list[PileRow]]:
    """Piles of this size, with 0 to `most` cards from `inside`."""
    more_outside = outside[0] if outside else PileRow(BLANK, 0)
    for count in range(min(most, size) + 1):
        yield _resized(inside, more_inside, count) + _resized(outside, more_outside, size - count)


def _resized(rows: list[PileRow], filler: PileRow, count: int) -> list[PileRow]:
    """The rows, cut from the front or filled up with the filler to hold `count` cards."""
    kept = []
    for row in reversed(rows):
        kept.append(row._replace(copies=min(row.copies, count)))
        count -= kept[-1].copies
    return [row for row in (*kept, filler._replace(copies=count)) if row.copies]


def _chances(question: Question, deal: Deal, piles: Iterator[list[PileRow]]) -> list[OddsRow]:
    budget, found = Budget(4 * MAX_STEPS), []
    for count, rows in enumerate(piles):
        varied = Question(replace(question.pile, rows=tuple(rows)), question.goal_condition, question.keep_condition)
        budget.spend(_STEPS_A_ROW)
        found.append(OddsRow(count, deal.seen, solve(varied, deal, budget).chance))
    return found
