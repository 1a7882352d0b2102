"""Turn timers, on a clock that the test winds on."""

import time
from contextlib import closing
from types import SimpleNamespace

import pytest

from crownlands.core.shapes import fit
from crownlands.tables import nudges
from crownlands.tables.hall import Hall
from crownlands.tables.options import TableOrder
from crownlands.tables.store import Store
from tests.online import GAMES, PASS, under_way
from tests.servers import table_order


@pytest.fixture(params=GAMES)
def table(request, tmp_path):
    rules = {"end": {"months": 99}} if request.param == "nanoregent" else None
    order = table_order(request.param, (), timer=600, rules=rules, **under_way(request.param))
    with closing(Hall(Store(f"sqlite:///{tmp_path / 'games.db'}"))) as hall:
        yield hall.open(hall.create(fit(order, TableOrder, "table"), None).id)


def look_after(seconds, table, monkeypatch):
    """The kinds of the table's notes, once the timekeeper has looked at it that much later."""
    monkeypatch.setattr(nudges, "time", SimpleNamespace(time=lambda: time.time() + seconds))
    table.change("spectator", nudges.time_out(table))
    return [entry.note.kind for entry in table.now.history.notes]


def test_time_runs_for_a_whole_turn_and_then_the_player_passes(table, monkeypatch):
    due = table.now.history.due
    if table.setup.game.name == "colonise":
        assert table.submit("red", {"do": "buy", "resource": "wood"})["outcome"] == "done"
    else:
        assert table.submit("blue", PASS["nanoregent"])["outcome"] == "done"
    assert table.now.history.due == {"red": due["red"]}
    assert look_after(500, table, monkeypatch) == []
    assert look_after(601, table, monkeypatch) == ["timeout"]
    assert table.now.history.notes[0].move["do"] == PASS[table.setup.game.name]["do"]
    assert table.now.history.due["blue"] > due["red"]


def test_a_timer_stops_playing_a_game_that_everyone_has_left(table, monkeypatch):
    for _ in range(2 * nudges.DESERTED + 3):
        notes = look_after(601, table, monkeypatch)
    assert notes == ["timeout"] * 2 * nudges.DESERTED + ["deserted"]
    assert (table.options.timer, table.now.history.due) == (0, {})
