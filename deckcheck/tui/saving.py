"""A way out when the deck cannot be saved where it is."""

from __future__ import annotations

from itertools import count
from pathlib import Path

from deckcheck.decklists.document import Document
from deckcheck.errors import DeckcheckError
from deckcheck.files.saving import save


def save_copy(document: Document) -> Path:
    """Save the deck under a new name, which is returned: beside the deck, or failing that in the home folder."""
    try:
        return _save_copy_in(Path(document.path).parent, document)
    except DeckcheckError:
        return _save_copy_in(Path.home(), document)


def _save_copy_in(folder: Path, document: Document) -> Path:
    path = Path(document.path)
    names = (folder / f"{path.stem}-copy{number}{path.suffix}" for number in count(1))
    copy = next(name for name in names if not name.exists())
    save(copy, document.source.data)
    return copy
