"""The map at the start of a turn, marked with two ways to play it, for a review."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from crownlands.atlas.draw.svg import MapSvg
from crownlands.core.shapes import Json
from crownlands.games.colonise.engine import Colonise
from crownlands.games.colonise.pages import pieces
from crownlands.games.colonise.pages.pieces import Arrow, Piece
from crownlands.games.colonise.pages.reference import IllustratedReference
from crownlands.games.colonise.terrains import terrains_of
from crownlands.web.views.maps import map_svg_of
from crownlands.web.views.table.scene import Scene

_MARGIN = 110
"""Map units kept in view around the middle of each Province that matters."""


class Way(NamedTuple):
    """One way to play the turn, as the map shows it."""

    arrows: list[Arrow]
    places: list[str]
    """The Provinces where it does anything but march."""


class Picture(NamedTuple):
    """What `picture.html` shows."""

    map_svg: MapSvg
    pieces: list[Piece]
    holdings: dict[str, list[str]]
    book: IllustratedReference
    own: Way
    hards: Way
    frame: tuple[int, int, int, int]
    """The left, top, right and bottom of what must be in view."""


def picture(scene: Scene, engine: Colonise, own: Sequence[Json], hards: Sequence[Json]) -> Picture:
    """Regency's engine has a `field` too, and its decrees name Provinces."""
    state, board = engine.field, scene.setup.board
    assert board is not None
    map_svg = map_svg_of(board, terrains_of(state.rules))
    holdings = {seat: [at.name for at in state.realm(seat)] for seat in state.seats}
    ways = [
        Way([pieces.arrow(map_svg, route) for route in _routes(moves)], [*_places(moves)])
        for moves in (own, hards)
    ]
    both = [*own, *hards]
    touched = [*_places(both), *(name for route in _routes(both) for name in route)]
    framed = touched or holdings[own[0]["by"]] or board.provinces
    xs, ys = zip(*(map_svg.centres[name] for name in framed), strict=True)
    return Picture(
        map_svg,
        [pieces.piece(state, map_svg, at, scene.name) for at in state.provinces.values()],
        {scene.arms[seat].tincture: names for seat, names in holdings.items()},
        IllustratedReference(state.rules),
        ways[0],
        ways[1],
        (min(xs) - _MARGIN, min(ys) - _MARGIN, max(xs) + _MARGIN, max(ys) + _MARGIN),
    )


def _routes(moves: Sequence[Json]) -> Iterator[list[str]]:
    for move in moves:
        if move["do"] == "move":
            yield [move["from"], *move.get("via", ()), move["to"]]


def _places(moves: Sequence[Json]) -> Iterator[str]:
    for move in moves:
        yield from (at["province"] for at in (move, *move.get("edicts", ())) if "province" in at)
