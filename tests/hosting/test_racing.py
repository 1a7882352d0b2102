"""People at one table press at the same moment, each through a worker process of their own."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

from tests.hosting.test_workers import clients_of
from tests.online import PLOT, Person, done, seat_order, under_way
from tests.saved_games import sql
from tests.servers import Server

SEATS = ("red", "blue:guest", "green:guest")


def test_answers_to_a_rewind_and_presses_for_the_next_game_count_once(tmp_path):
    with Server(tmp_path, "--workers", "2") as server, ExitStack() as stack:
        clients_of(server, stack)  # While a slow worker starts, the other's connection may lapse.
        host = Person(server).host(
            "nanoregent", *SEATS, **under_way("nanoregent", ("red", "blue", "green"))
        )
        guests = [host.seats("blue"), host.seats("green")]
        workers = clients_of(server, stack).values()

        def race(people, part, **body):
            def press(worker, person):
                cookie = {"Cookie": f"crownlands={person.http.cookies['crownlands']}"}
                return done(worker.post(f"/tables/{host.id}{part}", json=body, headers=cookie))

            with ThreadPoolExecutor(2) as pool:
                return list(pool.map(press, workers, people))

        for guest in guests:
            guest.play("declare", edicts=[])
        host.play("declare", edicts=[PLOT])
        host.play("reveal")
        race([host, host], "/players/rewind", step=3, last=host.buttons("rewind")[0]["last"])
        race(guests, "/players/agree", **guests[0].buttons("agree")[0])
        log = host.log()
        assert [log.count(said) for said in ("asked to", "agreed to", "rewound")] == [1, 2, 1]
        assert host.view()["awaiting"] == ["red", "blue", "green"]

        for person in (host, *guests):
            person.play("finish")
        for way in ("/rematch", "/next"):
            one, other = race([host, host], way, game="nanoregent", seats=[*map(seat_order, SEATS)])
            assert one == other
    assert sql(server.db, "SELECT count(*) FROM tables") == [(3,)]
    assert server.log.read_text() == ""
