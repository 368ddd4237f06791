"""A rules-checking deck builder and validator. The names in `__all__` are the public API; see docs/scripting.md."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from deckcheck.api import check_deck, exact_odds, find_cards, load_deck, tune_deck
    from deckcheck.errors import DeckcheckError, UnknownFactsError
    from deckcheck.findings import Finding

__version__ = "0.3.0"
__all__ = [
    "DeckcheckError",
    "Finding",
    "UnknownFactsError",
    "check_deck",
    "exact_odds",
    "find_cards",
    "load_deck",
    "tune_deck",
]
_MODULES = {"DeckcheckError": "errors", "UnknownFactsError": "errors", "Finding": "findings"}


def __getattr__(name: str) -> object:
    """A public name, imported on first use: every command starts by importing this file."""
    if name not in __all__:
        raise AttributeError(f"module 'deckcheck' has no attribute {name!r}")
    return getattr(import_module(f"deckcheck.{_MODULES.get(name, 'api')}"), name)
