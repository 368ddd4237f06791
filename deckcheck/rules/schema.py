"""The shape of a format. Which keys each kind of rule takes is checked after `extends` is applied."""

from __future__ import annotations

from typing import Annotated, Literal

from pydantic import Field

from deckcheck.files.validation import TomlTable

Bound = Annotated[int, Field(ge=0, le=1_000_000_000)]


class RuleTable(TomlTable):
    """A rule as one format writes it. The keys that it does not set are inherited."""

    kind: str = ""
    enabled: bool = True
    severity: Literal["error", "warning", "note"] = "error"
    of: str = ""
    allow: str = ""
    field: str = ""
    different: str = ""
    min: Bound | None = None
    max: Bound | None = None
    what: str = ""
    advice: str = ""


class LineupTable(TomlTable):
    decks: Annotated[int, Field(ge=1)] | None = None
    different: str = ""


class FormatTable(TomlTable):
    """A house format's whole file, or one of the `formats` in a game's."""

    name: str = ""
    description: str = ""
    game: str | None = None
    extends: str | None = None
    banned: list[str] = Field(default_factory=list)
    rules: dict[str, RuleTable] = Field(default_factory=dict)
    lineup: LineupTable = Field(default_factory=LineupTable)
