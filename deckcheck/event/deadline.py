"""The time by which entries are due."""

from __future__ import annotations

from datetime import datetime, timedelta
from typing import NamedTuple

from deckcheck.errors import DeckcheckError
from deckcheck.event import wording
from deckcheck.event.times import Stamp, stamps_in
from deckcheck.findings import Finding
from deckcheck.language import tr
from deckcheck.phrases import quoted

_DAY = timedelta(days=1, seconds=-1)


class Deadline(NamedTuple):
    """Without a zone, `moment` is by this computer's clock, and so is a stamp without one."""

    moment: datetime
    written: str

    @classmethod
    def at(cls, text: str) -> Deadline:
        """A date alone is the end of that day."""
        [stamp] = stamps_in([text])
        if not stamp or not stamp.iso:
            cause = tr('cannot tell what time {text} is; write it as in "2026-12-20 18:00"', text=quoted(text))
            raise DeckcheckError(f"--deadline: {cause}")
        return cls(stamp.moments[0] + _DAY if stamp.clock is None else stamp.moments[0], text)

    def finding_for(self, stamp: Stamp | None) -> Finding | None:
        """A warning if the stamp is later, in any way that its day and month can be read."""
        are_late = [self._is_missed_by(moment) for moment in stamp.moments] if stamp else []
        return wording.late(stamp.shown, self.written, is_sure=all(are_late)) if stamp and any(are_late) else None

    def _is_missed_by(self, moment: datetime) -> bool:
        if not moment.tzinfo:
            return moment > self.moment.replace(tzinfo=None)
        return moment > (self.moment if self.moment.tzinfo else self.moment.astimezone())
