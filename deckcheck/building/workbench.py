"""A deck being edited with the rules watching: what the edit commands and the builder both work through."""

from __future__ import annotations

import os
from collections.abc import Sequence
from itertools import count
from pathlib import Path

from deckcheck.building.admission import EditGuard
from deckcheck.building.codes import ready_to_save
from deckcheck.cards.card import Card
from deckcheck.checking.check import check_document, format_for
from deckcheck.checking.wording.violations import finding_for
from deckcheck.deck.deck import Deck
from deckcheck.deck.leader import leader_role, resolve_leader
from deckcheck.deck.references import Reference
from deckcheck.decklists.document import Document
from deckcheck.decklists.editing import edits
from deckcheck.errors import DeckcheckError, RefusedEditError
from deckcheck.files import saving
from deckcheck.rules.format import Format


class RuleBrokenError(RefusedEditError):
    """An edit was refused for what it would break, which is the message. It can be forced."""


class Workbench:
    """A document with its report and its guard, which follow each edit. Edits can be undone until it is closed."""

    def __init__(self, document: Document, format_: Format | str | None = None) -> None:
        edits.require_editable(document)
        self.format = format_ if isinstance(format_, Format) else format_for(document, format_)
        self._on_disk = document.source.on_disk
        self._saved_text = document.source.text if self._on_disk is not None else None
        self._undo: list[Document] = []
        self._redo: list[Document] = []
        self._show(document)

    @property
    def warnings(self) -> list[str]:
        """What saving does to the file, besides the edits."""
        return self.document.source.encoding.change_for(self.document.source.text, self.document.path)

    def _show(self, document: Document) -> None:
        self.document = document
        self.report = check_document(document, self.format)
        self.guard = EditGuard(document.deck, self.format)

    @property
    def deck(self) -> Deck:
        return self.document.deck

    @property
    def is_saved(self) -> bool:
        return self.document.source.text == self._saved_text

    def can_only_lead(self, reference: Reference) -> bool:
        """In a collection, which has no rules, no card leads."""
        return bool(self.format.rules) and leader_role(self.deck.catalog).can_only_lead(reference.card)

    def add(self, reference: Reference, copies: int = 1, *, aside: bool = False, force: bool = False) -> None:
        if copies == 1 and not aside and self.can_only_lead(reference) and not resolve_leader(self.deck).claims:
            self.set_leader(reference, force=force)
        else:
            self.take(self._with_added(self.document, reference, copies, aside=aside), force=force)

    def add_at_once(self, cards: Sequence[tuple[Reference, int]], *, force: bool = False) -> bool:
        """Add so many of each card to the deck, as one step. Returns False if they must be added one by one."""
        coded = [(reference, copies, self.to_save(reference).code) for reference, copies in cards]
        if edited := edits.with_all_added(self.document, coded):
            self.take(edited, force=force)
        return edited is not None

    def remove(self, card: Card, copies: int = 1, code: str = "", *, aside: bool = False) -> None:
        self.take(edits.with_removed(self.document, card, copies, code, aside=aside))

    def set_leader(self, reference: Reference, *, force: bool = False) -> None:
        self.take(self._with_leader(reference), force=force)

    def swap(self, out: Reference, into: Reference, *, leads: bool = False, force: bool = False) -> None:
        """Put in one copy for another, as one step. `leads` says that the copy that goes is the leader."""
        edited = self._with_leader(into) if leads else self._with_added(self.document, into)
        has_left_already = leads and leader_role(self.deck.catalog).can_only_lead(out.card)
        self.take(edited if has_left_already else _without(edited, out), force=force)

    def exchange(
        self, out: Sequence[tuple[Reference, int]], into: Sequence[tuple[Reference, int]], *, force: bool = True
    ) -> None:
        """Put in and take out so many copies of each card, as one step; with `force`, whatever the rules say."""
        edited = self.document
        for reference, copies in into:
            edited = self._with_added(edited, reference, copies)
        for reference, copies in out:
            edited = edits.with_removed(edited, reference.card, copies, reference.code)
        self.take(edited, force=force)

    def set_aside(self, reference: Reference) -> None:
        """Set a copy aside: one from the deck, or a new one if the deck holds none."""
        is_held = reference.card.id in self.deck.counts()
        edited = self._with_added(self.document, self._as_held(reference), aside=True)
        self.take(_without(edited, reference) if is_held else edited)

    def take_back(self, reference: Reference, *, instead_of: Reference | None = None, force: bool = False) -> None:
        """Move a copy back into the deck. The card that it comes `instead_of` is set aside in its place."""
        edited = self._with_added(self.document, reference)
        if instead_of:
            edited = _without(self._with_added(edited, self._as_held(instead_of), aside=True), instead_of)
        self.take(_without(edited, reference, aside=True), force=force)

    def to_save(self, reference: Reference) -> Reference:
        return ready_to_save(self.deck.catalog, self.format, reference)

    def _as_held(self, reference: Reference) -> Reference:
        """The reference with the code that the deck lists the card by, so that a copy that moves keeps it."""
        codes = [entry.code for entry in self.deck.entries if entry.card.id == reference.card.id]
        return reference if reference.code or not codes else reference._replace(code=codes[-1])

    def _with_added(
        self, document: Document, reference: Reference, copies: int = 1, *, aside: bool = False
    ) -> Document:
        return edits.with_added(document, reference, copies, aside=aside, usual_code=self.to_save(reference).code)

    def _with_leader(self, reference: Reference) -> Document:
        """The document with this leader. An old one that can only lead leaves the deck; any other stays in it."""
        cards = self.deck.cards().values()
        replaced = [
            card for card in cards if leader_role(self.deck.catalog).can_only_lead(card) and card is not reference.card
        ]
        return edits.with_leader(self.document, self.to_save(self._as_held(reference)), replaced)

    def take(self, edited: Document, *, force: bool = True) -> None:
        if not force and (objections := self.guard.objections_to(edited.deck)):
            findings = (finding_for(violation, edited.catalog) for violation in objections)
            raise RuleBrokenError("; ".join(f"{finding.message} ({finding.rule})" for finding in findings))
        self._undo.append(self.document)
        self._redo.clear()
        self._show(edited)

    def undo(self) -> bool:
        return self._step(self._undo, self._redo)

    def redo(self) -> bool:
        return self._step(self._redo, self._undo)

    def _step(self, source: list[Document], target: list[Document]) -> bool:
        if not source:
            return False
        target.append(self.document)
        self._show(source.pop())
        return True

    def save(self, *, overwrite: bool = False) -> None:
        """Call it inside `saving.locked`. Refused if the file has changed on disk, unless `overwrite`."""
        path, data = Path(self.document.path), self.document.source.data
        if self._on_disk is None and os.path.exists(path) and not overwrite:
            raise DeckcheckError("not saved: someone else has made this file in the meantime", path)
        saving.replace(path, data, expected=None if overwrite else self._on_disk)
        self._on_disk, self._saved_text = data, self.document.source.text


def _without(document: Document, reference: Reference, *, aside: bool = False) -> Document:
    return edits.with_removed(document, reference.card, 1, reference.code, aside=aside)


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
    saving.save(copy, document.source.data)
    return copy
