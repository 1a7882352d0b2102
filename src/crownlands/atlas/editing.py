"""The map editor's changes to a drawn map. Each gives a new `Board`, and moves little land."""

from collections.abc import Iterable, Sequence
from itertools import chain
from math import dist, hypot
from random import Random

from msgspec.structs import replace

from crownlands.atlas.generate.names import province_names
from crownlands.atlas.grid.cells import (
    SEA,
    STEPS,
    Land,
    cell_at,
    cells_by_province,
    components,
    contacts,
    disc,
    drop_scraps,
    grow,
    read_land,
    rim,
    spot,
)
from crownlands.atlas.grid.crossings import overland
from crownlands.atlas.grid.noise import wave_noise
from crownlands.atlas.grid.to_geometry import geometry_of, moved_to_corner
from crownlands.core.errors import InvalidRecord
from crownlands.core.maps.board import PLAINS, Board
from crownlands.core.maps.geometry import MAX_DRAWN, Crossing, Geometry, Spot
from crownlands.core.shapes import quote, suggest
from crownlands.core.text.look_alikes import look_of

Border = tuple[str, str]

_STRAIT = 15  # map units of land that each side gives up, when a border closes
_WIDEST_BRIDGE = 9  # in cells; wider water gets a crossing
_CLEARANCE = 26  # between Provinces that do not border
_SHORTEST_BORDER = 4  # in sides of cells
_NEW_RADIUS = 104
_OFFSHORE = 6  # cells from the coast to the middle of a new Province
_SITES_APART = 190


def rename(board: Board, old: str, new: str) -> Board:
    """Rename a Province."""
    _known(board, old)
    for taken in board.provinces:
        if old not in (taken, new) and look_of(taken) == look_of(new):
            raise InvalidRecord(f"There is already a Province called {quote(taken)}.")

    def both(pair: Border) -> Border:
        return new if pair[0] == old else pair[0], new if pair[1] == old else pair[1]

    geometry = _geometry(board)
    geometry = replace(
        geometry,
        centres={new if name == old else name: at for name, at in geometry.centres.items()},
        land={new if name == old else name: land for name, land in geometry.land.items()},
        crossings=[Crossing(both(each.between), each.route) for each in geometry.crossings],
    )
    terrain = {new if name == old else name: kind for name, kind in board.terrain.items()}
    return Board(map(both, board.borders), board.name, geometry, terrain)


def paint(board: Board, names: Sequence[str], terrain: str) -> Board:
    """Give some Provinces a terrain. Plains need no entry."""
    _known(board, *names)
    changed = {name: terrain for name in names if board.terrain_of(name) != terrain}
    painted = (board.terrain | changed).items()
    return board.with_terrain(
        {n: kind for n, kind in painted if kind != PLAINS or n not in changed}
    )


def remove(board: Board, name: str) -> Board:
    """Remove a Province. Its land becomes water."""
    [number] = _known(board, name)
    borders = [pair for pair in board.borders if name not in pair]
    _check_joined(borders, board.neighbours[name], f"Without {quote(name)}")
    land = {cell: owner for cell, owner in _land(board).items() if owner != number}
    return _redrawn(board, board.provinces, land, borders)


def close_border(board: Board, one: str, other: str) -> Board:
    """Remove a border. A strait then parts the two Provinces."""
    pair = sorted(_known(board, one, other))
    if other not in board.neighbours[one]:
        raise InvalidRecord(f"{quote(one)} does not border {quote(other)}.")
    borders = [each for each in board.borders if {*each} != {one, other}]
    _check_joined(borders, (one, other), "Without that border")
    land = _land(board)
    homes = {cell_at(_geometry(board).centres[name]) for name in (one, other)}
    shore = [
        cell
        for cell, owner in land.items()
        if owner in pair and any(land.get(cell + step) == sum(pair) - owner for step in STEPS)
    ]
    plots = cells_by_province(land)
    for cell in {cell + step for cell in shore for step in disc(_STRAIT)} - homes:
        if land.get(cell) in pair:
            del land[cell]
    # What the strait cuts off a piece is lost, but islands and exclaves stay.
    for piece in components(plots[pair[0]]) + components(plots[pair[1]]):
        for cell in chain(*components(sorted(land.keys() & piece))[1:]):
            del land[cell]
    return _redrawn(board, board.provinces, land, borders)


