"""Loading games and catalogs from the shipped folder and the user's data folder."""

from __future__ import annotations

import os
from functools import lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, cast

from deckcheck.cards.card_files import add_facts, add_own_cards, cards_in, mark_unknown_if_absent
from deckcheck.cards.catalog import Catalog, OtherNames
from deckcheck.cards.game import Game, Upstream
from deckcheck.cards.installed import is_installed, read_installed
from deckcheck.cards.names import key
from deckcheck.cards.records import frozen_cards
from deckcheck.files.folders import data_folder, shipped
from deckcheck.files.toml import TomlFile
from deckcheck.findings import DeckcheckError, offer, quoted

if TYPE_CHECKING:
    from deckcheck.cards.schema import GameData


class Store:
    """The games as they are on disk, each loaded once and only when asked for."""

    def __init__(self, home: Path) -> None:
        self.home = home
        self._built_in = _game_folders(shipped("catalogs"))
        self._folders = self._built_in | _game_folders(home / "catalogs") | self._built_in
        self.game_ids = list(self._folders)
        self._games: dict[str, Game] = {}
        self._catalogs: dict[str, Catalog | DeckcheckError] = {}

    def game(self, word: str) -> Game:
        """The game with this id, name or alias."""
        if word in self._folders:
            return self._game(word)
        for game_id in self.game_ids:
            if key(word) == key(game_id) or self._game(game_id).is_called(word):
                return self._game(game_id)
        raise DeckcheckError(f"unknown game {quoted(word)}.{offer(word, self.game_ids)}")

    def catalog(self, word: str) -> Catalog:
        if word not in self._catalogs:
            game = self.game(word)
            if game.id != word:
                return self.catalog(game.id)
            try:
                self._catalogs[word] = self._load_catalog(game)
            except DeckcheckError as error:
                self._catalogs[word] = error
        catalog = self._catalogs[word]
        if isinstance(catalog, DeckcheckError):
            raise catalog.with_traceback(None)
        return catalog

    def catalogs(self, word: str | None = None) -> list[Catalog]:
        """That game's catalog, or all of them."""
        return [self.catalog(game_id) for game_id in ([word] if word else self.game_ids)]

    def own_cards_path(self, game_id: str) -> Path:
        return self.home / "catalogs" / game_id / "cards.toml"

    def _game(self, game_id: str) -> Game:
        if game_id not in self._games:
            file = TomlFile.read(self._folders[game_id] / "game.toml")
            built_in = game_id in self._built_in
            if built_in:
                data = cast("GameData", file.data)
            else:
                from deckcheck.cards.schema import validate_game

                data = validate_game(file)
            self._games[game_id] = Game(game_id, data, file, built_in=built_in)
        return self._games[game_id]

    def _load_catalog(self, game: Game) -> Catalog:
        path = self.own_cards_path(game.id)
        return self.catalog_with(game, TomlFile.read(path, megabytes=50) if os.path.exists(path) else None)

    def catalog_with(self, game: Game, own_cards: TomlFile | None) -> Catalog:
        installed = bool(game.card_list) and is_installed(game.id)
        is_partial = bool(game.card_list) and not installed
        twins = []
        cards = {card["id"]: card for card in read_installed(game.id)} if installed else {}
        lacking = mark_unknown_if_absent(cards, game.card_list.newer_fields) if game.card_list and installed else ()
        if game.built_in:
            if is_partial:
                excerpt = TomlFile.read(self._built_in[game.id] / "sample-cards.toml")
                cards = {card["id"]: card for card in cards_in(excerpt, game)}
            file = TomlFile.read(self._built_in[game.id] / "cards.toml")
            for card in cards_in(file, game):
                cards.setdefault(card["id"], card)
            add_facts(cards, file)
            twins += file.data.get("twins", [])
        if own_cards:
            from deckcheck.cards.schema import validate_cards

            validate_cards(own_cards, game)
            add_own_cards(cards, own_cards, game)
            add_facts(cards, own_cards)
            twins += own_cards.data.get("twins", [])
        frozen = frozen_cards(cards.values(), twins)
        read_names = partial(_installed_names, game)
        return Catalog(game, frozen, partial=is_partial, lacking_fields=lacking, read_names=read_names)


def _installed_names(game: Game, upstream: Upstream) -> OtherNames | None:
    """A damaged list of names counts as missing: its names are then unknown, and an update mends that too."""
    try:
        names: OtherNames = read_installed(game.id, upstream.id)
    except DeckcheckError:
        return None
    return names


def _game_folders(parent: Path) -> dict[str, Path]:
    try:
        return {folder.name: folder for folder in sorted(parent.iterdir()) if os.path.exists(folder / "game.toml")}
    except OSError:
        return {}


@lru_cache(maxsize=1)
def _store_at(_home_setting: str | None) -> Store:
    """The argument is only the cache's key."""
    return Store(data_folder())


def store() -> Store:
    return _store_at(os.environ.get("DECKCHECK_HOME"))


def reload_store() -> None:
    """Forget what was loaded, after the data folder has changed."""
    _store_at.cache_clear()
