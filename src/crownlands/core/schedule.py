"""Fixed times of the week at which a table closes its months or turns."""

import re
from datetime import datetime, time, timedelta
from functools import cache
from itertools import count
from typing import Annotated, Literal, get_args
from zoneinfo import ZoneInfo, available_timezones

import msgspec

from crownlands.core.prose import listed
from crownlands.core.shapes import quote

Day = Literal["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]
DAYS: tuple[Day, ...] = get_args(Day)

LEAST = 12 * 3600
"""The fewest seconds that a month or a turn is given. A fixed time that is nearer is left out."""


class Schedule(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """When a table closes each month or turn, such as on Sundays at 20:00 in Europe/London."""

    days: Annotated[list[Day], msgspec.Meta(min_length=1, max_length=len(DAYS))]
    time: Annotated[str, msgspec.Meta(max_length=8)]
    """On the 24-hour clock, as `20:00`."""
    zone: Annotated[str, msgspec.Meta(max_length=64)]
    """The IANA name of a time zone."""
    early: bool = True
    """Whether a month goes on as soon as everyone has sealed."""

    def __post_init__(self) -> None:
        if not re.fullmatch("([01][0-9]|2[0-3]):[0-5][0-9]", self.time):
            raise ValueError(f"{quote(self.time)} is not a time from 00:00 to 23:59")
        if self.zone not in zones():
            raise ValueError(f"{quote(self.zone)} is not a time zone such as Europe/London")

    def deadline(self, start: float) -> float:
        """When a wait ends that begins at `start`. Both are Unix times.

        A time that the clocks skip falls as much later as they jump. One that comes twice counts
        the first time.
        """
        zone, at, earliest = ZoneInfo(self.zone), time.fromisoformat(self.time), start + LEAST
        # From the day before, whose skipped time may fall after midnight.
        first = datetime.fromtimestamp(earliest, zone).date()
        dates = (first + timedelta(days) for days in count(-1))
        chosen = (datetime.combine(d, at, zone) for d in dates if DAYS[d.weekday()] in self.days)
        return next(each.timestamp() for each in chosen if each.timestamp() >= earliest)

    @property
    def words(self) -> str:
        """As "on Sundays at 20:00 (Europe/London)"."""
        days = [f"{day.title()}s" for day in DAYS if day in self.days]
        when = "every day" if len(days) == len(DAYS) else f"on {listed(days)}"
        return f"{when} at {self.time} ({self.zone})"


@cache
def zones() -> frozenset[str]:
    """The names of the time zones. `localtime` is some systems' name for their own."""
    return frozenset(available_timezones() - {"localtime"})
