"""`crownlands backup`, `restore`, `tables` and `recover`. All are safe beside a server."""

import json
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from crownlands.cli.addresses import DEFAULT_PORT, origin
from crownlands.cli.output import refusing, say
from crownlands.core.errors import IllegalMove, InvalidRecord
from crownlands.core.prose import counted, listed
from crownlands.core.seats import SPECTATOR
from crownlands.core.shapes import Json
from crownlands.tables import backups, database, seating
from crownlands.tables.access import new_token
from crownlands.tables.bells import bells_for
from crownlands.tables.errors import NoSuchTable, StoreError
from crownlands.tables.hall import Hall
from crownlands.tables.store import Store, TableRow
from crownlands.tables.table import stored_options, stored_setup

_ALL = 2**31 - 1


def back_up(path: Path, db: str | None) -> None:
    with refusing(StoreError):
        count = backups.back_up(db or database.default_url(), path)
    say(f"Backed up {counted(count, 'table')} to {path}.")


def restore(path: Path, db: str | None) -> None:
    with refusing(StoreError):
        count = backups.restore(path, db or database.default_url())
    say(f"Restored {counted(count, 'table')}.")


def list_tables(db: str | None, as_json: bool) -> None:
    with refusing(StoreError), closing(Store(_existing(db))) as store:
        found = [_summary(store, *each) for each in store.latest(None, 0, _ALL)]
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
        address = _existing(db)
        store, bells = Store(address), bells_for(address, lambda *_: None)
        bells.start()
        with closing(bells), closing(Hall(store, bells.ring)) as hall:
            table = hall.open(id.strip().lower())
            answer = table.change(SPECTATOR, seating.recover_host(table, token))
        if answer["outcome"] != "done":
            raise IllegalMove(answer["body"]["detail"])
    say(f"{base}/join/{table.id}#{token}")


def _existing(db: str | None) -> str:
    """A mistyped address must not make a new database."""
    address = db or database.default_url()
    with database.existing(address):
        return address


def _summary(store: Store, row: TableRow, seq: int, at: float) -> Json:
    record = json.loads(row.setup)
    return {
        "id": row.id,
        "game": record["game"],
        "seats": record["seats"],
        "status": _status(store, row, seq),
        "changed": datetime.fromtimestamp(at, UTC).strftime("%Y-%m-%dT%H:%M:%SZ"),
    }


def _status(store: Store, row: TableRow, seq: int) -> str:
    if stored_options(row).gathering:
        return "gathering"
    try:
        setup, [snapshot] = stored_setup(row), store.snapshots(row.id, [seq])
        return "playing" if setup.game.restore(setup, snapshot, ()).awaiting else "finished"
    except (InvalidRecord, NoSuchTable):  # Its game is not installed, or it has just been deleted.
        return "unknown"
