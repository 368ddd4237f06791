"""Whose a file is, by its name and its folders. Which of two files is the later is never told from their names."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from deckcheck.cards.names import name_key
from deckcheck.event.sources.senders import Sender, sender_in
from deckcheck.event.sources.vocabulary import any_of, keys_of, pattern_of
from deckcheck.files.text import normalized, single_spaced

_SIGNS = " _-.,()[]"
_COPY = re.compile(r"\(\d{1,3}\)")


class FileName(NamedTuple):
    """`stem` is the name without its version. `named` is whom that names, and `folder` whom its subfolder names.

    The `sender` is the second of those, or else the first, or else a name that stands in for nobody's.
    """

    sender: Sender
    stem: str
    named: str = ""
    folder: str = ""
    is_upload: bool = False

    @property
    def family(self) -> tuple[str, str]:
        """What the files share whose names differ only by a number or a version word."""
        if self.is_upload or (self.folder and not self.named):
            return _without_number(self.sender.name), ""
        return name_key(self.folder), _without_number(self.named or self.stem)


def read_name(name: str, folders: Sequence[str], holder: str) -> FileName:
    """`folders` lie between what the organiser named and the file; `holder` is the name of that."""
    whole = _without_extension(name)
    if " - " in whole and any(map(pattern_of("file_names", "uploads").search, (*folders, holder))):
        # A form's upload has its sender's name added, and a number that counts everybody's files.
        title, _, uploader = whole.rpartition(" - ")
        sender = sender_in(_COPY.sub("", uploader))
        return FileName(sender, _without_version(title), sender.name, is_upload=True)
    stem, folders = _without_version(whole), list(map(_without_version, folders))
    named, folder = name_in(stem), next(filter(None, map(name_in, reversed(folders))), "")
    if not (folder or named) and _COPY.search(whole):
        return FileName(Sender(whole), stem)
    sender = sender_in(folder or named or name_in(holder) or " ".join([*folders, stem or whole]))
    return FileName(sender, stem, sender_in(named).name, folder)


def name_in(text: str) -> str:
    """The text without words such as "my deck 2" and "late entries", which name nobody. It may be left empty."""
    if "@" in text:
        return text
    name = single_spaced(_deck_words().sub(" ", text.replace("_", " ")).strip(_SIGNS))
    is_nobody = name_key(re.sub(r"\d", "", name)) in keys_of("file_names", "nobody")
    return "" if is_nobody or pattern_of("file_names", "uploads").search(text) else name


def _without_extension(name: str) -> str:
    """Also without one that an editor has hidden before the last."""
    name = re.sub(r"\.[A-Za-z][A-Za-z0-9]{1,6}$", "", name) or name
    stem, extension = os.path.splitext(name)
    return stem if extension.lower() in (".txt", ".toml", ".csv", ".dek") else name


def _without_version(text: str) -> str:
    text = normalized(text)
    for kind in ("older", "newer"):
        # Alone at the start it may be a name, as in "Final Boss".
        found = pattern_of("file_names", kind).search(text)
        if found and not text[found.end() :].strip(_SIGNS + "0123456789"):
            text = text[: found.start()]
    return _version_number().sub("", text, count=1).strip(_SIGNS)


def _without_number(name: str) -> str:
    """The name's key. In `Player 7` and `P7` the number is all the name there is, so it stays."""
    rest = name_key(re.sub(r"\d", "", name).strip(_SIGNS))
    is_numbered_player = rest in keys_of("lines", "player") or (len(rest) <= 1 and rest.isascii())
    return name_key(name) if is_numbered_player else rest


@cache
def _version_number() -> re.Pattern[str]:
    return re.compile(rf"(?i)(?:{any_of('file_names', 'version')})[ ._]?\d{{1,4}}(?:\.\d)?(?!\d)|{_COPY.pattern}")


@cache
def _deck_words() -> re.Pattern[str]:
    possessive = rf"(?:'s |(?:{any_of('file_names', 'my')})[ -]?)?"
    deck = rf"{possessive}(?:{any_of('file_names', 'deck')})(?:[ -]?\d{{1,2}}(?!\d))?"
    return re.compile(rf"(?i){deck}|^d?\d$")
