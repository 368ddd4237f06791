"""`deckcheck new`, `add` and `remove`."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import click

from deckcheck.building.card_line import items_in
from deckcheck.building.collection import format_to_edit_by
from deckcheck.building.convert import converted
from deckcheck.building.workbench import Workbench
from deckcheck.cards.card import Card
from deckcheck.cards.catalog import ENGLISH, Catalog
from deckcheck.cards.store.loading import store
from deckcheck.checking.check import Report, check_document
from deckcheck.checking.wording.tallies import tallies_in_words
from deckcheck.checking.wording.unknown_cards import card_details, suggestions_for
from deckcheck.cli import options
from deckcheck.cli.output import is_interactive, joined, print_error, print_json, print_lines, wrapped
from deckcheck.cli.prompts import pick_card
from deckcheck.cli.views.reports import finding_lines, verdict_word
from deckcheck.deck.deck import Deck, copies_by_id
from deckcheck.deck.references import Fit, Reference, named_card, reference_to, resolve
from deckcheck.deck.remarks import RemarkKind
from deckcheck.decklists.document import COLLECTION, Document
from deckcheck.decklists.editing.edits import is_editable, require_editable
from deckcheck.decklists.filetypes import type_for_new_file
from deckcheck.decklists.load import load_document
from deckcheck.decklists.reading import Item
from deckcheck.errors import DeckcheckError, RefusedEditError
from deckcheck.files.locking import locked
from deckcheck.files.saving import save
from deckcheck.files.text import normalized
from deckcheck.findings import Finding
from deckcheck.phrases import plural, quoted, sentences

_WAYS_ROUND = "--force does it anyway, as does --collection if the file is one"
_MOST_OFFERED, _MOST_SEARCHED = 20, 200
_edit_options = options.together(
    options.deck_argument,
    click.argument("words", metavar="CARDS", nargs=-1, required=True, shell_complete=options.complete_card),
    click.option("-n", "--copies", type=click.IntRange(1), default=1, metavar="N", help="How many. Default: 1."),
    click.option("--collection", is_flag=True, help="The file is a collection, which has no rules."),
    options.game_option,
    options.format_option,
    options.lang_option,
    options.json_option,
)


@click.command()
@click.argument("file", type=options.FILE)
@options.game_option
@options.leader_option("The card that leads.")
@click.option("--from", "start", metavar="DECK", type=options.FILE, help="Start from a file or a sample deck.")
@click.option("--name", help="The deck's title.")
@click.option("--collection", is_flag=True, help="Start a collection, which has no rules, instead of a deck.")
@options.format_option
@options.overwrite_option
@options.json_option
def new(
    file: str,
    game: str | None,
    leader: str | None,
    start: str | None,
    name: str | None,
    collection: bool,
    format_name: str | None,
    force: bool,
    as_json: bool,
) -> None:
    """Start a deck file.

    It is TOML unless its extension says otherwise. `deckcheck games` lists the sample decks.

    \b
    Examples:
      deckcheck new marth.toml --game cipher --leader "Marth, Altean Prince"
      deckcheck new army.txt --from first-army
    """
    file_type = type_for_new_file(file)
    source = _starting_deck(file, start, game)
    format_name = COLLECTION if collection else format_name
    deck = source._replace(path=file, name=name or source.name, format=format_name or source.format)
    warnings: list[str] = []
    if not start or name or format_name or not _can_be_copied(deck, file_type):
        deck, warnings = converted(deck, file_type if file_type in ("toml", "text") else "toml", file)
    if leader:
        bench = Workbench(deck, format_to_edit_by(deck, None))
        bench.set_leader(
            _chosen(deck.catalog, resolve(deck.catalog, normalized(leader).strip()), ENGLISH, as_json), force=force
        )
        deck = bench.document
    if file_type != deck.source.file_type:
        deck, more = converted(deck, file_type, file)
        warnings += more
    report = check_document(deck, format_to_edit_by(deck, None))
    save(Path(file), deck.source.data, overwrite=force)
    for warning in warnings:
        print_error(warning, "warning")
    _show([f"Made {file}" + (f", led by {report.leader.name}" if report.leader else "")], report, None, as_json)


def _starting_deck(file: str, start: str | None, game: str | None) -> Document:
    if not start:
        if not game:
            raise DeckcheckError(f"say which game with --game ({', '.join(store().game_ids)}), or start --from a deck")
        return Document(file, Deck(store().catalog(game)))
    deck = options.open_deck(start, game)
    if game and any(remark.about is RemarkKind.OTHER_GAME for remark in deck.remarks):
        raise DeckcheckError(f"this is not a {deck.game.name} deck", start)
    return deck


def _can_be_copied(deck: Document, file_type: str) -> bool:
    """As it is, with its layout and comments."""
    lacks_codes = deck.game.saves_codes and any(own.card.codes and not own.code for own in deck.deck.entries)
    return not lacks_codes and file_type == deck.source.file_type and is_editable(deck)


@click.command()
@_edit_options
@click.option(
    "--leader", "as_leader", is_flag=True, help="Make it the leader; a copy in the deck is used if there is one."
)
@click.option("--force", is_flag=True, help="Add it even if that breaks a maximum.")
def add(
    path: str,
    words: tuple[str, ...],
    copies: int,
    collection: bool,
    game: str | None,
    format_name: str | None,
    lang: str,
    as_json: bool,
    as_leader: bool,
    force: bool,
) -> None:
    """Add cards to a deck.

    CARDS is whatever a line of a list can hold. For a name that is not exact, a terminal offers candidates, and a
    script gets them with exit 2. An edit that breaks a maximum is refused with exit 1. All are added, or none.

    \b
    Example:
      deckcheck new knights.toml --game cipher
      deckcheck add knights.toml "3x Cain, Red Knight; 2 B01-010"
    """
    format_name = COLLECTION if collection else format_name
    catalog = _open(path, game, format_name).catalog
    items = _counted(items_in(catalog, " ".join(words)), copies)
    if as_leader and (len(items) > 1 or items[0].copies > 1):
        raise DeckcheckError("--leader is one card, so it cannot go with -n or with several")
    items = [item._replace(reference=_chosen(catalog, item.reference, lang, as_json)) for item in items]

    def change(bench: Workbench) -> None:
        try:
            for item in items:
                leads = as_leader or item.role == "named"
                if others := item.copies - leads:
                    bench.add(item.reference, others, aside=item.is_aside, force=force)
                if leads or item.role:
                    bench.set_leader(item.reference, force=force)
        except RefusedEditError as error:
            raise RefusedEditError(f"that would make {error}. Nothing was changed; {_WAYS_ROUND}.") from None

    _edit(path, game, format_name, items, change, lang, as_json)


@click.command()
@_edit_options
def remove(
    path: str,
    words: tuple[str, ...],
    copies: int,
    collection: bool,
    game: str | None,
    format_name: str | None,
    lang: str,
    as_json: bool,
) -> None:
    """Take cards out of a deck.

    CARDS is whatever a line of a list can hold. An unknown card can be named as it is written in the list. The leader's
    own copy goes last.

    \b
    Example:
      deckcheck new thinned.txt --from first-army
      deckcheck remove thinned.txt "2 Wizards, 1 Priest"
    """
    format_name = COLLECTION if collection else format_name
    document, text = _open(path, game, format_name), " ".join(words)
    held_as_written = _held_as_written(document, text)
    items = _counted([Item(held_as_written)] if held_as_written else items_in(document.catalog, text), copies)
    items = [item._replace(reference=_held(document, item.reference, lang, as_json)) for item in items]

    def change(bench: Workbench) -> None:
        for item in items:
            bench.remove(item.reference.card, item.copies, item.reference.code, aside=item.is_aside)

    _edit(path, game, format_name, items, change, lang, as_json)


def _counted(items: list[Item], copies: int) -> list[Item]:
    if not all(item.copies for item in items):
        raise DeckcheckError("a count of 0 is no card; nothing was changed")
    if copies > 1 and any(item.count_style or item.copies > 1 for item in items):
        raise DeckcheckError("the count is given twice, by -n and beside a card; nothing was changed")
    return [item._replace(copies=item.copies * copies) for item in items]


def _held_as_written(document: Document, text: str) -> Reference | None:
    """One of the deck's unknown cards, whose words may look like a count or like several cards."""
    deck = document.deck
    try:
        card = named_card(deck._replace(entries=deck.entries + deck.aside), text)
    except DeckcheckError:
        return None
    return None if card.is_known else reference_to(card)


