"""Where every card is. A `Field` and the `Table` are what both players see; a `Side` adds what is hidden."""

from __future__ import annotations

from collections.abc import Generator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from deckcheck.games.cipher.actions import Action
from deckcheck.games.cipher.cards import PlayCard
from deckcheck.games.cipher.skills.kinds import Effect, Emblem
from deckcheck.games.cipher.units import BACK, FRONT, Line, Unit
from deckcheck.simulation.log import LogEntry
from deckcheck.simulation.rng import Luck

ORBS = 5
Phase = Literal["mulligan", "bond", "deploy", "act"]
# What is asked within a battle.
Question = Effect | Literal["critical", "evade"]


class Field:
    """One player's open cards. `bonds` are face up and give their `colors`; those `face_down` only pay."""

    __slots__ = ("auras", "bonds", "by_name", "colors", "face_down", "main", "retreat", "turn", "units", "unspent")
    is_dummy = False

    def __init__(self, main_character: PlayCard) -> None:
        self.main = Unit(main_character, FRONT, is_main=True)
        self.units = [self.main]
        self.bonds: list[PlayCard] = []
        self.face_down: list[PlayCard] = []
        self.colors: frozenset[str] = frozenset()
        self.retreat: list[PlayCard] = []
        self.turn = self.unspent = 0
        self.index_units()

    @property
    def hand_size(self) -> int:
        raise NotImplementedError

    @property
    def orb_count(self) -> int:
        raise NotImplementedError

    @property
    def bond_count(self) -> int:
        return len(self.bonds) + len(self.face_down)

    def index_units(self) -> None:
        """Call it whenever a unit leaves, or has another card on top."""
        self.by_name = {name: unit for unit in self.units for name in unit.card.names}
        self.auras = [unit for unit in self.units if unit.card.auras]

    def has_a_front_line(self, without: Unit | None = None) -> bool:
        for unit in self.units:  # noqa: SIM110  (Twice as fast as any(), and asked at every turn.)
            if unit.line == FRONT and unit is not without:
                return True
        return False


class Side(Field):
    """One player's cards. The top of the `pile` is its end. They have looked at the last `orbs_seen` of the orbs.

    They know the cards that they `put_back` at these positions of the pile.
    """

    __slots__ = ("_deck", "_luck", "hand", "is_reshuffled", "orbs", "orbs_seen", "pile", "put_back")

    def __init__(self, main_character: PlayCard, deck: Sequence[PlayCard], luck: Luck) -> None:
        super().__init__(main_character)
        self._deck, self._luck = deck, luck
        self.pile: list[PlayCard] = []
        self.hand: list[PlayCard] = []
        self.orbs: list[PlayCard] = []
        self.orbs_seen = 0
        self.put_back: tuple[int, ...] = ()
        self.is_reshuffled = False

    @property
    def hand_size(self) -> int:
        return len(self.hand)

    @property
    def orb_count(self) -> int:
        return len(self.orbs)

    def deal_hand(self, size: int) -> None:
        """From the whole deck, shuffled anew."""
        cards = self._luck.shuffled_deck(self._deck)
        self.hand[:] = cards[:size]
        self.pile = cards[size:][::-1]

    def deal_orbs(self) -> None:
        self.orbs = self.pile[-ORBS:]
        del self.pile[-ORBS:]

    def start_turn(self) -> None:
        self.turn += 1
        for unit in self.units:
            unit.is_tapped = False

    def take_top(self) -> PlayCard | None:
        """An empty pile is replaced by the shuffled retreat at once. None if both are empty."""
        pile = self.pile or self._reshuffle()
        if not pile:
            return None
        card = pile.pop()
        if not pile:
            self._reshuffle()
        return card

    def retire(self, card: PlayCard) -> None:
        self.retreat.append(card)
        if not self.pile:
            self._reshuffle()

    def discard(self, card: PlayCard) -> None:
        self.hand.remove(card)
        self.retire(card)

    def bond(self, card: PlayCard) -> None:
        self.hand.remove(card)
        self.bonds.append(card)
        self.colors |= card.colors

    def enter(self, card: PlayCard, line: Line) -> Unit:
        unit = Unit(card, line)
        self.units.append(unit)
        for name in card.names:
            self.by_name[name] = unit
        if card.auras:
            self.auras.append(unit)
        return unit

    def lose(self, unit: Unit) -> None:
        """It goes to the retreat, with the cards below it."""
        self.units.remove(unit)
        self.index_units()
        self.retreat += unit.below
        self.retire(unit.card)

    def take_orb(self) -> None:
        self.hand.append(self.orbs.pop())
        self.orbs_seen = max(self.orbs_seen - 1, 0)

    def _reshuffle(self) -> list[PlayCard]:
        self.pile, self.retreat, self.is_reshuffled = self.retreat, [], True
        self.shuffle_pile()
        return self.pile

    def shuffle_pile(self) -> None:
        self._luck.random.shuffle(self.pile)
        self.put_back = ()

    def put_on_pile(self, card: PlayCard) -> None:
        self.put_back += (len(self.pile),)
        self.pile.append(card)

    def next_flips(self) -> Sequence[PlayCard]:
        """The cards that are equally likely to be on top of the pile, for all that its owner has seen."""
        if len(self.pile) - 1 in self.put_back:
            return self.pile[-1:]
        unseen = [card for position, card in enumerate(self.pile) if position not in self.put_back]
        if self.is_reshuffled or not unseen:
            return unseen or self.retreat
        return unseen + self.orbs[: len(self.orbs) - self.orbs_seen]

    def hidden_cards(self) -> Sequence[PlayCard]:
        """The cards that its opponent has not seen, in an order that tells nothing."""
        if not self.pile:
            return self.retreat
        return sorted([*self.pile, *self.hand, *self.orbs], key=lambda card: card.id)


