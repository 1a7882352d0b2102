"""Routes for crossings: the borders that are drawn as dashed lanes and not as shared land."""

from functools import cache
from itertools import product

from crownlands.atlas.grid.cells import Edge, Land, cell_at, rim, spot
from crownlands.core.maps.geometry import Spot

Route = tuple[Spot, Spot, Spot]

_BENDS = 0.08, -0.08, 0.2, -0.2, 0.35, -0.35, 0.5, -0.5
_SAMPLES = 120
_CLEARANCE = 95  # from the centre of a Province, or the middle of another lane


def overland(land: Land, centres: list[Spot], edges: list[Edge], corner: Spot) -> list[Route]:
    """Arcs that keep clear of the pieces and of each other's markers."""
    sites = [complex(*centre) for centre in centres]
    markers: list[complex] = []
    routes = []
    for a, b in edges:
        middle, across = (sites[a] + sites[b]) / 2, (sites[b] - sites[a]) * 1j
        options = []
        for bend in _BENDS:
            via = _within(middle + across * bend, corner)
            handle = 2 * via - middle
            start, end = _port(land, a, sites[a], handle), _port(land, b, sites[b], handle)
            penalty = _penalty(start, via, end, sites) + 60 * abs(bend)
            penalty += sum(max(0, _CLEARANCE - abs(via - marker)) for marker in markers)
            options.append((penalty, (_spot(start), _spot(via), _spot(end))))
        routes.append(min(options)[1])
        markers.append(complex(*routes[-1][1]))
    return routes


def oversea(land: Land, centres: list[Spot], edges: list[Edge]) -> list[Route]:
    """Lanes across the sea inside a ring of Provinces, from one port in each."""
    sites = [complex(*centre) for centre in centres]
    hub = sum(sites) / len(sites)
    port = cache(lambda owner: _port(land, owner, sites[owner], hub))
    routes = []
    for a, b in edges:
        middle = (port(a) + port(b)) / 2
        routes.append((_spot(port(a)), _spot(middle + (hub - middle) / 4), _spot(port(b))))
    return routes


def shore_to_shore(land: Land, edges: list[Edge], corner: Spot) -> list[Route]:
    """Lanes between the places where two Provinces come nearest, bent round any land between."""
    shores: dict[int, list[complex]] = {}
    for cell in rim(land) if edges else ():
        shores.setdefault(land[cell], []).append(complex(*spot(cell)))
    routes = []
    for a, b in edges:
        start, end = _nearest(shores[a], shores[b])
        start, end = _inland(land, a, start, end), _inland(land, b, end, start)
        options = []
        for bend in (0, *_BENDS):
            via = _within((start + end) / 2 + (end - start) * 1j * bend, corner)
            passed = (land.get(cell_at(_spot(point)), a) for point in _curve(start, via, end, 40))
            options.append((sum(owner not in (a, b) for owner in passed), abs(bend), _spot(via)))
        routes.append((_spot(start), min(options)[2], _spot(end)))
    return routes


def _nearest(ones: list[complex], others: list[complex]) -> tuple[complex, complex]:
    """The nearest pair of a sample of each shore, then bettered from each end in turn."""
    pairs = product(ones[:: len(ones) // _SAMPLES + 1], others[:: len(others) // _SAMPLES + 1])
    one, other = min(pairs, key=lambda pair: abs(pair[0] - pair[1]))
    for _ in range(2):
        one = min((abs(point - other), _spot(point), point) for point in ones)[2]
        other = min((abs(point - one), _spot(point), point) for point in others)[2]
    return one, other


def _inland(land: Land, owner: int, shore: complex, facing: complex) -> complex:
    stride = (shore - facing) / abs(shore - facing) * 6
    for _ in range(2):
        if land.get(cell_at(_spot(shore + stride))) == owner:
            shore += stride
    return shore


def _port(land: Land, owner: int, centre: complex, towards: complex) -> complex:
    """Just inside the Province's edge, on the way from its centre."""
    stride = (towards - centre) / (abs(towards - centre) or 1) * 6
    walked = [centre]
    while len(walked) < 24 and land.get(cell_at(_spot(walked[-1] + stride))) == owner:
        walked.append(walked[-1] + stride)
    return walked[max(0, len(walked) - 3)]


def _curve(start: complex, via: complex, end: complex, parts: int) -> list[complex]:
    handle = 2 * via - (start + end) / 2
    return [
        (1 - t) ** 2 * start + 2 * t * (1 - t) * handle + t**2 * end
        for t in (i / parts for i in range(1, parts))
    ]


def _penalty(start: complex, via: complex, end: complex, sites: list[complex]) -> float:
    curve = _curve(start, via, end, 10)
    return sum([_CLEARANCE - gap for p in curve for s in sites if (gap := abs(p - s)) < _CLEARANCE])


def _within(point: complex, corner: Spot) -> complex:
    return complex(max(0, min(corner[0], point.real)), max(0, min(corner[1], point.imag)))


def _spot(point: complex) -> Spot:
    return round(point.real), round(point.imag)
