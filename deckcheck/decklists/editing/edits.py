"""Edits that change a file's text in place, so that its labels, headings, comments and unknown cards stay as they were.

An editor offers texts, the least intrusive first. One is taken only if it reads back as exactly the deck intended.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain

from deckcheck.cards.card import Card
from deckcheck.deck.deck import Deck, Entry, copies_by_id, copies_in, too_many_cards_error
from deckcheck.deck.references import Reference
from deckcheck.decklists.assembly import ambiguous_indexes, decks_by_reading, sure_entries
from deckcheck.decklists.document import Document
from deckcheck.decklists.editing.changes import with_its_total, with_totals_mended
from deckcheck.decklists.editing.spelling import Addition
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
    """The document with more copies. `usual_code` is written on a new line, if the reference has no code."""
    deck = document.deck
    if deck.total + copies_in(deck.aside) + copies > document.source.limit:
        raise too_many_cards_error(document.source.limit).at(document.path)
    editor = _editor(document)
    written = reference._replace(code=reference.code or usual_code)
    added = reference.entry(deck.catalog, copies)
    texts: Iterable[str]
    if aside:
        texts, intended = editor.with_line_aside(written, copies), deck._replace(aside=(*deck.aside, added))
    else:
        texts, intended = editor.with_line(written, copies), deck._replace(entries=(*deck.entries, added))
    if entry := _entry_to_add_to(deck.aside if aside else sure_entries(document.catalog, document.lines), reference):
        texts = chain(editor.with_copies(*_item_of(document, entry), entry.copies + copies), texts)
    return _first_faithful(document, texts, intended)


def with_all_added(document: Document, cards: Sequence[tuple[Reference, int, str]]) -> Document | None:
    """The document with so many more of each card, read again only once. None if they must be added one by one.

    The text with each card is its usual code, as for `with_added`.
    """
    deck, sure = document.deck, sure_entries(document.catalog, document.lines)
    is_each_once = len({reference.card.id for reference, _, _ in cards}) == len(cards)
    if not is_each_once or deck.total + sum(copies for _, copies, _ in cards) > document.source.limit:
        return None
    additions = []
    for reference, copies, usual_code in cards:
        entry = _entry_to_add_to(sure, reference)
        written = reference._replace(code=reference.code or usual_code)
        additions.append(Addition(written, copies, _item_of(document, entry) if entry else None))
    added = (reference.entry(deck.catalog, copies) for reference, copies, _ in cards)
    return _if_faithful(document, _editor(document).with_all(additions), deck._replace(entries=(*deck.entries, *added)))


def with_removed(document: Document, card: Card, copies: int, code: str = "", *, aside: bool = False) -> Document:
    """The document with fewer copies. The printing asked for goes first, and the marked leader last."""
    holder = "the cards set aside hold" if aside else "the deck holds"
    while copies:
        deck = Deck(document.catalog, document.deck.aside) if aside else document.deck
        indexes = [index for index, entry in enumerate(deck.entries) if entry.card.id == card.id][::-1]
        indexes.sort(key=lambda index: not _has_code(deck.entries[index], code))
        index, taken = deck.removals(indexes, card, copies, holder)[0]
        document = _with_copies(document, deck.entries[index], deck.entries[index].copies - taken)
        copies -= taken
    return document


def with_leader(document: Document, reference: Reference, replaced: Iterable[Card] = ()) -> Document:
    """Make one of the card's copies the leader, or add one. The old leader stays as a card unless it is `replaced`."""
    for card in replaced:
        document = with_removed(document, card, document.deck.counts()[card.id])
    for _ in [entry for entry in document.deck.entries if entry.role]:
        if not (old := next((entry for entry in document.deck.entries if entry.role), None)):
            break
        line, item = _item_of(document, old)
        try:
            unmarked = _with_entry(document.deck, old, old._replace(role=""))
            document = _first_faithful(document, _editor(document).without_mark(line, item), unmarked)
        except DeckcheckError:
            document = with_added(_with_copies(document, old, 0), item.reference, old.copies)
    if reference.card.id in document.deck.counts():
        document = with_removed(document, reference.card, 1, reference.code)
    deck = document.deck
    led = deck._replace(entries=(*deck.entries, reference.entry(deck.catalog, 1, "named")))
    return _first_faithful(document, _editor(document).with_leader(reference), led)


def with_name(document: Document, line: ReadLine, item: Item, reference: Reference) -> Document:
    """The document with the item naming another card. That may settle other lines too, so only this one is checked."""
    expected = _copies_of(document.deck, reference.card) + item.copies
    for text in _editor(document).with_name(line, item, reference):
        edited = _reread(document, text)
        if edited and _copies_of(edited.deck, reference.card) == expected:
            return edited
    raise _unsafe_edit_error(document)


