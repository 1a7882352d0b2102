"""What format 1 stored must open, and mean the same, for ever. Never edit the samples.

Each game's folder has a record, a ruleset and any map, with what they amount to in
`expected.json`, and a database, with what was true of it in `database.json`.
"""

import json
import tomllib
from contextlib import closing

import pytest
from alembic.runtime.migration import MigrationContext

import crownlands
from crownlands import catalog
from crownlands.core.records.record import read_record
from crownlands.core.records.replay import verify
from crownlands.setups import reopen
from crownlands.storage import database
from crownlands.tables.lifecycle import exporting
from tests.online import Person, done, words
from tests.saved_games import SAMPLES, connection, sample, service_at
from tests.servers import Server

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


@each_game
def test_the_manual_gives_the_format_of_the_sample_databases(game, tmp_path):
    with connection(database.file_url(sample(tmp_path, game))) as opened:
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
