"""All that both players can see."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Literal, NamedTuple

from deckcheck.games.cipher.cards import CARD_BACKS, HIDDEN_ZONES, Effect, PlayCard
from deckcheck.games.cipher.script import Cause, Duration, Names, Skill

# What a line adds to a distance.
FRONT, BACK = 0, 1
LINE_NAMES = ("front", "back")
OPEN_ZONES = ("units", "stacked", "support", "bonds", "flipped", "open_orbs", "retreat", "boundless")
Phase = Literal["set-up", "start", "bond", "deploy", "act", "end"]
# For each player, the hidden zones that may be looked at.
Hidden = Sequence[Mapping[str, Sequence[PlayCard]]]
NOTHING_HIDDEN: Hidden = ({}, {})


@dataclass(slots=True, eq=False)
class Field:
    """One player's open cards, and the `counts` of the hidden ones. `spent` is what their bonds have paid this turn.

    `units` are the top cards in play, and `stacked` those below them. `bonds` give their `colors`; `flipped` only pay.
    """

    main: PlayCard
    is_dummy: bool = False
    units: list[PlayCard] = field(default_factory=list)
    stacked: list[PlayCard] = field(default_factory=list)
    support: list[PlayCard] = field(default_factory=list)
    bonds: list[PlayCard] = field(default_factory=list)
    flipped: list[PlayCard] = field(default_factory=list)
    open_orbs: list[PlayCard] = field(default_factory=list)
    retreat: list[PlayCard] = field(default_factory=list)
    boundless: list[PlayCard] = field(default_factory=list)
    counts: dict[str, int] = field(default_factory=lambda: dict.fromkeys(HIDDEN_ZONES, 0))
    colors: frozenset[str] = frozenset()
    turn: int = 0
    spent: int = 0

    @property
    def bond_count(self) -> int:
        return len(self.bonds) + len(self.flipped)

    @property
    def unspent(self) -> int:
        left = len(self.bonds) + len(self.flipped) - self.spent
        return left if left > 0 else 0

    @property
    def orb_count(self) -> int:
        return self.counts["orbs"] + len(self.open_orbs)

    def namesakes(self, card: PlayCard) -> list[PlayCard]:
        """The other units that have one of the card's names."""
        is_another = card.face.names.isdisjoint
        return [unit for unit in self.units if unit is not card and not is_another(unit.face.names)]

    def copy(self) -> Field:
        twin = copy(self)
        for name in (*OPEN_ZONES, "counts"):
            setattr(twin, name, getattr(self, name).copy())
        return twin


@dataclass(slots=True, eq=False)
class Battle:
    """`flips` are both units' support cards, failed or not. `critical` and `evade` are the cards discarded for those.

    A critical hit adds the `extra`. It `is_broken_off` once one of its units has left play, and then goes straight to
    its end.
    """

    attacker: PlayCard
    defender: PlayCard
    flips: tuple[PlayCard | None, ...] = ()
    are_supports_tried: bool = False
    unsupported: tuple[PlayCard, ...] = ()
    is_critical: bool = False
    critical: PlayCard | None = None
    extra: int = 0
    is_evaded: bool = False
    evade: PlayCard | None = None
    is_broken_off: bool = False
    is_decided: bool = False
    is_hit: bool = False


class Happening(NamedTuple):
    """An event that is remembered for the rest of its turn, with the first of its parts."""

    event: str
    card: PlayCard
    cause: Cause


