"""Nothing that was typed is lost without a word, and nothing is played that was not meant."""

import pytest

from crownlands.tables.options import SeatOrder
from crownlands.terminal.io import answers
from crownlands.terminal.io.menu import Option
from tests.terminal.rigs import moves, said, sit, table, talk_of
from tests.terminal.test_colonise import facing
from tests.terminal.test_court import LIFT, ruling

PLOT = ["w create bob In Debt", "1 might", "Loans"]


def titles(hall, id, seat="Ann"):
    return [edict["title"] for edict in hall.open(id).now.match.view(seat)["edicts"][seat]]


@pytest.mark.parametrize("leaving", [[], ["quit"]])
def test_unsealed_cards_outlast_leaving_and_only_their_writer_gets_them_back(hall, leaving):
    id = ruling(hall)
    sit(hall, id, [LIFT, *PLOT, "w sci bob", *leaving])
    told = said(hall, id, LIFT, "switch", LIFT, "seal", LIFT, "1 sci", "Schools", "seal")
    bobs, _, anns = told.rpartition("Only Ann may look")
    assert "Loans" not in bobs.partition("Only Bob may look")[2]
    assert "You had begun this move" in anns
    [_, sealed] = [move for move in moves(hall, id) if move["do"] == "declare"]
    assert [(each["title"], each["target"]) for each in sealed["edicts"]] == [
        ("Loans", "Bob"),
        ("Schools", "Bob"),
    ]


def test_an_unfinished_march_goes_on_where_it_was_left_and_then_is_forgotten(hall):
    id = facing(hall)
    sit(hall, id, ["move crag"])
    assert "Who goes?" in said(hall, id, "3 warriors", "yes")
    assert moves(hall, id)[0]["units"] == {"warrior": 3}
    assert "begun" not in said(hall, id)


def test_an_answer_that_was_taken_back_does_not_return(hall):
    id = facing(hall)
    sit(hall, id, ["summon", "back"])
    assert "begun" not in said(hall, id)


def test_saved_answers_are_kept_only_as_far_as_they_still_fit(hall):
    id = ruling(hall, rules={"table": {"gm": True}})
    sit(hall, id, [LIFT, *PLOT, "w terr me 2 science", "Fields"])
    hall.open(id).submit("gm", {"do": "adjust", "country": "Ann", "pool": "science", "amount": -1})
    sit(hall, id, [LIFT, "2 might", "Meadows", "seal"])
    assert titles(hall, id) == ["Loans", "Meadows"]


@pytest.mark.parametrize("slip", [["seal now"], ["advice", ""]])
def test_a_slip_drops_no_written_card(hall, slip):
    id = ruling(hall)
    sit(hall, id, [LIFT, *PLOT, *slip, "seal"])
    assert titles(hall, id) == ["Loans"]


def test_nobody_undoes_anothers_seal(hall):
    position = {"countries": {"Ann": {"stats": {"might": 4}}, "Bob": {"income": 1}}}
    id = table(hall, "nanoregent", position=position)
    assert "Undo stops" in said(hall, id, LIFT, "w might", "", "Drill", "seal", "undo")
    assert titles(hall, id) == ["Drill"]


def test_a_story_is_saved_though_the_game_moves_on_and_is_not_replaced_unasked(hall):
    id = ruling(hall)
    sit(hall, id, [LIFT, "w sci", "", "Schools", "seal", LIFT, "seal"])

    def slowly():
        for seat in ("Ann", "Bob"):
            assert hall.open(id).submit(seat, {"do": "declare", "edicts": []})["outcome"] == "done"
        return "We learnt to read."

    told = said(hall, id, LIFT, "tell", "", slowly, LIFT, "tell", "", "")
    assert "Its story: We learnt to read. Replace it?" in told
    assert hall.open(id).now.match.state()["chronicle"][0]["story"] == "We learnt to read."


def test_any_entry_of_the_chronicle_can_be_given_a_story(hall):
    position = {"countries": {"Ann": {"stats": {"might": 20}}, "Bob": {}}}
    id = table(hall, "nanoregent", ["Ann", SeatOrder("Bob", "easy")], position=position)
    months = [line for n in range(9) for line in ("w story me 1 might", f"Deed {n}", "seal")]
    sit(hall, id, [*months, "tell earlier deed 0", "Long ago."])
    assert hall.open(id).now.match.state()["chronicle"][0]["story"] == "Long ago."


def test_a_mistake_is_answered_only_with_what_the_menu_shows(hall):
    menu, _, told = said(hall, facing(hall), "xyzzy", "12").partition("> xyzzy")
    assert "3 Move 5 Upgrade" in menu
    assert "Choose from 'Build', 'Summon', 'Move', 'Upgrade', 'Buy', 'End turn', 'Resign'." in told
    assert "Choose from 1, 2, 3, 5, 6, 7 or 8." in told


@pytest.mark.parametrize(
    ("labels", "typed"), [(["1", "10", "2"], "2"), (["Oak", "Elm", "2 Rivers"], "2 Rivers")]
)
def test_a_name_with_a_number_is_not_taken_for_a_place_in_the_list(labels, typed):
    talk, _ = talk_of([typed])
    assert talk.run(lambda: talk.choose("Where?", [Option(n, n) for n in labels])) == typed


@pytest.mark.parametrize(
    ("typed", "points"),
    [("route 6", {"a": 6}), ("route 66 2", {"a": 2}), ("2 wise", {"b": 9}), ("3 2 wise", {"b": 3})],
)
def test_a_number_in_an_aspects_name_is_not_taken_for_points(typed, points):
    assert answers.amounts(typed, {"a": "Route 66", "b": "2 Wise"}, {"a": 9, "b": 9}) == points
