"""The opponent of a game played alone: a Main Character that never attacks, evades or deploys."""

from __future__ import annotations

from collections.abc import Sequence

from deckcheck.games.cipher.cards import UNSEEN, Face, PlayCard
from deckcheck.games.cipher.rules import Player
from deckcheck.games.cipher.table import Dummy
from deckcheck.games.cipher.turns import ORBS

USUAL_ATTACKS, USUAL_SUPPORTS = (40, 40, 70), (10, 10, 20, 20, 30)
DUMMY_ID = "dummy"
_OWNER = 1
BLANK = Face(title=UNSEEN.title)


def dummy(hand: int, attacks: Sequence[int] = USUAL_ATTACKS, supports: Sequence[int] = USUAL_SUPPORTS) -> Player:
    """Its cards have no name, colour, type or cost."""
    main = PlayCard(Face(DUMMY_ID, title="Dummy", attack=attacks[0]), _OWNER)
    blanks = [PlayCard(BLANK, _OWNER) for _ in range(hand + ORBS)]
    flips = [PlayCard(Face(title=f"Support {each}", support=each), _OWNER) for each in supports]
    return Player(main, blanks, Dummy(attacks, flips))
