"""Generating an island that is fair for a number of seats, by cutting straits in a plain one."""

from random import Random

from crownlands.atlas import editing
from crownlands.atlas.fairness import Survey
from crownlands.atlas.generate.island import FEWEST, MOST, generate
from crownlands.atlas.terrain.scatter import scattered
from crownlands.core.errors import InvalidRecord
from crownlands.core.maps.board import Board
from crownlands.core.maps.terrain import Terrains

SEATS = range(2, 9)
PROVINCES_A_SEAT = 4

_BORDERS_IN_TEN = 17
"""Borders for ten Provinces. A plain island has 20, and its first founder can reach everywhere."""
_ISLANDS = 3
_LARGE = 240
"""Seats times Provinces. Above it, one island takes long enough."""
_FAIR_ENOUGH = 25
_EFFORT = 2500
"""Surveys of one island, times its Provinces and seats: a survey's cost grows with both."""
_SWAPS = 3

Border = tuple[str, str]


def generate_fair(seats: int, provinces: int, seed: int, terrains: Terrains = ()) -> Board:
    """An island on which realms that found well get about as much land as each other.

    The same numbers give the same land, whatever the terrain. Raises InvalidRecord.
    """
    if seats not in SEATS:
        raise InvalidRecord(f"A fair island is for {SEATS[0]} to {SEATS[-1]} seats, not {seats}.")
    fewest = max(FEWEST, PROVINCES_A_SEAT * seats)
    if not fewest <= provinces <= MOST:
        raise InvalidRecord(
            f"A fair island for {seats} seats has {fewest} to {MOST} Provinces, not {provinces}."
        )
    rng = Random(f"fair {seats}:{provinces}:{seed:x}")
    tried = []
    for _ in range(_ISLANDS if seats * provinces <= _LARGE else 1):
        plain = generate(provinces, rng.getrandbits(48))
        tried.append((*_straits(plain, seats, rng), plain))
        if tried[-1][0] <= _FAIR_ENOUGH:
            break
    _, straits, board = min(tried, key=lambda each: each[0])
    for one, other in straits:
        board = editing.close_border(board, one, other)
    return scattered(board, seed, terrains) if terrains else board


def _straits(plain: Board, seats: int, rng: Random) -> tuple[int, list[Border]]:
    """The least unevenness that was found, and the borders to close for it."""
    size = len(plain.provinces)
    wanted = len(plain.borders) - size * _BORDERS_IN_TEN // 10
    tries = max(1, _EFFORT // (size * seats * max(1, wanted)))
    least, closed = Survey(plain).unevenness(seats), list[Border]()
    for step in range(max(1, wanted) + _SWAPS):
        # Once there are enough straits, a new one may take the place of the oldest.
        adding = step < wanted
        kept = closed if adding else closed[1:]
        left = [each for each in plain.borders if each not in kept]
        spare = [each for each in left if _has_way_round(left, each)]
        found = [] if adding else [(least, [*kept, *closed[:1]])]
        for strait in rng.sample(spare, min(tries, len(spare))):
            board = Board(each for each in left if each != strait)
            found.append((Survey(board).unevenness(seats), [*kept, strait]))
        least, closed = min(found, default=(least, closed))
    return least, closed


def _has_way_round(borders: list[Border], strait: Border) -> bool:
    """Whether each shore would keep two neighbours, and one that both share."""
    one, other = ({a if b == end else b for a, b in borders if end in (a, b)} for end in strait)
    return min(len(one), len(other)) > 2 and not one.isdisjoint(other)
