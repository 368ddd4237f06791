"""The words for the readings of a line."""

from __future__ import annotations

from deckcheck.checking.other_readings import AmbiguousLine
from deckcheck.checking.wording.terms import leader_word, spelling_of, verdict_name
from deckcheck.checking.wording.unknown_cards import NO_CARD_REMEDY, unknown_card_text
from deckcheck.decklists.assembly import ambiguous_indexes
from deckcheck.decklists.document import Document
from deckcheck.decklists.editing.spelling import can_be_written, unambiguous_lines
from deckcheck.decklists.reading import Item, Reading, ReadLine
from deckcheck.decklists.text.totals import wrong_totals
from deckcheck.findings import Finding, Severity
from deckcheck.language import N_, tr
from deckcheck.phrases import card_count, listing, quoted, sentences

_KINDS = {
    "unread": N_("unreadable"),
    "frame": N_("no part of the list"),
    "title": N_("title"),
    "total": N_("total"),
    "comment": N_("comment"),
    "count": N_("a count for the cards beside it"),
    "repeat": N_("the same card in other words"),
    "statement": N_("says which card leads"),
}


def _taken_as(document: Document, line: ReadLine) -> str:
    taken = read_as(document, line.reading)
    return tr("Line {line} has two readings, and is taken as {reading}.", line=line.number, reading=taken)


def readings_taken(document: Document) -> list[str]:
    """What a command that gives no verdict takes for granted, in sentences."""
    taken = [_taken_as(document, document.lines[index]) for index in ambiguous_indexes(document.lines)]
    if lines := document.open_remarks:
        texts = listing(dict.fromkeys(quoted(text) for line in lines for text in line.remarks), most=3)
        taken.append(tr("Taken as comments, though not understood: {texts}.", texts=texts))
    for total in wrong_totals(document.lines, document.deck):
        figures = {"stated": card_count(total.stated.cards), "count": document.total}
        taken.append(tr("The list says {stated}, but the {count} listed are taken.", **figures))
    return taken


def read_as(document: Document, reading: Reading) -> str:
    """What the reading makes of its line, in a few words."""
    if reading.kind == "cards":
        return _cards_read_as(document, reading)
    if reading.kind == "heading":
        return _heading_read_as(document, reading)
    if reading.zone == "aside":
        return tr("the end of the list, above cards outside the deck")
    if reading.zone == "deck" and reading.kind != "total":
        return tr("no part of the list, above cards in the deck")
    return tr(_KINDS[reading.kind]) if reading.kind in _KINDS else reading.kind


def _cards_read_as(document: Document, reading: Reading) -> str:
    cards = "; ".join(_item_read_as(document, item, reading.zone == "aside") for item in reading.items)
    if reading.zone == "aside":
        return tr("{cards}, as are the cards below", cards=cards)
    return tr("{cards}, back in the deck", cards=cards) if reading.zone == "deck" else cards


def _heading_read_as(document: Document, reading: Reading) -> str:
    if reading.zone == "aside":
        return tr("a heading over cards outside the deck")
    if reading.subject == "leader":
        return tr("a heading over the {leader}", leader=leader_word(document.catalog))
    return tr("a heading within the deck") if reading.subject in ("own", "other") else tr("heading")


def line_readings(document: Document) -> list[tuple[int, str, str]]:
    """For each line that is not blank: its number, how it was read, and the rule that decided."""
    aside = {entry.line for entry in document.deck.aside} - {entry.line for entry in document.deck.entries}
    read: dict[int, tuple[list[str], str]] = {}
    for line in document.lines:
        if line.reading.kind != "blank":
            taken = line.reading.with_items(is_aside=True) if line.number in aside else line.reading
            ways = " | or ".join(read_as(document, reading) for reading in (taken, *line.readings[1:]))
            read[line.number] = ([*read.get(line.number, ([], ""))[0], ways], line.rule)
    return [(number, "; ".join(ways), rule) for number, (ways, rule) in sorted(read.items())]


def _item_read_as(document: Document, item: Item, is_aside: bool) -> str:
    reference, catalog = item.reference, document.catalog
    if reference.card.is_known:
        text = f"{item.copies} x {spelling_of(catalog, reference.card, reference.code)}"
    else:
        text = f"{item.copies} x {unknown_card_text(reference.text)}"
    if reference.card.is_known and not item.is_certain:
        text = tr("some other number of {card}", card=reference.card.name)
    if item.role:
        text += f" [{leader_word(catalog)}]"
    if item.is_aside or is_aside:
        text += f" [{tr('set aside')}]"
    return text


def two_readings_finding(document: Document, ambiguity: AmbiguousLine) -> Finding:
    line = ambiguity.line
    text = subject_of(line)
    cards = tuple(dict.fromkeys(item.reference.card.name for reading in line.readings for item in reading.items))
    if ambiguity.matters:
        count = len(line.readings)
        message = tr("{text} can be read in {count} ways, and the verdict depends on which", text=text, count=count)
    else:
        message = tr(
            "{text} is taken as {reading}, for the total and the hash; the verdict is the same however it is meant",
            text=text,
            reading=read_as(document, line.reading),
        )
    severity: Severity = "unknown" if ambiguity.matters else "warning"
    return Finding("two-readings", severity, message, cards, (line.number,), remedy=_advice(document, ambiguity))


def subject_of(line: ReadLine) -> str:
    """The line, as a sentence about it would begin."""
    text = " ".join(line.raw.split())
    return quoted(text) if text else tr("the blank line")


def _advice(document: Document, ambiguity: AmbiguousLine) -> str:
    """How to write each reading. One that leaves the cards unknown cannot be written for the player."""
    line, ways = ambiguity.line, []
    for index, reading in enumerate(line.readings):
        if not can_be_written(reading):
            continue
        way = tr(" and ").join(map(quoted, filter(None, unambiguous_lines(document.game, line, reading))))
        if reading.kind != "cards" or reading.zone:
            way = tr("{text} for {reading}", text=way, reading=read_as(document, reading))
        ways.append(f"{way} ({verdict_name(ambiguity.verdicts[index])})" if ambiguity.verdicts else way)
    if not ways:
        return tr(NO_CARD_REMEDY)
    advice = tr("Write {ways}.", ways=tr(", or ").join(ways))
    if len(ways) < len(line.readings):
        return sentences(advice, tr("If it means other cards or counts, write each card with its count."))
    return advice
