"""The judge's rulings, as `rulings.toml` holds them."""

from __future__ import annotations

import os
from collections.abc import Collection, Iterator, Mapping, Sequence
from pathlib import Path

from pydantic import Field

from deckcheck.errors import DeckcheckError
from deckcheck.event.senders import player_key
from deckcheck.files.encodings import Encoding, decode
from deckcheck.files.locking import locked
from deckcheck.files.reading import cause_of, read_bytes
from deckcheck.files.saving import replace, require_absent
from deckcheck.files.text import printable, single_spaced
from deckcheck.files.toml import TomlFile
from deckcheck.files.validation import NonEmpty, TomlTable, validated
from deckcheck.language import tr
from deckcheck.phrases import quoted

_MOST_MEGABYTES = 5


class EntryRuling(TomlTable):
    player: NonEmpty = ""
    remove: list[NonEmpty] = Field(default_factory=list)
    add: list[NonEmpty] = Field(default_factory=list)
    leader: NonEmpty = ""
    ignore: bool = False

    @property
    def amends(self) -> bool:
        return bool(self.remove or self.add or self.leader)

    @property
    def summary(self) -> str:
        """As in `-1 Cain, Red Knight; +1 Abel, Green Knight`."""
        leader = [f"★ {self.leader}"] if self.leader else []
        return "; ".join([*(f"-{line}" for line in self.remove), *(f"+{line}" for line in self.add), *leader])

    def also_removing(self, lines: Sequence[str]) -> EntryRuling:
        return self.model_copy(update={"remove": [*lines, *self.remove]})

    def led_by(self, name: str) -> EntryRuling:
        return self.model_copy(update={"leader": name})


class PlayerRuling(TomlTable):
    withdrawn: bool = False
    publish: bool = True


class _RulingsFile(TomlTable):
    entries: dict[str, EntryRuling] = Field(default_factory=dict)
    players: dict[str, PlayerRuling] = Field(default_factory=dict)


# New rulings by the id of their entry.
Changes = Mapping[str, EntryRuling]


class Rulings:
    """`on_disk` is what the file held when it was read, or None if there was none."""

    def __init__(
        self, path: str = "", text: str = "", encoding: Encoding | None = None, on_disk: bytes | None = None
    ) -> None:
        self._file, self._encoding, self._on_disk = TomlFile(text, path), encoding or Encoding(), on_disk
        self._tables = validated(self._file, _RulingsFile)
        self._no_ruling = EntryRuling()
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

    def of_player(self, name: str) -> PlayerRuling:
        return self._players.get(player_key(name)) or PlayerRuling()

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

    def plus(self, changes: Changes, comment: str) -> Rulings:
        """With these too. Lists grow, and all else that the file holds stays as it is written."""
        import tomlkit

        document = tomlkit.parse(self._file.text)
        entries = document.setdefault("entries", tomlkit.table(is_super_table=True))
        for id_, change in changes.items():
            if id_ not in entries:
                is_inline = isinstance(entries, tomlkit.items.InlineTable)
                note = printable(single_spaced(comment))
                entries[id_] = tomlkit.inline_table() if is_inline else tomlkit.table().comment(note)
            for key, value in change.model_dump(exclude_defaults=True).items():
                if isinstance(value, list) and key in entries[id_]:
                    entries[id_][key].extend(value)
                else:
                    entries[id_][key] = value
        return Rulings(self.path, tomlkit.dumps(document), self._encoding, self._on_disk)

    def save(self) -> None:
        """Write the file, unless someone has changed it since it was read."""
        path, data = Path(self.path), self._encoding.encode(self._file.text)
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise DeckcheckError(tr("cannot write it: {error}", error=cause_of(error, path)), path) from None
        with locked(path):
            if self._on_disk is None:
                require_absent(path)
            replace(path, data, expected=self._on_disk)
        self._on_disk = data
