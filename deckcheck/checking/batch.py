"""Checking many entries: folders, identical decks and registered hashes."""

from __future__ import annotations

import gc
import os
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import NamedTuple

from deckcheck.cards.names import name_key
from deckcheck.checking.check import Report, check_document, format_for
from deckcheck.checking.wording import batch as wording
from deckcheck.decklists.document import Document
from deckcheck.decklists.filetypes import type_by_extension
from deckcheck.decklists.filetypes.base import NotADeckError, OtherKindOfFileError
from deckcheck.decklists.load import UnknownGameError, load_document
from deckcheck.decklists.samples import load_file_or_sample
from deckcheck.errors import DeckcheckError
from deckcheck.language import tr
from deckcheck.rules.assembly import Format
from deckcheck.rules.formats import FormatChoice, load_format


class Submission(NamedTuple):
    path: str
    from_folder: bool = False


class Skipped(NamedTuple):
    path: str
    reason: str


class BatchChecker:
    """The organiser's settings, which no deck's own overrides."""

    def __init__(self, game: str | None = None, format_: FormatChoice | None = None, leader: str | None = None) -> None:
        self.game, self.format, self.leader = game, format_, leader
        self._load_format = lru_cache(maxsize=64)(load_format)

    def check(self, submission: Submission) -> Report | Skipped:
        """One bad file is a report like any other, so that it stops no other."""
        path = submission.path
        try:
            load = load_document if submission.from_folder else load_file_or_sample
            report = self.judge(load(path, self.game, likely_game=self.likely_game), self.leader)
        except DeckcheckError as error:
            is_other = isinstance(error, NotADeckError if not type_by_extension(path) else OtherKindOfFileError)
            if submission.from_folder and is_other:
                return Skipped(path, error.cause)
            return failure(path, error)
        report.path = path
        return report

    @property
    def likely_game(self) -> str | None:
        return self.format.game if self.format else None

    def format_for(self, document: Document) -> Format:
        return format_for(document, self.format and self.format.word, self._load_format)

    def judge(self, document: Document, leader: str | None = None) -> Report:
        format_ = self.format_for(document)
        report = check_document(document, format_, leader)
        if self.format and document.format and name_key(document.format) != name_key(format_.id):
            report.add([wording.other_format(document, format_)])
        return report


def failure(path: str, error: DeckcheckError) -> Report:
    if isinstance(error, UnknownGameError):
        return Report(path, [wording.unknown_game(error)], total=error.total)
    return Report(path, [wording.unreadable(error, path)], error=error.at(path))


@contextmanager
def gc_paused() -> Iterator[None]:
    """Every report is kept, so the collector would only walk a growing heap again and again."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


def gather(paths: Iterable[str]) -> Iterator[Submission | Skipped]:
    for path in paths:
        if not os.path.isdir(path):
            yield Submission(path)
            continue
        found = list(_in_folder(path))
        if not found:
            found = [Skipped(path, tr("the folder is empty"))]
        yield from found


def _in_folder(folder: str) -> Iterator[Submission | Skipped]:
    try:
        items = sorted(os.scandir(folder), key=lambda item: item.name.casefold())
    except OSError:
        yield Submission(folder, True)  # Reading it gives the cause.
        return
    for item in items:
        if item.name.startswith((".", "~$")):
            yield Skipped(item.path, tr("hidden or temporary"))
        elif item.is_dir(follow_symlinks=False):
            yield from _in_folder(item.path)
        elif not os.path.isfile(item.path) and os.path.exists(item.path):
            yield Skipped(item.path, tr("not a regular file"))
        elif type_by_extension(item.name) or "." not in item.name:
            yield Submission(item.path, True)
        else:
            yield Skipped(item.path, tr("not a type of deck file"))


def identical_decks(reports: Iterable[Report]) -> list[list[Report]]:
    by_hash = defaultdict(list)
    for report in reports:
        if report.hash:
            by_hash[report.hash].append(report)
    return [group for group in by_hash.values() if len(group) > 1]


def confirm_hash(report: Report, registered: str) -> None:
    wanted = name_key(registered).replace(".", "")
    if report.hash == wanted:
        report.add([wording.same_hash()])
    elif report.hash:
        report.add([wording.other_hash(report.hash, registered, len(wanted))])
    elif report.verdict != "unreadable":
        report.add([wording.no_hash()])
