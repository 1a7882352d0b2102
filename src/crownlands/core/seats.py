"""The names of the roles that are not seats, and the check of the seats' own names."""

from collections.abc import Sequence
from typing import Final

from crownlands.core.errors import InvalidRecord
from crownlands.core.shapes import check_name, quote

DICE: Final = "dice"
GM: Final = "gm"
SPECTATOR: Final = "spectator"
RESERVED = (DICE, GM, SPECTATOR)


def check_seats(seats: Sequence[str], fewest: int, most: int) -> None:
    """Raise InvalidRecord unless there are enough seats, with distinct and allowed names."""
    if not fewest <= len(seats) <= most:
        raise InvalidRecord(f"This game seats {fewest} to {most} players, not {len(seats)}.")
    for index, seat in enumerate(seats):
        check_name(seat, "The seat")
        if seat in RESERVED:
            raise InvalidRecord(f"A seat cannot be called {quote(seat)}: that name is reserved.")
        if seat in seats[:index]:
            raise InvalidRecord(f"Two seats are called {quote(seat)}.")
