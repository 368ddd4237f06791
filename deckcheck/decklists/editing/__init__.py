"""Edits that change a file's text in place, so that its labels, headings, comments and unknown cards stay as they were.

An editor offers texts, the least intrusive first. One is taken only if it reads back as exactly the deck intended.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from deckcheck.cards.card import Card
from deckcheck.deck.deck import Deck, Entry, copies_by_id, copies_in, too_many_cards
from deckcheck.deck.references import Reference
from deckcheck.decklists.assembly import all_reading_choices, ambiguous_indexes, assemble
from deckcheck.decklists.document import Document
from deckcheck.decklists.editing.text import TextEditor
from deckcheck.decklists.editing.toml import TomlEditor
from deckcheck.decklists.load import parse_document
from deckcheck.decklists.reading import Item, ReadLine
from deckcheck.errors import DeckcheckError

_EDITORS: dict[str, type[TextEditor | TomlEditor]] = {"text": TextEditor, "toml": TomlEditor}


def is_editable(document: Document) -> bool:
    return document.source.file_type in _EDITORS and document.path != "-"


def require_editable(document: Document) -> None:
    if not is_editable(document):
        cause = "only TOML and text files can be edited; make one with `deckcheck convert`"
        raise DeckcheckError(cause, document.path)


def with_added(
    document: Document, reference: Reference, copies: int, *, aside: bool = False, usual_code: str = ""
) -> Document:
    """`usual_code` is written on a new line, if the reference has no code."""
    deck = document.deck
    if deck.total + copies_in(deck.aside) + copies > document.source.limit:
        raise too_many_cards(document.source.limit).at(document.path)
    part = deck.aside if aside else deck.entries
    own = [entry for entry in part if entry.card.id == reference.card.id and entry.role != "named"]
    own = [entry for entry in own if _has_code(entry, reference.code) and entry.is_certain]
    editor = _editor(document)
    in_place = editor.with_copies(*_item_of(document, own[-1]), own[-1].copies + copies) if own else ()
    with_line = editor.with_line_aside if aside else editor.with_line
    on_a_new_line = with_line(reference._replace(code=reference.code or usual_code), copies)
    added = (*part, reference.entry(deck.catalog, copies))
    intended = deck._replace(aside=added) if aside else deck._replace(entries=added)
    return _taken(document, chain(in_place, on_a_new_line), intended)


def with_removed(document: Document, card: Card, copies: int, code: str = "", *, aside: bool = False) -> Document:
    """Takes the printing asked for first, and the marked leader last."""
    while copies:
        deck = Deck(document.catalog, document.deck.aside) if aside else document.deck
        places = [place for place, entry in enumerate(deck.entries) if entry.card.id == card.id][::-1]
        places.sort(key=lambda place: not _has_code(deck.entries[place], code))
        place, taken = deck.removals(places, card, copies, "the cards set aside hold" if aside else "the deck holds")[0]
        document, copies = (
            _with_copies(document, deck.entries[place], deck.entries[place].copies - taken),
            copies - taken,
        )
    return document


def with_leader(document: Document, reference: Reference, replaced: Iterable[Card] = ()) -> Document:
    """Make one of the card's copies the leader, or add one. The old leader stays as a card unless it is `replaced`."""
    for card in replaced:
        document = with_removed(document, card, document.deck.counts()[card.id])
    while old := next((entry for entry in document.deck.entries if entry.role), None):
        line, item = _item_of(document, old)
        try:
            unmarked = _with_entry(document.deck, old, old._replace(role=""))
            document = _taken(document, _editor(document).without_mark(line, item), unmarked)
        except DeckcheckError:
            document = with_added(_with_copies(document, old, 0), item.reference, old.copies)
    if reference.card.id in document.deck.counts():
        document = with_removed(document, reference.card, 1, reference.code)
    deck = document.deck
    led = deck._replace(entries=(*deck.entries, reference.entry(deck.catalog, 1, "named")))
    return _taken(document, _editor(document).with_leader(reference), led)


