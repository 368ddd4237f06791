"""Fire Emblem Cipher: bond, class change and deploy. Names and colours are bits, for speed."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from deckcheck.cards.card import Value
from deckcheck.errors import DeckcheckError
from deckcheck.goldfish.estimates import Measure
from deckcheck.goldfish.pilot import Pilot
from deckcheck.odds.pile import Pile, PileRow

NEVER = 1000
# A dearer class change is no reason to keep a hand, unless the deck has no cheaper one.
_TURN_TO_CHANGE_BY = 3


class Unit(NamedTuple):
    """In this order of fields, a sorted hand has its dearest card last."""

    cost: int
    promote: int
    names: int
    colors: int
    can_bond: bool


class CipherPilot(Pilot):
    usual_turns = 5
    fields = ("unit", "cost", "promote", "color")

    @staticmethod
    def usual_keep(pile: Pile) -> str:
        names = set(pile.leader.values("unit") or ()) if pile.leader else set()
        own = [row.card for row in pile.rows if names & set(row.card.values("unit") or ())]
        costs = [cost for card in own for cost in card.values("promote") or () if isinstance(cost, int)]
        return f"[unit=@leader promote<={max(min(costs), _TURN_TO_CHANGE_BY)}]" if costs else ""

    def prepare(self, pile: Pile, rows_by_position: Sequence[PileRow]) -> None:
        if not pile.leader:
            raise DeckcheckError("the pilot needs a Main Character; name one with --leader")
        if pile.leader.values("unit") is None:
            raise pile.unknown_facts_error([pile.leader], "the pilot's play")
        self._bits: dict[Value, int] = {}
        self._main = self._mask(pile.leader.values("unit") or ())
        self._units = [self._unit(row) for row in rows_by_position]
        promotes = [unit.promote for unit in self._units if unit.promote != NEVER]
        bonds_spent = self.turns * (self.turns + 1) // 2
        cheapest = min(promotes, default=0)
        extra_draws = min(len(promotes), bonds_spent // cheapest) if cheapest else len(promotes)
        orbs = pile.catalog.game.setup.set_aside
        self.cards_needed = max(self.cards_needed, min(self.cards_needed + extra_draws, pile.size - orbs))
        self.measures = self.each_turn(
            Measure("MC class-changed"),
            Measure("Units in play", is_chance=False),
            Measure("Bonds unspent", is_chance=False),
            Measure("Stuck on colour"),
        )
        self._colors = {
            str(name)[len("color ") :]: bit for name, bit in self._bits.items() if str(name).startswith("color ")
        }
        for turn in range(1, self.turns + 1):
            self.measures += [Measure(f"{color} playable", turn=turn) for color in self._colors]
        self.policy = [
            "Each turn it bonds one card: first one of a colour that the hand needs, then one that it cannot play, "
            "then the dearest; never the cheapest class change that the Main Character is waiting for.",
            "It then class-changes the Main Character, then other units (once each, drawing a card), and deploys "
            "the dearest unit it can, until nothing fits. A cost of X is never paid.",
            "Units in play include the Main Character. Stuck on colour: a turn ends with a card in hand that only "
            "its colour kept out of play.",
            "A colour is playable once the cards seen hold one of it that the turn's bonds could pay for in full, and "
            "its colours on other cards that can be bonded, whatever the pilot did with them.",
            *self._about_dead_colors(),
            "Skills and combat are not played, and no unit is ever defeated.",
        ]

    def _about_dead_colors(self) -> list[str]:
        playable = _playable_colors(self._units, NEVER - 1)
        return [
            f"No {color} card can ever be played: the pile has no other to bond for it. The pilot bonds it where it "
            "can, so it is not counted as stuck."
            for color, bit in self._colors.items()
            if not bit & playable
        ]

    def _mask(self, values: Iterable[Value]) -> int:
        return sum(self._bits.setdefault(value, 1 << len(self._bits)) for value in set(values))

    def _unit(self, row: PileRow) -> Unit:
        card = row.card
        # A few cards were printed in two colours, one to a printing.
        printed = [p for p in card.printings if "color" in p.facts and p.code.startswith(row.code)]
        colors = printed[0].values("color") if printed else card.values("color") or ()
        cost, promote = (
            next((v for v in card.values(f) or () if isinstance(v, int)), NEVER) for f in ("cost", "promote")
        )
        color_mask = self._mask(f"color {color}" for color in colors if color != "Colorless")
        return Unit(
            cost, promote, self._mask(card.values("unit") or ()), color_mask, not card.has("trait", "unbondable")
        )

    def play(self, order: list[int], *reshuffles: list[int]) -> Sequence[float]:
        pile = [self._units[place] for place in reversed(order)]
        from_the_top = pile[::-1]
        hand = [pile.pop() for _ in range(self.hand)]
        main = in_play = self._main
        # The units that have not class-changed, by their names.
        unchanged = [main]
        units, bonds, bond_colors, main_waits = 1, 0, 0, True
        record: list[float] = []
        by_color: list[float] = []
        playable, every_color = 0, sum(self._colors.values())
        for turn in range(self.turns):
            if pile and (turn or self.second):
                hand.append(pile.pop())
            hand.sort(reverse=True)
            if bond := _bond_choice(hand, main if main_waits else 0, in_play, sum(unchanged), bond_colors):
                hand.remove(bond)
                bonds += 1
                bond_colors |= bond.colors
            unspent = bonds
            while True:
                card, base, is_stuck = _play_choice(hand, unspent, in_play, unchanged, main, bond_colors)
                if not card:
                    break
                hand.remove(card)
                in_play |= card.names
                if base:
                    unspent -= card.promote
                    unchanged.remove(base)
                    main_waits = main_waits and base != main
                    in_play &= ~base | card.names
                    if pile:
                        hand.append(pile.pop())
                        hand.sort(reverse=True)
                else:
                    unspent -= card.cost
                    units += 1
                    if card.promote == NEVER:
                        unchanged.append(card.names)
            record += (not main_waits, units, unspent, is_stuck)
            if playable != every_color:
                playable = _playable_colors(from_the_top[: len(order) - len(pile)], turn + 1)
            by_color += [bool(bit & playable) for bit in self._colors.values()]
        return record + by_color


def _playable_colors(cards: list[Unit], bonds: int) -> int:
    once = twice = playable = 0
    for card in cards:
        if card.can_bond:
            twice |= once & card.colors
            once |= card.colors
    for card in cards:
        if card.cost <= bonds and not card.colors & ~(twice if card.can_bond else once):
            playable |= card.colors
    return playable


def _bond_choice(hand: list[Unit], waiting: int, in_play: int, unchanged: int, bond_colors: int) -> Unit | None:
    saved, lacking = None, 0
    for card in hand:
        lacking |= card.colors
        if card.names & waiting and card.promote < (saved.promote if saved else NEVER):
            saved = card
    lacking &= ~bond_colors
    urgent = saved.colors & lacking if saved else 0
    best, best_rank = None, -1
    for card in hand:
        if card is saved:
            saved = None  # Only one copy is held back.
        elif card.can_bond:
            is_dead = card.names & in_play and not (card.promote != NEVER and card.names & unchanged)
            rank = (4 if card.colors & urgent else 0) + (2 if card.colors & lacking else 0) + (1 if is_dead else 0)
            if rank > best_rank:
                best, best_rank = card, rank
    return best


def _play_choice(
    hand: list[Unit], unspent: int, in_play: int, unchanged: list[int], main: int, bond_colors: int
) -> tuple[Unit | None, int, bool]:
    """The next card to play, the names of the unit it goes on if any, and whether colour holds a card back."""
    best, best_base, is_stuck = None, 0, False
    for card in hand:
        cost, promote, names, colors, _ = card
        base = 0
        if names & in_play:
            if promote > unspent:
                continue
            for base in unchanged:
                if names & base and not names & in_play & ~base:
                    break
            else:
                continue
        elif cost > unspent:
            continue
        if colors & ~bond_colors:
            is_stuck = True
        elif base == main:
            return card, base, is_stuck
        elif not best or (base and not best_base):
            best, best_base = card, base
    return best, best_base, is_stuck
