"""What a file's name and folders tell: whose it is, and which version."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from deckcheck.event.arrivals import SubmissionOrder
from deckcheck.event.words import any_of
from deckcheck.files.text import normalized

# Between the first file and "v2" come "v1" and a browser's "(1)". A word such as "final" cannot be set against those.
_OLDER, _UNMARKED, _NEWER = -1.0, 0.0, 0.5
_SIGNS = " _-.,()[]"


class FileName(NamedTuple):
    owner: str
    slot: str
    turn: SubmissionOrder


def read_name(name: str, folders: Sequence[str], holder: str) -> FileName:
    """`folders` lie between what the organiser named and the file; `holder` is the name of that."""
    stem = name
    while re.fullmatch(r"\.[A-Za-z][A-Za-z0-9]{1,4}", (parts := os.path.splitext(stem))[1]) and (
        stem == name or parts[1].lower() in (".txt", ".toml", ".csv", ".dek")
    ):
        stem = parts[0]
    slot, rank = _without_version(stem)
    versions = [_without_version(folder) for folder in reversed(folders)]
    rank = rank or next((folder_rank for _, folder_rank in versions if folder_rank), _UNMARKED)
    owners = (*(_owner_in(folder) for folder, _ in versions), _owner_in(slot), _owner_in(holder), slot, stem)
    return FileName(next(filter(None, owners), name), slot.casefold(), SubmissionOrder("files", rank))


def is_later(first: SubmissionOrder, second: SubmissionOrder) -> bool:
    """Whether the second is surely the later."""
    is_word_against_number = first.series == "files" and first.rank == _NEWER
    return first.is_before(second) and not is_word_against_number


def _without_version(text: str) -> tuple[str, float]:
    text, rank = normalized(text), _UNMARKED
    for word, marks in ((_OLDER, _pattern("older")), (_NEWER, _pattern("newer"))):
        # Alone at the start it may be a name, as in "Final Boss".
        if (found := marks.search(text)) and not text[found.end() :].strip(_SIGNS + "0123456789"):
            text, rank = text[: found.start()], word
    if found := _numbered().search(text):
        number = float(found["version"]) if found["version"] else int(found["copy"]) + 0.1
        text, rank = text[: found.start()] + text[found.end() :], number + rank / 1000
    return text.strip(_SIGNS), rank


def _owner_in(text: str) -> str:
    """Without words such as "deck 2", which name nobody."""
    return " ".join(_deck_words().sub(" ", text.replace("_", " ")).strip(_SIGNS).split())


@cache
def _pattern(kind: str) -> re.Pattern[str]:
    return re.compile(rf"(?i)(?:{any_of('file_names', kind)})")


@cache
def _numbered() -> re.Pattern[str]:
    version = rf"(?:{any_of('file_names', 'version')})[ ._]?(?P<version>\d{{1,4}}(?:\.\d)?)(?!\d)"
    return re.compile(rf"(?i){version}|\((?P<copy>\d{{1,3}})\)")


@cache
def _deck_words() -> re.Pattern[str]:
    deck = rf"(?:'s )?(?:{any_of('file_names', 'deck')})(?:[ -]?\d{{1,2}}(?!\d))?"
    return re.compile(rf"(?i){deck}|^d?\d$")
