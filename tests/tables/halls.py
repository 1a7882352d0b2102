"""A hall in the test's own process."""

from contextlib import closing

import msgspec

from crownlands.tables.hall import Hall
from crownlands.tables.options import TableOrder
from crownlands.tables.store import Store
from tests.servers import table_order


def hall_on(db, *changed):
    return closing(Hall(Store(db), *changed))


def seated(hall, *seats, game="colonise", **order):
    wanted = msgspec.convert(table_order(game, seats, **order), TableOrder)
    return hall.open(hall.create(wanted, "keeper").id)
