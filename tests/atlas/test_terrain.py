"""Terrain in map files, and its placing on islands."""

import json
import pickle
from collections import Counter
from zlib import crc32

import pytest

import crownlands
from crownlands import catalog, setups
from crownlands.atlas.fairness import first_shares, shares
from crownlands.atlas.generate.island import generate
from crownlands.atlas.islands import EVERY, LARGE, NAMES, island
from crownlands.atlas.layout.lay_out import lay_out
from crownlands.atlas.terrain.scatter import scattered
from crownlands.core.errors import InvalidRecord
from crownlands.core.maps.board import MAX_TERRAINS, TERRAINS, Board
from crownlands.core.maps.terrain import STANDARD, TerrainKind
from tests.atlas import graphs
from tests.games.colonise import rulesets

LINE = {"borders": [["Ash", "Elm"], ["Elm", "Oak"]]}
RUINS = (*STANDARD, TerrainKind("ruins", "hills", guarded=True))
GARRISON = {"garrison": {"warrior": 1}}


def having(board, *kinds):
    return [name for name in board.provinces if board.terrain_of(name) in kinds]


def beside(board, name):
    return {board.terrain_of(each) for each in board.neighbours[name]}


def played_on(board, rules, seats=2, game="colonise"):
    """The map that the record of a new game holds."""
    names = [f"seat {number}" for number in range(seats)]
    return Board.read(crownlands.new_match(game, names, rules=rules, map=board).record()["map"])


def test_a_province_left_out_is_plains():
    board = Board.read(LINE | {"terrain": {"elm": "forest"}})

    assert [board.terrain_of(name) for name in board.provinces] == ["plains", "forest", "plains"]


def test_an_accent_may_be_typed_either_way_but_not_both():
    file = {"borders": [["Ash", "\u00c9lm"]], "terrain": {"E\u0301lm": "marsh"}}

    assert Board.read(file).terrain == {"\u00c9lm": "marsh"}
    with pytest.raises(InvalidRecord, match="given twice"):
        Board.read(file | {"terrain": file["terrain"] | {"\u00c9lm": "hills"}})


def test_terrain_survives_a_file_a_pickle_and_a_layout():
    board = Board.read(LINE | {"terrain": {"Elm": "salt flats"}})

    for again in (Board.read(board.dump()), pickle.loads(pickle.dumps(board)), lay_out(board)):
        assert again.terrain == {"Elm": "salt flats"}


def test_a_map_without_terrain_is_written_without_the_key():
    assert Board.read(LINE | {"terrain": {}}).dump() == LINE


@pytest.mark.parametrize(
    ("terrain", "cause"),
    [
        ({"Oka": "forest"}, "map.terrain: unknown Province 'Oka'. Did you mean 'Oak'"),
        ({"Oak": 3}, "'Oak' needs the name of a terrain, not a number"),
        ({"Oak": ["forest"]}, "'Oak' needs the name of a terrain, not a list"),
        ({"forest": ["Oak"]}, "give each Province its terrain"),
        ({"Oak": " "}, "'Oak', the terrain needs a name that is not blank"),
        ({"Oak": "a\nb"}, "control character"),
        ({"Oak": "x" * 41}, "over 40 characters"),
        ({"Oak": "hills", "oak": "marsh"}, "given twice"),
        (["forest"], "map.terrain: expected a table"),
    ],
)
def test_bad_terrain_is_refused_with_its_cause(terrain, cause):
    with pytest.raises(InvalidRecord, match=cause):
        Board.read(LINE | {"terrain": terrain})


def test_too_many_kinds_of_terrain_are_refused_with_the_limit():
    board = graphs.board(graphs.path(MAX_TERRAINS + 1))

    with pytest.raises(InvalidRecord, match=f"the limit is {MAX_TERRAINS}"):
        board.with_terrain({name: name for name in board.provinces})


@pytest.mark.parametrize("name", [*EVERY, "random:7:1"])
def test_an_island_has_the_same_land_under_any_rules_and_no_terrain_under_the_published(name):
    bare, rich = played_on(name, None).dump(), played_on(name, "frontiers").dump()

    assert rich.pop("terrain")
    assert bare == rich


def test_the_islands_terrain_never_changes():
    marks = {s: crc32(json.dumps(island(s, RUINS).terrain).encode()) for s in EVERY}

    assert marks == {
        "narrow-sea": 3033464505,
        "gull-rock": 3469870724,
        "high-kingdom": 3414023905,
        "long-march": 984861222,
    }


