"""The slowest inputs that the limits let in, against one `check`, as whole processes."""

import random
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from benchmarks.measuring import DECKCHECK, Result, against, median_seconds, process
from deckcheck.cards.card import Card
from deckcheck.cards.store.loading import store

MOST_CHECKS = 15
_BYTES_IN_A_DECK = 990_000


class Input(NamedTuple):
    """A file with so many lines, each made of two random cards."""

    name: str
    lines: int
    line: Callable[[Card, Card], str]
    header: str = "Game: cipher"
    is_collection: bool = False


def misspelt(card: Card) -> str:
    name = card.name
    place = random.randrange(1, len(name) - 2)
    return name[:place] + random.choice("qxz") + name[place + 1 :]


def nobody(*_: Card) -> str:
    return f"1 Nobody{random.randrange(5000)}, Knight of Nowhere"


INPUTS = [
    Input("9,900 plain lines", 9900, lambda card, _: f"1 {card.name}"),
    Input("9,900 lines with bullets and codes", 9900, lambda card, _: f"- {card.name} ({card.id}) x1"),
    Input("9,900 misspelt cards", 9900, lambda card, _: f"1 {misspelt(card)}"),
    Input("9,900 codes with wrong titles", 9900, lambda card, other: f"1 {card.id} {other.name}"),
    Input("9,900 lines with two readings", 9900, lambda card, _: f"(1 {card.name})"),
    Input("9,900 cards with remarks", 9900, lambda card, _: f"1 {card.name} (zork{random.choice('aeiou')})"),
    Input("4,900 cards under headings", 4900, lambda card, other: f"{misspelt(other)}:\n1 {card.name}"),
    Input("19,000 misspelt comments", 19_000, lambda card, _: f"# {misspelt(card)}"),
    Input("9,500 cards under misspelt comments", 9500, lambda card, other: f"# {misspelt(other)}\n1 {card.id}"),
    Input("9,900 sentences on cards", 9900, lambda card, other: f"I like {card.name} more than {misspelt(other)}."),
    Input("lines of 200 cards", 49, lambda card, other: "; ".join([f"1 {card.name}", f"1 {other.id}"] * 100)),
    Input("a line of 5,000 numbers", 1, lambda card, _: f"{'1 ' * 4970}{card.name}"),
    Input("99 lines of 5,000 numbers", 99, lambda card, _: f"{'1 ' * 4970}{card.name}"),
    Input("5,000 unknown units", 5000, nobody),
    Input("5,000 unknown units, and no game named", 5000, nobody, header=""),
    Input("a sheet of 9,900 rows", 9900, lambda card, other: f'1,"{card.name}",{other.id}x', "Qty,Card,Zork"),
    Input("a collection of 99,000 lines", 99_000, lambda card, _: f"1 {card.name}", is_collection=True),
    Input("a collection of 99,000 typos", 99_000, lambda card, _: f"1 {misspelt(card)}", is_collection=True),
]


def written(folder: str, spec: Input) -> Path:
    random.seed(spec.name)
    cards = store().catalog("cipher").cards
    lines = (spec.line(*random.sample(cards, 2)) for _ in range(spec.lines))
    content = "\n".join([spec.header, *lines]).encode()
    if not spec.is_collection and len(content) > _BYTES_IN_A_DECK:
        content = content[:_BYTES_IN_A_DECK].rpartition(b"\n")[0]
    path = Path(folder, "input.csv" if "," in spec.header else "input.txt")
    path.write_bytes(content)
    return path


def run() -> Iterator[Result]:
    with tempfile.TemporaryDirectory() as folder:
        deck = Path(folder, "deck.txt")
        process(DECKCHECK, "convert", "starter-s01", deck)()
        for spec in INPUTS:
            path = written(folder, spec)
            arguments = ("missing", deck, "--owned", path) if spec.is_collection else ("check", path)
            job = process(DECKCHECK, *arguments, exits=(0, 1, 3) if spec.header else (2,))
            check, seconds = median_seconds(process(DECKCHECK, "check", deck), job, rounds=3)
            yield Result(f"{spec.name} / check", seconds / check, against(seconds, check), at_most=MOST_CHECKS)
