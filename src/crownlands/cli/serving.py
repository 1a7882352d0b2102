"""`crownlands` and `crownlands serve`."""

import socket
import sys
import threading
import webbrowser
from contextlib import suppress

from crownlands.cli.output import refusing, say
from crownlands.tables import database
from crownlands.tables.access import digest, new_token
from crownlands.tables.errors import StoreError
from crownlands.web import server
from crownlands.web.app import Settings

DEFAULT_PORT = 8765


def serve(host: str, port: int | None, db: str | None, workers: int, *, browse: bool) -> None:
    db = db or database.default_url()
    with refusing(server.CannotListen, StoreError):
        listener = _listen(host, port, any_will_do=browse)
        database.connect(db).dispose()
    name = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    address = f"http://{f'[{name}]' if ':' in name else name}:{listener.getsockname()[1]}/"
    key = new_token()
    # A fragment never reaches a server's log or another site.
    link = f"{address}#owner={key}"
    say(f"Crownlands is at {address} (Ctrl-C stops it; games are saved as you play).")
    if browse or sys.stdout.isatty():
        say(f"To see every game saved here from any browser, open {link}")
    if browse:
        threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()
    with suppress(KeyboardInterrupt):
        server.run(Settings(db, host, workers, digest(key)), listener)


def _listen(host: str, port: int | None, *, any_will_do: bool) -> socket.socket:
    try:
        return server.listen(host, DEFAULT_PORT if port is None else port)
    except server.PortBusy:
        if port is None and any_will_do:
            say(f"Port {DEFAULT_PORT} is already in use, so Crownlands takes another.")
            return server.listen(host, 0)
        raise
