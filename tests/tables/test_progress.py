"""Tables that are started from scenarios, and the progress that they earn."""

from contextlib import closing

import msgspec
import pytest

from crownlands import catalog
from crownlands.catalog import scenarios
from crownlands.core.errors import InvalidRecord
from crownlands.core.records.dice import die, new_secret
from crownlands.storage import backups, database
from crownlands.storage.store import Store
from crownlands.tables import progress
from crownlands.tables.access import seating
from crownlands.tables.access.grants import TERMINAL
from crownlands.tables.change import Actor
from crownlands.tables.flow import rewinding
from crownlands.tables.lifecycle import exporting, next_table
from crownlands.tables.options import SeatOrder, TableOrder
from crownlands.tables.service import TableService
from crownlands.tables.table import Table
from tests.games.colonise.positions import FACING
from tests.saved_games import WOOD, as_host, make_move, sample, seated, sql, take_back

END, RESIGN = {"do": "end"}, {"do": "resign"}
DUEL = {
    "format": 1,
    "game": "colonise",
    "seats": ["red", "blue"],
    "rules": catalog.default_rules(catalog.game("colonise")),
    **FACING,
    "moves": [],
    "scenario": {"title": "Duel", "bots": {"blue": "easy"}, "seed": "s", "par": 1},
}
SHIPPED = {
    "duel": ("campaign", DUEL),
    "feast": ("settings", DUEL),
    "midway": ("puzzles", DUEL | {"moves": [{"by": "red", **WOOD}], "table": {"advisor": False}}),
}


@pytest.fixture(autouse=True)
def small_scenarios(monkeypatch):
    """Scenarios that end in a move or two stand in for those that ship."""
    files = {
        name: (scenarios.Shipped(name, kind, "colonise", name, ""), record)
        for name, (kind, record) in SHIPPED.items()
    }
    monkeypatch.setattr(scenarios, "_files", lambda: files)


@pytest.fixture
def open_service(monkeypatch):
    """Opens services whose bots sleep, so that a test makes their moves."""
    monkeypatch.setattr("crownlands.tables.bots.runner.is_quiet", lambda _: True)
    return lambda db: closing(TableService(Store(db)))


@pytest.fixture
def service(open_service, tmp_path):
    with open_service(database.file_url(tmp_path / "games.db")) as opened:
        yield opened


def start(service, name="duel", browser="ada", **more):
    return service.open(service.start_scenario(name, browser, **more).id)


def finish(table, loser="blue", rounds=0):
    for seat in ["red", "blue"] * rounds + ["red"] * (loser == "blue"):
        assert make_move(table, seat, END)["outcome"] == "done"
    assert make_move(table, loser, RESIGN)["outcome"] == "done"
    return table


def rolls(table):
    return [entry.move["faces"] for entry in table.state.history.line if entry.by == "dice"]


def test_the_best_result_outlives_its_table_and_a_backup(open_service, db, tmp_path):
    with open_service(db) as service:
        seen = []
        for loser, rounds in (("red", 0), ("blue", 4), ("blue", 3), ("blue", 1), ("red", 0)):
            service.delete(finish(start(service), loser, rounds).id)
            seen.append(progress.played(service.store, "ada")["duel"])
        first = seen[0].round
        assert seen == [(0, first), (1, first + 4), (1, first + 3), (2, first + 1), (2, first + 1)]
        assert progress.played(service.store, "bob") == {}
        assert start(service).options.attempt == 6
    backups.back_up(db, tmp_path / "backup")
    # Progress that was made meanwhile is kept too.
    sql(db, "DELETE FROM tables")
    sql(db, "UPDATE progress SET stars = 1")
    sql(db, "INSERT INTO progress VALUES ('bob', 'duel', 1, 3, 1, 0)")
    backups.restore(tmp_path / "backup", db)
    with closing(Store(db)) as store:
        assert progress.played(store, "ada") == {"duel": seen[-1]}
        assert progress.played(store, "bob") == {"duel": (3, 1)}
        assert [progress.next_attempt(store, each, "duel") for each in ("ada", "bob")] == [7, 2]
        store.progress.trim(most=1)
        assert [*map(len, (progress.played(store, each) for each in ("ada", "bob")))] == [0, 1]


