"""How edits, differences and missing cards look in the terminal."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from deckcheck.building.collection import RARITY, MissingCards, Shortage
from deckcheck.cards.catalog import Catalog
from deckcheck.checking.wording.tallies import tallies_in_words
from deckcheck.cli.output import Line, joined, styled, wrapped
from deckcheck.cli.tables import table
from deckcheck.cli.views.reports import finding_lines, verdict_word
from deckcheck.deck.diff import Change, DeckDiff
from deckcheck.phrases import listing, plural

if TYPE_CHECKING:
    from deckcheck.building.add_remove import CardChange, EditResult


def edit_lines(result: EditResult, lang: str) -> Iterator[Line]:
    """What changed, and how the deck stands now."""
    assert result.report.document
    catalog = result.report.document.catalog
    changes = [_change_text(catalog, change, lang) for change in result.changes]
    if leader := result.new_leader:
        name = "this card" if leader is result.changes[-1].card else catalog.name_in(leader, lang)
        changes[-1] += f"; the {catalog.game.leader_word} is {name}"
    for change in changes:
        yield from wrapped(change)
    yield from _standing_lines(result)


def new_deck_lines(path: str, result: EditResult) -> Iterator[Line]:
    leader = result.report.leader
    yield from wrapped(f"Made {path}, led by {leader.name}" if leader else f"Made {path}")
    yield from _standing_lines(result)


def _change_text(catalog: Catalog, change: CardChange, lang: str) -> str:
    name = catalog.name_in(change.card, lang)
    if not change.difference:
        return name
    held = f"{change.held} set aside" if change.is_aside else change.held
    return f"{change.difference:+} {name} (now {held})"


def _standing_lines(result: EditResult) -> Iterator[Line]:
    if result.is_collection:
        yield f"{plural(result.report.total, 'card')} in the collection."
        return
    tallies = ". ".join(tallies_in_words(result.report)) + "."
    yield tallies if result.is_unfinished else joined(tallies, verdict_word(result.report.verdict))
    for finding in result.new_findings:
        yield from finding_lines(finding)


def diff_lines(diff: DeckDiff) -> Iterator[Line]:
    before, after = diff.before, diff.after
    if before.game is not after.game:
        yield f"Game: {before.game.name} -> {after.game.name}"
    if diff.leaders_differ:
        old, new = diff.leader_names
        yield from wrapped(f"{before.game.leader_word}: {old} -> {new}")
    yield from map(_difference_line, diff.changes)
    if diff.is_same:
        yield "The same deck."
    else:
        cards_out = -sum(change.difference for change in diff.removed)
        yield f"{cards_out} out, {sum(change.difference for change in diff.added)} in."
    if not (before.is_known and after.is_known):
        yield "Unknown cards were compared by what is written."


def _difference_line(change: Change) -> Line:
    parts: list[Line] = [styled(f"{change.difference:+}", "legal" if change.difference > 0 else "illegal"), change.name]
    if change.before and change.after:
        parts.append(f"({change.before} -> {change.after})")
    if not change.known:
        parts.append("(unknown)")
    return joined(*parts, gap=" ")


def missing_lines(missing: MissingCards, lang: str) -> Iterator[Line]:
    purpose = ""
    if missing.deck_count > 1:
        purpose = ", to build them all at once" if missing.together else ", to build any one at a time"
    if missing.shortages:
        yield from _shortage_lines(missing, lang)
        yield from wrapped(f"{plural(missing.total, 'card')} missing{purpose}.")
    elif missing.doubts:
        yield from wrapped(f"Nothing that is known is missing{purpose}.")
    else:
        yield from wrapped(f"Nothing is missing{purpose}.")


def _shortage_lines(missing: MissingCards, lang: str) -> Iterator[Line]:
    rows = [_shortage_cells(missing.collection.catalog, shortage, lang) for shortage in missing.shortages]
    last_header = RARITY if any(row[-1] for row in rows) else ""
    header, *lines = table(("get", "name", "have", last_header), rows, right=[0], optional=[2])
    yield header
    for shortage, line in zip(missing.shortages, lines, strict=True):
        yield line
        details = [", ".join(shortage.codes)] if shortage.codes else []
        if missing.deck_count > 1:
            details.append(f"for {listing(shortage.decks)}")
        if details:
            yield from wrapped("; ".join(details), 7)


def _shortage_cells(catalog: Catalog, shortage: Shortage, lang: str) -> list[str]:
    rarities = ", ".join(map(str, shortage.card.values(RARITY) or ()))
    name = catalog.name_in(shortage.card, lang)
    return [str(shortage.missing), name, f"{shortage.owned} of {shortage.needed}", rarities]
