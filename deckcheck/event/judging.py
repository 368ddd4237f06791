"""From what was written to the reports of its decks."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from deckcheck.cards.card import Card
from deckcheck.cards.names import name_key
from deckcheck.checking.batch import BatchChecker, failure
from deckcheck.checking.report import Report
from deckcheck.deck.leader import resolve_leader
from deckcheck.deck.leader_role import leader_role
from deckcheck.deck.references import Reference, reference_to, resolve
from deckcheck.decklists.document import Document, Source, document_of
from deckcheck.decklists.filetypes.base import structured_line
from deckcheck.decklists.load import parse_document
from deckcheck.decklists.reading import Item, Reading
from deckcheck.errors import DeckcheckError
from deckcheck.event import wording
from deckcheck.event.arrivals import RawList
from deckcheck.event.splitting import Part, by_deck, by_player
from deckcheck.findings import Finding
from deckcheck.language import tr


class Judged(NamedTuple):
    """`player` is from a `Player:` line. `error` is as it was raised, so that its kind is known."""

    report: Report
    player: str = ""
    error: DeckcheckError | None = None


def judge(checker: BatchChecker, written: RawList) -> Iterator[Judged]:
    path, source = written.path, written.source
    try:
        if isinstance(source, DeckcheckError):
            raise source
        parts = by_player(source.text) if source.file_type in ("text", "code") else [Part(source.text)]
    except DeckcheckError as error:
        yield Judged(failure(path, error.at(path)), error=error)
        return
    for part in parts:
        part_path, part_source = (_from_line(path, part), part.source) if parts[1:] else (path, source)
        try:
            reports = _decks(checker, part_path, part_source, written.leader if len(parts) == 1 else "")
        except DeckcheckError as error:
            yield Judged(failure(part_path, error), part.player, error)
        else:
            yield from (Judged(report, part.player) for report in reports)


def _from_line(path: str, part: Part) -> str:
    return tr("{path}, from line {number}", path=path, number=part.first_line)


def _decks(checker: BatchChecker, path: str, source: Source, leader: str) -> list[Report]:
    document = parse_document(path, source, checker.game, checker.likely_game)
    parts = by_deck(document, checker.format_for(document))
    if parts is None:
        return [_in_doubt(checker.judge(document), wording.may_be_several(document.total))]
    if not parts:
        return [_with_leader(checker, document, leader) if leader else checker.judge(document)]
    game = document.game.id
    reports = [
        checker.judge(
            parse_document(_from_line(path, part), part.source._replace(file_type="text"), checker.game, game)
        )
        for part in parts
    ]
    for report in reports:
        if leader and not report.leader:
            report.add([wording.leader_of_which_deck(leader)])
    return reports


def _in_doubt(report: Report, doubt: Finding) -> Report:
    """What holds of one reading only is not said as if it were so."""
    findings = [doubt, *(finding for finding in report.findings if finding.severity != "error")]
    return replace(report, findings=findings, hash=None)


def _with_leader(checker: BatchChecker, document: Document, text: str) -> Report:
    """The form's leader marks a card of the list, or is added to a list that lacks it."""
    deck, catalog = document.deck, document.catalog
    size, marked = checker.format_for(document).fewest_cards, resolve_leader(deck).leader
    reference = _leader_called(document, text, marked)
    card = reference.card
    held = next((entry.card for entry in deck.entries if entry.card.identity == card.identity), None)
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
        report = checker.judge(_plus_leader(document, reference))
        report.add([wording.leader_added(catalog, card)])
        return report
    report = checker.judge(document, held.name)
    if deck.total == size - 1 and not leader_role(catalog).is_counted_apart:
        added = checker.judge(_plus_leader(document, reference))
        if added.verdict != report.verdict:
            return _in_doubt(report, wording.leader_counted_or_not(catalog, card, deck.total))
    return report


def _leader_called(document: Document, text: str, marked: Card | None) -> Reference:
    """A unit's name alone will do, if only one of the list's cards that can lead has it."""
    catalog = document.catalog
    reference = resolve(catalog, text)
    if reference.card.is_known and not reference.remarks:
        return reference
    fitting = {*catalog.unit_cards(text), *catalog.described_by(name_key(text))}
    if marked in fitting and marked:
        return reference_to(marked)
    can_lead = leader_role(catalog).candidates.matches
    held = {entry.card for entry in document.deck.entries if entry.card in fitting and can_lead(entry.card)}
    if len(held) == 1:
        return reference_to(held.pop())
    return reference


def _plus_leader(document: Document, reference: Reference) -> Document:
    line = structured_line(0, Reading("cards", items=(Item(reference, role="named"),), subject="leader"))
    more = document_of(document.path, document.source, document.catalog, [line, *document.lines])
    return more._replace(remarks=document.remarks)
