import pytest

from tests.games.colonise.engine.scenes import (
    THREE,
    army,
    at,
    do,
    land,
    march,
    next_turn,
    refused,
    roll,
    scene,
    spent,
)

NO_CUT_OFF = {"siege": {"cuts_off": False}}


def test_attackers_weaker_than_the_defence_lose_half_and_go_back_spent():
    match = scene(a=land("red", army("red", warrior=2)), b=land("blue", castle=1))

    march(match, "a", "b")

    assert at(match, "a", "army") == spent("red", warrior=1)
    assert at(match, "b") == land("blue", castle=1)


def test_an_open_province_is_passed_even_by_troops_with_no_attack():
    match = scene(
        rules={"units": {"warrior": {"attack": 0}}},
        a=land("red", army("red", warrior=1)),
        b=land("blue", farm=1, construction=("castle", 1)),
    )

    march(match, "a", "b")

    assert at(match, "b", "siege") == {"turns": 0, "from": "a"}


def test_an_open_province_falls_after_one_turn():
    match = scene(a=land("red", army("red", warrior=1)), b=land("blue"))
    march(match, "a", "b")

    next_turn(match)

    assert at(match, "b") == land("red", army("red", warrior=1))


def test_spent_and_routed_besiegers_count_in_the_test():
    host = army("red", warrior=3, spent={"warrior": 1}, routed={"warrior": 1})
    match = scene(phase="roll", b=land("blue", host, castle=1))

    roll(match)

    assert at(match, "b", "siege")["turns"] == 1


def test_a_siege_does_not_advance_in_its_victims_turn():
    match = scene(phase="roll", turn="blue", b=land("blue", army("red", warrior=1)))

    roll(match)

    assert at(match, "b", "siege")["turns"] == 0


def test_a_party_that_joins_a_siege_takes_no_test_and_changes_nothing():
    match = scene(
        b=land("blue", army("red", archer=2), castle=1, siege=(2, "a")),
        c=land(None, army("red", warrior=1)),
    )

    march(match, "c", "b")

    joined = army("red", archer=2, warrior=1, spent={"warrior": 1})
    assert at(match, "b") == land("blue", joined, castle=1, siege=(2, "a"))


def test_a_siege_goes_on_while_a_troop_stays():
    match = scene(b=land("blue", army("red", archer=3), castle=1, siege=(2, "a")))

    march(match, "b", "f", archer=2)

    assert at(match, "b") == land("blue", army("red", archer=1), castle=1, siege=(2, "a"))


def test_a_third_realm_that_beats_a_besieger_lays_a_new_siege():
    match = scene(
        seats=THREE,
        a=land("red", army("red", archer=3)),
        b=land("blue", army("green", archer=2), castle=1, siege=(2, "c")),
        d=land("green"),
    )

    march(match, "a", "b")

    assert at(match, "b") == land("blue", spent("red", archer=3), castle=1, siege=(0, "a"))


@pytest.mark.parametrize(("verb", "building"), [("build", "mine"), ("upgrade", "farm")])
def test_nothing_is_built_or_upgraded_in_a_province_that_is_cut_off(verb, building):
    match = scene(a=land("red", library=1), b=land("red", army("blue", warrior=1), farm=1))

    with refused("b is cut off"):
        do(match, verb, province="b", building=building)


def test_without_the_cut_off_a_new_castle_counts_from_the_next_test():
    match = scene(
        rules=NO_CUT_OFF,
        b=land("blue", army("red", archer=2), construction=("castle", 1), siege=(1, "a")),
    )

    next_turn(match)

    assert at(match, "b") == land("blue", army("red", archer=2), castle=1, siege=(2, "a"))


def test_a_besieger_only_equal_to_the_defence_falls_back_without_loss():
    host = army("red", warrior=1, archer=1, routed={"archer": 1})
    match = scene(phase="roll", b=land("blue", host, castle=1, siege=(2, "f")))

    roll(match)

    assert at(match, "b") == land("blue", castle=1)
    assert at(match, "f", "army") == spent("red", warrior=1, archer=1)


def test_survivors_who_fall_back_on_a_rivals_units_are_destroyed():
    match = scene(
        phase="roll",
        b=land("blue", army("red", warrior=2), castle=1, siege=(0, "f")),
        f=land(None, army("blue", settler=1)),
    )

    roll(match)

    assert (at(match, "b", "army"), at(match, "f", "army")) == (None, army("blue", settler=1))


def test_defeated_realms_leave_the_map_before_survivors_fall_back():
    match = scene(
        seats=THREE,
        phase="roll",
        b=land("blue", army("red", warrior=2), castle=1, siege=(0, "f")),
        d=land("green", army("red", warrior=1)),
        f=land(None, army("green", warrior=9)),
    )

    roll(match)

    assert at(match, "f", "army") == spent("red", warrior=1)


def test_two_armies_that_flee_to_one_place_do_so_in_name_order():
    match = scene(
        phase="roll",
        c=land("blue", army("red", warrior=2), castle=1, siege=(0, "f")),
        b=land("blue", army("red", warrior=2), castle=1, siege=(0, "f")),
        f=land("blue"),
    )

    roll(match)

    assert at(match, "f") == land("blue", spent("red", warrior=2), siege=(0, "b"))


def test_two_failed_armies_may_change_places():
    match = scene(
        phase="roll",
        b=land("blue", army("red", warrior=2), castle=2, siege=(1, "c")),
        c=land("blue", army("red", archer=2), castle=2, siege=(1, "b")),
    )

    roll(match)

    assert at(match, "b") == land("blue", spent("red", archer=1), castle=2, siege=(0, "c"))
    assert at(match, "c") == land("blue", spent("red", warrior=1), castle=2, siege=(0, "b"))