def test_a_released_backup_gains_progress_and_loses_nothing(open_service, db, tmp_path):
    released = sample(tmp_path)
    names = ("tables", "entries", "tokens", "messages", "designs", "playtest_files")
    counts = f"SELECT {', '.join(f'(SELECT count(*) FROM {name})' for name in names)}"
    before = sql(database.file_url(released), counts)
    backups.back_up(database.file_url(released), tmp_path / "backup")
    backups.restore(tmp_path / "backup", db)
    assert sql(db, counts) == before
    assert all(before[0])
    with open_service(db) as service:
        finish(start(service))
        assert progress.played(service.store, "ada")["duel"].stars == 3


def test_a_result_is_saved_with_the_last_move_by_whichever_worker_makes_it(service):
    table = start(service)
    make_move(table, "red", END)

    def killed(*_):
        raise SystemExit

    elsewhere = Table(service.store, service.store.tables.get(table.id), killed)
    with pytest.raises(SystemExit):
        make_move(elsewhere, "blue", RESIGN)
    assert progress.played(service.store, "ada")["duel"].stars == 3


def test_the_owner_has_one_progress(service):
    finish(start(service, browser="laptop"), rounds=1)
    finish(start(service, "feast", browser=TERMINAL))
    finish(start(service, browser="stranger"))
    for browser in ("laptop", "phone"):
        service.store.tokens.add_owner(browser)
    played = progress.played(service.store, "phone")
    assert [(name, best.stars) for name, best in played.items()] == [("feast", 3), ("duel", 2)]
    assert start(service, browser="phone").options.attempt == 2


def test_a_guest_earns_their_own_result_in_a_setting(service):
    group = TableOrder("colonise", [SeatOrder("red"), SeatOrder("blue", invite=True)])
    table = start(service, "feast", group=group)
    table.write(Actor(), seating.claim, "zoë", "blue", "Zoë")
    assert service.under_way("zoë") == service.under_way("ada") == {"feast": table.id}
    finish(table, loser="red")
    stars = [progress.played(service.store, each)["feast"].stars for each in ("ada", "zoë")]
    assert (stars, service.under_way("ada")) == ([0, 3], {})

    changed = msgspec.structs.replace(group, rules={"start": {"gold": 99}})
    assert start(service, "feast", group=changed).options.scenario is None
    with pytest.raises(InvalidRecord, match="takes no seats"):
        start(service, "duel", group=group)


def test_copies_and_taken_seats_have_the_same_dice_but_earn_nothing(service):
    taken = start(service)
    as_host(taken, seating.hand_over, "blue", None)
    branch = exporting.branch(taken, taken.state, "red", 0, "Round 1")
    imported = [service.open(service.import_record(r, {}, "ada").id) for r in (DUEL, branch)]
    ordered = seated(service, **FACING, scenario=DUEL["scenario"])
    assert imported[0].options.bots == ordered.options.bots == {"blue": "easy"}
    fixed = [[die(new_secret("s"), number, range(1, 7))] for number in range(7)]
    for table in (taken, *imported, ordered):
        assert rolls(finish(table, rounds=3)) == fixed
        assert table.seeded
    assert progress.played(service.store, "ada") == {"duel": None}
    assert service.open(next_table.rematch(service.store, taken, "ada")).options.scenario is None

    seats = [SeatOrder("red"), SeatOrder("blue", player="Bea")]
    order = TableOrder("colonise", seats, **FACING, scenario=taken.setup.scenario)
    episode = service.open(next_table.next_episode(service.store, taken, order, "ada"))
    assert (episode.seeded, episode.options.bots) == (False, {})


def test_opening_moves_stand_and_a_rematch_begins_after_them(service):
    table = start(service, "midway")
    begun = table.state.match.state()
    assert (table.state.people_have_moved, table.options.advisor) == (False, False)
    assert take_back(table, "red")["body"] == {"detail": "There is nothing to undo."}
    assert "came with the scenario" in as_host(table, rewinding.rewind, 1, 1)["body"]["detail"]
    finish(table, rounds=1)
    again = service.open(next_table.rematch(service.store, table, "ada"))
    assert (again.state.match.state(), again.options.attempt) == (begun, 2)
    assert rolls(finish(again, rounds=1)) == rolls(table)
    saved = exporting.record(table, table.state)
    imported = service.open(service.import_record(saved, {}, "ada").id)
    assert imported.options.opening == table.options.opening > 0