@dataclass(slots=True, eq=False)
class Board:
    """`turns` counts both players' turns. `under` has the cards below each unit, from the bottom up.

    `attacked`, `moved`, `used`, `history`, `attacks` and `uses` are of this turn. Of the effects `in_force`, those that
    are `timed` were given by a skill. `lent` are the skills that cards have from constant ones.
    """

    fields: tuple[Field, ...]
    active: int = 0
    phase: Phase = "set-up"
    turns: int = 0
    battle: Battle | None = None
    back: set[PlayCard] = field(default_factory=set)
    tapped: set[PlayCard] = field(default_factory=set)
    under: dict[PlayCard, tuple[PlayCard, ...]] = field(default_factory=dict)
    attacked: set[PlayCard] = field(default_factory=set)
    moved: set[PlayCard] = field(default_factory=set)
    used: set[tuple[PlayCard, Skill]] = field(default_factory=set)
    history: tuple[Happening, ...] = ()
    attacks: int = 0
    uses: int = 0
    in_force: dict[str, tuple[Effect, ...]] = field(default_factory=dict)
    timed: tuple[Effect, ...] = ()
    lent: tuple[tuple[PlayCard, Skill], ...] = ()

    def line_of(self, unit: PlayCard) -> int:
        return BACK if unit in self.back else FRONT

    def is_in_play(self, card: PlayCard) -> bool:
        return card in self.fields[card.owner].units

    def is_main(self, unit: PlayCard) -> bool:
        return unit is self.fields[unit.owner].main

    def has_a_front_line(self, player: int, without: PlayCard | None = None) -> bool:
        for unit in self.fields[player].units:  # noqa: SIM110  (Twice as fast as any(), and asked all the time.)
            if unit not in self.back and unit is not without:
                return True
        return False

    def last_turn_of(self, until: Duration, player: int) -> int:
        """For an effect that the player gives now. It is 0 for one that does not end with a turn."""
        is_own_turn = self.active == player
        turns_to_go = {"turn": 0, "next_turn": 1 if is_own_turn else 2, "own_next_turn": 2 if is_own_turn else 1}
        return self.turns + turns_to_go[until] if until in turns_to_go else 0

    def gifts(self) -> list[Effect]:
        """One effect for each modifier or skill that has been given for a time."""
        distinct = {
            (effect.card, effect.skill if effect.is_of_a_given_skill else effect.grant, id(effect.term)): effect
            for effect in self.timed
            if effect.term and effect.term.until != "lent"
        }
        return list(distinct.values())

    def skills_of(self, card: PlayCard) -> list[Skill]:
        """Its own, and those that it has been given or lent."""
        given = [effect.skill for effect in self.timed if effect.card is card and effect.is_of_a_given_skill]
        return [*card.face.skills, *given]

    def put_in_force(self, effects: Iterable[Effect]) -> None:
        for effect in effects:
            self.in_force[effect.key] = (*self.in_force.get(effect.key, ()), effect)
            if effect.term:
                self.timed += (effect,)

    def end(self, effects: Iterable[Effect]) -> None:
        for effect in effects:
            if others := [other for other in self.in_force.pop(effect.key) if other is not effect]:
                self.in_force[effect.key] = tuple(others)
            if effect.term:
                self.timed = tuple([other for other in self.timed if other is not effect])

    def end_those_until(self, until: str) -> None:
        self.end([effect for effect in self.timed if effect.term and effect.term.until == until])

    def sketch(self) -> Board:
        """A board to suppose things on. It shares every container, so these may be replaced but never changed."""
        return Board(*_parts_of(self))

    def copy(self) -> Board:
        twin = self.sketch()
        twin.fields, twin.battle = tuple(each.copy() for each in self.fields), copy(self.battle)
        for name in ("back", "tapped", "under", "attacked", "moved", "used", "in_force"):
            setattr(twin, name, getattr(self, name).copy())
        return twin


_parts_of = attrgetter(*(each.name for each in fields(Board)))


class Scope:
    """What a script is read against: the board, the `card` whose skill it is, and what its names stand for.

    While a card that is `asked_about` has its modifiers worked out, those are `outer`, and cannot count towards
    themselves.
    """

    __slots__ = ("asked_about", "board", "card", "hidden", "names", "outer", "player")

    def __init__(
        self,
        board: Board,
        card: PlayCard,
        names: Names,
        hidden: Hidden = NOTHING_HIDDEN,
        outer: Sequence[Effect] = (),
        asked_about: Sequence[PlayCard] = (),
    ) -> None:
        self.board, self.card, self.player = board, card, card.owner
        self.names, self.hidden, self.outer, self.asked_about = names, hidden, outer, asked_about

    def hidden_cards(self, player: int, zone: str) -> Sequence[PlayCard]:
        """The cards, or as many backs if they may not be looked at."""
        cards = self.hidden[player].get(zone)
        return [CARD_BACKS[player][zone]] * self.board.fields[player].counts[zone] if cards is None else cards

    def with_name(self, name: str, cards: Sequence[PlayCard]) -> Scope:
        return Scope(self.board, self.card, {**self.names, name: cards}, self.hidden)
