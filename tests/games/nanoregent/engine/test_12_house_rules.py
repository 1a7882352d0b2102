import pytest

import crownlands
from tests.games.nanoregent.engine.scenes import (
    LEGAL_SETUP,
    THREE,
    TWO,
    declare,
    do,
    edict,
    enact,
    land,
    new_game,
    of,
    preset,
    refused,
    resist,
    scene,
    shift,
    table,
)

RICH = land(
    might=5,
    science=5,
    territory=3,
    resources=5,
    cities=[1],
    aspects={"Proud": 2, "Poor": 1},
    imposed=["Poor"],
    shifts=1,
)
CITY = edict("cities", {"resources": 3, "might": 2, "science": 2})
RAID = edict("resources", {"might": 4}, target="blue")


def rich(rules):
    return scene(rules, seats=THREE, red=RICH, blue=RICH)


def allows(action):
    def probe(rules):
        try:
            action(rules)
        except (crownlands.IllegalMove, crownlands.InvalidRecord):
            return False
        return True

    return probe


def seats(count):
    return allows(lambda rules: new_game(rules, [*"abcdefgh"][:count]))


def sets_up(**fields):
    return allows(lambda rules: do(new_game(rules), "red", "setup", **LEGAL_SETUP | fields))


def declares(*cards):
    return allows(lambda rules: declare(rich(rules), red=list(cards)))


def shifts(source, to):
    return allows(lambda rules: shift(rich(rules), source, to))


def after(card, key, seat="red", luck=0):
    def probe(rules):
        match = rich(rules)
        enact(match, card, luck)
        return of(match, seat, key)

    return probe


def after_a_withdrawal(seat, key):
    def probe(rules):
        match = rich(rules)
        table(match, RAID)
        resist(match, {"might": 3})
        do(match, "red", "withdraw")
        return of(match, seat, key)

    return probe


def after_a_month(key, seat="red"):
    def probe(rules):
        match = rich(rules)
        declare(match)
        return of(match, seat, key)

    return probe


def dice_against_a_defence(rules):
    match = rich(rules)
    table(match, RAID)
    resist(match, {"might": 1})
    match.roll()
    return len(match.record()["moves"][-1]["faces"])


def over_after_a_month(rules):
    match = rich(rules)
    declare(match)
    return match.over


def winners(rules):
    match = rich(rules)
    for seat in THREE:
        do(match, seat, "finish")
    return match.winners


def score(rules):
    return of(rich(rules), "red", "score")


