"""Telling a list's game from its cards."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import islice

from deckcheck.cards.catalog import Catalog
from deckcheck.cards.names import is_japanese
from deckcheck.cards.store.loading import store
from deckcheck.decklists.text.lines import USUAL_LINE
from deckcheck.decklists.text.readings import WrittenLine, read_line
from deckcheck.decklists.text.spans import TokenKind, of_kind
from deckcheck.decklists.text.surroundings import names_a_card
from deckcheck.errors import DeckcheckError
from deckcheck.language import tr
from deckcheck.phrases import listing

_DECISIVE_LEAD = 3
_MOST_SAMPLES = 500


def detect_catalog(samples: Iterable[str]) -> Catalog | None:
    """The catalog that knows the most of these lines. A catalog that will not load matters only if none does."""
    catalogs = store().catalogs()
    texts = list(islice(filter(str.strip, samples), _MOST_SAMPLES))
    votes = _votes(catalogs, texts, _knows_at_a_glance)
    if _lead(votes) < _DECISIVE_LEAD:
        votes = _votes(catalogs, texts, _knows) or _votes(catalogs, texts, _is_mentioned)
    if not votes:
        store().require_every_game()
        return _by_script(catalogs, texts)
    winners = [catalog for catalog, count in votes.items() if count == max(votes.values())]
    if len(winners) > 1:
        games = listing((catalog.game.id for catalog in winners), "or")
        raise DeckcheckError(tr("its cards could be of {games}; say which with --game or a `Game:` line", games=games))
    return winners[0]


def _votes(catalogs: list[Catalog], texts: list[str], knows: Callable[[Catalog, str], bool]) -> Counter[Catalog]:
    votes: Counter[Catalog] = Counter()
    for text in texts:
        knowing = [catalog for catalog in catalogs if knows(catalog, text)]
        for catalog in knowing:
            votes[catalog] += 1
        if knowing and _lead(votes) >= _DECISIVE_LEAD:
            break
    return votes


def _lead(votes: Counter[Catalog]) -> int:
    """How many votes the first catalog has more than the second."""
    first, second, *_ = (*sorted(votes.values(), reverse=True), 0, 0)
    return first - second


def _knows_at_a_glance(catalog: Catalog, text: str) -> bool:
    usual = USUAL_LINE.fullmatch(text)
    name = usual[2] if usual else text
    try:
        return catalog.is_own_name(name) or bool(usual and catalog.game.code_pattern and catalog.codes_in(name))
    except DeckcheckError as error:
        store().left_out[catalog.game.id] = error
        return False


def _knows(catalog: Catalog, text: str) -> bool:
    try:
        line = read_line(catalog, text)
        # A bare word may be a unit's name by chance.
        items = (item for item in line.items if item.count_style or item.reference.card.is_known or item.role)
        return not line.is_comment and (any(map(names_a_card, items)) or any(reading.fault for reading in line.cards))
    except DeckcheckError:
        return False


def _is_mentioned(catalog: Catalog, text: str) -> bool:
    """Whether the line has a code of the game, or a card or a unit beside a number or before a comma."""
    with suppress(DeckcheckError):
        line = read_line(catalog, text)
        if isinstance(line, WrittenLine) and not line.is_comment:
            starts_as_a_name = [span.kind for span in line.spans[:2]] == [TokenKind.UNIT, TokenKind.JOINT]
            if line.leftover.numbers or starts_as_a_name:
                return bool(of_kind(line.spans, TokenKind.CODE, TokenKind.CARD, TokenKind.UNIT))
            return bool(of_kind(line.spans, TokenKind.CODE))
    return False


def _by_script(catalogs: list[Catalog], texts: list[str]) -> Catalog | None:
    """For a list in Japanese, the one game whose Japanese names are not installed."""
    japanese = [text for text in texts if is_japanese(text)]
    lacking = [catalog for catalog in catalogs if japanese and catalog.lists_lacking_for(japanese[0])]
    return lacking[0] if len(lacking) == 1 and 2 * len(japanese) > len(texts) else None
