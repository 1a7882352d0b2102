import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import crownlands
from crownlands.core.records.record import read_record
from crownlands.core.records.replay import verify
from crownlands.games.colonise.engine import economy
from crownlands.setups import reopen
from crownlands.storage.errors import StoreError
from crownlands.tables import chat
from crownlands.tables.access import links, seating
from crownlands.tables.lifecycle import exporting
from tests.saved_games import (
    FREE_WOOD,
    WOOD,
    as_host,
    facing,
    make_move,
    seated,
    service_at,
    sql,
    take_back,
)


def test_a_move_that_cannot_be_saved_is_not_played(db):
    with service_at(db) as service:
        table = facing(service)
        before = table.state.match.state()
        # The move's entry is written before this is missed.
        sql(db, "ALTER TABLE answers RENAME COLUMN table_id TO gone")
        with pytest.raises(StoreError, match="database failed"):
            make_move(table, "red", WOOD, request="key")
        sql(db, "ALTER TABLE answers RENAME COLUMN gone TO table_id")
        assert table.refresh().match.state() == before
        sql(db, "ALTER TABLE entries RENAME COLUMN at TO gone")
        with pytest.raises(StoreError, match="database failed"):
            make_move(table, "red", WOOD)
        assert table.refresh().match.state() == before
        sql(db, "ALTER TABLE entries RENAME COLUMN gone TO at")
        assert make_move(table, "red", WOOD)["outcome"] == "done"
        assert table.state.match.state()["realms"]["red"]["wood"] == 6


def race(db, id, act):
    """What `act` gives in each of three services, all at once."""

    def run(number):
        with service_at(db) as service:
            table = service.open(id)
            together.wait(30)
            return act(service, table, number)

    together = threading.Barrier(3)
    with ThreadPoolExecutor(3) as pool:
        return list(pool.map(run, range(3)))


def test_moves_that_race_each_get_a_place_in_the_log(db):
    with service_at(db) as service:
        table = seated(service, **FREE_WOOD)
        made = race(db, table.id, lambda _, t, n: [make_move(t, "red", WOOD) for _ in range(10)])
        versions = [answer["body"]["version"] for answers in made for answer in answers]
        assert sorted(versions) == list(range(1, 31))
        assert table.refresh().match.state()["realms"]["red"]["wood"] == 35


def test_one_guest_wins_a_race_for_a_seat_or_for_a_link_that_works_once(db):
    def claim(service, table, n):
        return as_host(table, seating.claim, f"guest {n}", "blue", f"Guest {n}")

    def redeem(service, table, n):
        return links.redeem(service.store, table.id, table.state, "token", f"browser {n}")

    with service_at(db) as service:
        table = facing(service)
        as_host(table, seating.offer, "blue")
        outcomes = [answer["outcome"] for answer in race(db, table.id, claim)]
        assert sorted(outcomes) == ["done", "illegal", "illegal"]
        as_host(table, seating.reissue, "blue", "token")
        assert sorted(map(bool, race(db, table.id, redeem))) == [False, False, True]


def too_dear(*_):
    raise crownlands.IllegalMove("Prices have risen.")


@pytest.mark.plain
def test_after_a_rule_fix_an_old_game_goes_on_with_its_history(db, monkeypatch):
    with service_at(db) as service:
        table = facing(service)
        make_move(table, "red", {**WOOD, "count": 3})
        before = table.state.match.state()
    monkeypatch.setattr(economy, "check_cost", too_dear)
    with service_at(db) as service:
        table = service.open(table.id)
        with pytest.raises(crownlands.InvalidRecord, match="move 1"):
            crownlands.load(exporting.record(table, table.state))
        assert table.state.match.state() == before
        assert [event.kind for event in table.state.history.events()] == ["bought"]
        assert make_move(table, "red", {"do": "end"})["outcome"] == "done"


def test_undoing_does_not_change_the_dice_and_the_proof_holds(db):
    with service_at(db) as service:
        table = facing(service)
        for seat in ("red", "blue") * 5:
            make_move(table, seat, WOOD)
            take_back(table, seat)
            make_move(table, seat, {"do": "end"})
        make_move(table, "red", {"do": "resign"})
        assert take_back(table, "red")["body"] == {"detail": "The game is over."}
        record = read_record(exporting.record(table, table.state))
    assert verify(reopen(record), record) == (10, 0)


def test_an_imported_game_goes_on_with_new_dice_and_says_which_are_unproved(db):
    with service_at(db) as service:
        first = facing(service)
        make_move(first, "red", {"do": "end"})
        second = service.open(
            service.import_record(exporting.record(first, first.state), {}, None).id
        )
        assert second.state.match.state() == first.state.match.state()
        assert second.dice_hash != first.dice_hash
        make_move(second, "blue", {"do": "end"})
        make_move(second, "red", {"do": "resign"})
        record = read_record(exporting.record(second, second.state))
    assert verify(reopen(record), record) == (1, 1)


def test_deleting_a_table_leaves_nothing_of_it(db):
    with service_at(db) as service:
        table = facing(service)
        make_move(table, "red", WOOD, request="key")
        service.say(table, chat.Message("Hail", 1), "key")
        service.delete(table.id)
        for name in ("tables", "entries", "tokens", "answers", "messages"):
            assert sql(db, f"SELECT count(*) FROM {name}") == [(0,)]
