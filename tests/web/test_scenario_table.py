"""A scenario at a table: whose briefing and goals are shown, a lesson's steps, and the ending."""

import re

import pytest

import crownlands
from crownlands.catalog import scenarios
from crownlands.catalog.goals import goals_of
from crownlands.catalog.lessons import ASTRAY, guidance
from crownlands.catalog.results import result_of
from crownlands.core.records.steps import Step, steps_left
from tests.online import Person, done, words
from tests.servers import eventually

END = {"do": "end"}
FARM, MINE = ({"do": "build", "province": "a", "building": kind} for kind in ("farm", "mine"))


def record(victory, scenario=None, seats=("red", "blue"), **game):
    return {
        "format": 1,
        "game": "colonise",
        "seats": list(seats),
        "map": {"borders": [["a", "b"], ["b", "c"], ["c", "d"]]},
        "rules": {"victory": victory, "game": game},
        "position": {"provinces": {"a": {"owner": "red"}, "d": {"owner": "blue"}}},
        "scenario": {"title": "Trial", **(scenario or {})},
    }


def passed_to_the_end(match):
    while not match.over:
        [seat] = match.awaiting
        match.roll() if seat == "dice" else match.play({"by": seat, **END})
    return match


def told(match, seat):
    return [goal.told for goal in goals_of(match.setup, match.engine, seat)]


def importing(server, written):
    person = Person(server)
    person.http.get("/")
    person.id = done(person.http.post("/tables", json=written))["id"]
    return person


def region(person, id):
    regions = done(person.post("/regions"))["regions"]
    return next(each for each in regions if re.match(rf'\s*<\w+ id="{id}"', each))


@pytest.mark.parametrize(("par", "stars"), [(0, 3), (5, 3), (4, 2), (3, 2), (2, 1)])
def test_stars_fall_as_a_win_comes_later_than_par(par, stars):
    match = crownlands.load(record({"time": {"round": 5, "seats": [1]}}, {"par": par}))
    assert result_of(match.setup, match.engine, "red") is None
    passed_to_the_end(match)
    won, lost = (result_of(match.setup, match.engine, seat) for seat in match.seats)
    assert (won.told, won.stars) == ("Won in round 5", stars)
    assert (lost.told, lost.stars) == ("Lost in round 5", 0)


@pytest.mark.parametrize("seats", [("red", "blue"), ("blue", "red")])
def test_the_round_to_win_by_is_the_last_in_which_a_win_beats_the_rivals_clock(seats):
    ours, theirs = [seats.index("red") + 1], [seats.index("blue") + 1]
    clock = {"time": {"round": 4, "turns": 2, "seats": theirs}}
    match = crownlands.load(record(clock, seats=seats))
    last = int(re.search(r"Win by round (\d+)", told(match, "red")[-1])[1])
    for ready, winner in ((last, "red"), (last + 1, "blue")):
        race = record({**clock, "ours": {"round": ready, "seats": ours}}, seats=seats)
        assert passed_to_the_end(crownlands.load(race)).winners == [winner]


def test_each_seat_is_told_its_own_ways_to_win_and_its_rivals_ways():
    ways = {"pass": {"holds": ["b"], "seats": [2]}, "land": {"share": 60, "turns": 2, "seats": [1]}}
    match = crownlands.load(record(ways, round_limit=9))
    limit = "It ends after round 9 (now round 1)"
    assert told(match, "red") == [
        "Hold 3 Provinces for 2 turns (1/3)",
        "Do not let blue take b",
        limit,
    ]
    assert told(match, "blue") == [
        "Hold b",
        "Do not let red hold 3 Provinces for 2 turns (1/3)",
        limit,
    ]


def test_many_rivals_are_not_all_named():
    seats = ("red", "blue", "green", "gold", "grey")
    written = record({"keep": {"holds": ["b"], "seats": [2, 3, 4, 5]}}, seats=seats, max_seats=5)
    written["map"]["borders"] += [["d", "e"], ["e", "f"]]
    written["position"]["provinces"] = {
        at: {"owner": seat} for at, seat in zip("acdef", seats, strict=True)
    }
    assert told(crownlands.load(written), "red") == [
        "Take every Province from your rivals",
        "Do not let any rival take b",
    ]


def test_a_round_that_has_come_is_no_progress_towards_a_goal():
    match = crownlands.load(record({"keep": {"holds": ["b"], "round": 1}}))
    assert told(match, "red") == ["Hold b in round 1"]


