"""The judge's rulings, as `rulings.toml` holds them."""

from __future__ import annotations

import os
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import Field

from deckcheck.errors import DeckcheckError
from deckcheck.event.sources.senders import player_key
from deckcheck.files.encodings import Encoding, decode
from deckcheck.files.inputs import cause_of, read_bytes
from deckcheck.files.locking import locked
from deckcheck.files.saving import replace, require_free
from deckcheck.files.text import printable, single_spaced
from deckcheck.files.toml import TomlFile
from deckcheck.files.validation import NonEmpty, TomlTable, validated
from deckcheck.language import tr
from deckcheck.phrases import quoted

_MOST_MEGABYTES = 5


class EntryRuling(TomlTable):
    """A piece that is `seen` has been read by the judge, and stands as it is.

    A deck `as_listed` is its cards as they stand, whatever its remarks and its total say.
    """

    player: NonEmpty = ""
    whole_list: NonEmpty = Field(default="", alias="list")
    remove: list[NonEmpty] = Field(default_factory=list)
    add: list[NonEmpty] = Field(default_factory=list)
    leader: NonEmpty = ""
    as_listed: bool = False
    ignore: bool = False
    awaited: bool = False
    seen: bool = False

    @property
    def amends(self) -> bool:
        return bool(self.whole_list or self.remove or self.add or self.leader or self.as_listed)

    @property
    def is_set_aside(self) -> bool:
        return self.ignore or self.awaited

    @property
    def deals_with_it(self) -> bool:
        return self.is_set_aside or self.seen

    @property
    def summary(self) -> str:
        """As in `-1 Cain, Red Knight; +1 Abel, Green Knight`. It goes to the player, and so holds no path."""
        parts = [*(f"-{line}" for line in self.remove), *(f"+{line}" for line in self.add)]
        if self.whole_list:
            parts.insert(0, tr("a whole new list"))
        if self.leader:
            parts.append(f"★ {self.leader}")
        if self.as_listed:
            parts.append(tr("the cards stand as listed"))
        return "; ".join(parts)

    def led_by(self, name: str) -> EntryRuling:
        return self.model_copy(update={"leader": name}) if name else self


class PlayerRuling(TomlTable):
    """`seen` has the ids of what the judge has read for this player alone."""

    withdrawn: bool = False
    publish: bool | None = None
    seen: list[NonEmpty] = Field(default_factory=list)


class _RulingsFile(TomlTable):
    entries: dict[str, EntryRuling] = Field(default_factory=dict)
    players: dict[str, PlayerRuling] = Field(default_factory=dict)


# A new ruling, with the id of its entry or the name of its player.
Change = tuple[str, EntryRuling | PlayerRuling]


class Amendment(NamedTuple):
    """A ruling that changes a list, with its place in the file."""

    ruling: EntryRuling
    id: str
    rulings: Rulings

    @contextmanager
    def blaming(self, key: str, item: str = "") -> Iterator[None]:
        """Puts any error on the line of this key, or of one item of its list."""
        try:
            yield
        except DeckcheckError as error:
            raise self.rulings.error(error.cause, self.id, key, item) from None