@dataclass(slots=True, eq=False)
class Fighter:
    """One unit of a battle. `flipped` is its support card, which `supports` it unless that has the unit's own name.

    `afterwards` are the emblems that wait for the battle's end.
    """

    field: Field
    unit: Unit
    flipped: PlayCard | None = None
    supports: PlayCard | None = None
    bonus: int = 0
    total: int = 0
    afterwards: tuple[Emblem, ...] = ()


@dataclass(slots=True, eq=False)
class Battle:
    attacker: Fighter
    defender: Fighter
    orbs: int = 1
    allows_critical: bool = True
    allows_evade: bool = True
    is_sealed: bool = False
    is_decided: bool = False
    is_hit: bool = False


class Table:
    """Whose turn it is, and who has `to_decide`. While a `question` is asked, its `options` are all they may do."""

    __slots__ = (
        "active", "battle", "boosted", "is_first_turn", "log", "options", "phase", "question", "sides", "to_decide",
        "winner",
    )  # fmt: skip

    def __init__(self, first: Side, second: Side, log: list[LogEntry] | None) -> None:
        self.sides = (first, second)
        self.active = self.to_decide = first
        self.phase: Phase = "mulligan"
        self.is_first_turn = True
        self.battle: Battle | None = None
        self.question: Question | None = None
        self.options: Sequence[Action] = ()
        self.winner: Field | None = None
        self.boosted: list[Unit] = []
        self.log = log

    def side_of(self, field: Field) -> Side:
        return self.sides[0] if field is self.sides[0] else self.sides[1]

    def opponent_of(self, field: Field) -> Side:
        return self.sides[1] if field is self.sides[0] else self.sides[0]

    def ask(self, side: Side, question: Question, options: Sequence[Action]) -> Generator[None, Action, Action]:
        """The side's choice. There is none to make among one option, and the dummy takes the first."""
        if len(options) == 1 or side.is_dummy:
            return options[0]
        self.to_decide, self.question, self.options = side, question, options
        action = yield
        self.to_decide, self.question, self.options = self.active, None, ()
        return action

    def report(self, side: Field, action: str, card: PlayCard | None, **facts: object) -> None:
        if self.log is not None and not side.is_dummy:
            player = 0 if side is self.sides[0] else 1
            is_in_battle = self.battle is not None and not self.battle.is_decided
            self.log.append(LogEntry(self.active.turn, action, card.id if card else None, facts, player, is_in_battle))

    def draw(self, side: Side) -> bool:
        """Whether there was a card to draw."""
        card = side.take_top()
        if card:
            side.hand.append(card)
            if self.log is not None:
                self.report(side, "draw", card)
        return card is not None

    def win(self, side: Side, unit: Unit) -> None:
        self.winner = side
        self.report(side, "win", unit.card)

    def move(self, unit: Unit) -> None:
        unit.line = BACK if unit.line == FRONT else FRONT
        self.march()

    def march(self) -> None:
        """When the front line of the player who is waiting is empty, their whole back line moves up."""
        waiting = self.opponent_of(self.active)
        if not waiting.has_a_front_line():
            for unit in waiting.units:
                unit.line = FRONT
            self.report(waiting, "march", None)


class View(NamedTuple):
    """What one player may see. It stays current as the game goes on. Only a strategy's types keep it from the rest."""

    hand: Sequence[PlayCard]
    own: Field
    foe: Field
    table: Table
