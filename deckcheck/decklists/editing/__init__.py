"""Edits that change a file's text in place, so that its comments, order and unknown cards stay as they were.

An editor offers texts, the least intrusive first. One is taken only if it reads back as exactly the deck intended.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from itertools import chain

from deckcheck.cards.card import Card
from deckcheck.decklists.deck import MAX_CARDS, Deck, Entry, too_many_cards
from deckcheck.decklists.editing.text import TextEditor
from deckcheck.decklists.editing.toml import TomlEditor
from deckcheck.decklists.load import parse_deck
from deckcheck.decklists.references import Reference
from deckcheck.findings import DeckcheckError, RefusedEditError, plural, quoted

_EDITORS: dict[str, type[TextEditor | TomlEditor]] = {"text": TextEditor, "toml": TomlEditor}


def is_editable(deck: Deck) -> bool:
    return deck.source.file_type in _EDITORS


def require_editable(deck: Deck) -> None:
    if not is_editable(deck) or deck.path == "-":
        raise DeckcheckError("only TOML and text files can be edited; make one with `deckcheck convert`", deck.path)


def with_added(deck: Deck, reference: Reference, copies: int) -> Deck:
    if deck.total + copies > MAX_CARDS:
        raise too_many_cards().at(deck.path)
    own = [entry for entry in deck.entries if entry.card.id == reference.card.id and entry.role != "named"]
    own = [entry for entry in own if entry.reference.code.startswith(reference.code)]
    editor = _editor(deck)
    texts = chain(
        editor.with_copies(own[-1], own[-1].copies + copies) if own else (), editor.with_line(reference, copies)
    )
    return _taken(deck, texts, {reference.card.id: copies}, deck.marked_leader)


def with_removed(deck: Deck, card: Card, copies: int, code: str = "") -> Deck:
    """Takes the printing asked for first, and the marked leader last."""
    held = deck.counts()[card.id]
    if copies > held:
        holds = f"only {plural(held, 'copy', 'copies')} of" if held else "no"
        raise RefusedEditError(f"the deck holds {holds} {quoted(card.name)}; nothing was changed")
    while copies:
        own = [entry for entry in reversed(deck.entries) if entry.card.id == card.id]
        entry = min(
            own, key=lambda entry: (bool(entry.role) and entry.copies == 1, not entry.reference.code.startswith(code))
        )
        taken = min(copies, entry.copies - (bool(entry.role) and entry.copies > 1))
        deck, copies = _with_copies(deck, entry, entry.copies - taken), copies - taken
    return deck


def with_leader(deck: Deck, reference: Reference, replaced: Iterable[Card] = ()) -> Deck:
    """Make one of the card's copies the leader, or add one. The old leader stays as a card unless it is `replaced`."""
    for card in replaced:
        deck = with_removed(deck, card, deck.counts()[card.id])
    while old := next((entry for entry in deck.entries if entry.role), None):
        others = next((entry.card for entry in deck.entries if entry.role and entry is not old), None)
        try:
            deck = _taken(deck, _editor(deck).without_mark(old), {}, others)
        except DeckcheckError:
            deck = with_added(_with_copies(deck, old, 0), old.reference, old.copies)
    if reference.card.id in deck.counts():
        deck = with_removed(deck, reference.card, 1, reference.code)
    return _taken(deck, _editor(deck).with_leader(reference), {reference.card.id: 1}, reference.card)


def with_replaced(deck: Deck, entry: Entry, reference: Reference) -> Deck:
    """The same entry, naming another card."""
    leader = reference.card if entry is next((own for own in deck.entries if own.role), None) else deck.marked_leader
    changes = {entry.card.id: -entry.copies, reference.card.id: entry.copies}
    return _taken(deck, _editor(deck).with_name(entry, reference), changes, leader)


def _with_copies(deck: Deck, entry: Entry, copies: int) -> Deck:
    leader = next((own.card for own in deck.entries if own.role and (copies or own is not entry)), None)
    return _taken(deck, _editor(deck).with_copies(entry, copies), {entry.card.id: copies - entry.copies}, leader)


def _editor(deck: Deck) -> TextEditor | TomlEditor:
    require_editable(deck)
    return _EDITORS[deck.source.file_type](deck)


def _taken(deck: Deck, texts: Iterable[str], changes: dict[str, int], leader: Card | None) -> Deck:
    counts = Counter(deck.counts())
    counts.update(changes)

    def essence(own: Deck) -> object:
        return own.name, own.notes, own.format, [doubt.text for doubt in own.doubts]

    for text in texts:
        edited = _reread(deck, text)
        if edited and edited.counts() == +counts and essence(edited) == essence(deck):
            marked = edited.marked_leader
            if (marked and marked.id) == (leader and leader.id):
                restated = TextEditor(edited).with_total_moved(deck) if edited.stated_totals else None
                return (restated and _reread(deck, restated)) or edited
    cause = "this edit would change how other lines are read, so nothing was changed; settle its unknown lines first"
    raise DeckcheckError(cause, deck.path)


def _reread(deck: Deck, text: str) -> Deck | None:
    """A list that no longer tells its game by its cards gets a line that does."""
    named = _EDITORS[deck.source.file_type].naming_game(deck, text)
    for attempt, game in ((text, None), (named, None), (text, deck.game.id)):
        try:
            edited = parse_deck(deck.path, deck.source._replace(text=attempt), game)
        except DeckcheckError:
            continue
        if edited.catalog is deck.catalog:
            return edited
    return None
