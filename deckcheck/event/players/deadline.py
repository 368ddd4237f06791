"""The time by which entries are due."""

from __future__ import annotations

import re
from contextlib import suppress
from datetime import datetime, timedelta
from typing import NamedTuple

from deckcheck.errors import DeckcheckError
from deckcheck.event.sources.timestamps import Stamp
from deckcheck.language import tr
from deckcheck.phrases import quoted

_REST_OF_THE_DAY = timedelta(days=1, microseconds=-1)
# Python would take any sign between the day and the time, and so "2026-12-20+01:00" for one in the morning.
_ISO_8601 = re.compile(r"\d{4}-?\d\d-?\d\d(?P<time>[T ]\d\d(?::?\d\d){0,2}(?:Z|[+-]\d\d(?::?\d\d)?)?)?")


class Deadline(NamedTuple):
    """Without a zone, `moment` is by this computer's clock. A stamp without one is by the deadline's."""

    moment: datetime
    written: str

    @classmethod
    def at(cls, text: str) -> Deadline:
        """A date alone is the end of that day."""
        if found := _ISO_8601.fullmatch(text.strip()):
            with suppress(ValueError, OverflowError):
                moment = datetime.fromisoformat(found[0])
                return cls(moment if found["time"] else moment + _REST_OF_THE_DAY, text)
        cause = tr('cannot tell what time {text} is; write it as in "2026-12-20 18:00"', text=quoted(text))
        raise DeckcheckError(f"--deadline: {cause}")

    def objection_to(self, stamp: Stamp) -> str:
        """Why the stamp is not surely in time, or an empty text."""
        figures = {"time": stamp.shown, "deadline": self.written}
        if not stamp.moments:
            figures["time"] = quoted(stamp.written)
            return tr("cannot tell from the time {time} whether it met the deadline of {deadline}", **figures)
        moments = list(stamp.moments)
        if stamp.clock is None:
            moments += [moment + _REST_OF_THE_DAY for moment in stamp.moments]
        are_late = list(map(self._is_missed_by, moments))
        if all(are_late):
            return tr("sent at {time}, after the deadline of {deadline}", **figures)
        return tr("sent at {time}, which may be after the deadline of {deadline}", **figures) if any(are_late) else ""

    def _is_missed_by(self, moment: datetime) -> bool:
        if not moment.tzinfo:
            return moment > self.moment.replace(tzinfo=None)
        return moment > (self.moment if self.moment.tzinfo else self.moment.astimezone())
