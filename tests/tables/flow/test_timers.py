"""Turn timers, on a clock that the test winds on."""

import time
from contextlib import closing
from types import SimpleNamespace

import pytest

from crownlands.core.shapes import fit
from crownlands.storage.store import Store
from crownlands.tables import change, state
from crownlands.tables.access.grants import TERMINAL
from crownlands.tables.flow import host_actions, timers
from crownlands.tables.options import TableOrder
from crownlands.tables.reader import TableReader
from crownlands.tables.service import TableService
from tests.games.regency.pages.tables import MARCHES, WITH_GM
from tests.online import GAMES, PASS, under_way
from tests.saved_games import as_host, make_move, seated, service_at, sql
from tests.servers import eventually, table_order


@pytest.fixture(params=GAMES)
def table(request, tmp_path):
    rules = {"end": {"months": 99}} if request.param == "nanoregent" else None
    order = table_order(request.param, (), timer=600, rules=rules, **under_way(request.param))
    with closing(TableService(Store(f"sqlite:///{tmp_path / 'games.db'}"))) as service:
        yield service.open(service.create(fit(order, TableOrder, "table"), None).id)


def look_after(seconds, table, monkeypatch):
    """The kinds of the table's notes, once the timer's thread has looked at it that much later."""
    monkeypatch.setattr(host_actions, "time", SimpleNamespace(time=lambda: time.time() + seconds))
    as_host(table, host_actions.time_out)
    return [entry.note.kind for entry in table.state.history.notes]


def test_time_runs_for_a_whole_turn_and_then_the_player_passes(table, monkeypatch):
    due = table.state.history.due
    if table.setup.game.name == "colonise":
        assert make_move(table, "red", {"do": "buy", "resource": "wood"})["outcome"] == "done"
    else:
        assert make_move(table, "blue", PASS["nanoregent"])["outcome"] == "done"
    assert table.state.history.due == {"red": due["red"]}
    assert look_after(500, table, monkeypatch) == []
    assert look_after(601, table, monkeypatch) == ["timeout"]
    assert table.state.history.notes[0].move["do"] == PASS[table.setup.game.name]["do"]
    assert table.state.history.due["blue"] > due["red"]


def test_a_timer_stops_playing_a_game_that_everyone_has_left(table, monkeypatch):
    for _ in range(2 * host_actions.DESERTED + 3):
        notes = look_after(601, table, monkeypatch)
    assert notes == ["timeout"] * 2 * host_actions.DESERTED + ["deserted"]
    assert (table.options.timer, table.state.history.due) == (0, {})


def held(service, game):
    """A table whose dice wait, as an Aspect that is in use could be struck."""
    order = {"rules": WITH_GM, **MARCHES}
    if game == "nanoregent":
        order = {"rules": WITH_GM[game], **under_way(game)}
    table = seated(service, game=game, assist="full", **order)
    edict = {"title": "Boast", "points": {"might": 1, "red:Proud": 1}, "outcome": "science"}
    make_move(table, "red", {"do": "declare", "edicts": [edict]})
    as_host(table, host_actions.skip, "blue", None)
    eventually(lambda: table.state.match.awaiting == ["dice"])
    return table


def rolled(table):
    return any(entry.by == "dice" for entry in table.state.history.line)


@pytest.mark.parametrize("game", ["nanoregent", "regency"])
@pytest.mark.parametrize("deadline", ["stored", "missing"])
def test_the_server_rolls_held_dice_after_a_restart(tmp_path, monkeypatch, game, deadline):
    db = f"sqlite:///{tmp_path / 'games.db'}"
    monkeypatch.setattr(state, "HELD", 0)
    with monkeypatch.context() as patch, service_at(db) as service:
        patch.setattr(timers.TimerWatcher, "expire", lambda *_: None)
        if deadline == "missing":
            patch.setattr(change, "deadlines", lambda before, after: {})
        table = held(service, game)
    with service_at(db) as service:
        if deadline == "stored":
            eventually(lambda: rolled(TableReader(service.store).open(table.id)))
        assert eventually(lambda: rolled(service.open(table.id)))


@pytest.mark.parametrize(
    ("here", "timer", "waited", "rolls"),
    [
        ("red", 0, 0, False),
        ("red", 0, 61, True),
        (TERMINAL, 0, 61, False),
        (TERMINAL, 60, 61, True),
    ],
)
def test_held_dice_are_left_for_a_while_to_those_at_the_table(
    tmp_path, monkeypatch, here, timer, waited, rolls
):
    expire = timers.TimerWatcher.expire
    monkeypatch.setattr(timers.TimerWatcher, "expire", lambda *_: None)
    monkeypatch.setattr(state, "HELD", -waited)
    with service_at(f"sqlite:///{tmp_path / 'games.db'}") as service:
        table = held(service, "nanoregent")
        as_host(table, host_actions.set_timer, timer)
        service.presence.hold("a page", table.id, (here,))
        eventually(lambda: service.presence.at(table.id))
        expire(timers.TimerWatcher(service.store, service.open), table.id)
        assert rolled(table) == rolls


def test_a_damaged_table_that_is_due_is_not_read_over_and_over(service, tmp_path):
    id = seated(service, timer=600).id
    sql(f"sqlite:///{tmp_path / 'games.db'}", "DELETE FROM entries")
    watcher = timers.TimerWatcher(service.store, TableReader(service.store).open)
    watcher.expire(id)
    assert watcher._postponed[id] > time.time() + timers.RETRY / 2
