"""What a check of one deck found."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field

from deckcheck.cards.card import Card
from deckcheck.decklists.document import Document
from deckcheck.errors import DeckcheckError
from deckcheck.findings import SEVERITIES, Finding, Verdict, verdict_of
from deckcheck.rules.format import Format
from deckcheck.rules.judge_deck import Tally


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

    @property
    def doubts_of_the_whole(self) -> list[Finding]:
        """Open remarks and totals that the list does not bear out. One answer settles them: it stands as listed."""
        rules = ("remarks", "stated-total")
        return [finding for finding in self.findings if finding.severity == "unknown" and finding.rule in rules]

    def add(self, findings: Iterable[Finding]) -> None:
        self.findings = sorted(
            [*self.findings, *findings], key=lambda finding: (SEVERITIES.index(finding.severity), finding.lines[:1])
        )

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
            "tallies": [
                {"rule": rule.id, "actual": actual, "min": rule.min, "max": rule.max} for rule, actual in self.tallies
            ],
            "findings": [finding.to_json() for finding in self.findings],
        }
