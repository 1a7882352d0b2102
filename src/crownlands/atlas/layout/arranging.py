"""Choosing how a map's Provinces are arranged: as an island, or else as a ring."""

from itertools import combinations, islice

from crownlands.atlas.grid.cells import Edge
from crownlands.atlas.layout.growing import LandBuilder
from crownlands.atlas.layout.placing import MOST_RETRIED, candidate_sites, ring
from crownlands.atlas.layout.planar import planar_part
from crownlands.core.maps.geometry import MAX_EXTENT

_ACROSS, _DOWN = 196, 172  # map units between neighbouring sites
_CLOSEST = 0.88  # sites any nearer would have homes that touch


def as_island(size: int, edges: list[Edge]) -> LandBuilder | None:
    """The island with the fewest crossings, unless a ring of ports would be easier to read."""
    if len(edges) > 4 * size:
        return None
    flat = planar_part(size, edges)
    if len(edges) - len(flat) > 0.7 * size:
        return None
    builders = []
    for sites in islice(candidate_sites(size, flat), 4 if size <= MOST_RETRIED else 1):
        gaps = [abs(a - b) for a, b in combinations(sites, 2)]
        scale = max(1, _CLOSEST / max(min(gaps), 1e-9))
        if max(gaps) * scale * _ACROSS <= MAX_EXTENT - 4000:
            builders.append(_builder([site * scale for site in sites], flat))
            if not builders[-1].unjoined:
                break
    legible = [builder for builder in builders if builder.unjoined <= 1.5 * size]
    return min(legible, key=lambda builder: builder.unjoined, default=None)


def as_ring(size: int, edges: list[Edge]) -> LandBuilder:
    """A ring of Provinces round an inland sea, which any map can be drawn as."""
    return _builder(*ring(size, edges))


def _builder(sites: list[complex], edges: list[Edge]) -> LandBuilder:
    return LandBuilder([(site.real * _ACROSS, site.imag * _DOWN) for site in sites], edges)
