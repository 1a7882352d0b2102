"""A map drawn in the style of an engraving, as layers of SVG that `atlas.css` styles."""

from collections.abc import Collection, Mapping
from zlib import crc32

from crownlands.atlas.draw.boundaries import Boundary, rings, trace
from crownlands.atlas.draw.ornaments import Ornaments
from crownlands.atlas.draw.scenery import GLYPHS, scenery
from crownlands.atlas.draw.terrain import TerrainSvg
from crownlands.atlas.grid.cells import SEA, Point, read_land, spot
from crownlands.core.maps.board import Board
from crownlands.core.maps.geometry import Crossing, Spot
from crownlands.core.maps.terrain import Terrains

# Heraldry's own engraving code: upright lines for red, level for blue, slanting for green.
_HATCH_ANGLES = {"gules": 0, "azure": 90, "vert": -45, "purpure": 45}
_HATCH_ANGLES |= {"tenne": 22, "sable": -22, "celeste": 68, "murrey": -68}
_WATER_LINES = 74, 50, 32, 19, 9


class Engraving:
    """The SVG of some Provinces, in three layers: stack `under`, `realms` and `over` in that order.

    The layers are safe to put in a page as they are.
    """

    def __init__(
        self, centres: dict[str, Spot], lines: list[Boundary], ornaments: Ornaments
    ) -> None:
        """The `lines` know each Province by its place among the `centres`."""
        self.centres = centres
        self._numbers = {name: number for number, name in enumerate(centres)}
        self._lines, self._ornaments = lines, ornaments
        self._edges: dict[int, list[Boundary]] = {}
        for line in lines:
            self._edges.setdefault(line.inside, []).append(line)
        self._under = self._over = self._labels = ""

    def _engrave(self, glyphs: str, marks: str, *, firm: bool = False, lanes: str = "") -> None:
        """Draw the layers that never change, with `marks` on the land that use these `glyphs`."""
        coast = self.outline(self._numbers)
        self._under = _under(coast, self._ornaments, glyphs)
        self._over = _over(coast, self._lines, marks, firm=firm) + lanes

    def under(self) -> str:
        """The sea and the bare land."""
        return self._under

    def realms(self, holdings: Mapping[str, Collection[str]]) -> str:
        """Each tincture's Provinces, as a pale wash inside a hatched band."""
        return "".join(
            _realm(tincture, self.outline(names)) for tincture, names in holdings.items() if names
        )

    def over(self, *, labelled: bool = True) -> str:
        """Borders, coast, terrain and crossings, and the names of a ruleset's own terrains."""
        return self._over + self._labels if labelled else self._over

    def outline(self, names: Collection[str]) -> str:
        """Path data around some Provinces, without the borders between them."""
        group = {self._numbers[name] for name in names}
        return rings(
            line for n in sorted(group) for line in self._edges[n] if line.outside not in group
        )


