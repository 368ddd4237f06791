"""The shape of a deck in TOML."""

from typing import Annotated

from pydantic import Field, TypeAdapter, with_config
from typing_extensions import TypedDict

from deckcheck.files.validation import STRICT


@with_config(STRICT)
class DeckData(TypedDict, total=False):
    game: str
    name: str
    notes: str
    format: str
    leader: Annotated[str, Field(min_length=1)]
    cards: dict[str, Annotated[int, Field(ge=1)]]


DECK = TypeAdapter(DeckData)
