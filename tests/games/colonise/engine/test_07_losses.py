from tests.games.colonise.engine.scenes import army, at, land, march, roll, scene


def test_troops_of_equal_attack_are_lost_in_name_order():
    rules = {"units": {"axeman": {"role": "troop", "cost": {}, "attack": 2}}}
    match = scene(
        rules=rules,
        a=land("red", army("red", warrior=1, axeman=1)),
        b=land(None, army("blue", warrior=3)),
    )

    march(match, "a", "b")

    assert at(match, "a", "army")["units"] == {"warrior": 1}


def test_only_the_party_shares_the_fate_of_its_last_troop():
    match = scene(
        a=land("red", army("red", warrior=1, settler=2, lord=1)),
        b=land(None, army("blue", warrior=3)),
    )

    march(match, "a", "b", warrior=1, settler=1)

    assert at(match, "a", "army") == army("red", settler=1, lord=1)


def test_a_sortie_that_loses_its_last_troop_ends_its_siege():
    match = scene(
        b=land("blue", army("red", warrior=1, settler=1)),
        c=land(None, army("blue", warrior=3)),
    )

    march(match, "b", "c", warrior=1)

    assert at(match, "b") == land("blue")


def test_a_problem_that_kills_every_besieging_troop_ends_the_siege():
    match = scene(
        rules={"problems": {"plague": {"lose_one_in": {"troops": 1}}}},
        phase="roll",
        a=land("red", army("red", warrior=1, lord=1)),
        b=land("blue", army("red", warrior=2, settler=1)),
    )

    roll(match, 1)

    assert (at(match, "a", "army"), at(match, "b")) == (army("red", lord=1), land("blue"))
