"""Draw the campaign's maps from campaign_maps.toml: `python scripts/campaign_maps.py`."""

import json
import tomllib
from math import dist
from pathlib import Path
from random import Random

import msgspec

from crownlands.atlas.grid.cells import (
    Edge,
    Land,
    Point,
    cell_at,
    contacts,
    disc,
    grow,
)
from crownlands.atlas.grid.crossings import overland
from crownlands.atlas.grid.flooding import flood_unclear_borders
from crownlands.atlas.grid.noise import jitter, wave_noise
from crownlands.atlas.grid.to_geometry import geometry_of, moved_to_corner
from crownlands.core.maps.board import Board
from crownlands.core.maps.geometry import Crossing

SKETCHES = Path(__file__).with_suffix(".toml")
MAPS = Path(__file__).parents[1] / "src/crownlands/games/colonise/scenarios/maps"

WATER = "~"
ACROSS, DOWN = 196, 160
"""The distance between places, in map units."""
STRAY = 15
SHALLOWS = 16
"""How much nearer to water than to land a cell may be, and still be dry."""
RIVER = 22
SHORTEST_BORDER = 3


class Sketch(msgspec.Struct, forbid_unknown_fields=True):
    """One map, as campaign_maps.toml has it."""

    name: str
    rows: str
    terrain: dict[str, list[str]]
    rivers: list[tuple[str, str]] = []
    ferries: list[tuple[str, str]] = []


def draw(sketch: Sketch) -> Board:
    rng = Random(sketch.name)
    places = _places(rng, sketch.rows)
    names = [name for name, _ in places if name != WATER]
    land = _raise_land(rng, places)
    touching = contacts(land)
    for pair in sketch.rivers:
        for cell in touching.get(_edge(names, pair), ()):
            for step in disc(RIVER):
                land.pop(cell + step, None)
    flood_unclear_borders(land, SHORTEST_BORDER)
    land = moved_to_corner(land)

    geometry, ferries = geometry_of(land, names), [_edge(names, pair) for pair in sketch.ferries]
    centres = [geometry.centres[name] for name in names]
    routes = overland(land, centres, ferries, (geometry.width, geometry.height))
    for (a, b), route in zip(ferries, routes, strict=True):
        geometry.crossings.append(Crossing((names[a], names[b]), route))
    borders = [(names[a], names[b]) for a, b in sorted([*contacts(land), *ferries])]
    terrain = {name: kind for kind, some in sketch.terrain.items() for name in some}
    return Board(borders, sketch.name, geometry, terrain)


def _places(rng: Random, rows: str) -> list[tuple[str, Point]]:
    """Each name with its spot, and water all round them."""
    lines = [line.split() for line in rows.splitlines()]
    named = {(r, c): name for r, line in enumerate(lines) for c, name in enumerate(line)}
    return [
        (named.get((r, c), WATER), (ACROSS * (c + r % 2 / 2) + _stray(rng), DOWN * r + _stray(rng)))
        for r in range(-1, len(lines) + 1)
        for c in range(-1, max(map(len, lines)) + 1)
    ]


def _stray(rng: Random) -> float:
    return rng.uniform(-STRAY, STRAY)


def _edge(names: list[str], pair: tuple[str, str]) -> Edge:
    a, b = sorted(map(names.index, pair))
    return a, b


def _raise_land(rng: Random, places: list[tuple[str, Point]]) -> Land:
    """Give each cell to the nearest place, with ragged coasts."""
    sites = [site for name, site in places if name != WATER]
    waters = [site for name, site in places if name == WATER]
    jittered, coves = jitter(rng), wave_noise(rng, 240, 34, 0.6)

    def price(cell: int, owner: int) -> float | None:
        at = jittered(cell)
        far = dist(at, sites[owner])
        shore = min(dist(at, water) for water in waters) + SHALLOWS
        return far if far + coves(cell) < shore else None

    land = {cell_at(site) + step: n for n, site in enumerate(sites) for step in disc(66)}
    grow(land, price)
    return land


def main() -> None:
    sketches = tomllib.loads(SKETCHES.read_text("utf-8"))
    for name, sketch in msgspec.convert(sketches, dict[str, Sketch]).items():
        lines = (f" {json.dumps(k)}: {json.dumps(v)}" for k, v in draw(sketch).dump().items())
        (MAPS / f"{name}.json").write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")


if __name__ == "__main__":
    main()
