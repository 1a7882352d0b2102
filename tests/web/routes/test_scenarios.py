"""Starting shipped scenarios over HTTP, and what Home then says."""

import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from crownlands.catalog import challenge, scenarios
from tests.games.colonise.positions import FACING
from tests.online import Person, done, refusal, words
from tests.servers import eventually

FIRST, SECOND = scenarios.shipped()[:2]


def test_presses_together_make_one_table_and_a_win_outlives_it(browser):
    with ThreadPoolExecutor(4) as pool:
        presses = pool.map(browser.post, [f"/scenarios/{FIRST.name}"] * 4)
        [id] = {done(each)["id"] for each in presses}
    assert "They are no secret" in words(browser.get(f"/tables/{id}/dice").text)
    solution = Path(__file__).parents[2] / f"scenarios/solutions/{FIRST.name}.json"

    def read():
        return done(browser.get(f"/api/tables/{id}"))

    for move in json.loads(solution.read_bytes())["moves"]:
        eventually(lambda: read()["question"])
        done(browser.post(f"/api/tables/{id}/moves", json=move))
    eventually(lambda: not read()["view"]["awaiting"])
    done(browser.delete(f"/tables/{id}"))
    home = words(browser.get("/").text)
    assert f"Next · Lesson 2 of 6 {SECOND.title}" in home
    assert "Lessons1 of 6" in home
    assert "No thanks" not in home
    assert "Won in round" in words(browser.get("/scenarios").text)
    assert done(browser.post(f"/scenarios/{FIRST.name}"))["id"] != id


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("%00<b>", "There is no scenario"),
        ("daily-2027-02-30", "There is no scenario"),
        ("daily-9999-01-01", f"Today’s is {challenge.today()}"),
    ],
)
def test_a_name_that_starts_nothing_is_refused(browser, name, reason):
    status, detail = refusal(browser.post(f"/scenarios/{name}"))
    assert status == 400
    assert reason in detail


def test_a_scenario_with_several_seats_for_people_asks_who_plays_them(browser):
    record = scenarios.record("empty-throne")
    assert done(browser.post("/files/record", json=record))["ready"]
    del record["scenario"]["bots"]
    asked = done(browser.post("/files/record", json=record))
    assert not asked["ready"]
    assert [each["bot"] for each in asked["players"]] == ["", "normal", "normal", "normal"]


def test_no_download_gives_a_guest_or_a_spectator_a_rivals_briefing_during_play(server):
    briefings = {"red": "Red’s secret", "blue": "Blue’s secret"}
    scenario = {"title": "Trial", "briefings": briefings}
    host = Person(server).host("colonise", **FACING, scenario=scenario)
    blue, spectator = host.seats("blue"), host.admits("spectator")

    def told(person):
        records = person.api("/record"), person.get("/moment/record", step=0)
        whole, moment = (done(each)["scenario"]["briefings"] for each in records)
        assert whole == moment
        return whole

    assert told(blue) == {"blue": briefings["blue"]}
    assert told(spectator) == {}
    assert told(host) == briefings
    host.play("resign")
    assert told(spectator) == briefings
