"""Readers of the community's lists. Each takes the list's text and the game's corrections.toml."""

from collections.abc import Callable
from typing import Any, NamedTuple

from deckcheck.cards.catalog import OtherNames
from deckcheck.cards.store.importers import blue_moon, cipher, cipher_japanese, cipher_older, gettext
from deckcheck.cards.store.records import CardData


class NameImporter(NamedTuple):
    read: Callable[[str, dict[str, Any]], OtherNames]
    recognises: Callable[[str], bool]


CARD_IMPORTERS: dict[str, Callable[[str, dict[str, Any]], list[CardData]]] = {
    "decksteria": cipher.read_list,
    "blue-moon-ai": blue_moon.read_list,
}
NAME_IMPORTERS = {
    "fe-card-searcher": NameImporter(cipher_japanese.read_names, cipher_japanese.recognises),
    "lackey-table": NameImporter(cipher_older.read_names, cipher_older.recognises),
    "gettext": NameImporter(gettext.read_names, gettext.recognises),
}
