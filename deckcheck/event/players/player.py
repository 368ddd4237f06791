"""One player: their lists, what else they sent, and the verdict that follows."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property

from deckcheck.cards.names import name_key
from deckcheck.checking.report import Report
from deckcheck.event.rulings.rulings_file import EntryRuling
from deckcheck.event.sources.entries import Entry
from deckcheck.event.sources.pieces import Piece
from deckcheck.event.sources.senders import Address
from deckcheck.findings import Finding, Verdict, verdict_of, worst


@dataclass(eq=False)
class SentList:
    """A list with its report, the addresses that tell its sender apart, and the ruling on it."""

    piece: Piece
    report: Report
    addresses: set[Address]
    ruling: EntryRuling

    @property
    def entry(self) -> Entry:
        return self.piece.entry

    @cached_property
    def cards(self) -> Counter[str]:
        """Copies by card, whatever its printing or spelling."""
        cards: Counter[str] = Counter()
        if self.report.document:
            for entry in self.report.document.deck.entries:
                cards[name_key(entry.card.identity)] += entry.copies
        return cards


def are_related(first: Counter[str], second: Counter[str]) -> bool:
    """Whether two lists share half the cards of the larger."""
    return 2 * (first & second).total() >= max(first.total(), second.total()) > 0


@dataclass(eq=False)
class Player:
    """`pieces` are all that they sent, in order, and `messages` those that are neither lists nor ignored.

    `doubts` are findings that wait for the judge, and `open_pieces` are what they are about. `remarks` are the other
    findings that are about no one deck. If the player `has_rivals`, not all of `lists` can count. Their list is
    `amended_by` the messages that have a ruling of their own. `namesakes` are players who may be the same person.
    """

    key: str
    name: str
    pieces: list[Piece]
    lists: list[SentList] = field(default_factory=list)
    replaced: list[SentList] = field(default_factory=list)
    messages: list[Piece] = field(default_factory=list)
    amended_by: list[Piece] = field(default_factory=list)
    open_pieces: dict[Piece, None] = field(default_factory=dict)
    namesakes: list[Player] = field(default_factory=list)
    doubts: list[Finding] = field(default_factory=list)
    remarks: list[Finding] = field(default_factory=list)
    has_rivals: bool = False
    is_nameless: bool = False
    had_withdrawn: bool = False
    is_published: bool = True

    def doubt(self, finding: Finding, *pieces: Piece) -> None:
        self.doubts.append(finding)
        self.open_pieces |= dict.fromkeys(pieces)

    @property
    def decks(self) -> list[Report]:
        return [sent.report for sent in self.lists]

    @property
    def all_lists(self) -> list[SentList]:
        return [*self.replaced, *self.lists]

    @property
    def findings(self) -> list[Finding]:
        return [*self.doubts, *self.remarks]

    @property
    def knows_what_counts(self) -> bool:
        return not self.has_rivals and not self.namesakes

    @property
    def verdict(self) -> Verdict:
        """While a doubt is open, even an illegal list may not be the one that is meant."""
        verdicts = [report.verdict for report in self.decks]
        if self.doubts and set(verdicts) != {"unreadable"}:
            return "unverified"
        return worst([verdict_of(finding.severity for finding in self.remarks), *verdicts])

    @property
    def words(self) -> list[str]:
        """All that they wrote beside and within their lists, apart from the yes under --publish-column."""
        texts = []
        for piece in self.pieces:
            if piece.kind == "list":
                texts += [remark.text for remark in piece.prose]
            elif piece.kind != "quotation" and piece.text != piece.entry.consent:
                texts.append(piece.wording)
        return list(dict.fromkeys(texts))

    @property
    def has_findings(self) -> bool:
        findings = [*self.findings, *(finding for report in self.decks for finding in report.findings)]
        return any(finding.severity != "note" for finding in findings)

    @property
    def reply_to(self) -> list[str]:
        senders = (piece.entry.sender for piece in self.pieces if not piece.entry.concerns)
        addresses = dict.fromkeys(address for sender in senders for address in sorted(sender.addresses))
        return [address.written for address in addresses if address.written != self.name]

    def to_json(self) -> dict[str, object]:
        return {
            "name": self.name,
            "verdict": self.verdict,
            "decks": [report.to_json() for report in self.decks],
            "findings": [finding.to_json() for finding in self.findings],
            "replaced": [sent.report.to_json() for sent in self.replaced],
        }