def open_border(board: Board, one: str, other: str) -> Board:
    """Add a border. Land fills narrow water between the two; anything else gets a crossing."""
    a, b = _known(board, one, other)
    if other in board.neighbours[one]:
        raise InvalidRecord(f"{quote(one)} already borders {quote(other)}.")
    borders = Board([*board.borders, (one, other)]).borders
    land = _land(board)
    from_a, from_b = (_offshore(land, _WIDEST_BRIDGE, owner) for owner in (a, b))
    widths = {cell: from_a[cell] + from_b[cell] for cell in from_a.keys() & from_b.keys()}
    widest = min(_WIDEST_BRIDGE, min(widths.values(), default=0) + 2)
    bridged = dict(land)

    def price(cell: int, owner: int) -> float | None:
        if owner not in (a, b) or widths.get(cell, widest + 1) > widest:
            return None
        near = {bridged.get(cell + step, SEA) for step in disc(_CLEARANCE)} - {SEA, a, b}
        neighbours = board.neighbours[board.provinces[owner]]
        if any(board.provinces[third] not in neighbours for third in near):
            return None
        return (from_a if owner == a else from_b)[cell]

    grow(bridged, price)
    joined = len(contacts(bridged).get((min(a, b), max(a, b)), ())) >= _SHORTEST_BORDER
    return _redrawn(board, board.provinces, bridged if joined else land, borders)


def sites(board: Board) -> list[Spot]:
    """Where there is room for a new Province: in the larger lakes, and along the coast."""
    far = _offshore(_land(board), _OFFSHORE + 1)
    found: list[Spot] = []
    for water in reversed(components([cell for cell, depth in far.items() if depth >= 4])):
        deepest = min(_OFFSHORE, max(far[cell] for cell in water))
        ring = sorted(spot(cell) for cell in water if far[cell] == deepest)
        x, y = (sum(axis) / len(ring) for axis in zip(*ring, strict=True))
        for at in sorted(ring, key=lambda at: dist(at, (x, y))):
            if all(dist(at, other) >= _SITES_APART for other in found):
                found.append(at)
    return sorted(found, key=lambda at: at[::-1])


def add(board: Board, at: Spot) -> Board:
    """Add a Province at one of the `sites`. It borders whatever its land reaches."""
    if len(board.provinces) >= MAX_DRAWN:
        raise InvalidRecord(f"A drawing holds at most {MAX_DRAWN} Provinces.")
    if at not in sites(board):
        raise InvalidRecord("There is no room for a Province there. Choose a marked place.")
    land, new, home = _land(board), len(board.provinces), cell_at(at)
    rng = Random(f"{new} {at}")
    coves = wave_noise(rng, 190, 28, 0.42)
    land[home] = new

    def price(cell: int, owner: int) -> float | None:
        x, y = spot(cell - home)
        out = hypot(x / 1.1, y * 1.1)
        inside = owner == new and (out < 0.75 * _NEW_RADIUS or out + coves(cell) < _NEW_RADIUS)
        return out if inside else None

    grow(land, price)
    _round_off(land, new)
    while slight := [
        cell
        for pair, cells in contacts(land).items()
        if new in pair and len(cells) < _SHORTEST_BORDER
        for cell in cells
    ]:
        for cell in {cell + step for cell in slight for step in disc(_CLEARANCE)}:
            if land.get(cell) == new:
                del land[cell]
        drop_scraps(land, [new])
    name = _new_name(rng, board.provinces)
    touched = [board.provinces[old] for old, other in sorted(contacts(land)) if other == new]
    centres = _geometry(board).centres
    neighbours = touched or [min(centres, key=lambda each: dist(centres[each], at))]
    borders = [*board.borders, *((each, name) for each in neighbours)]
    return _redrawn(board, (*board.provinces, name), land, borders)


