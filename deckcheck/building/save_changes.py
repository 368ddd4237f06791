"""Saving a deck with the tuner's changes: in its own file, or in a new one."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

from deckcheck.building.convert import converted
from deckcheck.building.workbench import Workbench
from deckcheck.decklists.document import Document
from deckcheck.decklists.editing.edits import is_editable, require_editable
from deckcheck.decklists.filetypes import type_by_extension
from deckcheck.errors import DeckcheckError
from deckcheck.files.locking import locked
from deckcheck.files.saving import require_free, save
from deckcheck.rules.format import Format

Change = Callable[[Workbench], None]


def require_changeable(document: Document, path: str) -> None:
    """Raises unless the deck that the user gave as `path` has a file that can be edited."""
    if document.path != path or document.source.on_disk is None:
        raise DeckcheckError("a sample deck or a share code cannot be changed; write the result with -o FILE")
    require_editable(document)


def require_writable(path: str, *, overwrite: bool) -> None:
    if path == "-":
        raise DeckcheckError("standard output holds the advice; give -o a file")
    require_free(Path(path), overwrite=overwrite)


def save_in_place(document: Document, format_: Format, change: Change) -> list[str] | None:
    """Make the change in the deck's own file. Returns warnings, or None if there was nothing to save."""
    bench = Workbench(document, format_)
    change(bench)
    if bench.is_saved:
        return None
    with locked(Path(document.path)):
        bench.save()
    return bench.warnings


def save_as(document: Document, format_: Format, change: Change, path: str, *, overwrite: bool) -> list[str]:
    """Write the changed deck to a new file, of the type that its name implies. Returns warnings of what was lost."""
    named_type = type_by_extension(path)
    file_type = named_type.name if named_type else document.source.file_type
    warnings: list[str] = []
    # TOML can hold any deck and can be edited, so the change is made there.
    if file_type != document.source.file_type or not is_editable(document):
        document, warnings = converted(document, "toml", path)
    bench = Workbench(document, format_)
    change(bench)
    document = bench.document
    warnings += document.source.encoding.change_for(document.source.text, path)
    if file_type != document.source.file_type:
        document, more = converted(document, file_type, path)
        warnings += more
    save(Path(path), document.source.data, overwrite=overwrite)
    return warnings
