"""Which of the games' lists are installed, and whether they are sound."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal, NamedTuple

from deckcheck.cards.game import Game, NameList
from deckcheck.cards.store.install import Installed
from deckcheck.cards.store.installed import is_installed, read_installed
from deckcheck.cards.store.loading import store
from deckcheck.cards.store.own_cards import Added
from deckcheck.errors import DeckcheckError


class ListStatus(NamedTuple):
    """The state of a game's cards, or of one of its lists of names. `lacks` are fields that a newer list would add."""

    cards: int
    state: Literal["complete", "partial", "installed", "missing", "damaged"]
    source: str = ""
    problem: str | None = None
    lacks: tuple[str, ...] = ()


class GameStatus(NamedTuple):
    game_id: str
    cards: ListStatus
    names: list[tuple[NameList, ListStatus]]

    @property
    def problems(self) -> list[str]:
        statuses = [self.cards, *(status for _, status in self.names)]
        return [status.problem for status in statuses if status.problem]

    @property
    def lacking(self) -> list[str]:
        """What an update would add, in words."""
        lacking = [f"the rest of the cards of {self.game_id}"] if self.cards.state == "partial" else []
        lacking += [f"the {field} of the cards of {self.game_id}" for field in self.cards.lacks]
        return lacking + [name_list.holds for name_list, status in self.names if status.state == "missing"]

    def to_json(self) -> dict[str, object]:
        names = [
            {"list": name_list.id, "holds": name_list.holds, **status._asdict()} for name_list, status in self.names
        ]
        return {"game": self.game_id, **self.cards._asdict(), "names": names}


def game_status(game_id: str) -> GameStatus:
    try:
        name_lists = store().game(game_id).name_lists
    except DeckcheckError:
        name_lists = []
    names = [(name_list, _names_status(game_id, name_list)) for name_list in name_lists]
    return GameStatus(game_id, _cards_status(game_id), names)


def _cards_status(game_id: str) -> ListStatus:
    try:
        catalog = store().catalog(game_id)
    except DeckcheckError as error:
        return ListStatus(0, "damaged", problem=str(error))
    if catalog.game.card_list and not catalog.partial:
        source = catalog.game.card_list.credit
    else:
        source = "built in" if catalog.game.built_in else "your own"
    lacks = tuple(catalog.lacks)
    return ListStatus(len(catalog.cards), "partial" if catalog.partial else "complete", source, lacks=lacks)


def _names_status(game_id: str, name_list: NameList) -> ListStatus:
    if not is_installed(game_id, name_list.id):
        return ListStatus(0, "missing")
    try:
        read_installed(game_id, name_list.id)
        return ListStatus(store().catalog(game_id).cards_named_in(name_list), "installed", name_list.credit)
    except DeckcheckError as error:
        return ListStatus(0, "damaged", problem=str(error))


def installed_json(game: Game, installed: Sequence[Installed]) -> dict[str, object]:
    """The JSON of the lists that were just installed for the game."""
    return {
        "game": game.id,
        "cards": len(store().catalog(game.id).cards),
        "pinned": all(done.is_pinned for done in installed),
        "lists": [done.upstream.id for done in installed],
    }


def added_json(game: Game, added: Added) -> dict[str, object]:
    """The JSON of the user's cards that were just added to the game."""
    figures = {"added": added.new, "amended": added.amended, "path": str(added.path)}
    return {**installed_json(game, []), "pinned": False, **figures}
