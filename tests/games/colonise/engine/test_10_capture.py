from tests.games.colonise.engine.scenes import (
    army,
    at,
    do,
    land,
    march,
    next_turn,
    roll,
    scene,
    spent,
    stock,
)


def capture():
    match = scene(phase="roll", b=land("blue", army("red", archer=2), castle=1, siege=(2, "a")))
    before = match.state()["realms"]
    roll(match)
    return match, before


def test_no_resources_change_hands_and_the_first_income_comes_next_turn():
    match, before = capture()
    assert match.state()["realms"] == before

    next_turn(match)

    assert stock(match)["gold"] == before["red"]["gold"] + 2


def test_a_captured_province_and_its_captors_can_be_used_at_once():
    match, _ = capture()

    march(match, "b", "c")
    do(match, "summon", province="b", unit="lord")

    assert at(match, "b") == land("red", spent("red", lord=1), castle=1)
