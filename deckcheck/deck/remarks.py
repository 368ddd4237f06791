"""What there is to say about how a deck was read, as codes with figures. `checking.wording` puts them in words."""

from __future__ import annotations

from enum import Enum, auto
from typing import NamedTuple

from deckcheck.cards.card import Card


class RemarkKind(Enum):
    NO_SUCH_PRINTING = auto()
    NOT_IN_THAT_SET = auto()
    AMBIGUOUS_ID = auto()
    CODE_WINS = auto()
    NAME_OR_CODE = auto()
    DESCRIBED = auto()
    OTHER_GAME = auto()


class Remark(NamedTuple):
    """`text` is the user's own words, and `number` a card's."""

    about: RemarkKind
    text: str = ""
    cards: tuple[Card, ...] = ()
    number: str = ""
    line: int = 0