def _entry_to_add_to(entries: Sequence[Entry], reference: Reference) -> Entry | None:
    """The last line of this printing, unless that is the leader's own or in doubt."""
    for entry in reversed(entries):
        is_alike = entry.card.id == reference.card.id and _has_code(entry, reference.code)
        if is_alike and entry.role != "named" and entry.is_certain:
            return entry
    return None


def with_lines(document: Document, line: ReadLine, new_lines: Sequence[str]) -> Document:
    """The document with a line of its text written anew, to mean whatever it then means."""
    text = TextEditor(document).replacing(line, new_lines)
    return parse_document(document.path, document.source._replace(text=text), document.game.id)


def as_listed(document: Document) -> Document:
    """The document with a total that vouches for its cards as they stand."""
    return _first_faithful(document, [with_its_total(document)], document.deck)


def _has_code(entry: Entry, code: str) -> bool:
    """Whether the entry is of that printing. A number alone fits all of them, but a plain one is not its foil."""
    return entry.code == code if code in entry.card.codes else entry.code.startswith(code)


def _copies_of(deck: Deck, card: Card) -> int:
    return copies_by_id(deck.entries + deck.aside)[card.id]


def _item_of(document: Document, entry: Entry) -> tuple[ReadLine, Item]:
    is_aside = any(other is entry for other in document.deck.aside)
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
    return _first_faithful(document, _editor(document).with_copies(*_item_of(document, entry), copies), intended)


def _with_entry(deck: Deck, old: Entry, new: Entry) -> Deck:
    def changed(entries: tuple[Entry, ...]) -> tuple[Entry, ...]:
        replaced = (new if entry is old else entry for entry in entries)
        return tuple(entry for entry in replaced if entry.copies)

    return deck._replace(entries=changed(deck.entries), aside=changed(deck.aside))


def _editor(document: Document) -> TextEditor | TomlEditor:
    require_editable(document)
    return _EDITORS[document.source.file_type](document)


def _first_faithful(document: Document, texts: Iterable[str], intended: Deck) -> Document:
    """The first of the texts that reads back as the deck intended."""
    for text in texts:
        if edited := _if_faithful(document, text, intended):
            return edited
    raise _unsafe_edit_error(document)


def _if_faithful(document: Document, text: str, intended: Deck) -> Document | None:
    """The document with this text and its totals still right, if it is the deck intended and nothing else differs."""
    edited = _reread(document, text)
    if edited and (mended := with_totals_mended(document, edited)):
        edited = _reread(document, mended)
    if not edited or _fingerprint(edited.deck) != _fingerprint(intended):
        return None
    return edited if _settings_of(document) == _settings_of(edited) and _has_same_doubts(document, edited) else None


def _settings_of(document: Document) -> object:
    return document.name, document.notes, document.format, document.goals


def _has_same_doubts(before: Document, after: Document) -> bool:
    """Whether the readings differ as they did in the cards not edited, and each has the copies that were added."""
    doubts_before, doubts_after = len(ambiguous_indexes(before.lines)), len(ambiguous_indexes(after.lines))
    if not doubts_after or doubts_after > doubts_before:
        return not doubts_after
    old, new = before.deck.counts(), after.deck.counts()
    added, edited = new - old, (new - old) + (old - new)
    old_ways, new_ways = (
        [deck.counts() for deck in decks_by_reading(each.catalog, each.lines)] for each in (before, after)
    )

    def other_cards(ways: list[Counter[str]]) -> set[frozenset[tuple[str, int]]]:
        return {frozenset(pair for pair in counts.items() if pair[0] not in edited) for counts in ways}

    def fewest(ways: list[Counter[str]], card_id: str) -> int:
        return min(counts[card_id] for counts in ways)

    has_them_all = all(fewest(new_ways, card_id) >= fewest(old_ways, card_id) + more for card_id, more in added.items())
    return has_them_all and other_cards(new_ways) <= other_cards(old_ways)


def _unsafe_edit_error(document: Document) -> DeckcheckError:
    if doubts := ambiguous_indexes(document.lines):
        cause = (
            "this line has two readings, and the edit would change which is taken. Nothing was changed; "
            "settle it with `deckcheck check --fix`"
        )
        return DeckcheckError(cause, document.path, document.lines[doubts[0]].number)
    cause = "this edit would change how other lines are read, so nothing was changed; make it in the file by hand"
    return DeckcheckError(cause, document.path)


def _fingerprint(deck: Deck) -> object:
    marked = {entry.card.id for entry in deck.entries if entry.role}
    return deck.counts(), marked, copies_by_id(deck.aside), [unread.text for unread in deck.unread]


def _reread(document: Document, text: str) -> Document | None:
    """The document with this text, or None if it is unreadable. One that no longer tells its game gains that line."""
    named = _EDITORS[document.source.file_type].naming_game(document, text)
    for attempt, game in ((text, None), (named, None), (text, document.game.id)):
        try:
            edited = parse_document(document.path, document.source._replace(text=attempt), game)
        except DeckcheckError:
            continue
        if edited.catalog is document.catalog:
            return edited
    return None
