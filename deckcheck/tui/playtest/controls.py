"""What is chosen and which menu is open, and what each key does about it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from deckcheck.analysis.positions.saving import save_position
from deckcheck.errors import DeckcheckError
from deckcheck.games.cipher.actions import PASS, Attack, Bond, Deploy, LevelUp, Move, Use
from deckcheck.games.cipher.board import BACK, FRONT
from deckcheck.games.cipher.cards import PlayCard
from deckcheck.games.cipher.match import Match, Step
from deckcheck.simulation.dealer import new_seed
from deckcheck.tui.playtest.menus import KINDS_OF_PHASE, Choice, Kinds, Menu, Menus
from deckcheck.tui.playtest.wording import MatchWording

Page = Literal["", "help", "log", "text"]
FOES_BACK, FOES_FRONT, OWN_FRONT, OWN_BACK, HAND = range(5)


class Cursor(NamedTuple):
    row: int
    column: int


class Controls:
    """`page` covers the table while it is open. `turned` counts the turns of its pages, or of the menu's.

    The cursor is at rest until the player moves it after a step.
    """

    def __init__(self, match: Match, lang: str) -> None:
        self._lang = lang
        self.page: Page = ""
        self.is_leaving = False
        self.opened: list[Menu] = []
        self.turned = 0
        # A key that takes effect if it is pressed again.
        self._awaited = ""
        self._start(match)

    def _start(self, match: Match) -> None:
        self.match, self.words = match, MatchWording(match, self._lang)
        self._menus = Menus(match, self.words)
        self.cursor = Cursor(HAND, 0)
        self.message = ""
        self._after_a_step()

    @property
    def rows(self) -> list[Sequence[PlayCard]]:
        """What can be chosen, from the top of the table down."""
        own, foe = self.match.own, self.match.foe
        lines = ((foe, BACK), (foe, FRONT), (own, FRONT), (own, BACK))
        hand = sorted(self.match.view.hand, key=lambda card: (card.face.cost, card.face.title))
        line_of = self.match.table.board.line_of
        return [*([unit for unit in side.units if line_of(unit) == line] for side, line in lines), hand]

    @property
    def chosen(self) -> PlayCard | None:
        row = self.rows[self.cursor.row]
        return row[self.cursor.column] if self.cursor.column < len(row) else None

    @property
    def menu(self) -> Menu:
        return self.opened[-1] if self.opened else self._menus.of_actions(self.chosen)

    @property
    def can_pass(self) -> bool:
        return PASS in self._legal

    @property
    def is_a_yes_or_no(self) -> bool:
        return bool(self.match.table.question) and self.can_pass and not self.opened and len(self.menu.choices) == 1

    def has_an_action(self, chosen: PlayCard | None) -> bool:
        return any(self._menus.is_about(action, chosen) for action in self._legal)

    def press(self, key: str) -> None:
        """Any key but a menu's numbers. One that has no meaning says where to find those that have."""
        awaited, self._awaited, self.message = self._awaited, "", ""
        if self.page:
            self._press_on_a_page(key)
        elif key in _NEEDS_A_SECOND_PRESS and key != awaited and self.match.has_begun and not self.match.table.is_over:
            self._awaited, self.message = key, f"Press {key} again to {_NEEDS_A_SECOND_PRESS[key]}."
        elif action := _KEYS.get(key):
            action(self)
        else:
            self.message = "That key does nothing here; ? lists those that do."

    def _press_on_a_page(self, key: str) -> None:
        if key in ("up", "pageup", "down", "pagedown", "space"):
            self.turned += -1 if key.endswith("up") else 1
        else:
            self.open_page("")

    def pick(self, choice: Choice) -> None:
        self.message = self._awaited = ""
        if choice.opens:
            self._open(choice.opens())
        elif choice.step is not None:
            self._take(choice.step)

    def point_at(self, cursor: Cursor) -> None:
        self.cursor, self.opened, self.turned, self.message = cursor, [], 0, ""
        self.is_cursor_at_rest = False

    def move_across(self, step: int) -> None:
        self.point_at(
            self.cursor._replace(column=(self.cursor.column + step) % max(len(self.rows[self.cursor.row]), 1))
        )

    def move_down(self, step: int) -> None:
        """To the next row that is not empty. Each side always has its Main Character."""
        rows, row = self.rows, (self.cursor.row + step) % (HAND + 1)
        while not rows[row]:
            row = (row + step) % len(rows)
        self.point_at(Cursor(row, min(self.cursor.column, len(rows[row]) - 1)))

    def ask_for(self, kinds: Kinds) -> None:
        """Take the one action of these kinds with the chosen card; or offer the several; or say why there is none."""
        menu = self._menus.of_actions(self.chosen, kinds)
        if not menu.choices:
            self.message = self._menus.why_not(self.chosen, kinds)
        elif len(menu.choices) == 1:
            self.pick(menu.choices[0])
        else:
            self._open(menu)

    def confirm(self) -> None:
        """Take the hint, or else the first choice."""
        table = self.match.table
        if self.opened and self.menu.choices:
            self.pick(self.menu.choices[0])
        elif table.question or self.opened:
            self.message = self._how_to_answer()
        elif choices := self.menu.choices:
            self.pick(choices[0])
        else:
            self.message = self._menus.why_not(self.chosen, KINDS_OF_PHASE.get(table.board.phase, ()))

    def go_on(self) -> None:
        """End the phase. It never answers a question, so one key too many after a no cannot end the turn."""
        if self.match.table.is_over:
            self.message = self._menus.why_not(None, ())
        elif self.match.table.question:
            self.message = self._how_to_answer()
        else:
            self._take(PASS)

    def say_yes(self) -> None:
        if self.is_a_yes_or_no:
            self.pick(self.menu.choices[0])
        else:
            self.message = self._how_to_answer()

    def say_no(self) -> None:
        if self.match.table.question and self.can_pass:
            self._take(PASS)
        else:
            self.message = self._how_to_answer()

    def _how_to_answer(self) -> str:
        if self.opened:
            return "Choose a number, or go back with Esc."
        if not self.match.table.question:
            return "Nothing is being asked."
        if self.is_a_yes_or_no:
            return "Answer with y or n."
        return "Answer with a number, or with n." if self.can_pass else "Answer with a number."

    def save(self) -> None:
        if not self.match.can_be_saved:
            self.message = "The table can be saved in your turn, while nothing is being asked."
            return
        try:
            self.message = f"Saved. Go on with: deckcheck playtest --position {save_position(self.match.table, Path())}"
        except DeckcheckError as error:
            self.message = f"Not saved: {error.cause}."

    def hint(self) -> None:
        if self.match.table.is_over:
            self.message = self._menus.why_not(None, ())
            return
        action = self.match.hint()
        self._point_at_one_that(lambda chosen: self._menus.is_about(action, chosen))
        self.opened = []
        self._open(Menu(self.words.prompt(), [Choice(f"hint: {self.words.action(action)}", action)]))
        self.message = "That is what the pilot would do. Enter takes it, and Esc goes back."

    def by_hand(self) -> None:
        if not self.match.has_cards_to_play_by_hand:
            self.message = "Every card in this game is played for you, so nothing is done by hand."
        elif self.match.table.board.phase == "set-up" or self.match.table.is_over:
            self.message = self._menus.why_not(None, ())
        else:
            self._open(self._menus.by_hand(self.chosen))

    def back(self) -> None:
        self.opened, self.turned = self.opened[:-1], 0

    def turn_page(self) -> None:
        self.turned += 1

    def open_page(self, page: Page) -> None:
        # The log opens at its end.
        self.page, self.turned = page, -1 if page == "log" else 0

    def undo(self) -> None:
        self.message = "Undone." if self.match.undo() else "There is nothing to undo."
        self._after_a_step()

    def deal(self, seed: int) -> None:
        self._start(self.match.again(seed))

    def leave(self) -> None:
        self.is_leaving = True

    def _open(self, menu: Menu) -> None:
        self.opened, self.turned = [*self.opened, menu], 0

    def _take(self, step: Step) -> None:
        self.match.take(step)
        self._after_a_step()

    def _after_a_step(self) -> None:
        self.opened, self.turned, self._awaited = [], 0, ""
        self._legal, self.is_cursor_at_rest = self.match.legal_actions(), True
        if self.cursor.row < OWN_FRONT or not self.has_an_action(self.chosen):
            self._point_at_one_that(self.has_an_action)
        if self.chosen is None:
            self._point_at_one_that(lambda _: True)

    def _point_at_one_that(self, is_wanted: Callable[[PlayCard], bool]) -> None:
        """One of the player's own, if there is any."""
        rows = self.rows
        for row in (HAND, OWN_FRONT, OWN_BACK):
            for column, chosen in enumerate(rows[row]):
                if is_wanted(chosen):
                    self.cursor = Cursor(row, column)
                    return


