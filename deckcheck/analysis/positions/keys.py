"""The keys of a position's file."""

from __future__ import annotations

from typing import Annotated, Literal

from pydantic import Field

from deckcheck.files.validation import TomlTable

MOST_CARDS, MOST_MOVES = 500, 200
_Cards = Annotated[list[str], Field(default_factory=list, max_length=MOST_CARDS)]
_Words = Annotated[list[str], Field(default_factory=list, max_length=50)]
_FromOne = Annotated[int, Field(ge=1)]
_Count = Annotated[int, Field(ge=0, le=1000)]
Until = Literal["turn", "next_turn", "own_next_turn", "leaving", "game"]


class WrittenMove(TomlTable):
    bond: str | None = None
    deploy: str | None = None
    move: str | None = None
    attack: str | None = None
    use: str | None = None
    end: Literal[True] | None = None
    target: str | None = None
    line: Literal["front", "back"] | None = None
    skill: _FromOne | None = None
    option: _FromOne | None = None
    choose: _Cards
    yes: _Cards
    critical: str | None = None
    evade: str | None = None


class WrittenSide(TomlTable):
    main: str | None = None
    front: _Cards
    back: _Cards
    tapped: _Cards
    hand: _Cards
    bonds: _Cards
    flipped: _Cards
    pile: _Cards
    orbs: _Cards
    open_orbs: _Cards
    retreat: _Cards
    boundless: _Cards
    reshuffled: bool = False
    seen: _Cards


class WrittenFoe(WrittenSide):
    dummy: bool = False


class WrittenEffect(TomlTable):
    """`get` is script. The `names` are those that it uses, and `skill` and `origin` tell of the skill that gave it."""

    on: str
    get: str
    until: Until = "turn"
    for_the_player: bool = False
    names: dict[str, list[str]] = Field(default_factory=dict, max_length=50)
    skill: _Count = 0
    origin: _Words


class WrittenUse(TomlTable):
    """The skill is a line of the card's text, or else its script."""

    card: str
    skill: _FromOne | str


class WrittenHappening(TomlTable):
    event: str
    card: str
    by: _Words


class WrittenTurn(TomlTable):
    spent: _Count = 0
    attacks: _Count = 0
    attacked: _Cards
    moved: _Cards
    used: list[WrittenUse] = Field(default_factory=list, max_length=MOST_CARDS)
    happened: list[WrittenHappening] = Field(default_factory=list, max_length=10 * MOST_CARDS)


class WrittenPosition(TomlTable):
    version: Literal[1] = 1
    turn: Annotated[int, Field(ge=1, le=1000)] = 2
    second: bool = False
    phase: Literal["bond", "deploy", "act"] = "act"
    moves: list[WrittenMove] = Field(default_factory=list, max_length=MOST_MOVES)
    you: WrittenSide
    foe: WrittenFoe
    effects: list[WrittenEffect] = Field(default_factory=list, max_length=MOST_CARDS)
    this_turn: WrittenTurn = Field(default_factory=WrittenTurn.model_construct)
