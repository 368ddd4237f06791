"""A deck being edited with the rules watching: what the edit commands and the builder both work through."""

from __future__ import annotations

import os
from dataclasses import replace
from pathlib import Path

from deckcheck.cards.card import Card
from deckcheck.decklists import editing
from deckcheck.decklists.deck import Deck, Entry
from deckcheck.decklists.references import Reference, reference_to
from deckcheck.files import saving
from deckcheck.findings import DeckcheckError, Finding, RefusedEditError
from deckcheck.rules.leaders import candidate_filter, candidates, leading_entries
from deckcheck.rules.verdict import Report, apply_rules, check_deck, format_for


class Workbench:
    def __init__(self, deck: Deck, format_name: str | None = None) -> None:
        editing.require_editable(deck)
        self.format = format_for(deck, format_name)
        self._kinds = {rule.id: rule.kind for rule in self.format.rules}
        self._on_disk = deck.source.on_disk
        self._saved_text = deck.source.text if self._on_disk is not None else None
        self._undo: list[Deck] = []
        self._redo: list[Deck] = []
        self._show(deck)

    def _show(self, deck: Deck) -> None:
        self.deck = deck
        self.report = check_deck(deck, self.format)
        self._excesses = {key: excess for key, (excess, _) in self._excesses_in(self.report).items()}

    @property
    def is_saved(self) -> bool:
        return self.deck.source.text == self._saved_text

    def add(self, reference: Reference, copies: int = 1, *, force: bool = False) -> None:
        is_of_leader_kind = self.deck.game.leader_is_implied and candidate_filter(self.deck.catalog).matches(
            reference.card
        )
        if is_of_leader_kind and copies == 1 and not leading_entries(self.deck):
            self.set_leader(reference, force=force)
        else:
            self._apply(editing.with_added(self.deck, reference, copies), force)

    def remove(self, card: Card, copies: int = 1, code: str = "") -> None:
        self._apply(editing.with_removed(self.deck, card, copies, code), force=True)

    def set_leader(self, reference: Reference, *, force: bool = False) -> None:
        """Where a leader is a kind of its own, the old one leaves the deck; elsewhere it stays as an ordinary card."""
        of_kind = candidates(self.deck) if self.deck.game.leader_is_implied else []
        replaced = {entry.card for entry in of_kind if entry.card is not reference.card}
        self._apply(editing.with_leader(self.deck, reference, replaced), force)

    def replace(self, entry: Entry, card: Card) -> None:
        self._apply(editing.with_replaced(self.deck, entry, reference_to(self.deck.catalog, card)), force=True)

    def objections_to_adding(self, card: Card) -> list[Finding]:
        entry = Entry(1, reference_to(self.deck.catalog, card), 0)
        return self._objections(replace(self.deck, entries=[*self.deck.entries, entry], total=self.deck.total + 1))

    def _objections(self, edited: Deck) -> list[Finding]:
        """The maximums that the edit breaks, or breaks further; and a leader that the format bars."""
        after = self._excesses_in(apply_rules(edited, self.format))
        return [finding for key, (excess, finding) in after.items() if excess > max(self._excesses.get(key, 0), 0)]

    def _excesses_in(self, report: Report) -> dict[object, tuple[int, Finding]]:
        found: dict[object, tuple[int, Finding]] = {}
        for finding in (finding for finding in report.findings if finding.severity == "error"):
            kind = self._kinds.get(finding.rule)
            if finding.actual is not None and finding.allowed is not None:
                cards = finding.cards if kind == "copies" else ()
                found[finding.rule, cards] = finding.actual - finding.allowed, finding
            elif kind == "leader" and report.leader:
                found[finding.rule, finding.cards] = 1, finding
        return found

    def _apply(self, edited: Deck, force: bool) -> None:
        if not force and (objections := self._objections(edited)):
            raise RefusedEditError("; ".join(f"{finding.message} ({finding.rule})" for finding in objections))
        self._undo.append(self.deck)
        self._redo.clear()
        self._show(edited)

    def undo(self) -> bool:
        return self._step(self._undo, self._redo)

    def redo(self) -> bool:
        return self._step(self._redo, self._undo)

    def _step(self, source: list[Deck], target: list[Deck]) -> bool:
        if not source:
            return False
        target.append(self.deck)
        self._show(source.pop())
        return True

    def save(self, *, overwrite: bool = False) -> None:
        """Call it inside `saving.locked`. Refused if the file has changed on disk, unless `overwrite`."""
        path, data = Path(self.deck.path), self.deck.source.data
        if self._on_disk is None and os.path.exists(path) and not overwrite:
            raise DeckcheckError("not saved: someone else has made this file in the meantime", path)
        saving.replace(path, data, expected=None if overwrite else self._on_disk)
        self._on_disk, self._saved_text = data, self.deck.source.text