def _held(document: Document, reference: Reference, lang: str, as_json: bool) -> Reference:
    if reference.card.is_known:
        return reference
    return _held_as_written(document, reference.text) or _chosen(document.catalog, reference, lang, as_json, document)


def _open(path: str, game: str | None, format_name: str | None) -> Document:
    if path == "-":
        raise DeckcheckError("standard input cannot be edited; name a file")
    options.require_a_file(path)
    deck = load_document(path, game, is_collection=format_name == COLLECTION)
    require_editable(deck)
    return deck


def _chosen(
    catalog: Catalog, reference: Reference, lang: str, as_json: bool, among: Document | None = None
) -> Reference:
    if reference.fit >= Fit.PART_OF_NAME:
        return reference
    text, cards = reference.text, suggestions_for(catalog, reference, _MOST_SEARCHED if among else _MOST_OFFERED)
    if among:
        held = among.deck.counts()
        cards = [card for card in cards if card.id in held] or cards[:_MOST_OFFERED]
    if cards and is_interactive() and not as_json:
        print_lines(f"No card is called exactly {quoted(text)}.")
        if card := pick_card(catalog, cards, lang):
            return reference_to(card)
        raise DeckcheckError("no card was chosen; nothing was changed")
    if as_json:
        print_json({"changed": False, "candidates": [card.name for card in cards]})
    offered = "".join(
        f"\n  {catalog.name_in(card, lang)}  ({', '.join(card_details(catalog, card))})" for card in cards
    )
    cause = sentences(f"no card is called exactly {quoted(text)}; nothing was changed.", catalog.update_advice)
    raise DeckcheckError(f"{cause} Candidates:{offered}" if cards else cause)


