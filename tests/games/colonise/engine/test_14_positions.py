import pytest

import crownlands
from tests.games.colonise.engine.scenes import MAP, THREE, army, at, do, land, roll, scene, stock

PROVINCES = {"a": land("red"), "e": land("blue")}


def load(**position):
    record = {"format": 1, "game": "colonise", "seats": THREE, "map": MAP}
    provinces = PROVINCES | position.pop("provinces", {})
    return crownlands.load({**record, "position": {**position, "provinces": provinces}})


def test_a_finished_state_has_no_turn_roll_or_upgrades():
    match = load(roll=4, upgrades=1)

    do(match, "resign")

    always = {"awaiting", "over", "winners", "phase", "round", "realms", "provinces"}
    assert match.state().keys() == always


def test_a_state_is_a_position_that_gives_the_same_state():
    host = army("red", warrior=4, lord=1, spent={"warrior": 1}, routed={"warrior": 1})
    provinces = {"b": land("blue", host, castle=1, siege=(1, "f"), construction=("market", 2))}
    state = load(round=9, roll=5, upgrades=1, turn="blue", provinces=provinces).state()

    assert load(**state).state() == state


def test_awaiting_over_winners_and_defeated_are_worked_out():
    claims = {"awaiting": ["blue"], "over": True, "winners": ["blue"]}

    match = load(**claims, realms={"red": {"defeated": True}})

    assert match.state() == load().state()
    assert stock(match, "green")["defeated"]


def test_a_position_before_the_roll_has_already_had_its_income():
    match = scene(phase="roll", a=land("red", farm=3, construction=("mine", 1)))

    roll(match)

    assert (stock(match)["food"], at(match, "a", "construction")["turns"]) == (2, 1)


def test_a_snapshot_holds_whatever_is_earned_on_top_of_the_largest_position():
    match = scene(turn="blue", stock={"gold": 2**63 - 1})
    do(match, "end")

    restored = match.setup.game.restore(match.setup, match.engine.snapshot(), [])

    assert restored.state()["realms"]["red"]["gold"] == 2**63


@pytest.mark.parametrize(
    ("position", "reason"),
    [
        ({"phase": "found"}, "phase: a position starts in 'act' or 'roll'"),
        ({"phase": "over"}, "phase: a position starts in 'act' or 'roll'"),
        ({"phase": "roll", "roll": 3}, "before the roll"),
        ({"round": 0}, "counted from 1"),
        ({"roll": 7}, "only 6 faces"),
        ({"turn": "green"}, "'green', who owns no Province"),
        ({"turn": "bleu"}, "no seat 'bleu'. Did you mean 'blue'"),
        ({"realms": {"red": {"gold": -1}}}, "realms.red.gold: it must be at least 0"),
        ({"realms": {"red": {"gold": 2**63}}}, "realms.red.gold: the number is out of range"),
        ({"realms": {"red": {"glod": 1}}}, "unknown resource 'glod'. Did you mean 'gold'"),
        ({"provinces": {"e": {}}}, "at least two seats must own a Province"),
        ({"provinces": {"z": {}}}, "unknown Province 'z'"),
    ],
)
def test_an_impossible_position_is_refused_with_its_cause(position, reason):
    with pytest.raises(crownlands.InvalidRecord, match=f"^position.*{reason}"):
        load(**position)


@pytest.mark.parametrize(
    ("province", "reason"),
    [
        (land(None, farm=1), "unowned Province can have no buildings"),
        (land(None, construction=("farm", 1)), "unowned Province can have no buildings"),
        (land("red", farm=4), "top level is 3"),
        (land("red", fram=1), "Did you mean 'farm'"),
        (land("red", farm=1, construction=("farm", 1)), "already stands there"),
        (land("red", construction=("farm", 0)), "at least 1"),
        (land("red", construction=("fort", 1)), "unknown building 'fort'"),
        (land(None, army(None, warrior=1)), "needs an 'owner'"),
        (land(None, army("green", warrior=1)), "'green', owns no Province"),
        (land("red", army("red", lord=2)), "2 Lords; the limit is 1"),
        (land("red", army("red", lord=1, spent={"lord": 1}, routed={"lord": 1})), "more of 'lord'"),
        (land("red", army("red", warrior=1), siege=(0, "a")), "a siege needs an army in another"),
        (land("blue", army("red", settler=1)), "must have a troop"),
        (land("blue", army("red", warrior=1), siege=(0, "e")), "'e' does not border it"),
    ],
)
def test_an_impossible_province_is_refused_with_its_cause(province, reason):
    with pytest.raises(crownlands.InvalidRecord, match=f"^position.provinces.*{reason}"):
        load(provinces={"b": province})
