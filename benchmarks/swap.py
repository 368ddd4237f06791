"""One swap and its rule check: on the plain deck, against the same through the list's text."""

import random
import tempfile
from collections.abc import Iterator
from pathlib import Path

import deckcheck
from benchmarks.measuring import DECKCHECK, Result, against, median_seconds, process
from deckcheck.building.workbench import Workbench
from deckcheck.checking.check import check_document, format_for
from deckcheck.deck.references import reference_to
from deckcheck.decklists.editing.edits import with_added, with_removed
from deckcheck.rules.judge_deck import judge

SWAPS = 100


def run() -> Iterator[Result]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "deck.txt")
        process(DECKCHECK, "convert", "starter-s01", path)()
        document = deckcheck.load_deck(path)
    deck, format_ = document.deck, format_for(document)
    bench = Workbench(document)
    rng = random.Random(1)
    held = [entry.card for entry in deck.entries if not entry.role]
    swaps = [(rng.choice(held), rng.choice(deck.catalog.cards)) for _ in range(SWAPS)]

    def on_the_deck() -> list[str]:
        return [judge(deck.swap(out, into), format_).verdict for out, into in swaps]

    def as_the_commands_do() -> list[str]:
        verdicts = []
        for out, into in swaps:
            bench.remove(out)
            bench.add(reference_to(into), force=True)
            verdicts.append(bench.report.verdict)
            bench.take(document)
        return verdicts

    def by_bare_edits() -> list[str]:
        edited = (with_added(with_removed(document, out, 1), reference_to(into), 1) for out, into in swaps)
        return [check_document(each, format_).verdict for each in edited]

    def resetting() -> None:
        for _ in swaps:
            bench.take(document)

    assert on_the_deck() == as_the_commands_do() == by_bare_edits(), "the ways disagree"
    times = median_seconds(on_the_deck, as_the_commands_do, by_bare_edits, resetting, rounds=11)
    plain, commands, bare, reset = (seconds / SWAPS for seconds in times)
    commands -= reset
    yield Result("a swap by remove and add / on the deck", commands / plain, against(commands, plain), at_least=30)
    yield Result("two bare edits of the text and one check / on the deck", bare / plain, against(bare, plain))
