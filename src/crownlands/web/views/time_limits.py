"""What the templates of macros/schedule.html are given."""

import time

from crownlands.core.schedule import DAYS, LEAST
from crownlands.tables.log.notes import duration
from crownlands.tables.options import Options

TIMERS = (60, 180, 600, 3600, 86400, 3 * 86400, 7 * 86400)


def timers(options: Options) -> dict[int, str]:
    """The turn timers to offer, in words, with the table's own among them."""
    return {seconds: duration(seconds) for seconds in sorted({*TIMERS, options.timer} - {0})}


def seconds_until(at: float) -> int:
    return max(0, round(at - time.time()))


GLOBALS = {
    "DAYS": DAYS,
    "LEAST_WAIT": duration(LEAST),
    "timers": timers,
    "seconds_until": seconds_until,
}
