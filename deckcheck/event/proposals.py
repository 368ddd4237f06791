"""The change that a message seems to ask for. It is only ever offered to the judge, and never applied unasked."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice, product
from typing import Literal, NamedTuple

from deckcheck.cards.card import Card
from deckcheck.cards.names import is_japanese
from deckcheck.deck.deck import Deck
from deckcheck.deck.leader_role import leader_role
from deckcheck.decklists.reading import has_traits
from deckcheck.decklists.text.tokens import NUMBERS
from deckcheck.event.mentions import Mention
from deckcheck.event.rulings import EntryRuling
from deckcheck.event.words import any_of

Direction = Literal["goes", "comes", ""]
_MOST_MENTIONS, _MOST_PROPOSALS = 12, 40


class _Change(NamedTuple):
    """One card of the message. `copies` is None if it gives no count."""

    cards: Sequence[Card]
    direction: Direction
    copies: int | None


def proposals_for(deck: Deck, mentions: Sequence[Mention]) -> Iterator[EntryRuling]:
    """The likeliest first. A unit stands for each of its cards in turn, those of the deck before the others."""
    held = deck.counts()
    named = [mention for mention in mentions if mention.cards][:_MOST_MENTIONS]
    if any(token.is_a("leader") for mention in named for token in mention.line):
        can_lead = leader_role(deck.catalog).candidates.matches
        leaders = sorted(filter(can_lead, _fitting(named[-1])), key=lambda card: not held[card.id])
        yield from (EntryRuling(leader=card.name) for card in leaders[:_MOST_PROPOSALS])
    changes = _with_directions([_change_in(mention) for mention in named], deck)
    choices = [
        [card for card in change.cards if held[card.id]]
        if change.direction == "goes"
        else sorted(change.cards, key=lambda card: not held[card.id])
        for change in changes
    ]
    for cards in islice(product(*choices), _MOST_PROPOSALS if changes else 0):
        if len(set(cards)) == len(cards):
            yield from _rulings(changes, cards, deck)


def _rulings(changes: Sequence[_Change], cards: Sequence[Card], deck: Deck) -> Iterator[EntryRuling]:
    """Without any count, one copy may be meant, or all."""
    counts = [change.copies for change in changes if change.copies]
    going = [deck.counts()[card.id] for change, card in zip(changes, cards, strict=True) if change.direction == "goes"]
    for usual in dict.fromkeys(counts[:1] or [1, *going[:1]]):
        lines: dict[Direction, list[str]] = {"goes": [], "comes": []}
        for change, card in zip(changes, cards, strict=True):
            lines[change.direction].append(f"{change.copies or usual} {card.name}")
        yield EntryRuling(remove=lines["goes"], add=lines["comes"])


def _with_directions(changes: list[_Change], deck: Deck) -> list[_Change]:
    """Cards of which the words say nothing are taken in pairs: one that the deck holds goes, and the other comes."""
    held = deck.counts()

    def can_go(change: _Change) -> bool:
        return any(held[card.id] for card in change.cards)

    if len(changes) == 1 and not changes[0].direction:
        return [changes[0]._replace(direction="comes")]
    directed = []
    for index, change in enumerate(changes):
        partner = changes[index ^ 1] if index ^ 1 < len(changes) else change
        is_first_of_the_pair = index % 2 == 0
        goes = partner.direction == "comes" if partner.direction else is_first_of_the_pair or not can_go(partner)
        directed.append(change._replace(direction=change.direction or ("goes" if goes and can_go(change) else "comes")))
    return directed


def _change_in(mention: Mention) -> _Change:
    tokens, place = mention.line, mention.place
    before = [token for token in tokens[max(place - 1, 0) : place] if token.is_a(*NUMBERS, "row")]
    after = [token for token in tokens[place + 1 : place + 3] if token.is_a("count", "amount")]
    # Japanese counts after the card, and a count after it in other languages may be the next card's.
    number = next(
        iter(after + before if is_japanese(mention.text) else before or after[: len(tokens) == place + 2]), None
    )
    lead_in = mention.written_line[: (before[0] if before else tokens[place]).start]
    directions = [name for name, pattern in _directions().items() if pattern.search(lead_in)]
    return _Change(_fitting(mention), directions[0] if directions else "", number.number if number else None)


def _fitting(mention: Mention) -> list[Card]:
    """Its cards, narrowed by shorthand after it such as `3c`."""
    traits = tuple(trait for token in mention.line[mention.place + 1 :][:1] for trait in token.traits)
    return [card for card in mention.cards if has_traits(card, traits)] or list(mention.cards)


@cache
def _directions() -> dict[Direction, re.Pattern[str]]:
    signs: dict[Direction, str] = {"goes": r"(?<!\w)[-−](?! \D)", "comes": r"\+"}
    small_word = r"(?:[\s:'’]+[^\W\d]{1,3})?[\s:'’]*$"
    return {
        name: re.compile(rf"(?i)(?:{any_of('changes', name)}){small_word}|{sign} ?$") for name, sign in signs.items()
    }
