"""Adding the cards that a user names to a deck's file, or taking them out. All of an edit is made, or none."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from deckcheck.building.card_line import items_in_arguments
from deckcheck.building.collection import format_to_edit_by
from deckcheck.building.workbench import RuleBrokenError, Workbench
from deckcheck.cards.card import Card
from deckcheck.cards.catalog import Catalog
from deckcheck.checking.report import Report
from deckcheck.checking.wording.tallies import tallies_in_words
from deckcheck.checking.wording.unknown_cards import suggestions_for
from deckcheck.deck.deck import Deck, copies_by_id
from deckcheck.deck.references import Fit, Reference, named_card, reference_to
from deckcheck.decklists.document import COLLECTION, Document
from deckcheck.decklists.editing.edits import require_editable
from deckcheck.decklists.load import MEGABYTES_IN_COLLECTION, load_document
from deckcheck.decklists.reading import Item
from deckcheck.decklists.samples import is_a_share_code
from deckcheck.errors import DeckcheckError, RefusedEditError
from deckcheck.files.inputs import is_a_pipe, read_named
from deckcheck.files.locking import locked
from deckcheck.findings import Finding
from deckcheck.phrases import quoted
from deckcheck.rules.format import Format

_MOST_OFFERED, _MOST_SEARCHED = 20, 200
# Settles a name that is not exact, given the cards that it may mean. It raises if it cannot.
Chooser = Callable[[Catalog, Reference, list[Card]], Card]


class DeckFile(NamedTuple):
    """A file to edit, with what the user says of its game and format."""

    path: str
    game: str | None = None
    format_name: str | None = None

    def open(self) -> Document:
        if self.path == "-":
            raise DeckcheckError("standard input cannot be edited; name a file")
        require_a_file(self.path)
        document = load_document(self.path, self.game, is_collection=self.format_name == COLLECTION)
        require_editable(document)
        return document


class CardChange(NamedTuple):
    """`held` is the number of copies after the edit."""

    card: Card
    difference: int
    held: int
    is_aside: bool

    def to_json(self) -> dict[str, object]:
        return {"card": self.card.name, "change": self.difference, "copies": self.held, "aside": self.is_aside}


class EditResult(NamedTuple):
    """A deck's report after an edit. A new deck has none from `before`."""

    report: Report
    before: Report | None = None
    changes: Sequence[CardChange] = ()
    warnings: Sequence[str] = ()

    @property
    def is_collection(self) -> bool:
        return self.report.format is not None and not self.report.format.rules

    @property
    def is_unfinished(self) -> bool:
        return any(finding.severity == "error" and finding.is_shortfall for finding in self.report.findings)

    @property
    def new_leader(self) -> Card | None:
        return None if self.before and self.before.leader is self.report.leader else self.report.leader

    @property
    def new_findings(self) -> list[Finding]:
        """What the edit brought about. That cards are lacking is left to the tallies."""
        earlier = self.before.findings if self.before else []
        weighty = [finding for finding in self.report.findings if finding.severity != "note"]
        said = {(finding.rule, finding.message) for finding in earlier}
        return [
            finding for finding in weighty if not finding.is_shortfall and (finding.rule, finding.message) not in said
        ]

    def to_json(self) -> dict[str, object]:
        data: dict[str, object] = {"changed": True}
        if changes := [change.to_json() for change in self.changes]:
            data["changes"] = changes
        if self.is_collection:
            return {**data, "collection": {"path": self.report.path, "total": self.report.total}}
        return {**data, "standing": tallies_in_words(self.report), "deck": self.report.to_json()}


def require_a_file(path: str) -> None:
    """Raises for a deck that can be read but not written back."""
    if is_a_share_code(path):
        raise DeckcheckError("a share code cannot be edited; make a file of it with `deckcheck new FILE --from CODE`")
    if is_a_pipe(path):
        raise DeckcheckError("not a regular file, so it cannot be edited", path)


