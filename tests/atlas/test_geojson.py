"""Importing GeoJSON: who borders whom, how it is drawn, and what is said or refused."""

import json
from itertools import combinations
from random import Random

import pytest
import shapely

from crownlands.atlas import editing
from crownlands.atlas.grid.cells import cells_by_province, components, read_land
from crownlands.atlas.importing.geojson.convert import convert
from crownlands.atlas.importing.result import NamingError
from crownlands.core.errors import InvalidRecord
from crownlands.core.maps.board import Board
from tests.atlas import geojson_maps as maps
from tests.atlas.drawn import assert_true_to_borders
from tests.atlas.geojson_maps import box, boxes, collection, feature


def imported(content, name_by=None):
    return convert(json.loads(json.dumps(content)), name_by)


def borders(result):
    return {"-".join(pair) for pair in result.board.borders}


def crossings(result):
    return {"-".join(each.between) for each in result.board.geometry.crossings}


def note(result, start):
    [found] = [each for each in result.notes if each.startswith(start)]
    return found.partition(": ")[2]


def piece_count(board, name):
    plots = cells_by_province(read_land(board.geometry, board.provinces))
    return len(components(plots[board.provinces.index(name)]))


@pytest.mark.parametrize("seed", range(4))
def test_any_country_is_drawn_true_to_its_borders_whatever_the_order_of_its_features(seed):
    rng = Random(seed)
    shapes = maps.shires(rng.randint(4, 12), seed, crowding=rng.choice([1, 5]))
    content = maps.of_shapes(shapes)
    result = imported(content)

    assert {frozenset(pair) for pair in result.board.borders} == {
        frozenset((f"Shire {a}", f"Shire {b}"))
        for a, b in combinations(range(len(shapes)), 2)
        if shapes[a].intersection(shapes[b]).length > 0
    }
    assert not crossings(result)
    assert_true_to_borders(Board.read(result.board.dump()))
    rng.shuffle(content["features"])
    assert imported(content).board.dump() == result.board.dump()


@pytest.mark.parametrize(
    ("margin", "said"), [(0, "Parted by water"), (0.005, "Joined across"), (-0.05, "Where two")]
)
def test_squares_border_along_their_sides_and_not_at_corners(margin, said):
    result = imported(maps.grid(2, 2, margin))

    assert borders(result) == {"0,0-0,1", "0,0-1,0", "0,1-1,1", "1,0-1,1"}
    assert not crossings(result)
    assert note(result, said)
    assert_true_to_borders(result.board)


def test_slices_that_meet_at_a_sharp_point_border_only_the_next():
    assert {len(each) for each in imported(maps.pie(12)).board.neighbours.values()} == {2}


def test_a_very_short_border_is_drawn_long_enough_to_see():
    result = imported(boxes(A=(0, 0, 1, 1), B=(1, 0.999, 2, 2)))

    assert (borders(result), crossings(result)) == ({"A-B"}, set())
    assert note(result, "Short borders") == "A \N{EN DASH} B."
    assert_true_to_borders(result.board)


@pytest.mark.parametrize(
    ("west", "south", "wide", "tall"), [(10, 0, 1, 1), (10, 59, 2, 1), (5e5, 6e6, 900, 900)]
)
def test_land_that_is_square_on_the_ground_is_square_with_north_up(west, south, wide, tall):
    def at(x, y):
        return west + x * wide, south + y * tall, west + (x + 1) * wide, south + (y + 1) * tall

    geometry = imported(boxes(SW=at(0, 0), SE=at(1, 0), NW=at(0, 1), NE=at(1, 1))).board.geometry

    assert geometry.width / geometry.height == pytest.approx(1, abs=0.07)
    assert geometry.centres["NW"][1] + 100 < geometry.centres["SW"][1]
    assert geometry.centres["NW"][0] + 100 < geometry.centres["NE"][0]


def test_islands_get_the_shortest_crossings_that_connect_them():
    result = imported(
        boxes(A=(0, 0, 2, 2), B=(2, 0, 4, 2), C=(5, 0, 6, 2), D=(7, 0, 8, 2), Far=(-90, 0, -88, 2))
    )

    assert crossings(result) == {"B-C", "C-D", "A-Far"} == borders(result) - {"A-B"}
    assert "Narrowed the open sea, to bring distant land nearer." in result.notes
    assert result.board.geometry.width < 2000
    assert_true_to_borders(result.board)


def test_crossings_are_measured_on_the_ground_and_not_in_degrees():
    result = imported(boxes(Isle=(0, 70, 1, 71), East=(3, 68, 6, 71), South=(0, 68, 3, 68.8)))

    assert crossings(result) == {"East-Isle"}


