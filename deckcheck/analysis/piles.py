"""The pile of a document, with the same cards and the same leader that a check sees."""

from __future__ import annotations

from dataclasses import replace

from deckcheck.cards.card import Card
from deckcheck.checking.check import chosen_leader, format_for
from deckcheck.checking.other_readings import judge_readings
from deckcheck.checking.wording.lines import readings_taken, subject_of
from deckcheck.deck.leader import Leadership
from deckcheck.decklists.assembly import all_reading_choices, assemble
from deckcheck.decklists.document import Document
from deckcheck.errors import DeckcheckError, UnknownFactsError
from deckcheck.odds.assumptions import Assumptions
from deckcheck.odds.pile import Pile, pile_of
from deckcheck.phrases import quoted
from deckcheck.rules.format import Format
from deckcheck.rules.judge_deck import judge
from deckcheck.rules.loading import load_format


def pile_for(
    document: Document,
    leader_name: str | None = None,
    format_: Format | None = None,
    *,
    needs_leader: bool = True,
    leader_flag: str = "--leader",
) -> Pile:
    """The document's pile. `leader_flag` is the flag that gave `leader_name`, for errors to name.

    A line with two readings is taken as a check takes it, but only if the deck is legal under both.
    """
    notes = []
    try:
        format_ = format_ or format_for(document)
    except DeckcheckError:
        format_ = load_format(document.catalog)
        name = quoted(document.format)
        notes.append(f"The deck's format {name} cannot be loaded, so any of the game's leaders may lead.")
    chosen = chosen_leader(document, leader_name, leader_flag)
    judgement = judge(document.deck, format_, chosen)
    try:
        if chosen:
            _require_leads(chosen, document, judgement.leadership, leader_flag)
        readings = judge_readings(document, format_, chosen, judgement)
        if readings.ambiguous and readings.verdicts != {"legal"} and not _is_one_deck(document):
            line = readings.ambiguous[0].line
            cause = f"the pile depends on how {subject_of(line)} is meant; `deckcheck check --fix` settles it"
            raise UnknownFactsError(cause, line=line.number)
        pile = pile_of(document.deck, judgement.leadership, needs_leader=needs_leader, leader_flag=leader_flag)
    except DeckcheckError as error:
        raise error.at(document.path) from None
    notes += readings_taken(document)
    return replace(pile, assumed=pile.assumed + Assumptions(notes), stored_goal=next(iter(document.goals), ""))


def _require_leads(chosen: Card, document: Document, leadership: Leadership, flag: str) -> None:
    if chosen.id not in document.deck.cards():
        raise DeckcheckError(f"{flag}: {quoted(chosen.name)} is not in the deck")
    if all(entry.card.id != chosen.id for entry in leadership.claims):
        marked = quoted(leadership.claims[0].card.name)
        raise DeckcheckError(f"{flag}: the deck's {document.game.leader_word} is {marked}")


def _is_one_deck(document: Document) -> bool:
    """Whether the readings differ only in what is set aside."""
    combinations = all_reading_choices(document.lines)
    decks = (assemble(document.catalog, document.lines, picks) for picks in combinations or ())
    return bool(combinations) and all(deck.entries == document.deck.entries for deck in decks)