def add_cards(
    file: DeckFile, words: Sequence[str], copies: int, choose: Chooser, *, as_leader: bool = False, force: bool = False
) -> EditResult:
    """Add the cards that the words name, each `copies` times."""
    document = file.open()
    items = _multiplied(items_in_arguments(document.catalog, words), copies)
    if as_leader and (len(items) > 1 or items[0].copies > 1):
        raise DeckcheckError("--leader is one card, so it cannot go with -n or with several")
    items = _settled_items(file, document, items, choose, as_leader)
    return _guarded_edit(file, document, items, lambda bench: _add_all(bench, items, as_leader, force))


def replace_cards(
    file: DeckFile,
    old: str,
    new: Sequence[str],
    copies: int,
    choose: Chooser,
    *,
    as_leader: bool = False,
    force: bool = False,
) -> EditResult:
    """Put in the `new` cards for the `old` ones, as one step. One old card without a count goes as often as needed."""
    document = file.open()
    coming = _settled_items(
        file, document, _multiplied(items_in_arguments(document.catalog, new), copies), choose, as_leader
    )
    going = _held_items(document, [old], 1, choose)
    is_one_uncounted_card = len(going) == 1 and going[0].copies == 1 and not going[0].count_style
    if is_one_uncounted_card:
        going = [going[0]._replace(copies=sum(item.copies for item in coming))]
    if any(item.is_aside or item.role for item in (*coming, *going)):
        raise DeckcheckError("--replace takes plain cards, with no mark beside them; nothing was changed")
    return _guarded_edit(file, document, [*coming, *going], lambda bench: _swap(bench, going, coming, as_leader, force))


def _settled_items(
    file: DeckFile, document: Document, items: list[Item], choose: Chooser, as_leader: bool
) -> list[Item]:
    """The items, each with the one card that it means."""
    format_ = format_to_edit_by(document, file.format_name) if as_leader else None
    return [
        item._replace(reference=settled(document.catalog, item.reference, choose, to_lead=format_)) for item in items
    ]


def _swap(bench: Workbench, going: list[Item], coming: list[Item], as_leader: bool, force: bool) -> None:
    if not as_leader and not any(bench.can_only_lead(item.reference) for item in coming):
        out, into = ([(item.reference, item.copies) for item in items] for items in (going, coming))
        bench.exchange(out, into, force=force)
    elif [item.copies for item in (*going, *coming)] == [1, 1]:
        bench.swap(going[0].reference, coming[0].reference, leads=True, force=force)
    else:
        raise DeckcheckError(f"a new {bench.deck.game.leader_word} replaces one card; nothing was changed")


def _guarded_edit(
    file: DeckFile, document: Document, items: Sequence[Item], change: Callable[[Workbench], None]
) -> EditResult:
    try:
        return _edit(file, document, items, change)
    except RuleBrokenError as error:
        ways_round = "--force does it anyway, as does --collection if the file is one"
        raise RefusedEditError(f"that would make {error}. Nothing was changed; {ways_round}.") from None


def _add_all(bench: Workbench, items: list[Item], as_leader: bool, force: bool) -> None:
    ordinary = [
        item for item in items if not (as_leader or item.role or item.is_aside or bench.can_only_lead(item.reference))
    ]
    if len(ordinary) > 1 and bench.add_at_once([(item.reference, item.copies) for item in ordinary], force=force):
        items = [item for item in items if item not in ordinary]
    for item in items:
        _add(bench, item, as_leader, force)


def _add(bench: Workbench, item: Item, as_leader: bool, force: bool) -> None:
    # Making a card the leader takes a copy that the deck has, or else adds one.
    names_the_leader = as_leader or item.role == "named"
    if copies := item.copies - 1 if names_the_leader else item.copies:
        bench.add(item.reference, copies, aside=item.is_aside, force=force)
    if names_the_leader or item.role:
        bench.set_leader(item.reference, force=force)