def _edit(
    path: str,
    game: str | None,
    format_name: str | None,
    items: Sequence[Item],
    change: Callable[[Workbench], None],
    lang: str,
    as_json: bool,
) -> None:
    """The deck is read again under the lock, so that edits made at the same time all count."""
    with locked(Path(path)):
        document = _open(path, game, format_name)
        bench = Workbench(document, format_to_edit_by(document, format_name))
        before, old_deck = bench.report, bench.deck
        change(bench)
        bench.save()
    for remark in filter(None, (item.remark for item in items)):
        print_error(f"{quoted(remark)} names no card, and was passed over", "warning")
    touched = {(item.reference.card.id, item.is_aside): item for item in items}.values()
    changes = [_Change.of(item, old_deck, bench.deck) for item in touched]
    lines = [own.in_words(bench.deck.catalog, lang) for own in changes]
    if (leader := bench.report.leader) and leader is not before.leader:
        name = "this card" if leader is changes[-1].card else bench.deck.catalog.name_in(leader, lang)
        lines[-1] += f"; the {bench.deck.game.leader_word} is {name}"
    facts = [own.to_json() for own in changes]
    _show(lines, bench.report, before, as_json, {**facts[0], "changes": facts})


class _Change(NamedTuple):
    card: Card
    difference: int
    held: int
    is_aside: bool

    @classmethod
    def of(cls, item: Item, before: Deck, after: Deck) -> _Change:
        card = item.reference.card
        old, new = (copies_by_id(deck.aside if item.is_aside else deck.entries)[card.id] for deck in (before, after))
        return cls(card, new - old, new, item.is_aside)

    def in_words(self, catalog: Catalog, lang: str) -> str:
        name = catalog.name_in(self.card, lang)
        return (
            f"{self.difference:+} {name} (now {self.held}{' set aside' * self.is_aside})" if self.difference else name
        )

    def to_json(self) -> dict[str, object]:
        return {"card": self.card.name, "change": self.difference, "copies": self.held, "aside": self.is_aside}


def _show(
    lines: list[str], report: Report, before: Report | None, as_json: bool, facts: dict[str, object] | None = None
) -> None:
    if report.format and not report.format.rules:
        _show_collection(lines, report, as_json, facts)
        return
    if as_json:
        print_json({"changed": True, **(facts or {}), "standing": tallies_in_words(report), "deck": report.to_json()})
        return
    is_unfinished = any(finding.severity == "error" and _is_a_shortfall(finding) for finding in report.findings)
    print_lines(*(part for line in lines for part in wrapped(line)))
    print_lines(
        joined(". ".join(tallies_in_words(report)) + ".", "" if is_unfinished else verdict_word(report.verdict))
    )
    for finding in _news(report, before):
        print_lines(*finding_lines(finding))


def _is_a_shortfall(finding: Finding) -> bool:
    return (finding.actual or 0) < (finding.allowed or 0)


def _news(report: Report, before: Report | None) -> list[Finding]:
    """What the edit brought about. That cards are lacking is said by the tallies."""
    told = {(finding.rule, finding.message) for finding in before.findings} if before else set()
    weighty = (own for own in report.findings if own.severity != "note" and not _is_a_shortfall(own))
    return [finding for finding in weighty if (finding.rule, finding.message) not in told]


def _show_collection(lines: list[str], report: Report, as_json: bool, facts: dict[str, object] | None) -> None:
    """It has no verdict."""
    if as_json:
        print_json({"changed": True, **(facts or {}), "collection": {"path": report.path, "total": report.total}})
    else:
        print_lines(
            *(part for line in lines for part in wrapped(line)), f"{plural(report.total, 'card')} in the collection."
        )
