"""One list's report, by what the player wrote, what the form says of its leader, and the rulings on it."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from deckcheck.cards.card import Card
from deckcheck.cards.catalog import Catalog
from deckcheck.checking.batch import BatchChecker, failure
from deckcheck.checking.report import Report
from deckcheck.checking.wording.terms import leader_word, name_of
from deckcheck.checking.wording.unknown_cards import suggestions_for
from deckcheck.deck.leader import leader_role, resolve_leader
from deckcheck.deck.references import Reference, reference_to, resolve, unknown_reference
from deckcheck.decklists.document import Document, Source
from deckcheck.decklists.load import parse_document
from deckcheck.decklists.reading import has_traits
from deckcheck.decklists.samples import load_file_or_sample
from deckcheck.decklists.text.scanning import cleaned
from deckcheck.decklists.text.tokenizing import tokenized
from deckcheck.decklists.text.tokens import of_kind
from deckcheck.errors import DeckcheckError
from deckcheck.event.rulings.amendments import amended, plus_leader, require_known, states_its_total, without_leader
from deckcheck.event.rulings.rulings_file import Amendment
from deckcheck.event.sources.pieces import Piece
from deckcheck.findings import Finding
from deckcheck.language import tr
from deckcheck.phrases import did_you_mean, quoted

_LONGEST_DESCRIPTION = 200


def report_on(checker: BatchChecker, piece: Piece, amendments: Sequence[Amendment] = (), leader: str = "") -> Report:
    """`leader` is what a form says of a list that came apart from it. A mistake in a ruling is raised."""
    piece, pending = _with_the_judges_list(checker, piece, list(amendments))
    document, may_be_several = piece.document, piece.may_be_several
    if not document:
        return failure(piece.source, piece.error or DeckcheckError(tr("the file is empty")))
    for amendment in pending:
        document = amended(document, amendment)
        may_be_several &= not states_its_total(document, amendment)
    leader = piece.leader or leader
    if ruled := [amendment for amendment in pending if amendment.ruling.leader]:
        report = _with_ruled_leader(checker, document, ruled[-1])
    elif may_be_several or not leader:
        report = checker.judge(document)
    elif piece.shares_its_cell:
        report = checker.judge(document)
        report.add([] if report.leader else [_leader_of_which_deck(leader)])
    else:
        report = _with_forms_leader(checker, document, leader, piece.document.total if piece.document else 0)
    report.path = piece.source
    for amendment in amendments:
        message = tr("the judge has amended the list: {changes}", changes=amendment.ruling.summary)
        report.add([Finding("ruling", "note", message)])
    return _in_doubt(report, _may_be_several(document.total)) if may_be_several else report


def _with_the_judges_list(
    checker: BatchChecker, piece: Piece, amendments: list[Amendment]
) -> tuple[Piece, list[Amendment]]:
    """The piece with the last whole list that a ruling gives, and the amendments from there on."""
    is_unread = not piece.document or (piece.kind not in ("list", "part") and not piece.is_meant_as_list)
    start = max((index for index, each in enumerate(amendments) if each.ruling.whole_list), default=0)
    if not amendments or not (amendments[start].ruling.whole_list or (is_unread and amendments[0].ruling.add)):
        return piece, amendments
    first, *later = amendments[start:]
    key = "list" if first.ruling.whole_list else "add"
    with first.blaming(key):
        if key == "add":
            # Where nothing could be read, the lines that a ruling adds are the whole list.
            document = _typed_list(checker, piece, "\n".join(first.ruling.add))
            first = first._replace(ruling=first.ruling.model_copy(update={"add": []}))
        elif "\n" in first.ruling.whole_list:
            document = _typed_list(checker, piece, first.ruling.whole_list)
        else:
            document = _named_list(checker, first.ruling.whole_list, Path(first.rulings.path).parent)
        checker.format_for(document)
    return replace(piece, document=document, may_be_several=False, shares_its_cell=False), [first, *later]


def _typed_list(checker: BatchChecker, piece: Piece, text: str) -> Document:
    return parse_document(piece.source, Source("text", text), checker.game, checker.likely_game)


def _named_list(checker: BatchChecker, name: str, folder: Path) -> Document:
    """A file beside the rulings; or else whatever the name would be on the command line."""
    path = str(folder / name) if os.path.lexists(folder / name) or name == "-" else name
    try:
        return load_file_or_sample(os.path.abspath(path) if name == "-" else path, checker.game)
    except DeckcheckError as error:
        raise DeckcheckError(str(error)) from None


def _in_doubt(report: Report, doubt: Finding) -> Report:
    """What holds of one reading only is not said as if it were so."""
    findings = [doubt, *(finding for finding in report.findings if finding.severity != "error")]
    return replace(report, findings=findings, hash=None)


def _as_held(document: Document, card: Card) -> Card | None:
    """The card or its twin, whichever the list holds; None if it has neither."""
    return next((entry.card for entry in document.deck.entries if entry.card.identity == card.identity), None)


def _with_ruled_leader(checker: BatchChecker, document: Document, amendment: Amendment) -> Report:
    """It leads, whatever the list and the form say."""
    reference = _leader_called(document, amendment.ruling.leader)
    with amendment.blaming("leader"):
        require_known(document.catalog, reference)
    document = without_leader(document)
    held = _as_held(document, reference.card)
    return checker.judge(document, held.name) if held else checker.judge(plus_leader(document, reference))


def _with_forms_leader(checker: BatchChecker, document: Document, text: str, written_cards: int) -> Report:
    """The form's leader marks a card of the list, or is added to a list that lacks it."""
    deck, catalog = document.deck, document.catalog
    size, marked = checker.format_for(document).fewest_cards, resolve_leader(deck).leader
    reference = _leader_called(document, text)
    card = reference.card
    held = _as_held(document, card)
    if marked and marked.is_known and card.is_known and marked.identity != card.identity:
        return _in_doubt(checker.judge(document), _other_leader(catalog, marked, card))
    if not card.is_known:
        report, doubt = checker.judge(document), _unknown_leader(catalog, reference)
        if not marked and deck.total < size:
            return _in_doubt(report, doubt)
        report.add([doubt])
        return report
    if marked or (not held and not deck.is_known and deck.total >= size):
        # An unknown card of a full list may be the leader, misspelt.
        return checker.judge(document)
    if not held:
        report = checker.judge(plus_leader(document, reference))
        report.add([_leader_added(catalog, card)])
        return report
    report = checker.judge(document, held.name)
    if deck.total == size - 1 >= written_cards and not leader_role(catalog).is_counted_apart:
        added = checker.judge(plus_leader(document, reference))
        if added.verdict != report.verdict:
            return _in_doubt(report, _leader_counted_or_not(catalog, card, deck.total))
    return report


