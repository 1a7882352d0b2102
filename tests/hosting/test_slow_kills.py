"""The server is killed again and again, while deadlines pass, orders run and alerts go out."""

from collections import Counter
from contextlib import closing
from datetime import datetime

import pytest

import crownlands
from crownlands.storage.store import Store
from crownlands.tables.lifecycle import exporting
from crownlands.tables.reader import TableReader
from tests.hosting.killing import Nursery
from tests.online import RAID, Person, done, under_way
from tests.saved_games import sql
from tests.servers import eventually

SUNDAYS = {"days": ["sunday"], "time": "20:00", "zone": "Europe/London"}
DAY, WEEK = 86400, 7 * 86400
DEADLINE = datetime.fromisoformat("2027-03-14T20:00Z").timestamp()
BACK = DEADLINE + WEEK + DAY
"""When the server comes back, having missed two deadlines."""
NEXT = datetime.fromisoformat("2027-03-28T20:00+01:00").timestamp()
EACH = 2
"""Tables of each game."""
KILLS = 4
HELD_BACK = 600
"""Seconds for which new alerts wait, so that no kill falls between a send and its record."""


def a_month(server):
    """Red attacks blue, who has left defence orders. Green never comes back. Gives blue."""
    seats = ("red", "blue", "green")
    start = under_way("nanoregent", seats)
    host = Person(server).host(
        "nanoregent", "red", "blue:guest", "green", schedule=SUNDAYS, **start
    )
    guest = host.seats("blue")
    host.play("declare", by="red", edicts=[RAID])
    moves = [{"do": "declare", "edicts": []}, {"do": "orders", "defence": {"defend": 5}}]
    done(guest.post("/moves", by="blue", moves=moves))
    return guest


def a_turn(server):
    """Red leaves a governor in charge. Gives blue, who is next."""
    host = Person(server).host("colonise", schedule=SUNDAYS, **under_way("colonise"))
    guest = host.seats("blue")
    done(host.post("/orders", by="red", do="orders", standing={"do": "govern", "on": True}))
    return guest


@pytest.mark.slow
def test_no_deadline_order_or_alert_is_lost_or_doubled(db, tmp_path, alert_services):
    mock = alert_services
    with Nursery(db, tmp_path, mock.origin) as server, closing(Store(db)) as store:
        server.restart(now=DEADLINE - 2 * DAY, settle=HELD_BACK)
        guests = [begin(server) for _ in range(EACH) for begin in (a_month, a_turn)]
        ids = [guest.id for guest in guests]
        for number, guest in enumerate(guests):
            address = {"service": "slack", **mock.form("slack", to=str(number))}
            done(guest.http.post("/alerts/add", json=address))
        server.kill()

        def closed():
            return not store.tables.overdue(BACK + DAY)

        def waiting(kind):
            return sql(db, f"SELECT tries FROM alert_outbox WHERE kind = '{kind}' AND due > 0")

        def kill_at_the_next_commit(workers):
            before = store.entries.last(ids)
            server.restart(now=BACK, settle=HELD_BACK, workers=workers)
            eventually(lambda: store.entries.last(ids) != before or closed())
            server.kill()

        for kill in range(KILLS):
            kill_at_the_next_commit(1 + kill % 2)
        server.restart(now=BACK, settle=HELD_BACK, workers=2)
        eventually(lambda: closed() and len(waiting("turn")) == len(ids))
        assert mock.received == []

        # One alert is refused, and its retry outlives another kill.
        mock.answer_next(503)
        server.restart(now=BACK + 2 * HELD_BACK, settle=0, workers=2)
        faulty = "SELECT 1 FROM alert_addresses WHERE fault <> ''"
        eventually(lambda: waiting("turn") == [(1,)] and sql(db, faulty))
        server.restart(now=BACK + DAY, settle=0, workers=2)
        eventually(lambda: not waiting("turn"))
        server.restart(now=NEXT - DAY / 2, settle=0, workers=2)
        eventually(lambda: not waiting("deadline"))
        server.kill()

        told = Counter((each.to, "left for your turn" in each.text) for each in mock.received)
        assert told == {(str(n), reminds): 1 for n in range(len(ids)) for reminds in (False, True)}
        for table in map(TableReader(store).open, ids):
            history = table.state.history
            record = exporting.record(table, table.state)
            assert crownlands.load(record).state() == table.state.match.state()
            assert set(history.due.values()) == {NEXT}
            assert [entry.note.kind for entry in history.notes].count("timeout") == 1
            made = Counter(move["do"] for move in record["moves"])
            if table.setup.game.name == "colonise":
                assert (made["end"], made["build"] > 0) == (1, True)
            else:
                [defence] = (move for move in record["moves"] if move["do"] == "oppose")
                assert (made["declare"], made["reveal"], sum(defence["points"].values())) == (
                    3,
                    1,
                    5,
                )
