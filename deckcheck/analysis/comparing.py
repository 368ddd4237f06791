"""What the commands that put several decks side by side have in common."""

from __future__ import annotations

from collections.abc import Sequence

from deckcheck.decklists.document import Document
from deckcheck.errors import DeckcheckError


def require_one_game(documents: Sequence[Document]) -> None:
    first = documents[0].game
    for document in documents:
        if document.game is not first:
            raise DeckcheckError(f"cannot compare a {first.name} deck with a {document.game.name} deck")


def merged_assumptions(paths: Sequence[str], by_deck: Sequence[Sequence[str]]) -> list[str]:
    """Each deck's assumptions after its path, and then, once, those that hold of all."""
    shared = [line for line in by_deck[0] if all(line in lines for lines in by_deck)]
    particular = []
    for path, lines in zip(paths, by_deck, strict=True):
        particular += [f"{path}: {line}" for line in lines if line not in shared]
    return particular + shared
