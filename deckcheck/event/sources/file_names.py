"""What a file's name and folders tell: whose it is, and which version."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from deckcheck.cards.names import name_key
from deckcheck.event.entries import EntryOrder
from deckcheck.event.senders import Sender, player_key, sender_in
from deckcheck.event.words import any_of, keys_of, pattern_of
from deckcheck.files.text import normalized, single_spaced

# Between the first file and "v2" come "v1" and a browser's "(1)". A word such as "final" cannot be set against those.
_OLDER, _UNMARKED, _NEWER = -1.0, 0.0, 0.5
_SIGNS = " _-.,()[]"
_COPY = re.compile(r"\((?P<copy>\d{1,3})\)")


class FileName(NamedTuple):
    """`sender` is the subfolder's owner if it has one, and `named` is whom the file's name alone names."""

    sender: Sender
    named: str
    slot: str
    order: EntryOrder


def read_name(name: str, folders: Sequence[str], holder: str) -> FileName:
    """`folders` lie between what the organiser named and the file; `holder` is the name of that."""
    stem = _stem(name)
    if " - " in stem and any(map(pattern_of("file_names", "uploads").search, (*folders, holder))):
        stem, _, uploader = stem.rpartition(" - ")
        return _uploaded(stem, _COPY.sub("", uploader))
    slot, rank = _without_version(stem)
    versions = [_without_version(folder) for folder in reversed(folders)]
    rank = rank or next((folder_rank for _, folder_rank in versions if folder_rank), _UNMARKED)
    named = _owner_in(slot)
    owner = next(filter(None, (_owner_in(folder) for folder, _ in versions)), named)
    if not owner and _COPY.search(stem):
        # A browser numbers files of one name, whoever sent them.
        return FileName(Sender(stem), "", stem.casefold(), EntryOrder(f"files {stem}"))
    sender = sender_in(owner or _owner_in(holder) or _path_without_versions(versions, slot or stem))
    # In "Marth deck (1)", what is left may be the deck's name, which two players' files can share.
    may_be_anothers = owner == named and bool(_COPY.search(stem) and _deck_words().search(slot))
    series = f"files {player_key(named or owner or sender.name)}"
    order = EntryOrder(series, None if may_be_anothers else rank, is_vague=rank == _NEWER)
    return FileName(sender, sender_in(named).name, slot.casefold(), order)


def _uploaded(stem: str, uploader: str) -> FileName:
    """A form's upload has its sender's name added, and a number that counts everybody's files."""
    sender = sender_in(uploader)
    return FileName(sender, sender.name, _without_version(stem)[0].casefold(), EntryOrder("uploads"))


def _path_without_versions(folders: list[tuple[str, float]], slot: str) -> str:
    """A name for a file that names nobody, which is no other file's."""
    return " ".join([*(folder for folder, _ in reversed(folders)), slot])


def _stem(name: str) -> str:
    """Without its extension, nor one that an editor has hidden before that."""
    name = re.sub(r"\.[A-Za-z][A-Za-z0-9]{1,6}$", "", name) or name
    stem, extension = os.path.splitext(name)
    return stem if extension.lower() in (".txt", ".toml", ".csv", ".dek") else name


def _without_version(text: str) -> tuple[str, float]:
    text, rank = normalized(text), _UNMARKED
    for word, marks in ((_OLDER, pattern_of("file_names", "older")), (_NEWER, pattern_of("file_names", "newer"))):
        # Alone at the start it may be a name, as in "Final Boss".
        if (found := marks.search(text)) and not text[found.end() :].strip(_SIGNS + "0123456789"):
            text, rank = text[: found.start()], word
    if found := _numbered().search(text):
        number = float(found["version"]) if found["version"] else int(found["copy"]) + 0.1
        text, rank = text[: found.start()] + text[found.end() :], number + rank / 1000
    return text.strip(_SIGNS), rank


def _owner_in(text: str) -> str:
    """Without words such as "deck 2" and "late entries", which name nobody."""
    if "@" in text:
        return text
    owner = single_spaced(_deck_words().sub(" ", text.replace("_", " ")).strip(_SIGNS))
    is_nobody = name_key(re.sub(r"\d", "", owner)) in keys_of("file_names", "nobody")
    return "" if is_nobody or pattern_of("file_names", "uploads").search(text) else owner


@cache
def _numbered() -> re.Pattern[str]:
    version = rf"(?:{any_of('file_names', 'version')})[ ._]?(?P<version>\d{{1,4}}(?:\.\d)?)(?!\d)"
    return re.compile(rf"(?i){version}|{_COPY.pattern}")


@cache
def _deck_words() -> re.Pattern[str]:
    possessive = rf"(?:'s |(?:{any_of('file_names', 'my')})[ -]?)?"
    deck = rf"{possessive}(?:{any_of('file_names', 'deck')})(?:[ -]?\d{{1,2}}(?!\d))?"
    return re.compile(rf"(?i){deck}|^d?\d$")
