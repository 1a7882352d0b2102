"""Saved games, without a server."""

import gzip
from contextlib import closing, contextmanager
from pathlib import Path

import msgspec

from crownlands.storage import database
from crownlands.storage.store import Store
from crownlands.tables.access.grants import Credentials
from crownlands.tables.change import Actor
from crownlands.tables.flow import moves
from crownlands.tables.options import TableOrder
from crownlands.tables.service import TableService
from tests.games.colonise.positions import FACING
from tests.servers import table_order

SAMPLES = Path(__file__).parent / "samples"
WOOD = {"do": "buy", "resource": "wood"}
FREE_WOOD = {"rules": {"prices": {"wood": {"gold": 0}}}, **FACING}


def sample(folder, game="regency"):
    """A SQLite file that the first release wrote."""
    path = folder / f"{game}.db"
    path.write_bytes(gzip.decompress((SAMPLES / game / "database.db.gz").read_bytes()))
    return path


def service_at(db, *changed):
    return closing(TableService(Store(db), *changed))


def seated(service, *seats, game="colonise", **order):
    wanted = msgspec.convert(table_order(game, seats, **order), TableOrder)
    return service.open(service.create(wanted, "creator").id)


def facing(service):
    """Colonise on three Provinces, with red to act."""
    return seated(service, **FACING)


def make_move(table, role, move, **headers):
    return table.write(Actor(role), moves.play, move, **headers)


def take_back(table, role):
    return table.write(Actor(role), moves.undo)


def as_host(table, plan, *args):
    """A change by the browser that made the table."""
    return table.write(Actor(credentials=Credentials("", creator=True)), plan, *args)


@contextmanager
def connection(db):
    """A transaction on the database as it is, with no upgrade."""
    engine = database.engine_for(db)
    try:
        with engine.begin() as opened:
            yield opened
    finally:
        engine.dispose()


def sql(db, statement):
    with connection(db) as opened:
        result = opened.exec_driver_sql(statement)
        return result.all() if result.returns_rows else None
