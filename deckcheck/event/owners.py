"""Whose each list and message is. Two names are never made one here, however alike they are."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations

from deckcheck.cards.names import words
from deckcheck.event.pieces import Piece
from deckcheck.event.rulings import Rulings
from deckcheck.event.senders import Address, Sender, player_key, sender_in, tidy_name
from deckcheck.language import tr

# An address that more names share is a club's or a shop's, and tells nobody apart.
_MOST_NAMES_OF_AN_ADDRESS = 5
_MOST_WORDS_COMPARED = 4


class Owners:
    """Gives each piece its player's key. `names` has the name for each key; a message may concern several."""

    def __init__(self, pieces: Sequence[Piece], rulings: Rulings, roster: Iterable[str] = ()) -> None:
        self._rulings = rulings
        self.names: dict[str, str] = {}
        self.nameless: set[str] = set()
        self._known = {player_key(piece.named or piece.entry.sender.name) for piece in pieces}
        self._known.update(map(player_key, roster))
        self._names_at: dict[Address, dict[str, str]] = defaultdict(dict)
        for piece in pieces:
            if name := self._stated_name(piece):
                for address in piece.entry.sender.addresses:
                    self._names_at[address].setdefault(player_key(name), name)
        self._at_address: dict[Address, list[str]] = defaultdict(list)
        self._of_entry: dict[str, list[str]] = defaultdict(list)
        self._renamed: dict[str, list[str]] = defaultdict(list)
        self._by_words: dict[frozenset[str], list[str]] = defaultdict(list)
        self._by_some_words: dict[frozenset[str], list[str]] = defaultdict(list)

    def enter(self, piece: Piece) -> str:
        """The key of the player whose list it is, who is one from now on."""
        name = self._stated_name(piece) or self._name_of_address(piece)
        addresses = self.addresses_of(piece)
        at_address = (key for address in sorted(addresses) for key in self._at_address[address] if key in self.nameless)
        key = player_key(name) or next(at_address, "") or self._new_nameless(piece)
        if key not in self.names:
            self.names[key] = name
            self._index_words(key, name)
        if (given := player_key(self._given_name(piece))) not in ("", key):
            self._renamed[given].append(key)
            self._renamed[key].append(given)
        for keys in (self._of_entry[piece.entry.source], *(self._at_address[address] for address in addresses)):
            if key not in keys:
                keys.append(key)
        return key

    def concerned_by(self, message: Piece) -> list[str]:
        """The players whose list the message may be about."""
        if ruled := player_key(self._rulings.of_entry(message.id).player):
            return [ruled] if ruled in self.names else []
        if beside := self._of_entry.get(message.entry.source):
            return beside
        senders = [message.entry.sender, message.entry.concerns or Sender(), Sender(message.named)]
        keys = [player_key(sender.name) for sender in senders if player_key(sender.name) in self.names]
        keys += [key for sender in senders for address in self._telling(sender) for key in self._at_address[address]]
        keys += [key for sender in senders for key in self._renamed[player_key(sender.name)] if key in self.names]
        alike = (key for sender in senders for key in self._with_a_name_like(sender.name))
        return list(dict.fromkeys(keys or alike))

    def may_be_the_same_as(self, key: str, lists: Iterable[Piece]) -> list[str]:
        """The other players who share an address with these lists, or a name but for a word or a ruling."""
        sharing = [
            other for piece in lists for at in sorted(self.addresses_of(piece)) for other in self._at_address[at]
        ]
        alike = [] if key in self.nameless else self._with_a_name_like(self.names[key])
        return [other for other in dict.fromkeys([*sharing, *alike, *self._renamed[key]]) if other != key]

    def likely_name(self, piece: Piece) -> str:
        """For one that is ignored, and so under no player."""
        name = self._stated_name(piece)
        keys = [player_key(name)]
        if piece.kind != "list":
            keys += self.concerned_by(piece)
        return next((self.names[key] for key in keys if key in self.names), name)

    def addresses_of(self, piece: Piece) -> set[Address]:
        return set(self._telling(piece.entry.sender))

    def _telling(self, sender: Sender) -> list[Address]:
        return [at for at in sorted(sender.addresses) if len(self._names_at[at]) <= _MOST_NAMES_OF_AN_ADDRESS]

    def _stated_name(self, piece: Piece) -> str:
        return tidy_name(self._rulings.of_entry(piece.id).player) or self._given_name(piece)

    def _given_name(self, piece: Piece) -> str:
        entry = piece.entry
        if entry.channel == "form" and entry.sender.name:
            return entry.sender.name
        in_anothers_folder = entry.file_owner if player_key(entry.file_owner) in self._known else ""
        return sender_in(piece.named).name or in_anothers_folder or entry.sender.name

    def _name_of_address(self, piece: Piece) -> str:
        """The one name that has come from the addresses of a piece without a name."""
        names = {key: name for at in self.addresses_of(piece) for key, name in self._names_at[at].items()}
        return names.popitem()[1] if len(names) == 1 else ""

    def _new_nameless(self, piece: Piece) -> str:
        name = tr("(no name, row {number})", number=piece.entry.row)
        if beside := [key for key in self._of_entry[piece.entry.source] if key in self.nameless]:
            return beside[0]
        if not piece.entry.row or player_key(name) in self.names:
            name = tr("(no name, {id})", id=piece.id)
        self.names[player_key(name)] = name
        self.nameless.add(player_key(name))
        return player_key(name)

    def _index_words(self, key: str, name: str) -> None:
        self._by_words[frozenset(words(name))].append(key)
        for some in _parts_of(name):
            self._by_some_words[some].append(key)

    def _with_a_name_like(self, name: str) -> list[str]:
        """`Ann Lee` is like `Ann`, `Lee, Ann` and `Ann M. Lee`. A word that many names hold is like none."""
        longer = self._by_some_words.get(frozenset(words(name)), [])
        shorter = [key for some in _parts_of(name) for key in self._by_words.get(some, [])]
        shorter = [key for key in shorter if self._is_rare(self.names[key])]
        return [*(longer if self._is_rare(name) else []), *shorter]

    def _is_rare(self, name: str) -> bool:
        return len(self._by_some_words.get(frozenset(words(name)), [])) <= _MOST_NAMES_OF_AN_ADDRESS


def _parts_of(name: str) -> Iterator[frozenset[str]]:
    compared = sorted(set(words(name)))[:_MOST_WORDS_COMPARED]
    return (frozenset(some) for length in range(1, len(compared) + 1) for some in combinations(compared, length))
