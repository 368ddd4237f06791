"""The text to send to a player. It holds nothing of the organiser's: no path, flag, rule's name or hash."""

from __future__ import annotations

import re
from collections.abc import Iterator

from deckcheck.checking.report import Report
from deckcheck.checking.wording.terms import line_numbers, verdict_name
from deckcheck.event.players.player import Player
from deckcheck.files.text import printable, single_spaced
from deckcheck.findings import Finding
from deckcheck.language import tr
from deckcheck.pages.sheet_lines import sheet_lines
from deckcheck.phrases import card_count, labelled, sentence, sentences

_FOR_THE_ORGANISER = re.compile(r"(?<![\w-])--[a-z]{2}|`deckcheck|^$")


def message_for(player: Player) -> str:
    """Their verdict, what to mend, and each list as it was read."""
    titles = {report.path: _title(report, number) for number, report in enumerate(player.decks, 1)}
    lines = [labelled(player.name, verdict_name(player.verdict))]
    if findings := [finding for finding in player.findings if finding.rule != "roster"]:
        lines += ["", *(_without_paths(_bullet(finding), titles) for finding in findings)]
    # Lists from two addresses may be two people's, and neither is shown the other's.
    if not player.has_rivals or len(player.reply_to) < 2:
        for report in player.decks:
            heading = [labelled(titles[report.path], verdict_name(report.verdict))] if len(titles) > 1 else []
            lines += ["", *heading, *_deck_lines(report)]
    if player.replaced:
        lines += ["", tr("This replaces what you sent before.")]
    return "\n".join(map(printable, lines)) + "\n"


def _title(report: Report, number: int) -> str:
    title = tr("Deck {number}", number=number)
    return f"{title} ({report.document.name})" if report.document and report.document.name else title


def _without_paths(text: str, titles: dict[str, str]) -> str:
    """A finding about a lineup names its decks by their paths."""
    if len(titles) < 2:
        return text
    paths = "|".join(map(re.escape, sorted(titles, key=len, reverse=True)))
    return re.sub(paths, lambda path: titles[path[0]], text)


def _deck_lines(report: Report) -> Iterator[str]:
    document, format_ = report.document, report.format
    if not document or not format_:
        yield tr("What you sent could not be read as a deck list. Please send it again as text, one card to a line.")
        if report.error and report.error.line and not _FOR_THE_ORGANISER.search(report.error.summary):
            yield f"- {labelled(line_numbers([report.error.line]), sentence(report.error.summary))}"
        return
    yield f"{document.game.name}, {format_.name}, {card_count(report.total)}"
    if report.findings:
        yield from ("", tr("For your information") if report.verdict == "legal" else tr("What to mend"))
    for finding in report.findings:
        yield _bullet(finding)
        yield from (f"    {detail}" for detail in finding.details)
    yield from ("", tr("The list as it was read"))
    yield from (f"{line.copies} {line.name}  {line.code}".rstrip() for line in sheet_lines(report, document))


def _bullet(finding: Finding) -> str:
    """A finding's advice, and a remedy by a flag or a command, are for the organiser."""
    remedy = "" if _FOR_THE_ORGANISER.search(finding.remedy) else finding.remedy
    text = single_spaced(sentences(sentence(finding.message), finding.request or remedy))
    numbers = [number for number in finding.lines if number]
    return f"- {labelled(line_numbers(numbers, 12), text) if numbers else text}"
