"""The public functions, re-exported by the package. They print nothing, never exit, and raise only DeckcheckError."""

from __future__ import annotations

import os
from collections.abc import Sequence
from typing import Any

from deckcheck.analysis.advice import Advice
from deckcheck.analysis.piles import pile_for
from deckcheck.analysis.tune_job import TuneOptions, job_for
from deckcheck.building.collection import load_collection
from deckcheck.cards.lookup.matching import find
from deckcheck.cards.store.loading import store
from deckcheck.checking import check
from deckcheck.checking.report import Report
from deckcheck.decklists.document import Document
from deckcheck.decklists.samples import load_file_or_sample
from deckcheck.files.encodings import use_encoding
from deckcheck.odds.answers import Answer, answer, question_for
from deckcheck.odds.deal import Settings
from deckcheck.tuning.search import Search


def load_deck(path: str | os.PathLike[str], *, game: str | None = None, encoding: str | None = None) -> Document:
    """Read a deck file of any type, or a sample deck by name. An unknown card is no error: `check_deck` reports it."""
    with use_encoding(encoding):
        return load_file_or_sample(os.fspath(path), game)


def check_deck(deck: Document, *, format: str | os.PathLike[str] | None = None, leader: str | None = None) -> Report:
    """Check a deck against a format given by name or file; by default its own, or else the game's usual one."""
    return check.check_document(deck, check.format_for(deck, os.fspath(format) if format else None), leader)


def find_cards(query: str, *, game: str | None = None, limit: int | None = 10) -> list[dict[str, Any]]:
    """The likeliest cards for a half-remembered name, best first. Nonsense gives none."""
    matches = find(store().catalogs(game), query)
    if not matches and not game:
        store().require_every_game()
    return [{**match.catalog.to_json(match.card), "exact": match.exact} for match in matches[:limit]]


def exact_odds(
    deck: Document,
    condition: str,
    *,
    turn: int | None = None,
    second: bool = False,
    draws: int | None = None,
    hand: int | None = None,
    mulligans: int | None = None,
    keep: str | None = None,
    leader: str | None = None,
) -> Answer:
    """The exact chance of a condition. Raises UnknownFactsError if it depends on an unknown card's facts."""
    settings = Settings(turn, second, draws, hand, mulligans, keep)
    return answer(question_for(pile_for(deck, leader), condition, settings), settings)


def tune_deck(
    deck: Document,
    goals: str | Sequence[str] = (),
    *,
    swaps: int | None = None,
    pool: str | None = None,
    owned: str | os.PathLike[str] | None = None,
    lock: str | Sequence[str] = (),
    require: str | Sequence[str] = (),
    format: str | os.PathLike[str] | None = None,
    turn: int | None = None,
    second: bool = False,
    draws: int | None = None,
    hand: int | None = None,
    mulligans: int | None = None,
    keep: str | None = None,
    leader: str | None = None,
    gentle: bool = False,
) -> Advice:
    """The best legal swaps for these goals, or else for the deck's or Cipher's. The deck is not changed."""
    goals, lock, require = ([texts] if isinstance(texts, str) else texts for texts in (goals, lock, require))
    collection = load_collection(os.fspath(owned), deck.game.id) if owned else None
    options = TuneOptions(
        goals, swaps, pool, lock, require, Settings(turn, second, draws, hand, mulligans, keep), collection, gentle
    )
    format_ = check.format_for(deck, os.fspath(format) if format else None)
    job = job_for(deck, pile_for(deck, leader, format_), format_, options)
    advice = Advice(job, options, Search(job).run(), check.check_document(deck, format_, leader))
    if advice.needs_a_trial:
        # Other processes would run the caller's script again.
        advice.play(cores=1)
    return advice