class Rulings:
    """`on_disk` is what the file held when it was read, or None if there was none."""

    def __init__(
        self, path: str = "", text: str = "", encoding: Encoding | None = None, on_disk: bytes | None = None
    ) -> None:
        self._file, self._encoding, self._on_disk = TomlFile(text, path), encoding or Encoding(), on_disk
        self._tables = validated(self._file, _RulingsFile)
        self._no_ruling, self._no_players_ruling = EntryRuling(), PlayerRuling()
        self._players: dict[str, PlayerRuling] = {}
        for name, ruling in self._tables.players.items():
            if self._players.setdefault(player_key(name), ruling) is not ruling:
                raise self._file.error(tr("a second table for {name}; keep one", name=quoted(name)), "players", name)
        for id_, entry in self._tables.entries.items():
            if entry.player and not player_key(entry.player):
                raise self.error(tr("the name is empty"), id_, "player")

    @classmethod
    def read(cls, path: Path, *, may_be_absent: bool) -> Rulings:
        if may_be_absent and not os.path.lexists(path):
            return cls(str(path))
        data = read_bytes(path, _MOST_MEGABYTES)
        return cls(str(path), *decode(data, path), data)

    @property
    def path(self) -> str:
        return self._file.path

    def of_entry(self, id_: str) -> EntryRuling:
        return self._tables.entries.get(id_, self._no_ruling)

    @property
    def ids(self) -> Collection[str]:
        return self._tables.entries.keys()

    def of_player(self, *names: str) -> PlayerRuling:
        """The ruling under the first of these names that has one."""
        rulings = (self._players.get(player_key(name)) for name in names)
        return next(filter(None, rulings), self._no_players_ruling)

    def amendments_under(self, ids: Iterable[str]) -> list[Amendment]:
        return [Amendment(self.of_entry(id_), id_, self) for id_ in ids if self.of_entry(id_).amends]

    def error(self, cause: str, id_: str, key: str, item: str = "") -> DeckcheckError:
        """An error on the line of an entry's key, or of one `item` of its list."""
        if item:
            return DeckcheckError(cause, self.path, self._file.line_of_item(item, "entries", id_, key))
        return self._file.error(cause, "entries", id_, key)

    def unmatched(self, ids: Collection[str], player_keys: Collection[str]) -> Iterator[str]:
        """A warning for each ruling that is about none of these entries and players."""
        for id_ in self._tables.entries:
            if id_ not in ids:
                cause = tr("this ruling is not applied: no entry has the id {id}", id=quoted(id_))
                yield str(self._file.error(cause, "entries", id_))
        for name in self._tables.players:
            if player_key(name) not in player_keys:
                cause = tr("this ruling is not applied: no player is called {name}", name=quoted(name))
                yield str(self._file.error(cause, "players", name))

    def plus(self, changes: Iterable[Change], comments: Mapping[str, str]) -> Rulings:
        """With these too, and a comment for each new id. All else that the file holds stays as it is written."""
        import tomlkit

        document = tomlkit.parse(self._file.text)
        names = {player_key(name): name for name in self._tables.players}
        for name, change in changes:
            is_a_players = isinstance(change, PlayerRuling)
            tables = document.setdefault("players" if is_a_players else "entries", tomlkit.table(is_super_table=True))
            name = names.setdefault(player_key(name), name) if is_a_players else name
            if name not in tables:
                table = tomlkit.inline_table() if isinstance(tables, tomlkit.items.InlineTable) else tomlkit.table()
                if name in comments and not isinstance(table, tomlkit.items.InlineTable):
                    table.comment(printable(single_spaced(comments[name])))
                tables[name] = table
            _merge(tables[name], change.model_dump(exclude_unset=True, by_alias=True))
        return Rulings(self.path, tomlkit.dumps(document), self._encoding, self._on_disk)

    def save(self) -> list[str]:
        """Write the file, unless someone has changed it since it was read. Returns warnings."""
        path, text = Path(self.path), self._file.text
        warnings, self._encoding = self._encoding.change_for(text, path), self._encoding.able_to_hold(text)
        data = self._encoding.encode(text)
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise DeckcheckError(tr("cannot write it: {error}", error=cause_of(error, path)), path) from None
        with locked(path):
            if self._on_disk is None:
                require_free(path)
            replace(path, data, expected=self._on_disk)
        self._on_disk = data
        return warnings


def _merge(table: Any, values: dict[str, Any]) -> None:
    """Lists grow. A whole new list does away with the changes to the old one."""
    if "list" in values:
        for key in ("remove", "add", "leader", "as_listed"):
            table.pop(key, None)
    for key, value in values.items():
        if isinstance(value, list) and key in table:
            table[key].extend(value)
        elif value != []:
            table[key] = value
