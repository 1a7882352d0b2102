"""The built-in islands. They are stored, not generated, so that they never change."""

from functools import cache, lru_cache
from pathlib import Path

import msgspec

from crownlands.atlas.terrain.fitting import with_own_terrains
from crownlands.core.errors import InvalidRecord
from crownlands.core.maps.board import Board
from crownlands.core.maps.terrain import Terrains
from crownlands.core.shapes import quote, suggest

NAMES: tuple[str, ...] = ("narrow-sea", "gull-rock", "high-kingdom")
"""The islands for an ordinary game, which a bot playtest of `all` takes turns on."""
LARGE = "long-march"
"""The island for five to eight seats."""
EVERY = (*NAMES, LARGE)


def island(slug: str, terrains: Terrains = ()) -> Board:
    """The built-in island of this name, with terrain if a ruleset has any. Raises InvalidRecord."""
    if slug not in EVERY:
        raise InvalidRecord(f"There is no island {quote(slug)}. {suggest(slug, EVERY)}")
    return _fitted(slug, terrains)


@lru_cache(maxsize=32)
def _fitted(slug: str, terrains: Terrains) -> Board:
    stored = _stored(slug)
    return with_own_terrains(stored, terrains) if terrains else stored.with_terrain({})


@cache
def _stored(slug: str) -> Board:
    return Board.read(
        msgspec.json.decode((Path(__file__).parent / f"maps/{slug}.json").read_bytes())
    )