@pytest.mark.parametrize("holes", [[box(4, 4, 4.01, 4.01)], []])
def test_a_tiny_enclave_is_enlarged_whether_or_not_a_hole_was_cut_for_it(holes):
    result = imported(
        collection(
            feature("Realm", [box(0, 0, 10, 10), *holes]),
            feature("March", [box(10, 0, 20, 10)]),
            feature("Abbey", [box(4, 4, 4.01, 4.01)]),
        )
    )

    assert (borders(result), crossings(result)) == ({"Abbey-Realm", "March-Realm"}, set())
    assert note(result, "Enlarged") == "Abbey."
    assert_true_to_borders(result.board)


def test_provinces_laid_one_over_another_border_only_the_next():
    result = imported(maps.of_shapes([shapely.Point(0, 0).buffer(r) for r in (1, 2, 3, 3.001)]))

    assert (borders(result), crossings(result)) == ({"Shire 0-Shire 1", "Shire 1-Shire 2"}, set())
    assert note(result, "Left out, since other Provinces cover them") == "Shire 3."


def test_a_province_keeps_its_pieces_and_their_borders_even_through_an_edit():
    pieces = [box(0, 0, 2, 2)], [box(6, 0, 7, 2)], [box(0, -2, 1, -1)], [box(3, 4, 3.01, 4.01)]
    result = imported(
        collection(
            feature("A", *pieces), feature("B", [box(2, 0, 4, 2)]), feature("C", [box(4, 0, 6, 2)])
        )
    )

    assert (borders(result), crossings(result)) == ({"A-B", "A-C", "B-C"}, set())
    assert note(result, "Left out islets") == "A."
    assert piece_count(Board.read(result.board.dump()), "A") == 3
    assert piece_count(editing.close_border(result.board, "A", "B"), "A") == 3


def test_a_name_stands_on_the_piece_that_has_neighbours():
    result = imported(
        collection(
            feature("A", [box(0, 0, 2, 2)], [box(0, 4, 3, 7)]), feature("B", [box(2, 0, 4, 2)])
        )
    )

    assert result.board.geometry.centres["A"][1] == pytest.approx(
        result.board.geometry.centres["B"][1], abs=30
    )


@pytest.mark.parametrize(
    "middle",
    [
        [[box(175, 0, 180, 8)], [box(-180, 0, -175, 8)]],
        [[box(175, 0, -175, 8)]],
        [[box(175, 0, 185, 8)]],
        [[[[175, 0], [180, 0], [-180, 0], [-175, 0], [-175, 8], [175, 8], [175, 0]]]],
    ],
)
def test_land_is_whole_across_the_date_line(middle):
    west, east = feature("W", [box(165, 0, 175, 8)]), feature("E", [box(-175, 0, -165, 8)])
    result = imported(collection(west, feature("M", *middle), east))
    centres = result.board.geometry.centres

    assert (borders(result), result.notes) == ({"E-M", "M-W"}, ())
    assert centres["W"][0] < centres["M"][0] < centres["E"][0]
    assert piece_count(result.board, "M") == 1


@pytest.mark.parametrize(
    "cap", [box(-180, -90, 180, -60), [[-180, -60], [-60, -60], [60, -60], [-180, -60]]]
)
def test_a_map_of_the_whole_world_has_a_pole_and_borders_round_the_back(cap):
    bands = [feature(n, [box(90 * i - 180, -60, 90 * i - 90, 0)]) for i, n in enumerate("ABCD")]
    result = imported(collection(*bands, feature("Pole", [cap])))

    assert result.board.neighbours["Pole"] == ("A", "B", "C", "D")
    assert crossings(result) == {"A-D"}


def counties():
    return collection(
        *(
            feature(name, [box(x, 0, x + 1, 1)], code=x, duchy=duchy, land="Ours")
            for x, (name, duchy) in enumerate([("Ash", "West"), ("Elm", "west "), ("Oak", "East")])
        )
    )


def test_features_with_the_same_value_merge():
    plain, merged = imported(counties()), imported(counties(), "Duchy")

    assert (plain.name_by, plain.properties) == ("name", ("name", "duchy", "code"))
    assert plain.board.provinces == ("Ash", "Elm", "Oak")
    assert (merged.name_by, borders(merged)) == ("duchy", {"East-West"})
    assert note(merged, "Merged") == "West (2)."


def test_merged_features_become_one_piece_even_with_gaps_between_them():
    content = maps.grid(6, 3, margin=0.01)
    for each in content["features"]:
        each["properties"]["name"] = "West" if each["properties"]["name"] < "3" else "East"
    result = imported(content)

    assert (borders(result), crossings(result)) == ({"East-West"}, set())
    assert result.board.geometry.width < 450
    assert not any(each.startswith("Enlarged") for each in result.notes)


