"""The shape of a deck in TOML."""

from __future__ import annotations

from typing import Annotated

from pydantic import Field

from deckcheck.files.validation import NonEmpty, TomlTable

Copies = Annotated[int, Field(ge=0)]


class TomlDeck(TomlTable):
    game: str = ""
    name: str = ""
    notes: str = ""
    format: str = ""
    goals: list[str] = Field(default_factory=list)
    leader: NonEmpty = ""
    cards: dict[str, Copies] = Field(default_factory=dict)
    aside: dict[str, Copies] = Field(default_factory=dict)
