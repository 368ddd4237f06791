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
