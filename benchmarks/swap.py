"""One swap and its rule check: on the plain deck, against the same through the list's text."""

import random
import tempfile
from collections.abc import Iterator
from pathlib import Path

import deckcheck
from benchmarks.measuring import DECKCHECK, Result, against, median_seconds, process
from deckcheck.app.check import check_document, format_for
from deckcheck.deck.references import reference_to
from deckcheck.decklists.editing import with_added, with_removed
from deckcheck.rules.judging import judge

SWAPS = 100


def run() -> Iterator[Result]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "deck.txt")
        process(DECKCHECK, "convert", "starter-s01", path)()
        document = deckcheck.load_deck(path)
    deck, format_ = document.deck, format_for(document)
    rng = random.Random(1)
    held = [entry.card for entry in deck.entries if not entry.role]
    swaps = [(rng.choice(held), rng.choice(deck.catalog.cards)) for _ in range(SWAPS)]

    def on_the_deck() -> list[str]:
        return [judge(deck.swap(out, into), format_).verdict for out, into in swaps]

    def through_the_text() -> list[str]:
        edited = (with_added(with_removed(document, out, 1), reference_to(into), 1) for out, into in swaps)
        return [check_document(own, format_).verdict for own in edited]

    assert on_the_deck() == through_the_text(), "the two ways disagree"
    plain, text = (seconds / SWAPS for seconds in median_seconds(on_the_deck, through_the_text, rounds=7))
    yield Result("a swap and check through the text / on the deck", text / plain, against(text, plain), at_least=30)