def with_name(document: Document, line: ReadLine, item: Item, reference: Reference) -> Document:
    """The same item, naming another card. That may settle other lines too, so only this one is held to account."""
    for text in _editor(document).with_name(line, item, reference):
        edited = _reread(document, text)
        if (
            edited
            and _copies_of(edited.deck, reference.card) == _copies_of(document.deck, reference.card) + item.copies
        ):
            return edited
    raise _unsafe_edit_error(document)


def with_lines(document: Document, line: ReadLine, new_lines: Sequence[str]) -> Document:
    """A line of a text list written anew, to mean whatever it then means."""
    text = TextEditor(document).replacing(line, new_lines)
    return parse_document(document.path, document.source._replace(text=text), document.game.id)


def _has_code(entry: Entry, code: str) -> bool:
    """A number alone fits each of its printings, but a plain printing is not its foil."""
    return entry.code == code if code in entry.card.codes else entry.code.startswith(code)


def _copies_of(deck: Deck, card: Card) -> int:
    return copies_by_id(deck.entries + deck.aside)[card.id]


def _item_of(document: Document, entry: Entry) -> tuple[ReadLine, Item]:
    is_aside = any(own is entry for own in document.deck.aside)
    alike = (
        (line, item)
        for line in document.lines
        if line.number == entry.line
        for item in line.reading.items
        if item.reference.card is entry.card
        and (item.copies, item.role, item.reference.code) == (entry.copies, entry.role, entry.code)
    )
    return min(alike, key=lambda pair: pair[1].is_aside != is_aside)


def _with_copies(document: Document, entry: Entry, copies: int) -> Document:
    intended = _with_entry(document.deck, entry, entry._replace(copies=copies))
    return _taken(document, _editor(document).with_copies(*_item_of(document, entry), copies), intended)


def _with_entry(deck: Deck, old: Entry, new: Entry) -> Deck:
    def changed(entries: tuple[Entry, ...]) -> tuple[Entry, ...]:
        return tuple(own for entry in entries if (own := new if entry is old else entry).copies)

    return deck._replace(entries=changed(deck.entries), aside=changed(deck.aside))


def _editor(document: Document) -> TextEditor | TomlEditor:
    require_editable(document)
    return _EDITORS[document.source.file_type](document)


def _taken(document: Document, texts: Iterable[str], intended: Deck) -> Document:
    def details(own: Document) -> tuple[str, ...]:
        return own.name, own.notes, own.format, *own.goals

    for text in texts:
        edited = _reread(document, text)
        if (
            not edited
            or details(edited) != details(document)
            or len(ambiguous_indexes(edited.lines)) > len(ambiguous_indexes(document.lines))
        ):
            continue
        if any(_fingerprint(deck) == _fingerprint(intended) for deck in _each_reading(edited)):
            return edited
    raise _unsafe_edit_error(document)


def _unsafe_edit_error(document: Document) -> DeckcheckError:
    cause = "this edit would change how other lines are read, so nothing was changed; run `deckcheck check --fix` first"
    return DeckcheckError(cause, document.path)


def _each_reading(document: Document) -> Iterator[Deck]:
    """An edit may change which reading of another line is the likelier, which is no harm."""
    yield document.deck
    if ambiguous_indexes(document.lines):
        yield from (
            assemble(document.catalog, document.lines, picks) for picks in all_reading_choices(document.lines) or ()
        )


def _fingerprint(deck: Deck) -> object:
    marked = {entry.card.id for entry in deck.entries if entry.role}
    return deck.counts(), marked, copies_by_id(deck.aside), [unread.text for unread in deck.unread]


def _reread(document: Document, text: str) -> Document | None:
    """A list that no longer tells its game by its cards gets a line that does."""
    named = _EDITORS[document.source.file_type].naming_game(document, text)
    for attempt, game in ((text, None), (named, None), (text, document.game.id)):
        try:
            edited = parse_document(document.path, document.source._replace(text=attempt), game)
        except DeckcheckError:
            continue
        if edited.catalog is document.catalog:
            return edited
    return None
