"""Time stamps, and what they can tell. One may lack its date or its zone, or have day and month either way round."""

from __future__ import annotations

import re
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from babel.dates import get_month_names
from dateutil import parser

from deckcheck.files.text import normalized

DateOrder = Literal["mdy", "dmy", "ymd"]

# No zone is further from Greenwich.
_UNKNOWN_ZONE = timedelta(hours=14)
_LONGEST_EVENT = timedelta(days=366)
_LONGEST_STAMP = 100
_HOURS_EAST = {"CET": 1, "MEZ": 1, "CEST": 2, "MESZ": 2, "JST": 9, "EST": -5, "EDT": -4, "PST": -8, "PDT": -7}
_YEAR_LAST = re.compile(r"(?<![\d:/.-])(\d\d?)([/.-])(\d\d?)\2(\d{4}|\d\d)(?![\d:])")
_YEAR = re.compile(r"(?<![\d+-])(?:19|20)\d\d(?!\d)")
_CLOCK = re.compile(r"\d:\d\d|\d ?[ap]m\b", re.IGNORECASE)
# From what programs write to what dateutil reads. It would take GMT+1 for an hour west.
_REWRITINGS = [
    (re.compile(pattern, re.IGNORECASE), replacement)
    for pattern, replacement in (
        (r"(\d{4})[年/.] ?(\d\d?)[月/.] ?(\d\d?)日?", r"\1-\2-\3 "),
        (r"(\d)[h時] ?(\d\d)分?", r"\1:\2"),
        (r"午前 ?([\d:]+)", r"\1 am"),
        (r"午後 ?([\d:]+)", r"\1 pm"),
        (r"(?<![a-z])([ap])\. ?m\b\.?", r"\1m"),
        (r"\b(?:GMT|UTC) ?(?=[+-]\d)", ""),
        (r"^(?:[^\W\d]{2,3}\.,?|[^\W\d]+,) (?=\d\d?\.? [^\W\d])", ""),  # The French mar. is no March.
        (r"(?<=\d)(?:er|\.)(?= [^\W\d])", ""),
    )
]


class Stamp(NamedTuple):
    """`moments` has one for each way to read the date, and none without a date. `clock` is the minute of the day."""

    moments: tuple[datetime, ...]
    clock: int | None

    @property
    def iso(self) -> str | None:
        """As in JSON; None unless it is sure."""
        if len(set(self.moments)) != 1:
            return None
        return self.moments[0].date().isoformat() if self.clock is None else self.moments[0].isoformat()

    @property
    def shown(self) -> str:
        """For people, with each day that it may be."""
        days = "/".join(dict.fromkeys(moment.date().isoformat() for moment in self.moments))
        clock = "" if self.clock is None else "{:02}:{:02}".format(*divmod(self.clock, 60))
        zone = self.moments[0].strftime("%z") if self.moments else ""
        return " ".join(filter(None, (days, clock, zone)))

    def is_before(self, other: Stamp, is_same_column: bool) -> bool:
        """Whether it is the earlier in every reading. The stamps of one column share their zone and their layout."""
        if not self.moments or not other.moments:
            return False
        if is_same_column and len(self.moments) == len(other.moments):
            pairs = zip(self.moments, other.moments, strict=True)
            return all(_is_earlier(first, second, has_one_zone=True) for first, second in pairs)
        # A date alone may be the event's, and so says nothing of another source.
        if self.clock is None or other.clock is None:
            return False
        return all(_is_earlier(first, second, has_one_zone=False) for first in self.moments for second in other.moments)


def stamp_at(moment: datetime) -> Stamp:
    return Stamp((moment,), 60 * moment.hour + moment.minute)


def stamps_in(texts: Sequence[str]) -> list[Stamp | None]:
    """The stamps of one column or one chat. Which number is the day is told from them all."""
    plain = [_rewritten(text) for text in texts]
    orders = _date_orders([found for text in plain if (found := _YEAR_LAST.search(text))])
    return [_stamp(text, orders) for text in plain]


def _is_earlier(first: datetime, second: datetime, *, has_one_zone: bool) -> bool:
    unknown_zones = (first.tzinfo, second.tzinfo).count(None)
    is_exact = unknown_zones == 0 or (unknown_zones == 2 and has_one_zone)
    margin = timedelta() if is_exact else _UNKNOWN_ZONE
    return second.replace(tzinfo=second.tzinfo or UTC) - first.replace(tzinfo=first.tzinfo or UTC) > margin


def _rewritten(text: str) -> str:
    text = normalized(text[:_LONGEST_STAMP]).strip()
    for pattern, replacement in _REWRITINGS:
        text = pattern.sub(replacement, text)
    return text


def _date_orders(dates: list[re.Match[str]]) -> list[DateOrder]:
    """The orders in which all the dates are real ones. The year comes first only if nothing else is plausible."""
    usual: list[DateOrder] = ["dmy"] if all(date[2] == "." for date in dates) else ["mdy", "dmy"]
    days = {order: [_day(date, order) for date in dates] for order in (*usual, "ymd")}
    real = {order: list(filter(None, days[order])) for order in days if all(days[order])}
    plausible = [order for order in real if not dates or max(real[order]) - min(real[order]) <= _LONGEST_EVENT]
    for orders in (plausible, list(real)):
        if orders:
            return [order for order in orders if order != "ymd"] or ["ymd"]
    return usual


def _day(date: re.Match[str], order: DateOrder) -> datetime | None:
    parts = dict(zip(order, map(int, date.group(1, 3, 4)), strict=True))
    year = parts["y"] + 2000 if parts["y"] < 100 else parts["y"]
    try:
        return datetime(year, parts["m"], parts["d"])
    except ValueError:
        return None


def _stamp(text: str, orders: list[DateOrder]) -> Stamp | None:
    has_clock = bool(_CLOCK.search(text))
    texts = [text]
    if date := _YEAR_LAST.search(text):
        days = filter(None, (_day(date, order) for order in orders))
        texts = [text.replace(date[0], day.date().isoformat(), 1) for day in days]
    has_date = bool(date or _YEAR.search(text))
    moments = [moment for each in texts if (has_clock or has_date) and (moment := _parsed(each))]
    if not moments:
        return None
    return Stamp(tuple(moments) if has_date else (), stamp_at(moments[0]).clock if has_clock else None)


@lru_cache(maxsize=1024)
def _parsed(text: str) -> datetime | None:
    try:
        moment = _parser().parse(text, datetime(2000, 1, 1), fuzzy=True, tzinfos=_zone)
        moment.utcoffset()  # An impossible zone fails only here.
    except (ValueError, OverflowError):
        return None
    return moment


def _zone(name: str | None, seconds: int | None) -> int | None:
    hours = _HOURS_EAST.get(name or "")
    return seconds if seconds is not None or hours is None else 3600 * hours


@cache
def _parser() -> parser.parser:
    names = [get_month_names(width, locale=language) for language in ("fr", "de") for width in ("wide", "abbreviated")]

    class WithMoreMonths(parser.parserinfo):
        MONTHS = [  # noqa: RUF012
            (*english, *(each[number].rstrip(".") for each in names))
            for number, english in enumerate(parser.parserinfo.MONTHS, 1)
        ]

    return parser.parser(WithMoreMonths())
