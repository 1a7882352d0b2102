import pytest

from tests.games.nanoregent.engine.scenes import (
    STATS,
    WITH_GM,
    declare,
    do,
    edict,
    land,
    of,
    refused,
    roll,
    scene,
    table,
)


@pytest.mark.parametrize(
    ("card", "reason"),
    [
        (edict("glory"), "no outcome 'glory'"),
        (edict() | {"points": {}}, "at least one point"),
        (edict(points={"might": 0}), "malformed"),
        (edict(points={"might": True}), "malformed"),
        (edict(points={"might": 6}), "You allocate 6 Might, but it holds 5"),
        (edict(points={"blue:might": 1}), "no pool 'blue:might'"),
        (edict(target="red"), "another seat"),
        (edict(target="gm"), "no seat 'gm'"),
        (edict(target=None), "malformed"),
        (edict(colour="red"), "unknown field"),
        (edict(aspect="Proud"), "takes no 'aspect'"),
        (edict("create"), "Name the Aspect"),
        (edict("increase"), "Name the Aspect"),
        (edict(burn=["might", "might"]), "burn more of 'might'"),
        (edict(burn=["science"]), "burn more of 'science'"),
    ],
)
def test_an_edict_must_be_well_formed(card, reason):
    with refused(reason):
        do(scene(), "red", "declare", edicts=[card])


def test_several_seats_may_allocate_the_same_aspect_points():
    match = scene(blue=land(aspects={"Proud": 2}))
    card = edict(points={"blue:Proud": 2})

    declare(match, red=[card], blue=[card])

    assert match.state()["unrevealed"] == {"red": 1, "blue": 1}


def test_the_burn_queue_is_aspects_by_code_point_then_stats_resources_cities_territory():
    queue = ["blue:z", "red:Z", "red:a", *STATS, "resources", "cities", "territory"]
    red = land(
        **dict.fromkeys(STATS, 1), territory=2, resources=1, cities=[2], aspects={"a": 1, "Z": 1}
    )

    for price in range(len(queue)):
        match = scene({"price": {"withdraw": price}}, red=red, blue=land(might=1, aspects={"z": 1}))
        table(match, edict(points=dict.fromkeys(reversed(queue), 1)), blue=[edict("science")])
        do(match, "red", "withdraw")
        assert set(of(match, "red", "used")) == set(queue[price:])


def test_a_burn_entry_is_skipped_when_its_pool_has_no_point_left():
    match = scene(WITH_GM, red=land(might=2, science=2))
    declare(match, red=[edict("resources", {"might": 2, "science": 2}, burn=["science"] * 2)])
    do(match, "gm", "adjust", country="red", pool="science", amount=-1)

    do(match, "red", "reveal")
    roll(match)

    assert (of(match, "red", "might"), of(match, "red", "science")) == (1, 0)


def test_edicts_cannot_be_rewritten_once_the_last_seat_has_declared():
    match = scene()
    declare(match, red=[edict()])

    with refused("being resolved"):
        do(match, "red", "declare", edicts=[])
