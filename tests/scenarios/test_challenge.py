"""The challenge of the day, and the line that tells how it went."""

import re
from datetime import date
from hashlib import sha256

import msgspec
import pytest

import crownlands
from crownlands.catalog import challenge
from tests.online import Person, done
from tests.servers import eventually

DAY = "daily-2026-03-01"


def test_a_day_has_one_challenge_on_any_machine_and_either_build():
    record = challenge.record(DAY)
    drawn = msgspec.json.encode([record[key] for key in ("seats", "map", "position")])

    assert sha256(drawn).hexdigest()[:16] == "d2908261f98d4118"
    assert (record["scenario"]["title"], record["scenario"]["seed"]) == (
        "The challenge of 1 March 2026",
        DAY,
    )
    assert crownlands.load(record).awaiting == ["dice"]
    assert challenge.record_for(date(2026, 3, 2))["map"] != record["map"]


@pytest.mark.slow
def test_the_line_owns_up_to_a_rewind_and_a_second_try_and_a_copy_has_none(server):
    player = Person(server)
    player.http.get("/")

    def line_after_resigning():
        eventually(lambda: player.read()["question"])
        player.play("resign")
        eventually(lambda: player.view()["over"])
        return re.findall("<textarea[^>]*>(Crownlands[^<]*)", player.get().text)

    def start():
        player.id = done(player.http.post(f"/scenarios/{DAY}"))["id"]

    start()
    assert line_after_resigning() == ["Crownlands 2026-03-01 · Lost in round 1 ☆☆☆ · first try"]
    done(player.http.delete(f"/tables/{player.id}"))
    start()
    eventually(lambda: player.read()["question"])
    player.play("end")
    eventually(lambda: player.view()["round"] == 2 and player.read()["question"])
    player.rewind(2)
    assert line_after_resigning()[0].endswith("☆ · try 2 · 1 rewind")
    player.id = done(player.http.post("/tables", json=challenge.record(DAY)))["id"]
    assert line_after_resigning() == []
