"""What format 1 stored must open, and mean the same, for ever. Never edit the samples.

Each game's folder has a record, a ruleset and any map, with what they amount to in
`expected.json`, and a database of schema 0004, with what was true of it in `database.json`.
The folder `0005` has one database with all that that schema added. No server is ever started on
it, so its alerts, whose addresses are on loopback, are never sent.
"""

import json
import time
import tomllib
from contextlib import closing

import msgspec
import pytest
from alembic.runtime.migration import MigrationContext

import crownlands
from crownlands import catalog
from crownlands.alerts.addresses import Address
from crownlands.catalog.lessons import guidance
from crownlands.catalog.results import result_of
from crownlands.core.maps.geometry import read_spans
from crownlands.core.records.record import read_record
from crownlands.core.records.replay import verify
from crownlands.core.schedule import Schedule
from crownlands.games.colonise.standing import orders as standing
from crownlands.games.nanoregent.defence import orders as defence
from crownlands.setups import reopen
from crownlands.storage import backups, database
from crownlands.storage.designs import Designs, keeper_for
from crownlands.storage.store import Store
from crownlands.tables import progress
from crownlands.tables.access import devices
from crownlands.tables.access.grants import digest
from crownlands.tables.flow import surrender, timers
from crownlands.tables.lifecycle import exporting
from crownlands.tables.reader import TableReader
from crownlands.workshop.scenario_review import playable
from tests.online import Person, done, words
from tests.saved_games import SAMPLES, connection, make_move, sample, service_at
from tests.servers import Server, eventually

each_game = pytest.mark.parametrize("game", catalog.game_names())


def stored(game, name):
    return json.loads((SAMPLES / game / name).read_text("utf-8"))


