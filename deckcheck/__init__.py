"""A rules-checking deck builder and validator. The names in `__all__` are the public API; see docs/scripting.md."""

TYPE_CHECKING = False  # Not imported from typing: the command line starts by importing this file.
if TYPE_CHECKING:
    from deckcheck.api import check_deck, exact_odds, find_cards, load_deck, tune_deck
    from deckcheck.findings import DeckcheckError, Finding, UnknownFactsError

__version__ = "0.2.0"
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


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module 'deckcheck' has no attribute {name!r}")
    from importlib import import_module

    return getattr(import_module("deckcheck.findings" if name[0].isupper() else "deckcheck.api"), name)
