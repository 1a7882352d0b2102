"""`crownlands`, `crownlands serve` and `crownlands watch`, which start the server."""

import socket
import sys
import threading
import webbrowser
from collections.abc import Iterable
from contextlib import closing, suppress
from pathlib import Path

from crownlands import files
from crownlands.alerts.policy import Policy
from crownlands.cli.output import refusing, say
from crownlands.cli.server import own_bots
from crownlands.cli.server.addresses import DEFAULT_PORT, origin
from crownlands.core.errors import InvalidRecord
from crownlands.storage import database
from crownlands.storage.errors import StoreError
from crownlands.storage.store import Store
from crownlands.tables.access.grants import TERMINAL, digest, new_token
from crownlands.tables.service import TableService
from crownlands.web.server import listening, run
from crownlands.web.server.app import Settings
from crownlands.web.server.limits import read_limits


def serve(
    host: str,
    port: int | None,
    db: str | None,
    workers: int,
    *,
    browse: bool,
    public_url: str | None = None,
    limits: Iterable[str] = (),
    bots: Iterable[str] = (),
    alerts: Policy | None = None,
    page: str | None = None,
) -> None:
    """Serve until stopped. With `browse`, the browser opens `page`, or else Home."""
    with refusing(InvalidRecord):
        changed = read_limits(limits)
        for bot in bots:
            own_bots.admit(bot)
    public_url = public_url and origin(public_url)
    db = db or database.default_url()
    with refusing(listening.CannotListen, StoreError):
        listener = _listen(host, port, any_will_do=browse)
        database.connect(db).dispose()
    name = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    address = f"http://{f'[{name}]' if ':' in name else name}:{listener.getsockname()[1]}/"
    key = new_token()
    # A fragment never reaches a server's log or another site.
    link = f"{public_url or address.rstrip('/')}/#owner={key}"
    say(f"Crownlands is at {address} (Ctrl-C stops it; games are saved as you play).")
    if browse or sys.stdout.isatty():
        say(f"To see every game saved here from any browser, open {link}")
    if page:
        link = address + page
        say(f"Opening {link}")
    if browse:
        threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()
    settings = Settings(db, host, workers, digest(key), public_url, changed, alerts or Policy())
    with suppress(KeyboardInterrupt):
        run.run(settings, listener)


def watch(path: Path, port: int | None, db: str | None) -> None:
    """Import a record, and serve with its replay open in the browser."""
    with refusing(InvalidRecord, StoreError):
        record = files.read(path, "record")
        with closing(TableService(Store(db or database.default_url()))) as service:
            opened = service.import_record(record, {}, TERMINAL, any_size=True)
    replay = f"join/{opened.id}?replay=1#{opened.host_token}"
    serve("127.0.0.1", port, db, workers=1, browse=True, page=replay)


def _listen(host: str, port: int | None, *, any_will_do: bool) -> socket.socket:
    try:
        return listening.listen(host, DEFAULT_PORT if port is None else port)
    except listening.PortBusy:
        if port is None and any_will_do:
            say(f"Port {DEFAULT_PORT} is already in use, so Crownlands takes another.")
            return listening.listen(host, 0)
        raise
