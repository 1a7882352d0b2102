from itertools import product

import pytest

from crownlands.games.nanoregent.engine.odds import odds
from tests.games.nanoregent.engine.scenes import do, edict, last, resist, scene, table


@pytest.mark.parametrize(
    ("settings", "defence", "dice"),
    [
        ({}, None, 4),
        ({"ties": "defender"}, None, 4),
        ({"difficulty": 3}, None, 4),
        ({"difficulty": -2, "ties": "defender"}, None, 4),
        ({"defender_rolls": False, "difficulty": 9}, 3, 4),
        ({"dice": 2}, 3, 4),
        ({"dice": 2, "ties": "defender"}, 2, 4),
        ({"dice": 0}, None, 0),
        ({"dice": 0, "ties": "defender"}, 2, 0),
    ],
)
def test_the_odds_are_the_share_of_all_rolls_that_the_game_calls_a_success(settings, defence, dice):
    match = scene({"roll": settings})
    table(match, edict(points={"might": 2}, target="blue"))
    if defence is None:
        do(match, "blue", "allow")
    else:
        resist(match, {"might": defence})

    results = []
    for faces in product((-1, 0, 1), repeat=dice):
        thrown = match.copy()
        do(thrown, "dice", "roll", faces=list(faces))
        results.append(last(thrown, "result"))

    assert odds(match.engine.court.rules, 2, defence) == (results.count("success"), len(results))


def test_the_odds_of_four_dice_against_four_equal_a_plain_count():
    rules = scene().engine.court.rules
    swings = [sum(faces[:4]) - sum(faces[4:]) for faces in product((-1, 0, 1), repeat=8)]

    for points in (*range(1, 20), 10**15):
        wins = sum(points + swing >= 10 for swing in swings)
        assert odds(rules, points, 10) == (wins, 3**8)
