"""Alerts through restarts, several workers, failing services and backups."""

import socket
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from crownlands.alerts.addresses import read_address
from crownlands.alerts.policy import Policy
from crownlands.core.errors import IllegalMove
from crownlands.storage import backups, database
from crownlands.tables.access import devices
from crownlands.tables.alerts import address_book, dispatcher
from tests.online import PASS
from tests.saved_games import make_move, service_at
from tests.tables.alerts.conftest import SITE, Rig

DAY = 86400


def test_a_move_that_no_worker_heard_of_is_alerted_once_by_several(rig_on_each_database):
    rig = rig_on_each_database
    table = rig.table()
    rig.add("blue")
    rig.after()
    make_move(table, "red", PASS["colonise"])
    workers, together = [rig.new_worker() for _ in range(4)], threading.Barrier(4)

    def work(worker):
        together.wait()
        worker.work()
        worker.finish_sends()

    with ThreadPoolExecutor(4) as pool:
        for _ in range(3):
            list(pool.map(work, workers))
            rig.now += 2 * dispatcher.LEASE
    assert len(rig.mock.received) == 1
    assert rig.store.addresses.unplanned() == set()
    rig.service.delete(table.id)
    assert rig.store.outbox.at(table.id)[1] == []


def test_an_alert_whose_worker_died_is_sent_when_its_lease_ends(rig):
    table = rig.table("nanoregent")
    rig.add("blue")
    rig.after(0)
    _, [row] = rig.store.outbox.at(table.id)
    assert rig.store.outbox.claim(row, "key", rig.now, rig.now + dispatcher.LEASE)
    assert rig.store.outbox.claim(row, "another key", rig.now, rig.now + dispatcher.LEASE) is None
    assert rig.after(dispatcher.LEASE - 1) == []
    assert len(rig.after()) == 1


def test_a_service_is_left_for_as_long_as_it_asks_and_between_messages(rig):
    rig.table("nanoregent"), rig.table("nanoregent")
    address = rig.add("blue")
    rig.mock.answer_next(429, headers={"Retry-After": "100"})
    assert (rig.after(), rig.after(99), rig.mock.connections) == ([], [], 1)
    assert "fewer messages" in rig.store.addresses.get(address).fault
    assert [len(rig.after(seconds)) for seconds in (1, 0.5, 0.5)] == [1, 0, 1]
    assert rig.store.addresses.get(address).fault == ""


def test_a_failing_address_backs_off_stops_and_starts_again_at_a_test(rig):
    rig.table("nanoregent")
    address = rig.add("blue")
    rig.mock.answer_next(503, times=6)
    rig.after()
    for tries, gap in enumerate(dispatcher.BACKOFF, 1):
        rig.after(gap - 1)
        assert rig.mock.connections == tries
        rig.after(1)
    rig.mock.answer_next(404, times=2)
    for _ in range(3):
        rig.table("nanoregent")
        assert rig.after() == []
    assert rig.store.addresses.get(address).stopped
    assert rig.mock.connections == 6 + 2
    rig.book("blue").test(address)
    assert rig.after(0)[0].startswith("A test")
    assert len(rig.after() + rig.after(DAY)) > 1


def test_a_silent_service_holds_up_no_other(rig):
    rig.table("nanoregent")
    with socket.create_server(("127.0.0.1", 0)) as silent:
        origin = f"http://127.0.0.1:{silent.getsockname()[1]}"
        policy = Policy((origin, rig.mock.origin))
        for n in range(5):
            form = {
                "address": rig.mock.form("slack", n)["address"].replace(rig.mock.origin, origin)
            }
            rig.book("blue").add(read_address("slack", form, policy), SITE)
        rig.add("creator")
        worker = rig.new_worker(policy)
        worker.work()
        rig.now += 5
        worker.work()
        rig.mock.wait_for(1, seconds=5)
        tried = [row.tries for row in rig.store.outbox.at(rig.tables[0].id)[1]]
        assert sum(tried) == dispatcher.AT_ONCE + 1
    worker.finish_sends()


def test_a_mailbox_gets_only_a_code_until_that_comes_back(rig, mail_server):
    rig.table("nanoregent")
    rig.worker, book = rig.new_worker(mail_server.policy), rig.book("blue")
    address = read_address("email", {"address": "blue@example.org"}, mail_server.policy)
    row = book.add(address, SITE)
    book.test(row.id)
    rig.after()
    assert [row.code in mail.text for mail in mail_server.received] == [True]
    with pytest.raises(IllegalMove, match="last 10 minutes"):
        rig.book("other").test(rig.book("other").add(address, SITE).id)
    with pytest.raises(IllegalMove, match="not the code"):
        book.confirm(row.id, "é")
    book.confirm(row.id, row.code)
    rig.after(60)
    assert mail_server.received[1].text.startswith("Your turn")


def test_a_browser_has_a_few_addresses_and_no_other_can_touch_them(rig):
    first = rig.add("blue")
    assert rig.add("blue") == first
    for n in range(2, address_book.MAX_ADDRESSES + 1):
        rig.add("blue", to=n)
    with pytest.raises(IllegalMove, match="limit of 5"):
        rig.add("blue", to=9)
    with pytest.raises(IllegalMove):
        rig.book("other").test(first)
    rig.book("other").remove(first)
    assert len(rig.store.addresses.of("blue")) == address_book.MAX_ADDRESSES


def test_links_follow_the_server_to_a_new_address_but_not_to_localhost(rig):
    address = rig.add("blue")
    for site in ("http://192.168.1.7:8000", "http://localhost:8000"):
        rig.book("blue").seen_at(site)
    assert rig.store.addresses.get(address).site == "http://192.168.1.7:8000"


@pytest.mark.parametrize("adders", [["phone"], ["phone", "creator"]])
def test_linked_devices_share_their_addresses_and_are_alerted_once(rig_on_each_database, adders):
    rig = rig_on_each_database
    table, known = rig.table("nanoregent"), rig.store.devices
    for visitor in adders:
        rig.add(visitor)
    devices.make_link(rig.store, known.browser("phone"), "secret", "A phone")
    token = devices.token_of(known.of("phone")[0], "secret")
    devices.follow(rig.service, known.browser("creator"), token, "A laptop")
    assert [table.id in alert for alert in rig.after() + rig.after(DAY)] == [True]


def test_a_restore_keeps_addresses_and_alerts_each_open_wait_once(rig, tmp_path):
    loud, silenced = rig.table("nanoregent"), rig.table("nanoregent")
    rig.add("blue")
    rig.store.addresses.mute(silenced.id, "blue", muted=True)
    rig.after(0)
    backups.back_up(database.file_url(tmp_path / "games.db"), tmp_path / "backup")
    backups.restore(tmp_path / "backup", restored := database.file_url(tmp_path / "new.db"))
    with service_at(restored) as service:
        assert service.store.outbox.at(loud.id)[1] == []
        again = Rig(service, rig.mock)
        assert [loud.id in alert for alert in again.after() + again.after(DAY)] == [True]
