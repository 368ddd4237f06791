"""Checking a document against a format, under every reading of its lines."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from deckcheck.cards.card import Card
from deckcheck.checking.wording import reading, violations
from deckcheck.deck.deck import Deck, Entry
from deckcheck.deck.references import named_card
from deckcheck.decklists.assembly import all_reading_choices, ambiguous_indexes, assemble, cautious_deck
from deckcheck.decklists.document import COLLECTION, Document
from deckcheck.decklists.filetypes.base import OtherKindOfFileError
from deckcheck.errors import DeckcheckError, UnknownFactsError
from deckcheck.findings import SEVERITIES, Finding, Verdict, verdict_of
from deckcheck.rules.assembly import Format
from deckcheck.rules.formats import load_format
from deckcheck.rules.judging import Judgement, Tally, judge
from deckcheck.rules.rule import Violation


@dataclass
class Report:
    """What a check found. A file that could not be read has no document and no format, but an `error`."""

    path: str
    findings: list[Finding]
    document: Document | None = None
    format: Format | None = None
    total: int = 0
    hash: str | None = None
    leader: Card | None = None
    possible_leaders: list[Card] = field(default_factory=list)
    tallies: list[Tally] = field(default_factory=list)
    error: DeckcheckError | None = None

    @property
    def verdict(self) -> Verdict:
        return "unreadable" if self.error else verdict_of([finding.severity for finding in self.findings])

    def add(self, findings: Iterable[Finding]) -> None:
        self.findings = sorted([*self.findings, *findings], key=lambda f: (SEVERITIES.index(f.severity), f.lines[:1]))

    def to_json(self) -> dict[str, object]:
        return {
            "path": self.path,
            "name": (self.document and self.document.name) or None,
            "game": self.document and self.document.game.id,
            "format": self.format and self.format.id,
            "verdict": self.verdict,
            "total": self.total,
            "leader": self.leader and self.leader.name,
            "hash": self.hash,
            "tallies": [{"rule": r.id, "actual": actual, "min": r.min, "max": r.max} for r, actual in self.tallies],
            "findings": [finding.to_json() for finding in self.findings],
        }


class Readings(NamedTuple):
    """How a document fares under all its readings. `forks` has each line that has more than one."""

    forks: list[reading.AmbiguousLine]
    verdicts: set[Verdict]


def format_for(document: Document, word: str | None = None, load: Callable[..., Format] = load_format) -> Format:
    """The format named, or else the deck's own, or else the game's usual one."""
    if word or not document.format:
        return load(document.catalog, word or "")
    try:
        return load(document.catalog, document.format, Path(document.path).parent)
    except DeckcheckError as error:
        if document.format.lower() == COLLECTION:
            cause = "this is a collection, not a deck; pass it with --owned"
            raise OtherKindOfFileError(cause, document.path, document.format_line) from None
        raise error.at(document.path, document.format_line) from None


def format_or_usual(document: Document) -> Format:
    """For work that can do without the deck's own format, if its file is not at hand."""
    try:
        return format_for(document)
    except DeckcheckError:
        return load_format(document.catalog)


def check_document(document: Document, format_: Format, leader_name: str | None = None) -> Report:
    deck = document.deck
    findings, chosen = [], None
    try:
        chosen = chosen_leader(document, leader_name)
    except UnknownFactsError as error:
        findings.append(violations.leader_not_found(error))
    judgement = judge(deck, format_, chosen)
    readings = judge_readings(document, format_, chosen, judgement)
    may_name_format = any(line.reading.subject == "format" for line in document.lines) if deck.unread else False
    is_settled = len(readings.verdicts) == 1 and not may_name_format
    # What holds of one reading only, or of a format that may be the wrong one, is not said as if it were so.
    found = [own for own in judgement.violations if is_settled or own.severity != "error"]
    findings += _rule_findings(document, format_, judgement, found)
    findings += reading.reading_findings(document, readings.forks)
    if document.goals:
        from deckcheck.checking.goals import goal_findings

        findings += goal_findings(document)
    if format_.stands_alone:
        findings.append(violations.format_stands_alone(format_))
    leadership = judgement.leadership
    report = Report(document.path, [], document, format_, deck.total, deck.hash if is_settled else None)
    report.leader, report.possible_leaders, report.tallies = leadership.leader, leadership.possible, judgement.tallies
    report.add(findings)
    return report


def chosen_leader(document: Document, name: str | None) -> Card | None:
    try:
        return named_card(document.deck, name) if name else None
    except UnknownFactsError:
        raise
    except DeckcheckError as error:
        raise DeckcheckError(f"--leader: {error}", document.path) from None


def judge_readings(document: Document, format_: Format, chosen: Card | None, likeliest: Judgement) -> Readings:
    lines, catalog = document.lines, document.catalog
    places = ambiguous_indexes(lines)
    if not places:
        return Readings([], {likeliest.verdict})
    combinations = all_reading_choices(lines)
    if combinations is None:
        verdict = judge(cautious_deck(catalog, lines), format_, chosen).verdict
        forks = [reading.AmbiguousLine(lines[place], (), matters=verdict != "illegal") for place in places]
        return Readings(forks, {"illegal"} if verdict == "illegal" else {"legal", "unverified"})
    verdicts = {
        tuple(picks.values()): judge(assemble(catalog, lines, picks), format_, chosen).verdict for picks in combinations
    }

    def under(picks: tuple[int, ...], index: int) -> list[Verdict]:
        """The verdict for each reading of one line, while the others stay as picked."""
        return [
            verdicts[*picks[:index], pick, *picks[index + 1 :]] for pick in range(len(lines[places[index]].readings))
        ]

    forks = []
    for index, place in enumerate(places):
        telling = next((own for picks in verdicts if len(set(own := under(picks, index))) > 1), None)
        is_alone = telling == under(next(iter(verdicts)), index)
        forks.append(
            reading.AmbiguousLine(lines[place], tuple(telling or ()) if is_alone else (), matters=bool(telling))
        )
    return Readings(forks, set(verdicts.values()))


def _rule_findings(document: Document, format_: Format, judgement: Judgement, found: list[Violation]) -> list[Finding]:
    deck = document.deck
    twice = _leader_listed_twice(deck)
    if not twice:
        return [violations.finding_for(violation, deck.catalog) for violation in found]
    mended = deck.minus(twice[1].card)
    least = max((rule.kind.fewest_cards(rule) for rule in format_.rules if not rule.of), default=0)
    if not found and mended.total != least:
        return []
    errors_left = set(map(_gist, judge(mended, format_).errors))
    findings = []
    for own in found:
        is_mended = own.severity == "error" and _gist(own) not in errors_left
        hint = violations.counted_twice_hint(deck.catalog, *twice) if is_mended else ""
        findings.append(violations.finding_for(own, deck.catalog, hint))
    is_confirmed = any(line.reading.stated and line.reading.stated.cards == deck.total for line in document.lines)
    if mended.total == least and deck.is_known and not judgement.errors and not errors_left and not is_confirmed:
        findings.append(violations.counted_twice(deck, *twice))
    return findings


def _gist(violation: Violation) -> object:
    """What stays the same when only its figures change."""
    return violation.rule.id, violation.fault, violation.entries[:1] and violation.entries[0].card


def _leader_listed_twice(deck: Deck) -> tuple[Entry, Entry] | None:
    """The leader's own line, and another line with that card."""
    named = next((entry for entry in deck.entries if entry.role == "named"), None)
    again = (
        next((own for own in deck.entries if own is not named and own.card.id == named.card.id), None)
        if named
        else None
    )
    return (named, again) if named and again else None
