"""Square counters, set out in rows that share their cutting lines."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from crownlands.web.paper.kit import FOOT, Kit, Part, Size
from crownlands.web.views.heraldry import Arms
from crownlands.web.views.rendering import macros_of

SIDE = 14.5
ACROSS = 13
HEADING = 8
"""With `SIDE`, in millimetres, as `kit.css` draws them."""


class PaperCounter(NamedTuple):
    """One square counter to cut out."""

    label: str
    icon: str = ""
    """Without one, the counter shows its owner's arms, large."""
    owner: Arms | None = None
    figure: str = ""
    levels: int = 0
    """How many corners are numbered, so that turning the counter shows a level."""


class Tray(NamedTuple):
    """Counters under a heading."""

    title: str
    note: str
    counters: Sequence[PaperCounter]


def set_out(trays: Iterable[Tray], size: Size) -> Iterator[list[Tray]]:
    """Each sheet's trays. One that does not fit goes on overleaf, under its heading again."""
    sheet: list[Tray] = []
    room: float = size.height - FOOT
    for tray in trays:
        left = tray.counters
        while left:
            if room < HEADING + SIDE:
                yield sheet
                sheet, room = [], size.height - FOOT
            rows = min(int((room - HEADING) // SIDE), -(-len(left) // ACROSS))
            sheet.append(tray._replace(counters=left[: rows * ACROSS]))
            left, room = left[rows * ACROSS :], room - HEADING - rows * SIDE
    yield sheet


def counters(kit: Kit, trays: Iterable[Tray]) -> Part:
    draw = macros_of("paper/counters.html").sheets
    return Part("counters", "Counters", lambda: draw(kit, set_out(trays, kit.size)))
