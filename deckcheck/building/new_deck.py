"""Starting a deck: an empty one, or a copy of another."""

from __future__ import annotations

import os
from typing import NamedTuple

from deckcheck.building.add_remove import require_a_file
from deckcheck.building.collection import format_to_edit_by
from deckcheck.building.convert import Converted, converted
from deckcheck.building.workbench import Workbench
from deckcheck.cards.store.loading import store
from deckcheck.deck.deck import Deck
from deckcheck.deck.references import Reference
from deckcheck.deck.remarks import RemarkKind
from deckcheck.decklists.document import Document
from deckcheck.decklists.editing.edits import is_editable
from deckcheck.decklists.filetypes import type_for_new_file
from deckcheck.decklists.load import load_document
from deckcheck.decklists.samples import load_file_or_sample
from deckcheck.errors import DeckcheckError


class NewDeckOptions(NamedTuple):
    """`force` lets the leader in even if that breaks a maximum."""

    name: str | None = None
    format_name: str | None = None
    leader: Reference | None = None
    force: bool = False


def starting_deck(path: str, start: str | None, game: str | None) -> Document:
    """The deck that `start` names; without one, an empty deck of the game."""
    if start:
        document = load_file_or_sample(start, game)
        if game and any(remark.about is RemarkKind.OTHER_GAME for remark in document.remarks):
            raise DeckcheckError(f"this is not a {document.game.name} deck", start)
        return document
    if not game:
        raise DeckcheckError(f"say which game with --game ({', '.join(store().game_ids)}), or start --from a deck")
    return Document(path, Deck(store().catalog(game)))


def new_deck(path: str, start: Document, options: NewDeckOptions) -> Converted:
    """The deck as it is to be saved at the path, with warnings of what that type of file cannot hold."""
    file_type = type_for_new_file(path)
    document = start._replace(path=path, name=options.name or start.name, format=options.format_name or start.format)
    warnings: list[str] = []
    if options.name or options.format_name or not _can_be_copied(document, file_type):
        # Only these two types can be edited, so any other is made at the end.
        document, warnings = converted(document, file_type if file_type == "text" else "toml", path)
    if options.leader:
        bench = Workbench(document, format_to_edit_by(document, None))
        bench.set_leader(options.leader, force=options.force)
        document = bench.document
    if file_type != document.source.file_type:
        document, more = converted(document, file_type, path)
        warnings += more
    return Converted(document, warnings)


def _can_be_copied(document: Document, file_type: str) -> bool:
    """Whether the deck's own text will do, with its layout and comments."""
    if not document.source.text or file_type != document.source.file_type or not is_editable(document):
        return False
    lacks_codes = any(entry.card.codes and not entry.code for entry in document.deck.entries)
    return not (lacks_codes and document.game.saves_codes)


def open_or_start(path: str, game: str | None, format_name: str | None) -> Document:
    """The deck at the path; or if there is no such file, an empty deck of the game, not yet saved."""
    require_a_file(path)
    if os.path.lexists(path):
        return load_document(path, game)
    if not game:
        raise DeckcheckError("no such file; start one by adding --game, or with `deckcheck new --from`", path)
    empty = Document(path, Deck(store().catalog(game)), format=format_name or "")
    return converted(empty, type_for_new_file(path), path).document
