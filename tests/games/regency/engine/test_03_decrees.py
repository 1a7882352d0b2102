import pytest

from tests.games.colonise.engine.scenes import (
    THREE,
    army,
    at,
    do,
    land,
    march,
    refused,
    roll,
    spent,
    stock,
)
from tests.games.regency.engine.scenes import (
    STAT_OF,
    STATS,
    country,
    decree,
    fate,
    issue,
    play,
    scene,
    seal,
    settle,
    story,
)

AT_BLUE = {"target": "blue", "province": "b"}
BESIEGED = {"siege": (0, "c"), "castle": 1}


@pytest.mark.parametrize(
    ("edict", "reason"),
    [
        (decree("levy"), "needs a 'province'"),
        (decree("levy", **AT_BLUE), "takes no 'target'"),
        (decree("levy", province="a", building="farm"), "takes no 'building'"),
        (decree("levy", province="a", aspect="Proud"), "takes no 'aspect'"),
        (decree("levy", province="z"), "no province"),
        (decree("windfall", province="a"), "takes no 'province'"),
        (decree("ambush", province="b"), "needs a 'target'"),
        (decree("ambush", target="red", province="b"), "another seat"),
        (decree("ambush", target="green", province="b"), "no seat"),
        (decree("improve", province="a"), "needs a 'building'"),
        (decree("improve", province="a", building="tower"), "no building"),
        (story() | {"province": "a"}, "takes no 'province'"),
        (story() | {"building": "farm"}, "takes no 'building'"),
    ],
)
def test_r3_1_a_decree_has_exactly_its_own_fields(edict, reason):
    with refused(reason):
        seal(scene(seats=THREE), red=[edict])


def test_r3_1_a_decree_is_declared_once_but_other_edicts_may_be_repeated():
    match = scene(courts={"red": {"stats": {"might": 6}}})
    with refused("only once"):
        seal(match, red=[decree("levy", province="a"), decree("levy", province="b")])

    seal(match, red=[story(), story()], blue=[decree("levy", province="e")])

    assert match.state()["unrevealed"] == {"red": 2, "blue": 1}


@pytest.mark.parametrize(("name", "stat"), STAT_OF.items())
def test_r3_2_the_price_is_three_points_of_its_own_stat(name, stat):
    other = next(each for each in STATS if each != stat)
    fields = {
        "windfall": {},
        "improve": {"province": "a", "building": "farm"},
        "levy": {"province": "a"},
        "annex": {"province": "b"},
    }.get(name, AT_BLUE)

    with refused(f"3 {stat.title()} points; it is 1 short"):
        seal(scene(), red=[decree(name, {stat: 2, other: 3}, **fields)])
    seal(scene(), red=[decree(name, **fields)])


@pytest.mark.parametrize(("face", "gold"), [(0, 12), (-1, 11)])
def test_r3_2_the_price_burns_win_or_lose_and_other_points_do_not(face, gold):
    match = scene(rules={"nanoregent": {"roll": {"difficulty": 2}}})
    seal(match, red=[decree("windfall", {"commerce": 3, "might": 2}, burn=["might"])])
    play(match, "red", "reveal")

    fate(match, face)

    assert country(match)["stats"] == dict.fromkeys(STATS, 5) | {"commerce": 2}
    assert stock(match)["gold"] == gold


@pytest.mark.parametrize("answer", ["withdraw", "press"])
def test_r3_2_a_decree_is_opposed_like_any_edict(answer):
    match = scene(b=land("blue"))
    seal(match, red=[decree("incite", **AT_BLUE)])
    play(match, "red", "reveal")
    play(match, "blue", "oppose", points={"might": 4})

    play(match, "red", answer)
    if answer == "press":
        fate(match, 0, 0)

    assert country(match)["stats"]["diplomacy"] == (2 if answer == "press" else 4)
    assert (country(match, "blue")["stats"]["might"], at(match, "b", "owner")) == (4, "blue")


