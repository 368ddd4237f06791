"""One player against the dummy or the pilot. A game is its seed and its steps, so to undo is to replay fewer."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import fields
from typing import NamedTuple

from deckcheck.errors import DeckcheckError
from deckcheck.games.cipher.actions import PASS, Action
from deckcheck.games.cipher.by_hand import CardAt, Edit, carry_out
from deckcheck.games.cipher.cards import PlayCard
from deckcheck.games.cipher.decks import play_deck
from deckcheck.games.cipher.dummy import USUAL_ATTACKS, USUAL_SUPPORTS, Dummy, DummyCards
from deckcheck.games.cipher.pilot.planning import Planner
from deckcheck.games.cipher.pilot.strategy import Strategy
from deckcheck.games.cipher.pilot.tactics import DuelStrategy
from deckcheck.games.cipher.rules import HAND, Game
from deckcheck.games.cipher.state import ORBS, Side
from deckcheck.games.cipher.units import Unit
from deckcheck.odds.deal import Settings
from deckcheck.odds.default_goal import default_mulligan
from deckcheck.odds.pile import Pile
from deckcheck.simulation.log import LogEntry
from deckcheck.simulation.mulligan import KeepRule
from deckcheck.simulation.rng import Luck, Shuffler

Step = Action | Edit
_DUMMY = DummyCards.of(USUAL_ATTACKS, USUAL_SUPPORTS)


class Army:
    """A deck that is ready to be played, with what the pilot knows of it."""

    def __init__(self, pile: Pile) -> None:
        self.pile, self.deck = pile, play_deck(pile, with_skills=True)
        if pile.size <= HAND + ORBS:
            raise DeckcheckError(f"a game needs more than {HAND + ORBS} cards in the pile, and this has {pile.size}")
        self.planner = Planner(self.deck.main_character, self.deck.cards)
        self._keep_rule = KeepRule(pile, default_mulligan(pile, Settings()).keep)

    def keeps(self, hand: Sequence[PlayCard]) -> bool:
        return self._keep_rule.keeps([card.id for card in hand])

    def luck(self, seed: int, number: int) -> Luck:
        """As in the game of that number, from 0, in a goldfish run with the seed."""
        return next(Shuffler([card.id for card in self.deck.cards], seed).games(range(number, number + 1)))

    def side(self, luck: Luck) -> Side:
        return Side(self.deck.main_character, self.deck.cards, luck)


class _SavedAction(NamedTuple):
    """An action with each unit as its position, so that it can be applied to the same game dealt anew."""

    kind: type[Action]
    values: list[object]


class Match:
    """It always waits for the player, unless it is over. `player` is their index among the sides."""

    def __init__(self, army: Army, against: Army | None, seed: int, second: bool = False) -> None:
        self.army, self.against, self.seed, self.player = army, against, seed, int(second)
        # Each of the player's steps, with the opponent's that followed it. The first has only the opponent's.
        self._history: list[list[_SavedAction | Edit]] = [[]]
        self._deal()
        self._let_the_opponent_play()

    def _deal(self) -> None:
        luck = self.army.luck(self.seed, 0)
        self.own = self.army.side(luck)
        if self.against:
            self.foe = self.against.side(self.against.luck(self.seed, 1))
        else:
            self.foe = Dummy(_DUMMY, luck)
        self.log: list[LogEntry] = []
        first, second = (self.foe, self.own) if self.player else (self.own, self.foe)
        self.game = Game(first, second, self.log)
        self.table = self.game.table

    @property
    def has_begun(self) -> bool:
        return len(self._history) > 1

    def legal_actions(self) -> list[Action]:
        return [] if self.game.is_over else self.game.legal_actions()

    def take(self, step: Step) -> None:
        """Take a legal action or make an edit, and then let the opponent play until the player is to decide."""
        self._history.append([])
        self._apply(step)
        self._let_the_opponent_play()

    def undo(self) -> bool:
        """Take back the player's last step and what followed it. Returns False if there is none."""
        if not self.has_begun:
            return False
        self._history.pop()
        self._deal()
        for steps in self._history:
            for saved in steps:
                self._carry_out(self._restored(saved) if isinstance(saved, _SavedAction) else saved)
        return True

    def hint(self) -> Action:
        """What the pilot would do in the player's place."""
        return self._pilots_choice(self.army, self.own)

    def position_of(self, unit: Unit) -> CardAt:
        player = 0 if unit in self.table.sides[0].units else 1
        return CardAt(player, "units", self.table.sides[player].units.index(unit))

    def _let_the_opponent_play(self) -> None:
        while self.against and not self.game.is_over and self.game.to_decide is self.foe:
            self._apply(self._pilots_choice(self.against, self.foe))

    def _pilots_choice(self, army: Army, side: Side) -> Action:
        # A new strategy each time, since an edit or a move of the player's would spoil a plan that it had kept.
        strategy = DuelStrategy if self.against else Strategy
        action = strategy(self.game.view_of(side), army.planner, army.keeps).choose()
        if self.game.why_not(action):
            return self.table.options[0] if self.table.question else PASS
        return action

    def _apply(self, step: Step) -> None:
        self._history[-1].append(step if isinstance(step, Edit) else self._saved(step))
        self._carry_out(step)

    def _carry_out(self, step: Step) -> None:
        if isinstance(step, Edit):
            carry_out(self.table, step, self.player)
        else:
            self.game.apply(step)

    def _saved(self, action: Action) -> _SavedAction:
        values = (getattr(action, field.name) for field in fields(action))
        return _SavedAction(
            type(action), [self.position_of(each) if isinstance(each, Unit) else each for each in values]
        )

    def _restored(self, saved: _SavedAction) -> Action:
        sides = self.table.sides
        values = [
            sides[each.player].units[each.position] if isinstance(each, CardAt) else each for each in saved.values
        ]
        return saved.kind(*values)  # type: ignore[arg-type]
