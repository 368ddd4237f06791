"""A way out when the deck cannot be saved where it is."""

from __future__ import annotations

from itertools import count
from pathlib import Path

from deckcheck.decklists.document import Document
from deckcheck.errors import DeckcheckError
from deckcheck.files.saving import save


def save_copy(document: Document) -> Path:
    """Beside the deck, or in the home folder if that is where the trouble lies."""
    try:
        return _save_copy_in(Path(document.path).parent, document)
    except DeckcheckError:
        return _save_copy_in(Path.home(), document)


def _save_copy_in(folder: Path, document: Document) -> Path:
    path = Path(document.path)
    copy = next(own for n in count(1) if not (own := folder / f"{path.stem}-copy{n}{path.suffix}").exists())
    save(copy, document.source.data)
    return copy
