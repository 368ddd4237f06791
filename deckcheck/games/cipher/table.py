"""A whole game as data: the board, the hidden cards, what is being asked, and what is still to happen."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass
from operator import attrgetter
from typing import Any, Literal, NamedTuple

from deckcheck.games.cipher.board import OPEN_ZONES, Board, Field, Hidden, Scope
from deckcheck.games.cipher.cards import CARD_BACKS, HIDDEN_ZONES, Effect, PlayCard
from deckcheck.games.cipher.script import Names, Run, Step
from deckcheck.simulation.log import LogEntry
from deckcheck.simulation.rng import Luck

Topic = Literal["redraw", "critical", "evade", "orb", "double", "order", "may", "card", "branch", "line"]
# A card; a number for a branch, from 1, or for a line; a skill that waits; or `YES`.
Option = PlayCard | Run | int | str
YES = "yes"
_open_zones_of = attrgetter(*OPEN_ZONES)
# One step of the game. It holds nothing that changes, so copies of a table can share it.
Task = Callable[["Table"], None]
# What follows from the option that was picked, or from None for a pass.
Then = Callable[["Table", Any], None]


@dataclass(slots=True, eq=False)
class Question:
    """The player is to pick one of the options. Within a skill, it comes from that `step` of the `run`."""

    player: int
    topic: Topic
    options: Sequence[Option]
    may_pass: bool = False
    run: Run | None = None
    step: Step | None = None


@dataclass(slots=True, eq=False)
class View:
    """All that one player may see, and nothing else. `seen` are the hidden cards that they know, with their zones."""

    board: Board
    player: int
    hand: Sequence[PlayCard]
    seen: Mapping[PlayCard, str]
    question: Question | None

    def scope(self, card: PlayCard, names: Names) -> Scope:
        own = {"hand": self.hand}
        hidden: Hidden = ({}, own) if self.player else (own, {})
        return Scope(self.board, card, names, hidden)


class Dummy(NamedTuple):
    """Its Main Character has the nth of the `attacks` from its nth turn on. Each flip is one of the `supports`."""

    attacks: Sequence[int]
    supports: Sequence[PlayCard]


class Table:
    """`zones` are each player's cards, open and hidden, and a pile's top is its start.

    The `agenda` has the steps that are still to come, the next one last. `waiting` are the triggers that have been set
    off, each with the number of skills resolved by then. `doomed` units are destroyed, and a Main Character among them
    loses so many orbs.
    """

    def __init__(self, fields: Sequence[Field], luck: Sequence[Luck], log: list[LogEntry] | None = None) -> None:
        self.board, self.luck, self.log = Board(tuple(fields)), luck, log
        self.zones = [_zones_of(each, {zone: [] for zone in HIDDEN_ZONES}) for each in fields]
        self.zone_of: dict[PlayCard, str] = {}
        self.seen: list[dict[PlayCard, str]] = [{}, {}]
        self.agenda: list[Task] = []
        self.question: Question | None = None
        self.then: Then | None = None
        self.waiting: list[tuple[int, Run]] = []
        self.doomed: dict[PlayCard, int] = {}
        self.draws_owed: list[int] = []
        self.resolved = 0
        self.needs_check = self.has_namesakes = False
        self.winner: int | None = None
        self.is_over = False
        # The players whose retreat has become their pile.
        self.reshuffled: frozenset[int] = frozenset()
        # A position answers even a question with one option, which uses up a card that it lists.
        self.asks_the_obvious = False
        # By event, those of all cards that have any. They are kept off the board, which would give the hands away.
        self.hand_triggers: dict[str, tuple[Effect, ...]] = {}
        self.dummy: Dummy | None = None
        self._views = self._make_views()

    def copy(self, *, with_log: bool = True, with_luck: bool = True) -> Table:
        """Without its own luck, which is slow to copy, it uses up this table's."""
        twin = copy(self)
        twin.board, twin.log = self.board.copy(), copy(self.log) if with_log else None
        if with_luck:
            # Both players may draw on one luck.
            copies = {luck: luck.copy() for luck in set(self.luck)}
            twin.luck = [copies[luck] for luck in self.luck]
        twin.zones = [
            _zones_of(each, {zone: zones[zone].copy() for zone in HIDDEN_ZONES})
            for each, zones in zip(twin.board.fields, self.zones, strict=True)
        ]
        twin.seen = [seen.copy() for seen in self.seen]
        for name in ("zone_of", "agenda", "waiting", "doomed", "draws_owed"):
            setattr(twin, name, getattr(self, name).copy())
        twin._views = twin._make_views()
        return twin

    def note_hand_triggers(self, cards: Iterable[PlayCard]) -> None:
        for effect in [effect for card in cards for effect in card.in_hand]:
            self.hand_triggers[effect.key] = (*self.hand_triggers.get(effect.key, ()), effect)

    def awaits(self, event: str) -> bool:
        """Whether any trigger might be set off by it."""
        return event in self.board.in_force or event in self.hand_triggers

    def end(self, winner: int | None) -> None:
        """Without a winner, skills set each other off for ever."""
        self.is_over, self.winner = True, winner

    @property
    def is_endless(self) -> bool:
        return self.is_over and self.winner is None

    @property
    def to_decide(self) -> int:
        return self.question.player if self.question else self.board.active

    def scope(self, card: PlayCard, names: Names) -> Scope:
        return Scope(self.board, card, names, self.zones)

    def is_seen(self, card: PlayCard, player: int) -> bool:
        zone = self.zone_of.get(card)
        return zone not in HIDDEN_ZONES or (zone == "hand" and card.owner == player) or card in self.seen[player]

    def view(self, player: int) -> View:
        """Without a question, it stays current as the game goes on."""
        question, view = self.question, self._views[player]
        if not question or question.player != player:
            return view
        return View(self.board, player, view.hand, view.seen, self._as_seen(question))

    def _make_views(self) -> list[View]:
        return [View(self.board, player, self.zones[player]["hand"], self.seen[player], None) for player in (0, 1)]

    def _as_seen(self, question: Question) -> Question:
        player, run = question.player, question.run

        def card_as_seen(card: PlayCard) -> PlayCard:
            return card if self.is_seen(card, player) else CARD_BACKS[card.owner][self.zone_of[card]]

        def run_as_seen(run: Run) -> Run:
            names = {name: list(map(card_as_seen, cards)) for name, cards in run.names.items()}
            return Run(run.card, run.skill, names, run.steps)

        shown = [
            card_as_seen(each) if isinstance(each, PlayCard) else run_as_seen(each) if isinstance(each, Run) else each
            for each in question.options
        ]
        return Question(player, question.topic, shown, question.may_pass, run and run_as_seen(run), question.step)

    def ask(self, question: Question, then: Then) -> None:
        """Wait for the answer. There is none to give among one option, and the dummy does the least that it may."""
        if self.board.fields[question.player].is_dummy:
            then(self, None if question.may_pass else question.options[0])
        elif len(question.options) == 1 and not (question.may_pass or self.asks_the_obvious):
            then(self, question.options[0])
        else:
            self.question, self.then = question, then

    def answer(self, index: int | None) -> None:
        """Go on with the option at this index, or with none."""
        question, then = self.question, self.then
        assert question and then
        self.question = self.then = None
        then(self, None if index is None else question.options[index])

    def report(self, player: int, action: str, card: PlayCard | None = None, **facts: object) -> None:
        board = self.board
        if self.log is not None and not board.fields[player].is_dummy:
            is_in_battle = board.battle is not None and not board.battle.is_decided
            turn, card_id = board.fields[board.active].turn, (card and card.face.id) or None
            self.log.append(LogEntry(turn, action, card_id, facts, player, is_in_battle, board.active))


def _zones_of(field: Field, hidden: dict[str, list[PlayCard]]) -> dict[str, list[PlayCard]]:
    return dict(zip(OPEN_ZONES, _open_zones_of(field), strict=True), **hidden)
