"""Loading games and catalogs from the shipped folder and the user's data folder."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache, partial
from pathlib import Path
from typing import TypeVar

from deckcheck.cards.catalog import Catalog, OtherNames
from deckcheck.cards.game import Game, NameList
from deckcheck.cards.names import name_key
from deckcheck.cards.store.card_files import (
    add_facts,
    add_facts_in_text,
    add_own_cards,
    cards_in,
    validate_cards,
)
from deckcheck.cards.store.game_files import load_game
from deckcheck.cards.store.installed import is_installed, read_installed
from deckcheck.cards.store.migration import migrate_cards
from deckcheck.cards.store.records import CardData, frozen_cards
from deckcheck.cards.store.script_facts import add_script_facts
from deckcheck.errors import DeckcheckError
from deckcheck.files.locations import data_folder, shipped
from deckcheck.files.toml import TomlFile
from deckcheck.language import tr
from deckcheck.phrases import quoted, with_hint

Result = TypeVar("Result")


class Store:
    """The games as they are on disk, each loaded once and only when asked for.

    Work on all the games goes on without one that is broken, and `left_out` then has its fault.
    """

    def __init__(self, home: Path) -> None:
        self.home = home
        self._built_in = _game_folders(shipped("catalogs"))
        self._folders = self._built_in | _game_folders(home / "catalogs") | self._built_in
        self.game_ids = list(self._folders)
        self.left_out: dict[str, DeckcheckError] = {}
        self._games: dict[str, Game | DeckcheckError] = {}
        self._catalogs: dict[str, Catalog | DeckcheckError] = {}

    def game(self, word: str) -> Game:
        """The game with this id, name or alias."""
        if word in self._folders:
            return self._game(word)
        for game_id in self.game_ids:
            if name_key(word) == name_key(game_id):
                return self._game(game_id)
        for game in self._working(self.game_ids, self._game):
            if game.is_called(word):
                return game
        raise DeckcheckError(with_hint(tr("unknown game {word}", word=quoted(word)), word, self.game_ids))

    def games(self, word: str | None = None) -> list[Game]:
        """That game, or all that will load."""
        return [self.game(word)] if word else list(self._working(self.game_ids, self._game))

    def catalog(self, word: str) -> Catalog:
        game = self.game(word)
        return _once(self._catalogs, game.id, lambda: self._load_catalog(game))

    def catalogs(self, word: str | None = None) -> list[Catalog]:
        """That game's catalog, or all that will load."""
        return [self.catalog(word)] if word else list(self._working(self.game_ids, self.catalog))

    def for_each_working(self, catalogs: Sequence[Catalog], job: Callable[[Catalog], Result]) -> list[Result]:
        """The job's result for each catalog. Among several, one in whose files it finds a fault is left out."""
        if len(catalogs) == 1:
            return [job(catalogs[0])]
        by_id = {catalog.game.id: catalog for catalog in catalogs}
        return list(self._working(by_id, lambda game_id: job(by_id[game_id])))

    def require_every_game(self) -> None:
        """Raise the fault of a game that was left out. What a search did not find may be in that game."""
        if self.left_out:
            raise next(iter(self.left_out.values())).with_traceback(None)

    def own_cards_path(self, game_id: str) -> Path:
        return self.home / "catalogs" / game_id / "cards.toml"

    def _working(self, game_ids: Iterable[str], job: Callable[[str], Result]) -> Iterator[Result]:
        for game_id in game_ids:
            try:
                yield job(game_id)
            except DeckcheckError as error:
                self.left_out[game_id] = error

    def _game(self, game_id: str) -> Game:
        return _once(self._games, game_id, lambda: self._load_game(game_id))

    def _load_game(self, game_id: str) -> Game:
        path, built_in = self._folders[game_id] / "game.toml", game_id in self._built_in
        return load_game(game_id, TomlFile.read_shipped(path) if built_in else TomlFile.read(path), built_in=built_in)

    def _load_catalog(self, game: Game) -> Catalog:
        path = self.own_cards_path(game.id)
        return self.catalog_with(game, TomlFile.read(path, megabytes=50) if os.path.exists(path) else None)

    def catalog_with(self, game: Game, own_cards: TomlFile | None) -> Catalog:
        """The game's installed list, with the shipped cards and facts over it, and the user's over those."""
        is_partial = bool(game.card_list) and not is_installed(game.id)
        cards: dict[str, CardData] = {}
        lacking: Sequence[str] = ()
        twins = []
        if game.card_list and not is_partial:
            installed = read_installed(game.id)
            lacking = migrate_cards(installed, game.card_list.importer)
            cards = {card["id"]: card for card in installed}
        if game.built_in:
            twins += self._add_shipped_cards(cards, game, is_partial).data.get("twins", [])
        if own_cards:
            validate_cards(own_cards, game)
            add_own_cards(cards, own_cards, game)
            add_facts(cards, own_cards)
            twins += own_cards.data.get("twins", [])
        add_facts_in_text(cards, game)
        if game.built_in:
            add_script_facts(cards, self._built_in[game.id])
        frozen = frozen_cards(cards.values(), twins)
        read_names = partial(_installed_names, game)
        return Catalog(game, frozen, partial=is_partial, lacks=lacking, read_names=read_names)

    def _add_shipped_cards(self, cards: dict[str, CardData], game: Game, with_samples: bool) -> TomlFile:
        """Add the cards and facts of the shipped cards.toml, and return that file."""
        folder = self._built_in[game.id]
        if with_samples:
            cards |= {card["id"]: card for card in cards_in(TomlFile.read_shipped(folder / "sample-cards.toml"), game)}
        file = TomlFile.read_shipped(folder / "cards.toml")
        for card in cards_in(file, game):
            cards.setdefault(card["id"], card)
        add_facts(cards, file)
        return file


def _once(loaded: dict[str, Result | DeckcheckError], game_id: str, load: Callable[[], Result]) -> Result:
    """What `load` gives, kept for the next time. So is a failure, so that a folder of lists meets it only once."""
    if game_id not in loaded:
        try:
            loaded[game_id] = load()
        except DeckcheckError as error:
            loaded[game_id] = error
    result = loaded[game_id]
    if isinstance(result, DeckcheckError):
        raise result.with_traceback(None)
    return result


def _installed_names(game: Game, name_list: NameList) -> OtherNames | None:
    """The list's names, or None. A damaged list counts as missing, since an update mends that too."""
    try:
        names: OtherNames = read_installed(game.id, name_list.id)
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
