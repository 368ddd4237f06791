"""A folder of entries against one, as whole processes."""

import random
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measuring import DECKCHECK, Result, against, median_seconds, process
from deckcheck.cards.store.loading import store


def write_entries(folder: Path, count: int) -> None:
    """Different legal lists drawn from all of the cards: half by name, half by code, none naming its game."""
    rng = random.Random(count)
    # Two translations of one card share their copy limit, so only one of them is drawn.
    cards = list({card.identity: card for card in store().catalog("cipher").cards}.values())
    leaders = [card for card in cards if card.values("cost") == (1,)]
    folder.mkdir()
    for number in range(count):
        leader = rng.choice(leaders)
        lines, left = [f"MC: {leader.name if number % 2 else leader.codes[0]}"], 49
        for card in rng.sample(cards, 50):
            if left and card is not leader:
                copies = min(rng.randint(1, 4), left)
                lines.append(f"{copies} {card.name if number % 2 else rng.choice(card.codes)}")
                left -= copies
        (folder / f"entry-{number:05}.txt").write_text("\n".join(lines), encoding="utf-8")


def run() -> Iterator[Result]:
    with tempfile.TemporaryDirectory() as parent:
        folders = [Path(parent, str(count)) for count in (1, 1000, 10_000)]
        for folder in folders:
            write_entries(folder, int(folder.name))
        jobs = [process(DECKCHECK, "check", path) for path in (folders[0] / "entry-00000.txt", *folders[1:])]
        one, thousand, ten_thousand = median_seconds(*jobs, rounds=5)
    yield Result("1,000 lists / one", thousand / one, against(thousand, one), at_most=11)
    yield Result("10,000 lists / 1,000", ten_thousand / thousand, against(ten_thousand, thousand), at_most=11)