def test_r3_3_the_condition_is_checked_on_reveal_and_sees_earlier_decrees():
    hand = [decree("windfall"), decree("annex", province="b")]
    match = scene(stock={"gold": 7})
    seal(match, red=hand)
    assert [settle(match), settle(match)] == ["success", "success"]

    match = scene(stock={"gold": 7})
    seal(match, red=hand[::-1])
    assert [settle(match), settle(match)] == ["lapsed", "success"]
    assert country(match)["stats"]["diplomacy"] == 4


def test_r3_3_a_besieged_province_still_gives_reach():
    match = scene(a=land("red", army("blue", warrior=4), siege=(0, "b")))

    assert issue(match, "annex", province="b") == "success"


@pytest.mark.parametrize(
    ("name", "fields", "provinces"),
    [
        ("levy", {"province": "a"}, {}),
        ("levy", {"province": "a"}, {"b": land("blue", army("blue", settler=1, lord=1))}),
        ("levy", {"province": "a"}, {"b": land("red", army("red", warrior=1))}),
        ("levy", {"province": "a"}, {"c": land("blue", army("blue", warrior=1))}),
        ("levy", {"province": "b"}, {"c": land("blue", army("blue", warrior=1))}),
        (
            "levy",
            {"province": "b"},
            {"b": land("red", army("blue", warrior=1)), "c": land("blue", army("blue", warrior=1))},
        ),
        *(
            case
            for name in ("ambush", "bribe")
            for case in [
                (name, AT_BLUE, {"b": land("blue")}),
                (name, AT_BLUE, {"b": land("green", army("green", warrior=4))}),
                (name, AT_BLUE | {"province": "c"}, {"c": land("blue", army("blue", warrior=4))}),
            ]
        ),
        ("improve", {"province": "a", "building": "farm"}, {}),
        ("improve", {"province": "a", "building": "farm"}, {"a": land("red", farm=3)}),
        ("improve", {"province": "b", "building": "farm"}, {"b": land("blue", farm=1)}),
        (
            "improve",
            {"province": "a", "building": "farm"},
            {"a": land("red", construction=("farm", 1))},
        ),
        (
            "improve",
            {"province": "b", "building": "castle"},
            {"b": land("red", army("blue", warrior=4), **BESIEGED)},
        ),
        ("sap", AT_BLUE, {"b": land("blue", castle=1)}),
        ("sap", AT_BLUE, {"b": land("green", army("red", warrior=4), **BESIEGED)}),
        (
            "sap",
            AT_BLUE,
            {"b": land("blue", army("green", warrior=4), **BESIEGED), "f": land("green")},
        ),
        ("annex", {"province": "c"}, {}),
        ("annex", {"province": "b"}, {"b": land("blue")}),
        ("annex", {"province": "b"}, {"b": land(None, army("blue", settler=1))}),
        ("incite", AT_BLUE, {"b": land("blue", castle=1)}),
        ("incite", AT_BLUE, {"b": land("blue", army("blue", settler=1))}),
        ("incite", AT_BLUE, {"b": land("blue", army("red", warrior=1))}),
        ("incite", AT_BLUE, {"b": land("blue"), "e": {}}),
        ("incite", AT_BLUE, {"b": land("green"), "f": land("green")}),
        ("incite", AT_BLUE | {"province": "c"}, {"c": land("blue")}),
    ],
)
def test_r3_3_a_decree_whose_condition_fails_lapses_for_one_point(name, fields, provinces):
    match = scene(seats=THREE, **provinces)
    before = match.state()
    seal(match, red=[decree(name, **fields), story()])

    assert settle(match) == "lapsed"
    assert country(match)["stats"][STAT_OF[name]] == 4
    assert all(match.state()[key] == before[key] for key in ("provinces", "realms"))


