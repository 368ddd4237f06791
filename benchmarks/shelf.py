"""`missing` against a collection of every card, and one `check`, as whole processes."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measuring import DECKCHECK, Result, against, median_seconds, process
from deckcheck.cards.store.loading import store


def run() -> Iterator[Result]:
    cards = store().catalog("cipher").cards
    spellings = {
        "by code": [card.codes[0] for card in cards],
        "by name": [card.name for card in cards],
        "as `add` writes them": [f"{card.name} ({card.id})" for card in cards],
    }
    with tempfile.TemporaryDirectory() as folder:
        deck = Path(folder, "deck.txt")
        process(DECKCHECK, "convert", "starter-s01", deck)()
        jobs = [process(DECKCHECK, "check", deck)]
        for number, names in enumerate(spellings.values()):
            owned = Path(folder, f"owned-{number}.txt")
            owned.write_text("".join(f"4 {name}\n" for name in names), encoding="utf-8")
            jobs.append(process(DECKCHECK, "missing", deck, "--owned", owned))
        check, *times = median_seconds(*jobs, rounds=11)
    for how, seconds in zip(spellings, times, strict=True):
        yield Result(f"missing, with every card {how} / check", seconds / check, against(seconds, check), at_most=3)
