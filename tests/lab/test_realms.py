"""Playtests of rules that have teams, factions and other ways to win."""

import pytest
from msgspec.structs import replace

import crownlands
from crownlands.cli.lab import summary
from crownlands.core.errors import InvalidRecord
from crownlands.games.colonise import metrics
from crownlands.lab.analysis.measures import Measure, measures
from crownlands.lab.analysis.sides import lineup
from crownlands.lab.analysis.totals import Totals
from crownlands.lab.playtest import Variant
from crownlands.lab.report import realm_findings
from crownlands.lab.run.executor import GameExecutor
from crownlands.lab.run.plan import plan_for
from crownlands.lab.run.playing import RealmResult, play
from crownlands.lab.tournament import TournamentJob, run_tournament
from crownlands.lab.tuning.goals import read_goals
from tests.lab.quick import quick, rows, run_plans

FACTIONS = {"factions": {"elves": {}, "<b>dwarves": {}}}


def fixed(winner=1, seats=2, teams=0, bots=("random",), **rules):
    """Games that the seat `winner` wins in round 1, whatever anyone does."""
    victory = {"birthright": {"round": 1, "seats": [winner]}, "hoard": {"stock": {"gold": 999}}}
    rules = {"game": {"max_seats": 8, "teams": teams}, "victory": victory} | rules
    return plan_for("colonise", seats=seats, bots=bots, rules=rules)


def values(shares):
    return {name: each["value"] for name, each in shares.items()}


def headlines(figures):
    return [each["headline"] for each in figures["findings"]]


def test_every_report_gives_wins_by_faction_and_by_victory(tmp_path):
    figures = run_plans(tmp_path, fixed(**FACTIONS), games=30)
    assert values(figures["wins_by_victory"]) == {"birthright": 1, "hoard": 0, "conquest": 0}
    games = rows(tmp_path / "games.csv")
    elves = sum(game["seat_1_faction"] == "elves" for game in games) / 30
    assert values(figures["wins_by_faction"]) == pytest.approx(
        {"elves": elves, "<b>dwarves": 1 - elves}, abs=1e-4
    )
    assert {game["victory"] for game in games} == {"birthright"}
    assert "Nearly every game is won by Birthright." in headlines(figures)
    page, lines = (tmp_path / "report.html").read_text(), "\n".join(summary.playtest(figures))
    assert "Wins by faction" in page
    assert "Wins by victory" in page
    assert "<b>dwarves" not in page
    assert "Games won by Birthright" in lines
    assert "Wins of Elves" in lines


def test_a_report_warns_of_a_bonus_that_can_apply_on_none_of_its_maps(tmp_path):
    bonus = {"to": "defence", "add": 1, "when": {"terrain": "marsh"}}
    plan = replace(fixed(bonuses={"mire": bonus}), maps=({"borders": [["a", "b"]]},))
    findings = run_plans(tmp_path, plan, games=1)["findings"]
    assert "See rules.bonuses.mire." in [each["detail"] for each in findings]


def test_rules_without_them_have_no_such_figures(tmp_path):
    plan = plan_for("colonise", bots=["random"], rules={"game": {"round_limit": 1}})
    figures = run_plans(tmp_path, plan, games=2)
    assert not {"wins_by_faction", "wins_by_victory", "wins_by_team"} & figures.keys()
    assert not {"victory", "seat_1_faction", "seat_1_team"} & rows(tmp_path / "games.csv")[0].keys()


def test_the_round_limit_is_a_way_to_win_even_beside_a_victory_of_its_name():
    rules = {"game": {"round_limit": 1}, "victory": {"round_limit": {"round": 9}}}
    plan = plan_for("colonise", bots=["random"], rules=rules)
    assert Totals(plan).victories == ["round_limit (house rule)", "conquest", "round_limit"]
    assert play(plan, 0).realms.victory == "round_limit"


def test_a_comparison_counts_a_victory_that_only_one_ruleset_has(tmp_path):
    timed = plan_for("colonise", bots=["random"], rules={"game": {"round_limit": 1}})
    differences = run_plans(tmp_path, timed, fixed(), games=20)["comparison"]["differences"]
    [new] = (each for each in differences if each["name"] == "birthright")
    assert (new["before"], new["after"], new["evidence"]) == (0, 1, True)


@pytest.mark.parametrize(("seats", "teams"), [(4, 2), (5, 2), (8, 3)])
def test_a_teams_win_is_no_draw_and_each_bot_plays_a_whole_team(tmp_path, seats, teams):
    plan = fixed(2, seats, teams, ["easy", "random"])
    figures = run_plans(tmp_path, plan, games=teams)
    assert figures["draws"]["value"] == 0
    assert [each["value"] for each in figures["wins_by_team"]] == [n == 1 for n in range(teams)]
    won = [seat % teams == 1 for seat in range(seats)]
    assert [each["value"] for each in figures["wins_by_seat"]] == won
    easy = figures["wins_by_bot"]["easy"]
    assert easy["value"] == easy["even"] == round(1 / teams, 4)
    first = rows(tmp_path / "games.csv")[0]
    assert [float(first[f"seat_{n + 1}_win"]) for n in range(seats)] == won
    assert [first[f"seat_{n + 1}_bot"] == "easy" for n in range(seats)] == [
        first[f"seat_{n + 1}_team"] == "1" for n in range(seats)
    ]
    page = (tmp_path / "report.html").read_text()
    assert "Wins by team" in page
    assert "<b>draws</b>" not in page


