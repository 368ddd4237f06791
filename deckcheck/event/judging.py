"""One list's report, by what the player wrote, what the form says of its leader, and the rulings on it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from deckcheck.cards.card import Card
from deckcheck.checking.batch import BatchChecker, failure
from deckcheck.checking.report import Report
from deckcheck.deck.leader import resolve_leader
from deckcheck.deck.leader_role import leader_role
from deckcheck.decklists.document import Document, Source
from deckcheck.decklists.load import parse_document
from deckcheck.errors import DeckcheckError
from deckcheck.event import wording
from deckcheck.event.amending import Blame, amended, plus_leader, require_known, states_its_total, without_leader
from deckcheck.event.leaders import leader_called
from deckcheck.event.pieces import Piece
from deckcheck.event.rulings import EntryRuling, Rulings
from deckcheck.findings import Finding
from deckcheck.language import tr


class Amendment(NamedTuple):
    """A ruling, with the way to point at its lines."""

    ruling: EntryRuling
    blame: Blame


def amendment_on(piece: Piece, rulings: Rulings) -> list[Amendment]:
    """One, or none."""
    ruling = rulings.of_entry(piece.id)
    amendment = Amendment(ruling, lambda cause, key, item: rulings.error(cause, piece.id, key, item))
    return [amendment] if ruling.amends else []


def judge(checker: BatchChecker, piece: Piece, amendments: Sequence[Amendment] = (), leader: str = "") -> Report:
    """`leader` is what a form says of a list that came apart from it. A mistake in a ruling is raised."""
    document, pending = piece.document, list(amendments)
    if pending and pending[0].ruling.add and (not document or _is_talk(piece)):
        document = _typed_by_the_judge(checker, piece, pending[0])
        pending[0] = pending[0]._replace(ruling=pending[0].ruling.model_copy(update={"add": []}))
    if not document:
        return failure(piece.source, piece.error or DeckcheckError(tr("the file is empty")))
    may_be_several = piece.may_be_several
    for ruling, blame in pending:
        document = amended(document, ruling, blame)
        may_be_several &= not states_its_total(document, ruling, blame)
    if ruled := [amendment for amendment in pending if amendment.ruling.leader]:
        report = _with_ruled_leader(checker, document, ruled[-1])
    elif may_be_several or not (piece.leader or leader):
        report = checker.judge(document)
    elif piece.shares_its_cell:
        report = checker.judge(document)
        report.add([] if report.leader else [wording.leader_of_which_deck(piece.leader)])
    else:
        report = _with_forms_leader(checker, document, piece.leader or leader, piece.cards.total())
    report.path = piece.source
    if amendments:
        report.add(wording.amended(ruling) for ruling, _ in amendments)
    return _in_doubt(report, wording.may_be_several(document.total)) if may_be_several else report


def _is_talk(piece: Piece) -> bool:
    return piece.kind not in ("list", "part") and not piece.is_meant_as_list


def _typed_by_the_judge(checker: BatchChecker, piece: Piece, amendment: Amendment) -> Document:
    """For a photo and the like, the lines that the ruling adds are the whole list."""
    source = Source("text", "\n".join(amendment.ruling.add))
    try:
        document = parse_document(piece.source, source, checker.game, checker.likely_game)
        checker.format_for(document)
    except DeckcheckError as error:
        raise amendment.blame(error.cause, "add", "") from None
    return document


def _in_doubt(report: Report, doubt: Finding) -> Report:
    """What holds of one reading only is not said as if it were so."""
    findings = [doubt, *(finding for finding in report.findings if finding.severity != "error")]
    return replace(report, findings=findings, hash=None)


def _as_held(document: Document, card: Card) -> Card | None:
    """The card or its twin, whichever the list holds; None if it has neither."""
    return next((entry.card for entry in document.deck.entries if entry.card.identity == card.identity), None)


def _with_ruled_leader(checker: BatchChecker, document: Document, amendment: Amendment) -> Report:
    """It leads, whatever the list and the form say."""
    reference = leader_called(document, amendment.ruling.leader)
    try:
        require_known(document.catalog, reference)
    except DeckcheckError as error:
        raise amendment.blame(error.cause, "leader", "") from None
    document = without_leader(document)
    held = _as_held(document, reference.card)
    return checker.judge(document, held.name) if held else checker.judge(plus_leader(document, reference))


def _with_forms_leader(checker: BatchChecker, document: Document, text: str, written_cards: int) -> Report:
    """The form's leader marks a card of the list, or is added to a list that lacks it."""
    deck, catalog = document.deck, document.catalog
    size, marked = checker.format_for(document).fewest_cards, resolve_leader(deck).leader
    reference = leader_called(document, text)
    card = reference.card
    held = _as_held(document, card)
    if marked and marked.is_known and card.is_known and marked.identity != card.identity:
        return _in_doubt(checker.judge(document), wording.other_leader(catalog, marked, card))
    if not card.is_known:
        report, doubt = checker.judge(document), wording.unknown_leader(catalog, reference)
        if not marked and deck.total < size:
            return _in_doubt(report, doubt)
        report.add([doubt])
        return report
    if marked or (not held and not deck.is_known and deck.total >= size):
        # An unknown card of a full list may be the leader, misspelt.
        return checker.judge(document)
    if not held:
        report = checker.judge(plus_leader(document, reference))
        report.add([wording.leader_added(catalog, card)])
        return report
    report = checker.judge(document, held.name)
    if deck.total == size - 1 >= written_cards and not leader_role(catalog).is_counted_apart:
        added = checker.judge(plus_leader(document, reference))
        if added.verdict != report.verdict:
            return _in_doubt(report, wording.leader_counted_or_not(catalog, card, deck.total))
    return report
