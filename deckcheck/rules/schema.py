"""The shape of a format. Which keys each kind of rule takes is checked after `extends` is applied."""

from typing import Annotated, Literal

from pydantic import Field, TypeAdapter, with_config
from typing_extensions import TypedDict

from deckcheck.files.validation import STRICT

Bound = Annotated[int, Field(ge=0, le=1_000_000_000)]


@with_config(STRICT)
class RuleData(TypedDict, total=False):
    kind: str
    enabled: bool
    severity: Literal["error", "warning", "note"]
    of: str
    allow: str
    field: str
    different: str
    min: Bound
    max: Bound
    what: str
    advice: str


@with_config(STRICT)
class LineupData(TypedDict, total=False):
    decks: Annotated[int, Field(ge=1)]
    different: str


@with_config(STRICT)
class FormatData(TypedDict, total=False):
    name: str
    description: str
    game: str
    extends: str
    banned: list[str]
    rules: dict[str, RuleData]
    lineup: LineupData


class GameFormats(TypedDict):
    formats: dict[str, FormatData]


FORMAT = TypeAdapter(FormatData)
GAME_FORMATS = TypeAdapter(GameFormats)
