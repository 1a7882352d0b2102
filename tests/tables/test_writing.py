"""A change is checked against the table in memory, which another process may have left behind."""

import asyncio
import sqlite3
import threading
from contextlib import closing, contextmanager

import pytest
from sqlalchemy import Engine, event

from crownlands.storage.errors import NoSuchTable, StoreError
from crownlands.storage.rows import Grant
from crownlands.storage.store import Store
from crownlands.tables.access import seating
from crownlands.tables.access.grants import Credentials, digest
from crownlands.tables.bots.runner import BotRunner
from crownlands.tables.change import SERVER, Actor
from crownlands.tables.errors import Forbidden, Unauthorized
from crownlands.tables.flow import host_actions, moves
from crownlands.tables.reader import TableReader
from tests.games.colonise.positions import FACING
from tests.online import Person, done
from tests.saved_games import FREE_WOOD, WOOD, as_host, facing, make_move, seated, service_at

RED, END = Actor("red"), {"do": "end"}


@pytest.fixture
def address(tmp_path):
    return f"sqlite:///{tmp_path / 'games.db'}"


@pytest.fixture
def twins(address):
    """One table, as two processes hold it. Nothing runs that would refresh either."""
    with service_at(address) as service:
        id = facing(service).id
    with closing(Store(address)) as one, closing(Store(address)) as other:
        yield TableReader(one).open(id), TableReader(other).open(id)


@pytest.fixture(params=["in a thread", "on the event loop"])
def write(request):
    if request.param == "in a thread":
        return lambda table, *args, **named: table.write(*args, **named)
    return lambda table, *args, **named: asyncio.run(table.write_async(*args, **named))


@contextmanager
def statements():
    """The first word of each statement that is run, apart from the timers' own polling."""
    run = []

    def note(connection, cursor, statement, *_):
        if threading.current_thread().name not in ("timers", "tidier"):
            run.append(statement.split()[0])

    event.listen(Engine, "before_cursor_execute", note)
    try:
        yield run
    finally:
        event.remove(Engine, "before_cursor_execute", note)


def wood(table):
    return table.state.match.state()["realms"]["red"]["wood"]


def test_a_move_is_saved_with_no_query_before_it(twins, write):
    with statements() as run:
        assert write(twins[0], RED, moves.play, WOOD, request="key")["outcome"] == "done"
    assert run == ["INSERT", "INSERT"]


def test_a_new_table_is_not_read_back(address):
    with service_at(address) as service, statements() as run:
        table = facing(service)
        assert run.count("SELECT") == 1, "Opening it asks whether its log has grown."
        assert table.state.used == TableReader(service.store).open(table.id).state.used


def test_a_move_that_stale_memory_allows_is_checked_again(twins, write):
    table, other = twins
    make_move(other, "red", END)
    assert write(table, RED, moves.play, WOOD)["outcome"] == "illegal"
    assert table.state.history.last == other.refresh().history.last


def test_a_move_that_stale_memory_refuses_is_checked_again(twins, write):
    table, other = twins
    make_move(other, "red", END)
    asked = other.state.question("blue")
    assert write(table, Actor("blue"), moves.play, END, question=asked)["outcome"] == "done"


def test_a_change_that_stale_memory_finds_needless_is_checked_again(twins, write):
    table, other = twins
    as_host(other, host_actions.set_timer, 600)
    write(table, Actor(), host_actions.set_timer, 0)
    assert other.refresh().history.options.timer == 0


def test_rights_are_judged_by_the_table_that_is_written_to(twins, write):
    table, other = twins
    red = Actor("red", Credentials("", (Grant("", "red"),)))
    as_host(other, seating.hand_over, "red", "easy")
    with pytest.raises(Forbidden, match="not move"):
        write(table, red, moves.play, WOOD)
    as_host(other, seating.hand_over, "red", None)
    assert write(table, red, moves.play, WOOD, request="key")["outcome"] == "done"
    as_host(other, seating.reissue, "red", "a new token")
    for request in ("key", None):
        with pytest.raises(Unauthorized):
            write(table, red, moves.play, WOOD, request=request)


@pytest.mark.parametrize(("seat", "outcome"), [("red", "done"), ("blue", "illegal")])
def test_a_repeat_gets_the_first_answer_from_any_process(twins, write, seat, outcome):
    first = write(twins[0], Actor(seat), moves.play, WOOD, request="key")
    assert first["outcome"] == outcome
    make_move(twins[0], "red", END)
    for table in twins:
        assert write(table, Actor(seat), moves.play, WOOD, request="key") == first
    assert twins[0].refresh().history.made_by(seat) == (2 if seat == "red" else 0)