PRIDE = edict("increase", aspect="Proud")
FAILING = edict("territory", {"might": 2})
EAGER = edict(points={"might": 3}, burn=["might"] * 3)
HOUSE_RULES = {
    "table.min_seats": (3, seats(2), True, False),
    "table.max_seats": (7, seats(8), True, False),
    "table.gm": (True, allows(lambda rules: do(rich(rules), "gm", "finish")), False, True),
    "table.name_length": (41, sets_up(name="x" * 41), False, True),
    "table.title_length": (81, declares(edict(title="x" * 81)), False, True),
    "table.text_length": (20, declares(edict(text="x" * 21)), True, False),
    "setup.stats": (["faith"], sets_up(stats={"faith": 8}), False, True),
    "setup.stat_points": (9, sets_up(stats={"might": 9}), False, True),
    "setup.holding_points": (1, sets_up(holdings={"resources": 1}), False, True),
    "setup.aspect_points": (0, sets_up(aspects={}), False, True),
    "setup.aspect_max": (5, sets_up(aspects={"Proud": 5}), False, True),
    "aspects.max": (0, after(PRIDE, "aspects"), {"Proud": 3, "Poor": 1}, {"Proud": 4, "Poor": 1}),
    "aspects.create": (
        2,
        after(edict("create", aspect="A", target="green"), "aspects", "green"),
        {"A": 1},
        {"A": 2},
    ),
    "aspects.increase": (
        1,
        after(edict("increase", aspect="Poor"), "aspects"),
        {"Proud": 2, "Poor": 3},
        {"Proud": 2, "Poor": 2},
    ),
    "aspects.foreign": (
        "opponent",
        declares(edict(points={"blue:Proud": 1}, target="green")),
        True,
        False,
    ),
    "aspects.lock_imposed": (False, shifts("red:Poor", "might"), False, True),
    "edicts.per_month": (3, declares(edict(), edict(), edict()), False, True),
    "edicts.holdings": ([], declares(edict(points={"resources": 1})), True, False),
    "edicts.max_points": (5, declares(edict(points={"might": 5, "science": 1})), True, False),
    "edicts.takes": ([], after(RAID, "resources", "blue"), 4, 5),
    "price.stat": (3, after(edict("science", {"might": 3}), "might"), 4, 2),
    "price.territory": (3, after(edict("territory", {"might": 3}), "might"), 3, 2),
    "price.resources": (3, after(RAID, "might"), 3, 2),
    "price.cities": (1, after(CITY, "science"), 4, 5),
    "price.city_resources": (3, after(CITY, "resources"), 3, 2),
    "price.city_separate": (False, after(CITY, "might"), 4, 3),
    "price.create": (2, after(edict("create", {"might": 2}, aspect="A"), "might"), 4, 3),
    "price.increase": (0, after(PRIDE, "might"), 4, 5),
    "price.story": (0, after(edict(), "might"), 4, 5),
    "price.oppose": (2, after_a_withdrawal("blue", "might"), 4, 3),
    "price.withdraw": (9, after_a_withdrawal("red", "might"), 4, 1),
    "price.failure": ("withdraw", after(FAILING, "might", luck=-3), 3, 4),
    "price.extra_burn": (True, after(EAGER, "might"), 4, 2),
    "roll.dice": (0, dice_against_a_defence, 8, 0),
    "roll.defender_rolls": (False, dice_against_a_defence, 8, 4),
    "roll.difficulty": (2, after(edict("science"), "science"), 6, 5),
    "roll.ties": ("defender", after(edict("science"), "science", luck=-1), 6, 5),
    "roll.consolation": ([4, 999], after(FAILING, "free_aspects", luck=-3), 1, None),
    "roll.defence_used": (False, after_a_withdrawal("blue", "used"), {"might": 2}, None),
    "renew.interval": (3, after_a_month("cities"), [2], [3]),
    "renew.income": (2, after_a_month("income"), 1, 2),
    "renew.shifts": (2, after_a_month("shifts"), 1, 2),
    "renew.cross": (False, shifts("might", "red:Proud"), True, False),
    "renew.relief": (6, after_a_month("income", "green"), None, 1),
    "end.months": (1, over_after_a_month, False, True),
    "end.scored": (False, winners, TWO, []),
    "score.stat": (2, score, 35, 45),
    "score.territory": (0, score, 35, 26),
    "score.cities": (0, score, 35, 29),
    "score.resources": (0, score, 35, 25),
    "score.aspect": (1, score, 35, 38),
}


@pytest.mark.parametrize(
    "path", [f"{name}.{key}" for name, keys in preset(None).items() for key in keys]
)
def test_each_ruleset_key_acts_when_set_and_only_then(path):
    name, key = path.split(".")
    value, probe, by_default, when_set = HOUSE_RULES[path]

    assert probe({}) == by_default
    assert probe({name: {key: value}}) == when_set


def test_resources_may_go_on_a_city_even_when_no_holding_may_be_allocated():
    assert after(CITY, "cities")({"edicts": {"holdings": []}}) == [1, 3]


@pytest.mark.parametrize(
    ("rules", "points", "reason"),
    [
        ({"aspects": {"foreign": "opponent"}}, {"green:Proud": 1}, "nor your opponent"),
        ({"edicts": {"holdings": []}}, {"resources": 1}, "cannot be allocated"),
        ({"edicts": {"max_points": 4}}, {"science": 5}, "at most 4 points"),
        ({"price": {"oppose": 2}}, {"science": 1}, "at least 2 points"),
    ],
)
def test_house_rules_bind_a_defence_too(rules, points, reason):
    free, bound = (scene(each, seats=THREE, blue=RICH, green=RICH) for each in ({}, rules))
    for match in (free, bound):
        table(match, RAID)

    resist(free, points)
    with refused(reason):
        resist(bound, points)


def test_nothing_extra_burns_unless_the_full_price_is_paid():
    rules = {"price": {"extra_burn": True, "failure": "withdraw"}}

    assert after(EAGER, "might", luck=-4)(rules) == 4


def test_the_gentle_preset_relieves_a_country_with_under_four_stat_points():
    match = scene(preset("gentle"), red=land(might=3), blue=land(might=4))

    declare(match)

    assert (of(match, "red", "income"), of(match, "blue", "income")) == (1, None)


def test_the_literal_preset_burns_extra_and_neither_caps_nor_locks_aspects():
    rules = preset("literal")

    assert after(EAGER, "might")(rules) == 2
    assert after(PRIDE, "aspects")(rules)["Proud"] == 4
    assert shifts("red:Poor", "might")(rules)
    assert not sets_up(aspects={"Proud": 5})(rules)
