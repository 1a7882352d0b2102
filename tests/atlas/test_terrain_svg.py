"""The drawing of terrain."""

import pytest

from crownlands.atlas.draw.svg import MapSvg
from crownlands.atlas.draw.terrain import swatch
from crownlands.atlas.islands import island
from crownlands.atlas.layout.lay_out import lay_out
from crownlands.core.maps.board import TERRAINS, Board
from crownlands.core.maps.terrain import STANDARD, TerrainKind
from tests.atlas import graphs
from tests.atlas.drawn import encloses, parse, segments

OWN = (*STANDARD, TerrainKind("ruins", "hills", guarded=True), TerrainKind("heath", "hills"))
GLYPHS = {
    "plains": {"grass", "furrows"},
    "forest": {"broadleaf", "conifer"},
    "hills": {"down", "knoll"},
    "mountains": {"summit", "spur"},
    "marsh": {"reeds", "ripples"},
    "ruins": {"down", "knoll", "tower"},
    "heath": {"down", "knoll", "diamond"},
}


def glyphs_by_province(board, terrains):
    map_svg = MapSvg(board, terrains)
    outlines = {name: segments(map_svg.outline([name])) for name in board.provinces}
    found = {name: set() for name in board.provinces}
    for use in parse(map_svg.over()).iterfind("g[@class='atlas-terrain']/use"):
        at = int(use.get("x")), int(use.get("y"))
        [name] = (name for name, outline in outlines.items() if encloses(outline, at))
        found[name].add(use.get("href").removeprefix("#terrain-"))
    return found


def test_each_province_shows_its_own_terrain_and_no_other():
    board = island("gull-rock", OWN)

    assert set(board.terrain.values()) == GLYPHS.keys()
    assert glyphs_by_province(board, OWN) == {p: GLYPHS[kind] for p, kind in board.terrain.items()}


def test_a_bare_map_is_plains_under_rules_with_terrain_and_scenery_without():
    board = island("gull-rock")

    assert set().union(*glyphs_by_province(board, STANDARD).values()) == GLYPHS["plains"]
    assert "#atlas-peak" in MapSvg(board).over()


def test_a_painted_map_shows_its_terrain_under_rules_without():
    board = island("gull-rock").with_terrain({"Penmere": "marsh"})

    assert glyphs_by_province(board, ())["Penmere"] == GLYPHS["marsh"]


@pytest.mark.parametrize("terrain", ["mountains", "ruins"])
def test_a_province_too_small_for_its_pieces_still_shows_its_terrain(terrain):
    geometry = {
        "width": 120,
        "height": 60,
        "centres": {"Ash": [12, 20], "Elm": [48, 20]},
        "land": {"Ash": "1 0-2 0-2", "Elm": "1 3-5 3-5"},
    }
    file = {"borders": [["Ash", "Elm"]], "geometry": geometry, "terrain": {"Ash": terrain}}
    over = MapSvg(Board.read(file), OWN).over()

    assert any(f"#terrain-{glyph}" in over for glyph in GLYPHS[terrain] - GLYPHS["hills"])


def test_a_terrain_of_ones_own_is_named_as_plain_text():
    board = lay_out(graphs.board(graphs.path(3)))
    names = ["<b>&_moor", "a_very_long_name_for_a_terrain", "hills"]
    map_svg = MapSvg(board.with_terrain(dict(zip(board.provinces, names, strict=True))))

    labels = {text.text for text in parse(map_svg.over()).iterfind("text")}
    assert labels == {"<b>& Moor", "A Very Long Nam…"}
    assert "<text" not in map_svg.over(labelled=False)


def test_no_two_swatches_are_alike():
    names = [*TERRAINS, "ruins", "heath", "unknown"]

    assert len({swatch(name, OWN) for name in names}) == len(names)