@pytest.mark.parametrize(
    ("name_by", "reason"), [("dutchy", "Did you mean 'duchy'"), ("land", "makes 1 Province;")]
)
def test_a_property_that_will_not_do_is_answered_with_those_that_will(name_by, reason):
    with pytest.raises(NamingError, match=rf"{reason}.*'name' \(3\), 'duchy' \(2\)") as caught:
        imported(counties(), name_by)

    assert caught.value.properties == ("name", "duchy", "code")


def test_odd_and_missing_names_are_made_fit_and_reported():
    names = ["x" * 50, "x" * 51, None, "Province 1", "<b>\x1b\n שלום"]
    content = collection(*(feature(n, [box(x, 0, x + 1, 1)]) for x, n in enumerate(names)))
    content["features"].append({"geometry": {"type": "Point", "coordinates": [0, 0]}})
    result = imported(content)

    assert len(result.board.provinces) == 5
    assert "<b> שלום" in result.board.provinces
    assert note(result, "Numbered") == "Province 2."
    assert note(result, "Names shortened").count("x" * 30) == 2
    assert note(result, "Left out") == "1 Point."


@pytest.mark.parametrize(
    ("ring", "reason"),
    [
        (box(1, 0, 2, 1)[:-1], "not closed"),
        ([[1, 0], [2, 0], [1, 0]], "has 3 points"),
        ([], "has 0 points"),
        ([[1, 0], [2, "0"], [2, 1], [1, 0]], "each of two numbers.*text"),
        ([[1, 0], [2], [2, 1], [1, 0]], "each of two numbers"),
        ([[1, 0], [float("nan"), 0], [2, 1], [1, 0]], "too large"),
        ([[1, 0], [2, 0], [3, 0], [1, 0]], "encloses no land"),
        ([[1, 0], [2, 1], [2, 0], [1, 1], [1, 0]], r"crosses itself near \[1.5, 0.5\]"),
    ],
)
def test_a_broken_ring_is_refused_with_its_feature(ring, reason):
    with pytest.raises(InvalidRecord, match=rf"^Feature 2 \('B'\) has a broken ring: .*{reason}"):
        imported(collection(feature("A", [box(0, 0, 1, 1)]), feature("B", [ring])))


def test_a_small_twist_in_a_ring_is_mended():
    ring = [[1, 0], [2, 0], [2, 1.02], [2.02, 1], [1, 1], [1, 0]]
    result = imported(collection(feature("A", [box(0, 0, 1, 1)]), feature("B", [ring])))

    assert (borders(result), note(result, "Mended")) == ({"A-B"}, "B.")


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (collection(), "no polygons"),
        (collection({"geometry": {"type": "LineString"}}), "no polygons, only 1 LineString"),
        (maps.grid(67, 3), "makes 201 Provinces; the limit is 200"),
        (maps.grid(200, 1), "too long and thin"),
        ({"type": "Topology"}, "TopoJSON"),
        (boxes(A=(0, 0, 1, 1), B=(0, 0, 1, 1)), "cover the same land"),
        (collection(3), "Feature 1 must be a table"),
    ],
)
def test_a_file_that_makes_no_map_is_refused(content, reason):
    with pytest.raises(InvalidRecord, match=reason):
        imported(content)


def test_azgaars_cells_become_provinces_or_states_with_the_same_terrain_in_any_unit():
    metres = imported(maps.fantasy_cells(24, 14, seed=2))
    feet = imported(maps.fantasy_cells(24, 14, seed=2, unit=3.281))
    states = imported(maps.fantasy_cells(24, 14, seed=2), "state")

    assert metres.properties == ("province", "state")
    assert set(metres.board.provinces) == {"Wilds 1", *(f"Province {n}" for n in range(1, 15))}
    assert set(states.board.provinces) == {"Wilds 1", *(f"State {n}" for n in range(1, 5))}
    assert min(states.board.geometry.centres.items(), key=lambda c: c[1][1])[0] == "Wilds 1"
    assert feet.board.terrain == metres.board.terrain
    assert len(set(metres.board.terrain.values())) >= 3


def test_azgaars_heights_and_biomes_decide_terrain():
    kinds = {"plains": (25, 4), "forest": (25, 9), "marsh": (22, 12), "hills": (55, 6)}
    kinds |= {"mountains": (80, 10)}
    cells = [
        feature(None, [box(x, 0, x + 1, 1)], height=(level - 18) ** 2, biome=biome, state=x + 1)
        for x, (level, biome) in enumerate(kinds.values())
    ]
    cells.append(feature(None, [box(5, 0, 6, 1)], height=9, biome=0, state=9, type="lake"))

    assert imported(collection(*cells)).board.terrain == {
        f"State {number}": kind for number, kind in enumerate(kinds, 1)
    }
