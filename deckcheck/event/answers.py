"""A question to the judge, and the rulings that its answers stand for."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

from deckcheck.errors import DeckcheckError
from deckcheck.event.judging import Amendment, amendment_on, judge
from deckcheck.event.pieces import Piece
from deckcheck.event.player_judge import PlayerJudge
from deckcheck.event.players import Player
from deckcheck.event.precedence import SentList
from deckcheck.event.proposals import proposals_for
from deckcheck.event.rulings import Changes, EntryRuling, Rulings

MOST_OFFERED = 7


class Prompts(NamedTuple):
    """Asks the judge for one text, or for any number of lines."""

    text: Callable[[str], str]
    lines: Callable[[str], list[str]]

    def amendment(self) -> EntryRuling:
        remove, add = self.lines("Take out"), self.lines("Put in")
        return EntryRuling(remove=remove, add=add) if remove or add else EntryRuling(leader=self.text("The leader"))


class Answer(NamedTuple):
    """`changes` may have to ask for something to be typed. An answer with a `key` is chosen by that, not by number."""

    label: str
    changes: Changes | Callable[[Prompts], Changes]
    key: str = ""


class Question(NamedTuple):
    """`about` tells it from every other, also after further rulings. `answers` are worked out when it is asked."""

    about: tuple[str, ...]
    player: Player
    text: str
    answers: Callable[[], Sequence[Answer]]
    quotes: Sequence[str] = ()


class AmendmentTrial(NamedTuple):
    """Tries amendments on one of a player's lists, on top of those that it has."""

    player_judge: PlayerJudge
    rulings: Rulings
    player: Player
    sent: SentList

    def asked_for_in(self, text: str) -> list[EntryRuling]:
        document = self.sent.report.document
        if not document:
            return []
        [finder] = self.player_judge.mentions_for([self.sent.report], self.player.name)
        return list(proposals_for(document.deck, list(finder.in_text(text))))

    def answers(self, proposals: Iterable[EntryRuling], removing: Sequence[str], also: Changes) -> list[Answer]:
        """Those that can be applied, each with the verdict that it gives, the legal ones first."""
        piece = self.sent.piece
        so_far = [each for ruled in (piece, *self.player.amended_by) for each in amendment_on(ruled, self.rulings)]
        legal: dict[str, Changes] = {}
        others: dict[str, Changes] = {}
        for proposal in proposals:
            ruling = proposal.also_removing(removing)
            with suppress(DeckcheckError):
                amendment = Amendment(ruling, lambda cause, *_: DeckcheckError(cause))
                verdict = judge(self.player_judge.checker, piece, [*so_far, amendment]).verdict
                deck = f"{piece.source}: " if self.player.lists[1:] else ""
                label = f"{deck}{proposal.summary} ({verdict.upper()})"
                (legal if verdict == "legal" else others)[label] = {piece.id: ruling, **also}
        return [Answer(label, changes) for label, changes in (legal | others).items()][:MOST_OFFERED]


def ignoring(pieces: Iterable[Piece]) -> dict[str, EntryRuling]:
    return {piece.id: EntryRuling(ignore=True) for piece in pieces}
