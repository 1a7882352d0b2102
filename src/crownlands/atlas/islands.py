"""The built-in islands. They are stored, not generated, so that they never change."""

from functools import cache
from pathlib import Path

import msgspec

from crownlands.core.errors import InvalidRecord
from crownlands.core.maps.board import Board
from crownlands.core.shapes import quote, suggest

NAMES: tuple[str, ...] = ("narrow-sea", "gull-rock", "high-kingdom")


@cache
def island(slug: str) -> Board:
    """The built-in island of this name. Raises InvalidRecord."""
    if slug not in NAMES:
        raise InvalidRecord(f"There is no island {quote(slug)}. {suggest(slug, NAMES)}")
    return Board.read(
        msgspec.json.decode((Path(__file__).parent / f"maps/{slug}.json").read_bytes())
    )
