import json

import pytest

import crownlands
from benchmarks.lab.review import plant
from crownlands.core.records.record import read_record
from crownlands.lab.review.costs import review
from crownlands.lab.review.telling import tell
from crownlands.lab.review.turns import turns_of
from tests.games.colonise.positions import FACING
from tests.lab.quick import command
from tests.online import LAND, PLOT

SEATS = ["red", "blue"]
QUICK = 0.1


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "seed", "rules", "called", "told"),
    [
        ("colonise", 1, {"game": {"round_limit": 5}}, "Round 3", "You ended the turn with nothing"),
        ("nanoregent", 1, "balanced", "Month 3", "You sealed no Edict."),
        (
            "regency",
            1,
            {"colonise": {"game": {"round_limit": 5}}},
            "Month 3, on the map",
            "You end",
        ),
    ],
)
def test_a_planted_blunder_is_among_the_turns_named(game, seed, rules, called, told):
    record, after = plant(crownlands.new_match(game, SEATS, seed=seed, rules=rules), "pass", seed)

    costly = review(record, "red", effort=QUICK).costly

    [turn] = [each for each in costly if each.after == after]
    assert turn.called == called
    assert str(tell(crownlands.load(record).setup.game, turn, "red", {}).own[-1]).startswith(told)
    costs = [each.hards_chance - each.own_chance for each in costly]
    assert costs == sorted(costs, reverse=True)


def month_against(blues_card, faces):
    """The last month, in which red passes, and blue's card meets those dice."""
    position = {"countries": dict.fromkeys(SEATS, LAND)}
    match = crownlands.new_match(
        "nanoregent", SEATS, position=position, rules={"end": {"months": 1}}
    )
    match.play({"by": "blue", "do": "declare", "edicts": [blues_card]})
    match.play({"by": "red", "do": "declare", "edicts": []})
    match.play({"by": "blue", "do": "reveal"})
    while not match.over:
        [role] = match.awaiting
        roll = {"do": "roll", "faces": faces * match.engine.throw().dice}
        match.play({"by": role} | (roll if role == "dice" else {"do": "allow"}))
    return match.record()


def test_neither_a_rivals_sealed_card_nor_the_dice_change_what_a_turn_cost():
    conquest = {"title": "Conquest", "outcome": "territory", "points": {"might": 3}}
    records = month_against(PLOT, [-1]), month_against(conquest, [1])

    [one], [other] = (review(each, "red", effort=QUICK).costly for each in records)

    assert (one.percents, one.hards) == (other.percents, other.hards)
    assert "Hidden plot" not in json.dumps(one.start.state())


def duel(*reds_moves):
    match = crownlands.new_match("colonise", SEATS, rules={"game": {"round_limit": 1}}, **FACING)
    for move in reds_moves:
        match.play({"by": "red"} | move)
    while not match.over:
        match.roll() if match.awaiting == ["dice"] else match.play({"by": "blue", "do": "end"})
    return match.record()


def test_no_turn_is_blamed_if_none_could_have_changed_the_result():
    found = review(duel({"do": "end"}), "red", effort=QUICK)
    assert (found.costly, found.turns, found.judged) == ([], 1, 1)


def test_a_turn_cut_short_or_finished_by_another_is_not_the_players():
    wood = {"do": "buy", "resource": "wood"}
    finished, resigned = (read_record(duel(wood, {"do": do})) for do in ("end", "resign"))

    assert [len(turn.moves) for turn in turns_of(finished, "red")] == [2]
    assert [*turns_of(finished, "red", played_for={1}), *turns_of(resigned, "red")] == []


def test_a_review_that_runs_out_of_time_says_how_much_it_tried():
    found = review(duel({"do": "end"}), "red", seconds=0)
    assert (found.costly, found.turns, found.judged) == ([], 1, 0)


@pytest.mark.slow
def test_the_command_reviews_a_finished_record_and_refuses_any_other(tmp_path):
    path = tmp_path / "game.json"
    record = month_against(PLOT, [0]) | {"table": {"bots": {"blue": "easy"}}}
    path.write_text(json.dumps(record))
    printed = command("review", path).output
    assert "red: 1 costly turn among the 1 tried" in printed
    assert "red sealed no Edict." in printed
    assert "Hard sealed" in printed
    assert "There is no seat 'rod'" in command("review", path, "--as", "rod").output

    path.write_text(json.dumps(record | {"table": record["table"] | {"opening": 2}}))
    assert "red: no costly turn among the 0 tried" in command("review", path).output

    path.write_text(json.dumps(crownlands.new_match("colonise").record()))
    assert "The game is not over" in command("review", path).output
