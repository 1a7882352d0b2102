"""Nothing that was typed is lost without a word, and nothing is played that was not meant."""

import pytest

from crownlands.tables.options import SeatOrder
from crownlands.terminal.io import answers
from crownlands.terminal.io.menu import MenuItem
from tests.saved_games import make_move
from tests.terminal.rigs import moves, prompter_of, said, sit, table
from tests.terminal.test_colonise import facing
from tests.terminal.test_court import LIFT, ruling

PLOT = ["w create bob In Debt", "1 might", "Loans"]


def titles(service, id, seat="Ann"):
    return [edict["title"] for edict in service.open(id).state.match.view(seat)["edicts"][seat]]


@pytest.mark.parametrize("leaving", [[], ["quit"]])
def test_unsealed_cards_outlast_leaving_and_only_their_writer_gets_them_back(service, leaving):
    id = ruling(service)
    sit(service, id, [LIFT, *PLOT, "w sci bob", *leaving])
    told = said(service, id, LIFT, "switch", LIFT, "seal", LIFT, "1 sci", "Schools", "seal")
    bobs, _, anns = told.rpartition("Only Ann may look")
    assert "Loans" not in bobs.partition("Only Bob may look")[2]
    assert "You had begun this move" in anns
    [_, sealed] = [move for move in moves(service, id) if move["do"] == "declare"]
    assert [(each["title"], each["target"]) for each in sealed["edicts"]] == [
        ("Loans", "Bob"),
        ("Schools", "Bob"),
    ]


def test_an_unfinished_march_goes_on_where_it_was_left_and_then_is_forgotten(service):
    id = facing(service)
    sit(service, id, ["move crag"])
    assert "Who goes?" in said(service, id, "3 warriors", "yes")
    assert moves(service, id)[0]["units"] == {"warrior": 3}
    assert "begun" not in said(service, id)


def test_an_answer_that_was_taken_back_does_not_return(service):
    id = facing(service)
    sit(service, id, ["summon", "back"])
    assert "begun" not in said(service, id)


def test_saved_answers_are_kept_only_as_far_as_they_still_fit(service):
    id = ruling(service, rules={"table": {"gm": True}})
    sit(service, id, [LIFT, *PLOT, "w terr me 2 science", "Fields"])
    make_move(
        service.open(id), "gm", {"do": "adjust", "country": "Ann", "pool": "science", "amount": -1}
    )
    sit(service, id, [LIFT, "2 might", "Meadows", "seal"])
    assert titles(service, id) == ["Loans", "Meadows"]


@pytest.mark.parametrize("slip", [["seal now"], ["advice", ""]])
def test_a_slip_drops_no_written_card(service, slip):
    id = ruling(service)
    sit(service, id, [LIFT, *PLOT, *slip, "seal"])
    assert titles(service, id) == ["Loans"]


def test_nobody_undoes_anothers_seal(service):
    position = {"countries": {"Ann": {"stats": {"might": 4}}, "Bob": {"income": 1}}}
    id = table(service, "nanoregent", position=position)
    assert "Undo stops" in said(service, id, LIFT, "w might", "", "Drill", "seal", "undo")
    assert titles(service, id) == ["Drill"]


def test_a_story_is_saved_though_the_game_moves_on_and_is_not_replaced_unasked(service):
    id = ruling(service)
    sit(service, id, [LIFT, "w sci", "", "Schools", "seal", LIFT, "seal"])

    def slowly():
        for seat in ("Ann", "Bob"):
            assert (
                make_move(service.open(id), seat, {"do": "declare", "edicts": []})["outcome"]
                == "done"
            )
        return "We learnt to read."

    told = said(service, id, LIFT, "tell", "", slowly, LIFT, "tell", "", "")
    assert "Its story: We learnt to read. Replace it?" in told
    assert service.open(id).state.match.state()["chronicle"][0]["story"] == "We learnt to read."


def test_any_entry_of_the_chronicle_can_be_given_a_story(service):
    position = {"countries": {"Ann": {"stats": {"might": 20}}, "Bob": {}}}
    id = table(service, "nanoregent", ["Ann", SeatOrder("Bob", "easy")], position=position)
    months = [line for n in range(9) for line in ("w story me 1 might", f"Deed {n}", "seal")]
    sit(service, id, [*months, "tell earlier deed 0", "Long ago."])
    assert service.open(id).state.match.state()["chronicle"][0]["story"] == "Long ago."


def test_a_mistake_is_answered_only_with_what_the_menu_shows(service):
    menu, _, told = said(service, facing(service), "xyzzy", "12").partition("> xyzzy")
    assert "3 Move 5 Upgrade" in menu
    assert "Choose from 'Build', 'Summon', 'Move', 'Upgrade', 'Buy', 'End turn', 'Resign'" in told
    assert "Choose from 1, 2, 3, 5, 6, 7, 8 or 9." in told


@pytest.mark.parametrize(
    ("labels", "typed"), [(["1", "10", "2"], "2"), (["Oak", "Elm", "2 Rivers"], "2 Rivers")]
)
def test_a_name_with_a_number_is_not_taken_for_a_place_in_the_list(labels, typed):
    prompter, _ = prompter_of([typed])
    assert (
        prompter.run(lambda: prompter.choose("Where?", [MenuItem(n, n) for n in labels])) == typed
    )


@pytest.mark.parametrize(
    ("typed", "points"),
    [("route 6", {"a": 6}), ("route 66 2", {"a": 2}), ("2 wise", {"b": 9}), ("3 2 wise", {"b": 3})],
)
def test_a_number_in_an_aspects_name_is_not_taken_for_points(typed, points):
    assert answers.amounts(typed, {"a": "Route 66", "b": "2 Wise"}, {"a": 9, "b": 9}) == points
