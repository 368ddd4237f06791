"""Putting every piece into a player's file. A list goes into exactly one; a message into all that it may concern."""

from __future__ import annotations

from collections.abc import Sequence

from deckcheck.event.owners import Owners
from deckcheck.event.pieces import Piece
from deckcheck.event.player_judge import PlayerFile, PlayerJudge, is_a_list, may_stand_for_a_list
from deckcheck.event.rulings import Rulings


class Filing:
    """`files` are by their players' keys, and `strays` are nobody's."""

    def __init__(self, pieces: Sequence[Piece], owners: Owners, rulings: Rulings, player_judge: PlayerJudge) -> None:
        self._owners, self._rulings, self._player_judge = owners, rulings, player_judge
        self.files: dict[str, PlayerFile] = {}
        self.strays: list[Piece] = []
        heeded = [piece for piece in pieces if not rulings.of_entry(piece.id).ignore]
        rest = [piece for piece in heeded if not is_a_list(piece, rulings)]
        for piece in heeded:
            if is_a_list(piece, rulings):
                self._file_of(owners.enter(piece)).pieces.append(piece)
        self._with_a_list = set(self.files)
        # Who is a player must be known before any message is filed.
        for piece in filter(self._starts_a_player, rest):
            self._file_of(owners.enter(piece))
        for piece in rest:
            self._file(piece)

    def _file_of(self, key: str) -> PlayerFile:
        return self.files.setdefault(key, PlayerFile(key, self._owners.names[key], [], []))

    def _starts_a_player(self, piece: Piece) -> bool:
        """Whether it is all that its sender has, and too much to skip."""
        if _is_surely_its_senders(piece):
            return True
        if self._owners.concerned_by(piece):
            return False
        if may_stand_for_a_list(piece):
            return True
        # Where every list is in the chat, its sender's name would have found theirs.
        is_a_bystander = piece.entry.channel == "chat" and self._player_judge.has_only_chats
        is_beside_an_ignored_list = piece.entry.channel == "form"
        is_ruled = bool(self._rulings.of_entry(piece.id).player)
        return (is_ruled or not (is_a_bystander or is_beside_an_ignored_list)) and self._player_judge.may_change(
            piece, [], ""
        )

    def _file(self, piece: Piece) -> None:
        keys = [self._owners.enter(piece)] if _is_surely_its_senders(piece) else self._owners.concerned_by(piece)
        if not keys:
            self.strays.append(piece)
            return
        first, *others = keys
        if first not in self._with_a_list and not self._rulings.of_entry(piece.id).player:
            # A row or a file without a list may be a word from a player who has written their name otherwise.
            others += self._owners.may_be_the_same_as(first, [piece])
        self.files[first].pieces.append(piece)
        for key in self._with_a_list.intersection(others):
            self.files[key].overheard.append(piece)


def _is_surely_its_senders(piece: Piece) -> bool:
    """A row or a file is under its own name even if it holds no list, so that its player is not lost."""
    return piece.is_meant_as_list and not piece.entry.is_correspondence
