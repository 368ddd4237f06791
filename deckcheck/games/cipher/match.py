"""One person against the dummy or the pilot. To undo is to go back to an earlier copy of the table."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import cast

from deckcheck.games.cipher.actions import PASS, Action, Pick
from deckcheck.games.cipher.board import Field
from deckcheck.games.cipher.by_hand import Edit, carry_out
from deckcheck.games.cipher.cards import UNSEEN, PlayCard
from deckcheck.games.cipher.dummy import dummy
from deckcheck.games.cipher.legality import legal_actions
from deckcheck.games.cipher.pilot.answers import only_gives
from deckcheck.games.cipher.pilot.army import Army
from deckcheck.games.cipher.pilot.profiles import profile_of
from deckcheck.games.cipher.pilot.strategy import Strategy
from deckcheck.games.cipher.rules import Player, apply, new_game
from deckcheck.games.cipher.script import Choose, Run
from deckcheck.games.cipher.skills.library import NOT_PLAYED
from deckcheck.games.cipher.table import Question, Table, View
from deckcheck.games.cipher.turns import HAND
from deckcheck.simulation.rng import Luck, Shuffler

Step = Action | Edit
YOU, FOE = 0, 1


class Match:
    """It always waits for the person, unless it is over. `deal` gives its first table for a seed.

    `cards` are all of both players'. `changes` goes up whenever the table may have changed.
    """

    def __init__(
        self, deal: Callable[[int], Table], cards: Sequence[PlayCard], pilots: Sequence[Strategy], seed: int
    ) -> None:
        self._deal, self.cards, self._pilots, self.seed = deal, cards, pilots, seed
        self.table, self.changes = deal(seed), 0
        self._earlier: list[Table] = []
        self._play_on()

    @classmethod
    def of_decks(cls, army: Army, against: Army | None, seed: int, *, second: bool = False) -> Match:
        players = (army.deck.player(YOU), against.deck.player(FOE) if against else dummy(HAND))
        pilots = [each.strategy(player) for each, player in zip((army, against), players, strict=True) if each]
        cards = [card for player in players for card in (player.main, *player.deck)]
        return cls(partial(_dealt, players, FOE if second else YOU), cards, pilots, seed)

    @classmethod
    def of_a_position(cls, table: Table, seed: int) -> Match:
        decks = [[card for card in table.zone_of if card.owner == owner] for owner in (YOU, FOE)]
        return cls(
            lambda _: table.copy(), list(table.zone_of), [Strategy(deck, lambda _: True) for deck in decks], seed
        )

    def again(self, seed: int) -> Match:
        return Match(self._deal, self.cards, self._pilots, seed)

    @property
    def own(self) -> Field:
        return self.table.board.fields[YOU]

    @property
    def foe(self) -> Field:
        return self.table.board.fields[FOE]

    @property
    def view(self) -> View:
        return self.table.view(YOU)

    @property
    def has_begun(self) -> bool:
        return bool(self._earlier)

    @property
    def has_cards_to_play_by_hand(self) -> bool:
        return any(NOT_PLAYED in card.face.script for card in self.cards)

    @property
    def can_be_saved(self) -> bool:
        return not (self.table.question or self.table.is_over)

    def legal_actions(self) -> list[Action]:
        return [] if self.table.is_over else legal_actions(self.view)

    def take(self, step: Step) -> None:
        """Take a legal action or make an edit, and play on until the person is to decide."""
        before = self.table.copy()
        if isinstance(step, Edit):
            carry_out(self.table, step, YOU)
        else:
            apply(self.table, step)
        self._earlier.append(before)
        self.changes += 1
        self._play_on()

    def undo(self) -> bool:
        """Take back the person's last step and what followed it. Returns False if there is none."""
        if not self._earlier:
            return False
        self.table = self._earlier.pop()
        self.changes += 1
        return True

    def hint(self) -> Action:
        """What the pilot would do in the person's place."""
        return self._pilots[YOU].choose(self.view)

    def _play_on(self) -> None:
        table = self.table
        while not table.is_over:
            view = table.view(table.to_decide)
            if view.player == YOU and _is_a_discard_for_nothing(table):
                apply(table, PASS)
            elif view.player == FOE or (view.question and _is_idle(view.question)):
                apply(table, self._pilots[view.player].choose(view))
            else:
                return


def _dealt(players: Sequence[Player], first: int, seed: int) -> Table:
    """The person's cards come as in the first game of a goldfish run with the seed."""
    luck = _luck(players[YOU], seed, 0)
    return new_game(players, (luck, luck if players[FOE].dummy else _luck(players[FOE], seed, 1)), first, [])


def _luck(player: Player, seed: int, number: int) -> Luck:
    return next(Shuffler([card.face.id for card in player.deck], seed).games(range(number, number + 1)))


def _is_idle(question: Question) -> bool:
    """Whether no person would care which option is picked."""
    if question.topic == "order":
        return all(map(only_gives, cast(Sequence[Run], question.options)))
    if question.may_pass or question.topic not in ("card", "orb"):
        return False
    faces = {card.face for card in cast(Sequence[PlayCard], question.options)}
    if isinstance(question.step, Choose) and question.step.verb == "flip":
        has_a_use = any(profile_of(face).works_as_a_bond for face in faces)
        return len({face.colors for face in faces}) == 1 and not has_a_use
    return faces == {UNSEEN}


def _is_a_discard_for_nothing(table: Table) -> bool:
    """Whether a critical hit or an evade is asked for, and the battle takes the same course with any and with none."""
    question = table.question
    if not question or question.topic not in ("critical", "evade") or not question.may_pass:
        return False
    if any(NOT_PLAYED in unit.face.script for unit in table.board.fields[YOU].units):
        return False
    without = _course_of_the_battle(table, PASS)
    return all(_course_of_the_battle(table, Pick(index)) == without for index in range(len(question.options)))


def _course_of_the_battle(table: Table, answer: Action) -> tuple[bool, list[object]]:
    """Whether it is a hit, and the person's skills that work or are offered, if all else is declined."""
    trial = table.copy()
    battle = trial.board.battle
    assert battle
    trial.log = []
    offered: list[object] = []
    apply(trial, answer)
    while (question := trial.question) and not trial.is_over:
        if question.run and question.run.card.owner == YOU:
            offered.append(question.run.skill)
        apply(trial, PASS if question.may_pass else Pick(0))
    used = [(entry.card, entry.facts) for entry in trial.log if entry.action == "skill" and entry.player == YOU]
    return battle.is_hit, [*offered, *used]
