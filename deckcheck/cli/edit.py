"""`deckcheck new`, `add` and `remove`."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

import click

from deckcheck.app.check import Report, check_document, format_for
from deckcheck.app.convert import converted
from deckcheck.app.wording.standing import standing
from deckcheck.app.workbench import Workbench
from deckcheck.cards.card import Card
from deckcheck.cards.catalog import Catalog
from deckcheck.cards.lookup import suggest
from deckcheck.cards.store import store
from deckcheck.cli import options
from deckcheck.cli.output import complain, is_interactive, joined, say, say_json, wrapped
from deckcheck.cli.prompts import pick_card
from deckcheck.cli.reports import finding_lines, verdict_word
from deckcheck.deck.deck import Deck
from deckcheck.deck.references import Fit, Reference, named_card, reference_to, resolve
from deckcheck.deck.remarks import About
from deckcheck.decklists.document import Document
from deckcheck.decklists.editing import is_editable, require_editable
from deckcheck.decklists.filetypes import type_for_new_file
from deckcheck.decklists.load import load_document
from deckcheck.files.saving import locked, save
from deckcheck.files.text import plain
from deckcheck.findings import DeckcheckError, RefusedEditError, quoted

_edit_options = options.together(
    options.deck_argument,
    click.argument("words", metavar="CARD", nargs=-1, required=True, shell_complete=options.complete_card),
    click.option("-n", "--copies", type=click.IntRange(1), default=1, metavar="N", help="How many. Default: 1."),
    options.game_option,
    options.format_option,
    options.json_option,
)


@click.command()
@click.argument("file", type=options.FILE)
@options.game_option
@options.leader_option("The card that leads.")
@click.option("--from", "start", metavar="DECK", type=options.FILE, help="Start from a file or a sample deck.")
@click.option("--name", help="The deck's title.")
@options.format_option
@options.overwrite_option
@options.json_option
def new(
    file: str,
    game: str | None,
    leader: str | None,
    start: str | None,
    name: str | None,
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
    if not start and not game:
        raise DeckcheckError(f"say which game with --game ({', '.join(store().game_ids)}), or start --from a deck")
    deck = options.open_deck(start, game) if start else Document(file, Deck(store().catalog(game or "")))
    if game and any(remark.about is About.OTHER_GAME for remark in deck.remarks):
        raise DeckcheckError(f"this is not a {deck.game.name} deck", start)
    file_type = type_for_new_file(file)
    deck = deck._replace(path=file, name=name or deck.name, format=format_name or deck.format)
    warnings: list[str] = []
    if not start or name or format_name or file_type != deck.source.file_type or not is_editable(deck):
        deck, warnings = converted(deck, file_type if file_type in ("toml", "text") else "toml", file)
    if leader:
        bench = Workbench(deck)
        bench.set_leader(_chosen(deck.catalog, leader, as_json), force=force)
        deck = bench.document
    if file_type != deck.source.file_type:
        deck, more = converted(deck, file_type, file)
        warnings += more
    report = check_document(deck, format_for(deck))
    save(Path(file), deck.source.data, overwrite=force)
    for warning in warnings:
        complain(warning, "warning")
    _show(f"Made {file}" + (f", led by {report.leader.name}" if report.leader else ""), report, None, as_json)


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
    game: str | None,
    format_name: str | None,
    as_json: bool,
    as_leader: bool,
    force: bool,
) -> None:
    """Add a card to a deck.

    Name the card exactly, or by its code. Otherwise a terminal offers candidates, and a script gets them with exit 2.
    An edit that breaks a maximum is refused with exit 1.

    \b
    Example:
      deckcheck new knights.toml --game cipher
      deckcheck add knights.toml "Cain, Red Knight" -n 3
    """
    if as_leader and copies != 1:
        raise DeckcheckError("--leader is one card, so it cannot go with -n")
    reference = _chosen(_open(path, game).catalog, " ".join(words), as_json)

    def change(bench: Workbench) -> None:
        try:
            if as_leader:
                bench.set_leader(reference, force=force)
            else:
                bench.add(reference, copies, force=force)
        except RefusedEditError as error:
            raise RefusedEditError(f"that would make {error}. Nothing was changed; --force does it anyway.") from None

    _edit(path, game, format_name, as_json, reference.card, change)


@click.command()
@_edit_options
def remove(
    path: str, words: tuple[str, ...], copies: int, game: str | None, format_name: str | None, as_json: bool
) -> None:
    """Take a card out of a deck.

    An unknown card can be named as it is written in the list. The leader's own copy goes last.

    \b
    Example:
      deckcheck new thinned.txt --from first-army
      deckcheck remove thinned.txt Wizard -n 2
    """
    deck, text = _open(path, game), " ".join(words)
    try:
        card = named_card(deck.deck, text)
    except DeckcheckError:
        card = _chosen(deck.catalog, text, as_json, among=deck).card
    code = resolve(deck.catalog, text).code
    _edit(path, game, format_name, as_json, card, lambda bench: bench.remove(card, copies, code))


def _open(path: str, game: str | None) -> Document:
    if path == "-":
        raise DeckcheckError("standard input cannot be edited; name a file")
    deck = load_document(path, game)
    require_editable(deck)
    return deck


def _chosen(catalog: Catalog, text: str, as_json: bool, among: Document | None = None) -> Reference:
    reference = resolve(catalog, plain(text).strip())
    if reference.fit == Fit.EXACT:
        return reference
    cards = suggest(catalog, text, 200 if among else 9)
    if among:
        held = among.deck.counts()
        cards = [card for card in cards if card.id in held] or cards[:9]
    if cards and is_interactive() and not as_json:
        say(f"No card is called exactly {quoted(text)}.")
        if card := pick_card(catalog, cards):
            return reference_to(card)
        raise DeckcheckError("no card was chosen; nothing was changed")
    if as_json:
        say_json({"changed": False, "candidates": [card.name for card in cards]})
    offered = "".join(f"\n  {card.name}" for card in cards)
    cause = f"no card is called exactly {quoted(text)}; nothing was changed.{catalog.update_advice}"
    raise DeckcheckError(f"{cause} Candidates:{offered}" if cards else cause)


def _edit(
    path: str, game: str | None, format_name: str | None, as_json: bool, card: Card, change: Callable[[Workbench], None]
) -> None:
    """The deck is read again under the lock, so that edits made at the same time all count."""
    with locked(Path(path)):
        bench = Workbench(_open(path, game), format_name)
        before = bench.report
        change(bench)
        bench.save()
    held = bench.deck.counts()[card.id]
    difference = held - (before.document.deck.counts()[card.id] if before.document else 0)
    text = f"{difference:+} {card.name} (now {held})" if difference else card.name
    if bench.report.leader is not before.leader and bench.report.leader:
        leader = "this card" if bench.report.leader is card else bench.report.leader.name
        text += f"; the {bench.deck.game.leader_word} is {leader}"
    _show(text, bench.report, before, as_json, {"card": card.name, "change": difference, "copies": held})


def _show(
    text: str, report: Report, before: Report | None, as_json: bool, facts: dict[str, object] | None = None
) -> None:
    if as_json:
        say_json({"changed": True, **(facts or {}), "standing": standing(report), "deck": report.to_json()})
        return
    is_short = any(
        finding.severity == "error" and (finding.actual or 0) < (finding.allowed or 0) for finding in report.findings
    )
    say(*wrapped(text), joined(". ".join(standing(report)) + ".", "" if is_short else verdict_word(report.verdict)))
    told = {(finding.rule, finding.message) for finding in before.findings} if before else set()
    for finding in report.findings:
        is_shortfall = (finding.actual or 0) < (finding.allowed or 0)
        if not is_shortfall and finding.severity != "note" and (finding.rule, finding.message) not in told:
            say(*finding_lines(finding))