class MapSvg(Engraving):
    """The engraving of one map.

    It shows the map's terrain, by the looks in `terrains`. If neither has any, it shows scenery.
    """

    def __init__(self, board: Board, terrains: Terrains = ()) -> None:
        if board.geometry is None:
            raise ValueError("The map has no geometry: pass it through lay_out first.")
        self.width = board.geometry.width
        self.height = board.geometry.height
        crossings = board.geometry.crossings
        self._routes = {frozenset(crossing.between): crossing.route for crossing in crossings}
        land = read_land(board.geometry, board.provinces)
        lines = trace(land)
        obstacles: list[Point] = [spot(cell) for cell in list(land)[::5]]
        obstacles += [point for line in lines for point in line.points]
        obstacles += [crossing.route[1] for crossing in crossings]
        ornaments = Ornaments(self.width, self.height, obstacles)
        xs, ys = zip((0, 0), (self.width, self.height), *ornaments.corners, strict=True)
        self.bounds: tuple[int, int, int, int] = min(xs), min(ys), max(xs), max(ys)
        """The left, top, right and bottom of all that is drawn, ornaments included."""
        centres = {name: board.geometry.centres[name] for name in board.provinces}
        super().__init__(centres, lines, ornaments)
        shows_terrain = bool(terrains or board.terrain)
        if shows_terrain:
            ground = TerrainSvg(board, land, list(centres.values()), terrains)
            defs, marks, self._labels = ground.defs, ground.glyphs, ground.labels
        else:
            defs, marks = GLYPHS, scenery(land, centres)
        self._engrave(defs, marks, firm=shows_terrain, lanes=_lanes(crossings))

    def border_middle(self, a: str, b: str) -> Spot:
        """The middle of the border or the crossing between two neighbours."""
        one, other = sorted((self._numbers[a], self._numbers[b]))
        shared = [line.points for line in self._edges[one] if line.outside == other]
        if not shared:
            return self._routes[frozenset((a, b))][1]
        longest = max(shared, key=len)
        x, y = longest[len(longest) // 2]
        return round(x), round(y)


def _under(outline: str, ornaments: Ornaments, glyphs: str) -> str:
    key = _key(outline)
    coast = f'href="#coast-{key}"'
    # A water line is a wide inked stroke with a slightly narrower one of sea laid over it.
    water = "".join(
        f'<use {coast} class="atlas-ripple" stroke-width="{width}" '
        f'stroke-opacity="{step / 6:.2f}"/>'
        f'<use {coast} class="atlas-shoal-{step}" stroke-width="{width - 1.5}"/>'
        for step, width in enumerate(_WATER_LINES, 1)
    )
    return (
        f'<defs>{glyphs}<path id="coast-{key}" d="{outline}"/></defs>'
        f'{ornaments.rhumbs()}<g class="atlas-water">{water}</g>{ornaments.figures()}'
        f'<use {coast} class="atlas-land"/>'
    )


def _over(coast: str, lines: list[Boundary], marks: str, *, firm: bool) -> str:
    inland = "".join(
        line.start + line.strokes for line in lines if SEA < line.outside < line.inside
    )
    borders = f'<path class="atlas-border" d="{inland}"/>'
    if firm:
        borders = f'<g class="atlas-firm">{borders}</g>'
    return (
        f'<g class="atlas-terrain">{marks}</g>{borders}'
        f'<use href="#coast-{_key(coast)}" class="atlas-coast"/>'
    )


def _key(drawing: str) -> str:
    """Ids come from what they stand for, so that several maps can share a page."""
    return f"{crc32(drawing.encode()):08x}"


def _realm(tincture: str, outline: str) -> str:
    angle = _HATCH_ANGLES[tincture]
    key = f"{tincture}-{_key(outline)}"
    shape = f'href="#realm-{key}"'
    return (
        f'<g class="{tincture}"><defs><path id="realm-{key}" d="{outline}"/>'
        f'<clipPath id="within-{key}"><use {shape}/></clipPath>'
        f'<pattern id="hatch-{key}" width="4" height="4" patternUnits="userSpaceOnUse" '
        f'patternTransform="rotate({angle})"><path class="atlas-hatch" d="M2 0v4"/></pattern>'
        f'</defs><g clip-path="url(#within-{key})"><use {shape} class="atlas-wash"/>'
        f'<use {shape} class="atlas-band" stroke="url(#hatch-{key})"/>'
        f'<use {shape} class="atlas-frontier"/></g></g>'
    )


def _lanes(crossings: list[Crossing]) -> str:
    """Each lane has a casing of its own, so that where two meet, one plainly passes over."""
    lanes = []
    ports: dict[Spot, None] = {}
    for crossing in crossings:
        (x, y), (via_x, via_y), (u, v) = crossing.route
        curve = f"M{x} {y}Q{2 * via_x - (x + u) / 2:g} {2 * via_y - (y + v) / 2:g} {u} {v}"
        lanes.append(
            f'<path class="atlas-casing" d="{curve}"/><path class="atlas-lane" d="{curve}"/>'
        )
        ports[x, y] = ports[u, v] = None
    lanes += [f'<circle class="atlas-port" cx="{x}" cy="{y}" r="6"/>' for x, y in ports]
    return "".join(lanes)
