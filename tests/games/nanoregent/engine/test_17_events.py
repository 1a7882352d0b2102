"""The game master's events, and the timeline."""

import pytest

from tests.games.nanoregent.engine.scenes import (
    WITH_GM,
    declare,
    do,
    edict,
    invalid,
    land,
    new_game,
    of,
    scene,
)


def planned(**fields):
    return {"timeline": {"omen": {"month": 2, "title": "A comet", **fields}}}


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"month": 0}, r"omen.month: it must be at least 1"),
        ({"title": " "}, r"timeline.omen: An event’s title cannot be blank"),
        ({"txt": "Lo"}, r"timeline.omen: unknown key 'txt'. Did you mean 'text'"),
        ({"changes": [{"pool": "mihgt", "amount": 1}]}, r"omen: .* Did you mean 'might'"),
        ({"changes": [{"pool": "might", "amount": 0}]}, r"omen: .* cannot be 0"),
        ({"changes": [{"pool": "might", "amount": -21}]}, r"amount: it must be at least -20"),
        ({"changes": [{"pool": "might", "amount": 1}] * 41}, r"timeline.omen: .*40"),
        ({"changes": [{"pool": ":Winter", "amount": 1}]}, r"omen: The world holds no Aspects"),
        ({"changes": [{"pool": "red: ", "amount": 1}]}, r"omen: An Aspect’s name cannot be blank"),
    ],
)
def test_a_faulty_timeline_is_refused_with_its_place(fields, message):
    with invalid(message):
        new_game(planned(**fields))


def test_a_timeline_has_a_limit():
    with invalid("501 events; the limit is 500"):
        new_game({"timeline": {f"e{n}": {"month": 1, "title": "Rain"} for n in range(501)}})


def test_losing_cities_takes_nothing_from_a_country_that_has_none_or_too_few():
    rules = planned(changes=[{"pool": "cities", "amount": -2}])
    match = scene(rules, red=land(territory=3, cities=[2, 2, 2]), blue=land(territory=1))

    declare(match)

    assert (of(match, "red", "cities"), of(match, "blue", "cities")) == ([1], [])


def test_an_event_after_sealing_cuts_the_edict_as_it_is_revealed():
    match = scene(WITH_GM)
    declare(match, red=[edict(points={"might": 5})])

    do(match, "gm", "announce", title="Mutiny", changes=[{"pool": "might", "amount": -3}])
    do(match, "red", "reveal")

    assert match.state()["current"]["points"] == {"might": 2}