def remove_cards(file: DeckFile, words: Sequence[str], copies: int, choose: Chooser) -> EditResult:
    """Take out the cards that the words name, each `copies` times."""
    document = file.open()
    items = _held_items(document, words, copies, choose)
    return _edit(file, document, items, lambda bench: _remove_all(bench, items))


def _held_items(document: Document, words: Sequence[str], copies: int, choose: Chooser) -> list[Item]:
    unknown_card = _held_as_written(document.deck, " ".join(words))
    items = _multiplied([Item(unknown_card)] if unknown_card else items_in_arguments(document.catalog, words), copies)
    return [item._replace(reference=_held(document.deck, item.reference, choose)) for item in items]


def _remove_all(bench: Workbench, items: list[Item]) -> None:
    for item in items:
        bench.remove(item.reference.card, item.copies, item.reference.code, aside=item.is_aside)


def settled(catalog: Catalog, reference: Reference, choose: Chooser, *, to_lead: Format | None = None) -> Reference:
    """The reference if it surely means one card; or else one to the card that the user chooses.

    For a card that is `to_lead` in a format, only those that can are offered, if there are any.
    """
    if reference.fit >= Fit.PART_OF_NAME:
        return reference
    candidates = suggestions_for(catalog, reference, _MOST_SEARCHED)
    if to_lead:
        tests = to_lead.leader_filters
        candidates = [card for card in candidates if all(test.matches(card) for test in tests)] or candidates
    return reference_to(choose(catalog, reference, candidates[:_MOST_OFFERED]))


def _held(deck: Deck, reference: Reference, choose: Chooser) -> Reference:
    """As `settled`, but the deck's own cards come first, unknown ones too."""
    if reference.card.is_known:
        return reference
    if unknown_card := _held_as_written(deck, reference.text):
        return unknown_card
    candidates = suggestions_for(deck.catalog, reference, _MOST_SEARCHED)
    counts = deck.counts()
    held = [card for card in candidates if card.id in counts]
    return reference_to(choose(deck.catalog, reference, held or candidates[:_MOST_OFFERED]))


def _held_as_written(deck: Deck, text: str) -> Reference | None:
    """The deck's unknown card that is written so, if any. Its words may look like a count, or like several cards."""
    try:
        card = named_card(deck._replace(entries=deck.entries + deck.aside), text)
    except DeckcheckError:
        return None
    return None if card.is_known else reference_to(card)


def _multiplied(items: list[Item], copies: int) -> list[Item]:
    if not all(item.copies for item in items):
        raise DeckcheckError("a count of 0 is no card; nothing was changed")
    if copies > 1 and any(item.count_style or item.copies > 1 for item in items):
        raise DeckcheckError("the count is given twice, by -n and beside a card; nothing was changed")
    return [item._replace(copies=item.copies * copies) for item in items]


def _edit(file: DeckFile, document: Document, items: Sequence[Item], change: Callable[[Workbench], None]) -> EditResult:
    with locked(Path(file.path)):
        # Another edit may have been saved in the meantime, and must count too.
        if read_named(file.path, MEGABYTES_IN_COLLECTION) != document.source.on_disk:
            document = file.open()
        bench = Workbench(document, format_to_edit_by(document, file.format_name))
        before = bench.report
        change(bench)
        bench.save()
    touched = {(item.reference.card.id, item.is_aside): item for item in items}.values()
    changes = [_change_of(item, document.deck, bench.deck) for item in touched]
    remarks = [f"{quoted(item.remark)} names no card, and was passed over" for item in items if item.remark]
    return EditResult(bench.report, before, changes, [*remarks, *bench.warnings])


def _change_of(item: Item, before: Deck, after: Deck) -> CardChange:
    card = item.reference.card
    old, new = (copies_by_id(deck.aside if item.is_aside else deck.entries)[card.id] for deck in (before, after))
    return CardChange(card, new - old, new, item.is_aside)
