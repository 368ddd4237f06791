"""Whose each list and message is. Two names are never made one here, however alike they are."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations

from deckcheck.cards.names import words
from deckcheck.event.rulings.rulings_file import Rulings
from deckcheck.event.sources.entries import Entry
from deckcheck.event.sources.pieces import Piece
from deckcheck.event.sources.senders import Address, Sender, player_key, sender_in, tidy_name
from deckcheck.language import tr

# An address that more names share is a club's or a shop's, and tells nobody apart.
_MOST_NAMES_OF_AN_ADDRESS = 5
_MOST_WORDS_COMPARED = 4
_FEWEST_LINES_TYPED_IN = 3
# Players' keys, in the order in which they came.
Keys = dict[str, None]


def is_a_list(piece: Piece, rulings: Rulings) -> bool:
    """What cannot be read is one, once the judge has typed its cards in. So is a quotation that is given a player."""
    ruling = rulings.of_entry(piece.id)
    is_typed_in = piece.kind == "opaque" and len(ruling.add) >= _FEWEST_LINES_TYPED_IN and not ruling.remove
    return piece.kind == "list" or is_typed_in or (piece.kind == "quotation" and bool(ruling.player))


class Assignment:
    """A list goes to one player, and a message to all that it may concern. `strays` are nobody's.

    `pieces` and `names` are by the players' keys. `renamed` links the name that a piece came under with its new one.
    """

    def __init__(self, pieces: Sequence[Piece], rulings: Rulings, roster: Iterable[str]) -> None:
        self._rulings = rulings
        self.pieces: dict[str, list[Piece]] = {}
        self.names: dict[str, str] = {}
        self.nameless: set[str] = set()
        self.strays: list[Piece] = []
        self.renamed: dict[str, Keys] = defaultdict(dict)
        self.at_address: dict[Address, Keys] = defaultdict(dict)
        self._of_entry: dict[Entry, Keys] = defaultdict(dict)
        self._by_words: dict[frozenset[str], list[str]] = defaultdict(list)
        self._by_some_words: dict[frozenset[str], list[str]] = defaultdict(list)
        self._roster = set(map(player_key, roster))
        self._senders = {player_key(piece.entry.sender.name) for piece in pieces if piece.entry.channel != "file"}
        self._known = {player_key(piece.named or piece.entry.sender.name) for piece in pieces} | self._roster
        self._names_at: dict[Address, dict[str, str]] = defaultdict(dict)
        for piece in pieces:
            if name := self.stated_name(piece):
                for address in piece.entry.sender.addresses:
                    self._names_at[address].setdefault(player_key(name), name)
        self._assign(pieces)

    def addresses_of(self, sender: Sender) -> set[Address]:
        """Those that tell the sender apart."""
        return {address for address in sender.addresses if len(self._names_at[address]) <= _MOST_NAMES_OF_AN_ADDRESS}

    def stated_name(self, piece: Piece) -> str:
        return tidy_name(self._rulings.of_entry(piece.id).player) or self._given_name(piece)

    def with_a_name_like(self, name: str) -> list[str]:
        """`Ann Lee` is like `Ann`, `Lee, Ann` and `Ann M. Lee`. A word that many names hold is like none."""
        longer = self._by_some_words.get(frozenset(words(name)), []) if self._is_rare(name) else []
        shorter = [key for some in _parts_of(name) for key in self._by_words.get(some, [])]
        return [*longer, *(key for key in shorter if self._is_rare(self.names[key]))]

    def _assign(self, pieces: Sequence[Piece]) -> None:
        """Who is a player must be known before any message is given to one."""
        heeded = [piece for piece in pieces if not self._rulings.of_entry(piece.id).ignore]
        owners = {piece: self._enter(piece) for piece in heeded if self._is_its_senders(piece)}
        for piece in heeded:
            may_be_a_list = piece.may_stand_for_a_list or self._rulings.of_entry(piece.id).whole_list
            if piece not in owners and may_be_a_list and not self._concerned_by(piece):
                owners[piece] = self._enter(piece)
        for piece in pieces:
            if piece not in owners and piece.kind == "list" and player_key(self.stated_name(piece)) in self.names:
                owners[piece] = self._enter(piece)  # It is ignored, but its address still leads to its player.
        for piece in pieces:
            keys = [owners[piece]] if piece in owners else self._concerned_by(piece)
            for key in keys:
                self.pieces[key].append(piece)
            if not keys:
                self.strays.append(piece)

    def _is_its_senders(self, piece: Piece) -> bool:
        """A row or a file is under its own name even if it holds no list, so that its player is not lost."""
        is_a_row_or_file = piece.is_meant_as_list and not piece.entry.is_correspondence
        return is_a_list(piece, self._rulings) or is_a_row_or_file or self._rulings.of_entry(piece.id).awaited

    def _enter(self, piece: Piece) -> str:
        """The key of the player whose piece it is, who is one from now on."""
        addresses = sorted(self.addresses_of(piece.entry.sender))
        name = self.stated_name(piece) or self._only_name_at(addresses) or self._name_for_nobody(piece, addresses)
        key = player_key(name)
        if key not in self.names:
            self.names[key], self.pieces[key] = name, []
            self._index_words(key, name)
        if (given := player_key(self._given_name(piece))) not in ("", key):
            self.renamed[given][key] = self.renamed[key][given] = None
        for keys in (self._of_entry[piece.entry], *(self.at_address[address] for address in addresses)):
            keys[key] = None
        return key

    def _concerned_by(self, message: Piece) -> list[str]:
        """The players whose list the message may be about."""
        if ruled := player_key(self._rulings.of_entry(message.id).player):
            return [ruled] if ruled in self.names else []
        if beside := self._of_entry.get(message.entry):
            return list(beside)
        senders = [message.entry.sender, message.entry.concerns or Sender(), Sender(message.named)]
        keys = [player_key(sender.name) for sender in senders]
        for sender in senders:
            keys += self.renamed.get(player_key(sender.name), ())
            keys += (key for address in sorted(self.addresses_of(sender)) for key in self.at_address[address])
        players = [key for key in keys if key in self.names]
        return list(dict.fromkeys(players or (key for sender in senders for key in self.with_a_name_like(sender.name))))

    def _given_name(self, piece: Piece) -> str:
        entry = piece.entry
        if entry.channel == "form" and entry.sender.name:
            return entry.sender.name
        if name := sender_in(piece.named).name:
            return name
        if not entry.file:
            return entry.sender.name or sender_in(piece.name_line).name
        by_path = entry.file.named if player_key(entry.file.named) in self._known else ""
        by_path, on_a_line = by_path or entry.sender.name, sender_in(piece.name_line).name
        # The line may give the deck's name, which the roster or the other entries can show.
        is_overruled = self._is_vouched_for(by_path) and not self._is_vouched_for(on_a_line)
        return on_a_line if on_a_line and not is_overruled else by_path

    def _is_vouched_for(self, name: str) -> bool:
        return player_key(name) in self._roster or player_key(name) in self._senders

    def _only_name_at(self, addresses: Iterable[Address]) -> str:
        names = {key: name for address in addresses for key, name in self._names_at[address].items()}
        return names.popitem()[1] if len(names) == 1 else ""

    def _name_for_nobody(self, piece: Piece, addresses: Iterable[Address]) -> str:
        """The name of the nameless player at these addresses or of this entry, or else a new one."""
        for keys in (*(self.at_address[address] for address in addresses), self._of_entry[piece.entry]):
            for key in self.nameless.intersection(keys):
                return self.names[key]
        name = tr("(no name, row {number})", number=piece.entry.number)
        if piece.entry.channel != "form" or not piece.entry.number or player_key(name) in self.names:
            name = tr("(no name, {id})", id=piece.id)
        self.nameless.add(player_key(name))
        return name

    def _index_words(self, key: str, name: str) -> None:
        if key not in self.nameless:
            self._by_words[frozenset(words(name))].append(key)
            for some in _parts_of(name):
                self._by_some_words[some].append(key)

    def _is_rare(self, name: str) -> bool:
        return len(self._by_some_words.get(frozenset(words(name)), [])) <= _MOST_NAMES_OF_AN_ADDRESS


def _parts_of(name: str) -> Iterator[frozenset[str]]:
    compared = sorted(set(words(name)))[:_MOST_WORDS_COMPARED]
    return (frozenset(some) for length in range(1, len(compared) + 1) for some in combinations(compared, length))
