"""The goals of a deck that cannot be understood. A check says nothing of whether the others are met."""

from collections.abc import Iterator

from deckcheck.decklists.document import Document
from deckcheck.errors import QueryError
from deckcheck.findings import Finding
from deckcheck.language import tr
from deckcheck.odds.conditions import parse_condition
from deckcheck.odds.goals import split_goal
from deckcheck.odds.pile import Pile
from deckcheck.odds.question import BLANK
from deckcheck.phrases import quoted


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
