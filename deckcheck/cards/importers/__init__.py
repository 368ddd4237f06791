"""Readers of the community's card lists. Each takes the list's text and the game's corrections.toml."""

from collections.abc import Callable
from typing import Any

from deckcheck.cards.card import CardData
from deckcheck.cards.importers import blue_moon, cipher

IMPORTERS: dict[str, Callable[[str, dict[str, Any]], list[CardData]]] = {
    "decksteria": cipher.read_list,
    "blue-moon-ai": blue_moon.read_list,
}
