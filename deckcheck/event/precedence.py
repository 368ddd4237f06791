"""Which of one player's lists counts. Where the table of docs/entries.md gives no answer, they all stay open."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

from deckcheck.checking.report import Report
from deckcheck.event.entries import Entry
from deckcheck.event.pieces import Piece, cards_of
from deckcheck.event.senders import Address
from deckcheck.event.splitting import NEARLY_WHOLE
from deckcheck.rules.format import Format

# Lists are compared in pairs, so only with the latest of very many.
_MOST_RIVALS = 200


@dataclass(eq=False)
class SentList:
    """A list with its report. It `is_ruled` if the judge has said whose it is."""

    piece: Piece
    report: Report
    addresses: set[Address]
    is_ruled: bool = False

    @property
    def entry(self) -> Entry:
        return self.piece.entry

    @cached_property
    def cards(self) -> Counter[str]:
        return cards_of(self.report.document.deck) if self.report.document else Counter()

    def is_related_to(self, other: SentList) -> bool:
        """Whether they share half the cards of the larger."""
        larger = max(self.cards.total(), other.cards.total())
        return 2 * (self.cards & other.cards).total() >= larger > 0


class Standing(NamedTuple):
    """`counting` are rivals if it `is_open`. One of `replaced` `was_unlike` the row of the form that took its place."""

    counting: list[SentList]
    replaced: list[SentList]
    lineup: Format | None
    is_open: bool
    has_two_senders: bool
    was_unlike: bool


def standing_of(sent: Sequence[SentList]) -> Standing:
    lists = sorted(sent, key=lambda each: each.entry.rough_order)
    lineup = lineup_format([each.report.format for each in lists])
    decks_in_entry = Counter(each.entry.source for each in lists)
    rivals = lists[: -_MOST_RIVALS - 1 : -1]

    def replaces(later: SentList, earlier: SentList) -> bool:
        if not earlier.entry.is_before(later.entry) or _may_be_two_peoples(earlier, later) or _may_be_a_part(later):
            return False
        if lineup:
            return _replaces_in_a_lineup(later, earlier, lineup, decks_in_entry)
        return later.is_ruled or later.is_related_to(earlier) or _are_rows_of_one_form(earlier, later)

    counting = [each for each in lists if not any(replaces(later, each) for later in rivals)] or lists
    has_two_senders = any(_may_be_two_peoples(*pair) for pair in combinations(counting[-_MOST_RIVALS:], 2))
    if not lineup and not has_two_senders and _are_one_deck(counting):
        counting = counting[-1:]
    kept = set(counting)
    replaced = [each for each in lists if each not in kept]
    is_open = has_two_senders or _are_too_many(counting, lineup)
    was_unlike = not lineup and any(_was_unlike(each, rivals) for each in replaced)
    return Standing(counting, replaced, lineup, is_open, has_two_senders, was_unlike)


def unsettled_pair(lists: Sequence[SentList], others: Sequence[SentList]) -> tuple[SentList, SentList] | None:
    """Related lists of two players who may be one. A ruling on one player does not foresee the other's later lists."""
    pair = next(((one, other) for one in lists for other in others if one.is_related_to(other)), None)
    if not pair or (any(sent.is_ruled for sent in lists) and any(sent.is_ruled for sent in others)):
        return None
    return None if _is_ruled_apart(lists, pair[1]) or _is_ruled_apart(others, pair[0]) else pair


def _is_ruled_apart(lists: Sequence[SentList], other: SentList) -> bool:
    ruled = (sent for sent in lists if sent.is_ruled)
    return any(not sent.entry.is_before(other.entry) or _have_two_senders(sent, other) for sent in ruled)


def lineup_format(formats: Sequence[Format | None]) -> Format | None:
    """The last of them that asks for a lineup."""
    return next((format_ for format_ in reversed(formats) if format_ and format_.wants_lineup), None)


def _may_be_two_peoples(first: SentList, second: SentList) -> bool:
    return not first.is_ruled and not second.is_ruled and _have_two_senders(first, second)


def _have_two_senders(first: SentList, second: SentList) -> bool:
    """Whether they have addresses of one kind, and none in common. A handle is one's own only in its chat or form."""
    if any(address.kind != "handle" for address in first.addresses & second.addresses):
        return False
    kinds = ["mail", "phone"]
    if first.entry.order.series == second.entry.order.series:
        kinds.append("handle")
    pairs = [[{at for at in each.addresses if at.kind == kind} for each in (first, second)] for kind in kinds]
    return any(ones and others and ones.isdisjoint(others) for ones, others in pairs)


def _may_be_a_part(sent: SentList) -> bool:
    """In a mail or a chat, a short list may be the rest of a longer one, or the cards that changed."""
    format_ = sent.report.format
    is_short = format_ is not None and sent.report.total < NEARLY_WHOLE * format_.fewest_cards
    return is_short and sent.entry.is_correspondence and not sent.is_ruled


def _are_rows_of_one_form(first: SentList, second: SentList) -> bool:
    return first.entry.channel == "form" and first.entry.order.series == second.entry.order.series


def _was_unlike(replaced: SentList, rivals: Sequence[SentList]) -> bool:
    later = [each for each in rivals if replaced.entry.is_before(each.entry)]
    return bool(replaced.cards and later) and not any(each.is_ruled or each.is_related_to(replaced) for each in later)


def _are_one_deck(lists: Sequence[SentList]) -> bool:
    """Whether one deck was sent several times. Files of two names in one folder may be two players' all the same."""
    decks = {(each.report.hash, each.report.leader) if each.report.hash else id(each) for each in lists}
    return len(decks) == 1 and len({each.entry.file_owner.casefold() for each in lists} - {""}) <= 1


def _replaces_in_a_lineup(later: SentList, earlier: SentList, lineup: Format, decks_in_entry: Counter[str]) -> bool:
    """Only a whole lineup does, or a new version of one file."""
    decks = decks_in_entry[later.entry.source]
    if decks >= (lineup.lineup_decks or 2):
        return True
    is_the_same_file = bool(later.entry.slot) and later.entry.slot == earlier.entry.slot
    return is_the_same_file and decks >= decks_in_entry[earlier.entry.source]


def _are_too_many(counting: Sequence[SentList], lineup: Format | None) -> bool:
    """Whether some of the decks may be meant to replace others."""
    if not lineup:
        return len(counting) > 1
    entries = {each.entry.source: each.entry for each in counting}.values()
    slots = [entry.slot for entry in entries if entry.slot]
    if len(set(slots)) < len(slots):
        return True
    are_numbered = len(slots) == len(entries) and len({re.sub(r"\d", "", slot) for slot in slots}) == 1
    return len(counting) > (lineup.lineup_decks or len(counting)) and len(entries) > 1 and not are_numbered
