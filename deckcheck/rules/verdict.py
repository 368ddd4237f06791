"""Checking a deck against a format."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal, NamedTuple

from deckcheck.cards.card import Card
from deckcheck.decklists.deck import Deck
from deckcheck.decklists.reading_findings import agrees_with_stated_total, reading_findings
from deckcheck.findings import SEVERITIES, DeckcheckError, Finding, UnknownFactsError, listing, quoted
from deckcheck.rules.assembly import Format
from deckcheck.rules.formats import load_format
from deckcheck.rules.kinds import KINDS, leader
from deckcheck.rules.leaders import named_card
from deckcheck.rules.rule import Contents, Outcome, Rule

Verdict = Literal["legal", "illegal", "unverified", "unreadable"]


class Tally(NamedTuple):
    """Where the deck stands against a rule's bounds."""

    rule: Rule
    actual: int


@dataclass
class Report:
    """What a check found. A file that could not be read has no deck and no format."""

    path: str
    findings: list[Finding]
    deck: Deck | None = None
    format: Format | None = None
    total: int = 0
    hash: str | None = None
    leader: Card | None = None
    possible_leaders: list[Card] = field(default_factory=list)
    tallies: list[Tally] = field(default_factory=list)

    @property
    def verdict(self) -> Verdict:
        verdict = verdict_of(self.findings)
        return "unreadable" if verdict == "illegal" and not self.deck else verdict

    def add(self, findings: Iterable[Finding]) -> None:
        self.findings = sorted([*self.findings, *findings], key=lambda f: (SEVERITIES.index(f.severity), f.lines[:1]))

    def to_json(self) -> dict[str, object]:
        return {
            "path": self.path,
            "name": (self.deck and self.deck.name) or None,
            "game": self.deck and self.deck.game.id,
            "format": self.format and self.format.id,
            "verdict": self.verdict,
            "total": self.total,
            "leader": self.leader and self.leader.name,
            "hash": self.hash,
            "tallies": [{"rule": r.id, "actual": actual, "min": r.min, "max": r.max} for r, actual in self.tallies],
            "findings": [finding.to_json() for finding in self.findings],
        }


def verdict_of(findings: Iterable[Finding]) -> Verdict:
    severities = {finding.severity for finding in findings}
    return "illegal" if "error" in severities else "unverified" if "unknown" in severities else "legal"


def format_for(deck: Deck, word: str | None = None, load: Callable[..., Format] = load_format) -> Format:
    """The format named, or else the deck's own, or else the game's usual one."""
    if word or not deck.format:
        return load(deck.catalog, word or "")
    try:
        return load(deck.catalog, deck.format, Path(deck.path).parent)
    except DeckcheckError as error:
        raise error.at(deck.path, deck.format_line) from None


def check_deck(deck: Deck, format_: Format, leader_name: str | None = None) -> Report:
    findings = reading_findings(deck)
    chosen = None
    if leader_name:
        try:
            chosen = named_card(deck, leader_name)
        except UnknownFactsError as error:
            findings.append(Finding("leader", "unknown", f"--leader: {error}"))
        except DeckcheckError as error:
            raise DeckcheckError(f"--leader: {error}", deck.path) from None
    report = apply_rules(deck, format_, chosen)
    report.hash = deck.hash
    if report.verdict == "illegal" and deck.title_line and deck.catalog.partial and not report.leader:
        report = _allowing_for_title(report, deck, format_, chosen)
    report.add(findings)
    if report.findings:
        _explain_leader_counted_twice(report, deck, format_)
    if format_.stands_alone:
        message = f"{format_.name} extends no other format, so only its own rules were checked"
        report.add([Finding("format", "note", message)])
    return report


def apply_rules(deck: Deck, format_: Format, chosen: Card | None = None, spare: int = 0) -> Report:
    """The rules' findings alone, without those from reading and without the hash."""
    spare += deck.spare
    lead = leader.check([rule for rule in format_.rules if rule.kind == "leader"], deck, chosen, spare)
    report = Report(deck.path, [], deck, format_, deck.total, leader=lead.leader, possible_leaders=lead.possible)
    is_single = len(lead.possible) == 1 and (lead.leader or deck.is_known)
    contents = Contents(deck.entries, spare, lead.possible[0] if is_single else None)
    findings = lead.findings
    for rule in format_.rules:
        if not (check := KINDS[rule.kind].check):
            continue
        if rule.uses_leader and not contents.leader:
            outcomes = {card: check(rule, contents._replace(leader=card)) for card in lead.possible}
            findings += _skipped(rule, deck, outcomes)
            continue
        outcome = check(rule, contents)
        findings += outcome.findings
        if outcome.actual is not None:
            report.tallies.append(Tally(rule, outcome.actual))
    report.add(findings)
    return report


def _skipped(rule: Rule, deck: Deck, outcomes: dict[Card, Outcome]) -> list[Finding]:
    word = deck.game.leader_word
    findings = [Finding(rule.id, "note", f"skipped: it depends on the {word}, and the list has no single one")]
    failing = tuple(card.name for card, outcome in outcomes.items() if verdict_of(outcome.findings) != "legal")
    # A rule that was not applied must not leave the deck LEGAL if some choice of leader would break it.
    if not deck.game.leader_is_implied and (failing or not outcomes) and rule.severity == "error":
        message = f"this rule may fail, depending on the {word}" + (
            f": {listing(map(quoted, failing))}" * bool(failing)
        )
        findings.append(Finding(rule.id, "unknown", message, failing, remedy=f"Mark the {word}, or pass --leader."))
    return findings


def _allowing_for_title(report: Report, deck: Deck, format_: Format, chosen: Card | None) -> Report:
    """A leader that a partial catalog lacks, alone on the first line, has the form of a title.

    If that could matter, the report has no hash.
    """
    lenient = apply_rules(deck, format_, chosen, spare=1)
    if len(_errors(lenient)) == len(_errors(report)):
        return report
    message = f"{quoted(deck.name)} is read as a title, but may be the {deck.game.leader_word}"
    remedy = f"If it is a title, start the line with #.{deck.catalog.update_advice}"
    lenient.add([Finding("unreadable-line", "unknown", message, lines=(deck.title_line or 1,), remedy=remedy)])
    return lenient


def _errors(report: Report) -> list[Finding]:
    return [finding for finding in report.findings if finding.severity == "error"]


def _explain_leader_counted_twice(report: Report, deck: Deck, format_: Format) -> None:
    named = next((entry for entry in deck.entries if entry.role == "named"), None)
    again = next((e for e in deck.entries if named and e is not named and e.card.id == named.card.id), None)
    if not named or not again:
        return
    entries = [entry._replace(copies=entry.copies - (entry is again)) for entry in deck.entries]
    mended = replace(deck, entries=[entry for entry in entries if entry.copies], total=deck.total - 1)
    still_broken = _errors(apply_rules(mended, format_))
    hint = (
        f"The {deck.game.leader_word} may be counted twice: line {named.line} adds one {quoted(named.card.name)} "
        f"to those on line {again.line}."
    )
    for index, finding in enumerate(report.findings):
        if finding.rule == "stated-total":
            is_mended = agrees_with_stated_total(deck, mended.total)
        else:
            is_over = finding.severity == "error" and (finding.actual or 0) > (finding.allowed or 0)
            is_mended = is_over and not any((f.rule, f.cards) == (finding.rule, finding.cards) for f in still_broken)
        if is_mended:
            report.findings[index] = replace(finding, remedy=f"{hint} {finding.remedy}")