@pytest.mark.parametrize(
    ("moves", "left"),
    [
        ([MINE], [0, 2, 3]),
        ([MINE, FARM, END], [3]),
        ([FARM, END], [1, 2, 3]),
        ([FARM, END, MINE, END, END], []),
        ([FARM | {"province": "b"}], [0, 1, 2, 3]),
    ],
)
def test_a_turns_steps_count_in_any_order_and_its_end_counts_last(moves, left):
    steps = [Step("Do it.", move) for move in (FARM, MINE, END, END)]
    assert steps_left(steps, moves, ["end"]) == left


def test_a_march_with_too_few_and_a_pass_are_not_the_step():
    march = {"do": "move", "from": "a", "to": "b", "units": {"warrior": 3}}
    edict = {"title": "Ours", "outcome": "territory", "points": {"might": 4}}
    steps = [Step("Go.", march), Step("Seal.", {"do": "declare", "edicts": [edict]})]
    short = [march | {"units": {"warrior": 2}}, {"do": "declare", "edicts": []}]
    own = {"do": "declare", "edicts": [edict | {"title": "Mine", "points": {"science": 2}}]}
    assert steps_left(steps, short, ["declare"]) == [0, 1]
    assert steps_left(steps, [march | {"units": {"warrior": 4}}, own], ["declare"]) == []


@pytest.mark.parametrize("move", [{}, {"do": 3}, {"do": "end", "by": "red"}, END | {"To": "a"}])
def test_a_step_that_has_no_moves_shape_is_refused(move):
    with pytest.raises(crownlands.InvalidRecord, match=r"step 1 needs a move|'To' in step 1"):
        crownlands.load(record({}, {"steps": [{"say": "Go.", "move": move}]}))


def test_a_step_too_large_to_compare_with_every_move_is_refused():
    step = {"say": "Go.", "move": END | dict.fromkeys(map(str, range(200)), 1)}
    with pytest.raises(crownlands.InvalidRecord, match="step 1 is too large: the limit is 100"):
        crownlands.load(record({}, {"steps": [step]}))


@pytest.mark.parametrize("move", [{"do": "fly"}, {"do": "build"}, FARM | {"province": ["a"]}])
def test_a_step_that_can_never_be_taken_leaves_the_player_free(move):
    match = crownlands.load(record({}, {"steps": [{"say": "Go.", "move": move}]}))
    assert guidance(match, [{"by": "red", **END}]).say == ASTRAY


def test_a_lesson_follows_a_player_who_strays_and_undoes(server):
    learner = importing(server, scenarios.record("first-harvest"))
    eventually(lambda: "Step 1 of 5" in words(region(learner, "scenario")))
    assert "Take step 1 of the lesson" in done(learner.post("/advice"))["html"]

    learner.play("build", province="Hollyness", building="woodcutter")
    assert ASTRAY in words(region(learner, "scenario"))
    assert "Start again" in words(region(learner, "scenario"))

    done(learner.post("/undo", by="Rowan"))
    learner.play("build", province="Skerby", building="woodcutter")
    assert "Step 2 of 5" in words(region(learner, "scenario"))
    assert "Step" not in words(region(learner.admits("spectator"), "scenario"))


def test_a_seats_own_briefing_is_shown_to_it_alone_and_stays_text(server):
    scenario = {
        "briefing": "For <b>all",
        "briefings": {"red": "Red <i>secret", "blue": "Blue secret"},
        "bots": {"blue": "idle"},
    }
    player = importing(server, record({}, scenario))
    page = player.get().text
    assert "For &lt;b&gt;all" in page
    assert "Red &lt;i&gt;secret" in page
    assert "Blue secret" not in page + region(player, "briefing-text")
    watcher = player.admits("spectator")
    assert "For &lt;b&gt;all" in watcher.get().text
    assert "secret<" not in watcher.get().text + region(watcher, "briefing-text")


@pytest.mark.parametrize(("par", "shown"), [(3, True), (4, False)])
def test_par_is_told_only_if_a_later_win_is_possible(server, par, shown):
    clock = {"time": {"round": 4, "seats": [2]}}
    player = importing(server, record(clock, {"par": par, "bots": {"blue": "idle"}}))
    assert ("for three stars" in player.get().text) == shown


def test_a_lost_scenario_tells_its_own_ending_and_offers_another_try(server):
    scenario = {"won": "Well done.", "lost": "Too <late>.", "bots": {"blue": "idle"}}
    player = importing(server, record({"time": {"round": 1, "seats": [2]}}, scenario))
    eventually(lambda: player.view()["awaiting"] == ["red"])
    player.play("end")
    eventually(lambda: player.view()["over"])
    ending = words(region(player, "finale"))
    assert "Lost in round 1. Too <late>." in ending
    assert "Try again" in ending
    assert "Well done" not in ending
