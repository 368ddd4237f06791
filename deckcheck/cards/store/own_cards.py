"""Putting a spreadsheet's cards into the user's cards.toml: all of them, or none."""

from __future__ import annotations

import os
from pathlib import Path
from typing import Any, NamedTuple

import tomlkit
from tomlkit.items import AoT

from deckcheck.cards.card import Card
from deckcheck.cards.catalog import Catalog
from deckcheck.cards.game import Game
from deckcheck.cards.store.card_sheet import CardRow, CardSheet
from deckcheck.cards.store.loading import reload_store, store
from deckcheck.errors import DeckcheckError
from deckcheck.files.locking import locked
from deckcheck.files.saving import replace
from deckcheck.files.toml import TomlFile
from deckcheck.phrases import quoted, sentence


class Added(NamedTuple):
    path: Path
    new: int
    amended: int
    ignored_columns: list[str]


class _Change(NamedTuple):
    """A row of the sheet, and the known card that it amends, if any."""

    row: CardRow
    card: Card | None


def add_from_sheet(game: Game, text: str, source: object) -> Added:
    """Add the sheet's cards. A row with the name or the code of a known card amends it; the rest of the file stays."""
    catalog, path = store().catalog(game.id), store().own_cards_path(game.id)
    try:
        sheet = CardSheet(catalog, text)
        changes = [_Change(row, _known_as(catalog, row)) for row in sheet.cards()]
        _require_each_once(changes)
        path.parent.mkdir(parents=True, exist_ok=True)
    except DeckcheckError as error:
        raise _nothing_installed_error(error.cause, source, error.line) from None
    except OSError as error:
        cause = f"cannot make its folder ({error.strerror}); set DECKCHECK_HOME to another"
        raise DeckcheckError(cause, path) from None
    with locked(path):
        new_text = _with_changes(catalog, path, changes)
        try:
            store().catalog_with(game, TomlFile(new_text, path))
        except DeckcheckError as error:
            raise _nothing_installed_error(error.cause, source) from None
        replace(path, new_text.encode("utf-8", "replace"))
    reload_store()
    amended = sum(change.card is not None for change in changes)
    return Added(path, len(changes) - amended, amended, sheet.ignored)


def _nothing_installed_error(cause: str, source: object, line: int | None = None) -> DeckcheckError:
    return DeckcheckError(f"{sentence(cause.rstrip())} Nothing was installed.", source, line)


def _with_changes(catalog: Catalog, path: Path, changes: list[_Change]) -> str:
    """The text of the user's cards.toml after the changes. An empty cell changes nothing of a known card."""
    document = tomlkit.parse(TomlFile.read(path, megabytes=50).text if os.path.exists(path) else "")
    tables: Any = document.setdefault("cards", tomlkit.aot())
    table_by_id = {card.id: table for table in tables if (card := catalog.named(str(table["name"])))}
    for row, card in changes:
        if card and card.id in table_by_id:
            _amend(table_by_id[card.id], row, card)
            continue
        table = tomlkit.table() if isinstance(tables, AoT) else tomlkit.inline_table()
        table.update(row.data)
        if not card and catalog.game.built_in:
            table.update({field: [] for field in row.blank})
        tables.append(table)
    return tomlkit.dumps(document)


def _known_as(catalog: Catalog, row: CardRow) -> Card | None:
    names = filter(catalog.is_own_name, (row.data["name"], *row.data.get("aliases", ())))
    numbers = map(catalog.game.number_of, row.data.get("codes", ()))
    cards = list(dict.fromkeys(filter(None, (*map(catalog.named, names), *map(catalog.numbered, numbers)))))
    if len(cards) > 1:
        raise DeckcheckError(f"this row is both {quoted(cards[0].name)} and {quoted(cards[1].name)}", line=row.line)
    return cards[0] if cards else None


def _require_each_once(changes: list[_Change]) -> None:
    first_lines: dict[Card, int] = {}
    for row, card in changes:
        if card and first_lines.setdefault(card, row.line) != row.line:
            raise DeckcheckError(f"this is {quoted(card.name)}, as line {first_lines[card]} is", line=row.line)


def _amend(table: Any, row: CardRow, card: Card) -> None:
    data = dict(row.data)
    unknown = [field for field in (*table.get("unknown", ()), *data.get("unknown", ())) if field not in data]
    for field in (*data.get("unknown", ()), "unknown"):
        table.pop(field, None)
    if data["name"] not in (table["name"], *data.get("aliases", ())):
        data["aliases"] = [*data.get("aliases", table.get("aliases", ())), str(table["name"])]
    # Stored hashes and share codes count its id, which a new name or code must not change.
    data["id"] = card.id
    if unknown:
        data["unknown"] = list(dict.fromkeys(unknown))
    table.update(data)
