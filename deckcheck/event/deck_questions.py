"""What is open within one list: a line, its leader, or all of it."""

from __future__ import annotations

from collections.abc import Iterator

from deckcheck.building.fixing import UnclearLine, unclear_lines_in
from deckcheck.cards.card import Card
from deckcheck.checking.wording.lines import read_as
from deckcheck.checking.wording.unknown_cards import card_details, suggestions_for
from deckcheck.decklists.assembly import assemble
from deckcheck.decklists.document import Document
from deckcheck.decklists.reading import Item, ReadLine
from deckcheck.event.amending import as_written
from deckcheck.event.answers import MOST_OFFERED, AmendmentTrial, Answer, Prompts, Question, ignoring
from deckcheck.event.precedence import SentList
from deckcheck.event.rulings import Changes, EntryRuling
from deckcheck.event.wording import origin_of
from deckcheck.findings import Finding
from deckcheck.phrases import quoted, sentence


def about_the_deck(trial: AmendmentTrial) -> Iterator[Question]:
    sent, player = trial.sent, trial.player
    report, id_ = sent.report, sent.piece.id
    if not report.document:

        def typed(prompts: Prompts) -> Changes:
            return {id_: EntryRuling(add=prompts.lines("A line of the list"))}

        answers = [Answer("type its cards", typed, "t"), Answer("it is no entry", ignoring([sent.piece]), "i")]
        quotes = [origin_of(sent.piece), report.error.summary if report.error else report.findings[0].message]
        yield Question((id_,), player, "This could not be read.", answers.copy, quotes)
    elif any(finding.severity == "unknown" for finding in report.findings):
        for unclear in unclear_lines_in(report.document):
            yield _what_it_means(trial, report.document, unclear)
        for finding in report.findings:
            if finding.severity == "unknown" and (answers := list(_answers_to(finding, sent))):
                yield Question((id_, finding.rule), player, sentence(finding.message), answers.copy)


def _what_it_means(trial: AmendmentTrial, document: Document, unclear: UnclearLine) -> Question:
    id_, (line, item) = trial.sent.piece.id, unclear
    is_part_of_a_line = item is not None and (len(line.reading.items) > 1 or not line.raw)
    out = [f"{item.copies} {item.reference.text}" if item and is_part_of_a_line else as_written(line)]

    def typed(prompts: Prompts) -> Changes:
        return {id_: prompts.amendment().also_removing(out)}

    def as_card(item: Item, card: Card) -> Answer:
        ruling = EntryRuling(remove=out, add=[f"{item.copies} {card.name}"]).led_by(card.name if item.role else "")
        return Answer(f"{item.copies} {card.name}  ({', '.join(card_details(document.catalog, card))})", {id_: ruling})

    def answers() -> list[Answer]:
        offered = [] if item else [Answer(label, {id_: ruling}) for label, ruling in _by_reading(document, line)]
        if not item or not item.is_certain:
            # It may be a sentence that asks for a swap.
            swaps = [ruling for ruling in trial.asked_for_in(unclear.text) if ruling.remove]
            offered += trial.answers(swaps, out, {})
        if item:
            cards = suggestions_for(document.catalog, item.reference, MOST_OFFERED)
            offered += [as_card(item, card) for card in cards]
        no_card = Answer("it holds no card", {id_: EntryRuling(remove=out)}, "i")
        return [*offered[:MOST_OFFERED], Answer("type what it means", typed, "t"), no_card]

    where = f"{trial.sent.piece.source}, line {line.number}"
    text = f"{where}: {quoted(unclear.text)} is {'unknown' if item else 'unclear'}."
    return Question((id_, str(line.number), unclear.text), trial.player, text, answers)


def _by_reading(document: Document, line: ReadLine) -> Iterator[tuple[str, EntryRuling]]:
    """For each reading, the line goes, and the deck is made up to what that reading gives."""
    index = next(index for index, each in enumerate(document.lines) if each.number == line.number)
    above, below = document.lines[:index], document.lines[index + 1 :]
    without = assemble(document.catalog, [*above, *below])
    for reading in line.readings:
        if not reading.is_open:
            deck = assemble(document.catalog, [*above, line._replace(readings=(reading,)), *below])
            cards = without.cards() | deck.cards()
            fewer, more = without.counts() - deck.counts(), deck.counts() - without.counts()
            remove, add = ([f"{copies} {cards[id_].name}" for id_, copies in each.items()] for each in (fewer, more))
            leader = next((item.reference.card.name for item in reading.items if item.role), "")
            yield read_as(document, reading), EntryRuling(remove=[as_written(line), *remove], add=add).led_by(leader)


def _answers_to(finding: Finding, sent: SentList) -> Iterator[Answer]:
    """For a doubt that is on no one line."""
    id_, report = sent.piece.id, sent.report
    if finding.rule == "several-decks":
        yield Answer("it is one deck", {id_: EntryRuling(add=[f"Total: {report.total}"])})
        yield Answer("it does not count", ignoring([sent.piece]), "i")
    elif finding.rule == "two-readings" and not finding.lines and finding.cards:
        name = finding.cards[0]
        yield Answer("it is one more", {id_: EntryRuling(add=[f"1 {name}"], leader=name)})
        yield Answer("it is one of them", {id_: EntryRuling(leader=name)})
    elif finding.rule == "leader" or "--leader" in finding.remedy:
        possible = [card.name for card in report.possible_leaders]
        names = finding.suggestions or (finding.cards if report.leader and finding.cards[1:] else possible)
        yield from (Answer(f"{name} leads", {id_: EntryRuling(leader=name)}) for name in names[:MOST_OFFERED])
        yield Answer("type the leader", lambda prompts: {id_: EntryRuling(leader=prompts.text("The leader"))}, "t")
