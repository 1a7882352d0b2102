import pytest

from tests.games.colonise.engine.scenes import army, do, land, refused, roll, scene


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({}, "needs 'do'"),
        ({"do": "biuld"}, "Did you mean 'build'"),
        ({"do": "build", "province": "a"}, "missing the key building"),
        ({"do": "build", "province": "z", "building": "farm"}, "no Province 'z'"),
        ({"do": "build", "province": "a", "building": "Farm"}, "Did you mean 'farm'"),
        ({"do": "buy", "resource": "wood", "cuont": 1}, "no field 'cuont'. Did you mean 'count'"),
        ({"do": "buy", "resource": "wood", "count": True}, "whole number"),
        ({"do": "buy", "resource": "wood", "count": 1.0}, "whole number"),
        ({"do": "buy", "resource": "wood", "count": "1"}, "whole number"),
        ({"do": "buy", "resource": "wood", "count": None}, "whole number"),
        ({"do": "buy", "resource": "wood", "count": -1}, ">= 1"),
        ({"do": "move", "from": "a", "to": "b", "units": {"warrior": 0}}, ">= 1"),
        ({"do": "move", "from": "a", "to": "b", "units": {"wizard": 1}}, "no unit 'wizard'"),
        ({"do": "move", "from": "a", "to": "b", "withdraw": 1}, "true or false"),
        ({"do": "end", "by": "rde"}, "no seat 'rde'. Did you mean 'red'"),
        ({"do": "end", "by": "dice"}, "turn of red"),
    ],
)
def test_a_malformed_move_is_refused_with_its_cause(fields, reason):
    match = scene(a=land("red", army("red", warrior=1)))

    with refused(reason):
        match.play({"by": "red", **fields})


@pytest.mark.parametrize("faces", [[], [1, 2], [0], [True], 3])
def test_a_roll_is_exactly_one_number_from_one_to_six(faces):
    with refused("one number from 1 to 6|malformed"):
        scene(phase="roll").play({"by": "dice", "do": "roll", "faces": faces})


def test_only_the_dice_roll():
    with refused("by the seat 'dice'"):
        scene(phase="roll").play({"by": "red", "do": "roll", "faces": [6]})


def test_a_roll_for_one_seat_does_not_answer_the_question_for_the_next():
    match = scene(phase="roll")
    for_red = match.engine.question("dice")
    roll(match)

    do(match, "end")

    assert match.engine.question("dice") not in (None, for_red)
