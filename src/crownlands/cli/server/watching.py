"""`crownlands watch`, which imports a record and replays it in the browser."""

from contextlib import closing
from pathlib import Path

from crownlands import files
from crownlands.cli.output import refusing
from crownlands.cli.server.serving import serve
from crownlands.core.errors import InvalidRecord
from crownlands.storage import database
from crownlands.storage.errors import StoreError
from crownlands.storage.store import Store
from crownlands.tables.access.grants import TERMINAL
from crownlands.tables.service import TableService


def watch(path: Path, port: int | None, db: str | None) -> None:
    with refusing(InvalidRecord, StoreError):
        record = files.read(path, "record")
        with closing(TableService(Store(db or database.default_url()))) as service:
            opened = service.import_record(record, {}, TERMINAL, any_size=True)
    replay = f"join/{opened.id}?replay=1#{opened.host_token}"
    serve("127.0.0.1", port, db, workers=1, browse=True, page=replay)
