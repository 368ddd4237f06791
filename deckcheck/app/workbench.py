"""A deck being edited with the rules watching: what the edit commands and the builder both work through."""

from __future__ import annotations

import os
from pathlib import Path

from deckcheck.app.check import check_document, format_for
from deckcheck.app.wording.violations import worded
from deckcheck.cards.card import Card
from deckcheck.deck.deck import Deck
from deckcheck.deck.leader import is_leader_by_kind, resolve_leader
from deckcheck.deck.references import Reference
from deckcheck.decklists import editing
from deckcheck.decklists.document import Document
from deckcheck.files import saving
from deckcheck.findings import DeckcheckError, Finding, RefusedEditError
from deckcheck.rules.judging import judge
from deckcheck.rules.rule import Fault, Violation


class Workbench:
    def __init__(self, document: Document, format_name: str | None = None) -> None:
        editing.require_editable(document)
        self.format = format_for(document, format_name)
        self._on_disk = document.source.on_disk
        self._saved_text = document.source.text if self._on_disk is not None else None
        self._undo: list[Document] = []
        self._redo: list[Document] = []
        self._show(document)

    def _show(self, document: Document) -> None:
        self.document = document
        self.report = check_document(document, self.format)

    @property
    def deck(self) -> Deck:
        return self.document.deck

    @property
    def is_saved(self) -> bool:
        return self.document.source.text == self._saved_text

    def add(self, reference: Reference, copies: int = 1, *, force: bool = False) -> None:
        if (
            copies == 1
            and is_leader_by_kind(self.deck.catalog, reference.card)
            and not resolve_leader(self.deck).claims
        ):
            self.set_leader(reference, force=force)
        else:
            self.take(editing.with_added(self.document, reference, copies), force=force)

    def remove(self, card: Card, copies: int = 1, code: str = "") -> None:
        self.take(editing.with_removed(self.document, card, copies, code))

    def set_leader(self, reference: Reference, *, force: bool = False) -> None:
        """Where a leader is a kind of its own, the old one leaves the deck; elsewhere it stays as an ordinary card."""
        cards = self.deck.cards().values()
        replaced = [card for card in cards if is_leader_by_kind(self.deck.catalog, card) and card is not reference.card]
        self.take(editing.with_leader(self.document, reference, replaced), force=force)

    def take(self, edited: Document, *, force: bool = True) -> None:
        if not force and (objections := self._objections(edited.deck)):
            raise RefusedEditError("; ".join(f"{finding.message} ({finding.rule})" for finding in objections))
        self._undo.append(self.document)
        self._redo.clear()
        self._show(edited)

    def objections_to_adding(self, card: Card) -> list[Finding]:
        return self._objections(self.deck.plus(card))

    def _objections(self, edited: Deck) -> list[Finding]:
        """The maximums that the edit breaks, or breaks further; and a leader that the format bars."""
        after = self._excesses_in(edited)
        before = {key: excess for key, (excess, _) in self._excesses_in(self.deck).items()} if after else {}
        return [worded(own, edited.game) for key, (excess, own) in after.items() if excess > max(before.get(key, 0), 0)]

    def _excesses_in(self, deck: Deck) -> dict[object, tuple[int, Violation]]:
        found: dict[object, tuple[int, Violation]] = {}
        for violation in judge(deck, self.format).errors:
            is_of_one_card = violation.fault in (Fault.TOO_MANY_COPIES, Fault.CANNOT_LEAD)
            key = (violation.rule.id, violation.entries[0].card.identity if is_of_one_card else "")
            if violation.actual is not None and violation.allowed is not None:
                found[key] = violation.actual - violation.allowed, violation
            elif violation.fault is Fault.CANNOT_LEAD:
                found[key] = 1, violation
        return found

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
