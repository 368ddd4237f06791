"""Which of one player's lists counts. Outside the plain cases of docs/entries.md, they are rivals."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from deckcheck.event.players.player import SentList, are_related
from deckcheck.event.sources.entries import Entry
from deckcheck.event.sources.file_names import name_in
from deckcheck.event.sources.pieces import Piece
from deckcheck.event.sources.senders import Address
from deckcheck.rules.format import Format


class Standing(NamedTuple):
    """If they `are_rivals`, the judge must say which of the `counting` lists do."""

    counting: list[SentList]
    replaced: list[SentList]
    are_rivals: bool = False


class _Attempt(NamedTuple):
    """What was sent to stand by itself: one list, or one lineup. `words` are those beside and within it."""

    lists: list[SentList]
    words: frozenset[str]
    has_a_comment: bool

    @property
    def entry(self) -> Entry:
        return self.lists[0].entry

    @property
    def cards(self) -> Counter[str]:
        return sum((sent.cards for sent in self.lists), Counter())


def standing_of(lists: Sequence[SentList], unread_words: Sequence[Piece], lineup: Format | None) -> Standing:
    """`lists` are in order. `unread_words` are the player's messages that the judge has not seen."""
    if lineup and _are_one_lineup(lists, lineup):
        return Standing(list(lists), [])
    groups: dict[object, list[SentList]] = defaultdict(list)
    for sent in lists:
        groups[sent.entry if lineup else sent].append(sent)
    if len(groups) < 2:
        # A deck that is both pasted and attached is not two.
        decks = {sent.report.hash or id(sent) for sent in lists}
        return Standing(list(lists), [], are_rivals=len(decks) < len(lists) and lists[0].entry.is_correspondence)
    beside: dict[Entry, list[Piece]] = defaultdict(list)
    for piece in unread_words:
        beside[piece.entry].append(piece)
    attempts = [_attempt_of(group, beside[group[0].entry]) for group in groups.values()]
    are_whole = not lineup or all(len(attempt.lists) >= (lineup.lineup_decks or 2) for attempt in attempts)
    if are_whole and not have_two_senders(lists) and (_repeat_one_deck(attempts) or _correct_one_row(attempts)):
        return Standing(attempts[-1].lists, [sent for attempt in attempts[:-1] for sent in attempt.lists])
    return Standing(list(lists), [], are_rivals=True)


def have_two_senders(lists: Sequence[SentList]) -> bool:
    """Whether some have addresses of one kind and none in common. A handle is one's own only in its chat or form."""
    by_kind: dict[tuple[str, str], list[set[Address]]] = defaultdict(list)
    for sent in lists:
        if sent.ruling.player:
            continue
        for kind in {address.kind for address in sent.addresses}:
            alike = {address for address in sent.addresses if address.kind == kind}
            by_kind[kind, sent.entry.origin if kind == "handle" else ""].append(alike)
    return any(not set.intersection(*addresses) for addresses in by_kind.values())


def _attempt_of(lists: list[SentList], beside: Sequence[Piece]) -> _Attempt:
    texts = [remark.text for sent in lists if not sent.ruling.seen for remark in sent.piece.prose]
    # A subject such as "My deck" is known to say nothing.
    texts += [piece.wording for piece in beside if piece.entry.channel != "mail" or _says_something(piece)]
    return _Attempt(lists, frozenset(texts), has_a_comment=any(not piece.is_incidental for piece in beside))


def _says_something(piece: Piece) -> bool:
    return not piece.is_incidental or bool(name_in(piece.text))


def _are_one_lineup(lists: Sequence[SentList], lineup: Format) -> bool:
    """Whether the judge has said so, or they are files of which none may be another's new version."""
    if all(sent.ruling.seen for sent in lists) and len(lists) <= (lineup.lineup_decks or len(lists)):
        return True
    files = [entry.file for entry in {sent.entry for sent in lists}]
    stems = {file.stem.casefold() for file in files if file}
    return len(stems) == len(files) and len(lists) <= (lineup.lineup_decks or len(lists))


def _repeat_one_deck(attempts: Sequence[_Attempt]) -> bool:
    """Whether one deck was sent several times, with no new words. Two files may be two players'."""
    reports = [[sent.report for sent in attempt.lists] for attempt in attempts]
    decks = {
        frozenset(Counter((report.hash or id(report), report.leader) for report in each).items()) for each in reports
    }
    file_names = {file.named.casefold() for attempt in attempts if (file := attempt.entry.file) and file.named}
    files = [sent.entry for attempt in attempts for sent in attempt.lists[:1] if sent.piece.is_meant_as_list]
    first, *others = attempts
    say_nothing_new = all(
        attempt.words == first.words or (attempt.words < first.words and first.entry.is_before(attempt.entry))
        for attempt in others
    )
    return len(decks) == 1 and len(file_names) <= 1 and len(set(files)) == len(files) and say_nothing_new


def _correct_one_row(attempts: Sequence[_Attempt]) -> bool:
    """Whether they are rows of one form, in a sure order, with related lists and no other difference."""
    last = attempts[-1]
    return all(first.entry.is_before(second.entry) for first, second in pairwise(attempts)) and all(
        attempt.entry.channel == "form"
        and attempt.entry.has_the_origin_of(last.entry)
        and not attempt.has_a_comment
        and attempt.words == last.words
        and are_related(attempt.cards, last.cards)
        for attempt in attempts
    )
