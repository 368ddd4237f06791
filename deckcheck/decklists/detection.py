"""Telling a list's game from its cards."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator

from deckcheck.cards.catalog import Catalog
from deckcheck.cards.names import is_japanese
from deckcheck.cards.store.loading import store
from deckcheck.decklists.text.lines import is_a_comment, read_line
from deckcheck.decklists.text.tokens import of_kind
from deckcheck.errors import DeckcheckError
from deckcheck.language import tr
from deckcheck.phrases import listing

_DECISIVE_LEAD = 3
_END_OF_A_LINE, _MOST_CHARACTERS = 200, 8_000
_LEADING_COUNT = re.compile(r"\d\d?x? ")
# How many characters of a line a catalog can account for.
Coverage = Callable[[Catalog, str], int]


def detect_catalog(samples: Iterable[str]) -> Catalog | None:
    """The catalog that knows the most of these lines. A catalog that will not load matters only if none does."""
    catalogs = store().catalogs()
    texts = list(_first_of(samples))
    votes = _votes(catalogs, texts, _at_a_glance)
    if _lead(votes) < _DECISIVE_LEAD:
        votes = _votes(catalogs, texts, _as_cards) or _votes(catalogs, texts, _as_mentions)
    if not votes:
        store().require_every_game()
        return _by_script(catalogs, texts)
    winners = [catalog for catalog, count in votes.items() if count == max(votes.values())]
    if len(winners) > 1:
        games = listing((catalog.game.id for catalog in winners), "or")
        raise DeckcheckError(tr("its cards could be of {games}; say which with --game or a `Game:` line", games=games))
    return winners[0]


def _first_of(samples: Iterable[str]) -> Iterator[str]:
    """The ends of a long line tell its game as well as all of it would."""
    characters = 0
    for text in (text for text in samples if text.strip() and not is_a_comment(text)):
        sample = text if len(text) <= 2 * _END_OF_A_LINE else text[:_END_OF_A_LINE] + text[-_END_OF_A_LINE:]
        yield sample
        characters += len(sample)
        if characters > _MOST_CHARACTERS:
            return


def _votes(catalogs: list[Catalog], texts: list[str], coverage: Coverage) -> Counter[Catalog]:
    """A line votes for the catalogs that account for the most of it: `Draug, Guardian Knight` is no Guardian."""
    votes: Counter[Catalog] = Counter()
    for text in texts:
        covered = {catalog: _covered(coverage, catalog, text) for catalog in catalogs}
        most = max(covered.values(), default=0)
        votes.update(catalog for catalog, characters in covered.items() if characters == most > 0)
        if _lead(votes) >= _DECISIVE_LEAD:
            break
    return votes


def _covered(coverage: Coverage, catalog: Catalog, text: str) -> int:
    try:
        return coverage(catalog, text)
    except DeckcheckError as error:
        if not error.path:
            return len(text)  # The line holds too many of the game's cards.
        store().left_out[catalog.game.id] = error
        return 0


def _lead(votes: Counter[Catalog]) -> int:
    """How many votes the first catalog has more than the second."""
    first, second, *_ = (*sorted(votes.values(), reverse=True), 0, 0)
    return first - second


def _at_a_glance(catalog: Catalog, text: str) -> int:
    """For a line that is only a name, or a count and a name or a code. Most lists are settled by these."""
    count = _LEADING_COUNT.match(text)
    name = text[count.end() :] if count else text
    is_known = catalog.is_own_name(name) or (count and catalog.game.code_pattern and catalog.codes_in(name))
    return len(text) if is_known else 0


def _as_cards(catalog: Catalog, text: str) -> int:
    line = read_line(catalog, text)
    # A bare word may be a unit's name by chance.
    items = (item for item in line.items if item.count_style or item.reference.card.is_known or item.role)
    if not any(item.names_a_card for item in items) and not line.candidates[0].reading.fault:
        return 0
    return max(_named_characters(catalog, text), 1)


def _as_mentions(catalog: Catalog, text: str) -> int:
    """For a line with a code of the game, or a card or a unit beside a number or before a comma."""
    words = read_line(catalog, text).words
    starts_as_a_name = (
        words.tokens and words.tokens[0].is_a("unit") and words.text.startswith(f"{words.tokens[0].text},")
    )
    return _named_characters(catalog, text) if words.numbers or words.has("code", "trait") or starts_as_a_name else 0


def _named_characters(catalog: Catalog, text: str) -> int:
    tokens = of_kind(read_line(catalog, text).words.tokens, "card", "code", "unit", "again")
    return sum(len(token.text) for token in tokens)


def _by_script(catalogs: list[Catalog], texts: list[str]) -> Catalog | None:
    """For a list in Japanese, the one game whose Japanese names are not installed."""
    japanese = [text for text in texts if is_japanese(text)]
    lacking = [catalog for catalog in catalogs if japanese and catalog.lists_lacking_for(japanese[0])]
    return lacking[0] if len(lacking) == 1 and 2 * len(japanese) > len(texts) else None
