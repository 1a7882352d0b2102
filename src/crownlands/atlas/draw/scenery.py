"""Drawing the woods, mountains and grass that decorate a map on which terrain plays no part."""

from collections.abc import Mapping
from math import dist
from random import Random
from zlib import crc32

from crownlands.atlas.grid.cells import Land, cell_at, cells_by_province, depths, disc, spot
from crownlands.atlas.grid.to_geometry import distance_from_pieces
from crownlands.core.maps.geometry import Spot

GLYPHS = """<g id="atlas-peak">\
<path class="atlas-rock" d="M-17 6-9-6-6-4 0-16 7-4 10-7 18 6"/>\
<path class="atlas-shade" d="M0-16-1-8 2-3 0 6h18l-8-13-3 3z"/>\
<path class="atlas-fine" d="M0-16-1-8 2-3 0 5M1-11l3 5M1-7l6 9M3 0l3 5M10-7v5l4 7M-9-6v6l-2 4"/>\
</g><g id="atlas-oak">\
<path class="atlas-leaf" d="M-3 2c-5 0-5-6-2-7 0-6 9-6 10 0 3 1 3 7-2 7z"/>\
<path class="atlas-fine" d="M0-1v7h4M2-4l1 3"/>\
</g><g id="atlas-pine">\
<path class="atlas-leaf" d="M0-11 3-5H2l3 7H-5l3-7h-1z"/><path d="M0 2v4h4"/>\
</g><g id="atlas-hill">\
<path d="M-12 3Q-2-11 11 3"/><path class="atlas-fine" d="M1-2l2 4M4-1l2 4M-2-2l1 3"/>\
</g><path id="atlas-tuft" class="atlas-fine" d="M-6 2H6M0 0v-5M-3 0l-1-3M3 0l1-3"/>"""

# Each glyph's distance from the next, and from the edge of its Province.
_SPACING = {"peak": (17, 19), "oak": (12, 14), "pine": (11, 14), "hill": (21, 16), "tuft": (46, 16)}
_FEATURES = "peak", "oak", "pine", "hill", "oak", "peak", "pine"
_FEATURE_RADIUS = 76
_MOST_TRIES = 150


def scenery(land: Land, centres: Mapping[str, Spot]) -> str:
    """The SVG of all scenery. A Province's depends only on its own name and land."""
    names = list(centres)
    depth = depths(land)
    marks: list[tuple[int, int, str]] = []
    for owner, plot in cells_by_province(land).items():
        centre = centres[names[owner]]
        rng = Random(crc32(names[owner].encode(errors="replace")))
        feature = rng.choice(_FEATURES)
        free = [c for c in plot if depth[c] > 0 and distance_from_pieces(centre, spot(c)) > 1.08]
        if not free:
            continue
        free = rng.sample(free, min(len(free), _MOST_TRIES))
        heart = spot(max(free[:12], key=depth.__getitem__))
        taken: list[Spot] = []
        for x, y in sorted(map(spot, free), key=lambda at: dist(at, heart) > _FEATURE_RADIUS):
            glyph = feature if dist((x, y), heart) <= _FEATURE_RADIUS else "tuft"
            apart, margin = _SPACING[glyph]
            at = x + rng.randint(-4, 4), y + rng.randint(-3, 3)
            body = cell_at((at[0], at[1] - 3))
            if all(dist(at, other) >= apart for other in taken) and all(
                land.get(body + step) == owner for step in disc(margin + 2)
            ):
                taken.append(at)
                marks.append((at[1], at[0], glyph))
    return "".join(f'<use href="#atlas-{g}" x="{x}" y="{y}"/>' for y, x, g in sorted(marks))