def _leader_called(document: Document, text: str) -> Reference:
    """A description will do if it fits the list's own leader, or one of its cards that can lead, or one card of all."""
    catalog, role = document.catalog, leader_role(document.catalog)
    reference = resolve(catalog, text)
    if reference.card.is_known and not reference.remarks:
        return reference
    fitting = _described(catalog, text[:_LONGEST_DESCRIPTION])
    marked = resolve_leader(document.deck).leader
    if marked and marked in fitting:
        return reference_to(marked)
    able = [card for card in fitting if role.candidates.matches(card)]
    held = [card for card in able if card in document.deck.cards().values()]
    # A partial catalog may lack another card that fits, but a people has one leader.
    is_telling = held or not catalog.partial or role.is_counted_apart
    if is_telling and len({card.identity for card in held or able}) == 1:
        return reference_to((held or able)[0])
    return unknown_reference(text, candidates=held or able) if able else reference


def _described(catalog: Catalog, text: str) -> list[Card]:
    """The cards that all the words fit. An unknown word, or a number that is no fact, fits none."""
    tokens = tokenized(catalog, cleaned(text))[0].tokens
    naming = of_kind(tokens, "unit", "card", "code")
    traits = tuple(trait for token in tokens for trait in token.traits)
    if of_kind(tokens, "word", "numeral", "doubt") or not (naming or traits):
        return []
    sets = [token.text for token in of_kind(tokens, "set")]
    return [
        card
        for card in (naming[0].cards if naming else catalog.cards)
        if all(card in token.cards for token in naming) and has_traits(card, traits)
        if all(any(code.upper().startswith(name) for code in card.codes) for name in sets)
    ]


def _may_be_several(total: int) -> Finding:
    message = tr("this list is long enough to be several decks")
    remedy = tr(
        "Give each deck a title, or if it is one deck, write its total below it, as in `Total: {count}`.", count=total
    )
    return Finding("several-decks", "unknown", message, actual=total, remedy=remedy)


def _other_leader(catalog: Catalog, listed: Card, named: Card) -> Finding:
    names = {"card": quoted(name_of(catalog, listed)), "other": quoted(name_of(catalog, named))}
    message = tr("the list's {leader} is {card}, but the form's is {other}", leader=leader_word(catalog), **names)
    return Finding("leader", "unknown", message, (listed.name, named.name), remedy=tr("Make them agree."))


def _unknown_leader(catalog: Catalog, reference: Reference) -> Finding:
    cards, word = suggestions_for(catalog, reference), leader_word(catalog)
    message = tr("cannot tell which card the form's {leader} is: {text}", leader=word, text=quoted(reference.text))
    remedy = did_you_mean([name_of(catalog, card) for card in cards]).strip() or tr("Check its spelling.")
    names = tuple(card.name for card in cards)
    return Finding("leader", "unknown", message, (reference.text,), suggestions=names, remedy=remedy)


def _leader_of_which_deck(text: str) -> Finding:
    message = tr("cannot tell whether {text} leads this deck or another in the same cell", text=quoted(text))
    return Finding("leader", "unknown", message, remedy=tr("Mark the leader in each list."))


def _leader_added(catalog: Catalog, card: Card) -> Finding:
    figures = {"leader": leader_word(catalog), "card": quoted(name_of(catalog, card))}
    return Finding("leader", "note", tr("the form's {leader}, {card}, is added to the list", **figures), (card.name,))


def _leader_counted_or_not(catalog: Catalog, card: Card, total: int) -> Finding:
    figures = {"leader": leader_word(catalog), "card": quoted(name_of(catalog, card)), "count": total}
    message = tr("the form's {leader}, {card}, may be one of the list's {count} cards or one more", **figures)
    remedy = tr("If it is one more, write it in the list too; if not, the deck is a card short.")
    return Finding("two-readings", "unknown", message, (card.name,), actual=total, allowed=total + 1, remedy=remedy)
