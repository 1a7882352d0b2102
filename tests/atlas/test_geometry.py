from itertools import pairwise
from random import Random

import pytest

from crownlands.atlas.grid.cells import cell_in, cells_by_province, components, contacts, spot
from crownlands.atlas.grid.to_geometry import geometry_of
from crownlands.core.errors import InvalidRecord
from crownlands.core.maps.board import Board
from tests.atlas.drawn import Drawing

BORDERS = [["Ash", "Elm"], ["Elm", "Oak"]]
CENTRES = {"Ash": [12, 20], "Elm": [48, 20], "Oak": [84, 20]}
LAND = {"Ash": "1 0-2 0-2", "Elm": "1 3-5 3-5", "Oak": "1 6-8 6-8"}
RING = [*BORDERS, ["Ash", "Oak"]]
LANE = {"between": ["Ash", "Oak"], "route": [[12, 20], [48, 50], [84, 20]]}


def read(borders=BORDERS, **changes):
    geometry = {"width": 120, "height": 60, "centres": CENTRES, "land": LAND} | changes
    return Board.read({"borders": borders, "geometry": geometry})


def test_a_crossing_stands_for_a_border():
    assert Drawing(read(RING, crossings=[LANE])).lanes() == [("Ash", "Oak")]


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"borders": RING}, "'Ash' and 'Oak' border, but neither touch"),
        ({"land": LAND | {"Ash": "1 0-2 0-2 0-7"}}, "'Ash' and 'Oak' are joined in the drawing"),
        ({"crossings": [LANE]}, "'Ash' and 'Oak' are joined in the drawing"),
        ({"land": LAND | {"Ash": "1 0-3 0-2"}}, "'Ash' and 'Elm' overlap in row 1"),
        ({"land": LAND | {"Oak": "1 6-8,10-10 6-8"}}, "'Oak' is in more than one piece"),
        ({"land": LAND | {"Oak": "1 6-8 6-11"}}, "'Oak' lies outside"),
        ({"land": LAND | {"Oak": "1 8-6 6-8"}}, "'Oak' has a backward span in row 1"),
        ({"land": LAND | {"Oak": ""}}, "'Oak' must be a row, then spans"),
        ({"land": LAND | {"Oak": "1 6-" + "9" * 5000}}, "'Oak' must be a row, then spans"),
        ({"land": LAND | {"Oak": "1" + " 6-8" * 30_000}}, "'Oak' takes the land over the limit"),
        ({"land": {"Ash": LAND["Ash"], "Elm": LAND["Elm"]}}, "'Oak' has no land"),
        ({"centres": CENTRES | {"Oak": [48, 20]}}, "centre of 'Oak' is not on its land"),
        ({"centres": CENTRES | {"Oak": [10**30, -5]}}, "centre of 'Oak' is not on its land"),
        ({"centres": CENTRES | {"oak": [84, 20]}}, "'oak' differs in letter case"),
        ({"centres": CENTRES | {"Yew": [84, 20]}}, "'Yew' is not a Province"),
        ({"width": 20_001}, "from 1 to 20000"),
        ({"height": 0}, "from 1 to 20000"),
        ({"borders": RING, "crossings": [LANE, LANE]}, "'Ash' and 'Oak' repeats a border"),
        ({"crossings": [LANE | {"between": ["Oak", "Ash"]}]}, "'Oak' and 'Ash' must start on"),
        ({"crossings": [LANE | {"route": [[12, 20], [48, 61], [84, 20]]}]}, "passes outside"),
    ],
)
def test_a_faulty_drawing_is_refused_with_its_province(changes, reason):
    with pytest.raises(InvalidRecord, match=reason):
        read(**changes)


@pytest.mark.parametrize(
    ("oak", "reason"),
    [
        ("1" + " 6-1500" * 300, "'Oak' takes the land over the limit of 300000 cells"),
        ("1" + " 6-1500 6-7" * 100, "over 200000 sides long; 'Oak' has the most"),
    ],
    ids=["vast", "comb"],
)
def test_land_that_would_be_slow_to_draw_is_refused(oak, reason):
    with pytest.raises(InvalidRecord, match=reason):
        read(width=20_000, height=20_000, land=LAND | {"Oak": oak})


def test_a_drawing_of_too_many_provinces_is_refused():
    with pytest.raises(InvalidRecord, match="at most 200 Provinces, not 201"):
        read([[str(a), str(b)] for a, b in pairwise(range(201))])


@pytest.mark.parametrize("seed", range(40))
def test_any_accepted_scribble_is_drawn_true_to_its_borders(seed):
    rng = Random(seed)
    cells = [cell_in(row, column) for row in range(7) for column in range(7) if rng.random() < 0.8]
    colours = {cell: rng.randrange(3) for cell in components(cells)[0]}
    patches = [patch for plot in cells_by_province(colours).values() for patch in components(plot)]
    land = {cell: owner for owner, patch in enumerate(patches) for cell in patch}
    names = [f"p{owner:02}" for owner in range(len(patches))]
    borders = {(names[a], names[b]) for a, b in contacts(land)}

    drawing = Drawing(Board(borders, geometry=geometry_of(land, names)))

    assert set(drawing.shared) == borders
    assert not drawing.has_crossed_lines()
    assert not drawing.lanes()
    assert "atlas-land" in drawing.map_svg.under()
    for cell, owner in land.items():
        assert drawing.owners(spot(cell)) == [names[owner]]
