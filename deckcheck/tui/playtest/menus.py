"""What the player can do with the card that they have chosen: by the rules, or by hand."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from deckcheck.games.cipher.actions import Action, Attack, Bond, Deploy, LevelUp, Move, Pass, Redraw
from deckcheck.games.cipher.by_hand import Boost, CardAt, Draw, Shift, Tap, Zone, cards_in, destinations, is_shown
from deckcheck.games.cipher.cards import NEVER, PlayCard
from deckcheck.games.cipher.match import Match, Step
from deckcheck.games.cipher.units import FRONT, Unit
from deckcheck.tui.playtest.wording import MatchWording

# A unit of either side, or a card in the player's hand.
Chosen = Unit | PlayCard
Kinds = tuple[type[Action], ...]
KINDS_OF_PHASE: dict[str, Kinds] = {"bond": (Bond,), "deploy": (Deploy, LevelUp), "act": (Attack, Move)}
_ZONES: tuple[Zone, ...] = ("bonds", "face-down bonds", "retreat", "pile", "top of the pile", "orbs", "stacks", "hand")
_BOOSTS = (10, 20, -10)


class Choice(NamedTuple):
    """It is a step to take, or else it opens a further menu."""

    label: str
    step: Step | None = None
    opens: Callable[[], Menu] | None = None


class Menu(NamedTuple):
    title: str
    choices: list[Choice]


def is_about(action: Action, chosen: Chosen | None) -> bool:
    match action:
        case Attack(unit, target):
            return chosen is unit or chosen is target
        case Move(unit):
            return chosen is unit
        case LevelUp(card, unit):
            return chosen is card or chosen is unit
        case Bond(card) | Deploy(card):
            return chosen is card
    return False


class Menus:
    def __init__(self, match: Match, words: MatchWording) -> None:
        self._match, self._words = match, words

    def of_actions(self, chosen: Chosen | None, kinds: Kinds = ()) -> Menu:
        """The legal actions with the chosen card, of these kinds or of any. A battle's question has all its options."""
        is_question = self._match.table.question is not None
        actions = [
            action
            for action in self._match.legal_actions()
            if not isinstance(action, Pass)
            and (is_question or isinstance(action, Redraw) or is_about(action, chosen))
            and (not kinds or isinstance(action, kinds))
        ]
        return Menu(self._words.prompt(), [Choice(self._words.action(action), action) for action in actions])

    def why_not(self, chosen: Chosen | None, kinds: Kinds) -> str:
        """The rule that forbids each action of these kinds with the chosen card."""
        match = self._match
        if match.game.is_over:
            return "The game is over. Press n for a new one, or u to undo."
        if match.table.phase == "mulligan":
            return "Keep this hand or redraw it first."
        wanted = [action for action in self._natural_actions(chosen) if isinstance(action, kinds)]
        if not wanted:
            return (
                "Choose one of your units first." if {Attack, Move} & {*kinds} else "Choose a card in your hand first."
            )
        return match.game.why_not(wanted[0])

    def _natural_actions(self, chosen: Chosen | None) -> Iterator[Action]:
        """What a player might mean to do with it, the likeliest first."""
        own, foe = self._match.own, self._match.foe
        if isinstance(chosen, PlayCard):
            yield Bond(chosen)
            for unit in own.units:
                if not unit.card.names.isdisjoint(chosen.names):
                    yield LevelUp(chosen, unit, chosen.promote != NEVER)
            yield Deploy(chosen, FRONT)
        elif chosen in own.units:
            yield Attack(chosen, min(foe.units, key=lambda unit: unit.line))
            yield Move(chosen)
        elif chosen:
            yield Attack(min(own.units, key=lambda unit: (unit.is_tapped, unit.line)), chosen)

    def by_hand(self, chosen: Chosen | None) -> Menu:
        """In a battle, only the attack of the player's own fighter can be changed."""
        match = self._match
        if battle := match.table.battle:
            unit = battle.attacker.unit if battle.attacker.field is match.own else battle.defender.unit
            boosts = [] if battle.is_decided else self._boosts(unit)
            return Menu("By hand: anything else must wait for the battle's end", boosts)
        choices = []
        if isinstance(chosen, Unit):
            at = match.position_of(chosen)
            choices += [*self._boosts(chosen), Choice("untap it" if chosen.is_tapped else "tap it", Tap(at))]
            if destinations(match.table, at, match.player):
                choices.append(Choice("move it...", opens=partial(self._destinations, at)))
        elif chosen:
            at = CardAt(match.player, "hand", match.own.hand.index(chosen))
            choices.append(Choice("move it...", opens=partial(self._destinations, at)))
        choices += [
            Choice("draw", Draw(match.player)),
            Choice("flip a bond...", opens=self._flips),
            Choice("move another card...", opens=partial(self._zones, match.player)),
            Choice("move a card of the foe's...", opens=partial(self._zones, 1 - match.player)),
        ]
        card = chosen.card if isinstance(chosen, Unit) else chosen
        return Menu(f"By hand, with {self._words.short_name(card)} chosen" if card else "By hand", choices)

    def _boosts(self, unit: Unit) -> list[Choice]:
        return [Choice(f"{amount:+} attack", Boost(self._match.position_of(unit), amount)) for amount in _BOOSTS]

    def _flips(self) -> Menu:
        player = self._match.player
        down = [Choice(f"{name} face down", Shift(at, "face-down bonds")) for name, at in self._named(player, "bonds")]
        up = [Choice(f"{name} face up", Shift(at, "bonds")) for name, at in self._named(player, "face-down bonds")]
        return Menu("By hand: flip which bond?", down + up)

    def _zones(self, player: int) -> Menu:
        side, is_own = self._match.table.sides[player], player == self._match.player
        choices = [
            Choice("search the pile..." if zone == "pile" else f"{zone}...", opens=partial(self._cards, player, zone))
            for zone in _ZONES
            if cards_in(side, zone) and (is_own or zone != "pile")
        ]
        return Menu("By hand: from where?", choices)

    def _cards(self, player: int, zone: Zone) -> Menu:
        choices = [Choice(name, opens=partial(self._destinations, at)) for name, at in self._named(player, zone)]
        return Menu(f"By hand: which card of the {zone}?", choices)

    def _named(self, player: int, zone: Zone) -> list[tuple[str, CardAt]]:
        """One copy of each card of the zone, by name. Those that the player cannot see go by their numbers."""
        table = self._match.table
        shown: dict[PlayCard, CardAt] = {}
        hidden = []
        for position, card in enumerate(cards_in(table.sides[player], zone)):
            at = CardAt(player, zone, position)
            if is_shown(table, at, self._match.player):
                shown.setdefault(card, at)
            else:
                hidden.append((f"unseen card {position + 1}", at))
        named = sorted((self._words.name_with_cost(card), card.id, at) for card, at in shown.items())
        return [(name, at) for name, _, at in named] + hidden

    def _destinations(self, at: CardAt) -> Menu:
        zones = destinations(self._match.table, at, self._match.player)
        return Menu("By hand: to where?", [Choice(zone, Shift(at, zone)) for zone in zones])
