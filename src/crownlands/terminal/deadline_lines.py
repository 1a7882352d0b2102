"""What a terminal says of a table's deadline, in this computer's time zone."""

import time
from collections.abc import Iterable

from crownlands.tables.log.notes import duration, when
from crownlands.tables.state import MONTH, TableState
from crownlands.terminal.io.screen import TextScreen


def tell_deadline(screen: TextScreen, state: TableState, roles: Iterable[str]) -> None:
    """Say when the month closes, or else when the first of these roles runs out of time."""
    due = state.history.due
    times = [due[role] for role in (MONTH, *roles) if role in due]
    if times and not state.held:
        what, at = "The month closes" if MONTH in due else "Time runs out", min(times)
        screen.say((f"{what} on {when(at)}, in {duration(max(0, at - time.time()))}.", "dim"))
