"""Drawing a page of a table: in place if the table is small, and otherwise in a worker process."""

from collections.abc import Callable
from functools import cache
from weakref import WeakKeyDictionary

import msgspec
from fastapi import HTTPException, Request, Response

from crownlands.core.game import Setup
from crownlands.core.support.slow import slow
from crownlands.storage.store import Store
from crownlands.tables.access.grants import Access, Credentials
from crownlands.tables.reader import TableReader
from crownlands.tables.table import Table
from crownlands.web.game_pages import pages_of
from crownlands.web.http.requests import Visit, service_of
from crownlands.web.views.table.scene import PageQuery, Scene

SMALL_ENTRIES = 4000
SMALL_LOG = 6_000_000
"""In bytes, with the snapshots."""
SMALL_SETUP = 30_000
"""In bytes of JSON. A generated map of 60 Provinces is within it, and one of 200 is not."""

View = Callable[[Scene], Response]

_setup_sizes: WeakKeyDictionary[Table, int] = WeakKeyDictionary()


def draw(
    request: Request, visit: Visit, query: PageQuery, view: View, *, whole_campaign: bool = False
) -> Response:
    """Call `view` with the scene that the visitor asked for.

    `view` must pickle. With `whole_campaign`, it may read the other episodes too.
    """
    table, service = visit.table, service_of(request)
    setup = table.laid_out_setup()
    if _is_small(table, setup) and not (whole_campaign and table.options.episode > 3):
        return view(_scene(service, table, visit.access, query))
    db = request.state.settings.db
    return slow(_draw_from, db, table.id, visit.credentials, query, view, keep=False)


def _is_small(table: Table, setup: Setup) -> bool:
    if table not in _setup_sizes:
        board = setup.board and (setup.board.borders, setup.board.geometry)
        _setup_sizes[table] = len(msgspec.json.encode([setup.rules, setup.position, board]))
    used = table.state.used
    short = used.entries <= SMALL_ENTRIES and used.bytes <= SMALL_LOG
    return short and _setup_sizes[table] <= SMALL_SETUP


def _scene(reader: TableReader, table: Table, access: Access, query: PageQuery) -> Scene:
    hold = pages_of(table.setup.game).hold_for(() if query.replay else access.roles)
    return Scene(reader, table, access, query, hold)


def _draw_from(
    db: str, id: str, credentials: Credentials, query: PageQuery, view: View
) -> Response:
    """Draw in a worker, which reads the table itself: sending it would cost as much as drawing."""
    reader = _reader(db)
    reader.tidy()
    table = reader.open(id)
    # Places may have changed hands while the request waited.
    if (access := table.state.access(credentials)) is None:
        raise HTTPException(401, "Your link to this table has just been withdrawn.")
    return view(_scene(reader, table, access, query))


@cache
def _reader(db: str) -> TableReader:
    return TableReader(Store(db))
