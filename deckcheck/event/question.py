"""A question to the judge: what it shows, and the rulings that its answers stand for."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple, Protocol

from deckcheck.checking.report import Report
from deckcheck.checking.wording.summary import leader_name
from deckcheck.deck.diff import changes_between
from deckcheck.event.players.player import Player, SentList, are_related
from deckcheck.event.players.player_findings import origin_of
from deckcheck.event.rulings.rulings_file import Change, EntryRuling
from deckcheck.event.sources.pieces import Piece
from deckcheck.phrases import card_count, plural

# What fits on a screen beside the answers.
_LINES_ON_A_SCREEN, _WIDTH_OF_A_LINE, _MOST_ON_A_SCREEN = 18, 70, 9
_MOST_LINES_OF_A_MESSAGE = 100


class ShownLine(NamedTuple):
    """A line for the judge to read, and how far it is set in. One that `is_open` has words that wait for a ruling."""

    text: str
    depth: int
    is_open: bool = False


class Prompts(Protocol):
    """What an answer may go on to ask. An empty text or None means that the judge gave none."""

    def text(self, prompt: str) -> str: ...

    def pick(self, prompt: str, labels: Sequence[str]) -> int | None: ...

    def confirm(self, prompt: str) -> bool: ...

    def say(self, text: str) -> None: ...


class JudgeAnswer(NamedTuple):
    """One with a `key` is chosen by that, and the others by number.

    It gives rulings, perhaps after prompts, which the judge may leave; or it opens another question. After one
    that `waits`, the question is still open, but is not asked again in this run.
    """

    label: str
    outcome: list[Change] | Callable[[Prompts], list[Change]] | JudgeQuestion
    key: str = ""
    waits: bool = False


class JudgeQuestion(NamedTuple):
    """Once it is left open, the same `topics` are not asked about again. `lines` are what the judge must read."""

    topics: frozenset[str]
    who: str
    text: str
    answers: Sequence[JudgeAnswer]
    lines: Sequence[ShownLine] = ()


def ruling_on(pieces: Iterable[Piece], **keys: object) -> list[Change]:
    """The same ruling on each of the pieces."""
    return [(piece.id, EntryRuling.model_validate(keys)) for piece in pieces]


def what_was_sent(pieces: Sequence[Piece], player: Player | None = None) -> list[ShownLine]:
    """Where each piece is, what a list adds up to, and every other word. Without a player, all of it is open."""
    lists = player.all_lists if player else []
    reports = {sent.piece: sent.report for sent in lists}
    differences = {later.piece: _difference(earlier, later) for earlier, later in pairwise(lists)}
    open_entries = {piece.entry for piece in player.open_pieces} if player else {piece.entry for piece in pieces}
    lines = []
    for piece in pieces:
        if not piece.is_incidental:
            lines.append(ShownLine(origin_of(piece), 1))
        if summary := _summary_of(piece, reports.get(piece)):
            lines.append(ShownLine(summary, 2, piece.kind == "quotation" and piece.entry in open_entries))
        if difference := differences.get(piece):
            lines.append(ShownLine(f"against the one above: {difference}", 2))
        is_a_list = piece.document and (piece in reports or piece.kind in ("list", "quotation"))
        words = [line for line in (piece.prose_text if is_a_list else piece.wording).splitlines() if line.strip()]
        if (more := len(words) - _MOST_LINES_OF_A_MESSAGE) > 0:
            words[_MOST_LINES_OF_A_MESSAGE:] = [f"... and {plural(more, 'line')} more"]
        sender = piece.entry.sender.name
        mark = f"{sender} >" if player and piece.entry.concerns and sender != player.name else ">"
        lines += [ShownLine(f"{mark} {text}", 2, piece.entry in open_entries) for text in words]
    return lines


def _difference(earlier: SentList, later: SentList) -> str:
    """The cards that differ, if the lists are related."""
    if not (earlier.report.document and later.report.document and are_related(earlier.cards, later.cards)):
        return ""
    before, after = earlier.report.document.deck, later.report.document.deck
    cards = before.cards() | after.cards()
    changes = changes_between(before.counts(), after.counts(), lambda id_: cards[id_].name)
    return "; ".join(f"{change.difference:+} {change.name}" for change in changes) or "the same cards"


def _summary_of(piece: Piece, report: Report | None) -> str:
    if report:
        facts = [leader_name(report), card_count(report.total) if report.document else "", report.verdict.upper()]
        return ", ".join(filter(None, facts))
    if piece.document and piece.kind in ("list", "quotation"):
        role = "a quoted list" if piece.kind == "quotation" else "a list that does not count"
        return f"{role}, of {card_count(piece.document.total)}"
    return ""


def on_screens(questions: Iterable[JudgeQuestion], text: str, label: str) -> Iterator[JudgeQuestion]:
    """The questions in groups whose open lines fit on a screen. There, one key gives each its answer `n`."""
    screen: list[JudgeQuestion] = []
    for question in questions:
        height = sum(1 + len(line) // _WIDTH_OF_A_LINE for each in (*screen, question) for line in _in_short(each))
        if screen and (height > _LINES_ON_A_SCREEN or len(screen) == _MOST_ON_A_SCREEN):
            yield _screen_of(screen, text, label)
            screen = []
        screen.append(question)
    if screen:
        yield _screen_of(screen, text, label)


def _screen_of(questions: list[JudgeQuestion], text: str, label: str) -> JudgeQuestion:
    if len(questions) == 1:
        return questions[0]
    answers = [JudgeAnswer("\n".join(_in_short(question)), question) for question in questions]
    outcomes = (answer.outcome for question in questions for answer in question.answers if answer.key == "n")
    answers.append(JudgeAnswer(label, [change for each in outcomes if isinstance(each, list) for change in each], "n"))
    return JudgeQuestion(frozenset().union(*(question.topics for question in questions)), "", text, answers)


def _in_short(question: JudgeQuestion) -> list[str]:
    return [question.who, *(line.text for line in question.lines if line.is_open)]
