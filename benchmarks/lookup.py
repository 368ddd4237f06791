"""Name lookup against rapidfuzz's stock scorers: how often the right card is first, and how fast."""

from collections.abc import Iterator

from rapidfuzz import fuzz, process, utils

from benchmarks.measuring import Result, against, median_seconds
from benchmarks.other_names import by_sound, in_japanese
from benchmarks.queries import KINDS, queries
from deckcheck.cards.lookup.matching import find
from deckcheck.cards.store.loading import store

QUERIES_OF_A_KIND = 1000


def run() -> Iterator[Result]:
    catalog = store().catalog("cipher")
    # The peer's names are prepared once, as our index is.
    names = [utils.default_process(card.name) for card in catalog.cards]

    def ours(query: str) -> object:
        return next((match.card for match in find([catalog], query)), None)

    def stock(query: str, scorer=fuzz.WRatio) -> object:
        return catalog.cards[process.extractOne(query, names, scorer=scorer)[2]]

    sample = []
    for kind in KINDS:
        asked = list(queries(catalog.cards, kind, QUERIES_OF_A_KIND, seed=1))
        sample += [query for query, _ in asked[:100]]
        finders = (ours, stock, lambda query: stock(query, fuzz.token_sort_ratio))
        own, wratio, token_sort = (100 * sum(f(query) is card for query, card in asked) / len(asked) for f in finders)
        yield Result(f"right card first, {kind}, %", own, f"WRatio {wratio:.1f}, token_sort_ratio {token_sort:.1f}", 99)

    exact = [(text, card) for card in catalog.cards for text in (*card.names, *card.codes)]
    right = 100 * sum(ours(text) is card for text, card in exact) / len(exact)
    yield Result("own names and codes first, %", right, f"{len(exact):,} of them", at_least=100)

    for kind, asked in (("Japanese in part", in_japanese(catalog, QUERIES_OF_A_KIND)), ("by sound", by_sound(catalog))):
        right = sum(ours(query) in cards for query, cards in asked)
        yield Result(f"right card first, {kind}, %", 100 * right / len(asked), f"{right} of {len(asked)}")
        sample += [query for query, _ in asked[:100]]

    own, peer = median_seconds(lambda: list(map(ours, sample)), lambda: list(map(stock, sample)), rounds=3)
    yield Result(
        "mean lookup / extractOne with WRatio", own / peer, against(own / len(sample), peer / len(sample)), at_most=0.5
    )
