"""The small map of a shipped scenario, which shows who holds what as it begins."""

from functools import cache

from crownlands import setups
from crownlands.catalog import scenarios
from crownlands.core.records.record import read_record
from crownlands.web.views.maps import map_svg_of
from crownlands.web.views.rendering import templates


@cache
def picture(name: str) -> str | None:
    """An SVG file of shapes with no colours, for a page to `use`. None if there is no map."""
    setup = setups.recorded(read_record(scenarios.record(name)))
    if setup.board is None:
        return None
    drawn, placed = map_svg_of(setup.board), (setup.position or {}).get("provinces", {})
    realms = [[p for p in placed if placed[p].get("owner") == seat] for seat in setup.seats]
    return (
        templates()
        .get_template("pages/scenario_picture.svg")
        .render(drawn=drawn, provinces=setup.board.provinces, realms=realms)
    )