def test_bots_are_woken_by_any_change_but_their_own(twins, monkeypatch):
    woken = []
    with closing(BotRunner()) as runner:
        monkeypatch.setattr(runner, "wake", woken.append)
        runner.changed(twins[0], Actor("red", kind="bot"))
        assert woken == []
        for actor in (RED, SERVER):
            runner.changed(twins[0], actor)
    assert woken == [twins[0]] * 2


def together(*writes):
    """Red buys wood at each (table, request), all in one round of the event loop."""

    async def run():
        sent = [table.write_async(RED, moves.play, WOOD, request=key) for table, key in writes]
        return await asyncio.gather(*sent, return_exceptions=True)

    return asyncio.run(run())


def test_moves_that_arrive_together_share_a_commit(address):
    with service_at(address) as service:
        tables = [facing(service) for _ in range(6)]
        with statements() as run:
            answers = together(*((table, None) for table in tables))
    assert ([answer["outcome"] for answer in answers], run) == (["done"] * 6, ["INSERT"])


def test_a_conflict_costs_only_its_own_move(db):
    with service_at(db) as service, service_at(db) as other:
        plain, twice, behind, repeated, gone = tables = [
            seated(service, **FREE_WOOD) for _ in range(5)
        ]
        first = make_move(repeated, "red", WOOD, request="key")
        make_move(other.open(behind.id), "red", END)
        other.delete(gone.id)
        *answers, missing = together((twice, "other"), *((table, "key") for table in tables))
        assert [each["outcome"] for each in answers] == ["done"] * 3 + ["illegal", "done"]
        assert (answers[-1], type(missing)) == (first, NoSuchTable)
        for table, held in ((plain, 6), (twice, 7), (repeated, 6), (behind, 5)):
            assert wood(table) == wood(other.open(table.id)) == held


def test_a_failed_commit_plays_none_of_its_moves(address, tmp_path):
    with service_at(address) as service, closing(sqlite3.connect(tmp_path / "games.db")) as db:
        writes = [(facing(service), "key") for _ in range(3)]
        db.execute("CREATE TRIGGER t BEFORE INSERT ON answers BEGIN SELECT * FROM gone; END")
        assert all(isinstance(answer, StoreError) for answer in together(*writes))
        assert [table.refresh().history.made_by("red") for table, _ in writes] == [0, 0, 0]
        db.execute("DROP TRIGGER t")
        assert [answer["outcome"] for answer in together(*writes)] == ["done"] * 3


def test_a_move_whose_sender_has_gone_still_shows(address):
    async def run():
        with service.store.writing():
            task = asyncio.create_task(table.write_async(RED, moves.play, WOOD))
            await asyncio.sleep(0)
            task.cancel()
        return await asyncio.to_thread(told.wait, 30)

    told = threading.Event()
    with service_at(address, lambda *_: told.set()) as service:
        table = facing(service)
        assert asyncio.run(run())
        assert table.state.history.made_by("red") == 1


@pytest.fixture
def elsewhere(server):
    with service_at(server.db) as service:
        yield service


def test_a_token_revoked_by_another_process_stops_at_once(server, elsewhere):
    remote = server.table(**FACING)
    remote.play("red", **WOOD)
    remote.play("red", **WOOD)
    table = elsewhere.open(remote.id)
    as_host(table, seating.reissue, "red", "a new token")
    refused = remote.send("red", **WOOD)
    assert (refused.status_code, refused.headers["WWW-Authenticate"]) == (401, "Bearer")
    assert table.refresh().history.made_by("red") == 2


def test_a_move_is_judged_by_what_another_process_has_written(server, elsewhere):
    remote = server.table(**FACING)
    remote.read("red"), remote.read("blue")
    make_move(elsewhere.open(remote.id), "red", END)
    assert remote.send("blue", "end").status_code == 200
    make_move(elsewhere.open(remote.id), "red", END)
    assert remote.send("red", **WOOD).status_code == 422
    elsewhere.delete(remote.id)
    assert remote.send("blue", "end").status_code == 404


def test_a_browser_moves_for_a_seat_that_it_has_gained_since_its_last_visit(server, elsewhere):
    person = Person(server, server.table(**FACING).id)
    person.http.get("/")
    browser = digest(person.http.cookies["crownlands"])
    elsewhere.store.tokens.add(person.id, Grant("one", "blue", visitor=browser))
    assert person.read()["seat"] == "blue"
    elsewhere.store.tokens.add(person.id, Grant("two", "red", visitor=browser))
    done(person.http.post(f"/api/tables/{person.id}/moves", json=WOOD))


def test_a_large_move_is_made_like_any_other(server):
    remote = server.table(**FACING)
    body = b'{"do": "buy", "resource": "wood"}' + b" " * 20_000
    headers = remote.auth("red") | {"Idempotency-Key": "large"}
    sent = [server.http.post(f"{remote.path}/moves", content=body, headers=headers) for _ in "ab"]
    assert [done(each)["version"] for each in sent] == [1, 1]
