"""The picture on Home: a war on the default island, set out with the game's own pieces."""

from functools import cache
from typing import NamedTuple

from crownlands import catalog
from crownlands.atlas.draw.svg import MapSvg
from crownlands.games.colonise import GAME
from crownlands.games.colonise.engine.ruleset import read_rules
from crownlands.games.colonise.engine.state import Army, Siege, State
from crownlands.games.colonise.pages.pieces import Piece, piece
from crownlands.games.colonise.pages.reference import IllustratedReference
from crownlands.web.views.heraldry import ARMS, Arms
from crownlands.web.views.maps import map_svg_of

_WORKS = (
    {"castle": 2, "library": 1, "farm": 2},
    {"mine": 2},
    {"farm": 1, "woodcutter": 2},
    {"castle": 1, "mine": 1},
    {"market": 1, "farm": 3},
)


class Cover(NamedTuple):
    """What `cover.html` shows."""

    map_svg: MapSvg
    pieces: list[Piece]
    arms: dict[str, Arms]
    holdings: dict[str, list[str]]
    book: IllustratedReference
    centre: tuple[float, float]
    """The middle of the picture, as shares of the map's width and height."""


@cache
def cover() -> Cover:
    board = catalog.board()
    map_svg = map_svg_of(board)
    arms = {each.tincture: each for each in ARMS[:3]}
    state = State.blank(read_rules(catalog.default_rules(GAME)), board, tuple(arms))
    for index, province in enumerate(state.provinces.values()):
        x, y = map_svg.centres[province.name]
        east = "azure" if y < map_svg.height * 0.55 else "vert"
        province.owner = "gules" if x < map_svg.width * 0.5 else east
        province.buildings = dict(_WORKS[index % len(_WORKS)])
        if index % 3 == 0:
            province.army = Army(
                province.owner, {"warrior": 2 + index % 4, "archer": index % 5 + 1}
            )
    origin, target = next(
        (state.provinces[one], state.provinces[other])
        for one in board.provinces
        for other in board.neighbours[one]
        if (state.provinces[one].owner, state.provinces[other].owner) == ("gules", "vert")
    )
    target.buildings = {"castle": 1, "farm": 2}
    target.army, target.siege = Army("gules", {"warrior": 2, "archer": 2}), Siege(1, origin.name)
    return Cover(
        map_svg,
        [piece(state, map_svg, province) for province in state.provinces.values()],
        arms,
        {seat: [province.name for province in state.realm(seat)] for seat in arms},
        IllustratedReference(state.rules),
        (0.62, 0.56),
    )
