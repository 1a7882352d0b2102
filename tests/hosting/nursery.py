"""Forks a real server for each line that it reads, so that a restart costs no imports.

It never opens the database: each server finds that as the last one's death left it.
A line is a JSON object, which may give a number of `workers`, and the time at which their clocks
start, as `now`. Then nothing pauses for long, and new alerts wait for `settle` seconds.
"""

import gc
import json
import os
import sys
import time
from functools import partial

import uvicorn

import crownlands
from crownlands.alerts.policy import Policy
from crownlands.storage import database
from crownlands.tables.alerts import dispatcher, timing
from crownlands.tables.flow import timers
from crownlands.web.server import app as web_app
from crownlands.web.server.app import Settings, create_app
from crownlands.web.server.listening import UVICORN, listen


def main(db, *alert_origins):
    database.engine_for(db)
    for game in ("colonise", "nanoregent"):
        crownlands.bot(game, "normal")
    app = create_app(Settings(db, alerts=Policy(alert_origins)))
    app.openapi()  # FastAPI would otherwise work out its routes at the first request.
    config = uvicorn.Config(app, **UVICORN)
    config.load()
    listener = listen("127.0.0.1", 0)
    print(listener.getsockname()[1], flush=True)
    gc.freeze()
    for line in sys.stdin:
        wanted = json.loads(line)
        children = [fork(config, listener, wanted) for _ in range(wanted.get("workers", 1))]
        print(*children, flush=True)
        for child in children:
            os.waitpid(child, 0)


def fork(config, listener, wanted):
    if child := os.fork():
        return child
    if "now" in wanted:
        real, ahead = time.time, wanted["now"] - time.time()
        time.time = lambda: real() + ahead
        web_app.Dispatcher = partial(dispatcher.Dispatcher, clock=time.time)
        timers.RECONNECT, timers.GATHER, dispatcher.GATHER = 0, 0.02, 0.02
        timing.SETTLE = wanted["settle"]
    uvicorn.Server(config).run([listener])
    os._exit(0)


if __name__ == "__main__":
    main(*sys.argv[1:])
