"""A judged event: its players, and what became of every entry."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from deckcheck.checking.folders import Skipped
from deckcheck.event.players import Player
from deckcheck.event.times import Stamp
from deckcheck.findings import Verdict, worst

Status = Literal["counts", "replaced", "message", "open", "ignored", "skipped"]


class Fate(NamedTuple):
    """What became of one list, message or file."""

    id: str
    source: str
    status: Status
    player: str = ""
    time: Stamp | None = None

    def to_json(self) -> dict[str, object]:
        time = self.time and self.time.iso
        return {
            "id": self.id,
            "source": self.source,
            "player": self.player or None,
            "time": time,
            "status": self.status,
        }


@dataclass
class Event:
    """`failed` are the forms and folders that could not be read, and `small_talk` is from people without a list.

    `missing` are on the roster, and have sent nothing.
    """

    players: list[Player] = field(default_factory=list)
    entries: list[Fate] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    small_talk: list[Skipped] = field(default_factory=list)
    failed: list[Skipped] = field(default_factory=list)
    withdrawn: list[str] = field(default_factory=list)
    missing: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    @property
    def is_empty(self) -> bool:
        return not self.missing and all(entry.status == "skipped" for entry in self.entries)

    @property
    def may_lack_players(self) -> bool:
        """Whether something could not be read, which may hold any number of them."""
        lists = (sent for player in self.players for sent in player.lists)
        return bool(self.failed) or any(sent.entry.channel != "form" and sent.report.error for sent in lists)

    @property
    def verdict(self) -> Verdict:
        return worst(["unreadable" if self.failed else "legal", *(player.verdict for player in self.players)])

    def to_json(self) -> dict[str, object]:
        return {
            "players": [player.to_json() for player in self.players],
            "skipped": [item._asdict() for item in (*self.failed, *self.skipped, *self.small_talk)],
            "entries": [entry.to_json() for entry in self.entries],
            "missing": self.missing,
            "warnings": self.warnings,
        }