def test_r3_4_a_levy_is_free_and_spent_and_heeds_no_limit():
    match = scene(
        rules={"colonise": {"units": {"warrior": {"limit": 1}}}},
        a=land("red", army("red", warrior=1), barracks=1),
        b=land(None, army("blue", archer=1)),
    )

    issue(match, "levy", province="a")

    assert at(match, "a", "army") == army("red", warrior=4, spent={"warrior": 3})
    assert (stock(match)["gold"], stock(match)["food"]) == (11, 2)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (army("blue", warrior=3), army("blue", warrior=3)),
        (army("blue", warrior=1, archer=8, lord=1), army("blue", archer=7, lord=1)),
        (army("blue", warrior=4, spent={"warrior": 3}), spent("blue", warrior=3)),
    ],
)
def test_r3_5_an_ambush_is_a_plague_on_one_army(before, after):
    match = scene(b=land("blue", before), e=land("blue", army("blue", warrior=8)))

    assert issue(match, "ambush", **AT_BLUE) == "success"
    assert at(match, "b", "army") == after
    assert at(match, "e", "army") == army("blue", warrior=8)


def test_r3_5_an_ambush_that_leaves_no_troop_ends_a_siege():
    match = scene(
        rules={"decrees": {"ambush": {"one_in": 1}}},
        b=land("red", army("blue", warrior=4, lord=1), **BESIEGED),
    )

    issue(match, "ambush", **AT_BLUE)

    assert at(match, "b") == land("red", castle=1)


@pytest.mark.parametrize(("cuts_off", "tax"), [(True, 2), (False, 3)])
def test_r3_6_a_windfall_is_the_tax_alone(cuts_off, tax):
    match = scene(
        rules={"colonise": {"siege": {"cuts_off": cuts_off}}},
        b=land("red", market=2, farm=1),
        f=land("red", army("blue", warrior=1)),
    )
    seal(match, red=[decree("windfall"), story()])

    settle(match)

    assert stock(match) == {"wood": 5, "stone": 5, "gold": 10 + tax, "food": 2}


def test_r3_7_a_bribed_army_sits_out_one_turn_and_its_siege_goes_on():
    match = scene(b=land("red", army("blue", warrior=5, routed={"warrior": 1}), **BESIEGED))

    issue(match, "bribe", **AT_BLUE)
    assert at(match, "b", "army") == army(
        "blue", warrior=5, spent={"warrior": 4}, routed={"warrior": 1}
    )
    roll(match)
    do(match, "end")
    roll(match)
    assert at(match, "b", "siege")["turns"] == 1
    with refused("ready"):
        march(match, "b", "c")

    do(match, "end")
    assert at(match, "b", "army") == army("blue", warrior=5, spent={"warrior": 1})


def test_r3_8_an_improvement_is_free_and_leaves_the_library_unused():
    match = scene(a=land("red", farm=1, library=1))

    issue(match, "improve", province="a", building="farm")
    assert stock(match) == {"wood": 5, "stone": 5, "gold": 11, "food": 4}
    roll(match)
    do(match, "upgrade", province="a", building="farm")

    assert at(match, "a", "buildings")["farm"] == 3


@pytest.mark.parametrize(("warriors", "owner"), [(3, "red"), (2, "blue")])
def test_r3_9_a_sapped_province_still_needs_a_passed_test(warriors, owner):
    match = scene(b=land("blue", army("red", warrior=warriors), siege=(1, "a"), castle=1))

    issue(match, "sap", **AT_BLUE)
    assert (at(match, "b", "owner"), at(match, "b", "siege")) == ("blue", {"turns": 3, "from": "a"})
    roll(match)

    assert at(match, "b", "owner") == owner


def test_r3_10_an_annexed_province_is_paid_for_and_pays_this_month():
    match = scene(stock={"gold": 8}, b=land(None, army("red", settler=1)))

    issue(match, "annex", province="b")

    assert at(match, "b") == land("red", army("red", settler=1))
    assert stock(match)["gold"] == 2


def test_r3_10_a_failed_annexation_costs_no_gold():
    match = scene()
    seal(match, red=[decree("annex", province="b")])
    play(match, "red", "reveal")

    fate(match, -1)

    assert (at(match, "b"), stock(match)["gold"]) == ({}, 11)


def test_r3_11_an_incited_province_is_captured_and_pays_this_month():
    match = scene(b=land("blue", construction=("castle", 1), farm=2))

    issue(match, "incite", **AT_BLUE)

    assert at(match, "b") == land("red", farm=2)
    assert (stock(match)["gold"], stock(match)["food"]) == (12, 4)