def test_bots_that_cannot_each_have_a_team_move_up_by_seats():
    assert lineup("aabb", [[0, 2], [1, 3]], 1) == [3, 0, 1, 2]
    assert lineup("abab", [[0, 2], [1, 3]], 1) == [1, 0, 1, 0]


@pytest.mark.parametrize(("seats", "teams", "games"), [(5, 2, 2), (6, 3, 6)])
def test_a_tournament_that_the_seats_decide_rates_teams_of_bots_alike(
    tmp_path, seats, teams, games
):
    job = TournamentJob((Variant("teams", fixed(1, seats, teams)),), ("easy", "random"), games)
    assert job.rotation == games
    figures = run_tournament(job.checked(), tmp_path, GameExecutor())
    assert values(figures["ratings"]) == {"easy": 1500, "random": 1500}
    assert figures["scores"]["easy"]["random"]["value"] == 0.5


@pytest.mark.parametrize(
    ("teams", "land", "share"),
    [(0, [5, 1, 1, 4], 1), (0, [4, 1, 1, 5], 0), (0, [5, 1, 1, 5], None), (2, [5, 3, 1, 4], 0)],
)
def test_the_half_time_leader_is_the_one_side_with_most_land(teams, land, share):
    game = replace(play(fixed(1, 4, teams), 0), realms=RealmResult(half_time=land))
    assert measures(game).get(Measure("half_time")) == share


def test_half_time_is_when_half_the_rounds_have_been_played():
    game = play(plan_for("colonise", rules={"game": {"round_limit": 9}}), 0)
    fifth = next(engine for engine in game.turns() if metrics.period(engine) == 5)
    assert game.realms.half_time == list(metrics.land(fifth).values())
    assert game.realms.half_time != [1, 1]


def test_an_item_counts_only_in_games_whose_factions_and_map_allow_it():
    free = {"cost": {"wood": 1}, "turns": 1}
    rules = {
        "factions": {"elves": {}, "men": {}, "orcs": {}},
        "buildings": {
            "pit": free | {"only": {"faction": "orcs"}},
            "den": free | {"requires": "pit"},
            "grove": free | {"only": {"faction": "elves", "owns": "library"}},
            "hut": free | {"only": {"terrain": "marsh"}},
        },
        "units": {"warg": {"role": "troop", "cost": {"gold": 1}, "only": {"building": "den"}}},
    }
    match = crownlands.new_match(
        "colonise", ["red", "blue"], rules=rules, map={"borders": [["a", "b"]]}
    )
    match.play({"by": "blue", "do": "found", "province": "a", "faction": "elves"})
    match.play({"by": "red", "do": "found", "province": "b", "faction": "men"})
    assert metrics.barred(match.engine) == ["pit", "den", "hut", "warg"]

    plan = fixed()
    totals, game = Totals(plan), play(plan, 0)
    totals.add(replace(game, uses=[{"farm": 2}, {"farm": 1}]))
    totals.add(replace(game, uses=[{}, {}]))
    totals.add(replace(game, uses=[{}, {}], realms=RealmResult(barred=["farm"])))
    bought = totals.figures()["uses"]["farm"]["games"]
    assert (bought["value"], bought["games"]) == (0.5, 2)


def test_a_faction_is_named_if_it_wins_too_often_or_is_never_chosen():
    shares = {"elves": (0.7, 200), "men": (0.3, 200), "orcs": (0, 0)}
    by_faction = {name: {"value": v, "games": n, "even": 0.5} for name, (v, n) in shares.items()}
    found = realm_findings.factions({"wins_by_faction": by_faction}, 200)
    assert [each["headline"] for each in found] == [
        "No bot chose Orcs.",
        "The faction Elves wins more than an even share.",
    ]


def test_the_tuner_aims_at_teams_factions_and_victories():
    plan = fixed(1, 6, 3, **FACTIONS)
    aims = ("even", "factions", "victory:hoard=30%", "half_time=0.7")
    goals = {goal.measure: goal.value for aim in aims for goal in read_goals(aim, plan)}
    assert goals == {
        **{Measure("team", n): 1 / 3 for n in "123"},
        **{Measure("faction", name): 1 / 3 for name in FACTIONS["factions"]},
        Measure("victory", "hoard"): 0.3,
        Measure("half_time"): 0.7,
    }
    with pytest.raises(InvalidRecord, match=r"no victory 'horde'.*hoard"):
        read_goals("victory:horde=0.3", plan)
    for aim in ("factions", "half_time=0.7", "victory:hoard=0.3"):
        with pytest.raises(InvalidRecord, match=" no "):
            read_goals(aim, quick())
