"""Finding a format, and following its `extends`."""

from __future__ import annotations

import os
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

from deckcheck.cards.catalog import Catalog
from deckcheck.cards.game import Game
from deckcheck.cards.names import name_key
from deckcheck.cards.store.loading import store
from deckcheck.errors import DeckcheckError
from deckcheck.files.encodings import decode
from deckcheck.files.inputs import is_a_pipe, read_bytes
from deckcheck.files.text import MAX_NESTING
from deckcheck.files.toml import TomlFile
from deckcheck.files.validation import validated
from deckcheck.language import tr
from deckcheck.phrases import closest_hint, quoted, sentences, with_hint
from deckcheck.rules.assembly import Layer, assemble
from deckcheck.rules.format import Format
from deckcheck.rules.schema import FormatTable


class FormatChoice(NamedTuple):
    """What the user asked for with --format; an empty word is each game's usual one. `game` is set if only one fits."""

    word: str
    game: str | None = None


def is_file_name(word: str) -> bool:
    return word.lower().endswith(".toml") or "/" in word or os.sep in word


def house_formats() -> dict[str, Path]:
    folder = store().home / "formats"
    try:
        return {path.stem: path for path in sorted(folder.iterdir()) if path.suffix.lower() == ".toml"}
    except OSError:
        return {}


def choose_format(word: str, game: str | None = None) -> FormatChoice:
    """Load what `word` names for every game that it can mean, so that a mistake shows before any deck is read."""
    games = store().games(game)
    if not is_file_name(word) and (owners := [candidate.id for candidate in games if _built_in_name(candidate, word)]):
        return FormatChoice(word, owners[0] if len(owners) == 1 and (game or not _house_path(word)) else None)
    path = _path_of(word, Path())
    if not path:
        raise _unknown_format_error(word, games)
    game = game or _game_of(_file_layer(path, is_users_word=True)).id
    return FormatChoice(word, load_format(store().catalog(game), word).game.id)


def load_format(catalog: Catalog, word: str = "", folder: Path | None = None) -> Format:
    """A format of the game, a house format of the data folder, or a file; by default, the game's usual one.

    `folder` is that of the file in which the word stands, unless it is the user's own.
    """
    game = catalog.game
    layers: list[Layer] = []
    word = word or game.default_format
    while True:
        try:
            layer = _layer(game, word, folder)
        except DeckcheckError as error:
            raise (error.at(layers[-1].file.path, layers[-1].line_of("extends")) if layers else error) from None
        if layer.identity in (earlier.identity for earlier in layers):
            chain = " -> ".join(link.id for link in (*layers, layer))
            raise layers[-1].error(tr("the formats extend each other in a cycle: {chain}", chain=chain), "extends")
        layers.append(layer)
        if layer.table.extends is None:
            return assemble(catalog, layers[::-1])
        if len(layers) > MAX_NESTING:
            raise layer.error(tr("extends is nested deeper than the limit of {limit}", limit=MAX_NESTING), "extends")
        word, folder = layer.table.extends, Path(layer.file.path).parent


def _layer(game: Game, word: str, folder: Path | None) -> Layer:
    if not is_file_name(word) and (name := _built_in_name(game, word)):
        if (shadow := _house_path(word)) and _game_of(_file_layer(shadow)) is game:
            raise DeckcheckError(
                tr("{game} has a format of this name already; rename the file", game=game.name), shadow
            )
        tables = validated(game.file, dict[str, FormatTable], "formats")
        return Layer(name, tables[name], game.file, ("formats", name), trusted=game.built_in)
    path = _path_of(word, folder or Path())
    if not path:
        raise _unknown_format_error(word, [game])
    layer = _file_layer(path, is_users_word=folder is None and is_file_name(word))
    if (its_game := _game_of(layer)) is not game:
        raise layer.error(
            tr("this format is for {its_game}, not {game}", its_game=its_game.name, game=game.name), "game"
        )
    return layer


def _built_in_name(game: Game, word: str) -> str | None:
    return next((name for name in game.formats if name_key(name) == name_key(word)), None)


def _house_path(word: str) -> Path | None:
    return next((path for name, path in house_formats().items() if name_key(name) == name_key(word)), None)


def _path_of(word: str, folder: Path) -> Path | None:
    if is_file_name(word):
        return folder / word
    return _house_path(word) or next(filter(os.path.isfile, (folder / f"{word}.toml", folder / word)), None)


def _file_layer(path: Path, *, is_users_word: bool = False) -> Layer:

    file = _from_pipe(path) if is_users_word and is_a_pipe(path) else TomlFile.read(path)
    table = validated(file, FormatTable)
    return Layer(table.name or path.stem, table, file, ())


@cache
def _from_pipe(path: Path) -> TomlFile:
    """The format that a pipe gives, as in `--format <(...)`. It is kept, since a pipe can be read only once."""
    return TomlFile(decode(read_bytes(path, may_be_a_pipe=True), path)[0], path)


def _game_of(layer: Layer) -> Game:
    if layer.table.game is None:
        raise layer.error(sentences(tr('the key "game" is missing.'), closest_hint("", store().game_ids)))
    try:
        return store().game(layer.table.game)
    except DeckcheckError as error:
        raise error.at(layer.file.path, layer.line_of("game")) from None


def _unknown_format_error(word: str, games: list[Game]) -> DeckcheckError:
    names = [*(name for game in games for name in game.formats), *house_formats()]
    if len(games) == 1:
        cause = tr("no format of {game} is called {name}", game=games[0].name, name=quoted(word))
    else:
        cause = tr("no format is called {name}", name=quoted(word))
    return DeckcheckError(with_hint(cause, word, names))


def formats_of(catalog: Catalog, on_fault: Callable[[DeckcheckError], object]) -> list[Format]:
    """The game's own formats, then its house formats in the data folder. One that will not load is left out."""
    formats = []
    for name in catalog.game.formats:
        try:
            formats.append(load_format(catalog, name))
        except DeckcheckError as error:
            on_fault(error)
    for name, path in house_formats().items():
        try:
            if _game_of(_file_layer(path)) is catalog.game:
                formats.append(replace(load_format(catalog, name), id=name))
        except DeckcheckError as error:
            on_fault(error)
    return formats
