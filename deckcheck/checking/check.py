"""Checking a document against a format, under every reading of its lines."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from pathlib import Path

from deckcheck.cards.card import Card
from deckcheck.checking.counted_twice import rule_findings
from deckcheck.checking.other_readings import judge_readings
from deckcheck.checking.report import Report
from deckcheck.checking.wording import violations
from deckcheck.checking.wording.document import reading_findings
from deckcheck.deck.references import named_card
from deckcheck.decklists.document import COLLECTION, Document
from deckcheck.decklists.filetypes.base import OtherKindOfFileError
from deckcheck.decklists.text.totals import wrong_totals
from deckcheck.errors import DeckcheckError, QueryError, UnknownFactsError
from deckcheck.findings import Finding
from deckcheck.language import tr
from deckcheck.odds.conditions import parse_condition
from deckcheck.odds.goals import split_goal
from deckcheck.odds.pile import Pile
from deckcheck.odds.question import BLANK
from deckcheck.phrases import quoted
from deckcheck.rules.format import Format
from deckcheck.rules.judge_deck import judge
from deckcheck.rules.loading import load_format


def format_for(document: Document, word: str | None = None, load: Callable[..., Format] = load_format) -> Format:
    """The format named, or else the deck's own, or else the game's usual one."""
    if word or not document.format:
        return load(document.catalog, word or "")
    try:
        return load(document.catalog, document.format, Path(document.path).parent)
    except DeckcheckError as error:
        if document.format.lower() == COLLECTION:
            cause = tr("this is a collection, not a deck; pass it with --owned")
            raise OtherKindOfFileError(cause, document.path, document.format_line) from None
        raise error.at(document.path, document.format_line) from None


def format_or_usual(document: Document) -> Format:
    """The deck's own format; or the game's usual one, if that format's file is not at hand."""
    try:
        return format_for(document)
    except DeckcheckError:
        return load_format(document.catalog)


def check_document(document: Document, format_: Format, leader_name: str | None = None) -> Report:
    """The document's report. `leader_name` is the leader that the user names from outside the file."""
    deck = document.deck
    findings, chosen = [], None
    try:
        chosen = chosen_leader(document, leader_name)
    except UnknownFactsError as error:
        findings.append(violations.leader_not_found(error))
    judgement = judge(deck, format_, chosen)
    readings = judge_readings(document, format_, chosen, judgement)
    is_in_doubt = readings.remarks_matter or wrong_totals(document.lines, deck) or _may_be_under_other_rules(document)
    is_settled = len(readings.verdicts) == 1 and not is_in_doubt
    # What holds of one reading only, or of a format that may be the wrong one, is not said as if it were so.
    shown = [violation for violation in judgement.violations if is_settled or violation.severity != "error"]
    findings += rule_findings(document, format_, judgement, shown)
    hidden = [violation for violation in judgement.violations if violation not in shown]
    findings += reading_findings(document, readings, [violations.finding_for(each, deck.catalog) for each in hidden])
    findings += goal_findings(document)
    if format_.stands_alone:
        findings.append(violations.format_stands_alone(format_))
    report = Report(
        path=document.path,
        findings=[],
        document=document,
        format=format_,
        total=deck.total,
        hash=deck.hash if is_settled else None,
        leader=judgement.leadership.leader,
        possible_leaders=judgement.leadership.possible,
        tallies=judgement.tallies,
    )
    report.add(findings)
    return report


def _may_be_under_other_rules(document: Document) -> bool:
    return bool(document.deck.unread) and any(line.reading.subject in ("format", "rules") for line in document.lines)


def chosen_leader(document: Document, name: str | None, flag: str = "--leader") -> Card | None:
    """The card that the flag names, if it was given."""
    try:
        return named_card(document.deck, name) if name else None
    except UnknownFactsError:
        raise
    except DeckcheckError as error:
        raise DeckcheckError(f"{flag}: {error}", document.path) from None


def goal_findings(document: Document) -> Iterator[Finding]:
    """A note for each goal that cannot be understood."""
    pile = Pile(document.catalog, (), leader=BLANK)
    for line in document.lines_read_as("goal"):
        try:
            parse_condition(split_goal(line.reading.text).condition, pile, turn=1)
        except QueryError as error:
            message = tr(
                "the goal {text} is passed over: {problem}", text=quoted(line.reading.text), problem=error.problem
            )
            yield Finding("goal", "note", message, lines=(line.number,))
