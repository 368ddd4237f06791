"""What a card in the hand may do on later turns."""

from __future__ import annotations

from deckcheck.games.cipher.cards import NEVER, PlayCard
from deckcheck.games.cipher.derived import is_class_changed
from deckcheck.games.cipher.pilot.profiles import Profile, profile_in_hand, profile_of
from deckcheck.games.cipher.table import View

AWAITED = 400  # the Main Character's first class change
_SECOND_STAGE = 70
UPGRADE = 34
_UNIT = 24
_MAIN_CHARACTERS_COPY, _LAST_EVADE = 24, 33
COPY = 10
# More than any spare copy of an ally's.
WORTH_PLAYING = 14
_WITHOUT_RANGE = 6
_WITH_A_SKILL_TO_USE = 10
_TURN_OF_WAITING = 5


class Holding:
    """One player's hand and units, as profiles. `bonds` is how many they are taken to have."""

    __slots__ = ("awaited", "bonds", "by_name", "hand", "is_attacked", "is_main_changed", "main", "main_unit")

    def __init__(self, view: View, more_bonds: int = 0) -> None:
        own = view.board.fields[view.player]
        self.is_attacked = not view.board.fields[1 - view.player].is_dummy
        self.bonds = own.bond_count + more_bonds
        self.hand = [profile_in_hand(view.board, card) for card in view.hand]
        self.by_name = {name: unit for unit in own.units for name in unit.face.names}
        self.main_unit, self.main = own.main, profile_of(own.main.face)
        self.is_main_changed = is_class_changed(view.board, own.main)
        self.awaited = self._cheapest_class_change()

    def unit_for(self, card: Profile) -> PlayCard | None:
        """The unit that it would go on."""
        if len(card.names) == 1:
            return self.by_name.get(card.name)
        return next((self.by_name[name] for name in sorted(card.names) if name in self.by_name), None)

    def would_change_main(self, card: Profile) -> bool:
        """Whether it is a class change that the Main Character would take."""
        if card.promote == NEVER or card.names.isdisjoint(self.main.names):
            return False
        is_the_first = not self.is_main_changed and card.face.cost > self.main.face.cost
        return is_the_first or card.is_an_upgrade_of(self.main)

    def _cheapest_class_change(self) -> Profile | None:
        """The strongest, if several cost the same."""
        cards = [card for card in self.hand if card.name in self.main.names and self.would_change_main(card)]
        return min(cards, key=_cheap_and_strong) if cards else None

    def cost_of(self, card: Profile) -> int:
        """What it would be played for."""
        return card.promote if card.promote != NEVER and card.name in self.by_name else card.cost

    def worths(self) -> list[tuple[int, Profile]]:
        """Each card of the hand with its worth, the least first. Of several copies, only one has its full worth."""
        hand = self.hand
        worths = [(self.worth(card, is_spare=hand.index(card) != index), card) for index, card in enumerate(hand)]
        worths.sort(key=_first)
        return worths

    def loss_of(self, card: Profile) -> int:
        return self.worth(card, is_spare=self.hand.count(card) > 1)

    def gain_from(self, card: Profile) -> int:
        if not self.awaited and self.would_change_main(card):
            return _SECOND_STAGE if self.is_main_changed else AWAITED
        return self.worth(card, is_spare=card in self.hand)

    def worth(self, card: Profile, *, is_spare: bool) -> int:
        unit = self.by_name.get(card.name)
        is_mains = unit is self.main_unit
        if card is self.awaited and not is_spare:
            return _SECOND_STAGE if self.is_main_changed else AWAITED
        if is_spare or (unit and not card.is_an_upgrade_of(profile_of(unit.face))):
            return self._worth_of_an_evade() if is_mains else COPY + card.attack // 30
        if is_mains and card.promote != NEVER:
            return _SECOND_STAGE if self.awaited and card.is_an_upgrade_of(self.awaited) else self._worth_of_an_evade()
        if unit and card.promote != NEVER:
            worth, cost = UPGRADE, card.promote
        elif card.reaches_the_front:
            worth, cost = _UNIT, card.cost
        else:
            worth, cost = _WITHOUT_RANGE + (_WITH_A_SKILL_TO_USE if card.acts else 0), card.cost
        # It is worth less for each turn beyond the next that it has to wait.
        return worth + card.attack // 10 - _TURN_OF_WAITING * min(max(cost - self.bonds - 1, 0), 5)

    def _worth_of_an_evade(self) -> int:
        return _LAST_EVADE if self.is_attacked and len(self.evades()) <= 1 else _MAIN_CHARACTERS_COPY

    def evades(self) -> list[Profile]:
        """The cards with the Main Character's name, besides the class change that it awaits."""
        cards = [card for card in self.hand if not card.names.isdisjoint(self.main.names)]
        if self.awaited:
            cards.remove(self.awaited)
        return cards


def _cheap_and_strong(card: Profile) -> tuple[int, int]:
    return card.promote, -card.attack


def _first(pair: tuple[int, Profile]) -> int:
    return pair[0]