def holds(now, then):
    """A later release may add keys, but may not change or drop one."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    return now == then


@each_game
def test_a_record_replays_to_its_stored_state(game):
    path = SAMPLES / game / "record.json"
    assert crownlands.load(path).state() == stored(game, "expected.json")["record"]


@pytest.mark.parametrize(
    "name", ["colonise/record-system", "nanoregent/record-open", "nanoregent/setting"]
)
def test_a_record_with_the_optional_mechanics_replays_to_its_stored_state(name):
    state = json.loads((SAMPLES / f"{name}-state.json").read_text("utf-8"))
    assert crownlands.load(SAMPLES / f"{name}.json").state() == state


def test_a_setting_keeps_its_scenario():
    setting = stored("nanoregent", "setting.json")
    assert crownlands.load(setting).record()["scenario"] == setting["scenario"]


def test_a_scenario_with_every_key_is_taught_rolled_and_won_as_it_was(tmp_path):
    file, then = stored("colonise", "scenario.json"), stored("colonise", "scenario-won.json")
    with service_at(database.file_url(tmp_path / "games.db")) as service:
        table = service.open(service.import_record(file, {}, "creator").id)
        made = []
        for step in file["scenario"]["steps"]:
            told = guidance(table.state.match, made)
            assert told.say == step["say"]
            make_move(table, "Zoë", told.move)
            made.append(told.move)
        eventually(lambda: table.state.match.over)
        match, record = table.state.match, exporting.record(table, table.state)
    assert record["scenario"] == file["scenario"]
    assert (record["moves"], match.state()) == (then["moves"], then["state"])
    assert record["dice"]["secret"] == then["secret"]
    result = result_of(match.setup, match.engine, "Zoë")
    assert (result.told, result.stars) == ("Won in round 2", 2)


def test_a_province_in_several_pieces_keeps_them_all():
    map = stored("colonise", "map-pieces.json")
    kept = crownlands.new_match("colonise", map=map).record()["map"]
    assert (kept["borders"], kept["geometry"]) == (map["borders"], map["geometry"])
    spans = read_spans(kept["geometry"]["land"]["Ashby"])
    assert (len(spans), {(16, 1, 15), (16, 30, 39), (2, 1, 11)} <= {*spans}) == (43, True)


def test_a_record_keeps_its_schedule(tmp_path):
    file = stored("nanoregent", "record-with-schedule.json")
    with service_at(database.file_url(tmp_path / "games.db")) as service:
        table = service.open(service.import_record(file, {}, "creator").id)
        schedule = Schedule(["wednesday", "sunday"], "20:00", "Europe/London", early=False)
        assert table.options.schedule == schedule
        assert exporting.record(table, table.state)["table"] == file["table"]


def test_the_dice_of_a_record_are_still_proved():
    record = read_record(stored("regency", "record.json"))
    rolls = sum(move["do"] == "roll" for move in stored("regency", "record.json")["moves"])
    assert verify(reopen(record), record) == (rolls, 0)


@each_game
def test_a_ruleset_and_a_map_mean_what_they_did(game):
    folder, expected = SAMPLES / game, stored(game, "expected.json")
    map = folder / "map.json" if catalog.game(game).has_map else None
    record = crownlands.new_match(game, rules=folder / "ruleset.toml", map=map).record()
    assert holds(record["rules"], expected["ruleset"])
    assert record.get("map") == expected.get("map")


@pytest.mark.parametrize("folder", [*catalog.game_names(), "0005"])
def test_the_manual_gives_the_format_of_the_sample_databases(folder, tmp_path):
    with connection(database.file_url(sample(tmp_path, folder))) as opened:
        format = MigrationContext.configure(opened).get_current_revision()
    assert f"`{format}`" in (SAMPLES.parents[1] / "docs/formats.md").read_text("utf-8")


@each_game
@pytest.mark.slow
def test_a_database_opens_whole_and_its_game_goes_on(game, tmp_path):
    then, db = stored(game, "database.json"), database.file_url(sample(tmp_path, game))
    with service_at(db) as service:
        table = service.open(then["table"])
        assert table.state.match.state() == then["state"]
        assert crownlands.load(exporting.record(table, table.state)).state() == then["state"]

    with Server(tmp_path, db=db) as server:
        host, guest, newcomer = (Person(server, then["table"]) for _ in range(3))
        with closing(host.http), closing(guest.http), closing(newcomer.http):
            for name, person in (("Ada", host), ("Zoë", guest)):
                person.http.cookies["crownlands"] = then["cookies"][name]
                assert person.view() == then["views"][name]
            done(newcomer.follow(then["invitation"]))
            panels = [person.panel() for person in (host, guest, newcomer)]
            assert all("Zoë" in panel and "Hail, all!" in panel for panel in panels)
            assert ["Peace, between us?" in panel for panel in panels] == [True, True, False]
            bearer = {"Authorization": f"Bearer {then['token']}"}
            read = server.http.get(f"/api/tables/{then['table']}", headers=bearer)
            assert done(read)["view"] == newcomer.view()

            the_workshop_is_as_it_was(host.http, game, then)
            assert catalog.game(game).title in words(host.get().raise_for_status().text)
            version = guest.read()["version"]
            host.play(**then["next_move"])
            assert guest.read()["version"] > version
    assert server.log.read_text() == ""


def the_workshop_is_as_it_was(http, game, then):
    def get(path, **query):
        return http.get(path, params=query).raise_for_status()

    assert "Ærø’s rules" in words(get(f"/games/{game}/new").text)
    done(http.post(f"/workshop/{game}/rules/open", json={"name": "saved:Ærø’s rules"}))
    rules = tomllib.loads(get(f"/workshop/{game}/rules/export").text)
    assert rules == {"format": 1, **then["saved"]["ruleset"]}
    if "map" in then["saved"]:
        assert get(f"/workshop/{game}/map/export", saved="Île Verte").json() == then["saved"]["map"]
    assert get(f"{then['playtest']}/files/figures.json").json()["moves"] == then["moves_playtested"]
    assert "bot playtest" in words(get(f"{then['playtest']}/report").text).lower()


def test_a_database_of_0005_opens_whole(tmp_path):
    then = stored("0005", "database.json")
    with closing(Store(database.file_url(sample(tmp_path, "0005")))) as store:
        all_that_0005_added_is_as_it_was(store, then)
        waiting = store.outbox.at(then["tables"]["wait"]["id"])[1]
        told = {(row.kind, store.addresses.get(row.address_id).service) for row in waiting}
        assert told == {("turn", "ntfy"), ("deadline", "ntfy")}
        due = then["tables"]["wait"]["due"]["blue"]
        assert {row.id for row, _ in store.outbox.due(due)} == {row.id for row in waiting}


def test_it_restores_as_a_backup_and_its_orders_and_deadlines_go_on(db, tmp_path, monkeypatch):
    then = stored("0005", "database.json")
    ids = {name: table["id"] for name, table in then["tables"].items()}
    assert backups.restore(sample(tmp_path, "0005"), db) == len(ids)
    with closing(Store(db)) as store:
        all_that_0005_added_is_as_it_was(store, then)
        assert store.outbox.at(ids["wait"])[1] == []

    clock = time.time
    shift = then["tables"]["month"]["due"][""] + 1 - clock()
    monkeypatch.setattr(time, "time", lambda: clock() + shift)
    monkeypatch.setattr(timers, "RECONNECT", 0)
    with service_at(db) as service:
        month, march = service.open(ids["month"]), service.open(ids["standing"])
        # Its question was put before, so this press ends the turn.
        make_move(march, "red", {"do": "end"})
        assert march.state.awaited == ["blue"]
        eventually(lambda: month.state.match.state()["month"] == 2)
        made = {move["do"]: move for move in exporting.record(month, month.state)["moves"]}
    assert [edict["title"] for edict in made["declare"]["edicts"]] == ["Raid"]
    assert sum(made["oppose"]["points"].values()) == 5


def all_that_0005_added_is_as_it_was(store, then):
    tables = {name: TableReader(store).open(each["id"]) for name, each in then["tables"].items()}
    for name, table in tables.items():
        state, was = table.state, then["tables"][name]
        given = {seat: state.history.orders_of(seat) for seat in state.match.seats}
        assert (state.match.state(), state.history.due) == (was["state"], was["due"])
        assert {seat: each for seat, each in given.items() if each} == was["orders"]

    kept = then["tables"]["standing"]["orders"]["red"]["standing"]
    assert holds(standing.dump(standing.read(kept)), kept)
    for seat in ("blue", "green"):
        kept = then["tables"]["month"]["orders"][seat]["defence"]
        assert holds(defence.read(kept).dump(), kept)
    month = tables["month"]
    assert month.options.schedule == Schedule(["sunday"], "20:00", "Europe/London", early=False)
    assert month.state.ready == {"red": then["tables"]["month"]["orders"]["red"]["seal"]["move"]}
    offer = surrender.offer_to(tables["surrender"].state, "red")
    assert offer.sentence == "blue will resign if the other players accept too."
    scenario = msgspec.to_builtins(tables["scenario"].state.match.setup.scenario)
    assert holds(scenario, stored("colonise", "scenario.json")["scenario"])

    ada, phone, zoe = (store.devices.browser(digest(each)) for each in then["cookies"].values())
    assert ada.visitor == phone.visitor != zoe.visitor
    assert devices.giver_of(store, zoe, then["link"]).cookie == ada.cookie
    assert {*store.tables.ids_for(phone.visitor)} == {table.id for table in tables.values()}
    assert [*store.looks.of(zoe.visitor)] == [month.id]
    assert progress.played(store, phone.cookie) == {"first-harvest": (3, 3)}
    for game, file in then["scenarios"].items():
        saved = Designs(store, keeper_for(store, phone.visitor), game, "scenario").saved()
        assert holds(playable(catalog.game(game), saved[file["scenario"]["title"]]), file)

    rows = [*store.addresses.of(zoe.visitor), *store.addresses.of(ada.visitor)]
    assert {row.service: row.secret for row in rows} == then["addresses"]
    assert [row.table_id for row in rows] == [None, month.id, None]
    for row in rows:
        assert Address(row.service, row.secret).origin.startswith("http://127.0.0.1:")
    assert store.addresses.muted(month.id) == {ada.visitor}
