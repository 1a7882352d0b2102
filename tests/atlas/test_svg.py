import re
from importlib.resources import files
from itertools import combinations
from math import cos, dist, sin

import pytest

from crownlands.atlas.draw.svg import MapSvg
from crownlands.atlas.draw.terrain import swatch
from crownlands.atlas.islands import NAMES, island
from crownlands.atlas.layout.lay_out import lay_out
from crownlands.core.maps.board import Board
from crownlands.core.maps.terrain import STANDARD, TerrainKind
from tests.atlas.drawn import Drawing, parse, segments


@pytest.fixture(scope="module")
def drawing():
    return Drawing(island(NAMES[0]))


@pytest.fixture(scope="module")
def knot():
    return lay_out(Board(combinations(["<script>", "Ash & Elm", "Birch", "Cedar", "Damson"], 2)))


def layers(board, terrains=()):
    map_svg = MapSvg(board, terrains)
    tinctures = zip(("gules", "azure", "vert", "purpure"), board.provinces, strict=False)
    return map_svg.under() + map_svg.realms({t: [name] for t, name in tinctures}) + map_svg.over()


def test_the_layers_hold_no_names_and_no_inline_style(knot):
    content = layers(knot)

    assert not [name for name in knot.provinces if name in content]
    assert not [element for element in parse(content).iter() if "style" in element.attrib]


def test_every_reference_has_its_target_and_every_class_its_style(knot):
    own = (TerrainKind("ruins", "hills", guarded=True), TerrainKind("desert"))
    content = layers(knot) + layers(island(NAMES[0], STANDARD + own), STANDARD + own)
    content += swatch("ruins", STANDARD + own)
    sheet = files("crownlands.atlas").joinpath("atlas.css").read_text()

    assert set(re.findall(r"#([\w-]+)", content)) <= set(re.findall(r'id="([^"]+)"', content))
    assert set(re.findall(r'class="(atlas-[\w-]+)', content)) == set(
        re.findall(r"\.(atlas-[\w-]+)", sheet)
    )


def test_two_drawings_on_one_page_agree_about_any_id_they_share():
    one, other = (
        {e.get("id"): e.attrib for e in parse(layers(island(slug))).iterfind(".//*[@id]")}
        for slug in NAMES[:2]
    )
    assert all(one[key] == other[key] for key in one.keys() & other.keys())


def test_an_outline_leaves_out_the_borders_inside_it(drawing):
    for a, b in drawing.shared:
        assert (
            segments(drawing.map_svg.outline([a, b])) == drawing.outlines[a] ^ drawing.outlines[b]
        )


def test_the_dashed_lines_are_exactly_the_shared_borders(drawing):
    dashed = parse(drawing.map_svg.over()).find("path[@class='atlas-border']").get("d")

    assert segments(dashed) == set().union(*drawing.shared.values())


def test_a_gate_lies_on_its_border_from_either_side(drawing):
    for (a, b), border in drawing.shared.items():
        x, y = drawing.map_svg.border_middle(a, b)
        assert drawing.map_svg.border_middle(b, a) == (x, y)
        assert min(dist((x * 10, y * 10), end) for segment in border for end in segment) < 10


def test_the_gate_of_a_crossing_is_halfway_along_its_lane(knot):
    map_svg = MapSvg(knot)
    lane = parse(map_svg.over()).find("path[@class='atlas-lane']").get("d")
    x, y, handle_x, handle_y, u, v = map(float, re.findall(r"-?[\d.]+", lane))

    halfway = (x + 2 * handle_x + u) / 4, (y + 2 * handle_y + v) / 4
    assert map_svg.border_middle(*knot.geometry.crossings[0].between) == halfway


def test_a_realm_with_no_land_draws_nothing(drawing):
    assert drawing.map_svg.realms({"gules": []}) == ""


def test_scenery_leaves_a_clearing_for_the_pieces(drawing):
    marks = parse(drawing.map_svg.over()).findall("g[@class='atlas-terrain']/use")

    assert len(marks) > 100
    for mark in marks:
        for x, y in drawing.map_svg.centres.values():
            assert abs(int(mark.get("x")) - x) > 50 or abs(int(mark.get("y")) - y) > 38


def test_the_compass_and_the_ship_are_at_sea(drawing):
    figures = parse(drawing.map_svg.under()).findall("g[@class='atlas-ornament']")

    assert len(figures) == 2
    for figure in figures:
        x, y = map(int, re.findall(r"-?\d+", figure.get("transform")))
        assert not any(drawing.owners((x + 55 * cos(k), y + 55 * sin(k))) for k in range(12))


def test_a_map_without_geometry_is_sent_to_be_laid_out():
    with pytest.raises(ValueError, match="lay_out"):
        MapSvg(Board([("a", "b")]))