_NEEDS_A_SECOND_PRESS = {"g": "give up this game for a new one", "r": "start this deal again", "q": "leave the game"}
_KEYS: dict[str, Callable[[Controls], None]] = {
    "left": lambda controls: controls.move_across(-1),
    "right": lambda controls: controls.move_across(1),
    "up": lambda controls: controls.move_down(-1),
    "down": lambda controls: controls.move_down(1),
    "enter": Controls.confirm,
    "space": Controls.go_on,
    "escape": Controls.back,
    "0": Controls.turn_page,
    "b": lambda controls: controls.ask_for((Bond,)),
    "d": lambda controls: controls.ask_for((Deploy, LevelUp)),
    "a": lambda controls: controls.ask_for((Attack,)),
    "m": lambda controls: controls.ask_for((Move,)),
    "k": lambda controls: controls.ask_for((Use,)),
    "s": Controls.by_hand,
    "h": Controls.hint,
    "u": Controls.undo,
    "ctrl+z": Controls.undo,
    "y": Controls.say_yes,
    "n": Controls.say_no,
    "w": Controls.save,
    "g": lambda controls: controls.deal(new_seed()),
    "r": lambda controls: controls.deal(controls.match.seed),
    "t": lambda controls: controls.open_page("text"),
    "l": lambda controls: controls.open_page("log"),
    "?": lambda controls: controls.open_page("help"),
    "f1": lambda controls: controls.open_page("help"),
    "q": Controls.leave,
}
HELP = {
    "Arrows": "choose a unit, or a card in your hand; so does a click",
    "1 to 9": "take that choice; so does a click. 0 shows more",
    "Enter": "take the first choice, or hear why there is none",
    "y n": "say yes; say no",
    "Space": "end the phase",
    "b d": "bond the chosen card; deploy it, or put it on its unit",
    "a m k": "attack with the chosen unit; move it; use one of the chosen card's skills",
    "h u": "a hint; undo",
    "t l": "the chosen card's whole text; the whole log",
    "w": "write the table to a new file, as a position",
    "g r": "a new game; this deal again",
    "Esc q": "back; leave",
    "4(3)": "a cost of 4, and a class-change cost of 3",
    "70 r1-2": "an attack of 70 as things stand, and a range of 1 to 2",
    "MC (T)": "the Main Character; a unit that is tapped",
    "*": "a skill that is not played for you: carry it out by hand, with s",
    "62.5%": "an attack's chance to hit, unless it is evaded",
}
