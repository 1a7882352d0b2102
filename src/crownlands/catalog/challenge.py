"""The challenge of the day: a scenario made from the date alone. A day ends at 00:00 UTC."""

import re
from copy import deepcopy
from datetime import UTC, date, datetime, timedelta
from random import Random

from crownlands import catalog
from crownlands.core.errors import InvalidRecord
from crownlands.core.maps.board import Board
from crownlands.core.maps.terrain import Terrains
from crownlands.core.shapes import FORMAT, Json, quote
from crownlands.core.support.slow import slow

PREFIX = "daily-"


def today() -> str:
    """The name of today's, such as `daily-2027-01-02`."""
    return f"{PREFIX}{_utc_date()}"


def day_of(name: str) -> date | None:
    """The day of a challenge's name, or None for any other name."""
    if not re.fullmatch(PREFIX + "[0-9]{4}-[0-9]{2}-[0-9]{2}", name):
        return None
    try:
        return date.fromisoformat(name.removeprefix(PREFIX))
    except ValueError:
        return None


def record(name: str) -> Json:
    """The record of a challenge that has begun somewhere on Earth. Raises InvalidRecord."""
    if (day := day_of(name)) is None:
        raise InvalidRecord(f"{quote(name)} names no day. Today’s challenge is {today()}.")
    if day > _utc_date() + timedelta(days=1):
        raise InvalidRecord(f"The challenge of {day} is still to come. Today’s is {today()}.")
    return deepcopy(slow(record_for, day))


def record_for(day: date) -> Json:
    """The record of any day's challenge. The first game that has a `challenge` makes it."""
    for game in map(catalog.game, catalog.game_names()):
        if game.challenge:
            made: Json = catalog.part(game.challenge)(day, Random(f"{PREFIX}{day}"))
            made["scenario"]["seed"] = f"{PREFIX}{day}"
            return {"format": FORMAT, "game": game.name, "revision": game.revision, **made}
    raise InvalidRecord("No game here has a challenge of the day.")


def island(rng: Random, seats: int, provinces: int, terrains: Terrains) -> tuple[Board, list[str]]:
    """For a game's challenge: a fair island, and a good start for each seat in founding order."""
    from crownlands.atlas.fairness import Survey
    from crownlands.atlas.generate.fair import generate_fair

    board = generate_fair(seats, provinces, rng.getrandbits(48), terrains)
    garrisoned = {kind.name for kind in terrains if kind.guarded}
    guarded = [name for name in board.provinces if board.terrain_of(name) in garrisoned]
    return board, Survey(board, guarded).opening(seats)


def _utc_date() -> date:
    return datetime.now(UTC).date()
