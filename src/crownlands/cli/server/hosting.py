"""`crownlands backup`, `restore`, `tables` and `recover`. All are safe beside a server."""

import json
import signal
import sys
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import typer

from crownlands.cli.output import refusing, say
from crownlands.cli.server.addresses import DEFAULT_PORT, origin
from crownlands.core.errors import IllegalMove, InvalidRecord
from crownlands.core.prose import counted, listed
from crownlands.core.shapes import Json
from crownlands.storage import backups, database
from crownlands.storage.errors import NoSuchTable, StoreError
from crownlands.storage.store import Store
from crownlands.tables.access import seating
from crownlands.tables.access.grants import new_token
from crownlands.tables.change import Actor
from crownlands.tables.lifecycle.listing import Heading, TableSummary, Unreadable, listed_tables
from crownlands.tables.service import connected_service


def back_up(path: Path, db: str | None) -> None:
    _tidy_when_stopped()
    with refusing(StoreError):
        count = backups.back_up(db or database.default_url(), path)
        with backups.trial(path) as store:
            found = list(listed_tables(store, whole=True))
    damaged = [table for table in found if isinstance(table, Unreadable) and table.damaged]
    copied = f"{counted(count, 'table')} to {path}"
    if damaged:
        say(f"Copied {copied}, but {len(damaged)} of them will not open.", error=True)
    else:
        say(f"Backed up {copied}.")
    for id in (each.row.id for each in found if isinstance(each, TableSummary) and each.rebuilt):
        told = f"Table {id} has a damaged snapshot. It loses nothing: its moves rebuild it."
        say(told, error=True)
    for table in damaged:
        say(str(table.fault), error=True)
    if damaged:
        raise typer.Exit(1)


def restore(path: Path, db: str | None) -> None:
    _tidy_when_stopped()
    with refusing(StoreError):
        count = backups.restore(path, db or database.default_url())
    say(f"Restored {counted(count, 'table')}.")


def list_tables(db: str | None, as_json: bool) -> None:
    with refusing(StoreError), closing(Store(_existing(db))) as store:
        found = [_summary(table) for table in listed_tables(store, whole=True)]
    if as_json:
        say(json.dumps(found))
        return
    if not found:
        say("There are no tables.")
    for table in found:
        columns = f"{table['id']}  {table['changed']}  {table['game']:10}  {table['status']:10}"
        say(f"{columns}  {listed(table['seats'])}")


def recover(id: str, db: str | None, public_url: str | None) -> None:
    base = origin(public_url) if public_url else f"http://127.0.0.1:{DEFAULT_PORT}"
    token = new_token()
    with refusing(StoreError, NoSuchTable, InvalidRecord, IllegalMove):
        with connected_service(_existing(db), alone=False) as service:
            table = service.open(id.strip().lower())
            answer = table.write(Actor(), seating.recover_host, token)
        if answer["outcome"] != "done":
            raise IllegalMove(answer["body"]["detail"])
    say(f"{base}/join/{table.id}#{token}")


def _existing(db: str | None) -> str:
    return database.must_exist(db or database.default_url())


def _tidy_when_stopped() -> None:
    """Make SIGTERM unwind the stack, so that the scratch folder is removed."""
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))


def _summary(table: TableSummary | Unreadable) -> Json:
    heading = Heading.of(table.row)
    return {
        "id": table.row.id,
        "game": heading.game,
        "seats": heading.seats,
        "status": _status(table),
        "changed": datetime.fromtimestamp(table.at, UTC).strftime("%Y-%m-%dT%H:%M:%SZ"),
    }


def _status(table: TableSummary | Unreadable) -> str:
    if isinstance(table, Unreadable):
        return "damaged" if table.damaged else "unknown"
    if table.options.gathering:
        return "gathering"
    return "playing" if table.engine.awaiting else "finished"
