"""Time stamps, and what they can tell. One may lack its date or its zone, or have day and month either way round."""

from __future__ import annotations

import re
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Literal, NamedTuple

if TYPE_CHECKING:
    from dateparser.date import DateDataParser

DateOrder = Literal["MDY", "DMY", "YMD"]

# No zone is further from Greenwich.
_UNKNOWN_ZONE = timedelta(hours=14)
_LONGEST_EVENT = timedelta(days=366)
_LONGEST_STAMP = 100
# What the library fills in for a date that is not written. A moment near it has no date of its own.
_NO_DATE = datetime(2000, 1, 1)
_SHORT_DATE = re.compile(r"(?<![\d:/.-])(?P<first>\d\d?)(?P<sign>[/.-])\d\d?(?P=sign)\d\d")
_MINUTES = re.compile(r"(?<![\d+−-])\d\d?:(?P<rest>(?P<minute>[0-5]\d)(?::(?P<second>[0-5]\d))?)(?![\d:.])")
# Japanese for just after noon, which the library takes for just after midnight.
_MISREAD = re.compile(r"午後\s*[0０]{1,2}\D")


class Stamp(NamedTuple):
    """`moments` has one for each way to read the date, and `clock` is the minute of the day.

    A stamp that could not be read has neither.
    """

    written: str
    moments: tuple[datetime, ...] = ()
    clock: int | None = None

    @property
    def iso(self) -> str | None:
        """The stamp as JSON has it, or None unless it is sure."""
        if len(set(self.moments)) != 1:
            return None
        return self.moments[0].date().isoformat() if self.clock is None else self.moments[0].isoformat()

    @property
    def shown(self) -> str:
        """The stamp for people, with each day that it may be."""
        if not self.moments:
            return self.written
        days = "/".join(dict.fromkeys(moment.date().isoformat() for moment in self.moments))
        clock = "" if self.clock is None else f"{self.moments[0]:%H:%M}"
        return " ".join(filter(None, (days, clock, f"{self.moments[0]:%z}")))

    def is_before(self, other: Stamp, is_same_column: bool) -> bool:
        """Whether it is the earlier in every reading. The stamps of one column share their zone and their layout."""
        if not self.moments or not other.moments:
            return False
        if is_same_column and len(self.moments) == len(other.moments) and (self.clock is None) == (other.clock is None):
            pairs = zip(self.moments, other.moments, strict=True)
            return all(_is_earlier(first, second, has_one_zone=True) for first, second in pairs)
        # A date alone may be the event's, and so says nothing of another source.
        if self.clock is None or other.clock is None:
            return False
        return all(_is_earlier(first, second, has_one_zone=False) for first in self.moments for second in other.moments)


def stamp_at(moment: datetime) -> Stamp:
    return Stamp(moment.isoformat(), (moment,), 60 * moment.hour + moment.minute)


def stamps_in(texts: Sequence[str]) -> list[Stamp]:
    """The stamps of one column or one chat. Which number is the day is told from them all."""
    texts = [text.strip()[:_LONGEST_STAMP] for text in texts]
    orders = _date_orders(texts)
    return [_stamp(text, orders if _SHORT_DATE.search(text) else ["MDY"]) for text in texts]


def _is_earlier(first: datetime, second: datetime, *, has_one_zone: bool) -> bool:
    unknown_zones = (first.tzinfo, second.tzinfo).count(None)
    is_exact = unknown_zones == 0 or (unknown_zones == 2 and has_one_zone)
    margin = timedelta() if is_exact else _UNKNOWN_ZONE
    return second.replace(tzinfo=second.tzinfo or UTC) - first.replace(tzinfo=first.tzinfo or UTC) > margin


def _date_orders(texts: Sequence[str]) -> list[DateOrder]:
    """The orders in which all dates such as 01/02/26 are real ones. The year is first only if nothing else will do."""
    dates = {date[0]: date for text in texts if (date := _SHORT_DATE.search(text))}.values()
    usual: list[DateOrder] = ["DMY"] if all(date["sign"] == "." for date in dates) else ["MDY", "DMY"]
    if fitting := [order for order in usual if _fits(order, list(dates))]:
        return fitting
    return ["YMD"] if _fits("YMD", list(dates)) else usual


def _fits(order: DateOrder, dates: Sequence[re.Match[str]]) -> bool:
    """Whether the dates, all read in this order, lie within a year. The library swaps those that cannot be read so."""
    days = []
    for date in dates:
        day, _ = _read(date.string, order)
        if day and int(date["first"]) != {"MDY": day.month, "DMY": day.day, "YMD": day.year % 100}[order]:
            return False
        if day:
            days.append(day.date())
    return not days or max(days) - min(days) <= _LONGEST_EVENT


def _stamp(text: str, orders: list[DateOrder]) -> Stamp:
    readings = [_read(text, order) for order in orders]
    moments = [moment for moment, _ in readings if moment]
    if not moments:
        return Stamp(text)
    has_clock = any(period == "time" for _, period in readings)
    has_date = moments[0].year > _NO_DATE.year and (has_clock or readings[0][1] == "day")
    return Stamp(text, tuple(moments) if has_date else (), stamp_at(moments[0]).clock if has_clock else None)


def _read(text: str, order: DateOrder) -> tuple[datetime | None, str]:
    """The moment and how precise it is. A call takes milliseconds, so the stamps of one hour share one."""
    minutes = _MINUTES.search(text)
    if not minutes:
        return _parsed(text, order)
    moment, period = _parsed(f"{text[: minutes.start('rest')]}00{text[minutes.end() :]}", order)
    return moment and moment.replace(minute=int(minutes["minute"]), second=int(minutes["second"] or 0)), period


@lru_cache(maxsize=1 << 15)
def _parsed(text: str, order: DateOrder) -> tuple[datetime | None, str]:
    if not text or _MISREAD.search(text):
        return None, ""
    try:
        found = _parser(order).get_date_data(text)
    except (ValueError, OverflowError):
        return None, ""
    return found.date_obj, found.period or ""


@cache
def _parser(order: DateOrder) -> DateDataParser:
    from dateparser.date import DateDataParser  # It takes as long to load as a whole check.

    return DateDataParser(
        languages=["en", "fr", "de", "ja"],
        settings={
            "DATE_ORDER": order,
            "PREFER_LOCALE_DATE_ORDER": False,
            "PARSERS": ["absolute-time", "relative-time"],
            "RELATIVE_BASE": _NO_DATE,
            "RETURN_TIME_AS_PERIOD": True,
        },
    )
