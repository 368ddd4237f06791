"""Mistyped queries, each made from words that fit one card only."""

import random
import re
from collections.abc import Iterator, Sequence

from deckcheck.cards.card import Card

KINDS = ("typos", "title-first", "one-word", "prefixes", "title-only")
_ROWS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")


def _words(text: str) -> list[str]:
    return re.findall(r"[a-z0-9]+", re.sub("['’]", "", text.lower()))


def _mistyped(word: str, rng: random.Random) -> str:
    at = rng.randrange(len(word) - 1)
    row = next((row for row in _ROWS if word[at] in row), word[at] * 2)
    place = row.index(word[at])
    neighbour = rng.choice(row[max(place - 1, 0) : place] + row[place + 1 : place + 2])
    head, letter, tail = word[:at], word[at], word[at + 1 :]
    return head + rng.choice([tail, letter * 2 + tail, neighbour + tail, tail[0] + letter + tail[1:]])


def _with_typos(words: list[str], count: int, rng: random.Random) -> list[str]:
    long_ones = [index for index, word in enumerate(words) if len(word) >= 4]
    chosen = rng.sample(long_ones, min(count, len(long_ones)))
    return [_mistyped(word, rng) if index in chosen else word for index, word in enumerate(words)]


def queries(cards: Sequence[Card], kind: str, count: int, seed: int) -> Iterator[tuple[str, Card]]:
    rng = random.Random(f"{kind} {seed}")
    names = [_words(card.name) for card in cards]
    while count:
        card = rng.choice(cards)
        unit_text, _, title_text = card.name.partition(", ")
        unit, title = _words(unit_text.partition(" (")[0]), _words(title_text)
        long_ones = [word for word in title if len(word) >= 4] or title
        chosen = {
            "typos": unit + title,
            "title-first": title + unit,
            "one-word": [*unit, rng.choice(long_ones)],
            "prefixes": unit + [word[:4] for word in rng.sample(long_ones, min(2, len(long_ones)))],
            "title-only": title,
        }[kind]
        if kind == "prefixes":
            fitting = sum(all(any(each.startswith(word) for each in name) for word in chosen) for name in names)
        else:
            fitting = sum(set(chosen).issubset(name) for name in names)
        if fitting == 1:
            count -= 1
            yield " ".join(_with_typos(chosen, {"typos": 2, "prefixes": 0}.get(kind, 1), rng)), card