def _round_off(land: Land, owner: int) -> None:
    """Flood the fingers that a Province has put into inlets, and fill the ponds that it left."""
    plot = set(cells_by_province(land)[owner])
    body = [cell for cell in plot if all(cell + step in plot for step in disc(_CLEARANCE))]
    if body:
        for cell in plot - {cell + step for cell in body for step in disc(_CLEARANCE + 14)}:
            del land[cell]
        drop_scraps(land, [owner])
    for cell in sorted({cell + step for cell in plot for step in STEPS} - land.keys()):
        around = [land.get(cell + step, SEA) for step in STEPS]
        if owner in around and around.count(SEA) <= 1:
            land[cell] = owner


def _new_name(rng: Random, taken: Sequence[str]) -> str:
    while True:
        free = [name for name in province_names(rng, [True] * 20) if name not in taken]
        if free:
            return min(free, key=lambda name: sum(other[:3] == name[:3] for other in taken))


def _geometry(board: Board) -> Geometry:
    if board.geometry is None:
        raise ValueError("The map has no geometry: pass it through lay_out first.")
    return board.geometry


def _land(board: Board) -> Land:
    return read_land(_geometry(board), board.provinces)


def _known(board: Board, *names: str) -> list[int]:
    for name in names:
        if name not in board.provinces:
            hint = suggest(name, board.provinces)
            raise InvalidRecord(f"The map has no Province {quote(name)}. {hint}")
    return [board.provinces.index(name) for name in names]


def _check_joined(borders: list[Border], affected: Iterable[str], change: str) -> None:
    """A Province with no border is in no map file, so `Board` would not miss it."""
    for name in affected:
        if not any(name in pair for pair in borders):
            raise InvalidRecord(
                f"{change}, {quote(name)} would have no neighbour. Open another border to it first."
            )
    Board(borders)


def _offshore(land: Land, most: int, owner: int | None = None) -> dict[int, int]:
    """How many steps over water each cell lies from a Province, or from any."""
    far: dict[int, int] = {}
    wave = {cell for cell in rim(land) if owner in (None, land[cell])}
    for steps in range(1, most + 1):
        wave = {cell + step for cell in wave for step in STEPS}.difference(land, far)
        far |= dict.fromkeys(sorted(wave), steps)
    return far


def _redrawn(board: Board, names: Sequence[str], land: Land, borders: Iterable[Border]) -> Board:
    """Centres and crossings stay where they still fit. Borders that lost their land get lanes."""
    before, page, borders = _geometry(board), moved_to_corner(land), list(borders)
    numbers = {name: number for number, name in enumerate(names)}
    owners = set(land.values())
    for name in sorted({name for pair in borders for name in pair}):
        if numbers[name] not in owners:
            raise InvalidRecord(f"That would leave {quote(name)} with no land to draw.")
    (x, y), (u, v) = spot(min(land)), spot(min(page))
    geometry = geometry_of(page, names)

    def moved(at: Spot) -> Spot:
        return at[0] + u - x, at[1] + v - y

    def on_land(at: Spot, name: str, margin: int = 0) -> bool:
        return all(land.get(cell_at(at) + step) == numbers[name] for step in disc(margin))

    centres = geometry.centres | {
        name: moved(at) for name, at in before.centres.items() if on_land(at, name, 24)
    }
    wanted = {(min(pair), max(pair)) for pair in ((numbers[a], numbers[b]) for a, b in borders)}
    apart = wanted - contacts(land).keys()
    crossings = []
    for crossing in before.crossings:
        (one, other), (start, via, end) = crossing.between, crossing.route
        edge = min(numbers[one], numbers[other]), max(numbers[one], numbers[other])
        across, down = moved(via)
        fits = 0 <= across <= geometry.width and 0 <= down <= geometry.height
        if edge in apart and fits and on_land(start, one) and on_land(end, other):
            apart.remove(edge)
            crossings.append(Crossing((one, other), (moved(start), moved(via), moved(end))))
    homes = [centres.get(name) or moved(before.centres[name]) for name in names]
    routes = overland(page, homes, sorted(apart), (geometry.width, geometry.height))
    crossings += [
        Crossing((names[a], names[b]), route)
        for (a, b), route in zip(sorted(apart), routes, strict=True)
    ]
    terrain = {name: kind for name, kind in board.terrain.items() if numbers[name] in owners}
    geometry = replace(geometry, centres=centres, crossings=crossings)
    return Board(borders, board.name, geometry, terrain)
