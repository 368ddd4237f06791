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
from deckcheck.decklists.text.tokens import NUMBERS, of_kind
from deckcheck.event.mentions import Mention
from deckcheck.event.rulings import EntryRuling
from deckcheck.event.words import any_of

Direction = Literal["goes", "comes", ""]
_MOST_MENTIONS, _MOST_COMBINATIONS, _MOST_PROPOSALS = 12, 5_000, 30


class _Change(NamedTuple):
    """One card of the message. `copies` is None if it gives no count."""

    cards: Sequence[Card]
    direction: Direction
    copies: int | None


def proposals_for(deck: Deck, mentions: Sequence[Mention]) -> Iterator[EntryRuling]:
    """The likeliest first. A unit stands for each of its cards in turn, those of the deck before the others."""
    held = deck.counts()
    named = [mention for mention in mentions if mention.cards][:_MOST_MENTIONS]
    role = leader_role(deck.catalog)
    if any(mention.line.words.has("leader") or role.can_only_lead(mention.cards[0]) for mention in named):
        leaders = sorted(filter(role.candidates.matches, _fitting(named[-1])), key=lambda card: not held[card.id])
        yield from (EntryRuling(leader=card.name) for card in leaders[:_MOST_PROPOSALS])
    changes = [_change_in(mention) for mention in named]
    if len(changes) == 1 and not changes[0].direction:
        yield from _swaps([changes[0]._replace(direction="goes")], deck)
        yield from _swaps([changes[0]._replace(direction="comes")], deck)
    elif changes:
        yield from _swaps(_with_directions(changes, deck), deck)


def _swaps(changes: Sequence[_Change], deck: Deck) -> Iterator[EntryRuling]:
    # Each card with its rank, so that the first choice of one is not tried with every choice of another.
    choices = [list(enumerate(_choices(change, deck))) for change in changes]
    combinations = sorted(islice(product(*choices), _MOST_COMBINATIONS), key=lambda each: sum(rank for rank, _ in each))
    for combination in combinations[:_MOST_PROPOSALS]:
        cards = [card for _, card in combination]
        if len(set(cards)) == len(cards):
            yield from _rulings(changes, cards, deck)


def _choices(change: _Change, deck: Deck) -> list[Card]:
    held = deck.counts()
    cards = sorted(change.cards, key=lambda card: -held[card.id])
    return [card for card in cards if held[card.id] or change.direction == "comes"]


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

    directed = []
    for index, change in enumerate(changes):
        partner = changes[index ^ 1] if index ^ 1 < len(changes) else change
        is_first_of_the_pair = index % 2 == 0
        goes = partner.direction == "comes" if partner.direction else is_first_of_the_pair or not can_go(partner)
        directed.append(change._replace(direction=change.direction or ("goes" if goes and can_go(change) else "comes")))
    return directed


def _change_in(mention: Mention) -> _Change:
    tokens, position = mention.line.tokens, mention.position
    before = of_kind(tokens[max(position - 1, 0) : position], *NUMBERS, "row")
    after = of_kind(tokens[position + 1 : position + 3], "count", "amount")
    # Japanese counts after the card. Elsewhere, a count after it may be the next card's, unless it ends the line.
    if is_japanese(mention.token.text):
        numbers = after + before
    else:
        numbers = before + after if len(tokens) == position + 2 else before
    text, token = mention.line.text, mention.token
    # A NUL stands for the card and the count before it.
    around = f"{text[: (before[0] if before else token).start]}\0{text[token.end :]}"
    directions = [name for name, pattern in _directions().items() if pattern.search(around)]
    return _Change(_fitting(mention), directions[0] if directions else "", numbers[0].number if numbers else None)


def _fitting(mention: Mention) -> list[Card]:
    """Its cards, narrowed by shorthand after it such as `3c`."""
    traits = tuple(trait for token in mention.line.tokens[mention.position + 1 :][:1] for trait in token.traits)
    return [card for card in mention.cards if has_traits(card, traits)] or list(mention.cards)


@cache
def _directions() -> dict[Direction, re.Pattern[str]]:
    signs: dict[Direction, str] = {"goes": r"(?<!\w)[-−](?! )", "comes": r"\+"}
    article, count = r"(?:[\s:'’]+[^\W\d]{1,3})?[\s:'’]*", r"[\sをはも]*(?:\d枚を?)?"
    patterns = {}
    for name, sign in signs.items():
        before, after = any_of("changes", name), any_of("changes", f"{name}_after")
        patterns[name] = re.compile(rf"(?i)(?:{before}){article}\0|{sign} ?\0|\0{count}(?:{after})")
    return patterns
