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
from deckcheck.files.locking import locked
from deckcheck.files.saving import replace
from deckcheck.files.toml import TomlFile
from deckcheck.findings import DeckcheckError, quoted


class Added(NamedTuple):
    path: Path
    new: int
    amended: int
    ignored_columns: list[str]


def add_from_sheet(game: Game, text: str, source: object) -> Added:
    """A row with the name or the code of a known card amends it. What else the file holds stays as it is."""
    catalog, path = store().catalog(game.id), store().own_cards_path(game.id)
    try:
        sheet = CardSheet(catalog, text)
        rows = [(row, _known_as(catalog, row)) for row in sheet.cards()]
        _require_each_once(rows)
        path.parent.mkdir(parents=True, exist_ok=True)
    except DeckcheckError as error:
        raise DeckcheckError(
            f"{error.cause.rstrip()}{'' if error.cause.endswith('?') else '.'} Nothing was installed.",
            source,
            error.line,
        ) from None
    except OSError as error:
        raise DeckcheckError(
            f"cannot make its folder ({error.strerror}); set DECKCHECK_HOME to another", path
        ) from None
    with locked(path):
        document = tomlkit.parse(TomlFile.read(path, megabytes=50).text if os.path.exists(path) else "")
        entries: Any = document.setdefault("cards", tomlkit.aot())
        own = {card.id: entry for entry in entries if (card := catalog.named(str(entry["name"])))}
        for row, card in rows:
            _put(game, entries, own.get(card.id) if card else None, row, card)
        new_text = tomlkit.dumps(document)
        try:
            store().catalog_with(game, TomlFile(new_text, str(path)))
        except DeckcheckError as error:
            raise DeckcheckError(f"{error.cause}. Nothing was installed.", source) from None
        replace(path, new_text.encode("utf-8", "replace"))
    reload_store()
    amended = sum(card is not None for _, card in rows)
    return Added(path, len(rows) - amended, amended, sheet.ignored)


def _known_as(catalog: Catalog, row: CardRow) -> Card | None:
    names = [name for name in (row.data["name"], *row.data.get("aliases", ())) if catalog.is_own_name(name)]
    numbers = map(catalog.game.number_of, row.data.get("codes", ()))
    first, *others = [*dict.fromkeys(filter(None, (*map(catalog.named, names), *map(catalog.numbered, numbers)))), None]
    if first and others[0]:
        raise DeckcheckError(f"this row is both {quoted(first.name)} and {quoted(others[0].name)}", line=row.line)
    return first


def _require_each_once(rows: list[tuple[CardRow, Card | None]]) -> None:
    first_lines: dict[Card, int] = {}
    for row, card in rows:
        if card and first_lines.setdefault(card, row.line) != row.line:
            raise DeckcheckError(f"this is {quoted(card.name)}, as line {first_lines[card]} is", line=row.line)


def _put(game: Game, entries: Any, entry: Any, row: CardRow, card: Card | None) -> None:
    """An empty cell changes nothing of a card that is known already."""
    data = dict(row.data)
    if not card and game.built_in:
        data |= {field: [] for field in row.blank}
    if entry is None:
        table = tomlkit.table() if isinstance(entries, AoT) else tomlkit.inline_table()
        table.update(data)
        entries.append(table)
        return
    assert card
    unknown = [own for own in (*entry.get("unknown", ()), *data.get("unknown", ())) if own not in data]
    for field in (*data.get("unknown", ()), "unknown"):
        entry.pop(field, None)
    if data["name"] not in (entry["name"], *data.get("aliases", ())):
        data["aliases"] = [*data.get("aliases", entry.get("aliases", ())), str(entry["name"])]
    # Stored hashes and share codes count its id, which a new name or code must not change.
    entry.update(data | {"id": card.id} | ({"unknown": list(dict.fromkeys(unknown))} if unknown else {}))
