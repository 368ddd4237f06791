"""A list with what a ruling takes out and puts in. The player's own file stays as it is."""

from __future__ import annotations

import re
from collections.abc import Sequence

from deckcheck.building.card_line import items_in
from deckcheck.cards.card import Card
from deckcheck.cards.catalog import Catalog
from deckcheck.cards.names import name_key
from deckcheck.checking.wording.terms import name_of
from deckcheck.checking.wording.unknown_cards import suggestions_for, unknown_card_text
from deckcheck.deck.leader import leader_role
from deckcheck.deck.references import Reference
from deckcheck.decklists.document import Document, document_of
from deckcheck.decklists.filetypes.base import structured_line
from deckcheck.decklists.reading import Item, Reading, ReadLine
from deckcheck.decklists.text.totals import wrong_totals
from deckcheck.errors import DeckcheckError
from deckcheck.event.rulings.rulings_file import Amendment, EntryRuling
from deckcheck.files.text import normalized, single_spaced
from deckcheck.language import tr
from deckcheck.phrases import did_you_mean, quoted, sentence, sentences

_TOTAL = re.compile(r"(?i)total\W+(\d{1,5})")


def amended(document: Document, amendment: Amendment) -> Document:
    """Cards are added first, so that a later round may take back what an earlier one put in."""
    ruling = amendment.ruling
    texts = [text for text in ruling.remove if not _doubtful_lines(document, text)]
    dropped = {line.number for text in ruling.remove for line in _doubtful_lines(document, text)}
    lines = [line for line in _without_outdated_words(document, ruling) if line.number not in dropped]
    for text in reversed([text for text in ruling.add if not _TOTAL.fullmatch(text)]):
        with amendment.blaming("add", text):
            lines.insert(0, structured_line(0, Reading("cards", items=tuple(known_items(document.catalog, text)))))
    with amendment.blaming("add"):
        document = with_lines(document, lines)
    for text in texts:
        with amendment.blaming("remove", text):
            for item in _items_to_remove(document, text):
                document = _without(document, item.reference.card, item.copies)
    return document


def states_its_total(document: Document, amendment: Amendment) -> bool:
    """Whether the ruling adds a line such as `Total: 98`, which says that a long list is one deck."""
    totals = list(filter(None, map(_TOTAL.fullmatch, amendment.ruling.add)))
    if totals and int(totals[-1][1]) != document.total:
        with amendment.blaming("add", totals[-1][0]):
            raise DeckcheckError(tr("the list has {count} cards", count=document.total))
    return bool(totals)


def without_leader(document: Document) -> Document:
    """With no card marked, and none of those that can only lead."""
    can_only_lead = leader_role(document.catalog).can_only_lead

    def plain(reading: Reading) -> Reading:
        items = tuple(item._replace(role="") for item in reading.items if not can_only_lead(item.reference.card))
        return reading._replace(items=items)

    return with_lines(document, [line._replace(readings=tuple(map(plain, line.readings))) for line in document.lines])


def plus_leader(document: Document, reference: Reference) -> Document:
    line = structured_line(0, Reading("cards", items=(Item(reference, role="named"),), subject="leader"))
    return with_lines(document, [line, *document.lines])


def with_lines(document: Document, lines: Sequence[ReadLine]) -> Document:
    return document_of(document.path, document.source, document.catalog, lines)._replace(remarks=document.remarks)


def known_items(catalog: Catalog, text: str) -> list[Item]:
    """The cards of one line of a ruling. One that the catalog would know if it existed is a mistake."""
    items = items_in(catalog, text)
    for item in items:
        require_known(catalog, item.reference)
    return items


def require_known(catalog: Catalog, reference: Reference) -> None:
    if not reference.card.is_known and catalog.could_know(reference.text):
        names = [name_of(catalog, card) for card in suggestions_for(catalog, reference)]
        raise DeckcheckError(sentences(sentence(unknown_card_text(reference.text)), did_you_mean(names)))


def as_written(line: ReadLine) -> str:
    """The text by which a ruling takes out the whole line."""
    return single_spaced(line.raw) or line.reading.text


def _doubtful_lines(document: Document, text: str) -> list[ReadLine]:
    """The lines that are written so, and that are not simply known cards."""
    wanted = single_spaced(normalized(text))
    return [
        line
        for line in document.lines
        if (line.reading.is_open or line.reading.kind != "cards" or line.readings[1:] or line.remote)
        and single_spaced(normalized(as_written(line))) == wanted
    ]


def _without_outdated_words(document: Document, ruling: EntryRuling) -> list[ReadLine]:
    """What the player counted no longer holds. A total that was wrong already stays, as a doubt for the judge."""
    if ruling.as_listed:
        return [
            _without_total(line._replace(remote=(), remarks=()) if line.remarks else line) for line in document.lines
        ]
    wrong = {total.line_index for total in wrong_totals(document.lines, document.deck)}
    return [line if index in wrong else _without_total(line) for index, line in enumerate(document.lines)]


def _without_total(line: ReadLine) -> ReadLine:
    if not line.reading.stated or line.reading.kind not in ("total", "heading"):
        return line
    is_a_total = line.reading.kind == "total"
    plain = Reading("blank", zone=line.reading.zone) if is_a_total else line.reading._replace(stated=None)
    return line._replace(readings=(plain, *line.readings[1:]))


def _items_to_remove(document: Document, text: str) -> list[Item]:
    """An unknown card goes by its name in the list, with or without a count."""
    count, name = re.findall(r"(?s)^(?:(\d{1,4})x? )?(.*)", text.strip())[0]
    for item in (item for line in document.lines for item in line.reading.items):
        if not item.reference.card.is_known and name_key(item.reference.text) == name_key(name):
            return [item._replace(copies=int(count or 1))]
    return items_in(document.catalog, text)


def _without(document: Document, card: Card, copies: int) -> Document:
    """The copies come from the last lines first, and the leader's own last of all."""
    in_deck = {entry.line for entry in document.deck.entries}
    lines = list(document.lines)
    places = [
        (index, position)
        for index, line in reversed(list(enumerate(lines)))
        for position, item in enumerate(line.reading.items)
        if line.number in in_deck and len(line.readings) == 1
        if not item.is_aside and item.reference.card.identity == card.identity
    ]
    left = copies
    for index, position in sorted(places, key=lambda at: bool(lines[at[0]].reading.items[at[1]].role)):
        items = list(lines[index].reading.items)
        taken = min(left, items[position].copies)
        items[position] = items[position]._replace(copies=items[position].copies - taken)
        lines[index] = lines[index]._replace(readings=(lines[index].reading._replace(items=tuple(items)),))
        left -= taken
    if left:
        figures = {"count": copies, "card": quoted(name_of(document.catalog, card)), "held": copies - left}
        raise DeckcheckError(tr("cannot remove {count} of {card}: the list's clear lines hold {held}", **figures))
    return with_lines(document, list(map(_without_empty_items, lines)))


def _without_empty_items(line: ReadLine) -> ReadLine:
    if all(item.copies for item in line.reading.items) or line.readings[1:]:
        return line
    items = tuple(item for item in line.reading.items if item.copies)
    return line._replace(readings=(line.reading._replace(items=items),))