def test_a_condition_alone_brings_terrain_to_an_island():
    bonus = {"to": "defence", "add": 1, "when": {"terrain": "marsh"}}

    assert having(played_on("gull-rock", {"bonuses": {"bog": bonus}}), "marsh")


def test_a_removed_terrain_brings_none():
    rules = {"terrain": {"desert": False}}

    assert played_on("gull-rock", rules).terrain == {}


@pytest.mark.parametrize("game", ["colonise", "regency"])
@pytest.mark.parametrize("name", [None, "random:12:1"])
def test_a_designers_terrains_appear_on_an_island_and_no_others_do(game, name):
    rules = {
        "terrain": {"desert": {}, "lair": GARRISON, "camp": GARRISON, "fen": {"look": "marsh"}}
    }
    board = played_on(name, rules if game == "colonise" else {"colonise": rules}, game=game)

    assert set(board.terrain.values()) == {*TERRAINS, *rules["terrain"]}


def test_a_terrain_takes_the_land_that_it_looks_like():
    board = island(LARGE, (*STANDARD, TerrainKind("jungle", "forest")))

    assert [island(LARGE, STANDARD).terrain[name] for name in having(board, "jungle")] == [
        "forest"
    ] * 3


def test_a_users_own_map_is_not_fitted():
    own = island("gull-rock", RUINS).dump()

    with pytest.raises(InvalidRecord, match="no terrain 'ruins'"):
        played_on(own, {"terrain": {"desert": {}}})


@pytest.mark.parametrize(
    "terrain",
    [
        {"ruins": GARRISON},
        dict.fromkeys(TERRAINS[:4], GARRISON),
        {f"lair {number}": GARRISON for number in range(100)},
    ],
)
def test_garrisons_leave_every_seat_a_province(terrain):
    board = played_on("random:7:1", {"game": {"max_seats": 7}, "terrain": terrain}, seats=7)

    assert not having(board, *terrain)


@pytest.mark.parametrize("seed", range(30))
def test_an_island_works_under_random_rules(seed):
    drawn = rulesets.draw(seed)
    victories = drawn.rules.get("victory", {}).items()
    rules = drawn.rules | {"victory": {n: v for n, v in victories if "holds" not in v}}
    game = catalog.game("colonise")
    named = {kind.name for kind in catalog.terrains(game, setups.ruleset(game, rules))}

    assert set(played_on(None, rules, len(drawn.seats)).terrain.values()) == named


@pytest.mark.parametrize("slug", EVERY)
def test_every_start_on_an_island_has_plains_in_or_beside_it(slug):
    board = island(slug, RUINS)

    assert all("plains" in beside(board, name) for name in having(board, *TERRAINS[1:]))


@pytest.mark.parametrize("slug", NAMES)
def test_garrisons_take_no_best_start_and_leave_the_shares_as_they_were(slug):
    board = island(slug, RUINS)
    ruins, starts = having(board, "ruins"), first_shares(board)

    assert max(starts[name] for name in ruins) < max(starts.values())
    for realms in (2, 3):
        assert shares(board, realms, guarded=ruins) == pytest.approx(shares(board, realms))


def test_no_realm_starts_in_a_guarded_province():
    board = graphs.board(graphs.path(5))
    middle = min(board.provinces, key=lambda name: sum(board.distances(name).values()))

    assert shares(board, 2, guarded=[middle]) == pytest.approx((0.5, 0.5))
    assert middle not in first_shares(board, guarded=[middle])


def test_scattered_terrain_lies_in_natural_patches():
    land, found = generate(24, 1), Counter()
    for board in (scattered(land, seed, RUINS) for seed in range(8)):
        for name in having(board, *TERRAINS):
            own, around = board.terrain[name], beside(board, name)
            found[own] += 1
            found[own, "patch"] += own in around
            found[own, "by mountains"] += "mountains" in around
            found["no plains"] += "plains" not in {own, *around}

    assert found["no plains"] == found["marsh", "by mountains"] == 0
    assert found["mountains", "patch"] > 0.6 * found["mountains"]
    assert found["forest", "patch"] > 0.6 * found["forest"]
    assert found["hills", "by mountains"] > 0.8 * found["hills"]


@pytest.mark.parametrize(
    "edges", [graphs.path(2), graphs.path(3), graphs.complete(5), graphs.star(9)]
)
def test_terrain_can_be_scattered_over_any_map(edges):
    board = graphs.board(edges)

    assert tuple(scattered(board, 1, RUINS).terrain) == board.provinces
