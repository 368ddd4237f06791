"""What the player can do with the card that they have chosen: by the rules, or by hand."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from deckcheck.games.cipher.actions import Action, Attack, Bond, Deploy, LevelUp, Move, Pass, Pick, Use
from deckcheck.games.cipher.board import FRONT
from deckcheck.games.cipher.by_hand import ZONE_NAMES, Boost, Draw, Shift, Tap, destinations
from deckcheck.games.cipher.cards import PlayCard
from deckcheck.games.cipher.legality import why_not
from deckcheck.games.cipher.match import FOE, YOU, Match, Step
from deckcheck.games.cipher.script import Duration
from deckcheck.games.cipher.telling import DURATIONS
from deckcheck.tui.playtest.wording import MatchWording

Kinds = tuple[type[Action], ...]
KINDS_OF_PHASE: dict[str, Kinds] = {"bond": (Bond,), "deploy": (Deploy, LevelUp), "act": (Attack, Move, Use)}
_ZONES = ("bonds", "flipped", "retreat", "orbs", "open_orbs", "stacked", "hand", "boundless")
_BOOSTS = (10, 20, -10)


class Choice(NamedTuple):
    """It is a step to take, or else it opens a further menu."""

    label: str
    step: Step | None = None
    opens: Callable[[], Menu] | None = None


class Menu(NamedTuple):
    title: str
    choices: list[Choice]


class Menus:
    """`chosen` is always a unit of either side, or a card in the player's hand."""

    def __init__(self, match: Match, words: MatchWording) -> None:
        self._match, self._words = match, words

    def is_about(self, action: Action, chosen: PlayCard | None) -> bool:
        """A skill of a card that cannot be chosen, such as a bond, goes with the Main Character."""
        match action:
            case Attack(first, second) | LevelUp(first, second):
                return chosen in (first, second)
            case Use(card) if self._match.table.zone_of[card] not in ("units", "hand"):
                return chosen is self._match.own.main
            case Bond(card) | Deploy(card) | Move(card) | Use(card):
                return chosen is card
        return False

    def of_actions(self, chosen: PlayCard | None, kinds: Kinds = ()) -> Menu:
        """The legal actions with the chosen card, of these kinds or of any. A question has all its options."""
        actions = [
            action
            for action in self._match.legal_actions()
            if isinstance(action, Pick) or self.is_about(action, chosen)
            if not isinstance(action, Pass) and (not kinds or isinstance(action, kinds))
        ]
        # Copies of a card are one choice.
        choices: dict[str, Choice] = {}
        for action in actions:
            label = self._words.action(action)
            choices.setdefault(label, Choice(label, action))
        return Menu(self._words.prompt(), list(choices.values()))

    def why_not(self, chosen: PlayCard | None, kinds: Kinds) -> str:
        """The rule that forbids each action of these kinds with the chosen card."""
        match = self._match
        if match.table.is_over:
            return "The game is over. Press g for a new one, or u to undo."
        if match.table.board.phase == "set-up":
            return "Keep this hand or redraw it first."
        if wanted := [action for action in self._natural_actions(chosen) if isinstance(action, kinds)]:
            return why_not(match.view, wanted[0])
        if kinds == (Use,):
            return "Choose one of your cards that has an activated skill first."
        return "Choose one of your units first." if {Attack, Move} & {*kinds} else "Choose a card in your hand first."

    def _natural_actions(self, chosen: PlayCard | None) -> Iterator[Action]:
        """What a player might mean to do with it, the likeliest first."""
        own, foe, board = self._match.own, self._match.foe, self._match.table.board
        if not chosen:
            return
        if chosen in foe.units:
            yield Attack(min(own.units, key=lambda unit: (unit in board.tapped, unit in board.back)), chosen)
            return
        if chosen in own.units:
            yield from (Attack(chosen, min(foe.units, key=board.line_of)), Move(chosen))
        else:
            yield Bond(chosen)
            yield from (LevelUp(chosen, unit) for unit in own.namesakes(chosen))
            yield Deploy(chosen, FRONT)
        yield from (Use(chosen, skill) for skill in chosen.activated)

    def by_hand(self, chosen: PlayCard | None) -> Menu:
        """While something is asked, only the attack of the player's own fighter can be changed."""
        table = self._match.table
        if table.question:
            battle = table.board.battle
            fighters = (battle.attacker, battle.defender) if battle and not battle.is_decided else ()
            boosts = [choice for unit in fighters if unit.owner == YOU for choice in self._boosts(unit)]
            return Menu("By hand: anything else must wait until you have answered", boosts)
        choices = []
        if chosen and table.board.is_in_play(chosen):
            tap = Choice("untap it" if chosen in table.board.tapped else "tap it", Tap(chosen))
            choices += [*self._boosts(chosen), tap]
        if chosen and destinations(table, chosen, is_shown=True):
            choices.append(Choice("move it...", opens=partial(self._destinations, chosen)))
        choices += [
            Choice("draw", Draw(YOU)),
            Choice("flip a bond...", opens=self._flips),
            Choice("move another card...", opens=partial(self._zones, YOU)),
            Choice("move a card of the foe's...", opens=partial(self._zones, FOE)),
        ]
        return Menu(f"By hand, with {self._words.label(chosen.face)} chosen" if chosen else "By hand", choices)

    def _boosts(self, unit: PlayCard) -> list[Choice]:
        return [Choice(f"{amount:+} attack...", opens=partial(self._durations, unit, amount)) for amount in _BOOSTS]

    def _durations(self, unit: PlayCard, amount: int) -> Menu:
        durations: list[Duration] = ["turn", "next_turn", "leaving"]
        if self._match.table.board.battle:
            durations.insert(0, "battle")
        choices = [Choice(DURATIONS[until], Boost(unit, amount, until)) for until in durations]
        return Menu(f"By hand: {amount:+} attack for how long?", choices)

    def _flips(self) -> Menu:
        own = self._match.own
        down = [Choice(f"{name} face down", Shift(card, "face-down bonds")) for name, card in self._named(own.bonds)]
        up = [Choice(f"{name} face up", Shift(card, "bonds")) for name, card in self._named(own.flipped)]
        return Menu("By hand: flip which bond?", down + up)

    def _zones(self, player: int) -> Menu:
        zones = self._match.table.zones[player]
        sources = {ZONE_NAMES.get(zone, zone): zones[zone] for zone in _ZONES} | {"top of the pile": zones["pile"][:1]}
        choices = [
            Choice(f"{name}...", opens=partial(self._cards, name, cards)) for name, cards in sources.items() if cards
        ]
        if player == YOU:
            choices.append(Choice("search the pile...", opens=partial(self._cards, "pile", zones["pile"], True)))
        return Menu("By hand: from where?", choices)

    def _cards(self, zone: str, cards: Sequence[PlayCard], is_searched: bool = False) -> Menu:
        named = self._named(cards, is_searched)
        choices = [Choice(name, opens=partial(self._destinations, card, is_searched)) for name, card in named]
        return Menu(f"By hand: which card of the {zone}?", choices)

    def _named(self, cards: Sequence[PlayCard], is_searched: bool = False) -> list[tuple[str, PlayCard]]:
        """One copy of each card, by name. Those that the player cannot see go by their numbers."""
        shown, hidden = {}, []
        for number, card in enumerate(cards, 1):
            if is_searched or self._match.table.is_seen(card, YOU):
                shown[self._words.label(card.face)] = card
            else:
                hidden.append((f"unseen card {number}", card))
        return sorted(shown.items()) + hidden

    def _destinations(self, card: PlayCard, is_searched: bool = False) -> Menu:
        table = self._match.table
        zones = destinations(table, card, is_shown=is_searched or table.is_seen(card, YOU))
        return Menu("By hand: to where?", [Choice(zone, Shift(card, zone, is_searched)) for zone in zones])
