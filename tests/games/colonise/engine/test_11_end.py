from tests.games.colonise.engine.scenes import (
    THREE,
    army,
    at,
    do,
    land,
    refused,
    roll,
    scene,
    stock,
)


def test_a_defeated_realm_keeps_its_resources_and_is_never_awaited():
    match = scene(
        seats=THREE, phase="roll", d=land("green"), e=land("blue", army("red", warrior=1))
    )
    roll(match)

    do(match, "end")

    assert match.state()["turn"] == "green"
    assert stock(match, "blue") == {"wood": 5, "stone": 5, "gold": 10, "food": 2, "defeated": True}
    assert match.view("blue") == match.state()


def test_no_move_is_legal_once_the_last_realm_has_won():
    match = scene(
        phase="roll",
        e=land("blue", army("red", warrior=1)),
    )
    roll(match)

    assert (match.winners, match.awaiting) == (["red"], [])
    with refused("The game is over"):
        do(match, "end")


def test_resigning_frees_the_land_and_leaves_its_besiegers_there():
    match = scene(
        seats=THREE,
        a=land("red", army("blue", warrior=3), castle=1, construction=("farm", 1)),
        d=land("green", army("red", warrior=1)),
    )

    do(match, "resign")

    assert (at(match, "a"), at(match, "d")) == (land(None, army("blue", warrior=3)), land("green"))


def test_the_last_seats_resignation_completes_the_round():
    match = scene(seats=THREE, turn="green", d=land("green"))

    do(match, "resign")

    assert (match.state()["round"], match.state()["turn"]) == (2, "red")


def test_a_resignation_at_the_round_limit_ends_the_game_on_points():
    rules = {"game": {"round_limit": 1}}
    match = scene(seats=THREE, rules=rules, turn="green", c=land("blue"), d=land("green"))

    do(match, "resign")

    assert match.winners == ["blue"]
