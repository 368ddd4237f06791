"""One player: their lists, what else they wrote, and the verdict that follows."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

from deckcheck.checking.report import Report
from deckcheck.event.pieces import Piece
from deckcheck.event.precedence import SentList
from deckcheck.findings import Finding, Verdict, verdict_of, worst


class Message(NamedTuple):
    """Words that came after or beside a list. They are a question if they may change it."""

    piece: Piece
    is_question: bool


class Lookalike(NamedTuple):
    """The list that the player `sent`, an `other` player who may be the same person, and their related list."""

    sent: SentList
    other: Player
    others_list: SentList


@dataclass(eq=False)
class Player:
    """`findings` are about the player, not about one deck. If it `has_rivals`, not all of `lists` can count.

    Its list is `amended_by` the messages that have a ruling of their own.
    """

    name: str
    lists: list[SentList] = field(default_factory=list)
    replaced: list[SentList] = field(default_factory=list)
    messages: list[Message] = field(default_factory=list)
    amended_by: list[Piece] = field(default_factory=list)
    lookalikes: list[Lookalike] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    has_rivals: bool = False
    is_nameless: bool = False
    is_published: bool = True

    @property
    def decks(self) -> list[Report]:
        return [sent.report for sent in self.lists]

    @property
    def knows_what_counts(self) -> bool:
        return not self.has_rivals and not self.lookalikes

    @property
    def verdict(self) -> Verdict:
        """While a question is open, even an illegal list may not be the one that is meant."""
        verdicts = [report.verdict for report in self.decks]
        has_a_question = not self.knows_what_counts or any(message.is_question for message in self.messages)
        if has_a_question and set(verdicts) != {"unreadable"}:
            return "unverified"
        return worst([verdict_of(finding.severity for finding in self.findings), *verdicts])

    @property
    def small_talk(self) -> list[Piece]:
        return [message.piece for message in self.messages if not message.is_question]

    @property
    def has_remarks(self) -> bool:
        findings = [*self.findings, *(finding for report in self.decks for finding in report.findings)]
        return any(finding.severity != "note" for finding in findings)

    @property
    def reply_to(self) -> list[str]:
        pieces = [sent.piece for sent in (*self.lists, *self.replaced)] + [message.piece for message in self.messages]
        addresses = (at for piece in pieces if not piece.entry.concerns for at in sorted(piece.entry.sender.addresses))
        return [address.written for address in dict.fromkeys(addresses) if address.written != self.name]

    def to_json(self) -> dict[str, object]:
        return {
            "name": self.name,
            "verdict": self.verdict,
            "decks": [report.to_json() for report in self.decks],
            "findings": [finding.to_json() for finding in self.findings],
            "replaced": [sent.report.to_json() for sent in self.replaced],
        }
