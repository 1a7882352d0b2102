"""The small pictures that terrain is drawn with. Each stands on its origin."""

from math import cos, sin, tau


def _tree(crown: str, shade: str) -> str:
    return (
        f'<path class="atlas-trunk" d="M0 2v6"/><path class="atlas-crown" d="{crown}"/>'
        f'<path class="atlas-shadow" d="{shade}"/>'
    )


def _peak(outline: str, shade: str, snow: str) -> str:
    return (
        f'<path class="atlas-crag" d="{outline}"/><path class="atlas-snow" d="{snow}"/>'
        f'<path class="atlas-shadow" d="{shade}"/><path d="{outline}"/>'
    )


def _hill(outline: str, hachures: str) -> str:
    return f'<path class="atlas-slope" d="{outline}"/><path d="{hachures}"/>'


def _polygon(points: int, inner: float = 1) -> str:
    """A regular shape, or a star if every second corner is drawn in to `inner` of the radius."""
    corners = ((7.5 * (inner if k % 2 else 1), k * tau / points) for k in range(points))
    path = " ".join(f"{r * sin(turn):.1f} {-r * cos(turn):.1f}" for r, turn in corners)
    return f'<path class="atlas-mark" d="M{path}z"/>'


GLYPHS = {
    "grass": '<path class="atlas-fine" d="M-8 2H8M0 0v-6M-3 0l-2-4M3 0l2-4"/>',
    "furrows": '<path class="atlas-furrow" d="M-11 4l5-8M-5 4l5-8M1 4l5-8M7 4l5-8"/>',
    "broadleaf": _tree(
        "M-5 4c-6 0-7-8-2-10 0-9 14-9 14 0 5 2 4 10-2 10z", "M7-6c5 2 4 10-2 10h-6q7-2 8-10z"
    ),
    "conifer": _tree("M0-16 5-7H3l5 11H-8l5-11h-2z", "M0-16 5-7H3l5 11H1z"),
    "down": _hill("M-17 6C-10-13 7-14 17 6", "M1-6q3 3 3 8M5-5q3 4 3 9M9-2q2 3 3 7M-3-6q2 2 2 5"),
    "knoll": _hill("M-14 6C-8-10 5-10 14 6", "M1-4q3 3 3 7M5-2q2 3 3 7M-3-4q2 2 2 4"),
    "summit": _peak(
        "M-22 10-12-7-9-4 0-24 9-6 12-10 23 10",
        "M0-24-2-12 3-4 0 10H23L12-10 9-6z",
        "M0-24-6-11-3-13 0-9 3-14 6-12z",
    ),
    "spur": _peak(
        "M-18 9-3-18 5-4 8-7 18 9", "M-3-18-4-8 1-1-1 9H18L8-7 5-4z", "M-3-18-8-9-5-10-2-7 1-11z"
    ),
    "reeds": (
        '<path class="atlas-pool" d="M-12 3q0-4 12-4t12 4-12 4-12-4z"/>'
        '<path class="atlas-stalk" d="M0 3v-11M-3 3q0-6-4-9M3 3q0-5 3-8"/>'
        '<path class="atlas-trunk" d="M0-8v-5M6-5l2-4"/>'
    ),
    "ripples": '<path class="atlas-wet" d="M-11-4H4M-6 0h17M-12 4h9m4 0h7"/>',
    "tower": (
        '<path class="atlas-masonry" d="M-13 9v-27h4v4h4v-4h4v6l3 2v7h4v4h4l3 4v4z"/>'
        '<path class="atlas-opening" d="M-8 9V3q2.5-5 5 0v6zM-7-9h3v5h-3z"/>'
    ),
    "tent": (
        '<path class="atlas-masonry" d="M-14 9 0-12 14 9zM0-12v-9l9 3-9 3"/>'
        '<path class="atlas-opening" d="M-4 9 0-2 4 9z"/>'
    ),
    "dolmen": '<path class="atlas-masonry" d="M-10 9v-16h6v16zM4 9v-16h6v16zM-13-7v-6h26v6z"/>',
    "diamond": _polygon(4),
    "star": _polygon(10, 0.45),
    "ring": '<circle class="atlas-mark" r="6"/><circle class="atlas-snow" r="2.5"/>',
    "triangle": _polygon(3),
    "cross": '<path class="atlas-mark" d="M-2-7h4v5h5v4H2v5h-4V2h-5v-4h5z"/>',
    "square": '<path class="atlas-mark" d="M-5-5H5V5H-5z"/>',
}

# A ruleset's own terrains take these in turn, so that those with one look can be told apart.
STRONGHOLDS = "tower", "tent", "dolmen"
MARKS = "diamond", "star", "ring", "triangle", "cross", "square"
