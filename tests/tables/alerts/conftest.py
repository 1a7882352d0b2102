"""A server's alerts without its threads, on a clock that a test winds on."""

import time
from functools import partial

import msgspec
import pytest

from crownlands.tables.access import seating
from crownlands.tables.alerts.address_book import AddressBook
from crownlands.tables.alerts.dispatcher import Dispatcher
from crownlands.tables.options import TableOrder
from crownlands.web.views.table.headlines import headline
from tests.online import seat_order, under_way
from tests.saved_games import as_host, service_at

SITE = "https://games.example"


class Rig:
    """The browser "creator" hosts and plays red, and each guest's browser has its seat's name."""

    def __init__(self, service, mock):
        self.service, self.store, self.mock = service, service.store, mock
        self.now, self.tables = time.time(), []
        self.worker = self.new_worker()

    def new_worker(self, policy=None):
        headlines = partial(headline, self.service)
        return Dispatcher(self.service, headlines, policy or self.mock.policy, SITE, self.clock)

    def clock(self):
        return self.now

    def table(self, game="colonise", seats=("red", "blue:guest"), *, fresh=False, **order):
        order = {"game": game, "seats": [*map(seat_order, seats)], **order}
        order |= {} if fresh else under_way(game)
        made = self.service.create(msgspec.convert(order, TableOrder), "creator")
        self.tables.append(table := self.service.open(made.id))
        for seat in (seat.removesuffix(":guest") for seat in seats if seat.endswith(":guest")):
            assert as_host(table, seating.claim, seat, seat, seat)["outcome"] == "done"
        return table

    def book(self, visitor):
        return AddressBook(self.store, visitor, self.clock)

    def add(self, visitor, to="1", channel_of=None):
        address = self.mock.address("slack", to)
        return self.book(visitor).add(address, "http://unused.example", channel_of).id

    def after(self, seconds=5, worker=None):
        """The messages that arrive if the workers look now, and again that much later."""
        worker, before = worker or self.worker, len(self.mock.received)
        for step in (0, seconds):
            self.now += step
            for table in self.tables:
                self.worker.heard(table.id)
            worker.work()
            worker.finish_sends()
        return [each.text for each in self.mock.received[before:]]


@pytest.fixture
def rig(tmp_path, alert_services):
    with service_at(f"sqlite:///{tmp_path / 'games.db'}") as service:
        yield Rig(service, alert_services)


@pytest.fixture
def rig_on_each_database(db, alert_services):
    with service_at(db) as service:
        yield Rig(service, alert_services)
